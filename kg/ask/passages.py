"""Find the runs of sentences that have most of a question's clues. No index score is used."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from tantivy import FieldType, Query

from extract.keys import name_key
from kg.ask.clues import Clue, coverage
from kg.index.documents import day_number
from kg.index.sentences import Hit
from kg.index.table import all_of, some_of
from kg.retrieve.sentence import PoolDocument, PoolSentence
from kg.store.snapshot import Snapshot

Weighted = Sequence[tuple[Clue, float]]
_MOST_REQUIRED = 3
_PASSAGE_WORDS, _LONGEST_LEAD = 130, 50
_MOST_CLUES = 0.8
# So many sentences on either side are near.
_NEAR = 3
# What a clue counts for a sentence that lacks it, by where else its document has it.
_IN_TITLE, _NEARBY, _ELSEWHERE = 0.9, 0.7, 0.35
# Among equals, an early sentence tells the news.
_EARLINESS = 0.02
_OPENING_CHARACTERS = 12
_BRACKET = re.compile(r"\s*\([^()]*\)$")


@dataclass(eq=False)
class Passage:
    """Sentences of one document around the `centre`, which has the most clues."""

    centre: PoolSentence
    score: float = 0.0

    @property
    def document(self) -> PoolDocument:
        return self.centre.document

    @cached_property
    def sentences(self) -> list[PoolSentence]:
        document, numbers = self.document, _readable(self.document)
        at = numbers.index(self.centre.number)
        first, last, length = at, at, self.centre.length
        while length < _PASSAGE_WORDS and (first or last + 1 < len(numbers)):
            goes_back = first > 0 and (at - first < last - at or last + 1 == len(numbers))
            first, last = (first - 1, last) if goes_back else (first, last + 1)
            length += document.sentence(numbers[first if goes_back else last]).length
        return [document.sentence(number) for number in numbers[first : last + 1]]

    @cached_property
    def title(self) -> PoolSentence | None:
        kinds = (sentence.kind for sentence in self.document.record.annotations.sentences)
        number = next((n for n, kind in enumerate(kinds) if kind == "Title"), None)
        return None if number is None else self.document.sentence(number)

    @cached_property
    def with_title(self) -> list[PoolSentence]:
        return [self.title, *self.sentences] if self.title else self.sentences

    @cached_property
    def _padded(self) -> str:
        return "".join(sentence.padded for sentence in self.with_title)

    @cached_property
    def _slugs(self) -> set[str]:
        return set().union(*(sentence.slugs for sentence in self.with_title))

    def has(self, clue: Clue) -> bool:
        is_worded = any(f" {phrase} " in self._padded for phrase in clue.phrases)
        return is_worded or not clue.slugs.isdisjoint(self._slugs) or clue.dates(self.centre)

    def context(self, clues: Sequence[Clue]) -> list[PoolSentence]:
        """What is to be read. A sentence that has most of the clues needs only its neighbours."""
        is_whole = coverage(clues, [self.centre]) >= _MOST_CLUES
        if is_whole:
            return self.around_centre
        # A report's lead has its main facts, and names what the rest only points at.
        lead = self.document.sentence(_readable(self.document)[0])
        if lead in self.sentences or lead.length > _LONGEST_LEAD:
            return self.with_title
        return [*filter(None, [self.title]), lead, *self.sentences]

    @property
    def around_centre(self) -> list[PoolSentence]:
        at = self.centre.number
        return [s for s in self.with_title if s is self.title or abs(s.number - at) <= 1]

    @cached_property
    def subjects(self) -> set[str]:
        """The keys of what its document is about: its title, and a name that it opens with."""
        record, lead = self.document.record, self.document.sentence(_readable(self.document)[0])
        title = _BRACKET.sub("", self.title.text) if self.title else ""
        names = {title, title.partition(",")[0]}
        for mention in lead.mentions[:1]:
            if mention.form == "name" and mention.start - lead.stored.start < _OPENING_CHARACTERS:
                names.add(record.document.text[mention.start : mention.end])
        return set(map(name_key, names)) - {""}


def _readable(document: PoolDocument) -> list[int]:
    """A table's rows are in no index, but are read with their title or the prose beside them."""
    sentences = document.record.annotations.sentences
    return [n for n, sentence in enumerate(sentences) if sentence.kind in ("Prose", "Table")]


