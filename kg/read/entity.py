"""Everything about one entity, in a time that does not grow with how often it is mentioned."""

import re
from collections import Counter

from msgspec import Struct

from extract.annotations import ROLES, Role
from kg.index.entities import Entry, Tally
from kg.rdf.terms import local_name
from kg.read.bearers import namesakes_of
from kg.read.candidate import Candidate
from kg.read.fact_search import has_role
from kg.read.facts import Fact
from kg.read.listing import Listing, doubtful_notes
from kg.read.matches import NameMatch
from kg.read.names import entry_at, is_iri, match_among, ranked
from kg.read.reader import Reader
from kg.records import Profile
from kg.store.snapshot import Snapshot

_MOST_ATTRIBUTES = 12
_MOST_MONTHS = 36
_MOST_NAMESAKES = 10


class EntityView(Struct, kw_only=True):
    """The fact lists hold a page each; `sentences` counts all that mention the entity.

    `match` describes the others that bear the name, or for an IRI the label; `namesakes` are their IRIs.
    """

    iri: str
    label: str
    types: list[str]
    aliases: list[str]
    same_as: list[str]
    description: str | None
    roles: list[str]
    attributes: list[str]
    sentences: int
    did: list[Fact]
    done_to: list[Fact]
    said: list[Fact]
    has_more: bool
    # How many of its sentences came out in each month, or in each year if that would be many.
    months: dict[str, int]
    namesakes: list[str]
    match: NameMatch
    notes: list[str]


def view_entity(
    snapshot: Snapshot, name: str, limit: int, page: int = 1, min_confidence: float | None = None
) -> EntityView:
    listing = Listing(min_confidence)
    candidates = _private_value(snapshot, name) or _with_namesakes(snapshot, name)
    members, match = candidates[0].members, match_among(snapshot, name, candidates, _MOST_NAMESAKES)
    slugs = [entry.slug for entry in members]
    profiles = [entry.profile for entry in members if entry.profile]
    main, iri = profiles[0], snapshot.iri("entity", slugs[0])
    link = next((profile.link for profile in profiles if profile.link), None)
    reader, index = Reader(snapshot), snapshot.sentences

    found: dict[Role, list[Fact]] = {}
    has_more = False
    for role in ROLES:
        hits = index.leading(
            index.with_role(role, slugs, even_if_empty=listing.has_everything), limit * page + 1
        )
        has_more |= len(hits) > limit * page
        places = reader.places(hits[limit * (page - 1) : limit * page])
        found[role] = reader.facts(
            [p for p in places if has_role(p, role, slugs) and listing.admits(p.stored)]
        )
    described = snapshot.select("entity-traits", entity=snapshot.nodes("entity", slugs))
    names = {form for profile in profiles for form in (profile.label, *profile.aliases)}
    return EntityView(
        iri=iri,
        label=main.label,
        types=[main.type],
        aliases=sorted(names - {main.label}),
        same_as=list(link.iris) if link else [],
        description=link.description if link else None,
        roles=_commonest([row["role"] for row in described]),
        attributes=_commonest([row["attribute"] for row in described]),
        sentences=index.count(index.any_of("entity", slugs)),
        did=found["subject"],
        done_to=found["object"],
        said=found["speaker"],
        has_more=has_more,
        months=_by_month(index.by_date(index.any_of("entity", slugs))),
        namesakes=[other.iri for other in match.others],
        match=match,
        notes=doubtful_notes(listing.doubtful),
    )


def _with_namesakes(snapshot: Snapshot, name: str) -> list[Candidate]:
    candidates = ranked(snapshot, name)
    if not is_iri(snapshot, name):
        return candidates
    return candidates + namesakes_of(snapshot.entities, candidates[0])


def _commonest(values: list[str | None]) -> list[str]:
    counts = Counter(value for value in values if value)
    return sorted(counts, key=lambda value: (-counts[value], value))[:_MOST_ATTRIBUTES]


def _private_value(snapshot: Snapshot, name: str) -> list[Candidate]:
    """An amount or an unanchored date is in the graph, though not in the table of shared entities."""
    slug = name.removeprefix(snapshot.iri("entity", ""))
    if slug == name or not re.fullmatch(r"[\w-]+", slug) or entry_at(snapshot, name):
        return []
    return [
        Candidate([Entry(slug, Tally(1), Profile(row["label"], local_name(row["type"]), slug))])
        for row in snapshot.select("entity-label", entity=name)
    ]


def _by_month(days: dict[int, int]) -> dict[str, int]:
    by_year = len({day // 100 for day in days}) > _MOST_MONTHS
    counts: Counter[str] = Counter()
    for day in sorted(days):
        counts[f"{day // 10000:04d}" + ("" if by_year else f"-{day // 100 % 100:02d}")] += days[day]
    return dict(counts)
