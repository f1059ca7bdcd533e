"""What each document says about the shared entities, and the profile that wins."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import msgspec

from extract.keys import name_key
from kg.index.entities import EntryScope, Tally
from kg.rdf.document import is_private_value, usual_slug
from kg.rdf.terms import slug
from kg.records import Link, Profile, Record
from kg.settings import Settings

# A term that this many documents use is established; the others are one-offs.
ESTABLISHED = 3


class Vote(NamedTuple):
    """One document's view of an entity. `short_for` makes it a vote on a short form alone."""

    slug: str
    scope: EntryScope
    label: str
    type: str
    forms: list[str]
    link: str | None
    short_for: str | None = None


def votes_of(record: Record) -> Iterator[Vote]:
    key = record.document.key
    for entity, name, link in zip(
        record.annotations.entities, record.slugs, record.links, strict=True
    ):
        if is_private_value(entity):
            continue
        packed = msgspec.json.encode(link).decode() if link and link.sure else None
        is_namesake = name != usual_slug(entity, key)
        scope: EntryScope = "namesake" if is_namesake else entity.scope
        yield Vote(name, scope, entity.label, entity.type, entity.forms, packed)
        if entity.scope == "name":
            for short in sorted({name_key(form) for form in entity.forms} - {entity.key}):
                if " " not in short:
                    yield Vote(slug(short), "name", "", "", [], None, short_for=name)


def count(tally: Tally, vote: Vote, sign: int) -> None:
    """Add a vote, or with the sign -1 take it back."""
    if vote.short_for:
        _add(tally.expansions, vote.short_for, sign)
        return
    tally.documents += sign
    _add(tally.labels, vote.label, sign)
    _add(tally.types, vote.type, sign)
    for form in vote.forms:
        _add(tally.forms, form, sign)
    if vote.link:
        _add(tally.links, vote.link, sign)


def _add(counts: dict[str, int], key: str, sign: int) -> None:
    counts[key] = counts.get(key, 0) + sign
    if not counts[key]:
        del counts[key]


def winner(counts: Mapping[str, int]) -> str:
    """The most frequent, with ties broken alphabetically."""
    if len(counts) == 1:
        return next(iter(counts))
    return min(counts, key=lambda key: (-counts[key], key))


def profile_of(name: str, tally: Tally, settings: Settings) -> Profile | None:
    """The profile of an entity that is canonical itself; None if no document mentions it."""
    if not tally.documents:
        return None
    label = settings.labels.get(name) or winner(tally.labels)
    typed = {kind: n for kind, n in tally.types.items() if kind != "iMisc"}
    kind = settings.types.get(name) or winner(typed or tally.types)
    aliases = sorted({*tally.forms, winner(tally.labels)} - {label})
    established = kind == "iMisc" and tally.documents >= ESTABLISHED
    link = _link(tally)
    if (chosen := settings.links.get(name)) is not None:
        description = link.description if link and link.iris[0] in chosen else None
        link = Link(tuple(chosen), 1.0, "user", description=description) if chosen else None
    return Profile(label, kind, name, aliases, link, established)


def _link(tally: Tally) -> Link | None:
    """`owl:sameAs` is transitive, so a link needs a good part of the documents and no rival."""
    if not tally.links:
        return None
    links = {packed: msgspec.json.decode(packed, type=Link) for packed in tally.links}
    support: dict[str, int] = {}
    for packed, link in links.items():
        support[link.iris[0]] = support.get(link.iris[0], 0) + tally.links[packed]
    target = winner(support)
    if 3 * support[target] < tally.documents or 3 * support[target] < 2 * sum(support.values()):
        return None
    return links[winner({p: n for p, n in tally.links.items() if links[p].iris[0] == target})]
