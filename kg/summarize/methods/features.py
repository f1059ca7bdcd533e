"""Chali and Joty: question processing, the top paragraphs, six features, and the backward graph."""

from collections import Counter

import numpy as np

from kg.retrieve.candidates import SentencePool, score
from kg.retrieve.sentence import PoolDocument, PoolSentence
from kg.stemming import STOP_WORDS, stems
from kg.summarize.methods.lexical_chains import chain_strength, strong_chains
from kg.summarize.methods.signature import signature
from kg.summarize.methods.vectors import (
    Matrix,
    cosines,
    likelihood_ratio,
    page_rank,
    scaled,
    tf_idf,
)
from kg.summarize.selection import Choice, select
from kg.topics.wordnet import word

FOCUS, SYNONYM, EXPANSION = 1.0, 0.7, 0.5
WEIGHTS = {
    "basic elements": 0.7,
    "focus": 0.4,
    "cosine": 0.7,
    "chains": 0.6,
    "previous": 0.4,
    "document": 0.4,
}
PARAGRAPHS = 200
DATE_OVERLAP, REDUNDANT = 0.3, 0.7
_WINDOW = 4
_MOST_SENTENCES = 500
_LEXRANK_THRESHOLD = 0.1
# A sentence is relevant if it has this share of the best coverage of the query.
_NEAR_BEST = 0.8
# A sentence that only shares a paragraph with a match has to earn its place.
_BYSTANDER_WEIGHT = 0.5
_SIGNATURE_TERMS, _EXPANDING_CHAINS = 15, 5
# The rest of the language, which hardly has these elements, stands behind the other sentences.
_UNSEEN_SENTENCES = 1000
# Added to a sentence's words and to its elements, so that a scrap does not win on its mean.
_EXTRA_WORDS, _EXTRA_ELEMENTS = 5, 2

Element = tuple[str, str, str]


def term_weights(pool: SentencePool) -> dict[str, float]:
    """Section 2.2. Stored sentences have tags but a query has none, so WordNet says what is a noun."""
    asked = pool.question.stems
    focus = {stem for stem in asked if word(stem).path or not any(word(stem))} or asked
    best = max(sentence.coverage for sentence in pool.background)
    relevant = [sentence for sentence in pool.background if sentence.coverage >= _NEAR_BEST * best]
    expansion = [
        *signature(pool, relevant, _SIGNATURE_TERMS),
        *(s for chain in strong_chains(relevant)[:_EXPANDING_CHAINS] for s in chain),
    ]
    synonyms = [synonym for stem in sorted(focus) for synonym in word(stem).synonyms[:1]]
    synonyms += [p for term in pool.question.terms for p in term.phrases[1:] if " " not in p]
    return (
        dict.fromkeys(expansion, EXPANSION)
        | dict.fromkeys(synonyms, SYNONYM)
        | dict.fromkeys(sorted(focus), FOCUS)
    )


def paragraph_of(sentence: PoolSentence) -> list[int]:
    """Its paragraph's sentences; in a text with no breaks, its window of four."""
    document, start = sentence.document, sentence.position // _WINDOW * _WINDOW
    stored = document.record.annotations.sentences
    near = document.prose[max(sentence.position - 2 * _WINDOW, 0) : sentence.position + 2 * _WINDOW]
    own = [number for number in near if stored[number].paragraph == sentence.stored.paragraph]
    return own if len(own) < 2 * _WINDOW else document.prose[start : start + _WINDOW]


def top_paragraphs(pool: SentencePool, terms: dict[str, float]) -> list[PoolSentence]:
    """Section 2.3. A paragraph must have a sentence that the common retrieval accepts."""
    paragraphs = dict.fromkeys((s.document, tuple(paragraph_of(s))) for s in pool.sentences)

    def weight(paragraph: tuple[PoolDocument, tuple[int, ...]]) -> float:
        document, numbers = paragraph
        present = {stem for number in numbers for stem in document.sentence(number).content}
        return sum(weight for stem, weight in terms.items() if stem in present)

    best = sorted(paragraphs, key=weight, reverse=True)[:PARAGRAPHS]
    found = list(
        dict.fromkeys(document.sentence(number) for document, numbers in best for number in numbers)
    )
    options, accepted = pool.options, set(pool.sentences)
    is_filtered = (
        options.entities or options.speakers or options.opinions or options.timeline or pool.known
    )
    kept = [s for s in found if s in accepted or (s.is_quotable and not is_filtered)][
        :_MOST_SENTENCES
    ]
    score(pool, kept)
    return kept


