"""What two names' tallies show when they are compared."""

from collections.abc import Callable, Iterable
from heapq import nsmallest
from math import sqrt
from typing import NamedTuple

from extract.keys import legal_form
from kg.identity.careers import LONG_SILENCE
from kg.identity.types import type_of
from kg.identity.votes import company_key, winner
from kg.index.entities import Counts, Entry

# A tie that is this sure joins two names. A weaker one is only offered for review.
SURE = 0.7
# A name stands for another only if that has this share of the evidence.
DOMINANT = 0.75
# A name that this many documents use is well known: no single document decides what it is.
WELL_KNOWN = 5
# How sure it is that two names are one, and why.
Verdict = tuple[float, str] | None


class Tie(NamedTuple):
    """Why `one` may be `other`, which is a slug or a link. `sureness` runs from 0 to 1."""

    one: str
    other: str
    sureness: float
    reason: str


def leading(counts: Counts, number: int) -> list[str]:
    return nsmallest(number, counts, key=lambda key: (-counts[key], key))


def label(entry: Entry) -> str:
    return winner(entry.tally.labels)


def kind(entry: Entry) -> str:
    """The type by votes. That the user retypes an entity is no reason to take it apart."""
    return type_of(entry.tally.types) if entry.tally.types else ""


def documents(number: int) -> str:
    return "1 document" if number == 1 else f"{number} documents"


def affinity(one: Entry, other: Entry) -> float:
    """How far the two are named with the same others, from 0 to 1."""
    ours, theirs = _company(one, other), _company(other, one)
    shared = sum(ours[key] * theirs[key] for key in ours.keys() & theirs.keys())
    return shared and shared / _length(ours.values()) / _length(theirs.values())


def _company(entry: Entry, besides: Entry) -> Counts:
    company = entry.tally.company.copy()
    company.pop(company_key(besides.slug), None)
    return company


def _length(counts: Iterable[int]) -> float:
    return sqrt(sum(count * count for count in counts))


def dominance(support: int, rivals: Iterable[int]) -> float:
    """The share of some support, where many stray rivals weigh less than one real one."""
    return support and support / (support + _length(rivals))


def dominance_of(counts: Counts, agrees: Callable[[str], bool]) -> float:
    agreeing = set(filter(agrees, counts))
    rivals = (count for name, count in counts.items() if name not in agreeing)
    return dominance(sum(counts[name] for name in agreeing), rivals)


def are_strangers(one: Entry, other: Entry) -> bool:
    """Both are named with several others, and with none in common."""
    ours, theirs = one.tally.company, other.tally.company
    return len(ours) * len(theirs) >= 8 and affinity(one, other) < 0.05


def usual(counts: Counts, share: float = 0.8) -> str | None:
    """The value that nearly all documents give."""
    if not counts:
        return None
    value = winner(counts)
    return value if counts[value] >= share * sum(counts.values()) else None


def sex_of(entry: Entry) -> str | None:
    return usual(entry.tally.sexes) if is_sexed(entry) else None


def is_sexed(entry: Entry) -> bool:
    """More than a stray document says whether this is a man or a woman."""
    return 10 * sum(entry.tally.sexes.values()) >= max(entry.tally.documents, 1)


def differ_in_sex(one: Entry, other: Entry) -> bool:
    return {sex_of(one), sex_of(other)} == {"male", "female"}


def differ_in_time(one: Entry, other: Entry) -> bool:
    gaps = [abs(int(a) - int(b)) for a in one.tally.periods for b in other.tally.periods]
    return min(gaps, default=0) >= LONG_SILENCE


def differ_in_country(one: Entry, other: Entry) -> bool:
    ours, theirs = one.tally.countries, other.tally.countries
    return bool(ours and theirs) and ours.keys().isdisjoint(theirs)


def shared_office(one: Entry, other: Entry) -> str | None:
    """The usual office of the first, if it is not a rare one of the second."""
    if not one.tally.offices:
        return None
    office, theirs = winner(one.tally.offices), other.tally.offices
    return office if 5 * theirs.get(office, 0) > sum(theirs.values()) else None


def differ_in_office(one: Entry, other: Entry) -> bool:
    """Writers call one post by several titles, so the company must differ too."""
    ours, theirs = one.tally.offices, other.tally.offices
    if not ours or not theirs or shared_office(one, other):
        return False
    is_stray = 5 * sum(ours.values()) < one.tally.documents
    return not is_stray and affinity(one, other) < 0.3


def times_beside(one: Entry, other: Entry) -> int:
    """How many documents have the two as two entities."""
    return one.tally.beside.get(other.slug, 0)


def are_opposed(one: Entry, other: Entry) -> bool:
    """More than a stray document has them as two parties to one fact."""
    fewer = min(one.tally.documents, other.tally.documents)
    return 10 * one.tally.opposed.get(other.slug, 0) >= fewer


def is_registered(entry: Entry) -> bool:
    """ "Halden Co" is a whole name, and not short for "Halden Capital Corp"."""
    labels = entry.tally.labels
    return 3 * sum(n for name, n in labels.items() if legal_form(name)) >= entry.tally.documents
