"""Which deals are told too slightly for a row of their own.

A lone aside such as "to finance its purchase of Halden" does not say whether that is past or to
come, and its parties are often misread. It is kept, and counts once another source bears it out.
"""

import re

from extract.lexicon import words
from kg.relations.plan import Plan
from kg.relations.row import Telling

# The title and the two sentences after it.
_LEAD, _OPENING = 1, 2
_GUESSING = words("guessing")
_WORD = re.compile(r"[a-z]+")
_NOT_YET = words("not-yet", "only-announced")


def is_only_in_passing(tellings: list[Telling], plan: Plan) -> bool:
    if not plan.has_bids or len({telling.story.key for telling in tellings}) > 1:
        return False
    return all(_is_slight(telling, plan) for telling in tellings)


def _is_slight(telling: Telling, plan: Plan) -> bool:
    is_late = telling.sentence > _OPENING
    is_lead = telling.sentence == _LEAD and not plan.lacks_party(telling)
    is_aside = telling.is_background and not is_lead
    if plan.has_reached(telling):
        return plan.lacks_party(telling) and is_late and telling.is_partial
    if telling.factuality == "Possible":
        # With no word of doubt, it was only read as a guess for want of a better reading.
        is_guess = not _GUESSING.isdisjoint(_WORD.findall(telling.text.lower()))
        return is_late or is_aside or not is_guess
    if plan.lacks_party(telling):
        return is_aside or is_late or telling.factuality == "Denied"
    if telling.factuality == "Denied":
        return telling.is_partial and telling.sentence > _LEAD
    is_plan = telling.factuality == "Planned" and telling.is_background
    return is_plan and is_late and _NOT_YET.isdisjoint(telling.text.split())
