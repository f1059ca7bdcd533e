"""Fetahu, Nunes and Dietze, sections 3.2 to 5.4: patterns of tags and query terms."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from heapq import heappop, heappush
from itertools import combinations, pairwise

from pyoxigraph import QuerySolutions

from kg.rdf.terms import local_name
from kg.retrieve.candidates import SentencePool
from kg.retrieve.sentence import PoolSentence
from kg.sparql.catalog import rows_of
from kg.sparql.patterns import Piece, selecting_query
from kg.summarize.methods.entities import earliness
from kg.summarize.methods.symbols import Alphabet
from kg.summarize.selection import Choice, select
from kg.topics.lda import related_topics, topics_of

PATTERNS_KEPT = 10
LENGTHS = (4, 5)
# The query reads at most this many sentences, so its time does not grow with the store.
MOST_CANDIDATES = 500
# A document gives this many sentences at most, if there is one for every so many words asked for.
_SENTENCES_A_DOCUMENT, _WORDS_A_DOCUMENT = 3, 50
_TOPICS_EXPLAINED, _TERMS_EXPLAINED = 5, 8
NO_MATCH_NOTE = "Where no sentence matches a pattern, the terms alone decide."

Pattern = tuple[str, ...]
Transitions = dict[str, dict[str, float]]


def choose(pool: SentencePool) -> Choice:
    documents = list(dict.fromkeys(sentence.document for sentence in pool.background))
    topics = related_topics(topics_of(pool.snapshot), documents)
    candidates = sorted(pool.sentences, key=lambda s: (-s.relevance, s.position))[:MOST_CANDIDATES]
    alphabet = Alphabet(topics, [*pool.question.terms, *pool.question.related], candidates)
    anchors = alphabet.terms.keys() or alphabet.tags
    patterns = best_patterns(*probabilities(list(map(alphabet.spell, candidates))), anchors)
    named = {alphabet.shown(pattern): (score, pattern) for score, pattern in patterns}
    query, found = _selected(pool, candidates, alphabet, pieces_of(named, anchors))
    if not found and NO_MATCH_NOTE not in pool.notes:
        pool.notes.append(NO_MATCH_NOTE)
    part = pool.with_sentences([s for s in pool.sentences if s in found or not found], pool.budget)
    scores = [
        (found[s][1] / patterns[0][0] if found else 1)
        * (s.relevance**2 if alphabet.terms else 1)
        * (1 + earliness(s))
        for s in part.sentences
    ]

    def has_had_its_share(number: int, chosen: list[int]) -> bool:
        sentence, told = part.sentences[number], [part.sentences[n] for n in chosen]
        own = sum(other.document is sentence.document for other in told)
        is_enough = (
            own >= _SENTENCES_A_DOCUMENT and len(documents) > pool.budget // _WORDS_A_DOCUMENT
        )
        return is_enough and not any(map(sentence.revises, told))

    choice = select(part, lambda _: scores, has_had_its_share)
    choice.patterns = {s: found[s][0] for s in choice.scores if found}
    choice.explanation = {
        "topics": [
            " ".join(term.word for term in topic.terms[:_TERMS_EXPLAINED])
            for topic in topics[:_TOPICS_EXPLAINED]
        ],
        "tags": sorted(alphabet.tags),
        "patterns": {name: float(f"{score:.3g}") for name, (score, _) in named.items()},
        "#Q.Terms": len(pool.question.added_terms()),
        "#Doc.": len(documents),
        "#Summ.": len({sentence.document for sentence in found}),
        "sparql": query,
    }
    return choice


def _selected(
    pool: SentencePool, candidates: list[PoolSentence], alphabet: Alphabet, pieces: list[Piece]
) -> tuple[str, dict[PoolSentence, tuple[str, float]]]:
    """The query, and the sentences that it returns, each with its best pattern and that match's worth."""
    if not pieces:
        return "", {}
    snapshot = pool.snapshot
    contexts = {s.document.record.contexts[s.number]: s for s in candidates}
    query = selecting_query(snapshot.settings.base, list(contexts), alphabet.symbols(), pieces)
    solutions = snapshot.graph.query(query)
    assert isinstance(solutions, QuerySolutions)
    found: dict[PoolSentence, tuple[str, float]] = {}
    for row in rows_of(solutions):
        found.setdefault(contexts[local_name(row["context"])], (row["pattern"], row["worth"]))
    return query, found


def probabilities(sequences: list[list[str]]) -> tuple[dict[str, float], Transitions]:
    """Equation 1: how likely each symbol is, and how likely each is to follow each other."""
    counts = Counter(symbol for sequence in sequences for symbol in sequence)
    following: Transitions = defaultdict(dict)
    for (first, second), count in Counter(
        p for sequence in sequences for p in pairwise(sequence)
    ).items():
        following[first][second] = count / counts[first]
    return {symbol: count / counts.total() for symbol, count in counts.items()}, following


def best_patterns(
    priors: dict[str, float], following: Transitions, terms: Collection[str]
) -> list[tuple[float, Pattern]]:
    """The best paths by equation 2, found best first: a path's score only falls as it grows."""
    # A path with no query term yet must still pay at least this much for one.
    toll = max(
        (p for row in following.values() for symbol, p in row.items() if symbol in terms), default=0
    )
    heap: list[tuple[float, Pattern, float]] = []

    def offer(path: Pattern, score: float) -> None:
        has_term = any(symbol in terms for symbol in path)
        if has_term or (toll and len(path) < max(LENGTHS)):
            heappush(heap, (-score * (1 if has_term else toll), path, score))

    for symbol, prior in priors.items():
        offer((symbol,), prior)
    best: list[tuple[float, Pattern]] = []
    while heap and len(best) < PATTERNS_KEPT:
        _, path, score = heappop(heap)
        if len(path) in LENGTHS and any(symbol in terms for symbol in path):
            best.append((score, path))
        if len(path) == max(LENGTHS):
            continue
        for symbol, chance in following.get(path[-1], {}).items():
            if symbol not in path:
                offer((*path, symbol), score * chance)
    return best


def pieces_of(patterns: Mapping[str, tuple[float, Pattern]], terms: Collection[str]) -> list[Piece]:
    """What counts as a match: each pattern, and each run of it that has a step and a query term.

    A run that several patterns have goes to the one for which it is worth most.
    """
    pieces = [
        Piece(name, score, pattern[first : last + 1], (last - first) / (len(pattern) - 1))
        for name, (score, pattern) in patterns.items()
        for first, last in combinations(range(len(pattern)), 2)
        if any(symbol in terms for symbol in pattern[first : last + 1])
    ]
    best: dict[Pattern, Piece] = {}
    for piece in sorted(pieces, key=lambda piece: -piece.score * piece.share):
        best.setdefault(piece.symbols, piece)
    return list(best.values())
