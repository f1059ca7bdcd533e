"""A sketch of all that is said in a store: enough to filter, fold and sort it with no document read."""

from collections import Counter
from collections.abc import Callable
from sys import intern
from typing import NamedTuple

from msgspec import Struct

from kg.index.documents import mark_of, unpack
from kg.index.table import all_of
from kg.quotes.quote import Kind
from kg.quotes.repeats import Folder, Run, runs_of
from kg.quotes.search import QuoteSearch, in_rounds, named_in, rank_of, spoken_for, voices_of
from kg.quotes.speakers import Naming, naming_at
from kg.quotes.utterances import Utterance, utterances_in
from kg.rdf.document import is_private_value
from kg.records import Profile, Record
from kg.retrieve.sentence import PoolDocument
from kg.store.snapshot import Snapshot


class Sketch(Struct, eq=False, gc=False, kw_only=True):
    """Of an `Utterance`, with numbers for its sentences."""

    place: tuple[str, str, int]
    sentences: tuple[int, ...]
    doubted: tuple[int, ...]
    speaker: int
    entity: int
    naming: Naming
    kind: Kind
    rank: tuple[int, ...]
    stems: tuple[str, ...]
    wording: str
    voices: tuple[str, ...]
    bodies: tuple[str, ...]
    named: tuple[str, ...]

    def utterance(self, document: PoolDocument) -> Utterance:
        sentences, doubted = ([*map(document.sentence, n)] for n in (self.sentences, self.doubted))
        utterance = Utterance(sentences, self.speaker, self.kind, doubted)
        utterance.wording = self.wording
        return utterance


class _Sketched(NamedTuple):
    """A document. It depends on its record alone. `sure` has what is left without guesses."""

    key: str
    collection: str
    prose: int
    whole: list[Sketch]
    sure: list[Sketch]
    # For each entity that speaks, or whose name is in a speaker's, its slug; or else its profile,
    # if it belongs to this document.
    speakers: dict[int, str | Profile]


class Sketches:
    """Of one commit. Only the records that `earlier` has not seen are read.

    `pause` is called after each small piece of the work.
    """

    def __init__(
        self, snapshot: Snapshot, earlier: "Sketches | None", pause: Callable[[], None]
    ) -> None:
        known = earlier._by_mark if earlier else {}
        self._by_mark: dict[bytes, _Sketched] = {}
        for packed in snapshot.documents.stored("record", all_of([])):
            mark = mark_of(packed)
            self._by_mark[mark] = known.get(mark) or _sketched(unpack(packed))
            pause()
        self._documents = {one.key: one for one in self._by_mark.values()}
        speakers = (slug for one in self._documents.values() for slug in one.speakers.values())
        self._profiles = snapshot.entities.canonical_profiles(
            {slug for slug in speakers if isinstance(slug, str)}
        )
        self._shared_runs = self._find_shared_runs(pause)

    def _profile(self, sketch: Sketch, entity: int) -> Profile:
        speaker = self._documents[sketch.place[1]].speakers[entity]
        return self._profiles[speaker] if isinstance(speaker, str) else speaker

    def _find_shared_runs(self, pause: Callable[[], None]) -> dict[Sketch, list[Run]]:
        """Most of what is said shares no run with anything else, so folding it costs nothing."""
        by_speaker: dict[str, list[Sketch]] = {}
        for document in self._documents.values():
            for sketch in {*document.whole, *document.sure}:
                speaker = self._profile(sketch, sketch.entity).canonical
                by_speaker.setdefault(speaker, []).append(sketch)
        shared = {}
        for speaker, sketches in by_speaker.items():
            runs = [runs_of(sketch, speaker) for sketch in sketches]
            uses = Counter(run for own in runs for run in own)
            for sketch, own in zip(sketches, runs, strict=True):
                if common := [tuple(map(intern, run)) for run in own if uses[run] > 1]:
                    shared[sketch] = common
            pause()
        return shared

    def groups(self, search: QuoteSearch, *, sure: bool) -> list[list[Sketch]]:
        """As the search's own `groups`, if it has no query."""
        folder: Folder[Sketch] = Folder()
        for documents in in_rounds(
            search.document_keys(),
            lambda keys: [self._documents[key] for key in keys],
            lambda document: document.prose,
        ):
            found = [
                one
                for document in documents
                for one in (document.sure if sure else document.whole)
                if search.admits(one.kind, one.voices, one.bodies, one.named)
            ]
            for sketch in sorted(found, key=lambda one: one.rank):
                folder.add(sketch, self._shared_runs.get(sketch, ()))
        return folder.groups

    def said_in(self, document: PoolDocument) -> list[Utterance]:
        return [sketch.utterance(document) for sketch in self._documents[document.key].whole]

    def speaker_of(self, sketch: Sketch) -> str:
        return sketch.naming.label(lambda entity: self._profile(sketch, entity).label)

    def collection_of(self, sketch: Sketch) -> str:
        return self._documents[sketch.place[1]].collection


def _sketched(record: Record) -> _Sketched:
    document = PoolDocument(record)
    whole, sure = [], []
    for utterance in utterances_in(document, document.prose):
        if utterance.entity is None:
            continue
        whole.append(_sketch(utterance, utterance.entity))
        if not utterance.doubted:
            sure.append(whole[-1])
        elif part := utterance.without_guesses():
            sure.append(_sketch(part, utterance.entity))
    speakers: dict[int, str | Profile] = {}
    for entity in {n for one in whole for n in (one.entity, one.naming.entity) if n is not None}:
        stored, slug = record.annotations.entities[entity], record.slugs[entity]
        is_private = is_private_value(stored)
        speakers[entity] = Profile(stored.label, stored.type, slug) if is_private else slug
    collection = record.document.collection
    return _Sketched(document.key, collection, len(document.prose), whole, sure, speakers)


def _sketch(utterance: Utterance, entity: int) -> Sketch:
    return Sketch(
        place=utterance.place,
        sentences=tuple(sentence.number for sentence in utterance.sentences),
        doubted=tuple(sentence.number for sentence in utterance.doubted),
        speaker=utterance.speaker,
        entity=entity,
        naming=naming_at(utterance.document, utterance.speaker),
        kind=utterance.kind,
        rank=rank_of(utterance, None),
        stems=utterance.stems,
        wording=utterance.wording,
        voices=tuple(voices_of(utterance)),
        bodies=tuple(spoken_for(utterance)),
        named=tuple(map(intern, named_in(utterance))),
    )
