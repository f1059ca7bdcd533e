"""The days that may have an entry in a timeline, and the sentences that compete for each."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date

from kg.index.sentences import Hit
from kg.index.table import all_of
from kg.retrieve.candidates import SentencePool, first_day_wanted, news_among, score
from kg.retrieve.reports import LEAD, sentences_before
from kg.retrieve.sentence import PoolSentence
from kg.summarize.modes.entries import fitness
from kg.summarize.modes.milestones import Milestones
from kg.summarize.modes.story import Reference, Story

# So many of a day's own reports are read, and as many of those that look back to it.
_DOCUMENTS_A_DAY = 10
# Most sentences name the story's main event only in passing, so it takes more to find it told.
_MORE_FOR_THE_MAIN_DAY = 40
# The story's usual words are those of the first two sentences of so many documents.
_LEADS_SAMPLED = 20
# Sentences are compared by the day's words that they have, over their own length and this one.
_USUAL_LENGTH = 60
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
        for reference in references:
            # What was only expected on a day may not have happened.
            if first <= reference.day <= (reference.published or reference.day) <= last:
                self._references[reference.day].append(reference)
        span = (min(last, story.last) - max(first, story.first)).days
        self.milestones = Milestones(references, self._references, span)
        self._main_day = self.milestones.best()
        sample = sorted(story.published)[:_LEADS_SAMPLED]
        leads = pool.load(self._leads(sample, 2))
        # With few documents, a word of one day must not pass for usual.
        self._usual = _shares([list(lead.content) for lead in leads], 2 * _LEADS_SAMPLED)

    def _leads(self, keys: list[str], count: int) -> list[Hit]:
        documents = self._pool.load_documents(keys)
        return [Hit(one.key, number) for one in documents for number in one.prose[:count]]

    def contenders(self, day: date) -> dict[PoolSentence, float]:
        """The day's best sentences with their scores, the best first."""
        weights = {s: w for s in self._sentences(day) if (w := self._story.weight(_hit(s), day))}
        score(self._pool, list(weights))
        self._pool.background += weights
        shares = _shares([sentence.stems for sentence in weights], len(weights))
        worth = {
            s: self._typicality(s, shares) * _prominence(s, day) * weights[s] ** _BELONGING_POWER
            for s in news_among(list(weights), self._pool.known)
        }
        is_agreed = self.milestones.documents[day] > 1
        best: dict[PoolSentence, float] = {}
        least = 0.0
        # Fitness takes a parse, and only ever lowers a score: most sentences never need one.
        for sentence in sorted(worth, key=lambda s: -worth[s]):
            if worth[sentence] < least:
                break
            if fit := fitness(sentence, day, is_agreed=is_agreed):
                best[sentence] = round(worth[sentence] * fit, 9)
                top = sorted(best.values(), reverse=True)
                least = max([_NEAR_BEST * top[0], *top[_CONTENDERS - 1 : _CONTENDERS]])
        return {s: best[s] for s in sorted(best, key=lambda s: -best[s]) if best[s] >= least}

    def _typicality(self, sentence: PoolSentence, shares: Counter[str]) -> float:
        """How much it has of what the day's sentences say, beyond what any day's do."""
        worth = sum(
            shares[stem] ** 0.5 * (1 - self._usual[stem]) for stem in dict.fromkeys(sentence.stems)
        )
        return float(worth / (sentence.length + _USUAL_LENGTH))

    def _sentences(self, day: date) -> list[PoolSentence]:
        """Those that name the day, and the leads of its own reports."""
        pool, index = self._pool, self._pool.snapshot.sentences
        references = sorted(self._references[day], key=lambda r: (r.published or day, -r.weight))
        own = _first_documents(r for r in references if r.published == day)
        keys = own + _first_documents(r for r in references if r.published != day)
        if day == self._main_day:
            keys += sorted({r.hit.document for r in references})[:_MORE_FOR_THE_MAIN_DAY]
        wanted = {*(reference.hit for reference in references), *self._leads(own, LEAD)}
        passing = index.hits(all_of([pool.scope, index.in_documents(keys)]))
        return pool.load(wanted.intersection(passing))


def _prominence(sentence: PoolSentence, day: date) -> float:
    """A report puts its own day's news first, and the days before it anywhere."""
    before = sentences_before(sentence) if sentence.date == day.isoformat() else 1
    return float((1 + before) ** -_POSITION_POWER)


def _first_documents(references: Iterable[Reference]) -> list[str]:
    keys = dict.fromkeys(reference.hit.document for reference in references)
    return list(keys)[:_DOCUMENTS_A_DAY]


def _hit(sentence: PoolSentence) -> Hit:
    return Hit(sentence.document.key, sentence.number)


def _shares(sentences: list[list[str]], total: int) -> Counter[str]:
    """For each stem, how many of the sentences have it, as a share of `total`."""
    shares: Counter[str] = Counter()
    for stems in sentences:
        shares.update(dict.fromkeys(stems, 1 / total))
    return shares
