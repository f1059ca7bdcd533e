"""Work out which tellings are of one thing."""

from collections import Counter, defaultdict
from typing import NamedTuple

from extract.lexicon import words
from extract.relations.definitions import CALLED_OFF, FORMER
from kg.relations.figures import MOST_COMPARED, shared_figures
from kg.relations.occasions import fits, lesser_parties, occasions_among
from kg.relations.offices import office_words
from kg.relations.plan import Plan
from kg.relations.row import Telling

_UNITS = words("units-of-firms") | {"operations"}
# Roles, each with its canonical entity or with one of its words.
Signature = frozenset[tuple[str, str]]


class Thing(NamedTuple):
    """`own` tellings have the whole signature. Those that `joined` lack some, or name it in short."""

    signature: Signature
    number: int
    own: list[Telling]
    joined: list[Telling]


def things_told(tellings: list[Telling], plan: Plan) -> list[Thing]:
    """The fullest tellings go first, so that those which lack a party find them."""
    things: list[Thing] = []
    by_key: dict[str, list[Thing]] = defaultdict(list)
    groups = _by_signature(tellings, plan)
    for signature in sorted(groups, key=lambda marks: (-len(marks), sorted(marks))):
        keys = plan.keys_of(groups[signature][0])
        fuller = [thing for thing in by_key[min(keys)] if signature < thing.signature]
        alone = []
        for telling in groups[signature]:
            homes = _homes(telling, signature, fuller, plan)
            for thing in homes:
                thing.joined.append(telling)
            if not homes:
                alone.append(telling)
        for number, own in enumerate(occasions_among(alone, plan) if alone else []):
            things.append(Thing(signature, number, own, []))
            for key in keys:
                by_key[key].append(things[-1])
    return things


def _signature(telling: Telling, plan: Plan) -> Signature:
    marks = {(p.role, p.entity) for p in telling.parts if p.entity and p.role in plan.parties}
    if described := telling.described:
        unit, owner = described
        # "Its spirits division" is "its spirits business".
        telling_words = (word for word in unit.words.lower().split() if word not in _UNITS)
        marks.add((unit.role, " ".join([f"{owner.entity}", *telling_words])))
    for part in telling.parts:
        if part.role in plan.worded:
            marks.update((part.role, word) for word in office_words(part.words))
    return frozenset(marks)


def _by_signature(tellings: list[Telling], plan: Plan) -> dict[Signature, list[Telling]]:
    """A merger goes the way round that purchases between its parties do, or that most tell it.

    Two firms may bid for each other, but only one can agree to buy the other. What seems to say
    otherwise, or only mentions the deal in a document that tells it rightly, was misread.
    """

    def is_settled(telling: Telling) -> bool:
        is_past_bids = plan.has_bids and plan.is_past_bids(telling.stage)
        return is_past_bids and not telling.is_partial and not telling.is_mutual

    signed = [(telling, _signature(telling, plan)) for telling in tellings]
    settled = Counter(marks for telling, marks in signed if is_settled(telling))
    purchases = Counter(marks for telling, marks in signed if not telling.is_mutual)
    mergers = Counter(marks for telling, marks in signed if telling.is_mutual)
    told = {(telling.story.key, marks) for telling, marks in signed}
    groups = defaultdict(list)
    for telling, marks in signed:
        if len(marks) == len(plan.parties) == 2 and not plan.is_lasting:
            (role, one), (other_role, other) = marks
            turned = frozenset({(role, other), (other_role, one)})
            if telling.is_mutual:
                marks = max(marks, turned, key=lambda m: (purchases[m], mergers[m], sorted(m)))
            elif settled[turned] > settled[marks]:
                is_aside = not telling.stage and (telling.story.key, turned) in told
                if is_settled(telling) or is_aside:
                    marks = turned
        groups[marks].append(telling)
    return groups


def _homes(telling: Telling, signature: Signature, fuller: list[Thing], plan: Plan) -> list[Thing]:
    """The one thing that a telling fits. Who leaves a firm, though, leaves each office there.

    "Norvik's Marr" and "its boss" are of the office that most sentences give her.
    """
    fitting = [thing for thing in fuller if _admits(thing, telling, plan)]
    if len(fitting) <= 1:
        return fitting
    lacking = {role for thing in fitting for role, _ in thing.signature - signature}
    if lacking <= set(plan.worded) - {role for role, _ in signature}:
        if plan.is_stop(telling.stage):
            return fitting
        most = max(len(thing.own) for thing in fitting)
        return [thing for thing in fitting if len(thing.own) == most][:1]
    for is_sign in (shared_figures, _are_of_one_document):
        likely = [
            thing
            for thing in fitting
            if any(is_sign(telling, t) for t in thing.own[:MOST_COMPARED])
        ]
        if len(likely) == 1 or (plan.has_bids and _are_joint(likely)):
            return likely
    return []


def _are_joint(things: list[Thing]) -> bool:
    """One sentence tells of them all, as of two firms that buy a third together."""
    sentences = [{(t.story.key, t.sentence) for t in thing.own} for thing in things]
    return bool(sentences) and all(told == sentences[0] for told in sentences)


def _are_of_one_document(one: Telling, other: Telling) -> bool:
    return one.story.key == other.story.key


def _precedes_the_office(thing: Thing, telling: Telling, plan: Plan) -> bool:
    """ "Joined Norvik in 1982" does not date the office that she holds there in 2010."""
    is_departure = plan.is_stop(telling.stage) and telling.stage != FORMER
    if not telling.period or is_departure or any(p.role in plan.worded for p in telling.parts):
        return False
    year = telling.period.latest[:4]
    is_held_by_then = any(other.days and other.days.earliest[:4] <= year for other in thing.own)
    return not is_held_by_then and any(role in plan.worded for role, _ in thing.signature)


def _admits(thing: Thing, telling: Telling, plan: Plan) -> bool:
    if plan.is_lasting and _precedes_the_office(thing, telling, plan):
        return False
    is_beside = any(_are_of_one_document(telling, other) for other in thing.own)
    if telling.is_partial and not is_beside:
        return False  # A firm's shares have many buyers.
    stages = {other.stage for other in thing.own}
    if plan.is_final(telling.stage) and CALLED_OFF in stages and telling.stage not in stages:
        return False  # It went to another buyer.
    if ours := lesser_parties(telling, plan):
        theirs = set().union(*(lesser_parties(other, plan) for other in thing.own[:MOST_COMPARED]))
        if any(entity in ours for _, entity in thing.signature):
            # Whoever sells a firm is not its buyer, who may only have to sell some of it again.
            return telling.factuality == "Possible" and is_beside
        if theirs and ours.isdisjoint(theirs):
            return False
    return fits(telling, thing.own, plan)
