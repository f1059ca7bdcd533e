"""What the verb, noun or preposition that governs a clause makes of it."""

from typing import Literal, NamedTuple

from extract.facts.clauses import Clause, enclosing
from extract.lexicon import words
from extract.tree import NOUN_TAGS, Token

Effect = Literal["imply", "negate", "plan", "suppose", "cancel", "report", "believe", "none"]
REPORTING = words("reporting-verbs")
BELIEVING = words("believing-verbs")
_FACTIVE = words("factive-verbs")
_IMPLYING = words("implying")
_NEGATING = words("negating")
_PLANNING = words("planning")
_CANCELLING = words("cancelling")
_ACCUSING = words("accusing")
_CLAIM_NOUNS = words("claim-nouns")
_NOT_YET = frozenset(
    {"proposed", "planned", "pending", "intended", "agreed", "upcoming", "expected"}
)
_UNSURE = frozenset({"possible", "potential", "alleged", "rumoured", "rumored", "any", "attempted"})
_CALLED_OFF = frozenset({"failed", "aborted", "abandoned", "cancelled", "canceled", "withdrawn"})
# Making a bid is an act that has happened, whatever becomes of the purchase.
_SPEECH_EVENTS = frozenset({"bid", "offer", "criticise", "support", "approve", "reject", "sue"})


class Government(NamedTuple):
    """What stands over a clause: the governing clause, the word that governs, and its effect."""

    parent: Clause | None
    word: str
    effect: Effect


def government_of(clause: Clause, clauses: dict[Token, Clause]) -> Government:
    if clause.rule == "event":
        return _over_event(clause, clauses)
    if clause.implied:
        return Government(None, "", "none")
    verb = clause.verb
    while verb.dep == "conj" and verb.head in clauses:
        verb = verb.head
    head, dep = verb.head, verb.dep
    parent = enclosing(verb, clauses)
    leader = clauses[verb]
    if dep == "pcomp":
        return _over_gerund(head, parent)
    if (
        head.tag in NOUN_TAGS
        and head not in clauses
        and dep in ("acl", "relcl", "ccomp", "xcomp", "appos", "advcl")
    ):
        if (
            leader.is_infinitive
            or verb.child("mark")
            or (head.lemma in _CLAIM_NOUNS and dep != "relcl" and leader.rule != "participle")
        ):
            return _over_noun(head, leader, parent)
        return Government(None, "", "none")
    if not parent:
        return Government(None, "", "none")
    word = parent.action if head is parent.verb else head.lemma
    if word not in _NEGATING | _CANCELLING:
        word = word.split()[0]
    if dep in ("xcomp", "ccomp", "dobj", "oprd", "acomp") or (
        leader.is_infinitive and dep == "advcl"
    ):
        return Government(parent, word, _effect(word, leader, parent, dep))
    if dep == "advcl" and verb.tag == "VBG" and not verb.child("mark", "nsubj") and verb.i > head.i:
        return Government(parent, word, "none" if parent.factuality == "Denied" else "imply")
    if dep in ("csubj", "csubjpass") and parent.factuality != "Asserted":
        return Government(parent, word, "suppose")
    return Government(None, "", "none")


def _effect(word: str, clause: Clause, parent: Clause, dep: str) -> Effect:
    verb = clause.verb
    finite = (
        not clause.is_infinitive
        and clause.rule[:4] != "open"
        and (verb.tag not in ("VB", "VBG") or bool(clause.auxiliaries))
    )
    if word in ("stop", "cease", "quit") and not parent.objects and verb.tag == "VBG":
        return "cancel"
    if (word in _NEGATING and dep != "advcl") or word in ("fail", "refuse"):
        return "negate"
    if finite:
        if word in REPORTING:
            return "report"
        if word in BELIEVING or word in ("sure", "confident", "certain", "convinced", "afraid"):
            return "believe"
        if verb.i < parent.verb.i:  # Two sentences joined by a comma or a semicolon.
            return "none"
        if word in _PLANNING:
            return "plan"
        if word in _FACTIVE or word in ("be", "clear", "true", "aware", "glad", "pleased", "happy"):
            return "imply" if parent.factuality == "Asserted" else "suppose"
        return "imply" if word in _IMPLYING and parent.factuality != "Denied" else "suppose"
    if any(
        child.tag[0] == "W" and child.i < verb.i and child.lower != "that"
        for child in verb.children
    ):
        return "suppose"  # "Chose when to sell"
    if (word == "go" and parent.verb.tag == "VBG") or (word == "be" and not parent.objects):
        return "plan"
    if word == "have" and clause.is_infinitive and dep != "advcl":
        return "imply" if parent.state == "Completed" and not parent.objects else "suppose"
    if word in _PLANNING or word == "expect" or dep == "advcl":
        return "plan"
    if word in _CANCELLING and word != "end":
        return "cancel"
    if word in ("claim", "admit", "report") and not parent.passive:
        return "report"
    return "imply" if word in _IMPLYING else "suppose"


