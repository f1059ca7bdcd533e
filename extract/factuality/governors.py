"""What the verb or adjective that governs a clause makes of it."""

from typing import Literal, NamedTuple

from extract.clauses.clause import Clause
from extract.lexicon import words
from extract.lexicon.classes import REPORTING
from extract.tree import Token

# What is granted is so, whatever becomes of its governor. What is implied shares its fate.
Effect = Literal[
    "imply", "grant", "negate", "plan", "suppose", "cancel", "report", "believe", "none"
]
BELIEVING = words("believing-verbs")
DENYING = words("denying")
NEGATING = words("negating") | DENYING
PLANNING = words("planning")
CANCELLING = words("cancelling")
IMPLYING = words("implying")
ASKING = words("asking")
CLAIM_NOUNS = words("claim-nouns")
FALSE = words("false")
_ENTAILING = words("entailing")
_FACTIVE = words("factive-verbs")
_PRESUPPOSING = words("presupposing")
_TRUE = words("true")
_CONTESTS, _OUTCOMES = words("contests"), words("outcomes")
_ALLEGING = BELIEVING | {"sure", "confident", "convinced", "afraid", "allege", "charge"}
_PHRASAL = NEGATING | CANCELLING
_NOBODY = ("nobody", "one", "no-one")
_FINITE_TAGS = ("VBD", "VBZ", "VBP", "MD")


class Government(NamedTuple):
    """What stands over a clause: the governing clause, the word that governs, and its effect."""

    parent: Clause | None
    word: str
    effect: Effect
    # Whether what is supposed is that it did not happen: "its alleged failure to pay".
    is_negative: bool = False


UNGOVERNED = Government(None, "", "none")


def first_word(head: Token) -> Token:
    while head.children and head.children[0].i < head.i:
        head = head.children[0]
    return head


def tense_of(clause: Clause) -> str:
    """The tag of the first of its verbs."""
    return (clause.auxiliaries or [clause.verb])[0].tag


def is_finite(clause: Clause) -> bool:
    tag = tense_of(clause)
    if clause.is_infinitive or tag in ("VB", "VBG"):
        return False
    return tag in _FINITE_TAGS or clause.rule[:4] != "open"


def over_complement(clause: Clause, parent: Clause) -> Government:
    """For a clause that completes a verb or an adjective, or gives its purpose."""
    head = clause.verb.first_conjunct().head
    if head is parent.verb and head.lemma in ("be", "seem", "become", "remain"):
        head = head.child("acomp", "attr") or head  # "It is untrue that"
    word = parent.action if head is parent.verb else head.lemma
    if word not in _PHRASAL:
        word = word.split()[0]
    if is_finite(clause):
        effect = _over_finite(word, clause, parent)
        return Government(parent, "" if effect == "grant" else word, effect)
    if clause.verb.dep == "advcl" and clause.is_infinitive:
        if parent.factuality == "Cancelled":  # "Stopped pumping to read the gauges"
            return Government(None, word, "suppose")
        return Government(parent, word, _over_purpose(word, clause, parent, head))
    return Government(parent, word, _over_nonfinite(word, clause, parent))


def _over_finite(word: str, clause: Clause, parent: Clause) -> Effect:
    verb = clause.verb
    is_fronted = verb.i < parent.verb.i
    is_by_nobody = parent.negated and parent.subject and parent.subject.lower in _NOBODY
    if word in DENYING and is_by_nobody:
        return "grant"  # "Nobody disputes that"
    if word in DENYING or parent.verb.has_word(("falsely", "wrongly", "mistakenly")):
        return "negate"
    if parent.factuality == "Denied" and _is_taken_for_granted(word, clause, parent):
        return "grant"
    if word in _ALLEGING or (word == "certain" and not _has_empty_subject(parent)):
        return "believe"
    if word in REPORTING or parent.action == "set out":
        return "report"
    if is_fronted or (word in NEGATING and word not in ("forget", "impossible")):
        return "none"  # Two sentences joined by a comma, a semicolon or an "and".
    if word in FALSE or word == "impossible":
        return "negate"
    if word in ("true", "case", "correct"):
        return "imply"
    if word in PLANNING:
        return "plan"
    if word in ("be", "have"):  # "The danger is that", "legend has it that"
        subject = parent.subject.lemma if parent.subject else ""
        if subject in CLAIM_NOUNS or subject in PLANNING or subject == "condition":
            return "suppose"
    if word in _FACTIVE or word in _PRESUPPOSING or word in _TRUE or word == "be":
        is_sure = parent.factuality == "Asserted" and (word != "ensure" or is_finite(parent))
        return "imply" if is_sure else "suppose"
    # "The ban ends when it is paid"
    has_when = any(token.has_word(("when",)) for token in (verb, *clause.auxiliaries))
    is_awaited = has_when and tense_of(clause) != "VBD"
    is_implied = word in IMPLYING and parent.factuality != "Denied" and not is_awaited
    return "imply" if is_implied else "suppose"