def basic_elements(sentence: PoolSentence) -> set[Element]:
    """Head, modifier and relation, for content words."""
    syntax = sentence.syntax
    words = ["" if w.lower() in STOP_WORDS else " ".join(stems(w)) for w, _ in sentence.tokens]
    arcs = zip(words, syntax.heads, syntax.labels.split(" "), strict=False)
    return {
        (words[head], own, label)
        for own, head, label in arcs
        if own and words[head] and label != "ROOT"
    }


def element_scores(elements: list[set[Element]], is_relevant: list[bool]) -> list[float]:
    """Each sentence's mean likelihood ratio of its elements, in the relevant sentences against the rest."""
    inside, outside = (
        Counter(e for own, r in zip(elements, is_relevant, strict=True) if r == side for e in own)
        for side in (True, False)
    )
    totals = max(sum(is_relevant), 1), len(elements) - sum(is_relevant) + _UNSEEN_SENTENCES
    ratios = {
        e: likelihood_ratio(n, totals[0], outside[e], totals[1]) for e, n in inside.items() if n > 1
    }
    return [
        sum(sorted(ratios.get(e, 0) for e in own)) / (len(own) + _EXTRA_ELEMENTS)
        for own in elements
    ]


def document_overlap(sentence: PoolSentence, previous: PoolSentence) -> float:
    follows = sentence.document is previous.document and sentence.number > previous.number
    return 1 / (sentence.number - previous.number) if follows else 0.0


def deletion_score(
    elements: set[Element], dates: set[str], told: set[Element], dates_told: set[str]
) -> float:
    repeated = len(elements & told) / max(len(elements), 1)
    return repeated + DATE_OVERLAP if dates & dates_told else repeated


def backward_order(similarity: Matrix) -> list[int]:
    """Section 2.7: each sentence votes for the earlier ones that it is like. The most voted go first."""
    order: list[int] = (-page_rank(np.tril(similarity, -1))).argsort(kind="stable").tolist()
    return order


def choose(pool: SentencePool) -> Choice:
    terms = term_weights(pool)
    sentences = top_paragraphs(pool, terms)
    vectors = tf_idf(sentences).weights
    similarity = cosines(vectors, vectors)
    elements = [basic_elements(sentence) for sentence in sentences]
    chains = {stem: chain_strength(chain) for chain in strong_chains(sentences) for stem in chain}
    best = max(sentence.coverage for sentence in sentences)
    fixed = {
        "basic elements": element_scores(
            elements, [s.coverage >= _NEAR_BEST * best for s in sentences]
        ),
        "focus": [
            sum(terms.get(stem, 0) for stem in s.content) / (s.length + _EXTRA_WORDS)
            for s in sentences
        ],
        "cosine": page_rank((similarity > _LEXRANK_THRESHOLD).astype(float)).tolist(),
        "chains": [
            sum(chains.get(stem, 0) for stem in s.content) / (s.length + _EXTRA_WORDS)
            for s in sentences
        ],
    }
    base = np.sum([WEIGHTS[name] * scaled(values) for name, values in fixed.items()], axis=0)
    base *= [
        1 if sentence.coverage >= _NEAR_BEST * best else _BYSTANDER_WEIGHT for sentence in sentences
    ]
    dates = [{m.period.earliest for m in sentence.mentions if m.period} for sentence in sentences]

    def rescore(chosen: list[int]) -> Matrix:
        if not chosen:
            return np.asarray(base)
        overlap = np.array(
            [document_overlap(sentence, sentences[chosen[-1]]) for sentence in sentences]
        )
        total: Matrix = (
            base + WEIGHTS["previous"] * similarity[chosen[-1]] + WEIGHTS["document"] * overlap
        )
        return total

    def is_redundant(number: int, chosen: list[int]) -> bool:
        agreeing = [n for n in chosen if not sentences[number].differs_from(sentences[n])]
        told, dates_told = (
            set().union(*(elements[n] for n in agreeing)),
            set().union(*(dates[n] for n in agreeing)),
        )
        return deletion_score(elements[number], dates[number], told, dates_told) > REDUNDANT

    choice = select(pool.with_sentences(sentences, pool.budget), rescore, is_redundant)
    in_text = sorted(choice.scores, key=lambda sentence: sentence.place)
    neighbours = [sentence for sentence in choice.sentences if sentence not in choice.scores]
    rows = [sentences.index(sentence) for sentence in in_text]
    choice.sentences = [in_text[n] for n in backward_order(similarity[np.ix_(rows, rows)])]
    choice.sentences += neighbours
    choice.is_ordered, choice.explanation = True, {"question terms": terms, "weights": WEIGHTS}
    return choice
