"""A question as the words and names to look for, each with its weight."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from tantivy import Query

from extract.keys import name_key
from kg.ask.idioms import idioms_in
from kg.ask.periods import periods_in
from kg.ask.verbs import forms_of
from kg.ask.wording import Word, focus_of, name_runs, sought_by, words_of
from kg.index.documents import scope_filters
from kg.index.table import some_of
from kg.options import first_day, last_day
from kg.retrieve.question import QueryTerm, idf, parse_question, phrase_of
from kg.retrieve.sentence import PoolSentence
from kg.stemming import STOP_STEMS, stems
from kg.store.snapshot import Snapshot

# These frame a question, and its answer seldom has them.
FRAMING = frozenset(stems("many name named called kind type year located happen happened"))
_FRAMING_WEIGHT = 0.3
# Of a name's words in their order, beside each word alone.
_WHOLE_NAME_WEIGHT = 0.5


@dataclass(frozen=True, eq=False)
class Clue:
    """A sentence has it if it has one of the `phrases`, which are stems, or one of the entities."""

    phrases: frozenset[str]
    slugs: frozenset[str]
    query: Query
    weight: float
    is_name: bool
    # A year, a month or a day, in ISO form. A document of that time need not say so.
    period: str = ""
    _seen: dict[PoolSentence, bool] = field(default_factory=dict, init=False)

    def is_in(self, sentence: PoolSentence) -> bool:
        if sentence not in self._seen:
            self._seen[sentence] = (
                any(map(sentence.has, self.phrases))
                or not self.slugs.isdisjoint(sentence.slugs)
                or self.dates(sentence)
            )
        return self._seen[sentence]

    def dates(self, sentence: PoolSentence) -> bool:
        return bool(self.period) and sentence.date.startswith(self.period)


def clue_for(
    snapshot: Snapshot,
    phrases: frozenset[str],
    slugs: frozenset[str] = frozenset(),
    share: float = 1.0,
    *,
    is_name: bool = False,
) -> Clue:
    index = snapshot.sentences
    worded = [index.phrase(phrase.split()) for phrase in sorted(phrases)]
    query = some_of([*worded, index.any_of("entity", slugs)])
    return Clue(phrases, slugs, query, share * idf(snapshot, query), is_name)


def _dating(snapshot: Snapshot, stem: str, period: str) -> Clue:
    index = snapshot.sentences
    then = scope_filters(index, None, first_day(period), last_day(period))
    query = some_of([index.phrase([stem]), *then])
    return Clue(frozenset([stem]), frozenset(), query, idf(snapshot, query), True, period)


class Asked:
    """A question, or one step of it. A name means its likeliest bearer in `scope`."""

    def __init__(self, snapshot: Snapshot, text: str, scope: Query) -> None:
        self._snapshot, self.text = snapshot, " ".join(text.split())
        self.parsed = parse_question(snapshot, self.text, scope, expand=True)
        self.entities: list[QueryTerm] = [term for term in self.parsed.terms if term.slugs]
        self.words: list[Word] = words_of(self.text, (term.text for term in self.entities))
        self.sought = sought_by(self.words)
        self.stems = frozenset(stems(self.text))
        self.slugs = frozenset(slug for term in self.entities for slug in term.slugs)

    def words_at(self, run: range) -> str:
        return self.text[self.words[run.start].start : self.words[run.stop - 1].end]

    @cached_property
    def names(self) -> list[str]:
        runs = map(self.words_at, name_runs(self.words))
        return list(dict.fromkeys([*runs, *(term.text for term in self.entities)]))

    @cached_property
    def key(self) -> str:
        """For finding a title in it."""
        return f" {name_key(self.text)} "

    @cached_property
    def clues(self) -> list[Clue]:
        """An alias or a pronoun counts for every word of its entity's name."""
        snapshot = self._snapshot
        slugs = {stem: term.slugs for term in self.entities for stem in stems(term.text)}
        in_names = {stem for word in self.words if word.is_name for stem in stems(word.text)}
        # A year or a number singles a thing out as a name does.
        in_names |= set(filter(str.isdigit, self.stems))
        periods = periods_in(self.text)
        idioms = {one.verb: one for one in idioms_in(self.text) if one.verb not in in_names}
        idle = STOP_STEMS | {*stems("many"), *(one.second for one in idioms.values())}
        clues = []
        for stem in sorted(self.stems - idle | periods.keys()):
            if stem in periods:
                clues.append(_dating(snapshot, stem, periods[stem]))
            elif stem in in_names:
                own = slugs.get(stem, frozenset())
                clues.append(clue_for(snapshot, frozenset([stem]), own, is_name=True))
            else:
                share = _FRAMING_WEIGHT if stem in FRAMING else 1.0
                phrases = idioms[stem].phrases if stem in idioms else forms_of(stem)
                clues.append(clue_for(snapshot, phrases, share=share))
        whole = {phrase_of(name): frozenset[str]() for name in self.names}
        whole |= {term.phrases[0]: term.slugs for term in self.entities}
        for phrase, own in whole.items():
            if " " in phrase or (phrase in STOP_STEMS and own):
                phrases = frozenset([phrase] if " " in phrase else [])
                clue = clue_for(snapshot, phrases, own, _WHOLE_NAME_WEIGHT, is_name=True)
                # Capitals may have run two names together.
                if snapshot.sentences.count(clue.query):
                    clues.append(clue)
        return clues

    @cached_property
    def name_clues(self) -> list[Clue]:
        return [clue for clue in self.clues if clue.is_name]

    @cached_property
    def figures(self) -> list[Clue]:
        """Its years and other numbers."""
        return [clue for clue in self.clues if clue.period or any(map(str.isdigit, clue.phrases))]

    @cached_property
    def focus(self) -> list[Clue]:
        near = {stem for word in focus_of(self.words) for stem in stems(word.text)} - FRAMING
        near = near.union(*(one.phrases for one in idioms_in(self.text) if one.verb in near))
        return [clue for clue in self.clues if not near.isdisjoint(clue.phrases)]


def coverage(clues: Sequence[Clue], sentences: Sequence[PoolSentence]) -> float:
    """The share of the clues' weight that some sentences have between them."""
    found = sum(clue.weight for clue in clues if any(map(clue.is_in, sentences)))
    return found / sum(clue.weight for clue in clues) if clues else 1.0