def _has_empty_subject(clause: Clause) -> bool:
    return clause.subject is not None and clause.subject.lower == "it"


def _is_taken_for_granted(word: str, clause: Clause, parent: Clause) -> bool:
    """ "Did not know that it sank" and "did not say why it sank" both tell that it sank."""
    if clause.verb.has_word(("why",)):
        return tense_of(clause) == "VBD" or any(w.lemma == "have" for w in clause.auxiliaries)
    if word == "be" and parent.verb.has_word(("until",)):  # "It was not until May that"
        return True
    # "I don't know that it sank" doubts it.
    is_own_doubt = (
        parent.subject is not None
        and parent.subject.lower in ("i", "we")
        and parent.state != "Completed"
        and word in ("know", "aware", "remember")
    )
    is_asked = first_word(clause.verb).tag[0] == "W"
    is_foreseen = any(word.tag == "MD" for word in parent.auxiliaries)
    return word in _PRESUPPOSING and not (is_own_doubt or is_asked or is_foreseen)


def _over_purpose(word: str, clause: Clause, parent: Clause, head: Token) -> Effect:
    """An infinitive that the parser took for an adverb. It is not always a purpose."""
    if word in ("fail", "refuse", "unable"):
        return "negate"
    if word in ASKING or (head.tag[0] == "J" and word not in PLANNING):
        return "suppose"
    if _is_outcome(clause, parent):
        return "imply"
    if _asks_which(clause.verb) or parent.factuality not in ("Asserted", "Planned"):
        return "suppose"
    return "plan"


def _is_outcome(clause: Clause, parent: Clause) -> bool:
    """ "Went on to write", "survived only to fall" and "beat Tarn to win" tell what came of it."""
    before = clause.tree.before(clause.auxiliaries[0]) if clause.auxiliaries else ""
    if parent.action in ("go on", "turn out") or (before == "on" and parent.verb.lemma == "go"):
        return True
    if parent.action == "take" and any(
        o.phrase and o.phrase.form == "date" for o in parent.objects
    ):
        return True  # "Took three years to build it"
    if clause.verb.lemma in ("find", "discover") and parent.verb.lemma in (
        "wake",
        "awake",
        "awaken",
    ):
        return True
    if parent.state != "Completed" or before == "order":
        return False
    if parent.action == "do" and any(o.lower in ("more", "much", "lot") for o in parent.objects):
        return True  # "Has done much to help"
    if before == "only":
        return clause.passive or clause.verb.lemma in ("find", "discover", "see", "lose", "learn")
    is_contest = parent.action in _CONTESTS or parent.verb.lemma in _CONTESTS
    return is_contest and clause.verb.lemma in _OUTCOMES


def _asks_which(verb: Token) -> bool:
    """ "Chose when to sell" """
    return any(c.tag[0] == "W" and c.i < verb.i and c.lower != "that" for c in verb.children)


def _has_own_actor(clause: Clause, parent: Clause) -> bool:
    return bool(clause.verb.child("nsubj") or parent.verb.child("dobj"))


def _is_yet_to(clause: Clause) -> bool:
    return clause.is_infinitive and clause.tree.before(clause.auxiliaries[0]) == "yet"


def _over_nonfinite(word: str, clause: Clause, parent: Clause) -> Effect:
    verb = clause.verb
    is_gerund = tense_of(clause) == "VBG"
    if word in ("stop", "cease", "quit") and is_gerund and not _has_own_actor(clause, parent):
        return "cancel" if parent.factuality == "Asserted" else "suppose"
    if is_gerund and word in _PRESUPPOSING and parent.factuality in ("Asserted", "Denied"):
        return "grant"  # "Does not regret selling"
    if is_gerund and word == "help" and parent.negated:
        return "grant"
    if word in NEGATING or (word in ("have", "be") and _is_yet_to(clause)):
        return "negate"
    if _asks_which(verb) or word in ASKING:
        return "suppose"
    if word == "be" and verb.lemma == "blame" and not clause.objects and not clause.passive:
        return "imply"  # "Is to blame"
    if (word == "go" and parent.verb.tag == "VBG") or (word == "be" and not parent.objects):
        return "plan"
    if word == "have" and clause.is_infinitive:
        is_done = parent.state == "Completed" and not parent.objects and not parent.negated
        return "imply" if is_done else "suppose"
    if word in PLANNING or word == "expect":
        return "plan"
    if word in CANCELLING and word != "end":
        return "cancel"
    if word in ("claim", "admit", "report") and not parent.passive:
        return "report"
    if word == "make" and clause.is_infinitive and clause.verb.has_word(("for",)):
        return "suppose"  # "It makes sense for Norvik to sell"
    is_open = parent.factuality == "Denied" and word not in _ENTAILING
    return "imply" if word in IMPLYING and not is_open else "suppose"
