"""Whether an event told in a noun took place. A noun has no tense, so its surroundings decide."""

from extract.clauses.clause import Clause, enclosing
from extract.factuality.governors import (
    ASKING,
    BELIEVING,
    CLAIM_NOUNS,
    NEGATING,
    PLANNING,
    UNGOVERNED,
    Government,
)
from extract.factuality.noun_governors import holder_of, is_acted_on, is_definite, overruled
from extract.lexicon import words
from extract.lexicon.events import EVENT_NOUNS
from extract.tree import NOUN_TAGS, Token

_NOT_YET = words("not-yet")
_UNSURE = words("unsure")
_PERFORMING = words("performing")
_ACCUSING = words("accusing")
_ACQUITTING = words("acquitting")
_AWAITING = words("awaiting") | PLANNING - {"launch"}
_READYING = words("readying")
_ACKNOWLEDGING = words("acknowledging")
_OCCURRING = words("occurring")
_PROCEEDS = words("proceeds")
_ENTERTAINING = words("entertaining") | ASKING | BELIEVING | CLAIM_NOUNS
_WEIGHING = frozenset(
    "consider plan prepare weigh mull expect threaten explore contemplate".split()
)
_LOOKING_AHEAD = frozenset("for to against about over before towards toward ahead without".split())
# A noun that only a type of relation lists, such as "proposal", is made by saying so.
_UNLISTED = frozenset({"bid"})


def over_event(clause: Clause, clauses: dict[Token, Clause]) -> Government:
    noun = clause.verb
    marks = EVENT_NOUNS[noun.lemma].marks if noun.lemma in EVENT_NOUNS else _UNLISTED
    around = enclosing(noun, clauses)
    holder = holder_of(noun, around)
    if noun.has_word(("no",)):
        is_told = holder and holder.negated
        return Government(holder, "no", "imply") if is_told else Government(None, "no", "negate")
    if government := _overruled(clause, around, marks):
        return government
    if noun.has_word(_UNSURE):
        return Government(None, "possible", "suppose")
    if noun.has_word(_NOT_YET):
        return Government(None, "plan", "plan")
    if (
        holder
        and holder.action in _PERFORMING
        and noun.first_conjunct().dep in ("dobj", "nsubjpass")
    ):
        return Government(holder, holder.action, "imply")
    if holder and holder.subject is noun and _occurs(holder):
        return Government(holder, holder.action, "imply")
    if "bid" in marks:
        return _over_bid(noun, holder)
    return _by_governor(clause, around, marks) or _by_time(noun, around, marks)


def governor_of(noun: Token) -> Token:
    """The word whose subject, object or prepositional phrase the noun is."""
    noun = noun.first_conjunct()
    return noun.head.head if noun.dep == "pobj" else noun.head


def _occurs(clause: Clause) -> bool:
    verb = clause.verb
    phrasal = f"{verb.lemma} {clause.tree.after(verb)}"
    return verb.lemma in _OCCURRING or phrasal in ("take place", "go ahead", "go through")


def _preposition(noun: Token) -> str:
    noun = noun.first_conjunct()
    return noun.head.lower if noun.dep == "pobj" else ""


def _overruled(clause: Clause, around: Clause | None, marks: frozenset[str]) -> Government | None:
    noun = clause.verb
    above = governor_of(noun)
    government = overruled(noun, around)
    if government and government.effect == "negate" and "bid" in marks and is_definite(noun):
        return None  # An offer that is rejected was made.
    is_about_it = above.lemma in CLAIM_NOUNS or above.lemma in PLANNING
    if not government and above.tag in NOUN_TAGS and is_about_it:
        return overruled(above, around)  # "Denied reports of the sale"
    return government


def _over_bid(noun: Token, holder: Clause | None) -> Government:
    """Making a bid is an act that has happened, whatever becomes of the purchase."""
    above = governor_of(noun)
    if above.lemma in ("subject", "pending", "await", "require", "need", "seek", "conditional"):
        return Government(None, above.lemma, "suppose")
    if is_definite(noun):
        return UNGOVERNED
    if above.lemma in _WEIGHING or (above.tag in NOUN_TAGS and above.lemma in _ENTERTAINING):
        return Government(holder, above.lemma, "suppose")
    return Government(holder, holder.action, "imply") if holder else UNGOVERNED


