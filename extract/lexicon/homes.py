"""States and provinces, and which of them the well-known cities lie in."""

from functools import cache

from extract.lexicon import table
from extract.lexicon.known import Known, known_name

_UNIONS = frozenset({"United States", "Canada", "Australia", "United Kingdom"})


@cache
def _regions() -> dict[str, str]:
    regions: dict[str, list[str]] = table("homes.toml")["regions"]
    return {form: region for region, forms in regions.items() for form in (region, *forms)}


@cache
def _homes() -> dict[Known, set[Known]]:
    return {
        city: {home for name in homes for home in known_name(name)}
        for name, homes in table("homes.toml")["cities"].items()
        for city in known_name(name)
    }


def state_named(name: str) -> str | None:
    """The state or province that "Texas", "Tex." or "TX" stands for in an address."""
    return _regions().get(name.removesuffix("-based").replace(".", ""))


def is_country(name: str) -> bool:
    return any(known.sort == "countries" for known in known_name(name))


def has_states(country: str) -> bool:
    """Whether an address may name a part of it instead."""
    return any(known.title in _UNIONS for known in known_name(country))


def lies_elsewhere(town: str, region: str) -> bool:
    """Whether the well-known place of this name is outside the region, as Paris is outside Texas."""
    places = known_name(town)
    homes = {home for place in places for home in _homes().get(place, ())}
    if not places or not homes.isdisjoint(known_name(region)):
        return False
    return bool(state_named(region) or (homes and is_country(region)))
