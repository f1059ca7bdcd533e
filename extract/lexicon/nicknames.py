"""The familiar forms of first names."""

from functools import cache

from extract.lexicon import lines


@cache
def _formal_by_familiar() -> dict[str, frozenset[str]]:
    found: dict[str, set[str]] = {}
    for entry in (entry for line in lines("nicknames.txt") for entry in line.split(";")):
        formal, *familiar = entry.split()
        for name in familiar:
            found.setdefault(name, set()).add(formal)
    return {name: frozenset(formal) for name, formal in found.items()}


def formal_names(first: str) -> frozenset[str]:
    """What a lower-case first name may be short for: "ken" gives "kenneth"."""
    return _formal_by_familiar().get(first, frozenset())
