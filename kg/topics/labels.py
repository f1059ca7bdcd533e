"""What tells a reader what a topic is: the names and terms particular to it, and a typical title."""

from collections import Counter, defaultdict
from itertools import chain
from textwrap import shorten
from typing import NamedTuple

from extract.lexicon import words
from kg.retrieve.reports import LEAD, is_report, sentences_before
from kg.retrieve.sentence import PoolDocument, PoolSentence
from kg.stemming import content_stems

_TERMS_IN_LABEL, _NAMES_IN_LABEL, _NAMES_SHOWN = 3, 2, 5
_CONSIDERED = 40
# A phrase is in more than this share of the topic's documents: one firm must not name a trade.
_NAME_SHARE, _TERM_SHARE = 0.2, 0.08
# How much more it counts that other topics lack a phrase than that this one has it.
_PARTICULARITY = 1.7
# A name is in the label if it is this share as telling as the best phrase.
_TELLING_NAME = 0.6
# "Oil spill" stands for "spill" if it is this share as telling.
_TELLING_WHOLE = 0.5
# A phrase with none of a topic's main words keeps this share of its score.
_MAIN_WORDS, _ASIDE = 12, 0.3
_CENTRAL, _TYPICAL, _LONGEST_TITLE = 10, 5, 110
_VAGUE = words("vague-nouns", "wire-abbreviations", "words-of-any-topic", "sources-of-any-topic")


class Phrase(NamedTuple):
    key: str
    is_name: bool


class Labeller:
    """Knows which of the sampled documents have each name and term."""

    def __init__(self, read: dict[PoolDocument, list[PoolSentence]]) -> None:
        self._spellings: dict[Phrase, Counter[str]] = defaultdict(Counter)
        self._mentions = {document: self._read(document, read[document]) for document in read}
        self._documents = Counter(phrase for found in self._mentions.values() for phrase in found)

    def _read(self, document: PoolDocument, sentences: list[PoolSentence]) -> Counter[Phrase]:
        annotations = document.record.annotations
        read = {sentence.number for sentence in sentences}
        found: Counter[Phrase] = Counter()
        for mention in annotations.mentions:
            if mention.entity is not None and mention.sentence in read:
                entity = annotations.entities[mention.entity]
                if entity.scope in ("name", "term") and entity.key not in _VAGUE:
                    phrase = Phrase(entity.key, entity.scope == "name")
                    found[phrase] += 1
                    self._spellings[phrase][entity.label] += 1
        return found

    def describe(
        self, members: list[PoolDocument], words: list[str]
    ) -> tuple[str, list[str], list[PoolDocument]]:
        """A label for a topic's documents, their main names, and those that bear the label out best.

        The most typical documents and the weightiest `words` come first.
        """
        main = set(content_stems(" ".join(words[:_MAIN_WORDS])))
        scores = {
            phrase: score * (_ASIDE if main.isdisjoint(content_stems(self._spelt(phrase))) else 1)
            for phrase, score in self._scores(members).items()
        }
        names = self._distinct({p: score for p, score in scores.items() if p.is_name})
        least = _TELLING_NAME * max(scores.values(), default=0)
        chosen = [name for name in names[:_NAMES_IN_LABEL] if scores[name] >= least]
        terms = self._distinct({p: score for p, score in scores.items() if not p.is_name}, chosen)
        chosen += terms[: _TERMS_IN_LABEL - (len(chosen) == _NAMES_IN_LABEL)]
        label = ", ".join(map(self._spelt, sorted(chosen, key=lambda phrase: -scores[phrase])))
        found = {
            one: sum(phrase in self._mentions[one] for phrase in chosen)
            for one in members[:_CENTRAL]
        }
        typical = sorted(found, key=lambda one: -found[one])
        shown = [self._spelt(name) for name in names[:_NAMES_SHOWN]]
        return label or "miscellaneous", shown, typical

    def _scores(self, members: list[PoolDocument]) -> dict[Phrase, float]:
        """High for a phrase that many of them dwell on, and that few other documents have."""
        inside: Counter[Phrase] = Counter()
        dwelling: dict[Phrase, float] = defaultdict(float)
        for document in members:
            inside.update(self._mentions[document].keys())
            for phrase, count in self._mentions[document].items():
                dwelling[phrase] += count / (count + 1)
        shared = [
            phrase
            for phrase, count in inside.items()
            if count == len(members)
            or count > max(1, len(members) * (_NAME_SHARE if phrase.is_name else _TERM_SHARE))
        ]
        particular = {p: (inside[p] / (self._documents[p] + 1)) ** _PARTICULARITY for p in shared}
        return {phrase: round(dwelling[phrase] * particular[phrase], 6) for phrase in shared}

    def _distinct(
        self, scores: dict[Phrase, float], taken: list[Phrase] | None = None
    ) -> list[Phrase]:
        """The best first, and no two with a word in common."""
        ranked = sorted(scores, key=lambda phrase: (-scores[phrase], phrase))[:_CONSIDERED]
        stems = {p: set(content_stems(self._spelt(p))) for p in (*ranked, *(taken or ()))}
        used = {stem for phrase in taken or () for stem in stems[phrase]}
        chosen = []
        for phrase in ranked:
            least = _TELLING_WHOLE * scores[phrase]
            wholes = (p for p in ranked if stems[phrase] < stems[p] and scores[p] >= least)
            best = next(wholes, phrase)
            if stems[best] and used.isdisjoint(stems[best]):
                chosen.append(best)
                used |= stems[best]
        return chosen

    def _spelt(self, phrase: Phrase) -> str:
        spellings = self._spellings[phrase]
        return max(sorted(spellings), key=spellings.__getitem__)


def example_of(members: list[PoolDocument], label: str) -> tuple[str, str]:
    """The id and title of one of the first few. If none has a title, the first sentence nearest the label does."""
    typical = members[:_TYPICAL]
    titles = ((one, one.record.document.title) for one in typical if one.record.document.title)
    sentences = (one.sentence(number) for one in typical for number in one.prose[:LEAD])
    firsts = (s for s in sentences if not sentences_before(s) and is_report(s))
    wanted = set(content_stems(label))
    leads = (
        (s.document, s.text) for s in sorted(firsts, key=lambda s: -len(wanted & set(s.stems)))
    )
    document, title = next(chain(titles, leads), (members[0], members[0].record.document.text))
    shown = shorten(title[: 2 * _LONGEST_TITLE], _LONGEST_TITLE, placeholder="…")
    return document.record.document.id, shown
