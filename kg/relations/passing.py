"""Which deals are told too slightly for a row of their own.

A lone aside such as "to finance its purchase of Halden" does not say whether that is past or to
come, and its parties are often misread. It is kept, and counts once another source bears it out.
"""

from extract.lexicon import words
from kg.relations.plan import Plan
from kg.relations.row import Telling

# The title and the two sentences after it.
_OPENING = 2
_NOT_YET = words("not-yet") | {"announced", "previously-announced"}


def is_only_in_passing(tellings: list[Telling], plan: Plan) -> bool:
    if not plan.has_bids or len({telling.story.key for telling in tellings}) > 1:
        return False
    return all(_is_slight(telling, plan) for telling in tellings)


def _is_slight(telling: Telling, plan: Plan) -> bool:
    is_late = telling.sentence > _OPENING
    if plan.lacks_party(telling):
        if plan.has_reached(telling):
            return is_late and telling.is_partial
        return telling.is_background or is_late
    if plan.has_reached(telling):
        return False
    if telling.factuality == "Planned" and telling.is_background:
        return is_late and _NOT_YET.isdisjoint(telling.text.split())
    return telling.factuality == "Possible" and (is_late or telling.is_background)
