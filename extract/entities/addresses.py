"""Read "Paris, Texas" as a town and its region, and "Paris, Texas and Spain" as a list."""

from collections.abc import Iterator
from itertools import pairwise

from extract.lexicon.homes import is_country, lies_elsewhere, state_named
from extract.lexicon.known import known_name
from extract.tree import Phrase

_TOWNS = frozenset({"town", "city", "village", "suburb"})
_SEPARATORS = frozenset({",", "and", "or", "."})


def mark_addresses(names: list[Phrase]) -> None:
    """Give a sentence's towns their regions, and spell those out."""
    if not any(name.type == "Location" for name in names):
        return
    pairs = [pair for run in _runs(names) for pair in _addresses(run)]
    for town, region in pairs:
        if state_named(region.text) and not region.text.endswith("-based"):
            town.address_end = region.last.end
    for town, region in [*pairs, *_worded_addresses(names)]:
        town.region = state_named(region.text) or region.text
        town.full_name = town.text  # The town of Welsh is not Wales.
        town.type = region.type = "Location"
        if town.region != region.text:
            region.full_name = town.region


def _worded_addresses(names: list[Phrase]) -> Iterator[tuple[Phrase, Phrase]]:
    """ "Paris (Texas)", "in Paris in Texas" and "the Texas town of Paris"."""
    for first, second in pairwise(names):
        if first.type == second.type == "Location" and second.first.i - first.last.i <= 3:
            between = _between(first, second)
            is_within = between == ["("] or (between == ["in"] and first.preposition is not None)
            if is_within and state_named(second.text) and not is_country(first.text):
                yield first, second
            elif between[1:] == ["of"] and between[0] in _TOWNS and state_named(first.text):
                yield second, first


def _runs(names: list[Phrase]) -> Iterator[list[Phrase]]:
    """Names side by side, from the first that may be a place."""
    run: list[Phrase] = []
    for name in names:
        if run and not _SEPARATORS.issuperset(_between(run[-1], name)):
            yield run
            run = []
        if run or name.type == "Location" or name.preposition in ("in", "near"):
            run.append(name)
    yield run


def _between(first: Phrase, second: Phrase) -> list[str]:
    return [token.lower for token in first.tree.tokens[first.last.i + 1 : second.first.i]]


def _addresses(run: list[Phrase]) -> list[tuple[Phrase, Phrase]]:
    found: list[tuple[Phrase, Phrase]] = []
    n = 0
    while n + 1 < len(run):
        town, region = run[n : n + 2]
        if _may_be_address(town, region) and not _is_in_list(run[n : n + 4], n > 2 * len(found)):
            found.append((town, region))
            n += 1
        n += 1
    return found


def _may_be_address(town: Phrase, region: Phrase) -> bool:
    if region.text.endswith("-based"):
        return _between(town, region) == [","] and state_named(region.text) is not None
    if _between(town, region) != [","] or region.head.dep in ("nsubj", "nsubjpass", "poss", "amod"):
        return False
    if region.head.dep == "compound" and not region.tree.after(region.last).endswith((",", "-")):
        return False  # "In Paris, Texas officials said"
    if state_named(region.text):
        return town.type != "Person" or town.preposition is not None
    return is_country(region.text) and town.type == "Location" and not is_country(town.text)


def _is_in_list(places: list[Phrase], is_after_another: bool) -> bool:
    """A list goes on to a place that is neither the region's country nor another address."""
    town, region, *rest = places
    sorts = {known.sort for known in known_name(town.text)}
    if not sorts or state_named(region.text) not in (None, region.text):
        return False
    if "cities" not in sorts and (is_after_another or state_named(town.text)):
        return True
    if not rest or rest[0].type != "Location" or not lies_elsewhere(town.text, region.text):
        return False
    if len(rest) == 1:
        return not (is_country(rest[0].text) and _between(region, rest[0]) == [","])
    return not _may_be_address(*rest)
