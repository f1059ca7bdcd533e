"""The label, type and link that win an entity's votes."""

import msgspec

from extract.keys import legal_form, middle_initials
from kg.identity.clubs import TEAM, game_in
from kg.identity.guises import namesakes
from kg.identity.nations import country_in
from kg.identity.types import type_among
from kg.identity.votes import ESTABLISHED, winner
from kg.index.entities import Tally
from kg.records import Link, Profile
from kg.settings import Settings

_decode_link = msgspec.json.Decoder(Link).decode


def profile_of(name: str, tally: Tally, settings: Settings) -> Profile | None:
    """The profile of an entity that is one with no other; None if no document mentions it."""
    if not tally.labels:
        return None
    usual = _label(name, tally)
    label = settings.labels.get(name) or usual
    kind = settings.types.get(name) or type_among([tally], usual)
    aliases = sorted({*tally.forms, usual} - {label})
    established = kind == "iMisc" and tally.documents >= ESTABLISHED
    link = _link(tally)
    if (chosen := settings.links.get(name)) is not None:
        description = link.description if link and link.iris[0] in chosen else None
        link = Link(tuple(chosen), 1.0, "user", description=description) if chosen else None
    return Profile(label, kind, name, aliases, link, established)


def _label(name: str, tally: Tally) -> str:
    """What has namesakes shows its country, or the middle initials that documents often give."""
    labels = tally.labels
    if country := country_in(name):
        return f"{winner(labels)} ({country})"
    if name.endswith(f"-{TEAM}"):
        return f"{winner(labels)} (team)"
    if game := game_in(name):
        return f"{winner(labels)} ({game})"
    if len(labels) == 1:
        return winner(labels)
    if namesakes(name, tally.guises):
        initialled = {label: n for label, n in labels.items() if middle_initials(label)}
        if 5 * sum(initialled.values()) >= tally.documents:
            return winner(initialled)
    registered = {label: n for label, n in labels.items() if legal_form(label)}
    return winner(registered if 2 * sum(registered.values()) > tally.documents else labels)


def _link(tally: Tally) -> Link | None:
    """`owl:sameAs` is transitive, so a link needs a good part of the documents and no rival."""
    if not tally.links:
        return None
    links = {packed: _decode_link(packed) for packed in tally.links}
    support: dict[str, int] = {}
    for packed, link in links.items():
        support[link.iris[0]] = support.get(link.iris[0], 0) + tally.links[packed]
    target = winner(support)
    if 3 * support[target] < tally.documents or 3 * support[target] < 2 * sum(support.values()):
        return None
    return links[winner({p: n for p, n in tally.links.items() if links[p].iris[0] == target})]
