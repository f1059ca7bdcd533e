"""The documents that a dossier is drawn from. A much-named entity gets a bounded sample."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property

from extract.annotations import Mention
from extract.lexicon import words
from kg.index.sentences import Hit
from kg.index.table import all_of
from kg.read.candidate import Candidate
from kg.read.facts import Citation
from kg.read.reader import Reader
from kg.retrieve.sentence import PoolDocument, PoolSentence
from kg.stemming import stems
from kg.store.snapshot import Snapshot

OF_MOMENT = words("verbs-of-moment")
# In more documents than a few, an entity collects stray remarks, and there is room to be strict.
_FEW_DOCUMENTS, _MOST_DOCUMENTS = 8, 140
# A document that acts on an entity this early is about it. Headlines and captions may come first.
_OPENING = 4


class Material:
    def __init__(self, snapshot: Snapshot, reader: Reader, entity: Candidate) -> None:
        self.snapshot, self.reader, self.entity = snapshot, reader, entity
        self.slugs = entity.slugs
        self.is_person = entity.profile.type == "Person"
        self.query = snapshot.sentences.any_of("entity", self.slugs)
        self.hits = snapshot.sentences.hits(self.query)
        # How many sentences of each document name it.
        self.documents = Counter(hit.document for hit in self.hits)
        self.is_well_known = len(self.documents) > _FEW_DOCUMENTS
        self._loaded: dict[str, PoolDocument] = {}

    @cached_property
    def sentences(self) -> list[PoolSentence]:
        """Those of the sample that name the entity."""
        sample = self._sample()
        return self.sentences_at(sorted(hit for hit in self.hits if hit.document in sample))

    def _sample(self) -> set[str]:
        """The documents that open with what it did. Keys are digests, so their order is random."""
        if len(self.documents) <= _MOST_DOCUMENTS:
            return set(self.documents)
        index = self.snapshot.sentences
        about = index.about(self.slugs)
        weighty = set(index.hits(all_of([about, index.with_action(OF_MOMENT)])))
        promise: dict[str, float] = defaultdict(float)
        for hit in index.hits(about):
            own = (1 + (hit in weighty)) / max(hit.number, _OPENING)
            promise[hit.document] = max(promise[hit.document], own)
        return set(sorted(self.documents, key=lambda key: (-promise[key], key))[:_MOST_DOCUMENTS])

    def sentences_at(self, hits: list[Hit]) -> list[PoolSentence]:
        records = self.reader.records(hits)
        for key in {hit.document for hit in hits} - self._loaded.keys():
            self._loaded[key] = PoolDocument(records[key])
        return [self._loaded[hit.document].sentence(hit.number) for hit in hits]

    @cached_property
    def name_stems(self) -> frozenset[str]:
        return frozenset(stems(self.entity.profile.label))

    def is_meant(self, sentence: PoolSentence, mention: Mention) -> bool:
        slugs = sentence.document.record.slugs
        return mention.entity is not None and slugs[mention.entity] in self.slugs

    def among(self, sentence: PoolSentence, numbers: Iterable[int]) -> list[int]:
        """Those of some mentions that stand for the entity itself."""
        mentions = sentence.document.record.annotations.mentions
        return [n for n in numbers if self.is_meant(sentence, mentions[n])]

    def citation(self, sentence: PoolSentence) -> Citation:
        return self.reader.citation(sentence.document.record, sentence.number)
