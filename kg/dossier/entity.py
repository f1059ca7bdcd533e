"""Everything about one entity, in a time that does not grow with how often it is mentioned."""

import re
from collections import Counter

from msgspec import Struct

from extract.annotations import ROLES, Role
from kg.dossier.descriptions import Description, descriptions_of, known_sort
from kg.dossier.documents import NamingDocument, naming_documents
from kg.dossier.events import Event, main_events
from kg.dossier.material import Material
from kg.dossier.relations import main_relations, summed_up_office
from kg.index.entities import Entry, Tally
from kg.rdf.terms import local_name
from kg.read.bearers import namesakes_of
from kg.read.candidate import Candidate
from kg.read.fact_search import has_role
from kg.read.facts import Fact
from kg.read.listing import Listing, doubtful_notes
from kg.read.matches import NameMatch
from kg.read.names import entry_at, is_iri, match_among, ranked
from kg.read.neighbours import Neighbour, neighbours_of
from kg.read.reader import Reader
from kg.read.relation_lines import RelationLine, line_of
from kg.records import Profile
from kg.relations.row import Row
from kg.stemming import stems
from kg.store.snapshot import Snapshot

_MOST_ATTRIBUTES = 12
_MOST_MONTHS = 36
_MOST_NAMESAKES = 10


class EntityView(Struct, kw_only=True):
    """A dossier. `summary` is its line on who or what this is, and may be empty.

    `sentences` and `documents` count all that mention the entity, and `relation_count` all its
    relations. `named_in`, `did`, `done_to` and `said` hold a page each.
    `match` describes the others that bear the name, or for an IRI the label; `namesakes` are their IRIs.
    """

    iri: str
    label: str
    types: list[str]
    aliases: list[str]
    same_as: list[str]
    description: str | None
    summary: str
    descriptions: list[Description]
    relations: list[RelationLine]
    relation_count: int
    events: list[Event]
    neighbours: list[Neighbour]
    documents: int
    named_in: list[NamingDocument]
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
    snapshot: Snapshot,
    name: str,
    limit: int,
    page: int = 1,
    min_confidence: float | None = None,
    *,
    events: bool = True,
) -> EntityView:
    listing = Listing(min_confidence)
    candidates = _private_value(snapshot, name) or _with_namesakes(snapshot, name)
    members, match = candidates[0].members, match_among(snapshot, name, candidates, _MOST_NAMESAKES)
    slugs = [entry.slug for entry in members]
    profiles = [entry.profile for entry in members if entry.profile]
    main, iri = profiles[0], snapshot.iri("entity", slugs[0])
    link = next((profile.link for profile in profiles if profile.link), None)
    material = Material(snapshot, Reader(snapshot), candidates[0])
    found, has_more = _facts_by_role(material, listing, limit, page)
    descriptions = descriptions_of(material)
    description = link.description if link else None
    summary = _summary(description or known_sort(main.label, main.type), descriptions)
    rows = main_relations(material, summary, limit)
    described = snapshot.select("entity-traits", entity=snapshot.nodes("entity", slugs))
    names = {form for profile in profiles for form in (profile.label, *profile.aliases)}
    return EntityView(
        iri=iri,
        label=main.label,
        types=[main.type],
        aliases=sorted(names - {main.label}),
        same_as=list(link.iris) if link else [],
        description=description,
        summary=_dated(material, summary, rows),
        descriptions=descriptions,
        relations=[line_of(snapshot, material.reader, row) for row in rows],
        relation_count=snapshot.relations.count(snapshot.relations.any_of("party", slugs[:1])),
        events=main_events(material, Listing(min_confidence), rows, summary, limit)
        if events
        else [],
        neighbours=neighbours_of(snapshot, slugs[0], limit),
        documents=len(material.documents),
        named_in=naming_documents(material, limit, limit * (page - 1)),
        roles=_commonest([row["role"] for row in described]),
        attributes=_commonest([row["attribute"] for row in described]),
        sentences=len(material.hits),
        did=found["subject"],
        done_to=found["object"],
        said=found["speaker"],
        has_more=has_more,
        months=_by_month(snapshot.sentences.by_date(material.query)),
        namesakes=[other.iri for other in match.others],
        match=match,
        notes=doubtful_notes(listing.doubtful),
    )


def _facts_by_role(
    material: Material, listing: Listing, limit: int, page: int
) -> tuple[dict[Role, list[Fact]], bool]:
    """A page of each list, and whether there is another page."""
    reader, index, slugs = material.reader, material.snapshot.sentences, material.slugs
    found: dict[Role, list[Fact]] = {}
    has_more = len(material.documents) > limit * page
    for role in ROLES:
        hits = index.leading(
            index.with_role(role, slugs, even_if_empty=listing.has_everything), limit * page + 1
        )
        has_more |= len(hits) > limit * page
        places = reader.places(hits[limit * (page - 1) : limit * page])
        found[role] = reader.facts(
            [p for p in places if has_role(p, role, slugs) and listing.admits(p.stored)]
        )
    return found, has_more


def _summary(known: str | None, descriptions: list[Description]) -> str:
    """What a reference says, and then what the documents add."""
    told = set(stems(known or ""))
    added = [d.text for d in descriptions if not told.issuperset(stems(d.text))]
    is_outdone = any(told.issubset(stems(text)) for text in added)
    line = "; ".join(added if is_outdone or not known else [known, *added])
    return line[:1].upper() + line[1:]


def _dated(material: Material, summary: str, shown: list[Row]) -> str:
    """The office that opens it gets the dates of its row, which is not listed again."""
    office = summed_up_office(material, summary, shown)
    note = line_of(material.snapshot, material.reader, office).note if office else ""
    first, mark, rest = summary.partition(";")
    return f"{first} [{note}]{mark}{rest}" if note else summary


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
