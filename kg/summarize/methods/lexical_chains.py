"""Lexical chains, scored as Barzilay and Elhadad score them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from statistics import fmean, pstdev

from kg.retrieve.sentence import PoolSentence
from kg.stemming import content_stems
from kg.topics.wordnet import word

# Above this depth, WordNet's classes are too wide to tie their words together.
_SPECIFIC = 6

LexicalChain = Counter[str]


def lexical_chains(nouns: Iterable[str]) -> list[LexicalChain]:
    """Nouns chain if they are one word, synonyms, sisters, or one the hypernym of the other."""
    counts = Counter(nouns)
    senses = {word(noun).path for noun in counts}
    chains: dict[tuple[str, ...], LexicalChain] = defaultdict(Counter)
    for noun, count in counts.items():
        path = word(noun).path
        is_general = len(path) <= _SPECIFIC
        is_parent = any(other[:-1] == path for other in senses)
        head = path if is_general or is_parent else path[:-1]
        chains[head or (noun,)][noun] = count
    return list(chains.values())


def chain_strength(chain: LexicalChain) -> float:
    """Its length times its homogeneity, which is 1 less its distinct words over its length."""
    return chain.total() - len(chain)


def strong_chains(sentences: list[PoolSentence]) -> list[LexicalChain]:
    """Those two standard deviations above the mean, the strongest first."""
    nouns = (
        stem
        for s in sentences
        for text, tag in s.tokens
        if tag.startswith("NN")
        for stem in content_stems(text)
    )
    chains = lexical_chains(nouns)
    strengths = [chain_strength(chain) for chain in chains] or [0]
    least = fmean(strengths) + 2 * pstdev(strengths)
    return sorted(
        (chain for chain in chains if chain_strength(chain) > least),
        key=chain_strength,
        reverse=True,
    )
