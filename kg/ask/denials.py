"""Facts that deny what a question asks about, though they lack its verb: "has no plans for it"."""

import re

from kg.ask.clues import Asked
from kg.ask.standing import told_by
from kg.read.reader import FactPlace
from kg.stemming import content_stems, stems

_NO_PLAN = re.compile(r"\b(?:no|any) (?:\w+ )?(?:plans?|intentions?)\b")
_OF_PLANS = frozenset(stems("plan intend intention going will"))
# Of an event or a thing, these say no more than that there is one.
_PROVIDING = frozenset(stems("exist have hold make give"))


def rules_out(place: FactPlace, asked: Asked) -> bool:
    """ "There are no plans for a sale" and "will make no more" say that there is to be none."""
    fact = place.stored
    if fact.factuality != "Denied":
        return False
    told = told_by(place)
    if _NO_PLAN.search(told):
        is_asked = not _OF_PLANS.isdisjoint(asked.stems) and _is_own_plan(place, asked)
    else:
        is_of_being = any(word.plain == "there" for word in asked.words[:2])
        is_asked = is_of_being and not _PROVIDING.isdisjoint(stems(fact.action))
    own, idle = set(stems(told)), _OF_PLANS | _PROVIDING
    wanted = [clue for clue in asked.clues if not clue.is_name and clue.phrases.isdisjoint(idle)]
    return is_asked and bool(wanted) and all(clue.phrases & own for clue in wanted)


def is_anothers_plan(place: FactPlace, asked: Asked) -> bool:
    return bool(_NO_PLAN.search(told_by(place))) and not _is_own_plan(place, asked)


def _is_own_plan(place: FactPlace, asked: Asked) -> bool:
    """The first name's, and with all the others: that Halden has none says nothing of Norvik."""
    fact, record = place.stored, place.record
    if not asked.entities:
        return True
    first, *others = asked.entities
    holders = [fact.speaker] if fact.action == "exist" else list(fact.subjects)
    behind = (e for n in holders if n is not None for e in record.annotations.entities_behind(n))
    told = set(stems(told_by(place)))
    is_holder = any(record.slugs[entity] in first.slugs for entity in behind)
    return is_holder and all(told.intersection(content_stems(term.text)) for term in others)
