"""Give each document's name the slug of the namesake that all the documents show it to be."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from kg.identity.guises import counted_guises, guises_in, namesakes
from kg.identity.votes import Vote
from kg.index.documents import unpack
from kg.rdf.terms import local_name
from kg.settings import Settings
from kg.store.contribution import Changes, contribution_of, entity_slugs
from kg.store.snapshot import Snapshot


def with_namesakes_parted(old: Snapshot, changes: Changes, settings: Settings) -> Changes:
    """The changes, and those of the stored documents in which a name becomes another.

    This is rare, and costs as much as the documents that have that name.
    """
    added = [change for change in changes.values() if change]
    shifts: dict[str, Counter[str]] = defaultdict(Counter)
    for record in old.documents.records(old.documents.with_keys(changes)):
        for name, guise in counted_guises(record, guises_in(record)):
            shifts[name][guise] -= 1
    for name, guise in _guises(vote for change in added for vote in change.votes):
        shifts[name][guise] += 1
    parted, vacated = _recounted(old, shifts)
    restated = {
        change.key: contribution_of(unpack(change.packed_record), settings, parted)
        for change in added
        if any(guise in parted[name] for name, guise in _guises(change.votes))
    }
    rows = old.select("entity-documents", entity=old.nodes("entity", vacated)) if vacated else []
    stored = {local_name(row["document"]) for row in rows} - changes.keys()
    for record in old.documents.records(old.documents.with_keys(stored)):
        # The document's other names stay who they are.
        others = {name for name, _ in guises_in(record).values()} - parted.keys()
        parted |= _recounted(old, {name: Counter() for name in others})[0]
        if entity_slugs(record, settings, parted) != record.slugs:
            restated[record.document.key] = contribution_of(record, settings, parted)
    return {**changes, **restated}


def _guises(votes: Iterable[Vote]) -> Iterator[tuple[str, str]]:
    for vote in votes:
        if not vote.scope and vote.marks[0][0] == "guises":
            yield vote.slug, vote.marks[0][1]


def _recounted(
    old: Snapshot, shifts: dict[str, Counter[str]]
) -> tuple[dict[str, dict[str, str]], set[str]]:
    """Each name's namesakes from now on, and the slugs that some stored documents must leave."""
    stored = {entry.slug: entry.tally.guises for entry in old.entities.entries("slug", shifts)}
    parted, vacated = {}, set()
    for name, shift in shifts.items():
        guises = stored.get(name, {})
        remaining = Counter(guises) + shift
        after = parted[name] = namesakes(name, remaining)
        before = namesakes(name, guises) if shift else after
        if after != before:
            lasting = guises.keys() & remaining.keys()
            vacated |= {before.get(g, name) for g in lasting if before.get(g) != after.get(g)}
    return parted, vacated