def _by_governor(clause: Clause, around: Clause | None, marks: frozenset[str]) -> Government | None:
    noun = clause.verb
    above, preposition = governor_of(noun), _preposition(noun)
    holder, word = holder_of(noun, around), above.lemma
    is_deal = "deal" in marks
    if "crime" in marks and clause.subject and (word in _ACCUSING or word in _ACQUITTING):
        return Government(holder, word, "believe" if word in _ACCUSING else "negate")
    if word in ("completion", "consummation", "closing"):
        is_done = governor_of(above).lemma in ("announce", "report") or _is_behind(above, around)
        return UNGOVERNED if is_done else Government(None, "plan", "plan")
    if _is_behind(noun, around) or (noun.dep == "nsubj" and word not in _AWAITING):
        return None
    if holder and holder.action in NEGATING and is_acted_on(noun, holder):
        return Government(holder, holder.action, "negate")
    # "Voted on the sale" looks ahead, but "voted in the election" does not.
    if preposition in ("in", "at", "during", "with", "by", "from", "until", "upon") and not is_deal:
        return None
    if preposition == "against":
        return Government(holder, word, "suppose") if is_deal else None
    if word in _AWAITING or (is_deal and word in _READYING) or preposition == "pending":
        return Government(holder, word, "plan")
    is_told = above.tag[0] == "V" and word in _ACKNOWLEDGING  # "Reported the sale"
    if word in _ENTERTAINING and word not in _PROCEEDS and not is_told:
        return Government(holder, word, "suppose")
    return None


def _is_behind(noun: Token, around: Clause | None) -> bool:
    """ "After the sale", unless that is said of the future."""
    word = _preposition(noun)
    if governor_of(noun).lemma in ("wake", "aftermath", "anniversary"):
        return True
    is_ahead = around is not None and around.state == "Future"
    return word in ("since", "despite") or (word in ("after", "following") and not is_ahead)


def _by_time(noun: Token, around: Clause | None, marks: frozenset[str]) -> Government:
    if noun.has_word(("recent", "last", "earlier")) or _is_behind(noun, around) or not around:
        return UNGOVERNED
    is_deal = "deal" in marks
    if _is_pending(around) and is_definite(noun):
        is_subject = noun.first_conjunct().dep in ("nsubj", "nsubjpass")
        if is_deal or "scheduled" in marks or (is_subject and "past" not in marks):
            return Government(None, "plan", "plan")
    has_happened = _deal_is_done(noun, around) if is_deal else _has_happened(noun, around, marks)
    return UNGOVERNED if has_happened else Government(None, noun.lemma, "suppose")


def _is_pending(clause: Clause) -> bool:
    is_conditional = clause.verb.has_word(("subject", "pending", "conditional"))
    return clause.state == "Future" or clause.verb.lemma == "expect" or is_conditional


def _is_past(clause: Clause) -> bool:
    return clause.state == "Completed" and clause.factuality in ("Asserted", "Denied")


def _is_merely_discussed(noun: Token, around: Clause) -> bool:
    """One can welcome, defend or back a sale before it is made."""
    is_object = noun.first_conjunct().dep == "dobj" and not noun.child("poss")
    return is_object and around.verb.lemma not in _ACKNOWLEDGING


def _deal_is_done(noun: Token, around: Clause) -> bool:
    if governor_of(noun).lemma in _PROCEEDS and around.factuality == "Asserted":
        return True  # "Includes a gain on the sale"
    if noun.has_word(("a", "an")) or not _is_past(around) or _preposition(noun) in _LOOKING_AHEAD:
        return False
    return bool(noun.child("poss")) or not (around.negated or _is_merely_discussed(noun, around))


def _has_happened(noun: Token, around: Clause, marks: frozenset[str]) -> bool:
    if not is_definite(noun):
        return _is_past(around) and not around.negated
    if _preposition(noun) in ("until", "upon", "on", "before") and _is_pending(around):
        return False
    if "past" in marks or noun.child("poss"):
        return True
    if _preposition(noun) in ("for", "towards", "toward") and governor_of(noun).tag in NOUN_TAGS:
        return False  # "A deadline for the withdrawal"
    is_announced = around.verb.lemma == "announce"
    is_real = around.factuality in ("Asserted", "Denied")
    return is_real and (is_announced or not _is_merely_discussed(noun, around))
