"""Find the entity that a user means by a name. Reading takes the likeliest; a change never guesses."""

from collections.abc import Iterable

from tantivy import Query

from extract.keys import name_key
from kg.errors import NotFoundError, UnknownNameError, UsageError
from kg.index.entities import Entry
from kg.rdf.terms import local_name
from kg.read.bearers import candidates_for
from kg.read.candidate import Candidate, Fit, names_of, profile_in
from kg.read.matches import Bearer, NameMatch
from kg.read.suggestions import suggestions_for
from kg.store.snapshot import Snapshot

_MOST_OTHERS = 5
_LIKELIEST_CHOICES, _MOST_CHOICES = 3, 9


def members_of(snapshot: Snapshot, name: str) -> list[Entry]:
    """The likeliest entity behind a name, then all that are merged into it."""
    return ranked(snapshot, name)[0].members


def match_name(snapshot: Snapshot, name: str, *, exact: bool = False) -> NameMatch:
    candidates = ranked(snapshot, name)
    if exact:
        own = find_entity(snapshot, name).slug
        candidates.sort(key=lambda one: own not in one.slugs)
    return match_among(snapshot, name, candidates)


def match_among(
    snapshot: Snapshot, name: str, candidates: list[Candidate], most: int = _MOST_OTHERS
) -> NameMatch:
    """The first is taken. Longer names that merely open alike are no rivals to a whole one."""
    taken, *rest = candidates
    others = [one for one in rest if one.fit < Fit.OPENING or one.documents >= taken.documents]
    if taken.fit == Fit.OPENING:
        others = rest
    shown = [bearer_of(snapshot, one) for one in others[:most]]
    return NameMatch(name, bearer_of(snapshot, taken), shown, len(others) - len(shown))


def bearer_of(snapshot: Snapshot, candidate: Candidate) -> Bearer:
    iri, profile = snapshot.iri("entity", candidate.leader.slug), candidate.profile
    documents = candidate.documents
    if len(candidate.members) > 1:
        documents = documents_naming(snapshot, candidate.slugs)
    return Bearer(iri, profile.label, profile.type, documents)


def documents_naming(snapshot: Snapshot, slugs: Iterable[str]) -> int:
    """A document with two of an entity's names counts once."""
    index = snapshot.sentences
    return len(set(index.numbers("document", index.addresses(index.any_of("entity", slugs)))))


def commonest_bearers(snapshot: Snapshot, query: Query, entries: int, limit: int) -> list[Bearer]:
    """The named entities behind that many matching entries, those of the most documents first."""
    table = snapshot.entities
    found = (entry for entry in table.commonest(query, entries) if entry.is_named)
    leaders = table.entries("slug", {entry.profile.canonical for entry in found if entry.profile})
    best: list[Bearer] = []
    for one in sorted(leaders, key=lambda one: (-one.prominence, one.slug)):
        # Prominence counts a document for each name in it, so it is never less than the true count.
        if len(best) >= limit and all(kept.documents > one.prominence for kept in best[:limit]):
            break
        if one.profile:
            members = table.members(one.slug) if one.merged_documents else [one]
            best.append(bearer_of(snapshot, Candidate(members)))
            best.sort(key=lambda bearer: (-bearer.documents, bearer.iri))
    return best[:limit]


def ranked(snapshot: Snapshot, name: str) -> list[Candidate]:
    """All that a name or an IRI may mean: at least one."""
    if not name.strip():
        raise UsageError("The name is empty. Give an entity's label, alias or IRI.")
    if name.encode(errors="replace").decode() != name:
        raise UsageError(f"The name {name!a} is not valid UTF-8.")
    if is_iri(snapshot, name):
        if entry := entry_at(snapshot, name):
            return [Candidate(snapshot.entities.members(profile_in(entry).canonical))]
        raise NotFoundError(f"No entity has the IRI {name}.")
    if candidates := candidates_for(snapshot.entities, name):
        return candidates
    raise UnknownNameError(name, suggestions_for(snapshot.entities, name))


def is_iri(snapshot: Snapshot, name: str) -> bool:
    return name.startswith((snapshot.iri("entity", ""), "entity:"))


def entry_at(snapshot: Snapshot, iri: str) -> Entry | None:
    entries = snapshot.entities.entries("slug", [local_name(iri).removeprefix("entity:")])
    return next((entry for entry in entries if entry.profile), None)


def find_entity(snapshot: Snapshot, name: str) -> Entry:
    """The entry to change: by its IRI, its very label, or a whole name that no other bears."""
    candidates = ranked(snapshot, name)
    if is_iri(snapshot, name) and (entry := entry_at(snapshot, name)):
        return entry
    choices = _labelled(candidates, name) or [one for one in candidates if one.fit <= Fit.SHORT]
    if len(choices) == 1 and choices[0].fit == Fit.WHOLE:
        return member_called(choices[0], name)
    likeliest = candidates[:_LIKELIEST_CHOICES]
    offered = likeliest + [one for one in choices if one not in likeliest]
    match = match_among(snapshot, name, offered, _MOST_CHOICES)
    listed = match.listed([match.taken, *match.others])
    if not any(one.fit == Fit.WHOLE for one in candidates):
        raise NotFoundError(f"No entity is named exactly {name!r}. Did you mean: {listed}?")
    raise UsageError(f"{name!r} may mean several entities. Give the label or IRI of one: {listed}.")


def exact_members(snapshot: Snapshot, name: str) -> list[Entry]:
    """As `members_of`, for a change."""
    return snapshot.entities.members(profile_in(find_entity(snapshot, name)).canonical)


def _labelled(candidates: list[Candidate], label: str) -> list[Candidate]:
    """Those that have just this label; failing them, those that a name with it is merged into."""
    label = label.strip()
    return [one for one in candidates if one.profile.label == label] or [
        one
        for one in candidates
        if any(profile_in(e).label == label and e.scope != "local" for e in one.members)
    ]


def member_called(candidate: Candidate, name: str) -> Entry:
    """Of an entity's merged names, the one that was typed."""
    key = name_key(name)

    def distance(entry: Entry) -> tuple[bool, ...]:
        keys = [name_key(form) for form in names_of(entry)]
        is_other = profile_in(entry).label != name.strip()
        return entry.scope == "local", is_other, keys[0] != key, key not in keys

    return min(candidate.members, key=distance)