def _over_gerund(preposition: Token, parent: Clause | None) -> Government:
    word, head = preposition.lower, preposition.head
    if word == "without" or preposition.has_word(("instead", "rather")):
        return Government(None, word, "negate")
    if word == "from" and head.lemma in _NEGATING | {"keep"}:
        return Government(parent, head.lemma, "negate")
    if head.lemma in _ACCUSING and word in ("of", "with", "for"):
        return Government(parent, head.lemma, "believe")
    if (
        word in ("after", "despite", "since", "with")
        or (word == "by" and head.tag in NOUN_TAGS)
        or (
            word == "for"
            and head.tag[0] == "V"
            and head.lemma not in ("call", "vote", "argue", "be")
        )
    ):
        return Government(None, "", "none")
    if (
        word in ("by", "before", "while", "in", "through", "upon", "as")
        and head.tag[0] == "V"
        and head.lemma != "interest"
    ):
        return Government(
            parent, word, "none" if parent and parent.factuality == "Denied" else "imply"
        )
    if head.lemma in (
        "guilty",
        "convict",
        "admit",
        "responsible",
        "history",
        "record",
        "habit",
        "process",
    ):
        return Government(parent, head.lemma, "imply")
    return Government(parent, head.lemma, "plan" if head.lemma in _PLANNING else "suppose")


def _over_noun(noun: Token, clause: Clause, parent: Clause | None) -> Government:
    """ "An agreement to buy", "claims that it sold": the noun governs, under its own verb."""
    word = noun.lemma
    holder = noun.first_conjunct()
    governed = (
        parent
        if parent and (holder.head is parent.verb or holder.head.head is parent.verb)
        else None
    )
    action = governed.action if governed else ""
    if action in _CANCELLING or noun.has_word(_CALLED_OFF):
        return Government(governed, action or "fail", "cancel")
    if word in _NEGATING or (
        action in ("deny", "dismiss", "rule out", "reject") and (holder.dep != "nsubj")
    ):
        return Government(governed, action if action in _NEGATING else word, "negate")
    if not clause.is_infinitive:
        if word in (
            "fact",
            "news",
            "evidence",
            "proof",
            "announcement",
            "confirmation",
            "statement",
        ):
            return Government(governed, word, "imply" if not noun.has_word(("no",)) else "suppose")
        return Government(
            governed, word, "suppose" if word in _CLAIM_NOUNS or noun.has_word(("no",)) else "none"
        )
    if noun.head is noun and clause.tree.kind == "Title":  # "Norvik to buy Halden"
        return Government(None, "plan", "plan")
    if noun.has_word(("first", "last", "only")) or noun.lower in ("first", "last"):
        return Government(governed, word, "imply")
    return Government(governed, word, "plan" if word in _PLANNING else "suppose")


def _over_event(clause: Clause, clauses: dict[Token, Clause]) -> Government:
    noun = clause.verb
    parent = enclosing(noun, clauses)
    holder = noun.first_conjunct()
    direct = parent is not None and holder.head is parent.verb
    action = parent.action if parent and direct else ""
    if noun.has_word(_CALLED_OFF):
        return Government(None, "fail", "cancel")
    if action in _CANCELLING and (holder.dep != "nsubj" or not (parent and parent.objects)):
        return Government(parent, action, "cancel")
    if noun.has_word(_UNSURE):
        return Government(None, "possible", "suppose")
    if noun.has_word(_NOT_YET):
        return Government(None, "plan", "plan")
    if holder.dep == "pobj" and holder.head.lower in ("after", "following", "since", "despite"):
        return Government(None, "", "none")
    if clause.implied in _SPEECH_EVENTS:
        indefinite = noun.has_word(("a", "an", "no"))
        if indefinite and action in ("consider", "plan", "prepare", "weigh", "mull", "expect"):
            return Government(parent, action, "suppose")
        return Government(parent, action, "imply" if indefinite else "none")
    if holder.dep != "nsubj" and action in _NEGATING | {"oppose"}:
        return Government(parent, action, "negate" if action != "oppose" else "suppose")
    if action in _IMPLYING:
        return Government(parent, action, "imply")
    above = holder.head.head.lemma if holder.dep == "pobj" else action
    if above in _PLANNING - {"launch"} or above in (
        "announce",
        "await",
        "clear",
        "finance",
        "provide",
    ):
        return Government(parent, above, "plan")
    if above in BELIEVING | _CLAIM_NOUNS | {
        "discuss",
        "talk",
        "negotiation",
        "negotiate",
        "seek",
        "explore",
        "study",
        "call",
        "demand",
    }:
        return Government(parent, above, "suppose")
    pending = parent and (
        parent.state == "Future"
        or parent.verb.has_word(("subject",))
        or parent.verb.lemma == "expect"
    )
    if pending and holder.dep in ("nsubj", "nsubjpass"):
        return Government(None, "plan", "plan")
    # A noun has no tense, so an event counts as having happened only where something says so.
    is_past = (
        noun.has_word(("recent", "last", "earlier"))
        or not parent
        or (parent.state == "Completed" and parent.factuality == "Asserted")
    )
    if noun.has_word(("a", "an")) or not (
        is_past
        or (
            noun.child("poss")
            and noun.lemma not in ("takeover", "acquisition", "merger", "purchase", "sale")
        )
    ):
        return Government(None, noun.lemma, "suppose")
    return Government(None, "", "none")
