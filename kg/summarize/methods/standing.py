"""What the graph knows of a sentence: the query's part in its facts, and who else tells them."""

from collections import defaultdict

from extract.annotations import StoredFact
from extract.lexicon import words
from kg.index.sentences import MAIN_RULES
from kg.retrieve.question import QueryTerm, Question, phrase_of
from kg.retrieve.sentence import PoolDocument, PoolSentence

# The part of a subject and of an object, and what is left of it in a clause other than the main one.
_SUBJECT, _OBJECT, _LESSER_CLAUSE = 1.0, 0.7, 0.4
_OF_SPEECH = words("reporting-verbs")


def part_played(sentence: PoolSentence, question: Question) -> float:
    """From 1 for the subject of the main or a reported clause to 0 for a passing mention."""
    if not sentence.coverage:
        return 0.0
    return max((_part_in(fact, sentence, question) for fact in sentence.facts), default=0.0)


def _part_in(fact: StoredFact, sentence: PoolSentence, question: Question) -> float:
    weight = 1.0 if fact.rule in MAIN_RULES else _LESSER_CLAUSE
    for mentions, part in ((fact.subjects, _SUBJECT), (fact.objects, _OBJECT)):
        if any(_stands_for(sentence, n, term) for n in mentions for term in question.terms):
            return weight * part
    return 0.0


def _stands_for(sentence: PoolSentence, mention: int, term: QueryTerm) -> bool:
    record = sentence.document.record
    if term.slugs:
        behind = record.annotations.entities_behind(mention)
        return any(record.slugs[entity] in term.slugs for entity in behind)
    return f" {term.phrases[0]} " in f" {phrase_of(record.mention_text(mention))} "


def title_share(document: PoolDocument, question: Question) -> float:
    """How much of the query its title has."""
    annotations, title = document.record.annotations, f" {' '.join(document.title_stems)} "
    slugs = {
        document.record.slugs[entity]
        for number, sentence in enumerate(annotations.sentences[:1])
        if sentence.kind == "Title"
        for n in annotations.mentions_in(number)
        if (entity := annotations.mentions[n].entity) is not None
    }
    named = (
        term.weight
        for term in question.terms
        if term.slugs & slugs or (not term.is_entity_only and f" {term.phrases[0]} " in title)
    )
    return sum(named) / (sum(term.weight for term in question.terms) or 1)


def support(sentences: list[PoolSentence]) -> list[int]:
    """For each, how many of their documents tell its best-known fact or relation."""
    told = [_told_by(sentence) for sentence in sentences]
    tellers: dict[tuple[str, ...], set[PoolDocument]] = defaultdict(set)
    for sentence, claims in zip(sentences, told, strict=True):
        for claim in claims:
            tellers[claim].add(sentence.document)
    return [max((len(tellers[claim]) for claim in claims), default=1) for claims in told]


def _told_by(sentence: PoolSentence) -> set[tuple[str, ...]]:
    record = sentence.document.record
    told: set[tuple[str, ...]] = {c for c in sentence.claims if c[1] not in _OF_SPEECH}
    for relation in record.annotations.relations:
        # "Norvik's chairman Ilse Marr" is in every report, and is the news of none.
        if relation.sentence == sentence.number and not relation.is_background:
            parties = (record.annotations.mentions[n].entity for _, n in relation.parts[:2])
            slugs = sorted(record.slugs[entity] for entity in parties if entity is not None)
            if relation.fact is not None and len(slugs) > 1:
                told.add((relation.type, *slugs))
    return told
