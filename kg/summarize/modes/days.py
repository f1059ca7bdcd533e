"""The days that may have an entry in a timeline, and the sentences that compete for each."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date, timedelta

from kg.index.sentences import Hit
from kg.index.table import all_of
from kg.retrieve.candidates import SentencePool, first_day_wanted, news_among, score
from kg.retrieve.reports import LEAD, sentences_before
from kg.retrieve.sentence import PoolDocument, PoolSentence
from kg.summarize.modes.consensus import Consensus, Telling, usual_words
from kg.summarize.modes.entries import fitness
from kg.summarize.modes.milestones import Milestones
from kg.summarize.modes.story import Reference, Story

# So many of a day's own reports are read, and as many of those that look back to it.
_DOCUMENTS_A_DAY = 20
# Most sentences name the story's main event only in passing, so it takes more to find it told.
_MORE_FOR_THE_MAIN_DAY = 40
# The story's usual words are those of so many documents.
_SAMPLED = 20
# So many of a report's first sentences have a say in what the day's news was.
_BODY = 25
# The chance that a sentence has a day's main news: in a report, and where it looks back to the day.
_REPORTED, _RECALLED = 0.3, 0.6
_POSITION_POWER, _BELONGING_POWER = 0.2, 0.1
# So many sentences contend for a day, if they are nearly as good as its best.
_CONTENDERS, _NEAR_BEST = 4, 0.8


class Days:
    """Every document has a vote, whenever it came out. Only those that pass all filters are quoted."""

    def __init__(self, pool: SentencePool, story: Story) -> None:
        self._pool, self._story = pool, story
        first, last = first_day_wanted(pool.options) or date.min, pool.options.until or date.max
        references = story.references()
        self._references: dict[date, list[Reference]] = defaultdict(list)
        self._voters: dict[date, list[Reference]] = defaultdict(list)
        for reference in sorted(references, key=lambda r: (r.published or r.day, -r.weight)):
            day, published = reference.day, reference.published or reference.day
            # What was only expected on a day may not have happened.
            if day <= published:
                self._voters[day].append(reference)
            if first <= day <= published <= last:
                self._references[day].append(reference)
        span = (min(last, story.last) - max(first, story.first)).days
        self.milestones = Milestones(references, self._references, span)
        self._main_day = self.milestones.best()
        sample = sorted(story.published)[:_SAMPLED]
        tellings = map(_telling, pool.load_documents(sample))
        # With few documents, a word of one day must not pass for usual.
        self._usual = usual_words(tellings, _SAMPLED)
        self._read: dict[date, tuple[Consensus, dict[PoolSentence, float]]] = {}

    def _leads(self, keys: list[str]) -> list[Hit]:
        documents = self._pool.load_documents(keys)
        return [Hit(one.key, number) for one in documents for number in one.prose[:LEAD]]

    def contenders(self, day: date, entry: list[PoolSentence]) -> dict[PoolSentence, float]:
        """The sentences that add most to the day's entry so far, with their scores, the best first."""
        if day not in self._read:
            self._read[day] = Consensus(self._tellings(day), self._usual), self._standings(day)
        consensus, standings = self._read[day]
        so_far = consensus.overlap(entry)
        gains = {s: consensus.overlap([*entry, s]) - so_far for s in standings}
        worth = {s: gain * standings[s] for s, gain in gains.items() if gain > 0 or not entry}
        is_agreed = self.milestones.documents[day] > 1
        best: dict[PoolSentence, float] = {}
        least = 0.0
        # Fitness takes a parse, and only ever lowers a score: most sentences never need one.
        for sentence in sorted(worth, key=lambda s: -worth[s]):
            if worth[sentence] < least:
                break
            if fit := fitness(sentence, day, entry, is_agreed=is_agreed):
                best[sentence] = round(worth[sentence] * fit, 9)
                top = sorted(best.values(), reverse=True)
                least = max([_NEAR_BEST * top[0], *top[_CONTENDERS - 1 : _CONTENDERS]])
        return {s: best[s] for s in sorted(best, key=lambda s: -best[s]) if best[s] >= least}

    def _standings(self, day: date) -> dict[PoolSentence, float]:
        """What each of the day's sentences counts for, whatever its words."""
        weights = {s: w for s in self._sentences(day) if (w := self._story.weight(_hit(s), day))}
        score(self._pool, list(weights))
        self._pool.background += weights
        return {
            s: _prominence(s, day) * weights[s] ** _BELONGING_POWER
            for s in news_among(list(weights), self._pool.known)
        }

    def _tellings(self, day: date) -> Iterator[Telling]:
        """The day's reports, the next day's, which dwell on what mattered, and what looks back."""
        load = self._pool.load_documents
        for one in (day, day + timedelta(day < date.max)):
            reports = _first_documents(r for r in self._voters[one] if r.published == one)
            yield from map(_telling, load(reports))
        later = [reference for reference in self._voters[day] if reference.published != day]
        for document in load(_first_documents(later)):
            numbers = (r.hit.number for r in later if r.hit.document == document.key)
            yield Telling(list(map(document.record.sentence_text, numbers)), _RECALLED)

    def _sentences(self, day: date) -> list[PoolSentence]:
        """Those that name the day, and the leads of its own reports."""
        pool, index = self._pool, self._pool.snapshot.sentences
        references = self._references[day]
        own = _first_documents(r for r in references if r.published == day)
        keys = own + _first_documents(r for r in references if r.published != day)
        if day == self._main_day:
            keys += sorted({r.hit.document for r in references})[:_MORE_FOR_THE_MAIN_DAY]
        wanted = {*(reference.hit for reference in references), *self._leads(own)}
        passing = index.hits(all_of([pool.scope, index.in_documents(keys)]))
        return pool.load(wanted.intersection(passing))


def _prominence(sentence: PoolSentence, day: date) -> float:
    """A report puts its own day's news first, and the days before it anywhere."""
    before = sentences_before(sentence) if sentence.date == day.isoformat() else 1
    return float((1 + before) ** -_POSITION_POWER)


def _telling(report: PoolDocument) -> Telling:
    return Telling(list(map(report.record.sentence_text, report.prose[:_BODY])), _REPORTED)


def _first_documents(references: Iterable[Reference]) -> list[str]:
    keys = dict.fromkeys(reference.hit.document for reference in references)
    return list(keys)[:_DOCUMENTS_A_DAY]


def _hit(sentence: PoolSentence) -> Hit:
    return Hit(sentence.document.key, sentence.number)