class PassageFinder:
    """It keeps the documents that it has loaded."""

    def __init__(self, snapshot: Snapshot, scope: Query) -> None:
        self._snapshot, self._index, self._scope = snapshot, snapshot.sentences, scope
        self._documents: dict[str, PoolDocument] = {}

    def find(self, keys: Iterable[str], weighted: Weighted, limit: int) -> list[Passage]:
        """The best passages of some documents, the best first."""
        centres = sorted(self._centres(weighted, sorted(keys)), key=lambda one: (-one[0], one[1]))[
            :limit
        ]
        sentences = self.sentences([hit for _, hit in centres])
        passages: list[Passage] = []
        for sentence, (score, _) in zip(sentences, centres, strict=True):
            # A title stands for its document's opening.
            is_title, document = sentence.stored.kind == "Title", sentence.document
            centre = map(document.sentence, _readable(document)[:1]) if is_title else [sentence]
            passages += (Passage(one, score) for one in centre)
        return passages

    def after(self, day: str) -> Query:
        """The sentences of documents that came out later."""
        return Query.range_query(
            self._index.schema, "date", FieldType.Integer, day_number(day) + 1, None
        )

    def in_scope(self, hits: list[Hit]) -> list[Hit]:
        """Those that are prose, and that the filters let through."""
        within = self._index.in_documents([hit.document for hit in hits])
        allowed = self._index.hits(all_of([within, self._scope, self._index.term("kind", "Prose")]))
        return [hit for hit in hits if hit in allowed]

    def sentences(self, hits: list[Hit]) -> list[PoolSentence]:
        table = self._snapshot.documents
        missing = {hit.document for hit in hits} - self._documents.keys()
        for record in table.records(table.with_keys(missing)):
            self._documents[record.document.key] = PoolDocument(record)
        return [self._documents[hit.document].sentence(hit.number) for hit in hits]

    def documents(self, weighted: Weighted, sentences: int, *among: Query) -> set[str]:
        """Those of the sentences that have most of the clues, and that match all of `among`."""
        if not weighted:
            return set()
        filters, least = [self._scope, *among], sentences // 2
        hits = self._index.best([(c.query, weight) for c, weight in weighted], filters, sentences)
        # A tie at the limit is left out whole, and it may be all that there is.
        for required in range(min(len(weighted), _MOST_REQUIRED), 0, -1):
            if len(hits) < least:
                enough = some_of([clue.query for clue, _ in weighted], required)
                hits += self._index.leading(all_of([enough, *filters]), least)
        return {hit.document for hit in hits}

    def _centres(self, weighted: Weighted, keys: list[str]) -> Iterable[tuple[float, Hit]]:
        """The best sentences of some documents, none of them near a better one."""
        index, within = self._index, self._index.in_documents(keys)
        titles = dict(index.hits(all_of([index.term("kind", "Title"), within])))
        places: dict[str, dict[int, set[int]]] = defaultdict(lambda: defaultdict(set))
        for n, (clue, _) in enumerate(weighted):
            for key, number in index.hits(all_of([clue.query, within])):
                places[key][n].add(number)
        for key, by_clue in places.items():
            title = titles.get(key, -1)
            scored = _scores(title, by_clue, weighted)
            taken: list[int] = []
            for score, number in sorted(scored, key=lambda one: -one[0]):
                if all(abs(number - other) > _NEAR for other in taken):
                    taken.append(number)
                    yield score, Hit(key, number)


def _scores(
    title: int, by_clue: dict[int, set[int]], weighted: Weighted
) -> list[tuple[float, int]]:
    """Of a document's sentences that have a clue, in their order; or else of its title."""
    totals = dict.fromkeys(sorted(set().union(*by_clue.values()) - {title} or {title}), 0.0)
    for n, numbers in by_clue.items():
        weight, is_in_title = weighted[n][1], title in numbers
        near = {number + step for number in numbers for step in range(-_NEAR, _NEAR + 1)}
        for number in totals:
            if number in numbers:
                totals[number] += weight
            elif is_in_title:
                totals[number] += _IN_TITLE * weight
            else:
                totals[number] += (_NEARBY if number in near else _ELSEWHERE) * weight
    return [(total * (1 + _EARLINESS / (1 + number)), number) for number, total in totals.items()]
