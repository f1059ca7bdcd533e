"""Who holds which view, for and against."""

from collections.abc import Callable

from extract.annotations import Sentence, StoredFact
from extract.lexicon import words
from kg.read.certainty import is_sure_reference
from kg.retrieve.candidates import SentencePool
from kg.retrieve.sentence import PoolSentence
from kg.stemming import stems
from kg.summarize.selection import Choice
from kg.summarize.summary import Section

_POLARITY = {
    stem: sign
    for name, sign in (("praise", 1), ("blame", -1))
    for w in words(name)
    for stem in stems(w)
}
_NEGATORS = frozenset({"not", "no", "never", "t", "without", "hard", "nor"})
_STANCE_VERBS = words("stance-verbs")
# Where a smaller share of the views has a holder, the rest are the author's.
_ATTRIBUTED_SHARE = 0.15


def polarity(sentence_stems: list[str]) -> int:
    """Above 0 for, below 0 against. A negation turns the next three words round."""
    return sum(
        _POLARITY.get(stem, 0)
        * (1 if _NEGATORS.isdisjoint(sentence_stems[max(n - 3, 0) : n]) else -1)
        for n, stem in enumerate(sentence_stems)
    )


def holder_of(sentence: PoolSentence) -> str | None:
    annotations = sentence.document.record.annotations
    takers = [
        (n, False)
        for fact in sentence.facts
        if fact.action.split()[0] in _STANCE_VERBS
        for n in fact.subjects
    ]
    spoken: list[Sentence | StoredFact] = [sentence.stored, *sentence.facts]
    for number, is_guess in [*takers, *((one.speaker, one.speaker_is_guess) for one in spoken)]:
        holder = None if number is None else annotations.mentions[number]
        if holder and holder.entity is not None:
            label = annotations.entities[holder.entity].label
            return label if is_sure_reference(holder) and not is_guess else f"probably {label}"
    return None


def opinions(pool: SentencePool, choose: Callable[[SentencePool], Choice]) -> list[Section]:
    leaning = [sentence for sentence in pool.sentences if polarity(sentence.stems)]
    holders = {sentence: holder for sentence in leaning if (holder := holder_of(sentence))}
    # News attributes its opinions. Reviews and blogs, which seldom quote, are their authors' own.
    if len(holders) < _ATTRIBUTED_SHARE * len(leaning):
        holders = dict.fromkeys(leaning, "the author") | holders
    sides = {
        "for": [sentence for sentence in holders if polarity(sentence.stems) > 0],
        "against": [sentence for sentence in holders if polarity(sentence.stems) < 0],
    }
    share = pool.budget // max(len([found for found in sides.values() if found]), 1)
    if pool.sentences:
        pool.explains_emptiness = True
        pool.notes += [
            f"No sentence gives a view {side}." for side, found in sides.items() if not found
        ]
    return [
        Section(choose(pool.with_sentences(found, share)), side, holders)
        for side, found in sides.items()
    ]
