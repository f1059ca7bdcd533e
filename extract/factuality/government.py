"""Find what governs a clause."""

from extract.clauses.clause import Clause, enclosing
from extract.factuality.event_governors import over_event
from extract.factuality.governors import (
    ASKING,
    BELIEVING,
    CLAIM_NOUNS,
    DENYING,
    FALSE,
    UNGOVERNED,
    Government,
    is_finite,
    over_complement,
    tense_of,
)
from extract.factuality.noun_governors import over_description, over_gerund, over_noun
from extract.lexicon.classes import REPORTING
from extract.tree import NOUN_TAGS, Token

_UNDER_NOUNS = frozenset({"acl", "relcl", "ccomp", "xcomp", "appos", "advcl"})
_WISHING_OR_BELIEVING = ASKING | BELIEVING | {"allege", "charge", "propose", "concern"}
_SEEMING = frozenset({"look", "seem", "sound", "feel", "act"})
_COMPLEMENTS = frozenset({"xcomp", "ccomp", "dobj", "oprd", "acomp"})


def government_of(clause: Clause, clauses: dict[Token, Clause]) -> Government:
    if clause.implied:
        return over_event(clause, clauses) if clause.rule == "event" else UNGOVERNED
    leader = _leader(clause, clauses)
    verb = leader.verb
    head, dep = verb.head, verb.dep
    if head is verb:
        return UNGOVERNED
    parent = enclosing(verb, clauses)
    if dep == "conj" and verb.tag == "VBG":  # "Denied fraud or taking bribes"
        head, dep = verb.first_conjunct().head, verb.first_conjunct().dep
    if dep == "pcomp" or (dep == "pobj" and verb.tag == "VBG"):
        return over_gerund(head, parent)
    if parent and head.lower == "it" and parent.verb.lemma == "have" and _follows_that(leader):
        return Government(parent, "report", "suppose")  # "Rumour has it that"
    if head.tag in NOUN_TAGS and head not in clauses and dep in _UNDER_NOUNS:
        if _tells_content(head, leader):
            return over_noun(head, leader, parent)
        if not (parent and parent.action in DENYING and _follows_that(leader)):
            return over_description(head, leader, parent)
    if not parent:  # "Would that it were so"
        return (
            Government(None, head.lower, "suppose")
            if head.tag == "MD" and dep == "ccomp"
            else UNGOVERNED
        )
    if parent.action in DENYING and dep not in _COMPLEMENTS and _follows_that(leader):
        return Government(parent, parent.action, "negate")  # "Denied for years that it sank"
    if dep == "acomp" and verb.tag == "VBN" and head.lemma in ("be", "remain"):
        return Government(parent, head.lemma, "imply")  # "Is 100 pct owned by" is a passive.
    if dep in _COMPLEMENTS or (dep == "advcl" and (leader.is_infinitive or _completes(leader))):
        return over_complement(leader, parent)
    if dep == "advcl" and verb.i > head.i:
        return _over_adverbial(leader, parent)
    if dep == "csubj" and any(verdict.lemma in FALSE for verdict in parent.objects):
        return Government(parent, parent.objects[0].lemma, "negate")
    if dep in ("csubj", "csubjpass") and parent.factuality != "Asserted":
        return Government(parent, parent.verb.lemma, "suppose")
    return UNGOVERNED


def _completes(clause: Clause) -> bool:
    """The parser often takes the clause of "urged that" or "is afraid that" for an adverb."""
    head = clause.verb.head
    if not _follows_that(clause) or clause.verb.has_word(("so", "now")):
        return False
    if head.tag[0] == "J":
        return not head.has_word(("so", "such"))
    return head.lemma in _WISHING_OR_BELIEVING


def _over_adverbial(clause: Clause, parent: Clause) -> Government:
    """A time holds, whatever becomes of the clause before it. A reason or a result may not."""
    verb, word = clause.verb, parent.verb.lemma
    is_disputed = parent.governor is not None and parent.governor.action in DENYING
    if verb.has_word(("like",)) and word in _SEEMING:
        return Government(parent, word, "suppose")
    if verb.has_word(("because",)):
        is_doubted = parent.factuality == "Possible" and is_finite(parent)
        if is_disputed or (is_doubted and not any(w.tag == "MD" for w in parent.auxiliaries)):
            return Government(parent, parent.modality or "because", "suppose")
    if (tense_of(clause) if is_disputed else verb.tag) != "VBG":
        return UNGOVERNED
    is_ahead = parent.factuality in ("Planned", "Possible") and parent.state == "Future"
    if verb.child("nsubj") or ((verb.child("mark") or verb.has_word(("when",))) and not is_ahead):
        return UNGOVERNED
    is_remark = verb.lemma in REPORTING or verb.lemma in ("call", "describe", "blame", "accuse")
    if word in DENYING and not is_remark and verb.child("conj"):
        return Government(parent, word, "negate")  # A list of what is denied
    if parent.factuality == "Denied" and (is_remark or not is_disputed):
        return UNGOVERNED
    return Government(parent, word, "imply")


def _leader(clause: Clause, clauses: dict[Token, Clause]) -> Clause:
    """The first of the coordinated clauses, which the others follow."""
    verb, tag = clause.verb, clause.verb.tag
    while verb.dep == "conj" and verb.head in clauses:
        verb = verb.head
    leader = clauses[verb]
    if clause.verb.dep != "conj" or not (above := enclosing(verb, clauses)):
        return leader
    # The parser joins a verb to the nearest word. Its form tells which one it goes with:
    # "refused to pay and left", "denied being a spy or passing secrets".
    is_finite_pair = tag in ("VBD", "VBZ") and verb.dep == "xcomp" and verb.tag in ("VB", "VBG")
    is_gerund_pair = tag == above.verb.tag == "VBG" and (verb.dep == "conj" or leader.is_infinitive)
    return _leader(above, clauses) if is_finite_pair or is_gerund_pair else leader


def _tells_content(noun: Token, clause: Clause) -> bool:
    """ "The claim that it sank" does, and "the claim that she filed" does not."""
    if clause.is_infinitive:
        return True
    if noun.lemma not in CLAIM_NOUNS:
        is_time = noun.phrase is not None and noun.phrase.form == "date"
        return clause.verb.child("mark") is not None and not is_time
    if clause.verb.dep == "relcl":
        return clause.verb.child("mark") is not None or _follows_that(clause)
    return clause.rule != "participle"


def _follows_that(clause: Clause) -> bool:
    """A "that" which stands for nothing in the clause after it."""
    return any(c.lower == "that" and c.dep in ("mark", "advmod") for c in clause.verb.children)
