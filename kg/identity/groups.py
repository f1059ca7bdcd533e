"""Join entries into entities: as the user says, then by the surest ties that nothing contradicts."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from urllib.parse import unquote

from msgspec.structs import replace

from extract.keys import name_key
from kg.identity.evidence import SURE, Tie, kind, label, sex_of
from kg.identity.ties import ties_among
from kg.identity.types import type_among
from kg.identity.wording import BODY_ENDINGS, GENERIC, PORTFOLIO_HEADS, letters_of, words_of
from kg.index.entities import Entry
from kg.rdf.terms import local_name, slug
from kg.records import Profile
from kg.settings import Settings

# A name that the commonest outnumbers by more than this is not the entity's label.
_RARE, _RARE_BUT_WANTED = 6, 100
_KINDS_OF_BODY = (GENERIC - BODY_ENDINGS) | PORTFOLIO_HEADS


class _Partition:
    """Groups of slugs and links. No automatic tie joins two that contradict each other."""

    def __init__(self, entries: Mapping[str, Entry], settings: Settings) -> None:
        self._entries, self._settings = entries, settings
        self._groups: dict[str, set[str]] = {}
        self._apart: dict[str, set[str]] = defaultdict(set)
        for one, other in settings.apart:
            self._apart[one].add(other)
            self._apart[other].add(one)
        self.accepted: list[Tie] = []

    def group(self, name: str) -> set[str]:
        return self._groups.get(name) or {name}

    def groups(self) -> list[set[str]]:
        return list({id(group): group for group in self._groups.values()}.values())

    def join(self, one: str, other: str) -> None:
        smaller, larger = sorted((self.group(one), self.group(other)), key=len)
        larger |= smaller
        self._groups |= dict.fromkeys([one, other, *smaller], larger)

    def offer(self, ties: Iterable[Tie]) -> None:
        for tie in ties:
            ours, theirs = self.group(tie.one), self.group(tie.other)
            if tie.other not in ours and not self._contradict(ours, theirs):
                self.join(tie.one, tie.other)
                self.accepted.append(tie)

    def _contradict(self, ours: set[str], theirs: set[str]) -> bool:
        if any(not self._apart[name].isdisjoint(theirs) for name in ours & self._apart.keys()):
            return True
        pairs = zip(self._claims(ours), self._claims(theirs), strict=True)
        return any(one and other and one.isdisjoint(other) for one, other in pairs)

    def _claims(self, group: set[str]) -> list[set[str | None]]:
        """The links, the sexes, and the labels and types that the user gave."""
        members = [self._entries[name] for name in group if name in self._entries]
        settings = self._settings
        links = [e.profile.link.iris for e in members if e.profile and e.profile.link]
        claims: list[set[str | None]] = [
            {iri for iris in links for iri in iris},
            {sex_of(entry) for entry in members},
            set(map(settings.labels.get, group)),
            set(map(settings.types.get, group)),
        ]
        return [claim - {None} for claim in claims]


class Grouping:
    """`entries` holds all the neighbours of those that it holds, each with its own profile."""

    def __init__(self, entries: Mapping[str, Entry], settings: Settings) -> None:
        self._entries, self._settings = entries, settings
        self.ties = sorted(ties_among(entries), key=lambda tie: (-tie.sureness, tie))
        sure = [tie for tie in self.ties if tie.sureness >= SURE]
        # The lesser of two that the user keeps apart leaves alone, and takes no third name along.
        lesser = {min(pair, key=self._weight) for pair in settings.apart}
        sure.sort(key=lambda tie: tie.one in lesser or tie.other in lesser)
        self._merges = {one: other for one, other in settings.merges.items() if one in entries}
        self._together = sorted(
            pair for pair in settings.together if all(map(self._is_mentioned, pair))
        )
        cut = self._cut(sure)
        partition = _Partition(entries, settings)
        for one, other in [*self._merges.items(), *self._together]:
            if other:
                partition.join(one, other)
        partition.offer(tie for tie in sure if self._survives(tie, cut))
        self.accepted = partition.accepted
        self.groups = [self._members(group) for group in partition.groups()]

    def _is_mentioned(self, name: str) -> bool:
        return name in self._entries and bool(self._entries[name].profile)

    def _weight(self, name: str) -> tuple[int, str]:
        return self._entries[name].tally.documents if name in self._entries else 0, name

    def _members(self, group: set[str]) -> list[Entry]:
        entries = (self._entries.get(name) for name in sorted(group))
        return [entry for entry in entries if entry and entry.tally.documents]

    def _cut(self, ties: list[Tie]) -> set[str]:
        """Those that the user has moved out of the entity that the votes put them in.

        If the one that was moved leads that entity, all of it goes along.
        """
        cut = {one for one, other in self._merges.items() if not other}
        if len(cut) < len(self._merges):
            unaided = _Partition(self._entries, self._settings)
            unaided.offer(tie for tie in ties if self._survives(tie, cut))
            for one, other in self._merges.items():
                group = unaided.group(one)
                if len(group) > 1 and other not in group:
                    named = [entry for entry in self._members(group) if entry.profile]
                    if self._best_known(named).slug != one:
                        cut.add(one)
        return cut

    def _survives(self, tie: Tie, cut: set[str]) -> bool:
        return tie.one not in cut and (
            tie.other not in cut or self._entries[tie.one].scope == "crowd"
        )

    def _best_known(self, named: list[Entry]) -> Entry:
        renamed = [entry for entry in named if entry.slug in self._settings.labels]
        return _expected(renamed or named)

    def leader_of(self, members: list[Entry]) -> Entry | None:
        """The best known, or what the user has merged that into."""
        named = [entry for entry in members if entry.profile]
        if len(named) < 2:
            return named[0] if named else None
        path = [self._best_known(named).slug]
        while (step := self._next(path[-1])) and step not in path:
            path.append(step)
        return self._entries[next(filter(self._is_mentioned, reversed(path)))]

    def _next(self, name: str) -> str | None:
        accepted = (other for one, other in self._together if one == name)
        return self._merges.get(name) or next(accepted, None)

    def shared_profile(self, leader: Entry, members: list[Entry]) -> Profile:
        """The leader's, with the type and the link that its other names give."""
        assert leader.profile
        settings = self._settings
        ranked = sorted(members, key=lambda entry: (entry is not leader, -entry.tally.documents))
        chosen = [settings.types[entry.slug] for entry in ranked if entry.slug in settings.types]
        shared = chosen[0] if chosen else type_among([e.tally for e in members], label(leader))
        deciding = [entry for entry in ranked if entry.slug in settings.links] or ranked
        links = (entry.profile.link for entry in deciding if entry.profile)
        link = next(filter(None, links), None)
        if leader.slug in settings.links:
            link = leader.profile.link
        established = leader.profile.established and shared == "iMisc"
        return replace(leader.profile, type=shared, link=link, established=established)


