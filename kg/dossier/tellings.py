"""Find, in the whole index, the sentences that tell of the same event as a report."""

from collections import Counter
from datetime import date
from functools import cache
from math import hypot, inf, log

from tantivy import Occur, Query

from extract.lexicon import words
from kg.dossier.material import Material
from kg.dossier.reports import AGAINST, LEAD, Report
from kg.index.documents import day_number
from kg.index.sentences import Hit
from kg.index.table import all_of, some_of
from kg.rdf.terms import slug
from kg.stemming import stems

_CORE_WEIGHT, _NAME_WEIGHT, _SHARPNESS = 1.5, 0.6, 1.3
_SAME_DAYS_SHARE, _UNDATED_SHARE, _OTHER_DAYS_SHARE = 0.5, 0.55, 0.68
# The same verb adds this much to a share.
_SAME_ACT_SHARE = 0.15
_SAME_DAYS, _DAYS_AHEAD = 3, 120
_ROUTINE_DAYS = 3
_FEWEST_WORDS = 3
_KEY_SHARE = 0.55
_MOST_TELLINGS = 500
_SAMPLE = 400
# With few sentences, no word is known to be usual in them.
_FEW_SENTENCES = 50
# An opening is enlarged on by so many sentences, and any other by its neighbours.
_OPENING = 6
ONE_EVENT = {
    stem: stems(entry)[0] for entry in words("words-for-one-event") for stem in stems(entry)
}


class Tellings:
    def __init__(
        self,
        material: Material,
    ) -> None:
        self._material, self._index = material, material.snapshot.sentences
        sample = material.sentences[:: 1 + len(material.sentences) // _SAMPLE]
        self._sampled = len(sample) + _FEW_SENTENCES
        self._uses = Counter(stem for sentence in sample for stem in sentence.content)
        self._rarities: dict[str, float] = {}
        self._against = some_of([self._index.term("factuality", name) for name in AGAINST])

    def weights(self, report: Report) -> dict[str, float]:
        return {
            stem: self._weight(stem, report) * (_CORE_WEIGHT if stem in report.core else 1)
            for stem in sorted(report.stems - self._material.name_stems)
        }

    def sentence_weights(self, report: Report) -> dict[str, float]:
        """Those of all that its line shows."""
        shown = report.line_stems if report.is_whole_sentence else report.stems
        return {
            ONE_EVENT.get(stem, stem): self._weight(stem, report)
            for stem in sorted(shown - self._material.name_stems)
        }

    def setting(self, report: Report) -> dict[str, float]:
        """The words around it, as a vector of length 1."""
        document, at = report.sentence.document, report.sentence.position
        near = (
            document.prose[at : at + _OPENING]
            if report.is_lead
            else document.prose[max(at - 1, 0) : at + 2]
        )
        counts = Counter(stem for n in near for stem in document.sentence(n).content)
        weights = {
            ONE_EVENT.get(stem, stem): self._rarity(stem) * count
            for stem, count in sorted(counts.items())
            if stem not in self._material.name_stems
        }
        length = hypot(*weights.values())
        return {stem: weight / length for stem, weight in weights.items()}

    def _weight(self, stem: str, report: Report) -> float:
        """Many events have the same names in them, and a name is often several words."""
        return self._rarity(stem) * (_NAME_WEIGHT if stem in report.name_stems else 1)

    def _rarity(self, stem: str) -> float:
        """A word tells little if it is usual, either at large or beside this entity."""
        if stem not in self._rarities:
            index = self._index
            at_large = (len(index) + _FEW_SENTENCES) / max(index.stem_count(stem), 2)
            beside = 4 * self._sampled / max(self._uses[stem], 2)
            self._rarities[stem] = log(min(at_large, beside)) ** _SHARPNESS
        return self._rarities[stem]

    def of(self, report: Report, weights: dict[str, float]) -> tuple[set[Hit], bool]:
        """Given its `weights`. Its own sentence is one. Also says whether it is a case of a routine."""
        index = self._index
        if not weights:
            return {report.hit}, False
        total = sum(weights.values())
        weighted = [(index.term("text", stem), weight) for stem, weight in weights.items()]
        wanted = self._conditions(report, weighted)
        weighted.append((index.term("action", slug(report.fact.action)), _SAME_ACT_SHARE * total))
        own_day = day_number(report.sentence.date)
        later = {
            hit: days
            for hit, weight, day in index.weighed(weighted, [wanted], _MOST_TELLINGS)
            if weight >= total * _needed_share(days := _days_between(own_day, day))
        }
        if report.is_news and _is_routine(
            [days or 0 for hit, days in later.items() if hit.number <= max(LEAD, report.hit.number)]
        ):
            return {report.hit} | {hit for hit, days in later.items() if days == 0}, True
        return {report.hit, *later}, False

    def _conditions(self, report: Report, weighted: list[tuple[Query, float]]) -> Query:
        """A telling has one of the report's key words, of its other names, and of its figures.

        A denial is no telling of what it denies.
        """
        index, heaviest = self._index, max(weight for _, weight in weighted)
        needed = [
            self._material.query,
            some_of([term for term, weight in weighted if weight >= _KEY_SHARE * heaviest]),
            some_of([term for term, _ in weighted], min(len(weighted), _FEWEST_WORDS)),
        ]
        names = (report.name_stems & report.stems) - self._material.name_stems
        for group in filter(None, (names, report.figure_stems)):
            needed.append(some_of([index.term("text", stem) for stem in group]))
        if len(weighted) < _FEWEST_WORDS:
            needed.append(index.with_action([report.fact.action]))
        side = Occur.Must if report.is_against else Occur.MustNot
        return Query.boolean_query([(Occur.Must, all_of(needed)), (side, self._against)])


def _needed_share(days_later: int | None) -> float:
    """Of a report's weight. In the same days, looser words tell the same; long before, none do."""
    if days_later is None:
        return _UNDATED_SHARE
    if days_later < -_DAYS_AHEAD:
        return inf
    return _SAME_DAYS_SHARE if abs(days_later) <= _SAME_DAYS else _OTHER_DAYS_SHARE


def _is_routine(days_later: list[int]) -> bool:
    """What leads the news in the same words on many other days is a fresh case each time."""
    other_days = {days for days in days_later if abs(days) > _SAME_DAYS}
    return len(other_days) >= _ROUTINE_DAYS


def _days_between(first: int, second: int) -> int | None:
    return _ordinal(second) - _ordinal(first) if first and second else None


@cache
def _ordinal(day: int) -> int:
    return date(day // 10000, day // 100 % 100, day % 100).toordinal()
