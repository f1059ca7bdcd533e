"""Follow names from passage to passage, for a question that no one passage answers."""

from dataclasses import dataclass
from functools import cached_property
from math import log
from typing import NamedTuple

from extract.keys import name_key
from kg.ask.clues import Asked, Clue, clue_for, coverage
from kg.ask.passages import Passage, PassageFinder
from kg.index.table import some_of
from kg.retrieve.question import phrase_of
from kg.retrieve.sentence import PoolSentence
from kg.stemming import STOP_STEMS, stems
from kg.store.snapshot import Snapshot

# How many sentences choose the documents, and how many passages are kept: at first, and onward.
_SENTENCES, _FIRST = 100, 20
_ONWARD_SENTENCES, _REACHED = 30, 30
_MOST_BRIDGES = 24
# A clue that the trail already has still counts a little in the next passage.
_REPEATED = 0.2
# In shares of a rare word's weight: a document about a name of the question; one about the name
# that led to it; and one that only mentions that name.
_ABOUT_ASKED, _ABOUT_BRIDGE, _MENTIONS_BRIDGE = 1.0, 1.3, 0.7
_STEP_COST = 0.6
_SHORTEST_KEY = 3


class Bridge(NamedTuple):
    """A name in a `sentence`, which may lead on. `closeness` is how much of the question is there."""

    name: str
    key: str
    sentence: PoolSentence
    clue: Clue
    closeness: float


@dataclass(eq=False)
class Trail:
    """Passages in the order in which they were reached, and the names that led on."""

    passages: list[Passage]
    bridges: list[Bridge]
    score: float

    @cached_property
    def sentences(self) -> list[PoolSentence]:
        return [sentence for passage in self.passages for sentence in passage.with_title]

    @property
    def context(self) -> list[PoolSentence]:
        """What is to be read: the last passage, and of the others what led to it."""
        *earlier, last = self.passages
        led_on = {bridge.sentence for bridge in self.bridges}
        kept = [s for p in earlier for s in p.with_title if s in {p.title, p.centre, *led_on}]
        return [*kept, *last.with_title]


class Follower:
    def __init__(self, snapshot: Snapshot, finder: PassageFinder, asked: Asked) -> None:
        self._snapshot, self._finder, self._asked = snapshot, finder, asked
        self._rare = log(2 + len(snapshot.sentences) / 4)

    @cached_property
    def starts(self) -> list[Trail]:
        """Trails of one passage, the best first."""
        weighted = [(clue, clue.weight) for clue in self._asked.clues]
        found = self._finder.find(self._finder.documents(weighted, _SENTENCES), weighted, _FIRST)
        return _ranked([Trail([one], [], one.score + self._about_asked(one)) for one in found])

    @property
    def passages(self) -> list[Passage]:
        return [trail.passages[0] for trail in self.starts]

    def onward(self, trails: list[Trail]) -> list[Trail]:
        """Trails that are one passage longer, the best first."""
        longer = _ranked([one for trail in trails for one in self._continued(trail)])
        unlike = {frozenset(p.document.key for p in t.passages): t for t in reversed(longer)}
        return _ranked(list(unlike.values()))

    def _about_asked(self, passage: Passage) -> float:
        """By how rare the words of its subject are, if the question names it."""
        named = [key for key in passage.subjects if f" {key} " in self._asked.key]
        words = {stem for key in named for stem in stems(key)}
        weight = sum(c.weight for c in self._asked.clues if c.is_name and c.phrases <= words)
        return _ABOUT_ASKED * min(weight, self._rare)

    def _continued(self, trail: Trail) -> list[Trail]:
        """To passages with the clues that are left, with a bridge, or with a bridge as their title."""
        finder, bridges = self._finder, self._bridges(trail.passages[-1])
        weighted = [
            (clue, clue.weight * (_REPEATED if any(p.has(clue) for p in trail.passages) else 1))
            for clue in self._asked.clues
        ]
        leading = [(b.clue, b.closeness * b.clue.weight * _MENTIONS_BRIDGE) for b in bridges]
        any_bridge = some_of([bridge.clue.query for bridge in bridges])
        titles = self._snapshot.sentences.term("kind", "Title")
        keys = finder.documents(weighted, _ONWARD_SENTENCES // 2)
        keys |= finder.documents([*weighted, *leading], _ONWARD_SENTENCES, any_bridge)
        keys |= finder.documents([*weighted, *leading], _ONWARD_SENTENCES, any_bridge, titles)
        keys -= {passage.document.key for passage in trail.passages}
        bridging = Clue(frozenset(), frozenset(), any_bridge, self._rare, is_name=True)
        reached = finder.find(keys, [*weighted, (bridging, bridging.weight)], _REACHED)
        return [self._joined(trail, passage, bridges, weighted) for passage in reached]

    def _joined(
        self,
        trail: Trail,
        passage: Passage,
        bridges: list[Bridge],
        weighted: list[tuple[Clue, float]],
    ) -> Trail:
        added = sum(weight for clue, weight in weighted if passage.has(clue))
        ties = [(self._tie(bridge, passage), n) for n, bridge in enumerate(bridges)]
        tie, n = max(ties, default=(0.0, 0))
        is_other_name = not any(passage.subjects & other.subjects for other in trail.passages)
        named = self._about_asked(passage) if is_other_name else 0.0
        score = trail.score + added + max(tie, named) - _STEP_COST * self._rare
        taken = [bridges[n]] if tie > named else []
        return Trail([*trail.passages, passage], trail.bridges + taken, score)

    def _tie(self, bridge: Bridge, passage: Passage) -> float:
        if bridge.key in passage.subjects:
            rarity = (bridge.clue.weight + self._rare) / 2
            return _ABOUT_BRIDGE * bridge.closeness * min(rarity, self._rare)
        return _MENTIONS_BRIDGE * bridge.closeness * bridge.clue.weight * passage.has(bridge.clue)

    def _bridges(self, passage: Passage) -> list[Bridge]:
        """Its names that the question lacks, those nearest to the question's words first."""
        record, asked = passage.document.record, self._asked
        shares = {one: coverage(asked.clues, [one]) for one in passage.with_title}
        best = max(shares.values()) or 1.0
        found: dict[str, tuple[str, PoolSentence, str, float]] = {}
        for sentence in sorted(shares, key=lambda one: -shares[one]):
            for mention in sentence.mentions:
                if mention.form != "name" or mention.entity is None:
                    continue
                name, slug = (
                    record.annotations.entities[mention.entity].label,
                    record.slugs[mention.entity],
                )
                is_new = (
                    slug not in asked.slugs and not set(stems(name)) <= asked.stems | STOP_STEMS
                )
                if is_new and len(name_key(name)) >= _SHORTEST_KEY:
                    closeness = (2 + shares[sentence] / best) / 3
                    shown = passage.centre if sentence is passage.title else sentence
                    found.setdefault(slug, (name, shown, slug, closeness))
        chosen = list(found.values())[:_MOST_BRIDGES]
        profiles = self._snapshot.entities.canonical_profiles(slug for _, _, slug, _ in chosen)
        bridges = []
        for name, sentence, slug, closeness in chosen:
            slugs = frozenset([slug, profiles[slug].canonical] if slug in profiles else [slug])
            phrase = frozenset([phrase_of(name)])
            bridges.append(
                Bridge(
                    name,
                    name_key(name),
                    sentence,
                    clue_for(self._snapshot, phrase, slugs),
                    closeness,
                )
            )
        return bridges


def _ranked(trails: list[Trail]) -> list[Trail]:
    return sorted(trails, key=lambda t: (-t.score, [p.centre.place for p in t.passages]))
