"""Read "Paris, Texas" as a town and its region, and "Paris, Texas and Spain" as a list."""

from collections.abc import Iterator

from extract.lexicon.homes import is_country, lies_elsewhere, state_named
from extract.lexicon.known import known_name
from extract.tree import Phrase

_SEPARATORS = frozenset({",", "and", "or", "."})


def mark_addresses(names: list[Phrase]) -> None:
    """Give a sentence's towns their regions, and spell those out."""
    for run in _runs(names):
        for town, region in _addresses(run):
            town.region = state_named(region.text) or region.text
            town.full_name = town.text  # The town of Welsh is not Wales.
            town.type = region.type = "Location"
            if town.region != region.text:
                region.full_name = town.region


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
    found, n = [], 0
    while n + 1 < len(run):
        town, region = run[n : n + 2]
        if _may_be_address(town, region) and not _is_in_list(run, n):
            found.append((town, region))
            n += 1
        n += 1
    return found


def _may_be_address(town: Phrase, region: Phrase) -> bool:
    if _between(town, region) != [","] or region.head.dep in ("nsubj", "nsubjpass", "poss", "amod"):
        return False
    if region.head.dep == "compound" and not region.tree.after(region.last).endswith((",", "-")):
        return False  # "In Paris, Texas officials said"
    if state_named(region.text):
        return town.type != "Person" or town.preposition is not None
    return is_country(region.text) and town.type == "Location" and not is_country(town.text)


def _is_in_list(run: list[Phrase], n: int) -> bool:
    """A list goes on to a place that is neither the region's country nor another address."""
    town, region, *rest = run[n : n + 4]
    known = known_name(town.text)
    if not known or state_named(region.text) not in (None, region.text):
        return False
    if all(place.sort != "cities" for place in known):
        return bool(rest or n or state_named(town.text))
    if not rest or rest[0].type != "Location" or not lies_elsewhere(town.text, region.text):
        return False
    is_its_country = is_country(rest[0].text) and _between(region, rest[0]) == [","]
    if len(rest) == 1:
        return not is_its_country
    return not _may_be_address(*rest)
