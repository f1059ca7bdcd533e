"""Countries, states, cities and international bodies, under their usual names."""

from functools import cache, lru_cache
from typing import NamedTuple

from extract.keys import name_words
from extract.lexicon import lines, table


class Known(NamedTuple):
    """`title` is the English Wikipedia's, with spaces. `sort` is the section it stands in."""

    title: str
    sort: str

    @property
    def type(self) -> str:
        return "Organization" if self.sort == "organisations" else "Location"


@cache
def _by_name() -> dict[tuple[str, ...], list[tuple[Known, bool]]]:
    by_name: dict[tuple[str, ...], list[tuple[Known, bool]]] = {}
    sort = ""
    for line in lines("known.txt"):
        if line.startswith("["):
            sort = line.strip("[]")
            continue
        for entry in line.split(";"):
            title, *aliases = entry.strip().split("|")
            bare = title.split(" (")[0]
            for name in dict.fromkeys([bare, *aliases]):
                by_name.setdefault(name_words(name), []).append(
                    (Known(title, sort), name.isupper())
                )
    return by_name


def known_name(name: str) -> list[Known]:
    """What a whole name may stand for. An acronym matches only in capitals."""
    parts = name_words(name)
    entries = _by_name().get(parts[1:] if parts[:1] == ("the",) else parts)
    if not entries:
        return []
    capitals = name.rpartition(" ")[2].isupper()
    return list(dict.fromkeys(known for known, acronym in entries if capitals or not acronym))


def sense_among(senses: list[Known], names: list[str]) -> Known | None:
    """Which sense a document with these names means. None if the signs conflict or are missing."""
    signs = {sense: table("namesakes.toml").get(sense.title, {}) for sense in senses}
    named = {name_words(name) for name in names}
    other_sorts = {
        known.sort for name in names for known in known_name(name) if known not in senses
    }
    indicated = [
        sense
        for sense in senses
        if not named.isdisjoint(map(name_words, signs[sense].get("cues", [])))
        or (signs[sense].get("peers") and sense.sort in other_sorts)
    ]
    meant = indicated or [sense for sense in senses if signs[sense].get("usual")]
    return meant[0] if len(meant) == 1 else None


@cache
def _by_short_name() -> dict[str, list[str]]:
    titles: dict[str, list[str]] = {}
    for title, signs in table("namesakes.toml").items():
        if "short" in signs:
            titles.setdefault(signs["short"].lower(), []).append(title)
    return titles


def place_called(key: str, names: list[str], year: int | None) -> Known | None:
    """The place that "the Gulf" or "Korea" is, in a document with these names."""
    cues = {title: _cues_for(title, names, year) for title in _by_short_name().get(key, ())}
    meant = [title for title, count in cues.items() if 3 * count > 2 * sum(cues.values())]
    return known_name(meant[0])[0] if meant else None


def _cues_for(title: str, names: list[str], year: int | None) -> int:
    signs, named = table("namesakes.toml")[title], set(map(name_words, names))
    if "years" in signs and not (year and signs["years"][0] <= year <= signs["years"][1]):
        return 0
    if not named.isdisjoint(map(name_words, signs.get("against", ()))):
        return 0
    return len(named.intersection(map(name_words, [title, *signs["cues"]])))


def may_be_a_namesake(city: Known, titles: set[str]) -> bool:
    """Whether a document with these entries is set where a town has the city's name, and not at its home."""
    signs = table("namesakes.toml").get(city.title, {})
    if "also_in" not in signs or not titles.isdisjoint(signs["cues"]):
        return False
    states = {title for title in titles if _sort_of()[title] == "states"}
    return not titles.isdisjoint(signs["also_in"]) or (
        "a state" in signs["also_in"] and bool(states)
    )


@cache
def _sort_of() -> dict[str, str]:
    return {known.title: known.sort for entries in _by_name().values() for known, _ in entries}


@cache
def demonyms() -> dict[str, str]:
    """For an adjective such as "French", its country."""
    entries = (
        entry.strip().partition(" ") for line in lines("demonyms.txt") for entry in line.split(";")
    )
    return {adjective.replace("_", " "): place for adjective, _, place in entries}


@lru_cache(maxsize=10_000)
def countries_in(name: str) -> frozenset[str]:
    """Canada, for "House of Commons of Canada" and for "Canadian Army"."""
    parts = [word.strip("(),.;") for word in name.split()]
    starts = (n for n, word in enumerate(parts) if word[:1].isupper())
    runs = {" ".join(parts[n : n + size]) for n in starts for size in (1, 2)}
    places = (known for run in runs for known in known_name(demonyms().get(run, run)))
    return frozenset(known.title for known in places if known.sort == "countries")


def known_aliases(name: str) -> list[str]:
    """The other names of what a name stands for, if that is one thing."""
    options = known_name(name)
    if len(options) != 1:
        return []
    return [" ".join(parts) for parts, entries in _by_name().items() if entries[0][0] == options[0]]
