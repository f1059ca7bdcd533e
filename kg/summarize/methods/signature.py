"""The words that go with a query in this corpus: its topic signature, by likelihood ratio."""

from collections import Counter

from kg.retrieve.candidates import SentencePool
from kg.retrieve.sentence import PoolSentence
from kg.summarize.methods.vectors import likelihood_ratio

_TERMS_TESTED = 150
# The chi-squared value for one chance in a thousand.
_SIGNIFICANT = 10.83


def signature(pool: SentencePool, relevant: list[PoolSentence], size: int) -> dict[str, float]:
    """Stems that are commoner in the relevant sentences than in the store's other sentences."""
    index = pool.snapshot.sentences
    inside = Counter(
        stem for sentence in relevant for stem in sentence.content if not stem.isdigit()
    )
    ratios = {}
    for stem in sorted(inside, key=lambda stem: (-inside[stem], stem))[:_TERMS_TESTED]:
        if inside[stem] > 1:
            outside = index.count(index.term("text", stem)) - inside[stem]
            ratios[stem] = likelihood_ratio(
                inside[stem], len(relevant), outside, len(index) - len(relevant)
            )
    best = sorted(
        (stem for stem in ratios if ratios[stem] > _SIGNIFICANT), key=lambda s: (-ratios[s], s)
    )
    return {stem: ratios[stem] for stem in best[:size]}