def _expected(named: list[Entry]) -> Entry:
    """The name that a reader expects: the fullest of those that are in real use."""
    commonest = min(named, key=lambda entry: (-entry.tally.documents, entry.slug))
    most = commonest.tally.documents
    is_shorthand = label(commonest).isupper() or commonest.scope == "namesake"
    first, *rest = words_of(commonest.slug)
    is_initialled = kind(commonest) == "Person" and len(first) == len(rest) == 1
    slugs = {entry.slug for entry in named}
    has_accents = not all(label(entry).isascii() for entry in named)

    def rank(entry: Entry) -> tuple[bool, bool, bool, bool, bool, bool, int, bool, str]:
        assert entry.profile
        link, count, parts = entry.profile.link, entry.tally.documents, words_of(entry.slug)
        is_person = kind(entry) == "Person"
        is_full = len(parts) > 1 and not (is_person and len(parts[0]) == 1)
        is_full &= entry is commonest or letters_of(entry.slug) != commonest.slug
        is_spelled = link is not None and entry.slug == _spelled(link.iris[0])
        # "United Kingdom" is worth more beside "UK" than "New York City" is beside "New York".
        is_wanted = is_full if is_person else is_spelled and is_shorthand
        is_rare = count * (_RARE_BUT_WANTED if is_wanted else _RARE) < most
        is_stray = count == 1 and most > 3 and not is_initialled
        is_adjective = entry.slug.endswith("ic") and f"{entry.slug}s" in slugs
        is_lesser_form = bool(entry.tally.definitions) or entry.scope == "namesake"
        is_lesser_form |= label(entry).isascii() and has_accents
        return (
            entry.scope == "local",
            is_rare or is_stray,
            is_adjective,
            not is_spelled,
            not is_full,
            any(_is_cut_from(entry, other, most) for other in named),
            -count,
            is_lesser_form,
            entry.slug,
        )

    return min(named, key=rank)


def _is_cut_from(entry: Entry, other: Entry, most: int) -> bool:
    """As "Homeland Security" is from its department's name, if that is in real use."""
    ours, theirs = set(words_of(entry.slug)), set(words_of(other.slug))
    is_used = other.tally.documents * _RARE >= most and (other.tally.documents > 1 or most <= 3)
    return is_used and ours < theirs and not _KINDS_OF_BODY.isdisjoint(theirs - ours)


def _spelled(iri: str) -> str:
    return slug(name_key(unquote(local_name(iri))))
