"""The triples that one document contributes, as Turtle under `turtle_header`."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from operator import attrgetter

from pyoxigraph import NamedNode

from extract.annotations import VALUE_TYPES, Entity, Mention, StoredFact, StoredRelation
from extract.derived.wording import complement_of
from kg.rdf.counts import mentions_turtle
from kg.rdf.terms import field_slug, literal, slug
from kg.records import Document, Record, digest
from kg.relations.tellings import standing_in

_DUBLIN_CORE = {"url": "source", "author": "creator", "licence": "license"} | {
    name: name
    for name in ("source", "publisher", "rights", "creator", "license", "language", "subject")
}
_STATEMENTS_A_PIECE = 10_000


def context_slugs(record: Record) -> list[str]:
    """A sentence's IRI comes from its words, so it survives edits elsewhere in the document."""
    document, key = record.document, record.document.key
    seen: Counter[tuple[bool, str]] = Counter()
    slugs = []
    for sentence in record.annotations.sentences:
        wording = (sentence.kind == "Title", document.words(sentence))
        seen[wording] += 1
        slugs.append(digest(key, f"{wording[0]:d} {seen[wording]}", wording[1]))
    return slugs


def is_private_value(entity: Entity) -> bool:
    """A bare amount or an unanchored date belongs to its document, and takes part in no vote."""
    return entity.scope == "local" and entity.type in VALUE_TYPES


def usual_slug(entity: Entity, document_key: str) -> str:
    """Its key, and after a hyphen whatever keeps it apart from a name with the same words."""
    if entity.scope == "name":
        return slug(entity.key)
    return f"{slug(entity.key)}-{document_key if entity.scope == 'local' else entity.scope}"


def action_node(fact: StoredFact) -> str:
    return f"action:{slug(fact.action)}-{fact.state.lower()}"


def shared_turtle(record: Record) -> set[str]:
    """Descriptions of the nodes that other documents may share: actions and the collection."""
    name = record.document.collection
    return {
        f"{action_node(fact)} a kg:Action;rdfs:label {literal(fact.action)};kg:state kg:{fact.state}.\n"
        for fact in record.annotations.facts
    } | {f"collection:{slug(name)} a kg:Collection;rdfs:label {literal(name)}.\n"}


def document_turtle(record: Record) -> Iterator[str]:
    """In pieces of a bounded size, each of which can be loaded alone."""
    statements = _statements(record)
    while piece := "".join(islice(statements, _STATEMENTS_A_PIECE)):
        yield piece


def _statements(record: Record) -> Iterator[str]:
    annotations = record.annotations
    mentions = [f"mention:{name}" for name in record.mention_slugs()]
    facts = [f"fact:{fact_slug(record, n)}" for n in range(len(annotations.facts))]
    yield "".join(_document(record.document))
    yield from _texts(record.document)
    texts = [_text_node(record.document.key, s.kind == "Title") for s in annotations.sentences]
    yield from _contexts(record, mentions, texts)
    counts = Counter(record.slugs[m.entity] for m in annotations.mentions if m.entity is not None)
    for entity, name in zip(annotations.entities, record.slugs, strict=True):
        if is_private_value(entity):
            yield (
                f"entity:{name} a kg:Entity,kg:{entity.type};rdfs:label {literal(entity.label)};"
                f"kg:canonical entity:{name}.\n{mentions_turtle(name, counts[name])}"
            )
    for node, mention in zip(mentions, annotations.mentions, strict=True):
        yield _mention(record, node, mention, mentions, texts[mention.sentence])
    for node, fact in zip(facts, annotations.facts, strict=True):
        yield _fact(record, node, fact, mentions, facts)
    for number in record.confirmed:
        yield f"{facts[number]} kg:confirmed true .\n"
    for name, relation, _ in standing_in(record):
        yield _telling(record, name, relation, mentions)


def fact_slug(record: Record, number: int) -> str:
    """A rejected fact keeps its place in the count, so that the others keep their IRIs."""
    sentence = record.annotations.facts[number].sentence
    facts = record.extracted_facts or record.annotations.facts
    first = bisect_left(facts, sentence, key=attrgetter("sentence"))
    return f"{record.contexts[sentence]}-{record.extracted_number(number) - first + 1}"


def _telling(record: Record, name: str, relation: StoredRelation, mentions: list[str]) -> str:
    """Its row has the parties. The amounts and dates are here too, since sources differ on them."""
    text = (
        f"telling:{name} a kg:RelationContext;kg:context context:{record.contexts[relation.sentence]};"
        f"kg:factuality kg:{relation.factuality}"
    )
    if relation.stage:
        text += f";kg:stage {literal(relation.stage)}"
    if relation.speaker is not None:
        text += _speaker(mentions[relation.speaker], relation.speaker_is_guess)
    for _, number in relation.parts:
        mention = record.annotations.mentions[number]
        if mention.amount or mention.period:
            text += f";kg:figure {mentions[number]}"
    return text + " .\n"


def _document(document: Document) -> Iterator[str]:
    yield (
        f"document:{document.key} a kg:Document;dcterms:identifier {literal(document.id)};"
        f"dcterms:isPartOf collection:{slug(document.collection)}"
    )
    if document.title:
        yield f";dcterms:title {literal(document.title)}"
    if document.date:
        yield f';dcterms:issued "{document.date}"^^xsd:date'
    for name, values in document.fields.items():
        predicate = column_property(name)
        for value in values:
            yield f";{predicate} {column_value(predicate, value)}"
    yield ".\n"


def column_property(name: str) -> str:
    standard = _DUBLIN_CORE.get(name.lower())
    return f"dcterms:{standard}" if standard else f"field:{field_slug(name)}"


def column_value(property: str, value: str) -> str:
    return _web_address(value) if property.startswith("dcterms:") else literal(value)


def _web_address(value: str) -> str:
    """A URL becomes an IRI; anything else stays text."""
    try:
        return (
            str(NamedNode(value)) if value.startswith(("http://", "https://")) else literal(value)
        )
    except ValueError:
        return literal(value)


def text_slugs(document_key: str) -> tuple[str, str]:
    """Of the strings that offsets count in: a document's text, and its title."""
    return document_key, f"{document_key}-title"


def _text_node(document_key: str, is_title: bool) -> str:
    body, title = text_slugs(document_key)
    return f"text:{title if is_title else body}"


def _texts(document: Document) -> Iterator[str]:
    for is_title, string in ((False, document.text), (True, document.title)):
        if string:
            yield (
                f"{_text_node(document.key, is_title)} a nif:Context;"
                f"nif:sourceUrl document:{document.key};nif:isString {literal(string)}.\n"
            )


def _contexts(record: Record, mentions: list[str], texts: list[str]) -> Iterator[str]:
    document, key = record.document, record.document.key
    for name, sentence, whole in zip(
        record.contexts, record.annotations.sentences, texts, strict=True
    ):
        text = (
            f"context:{name} a kg:Context;kg:document document:{key};"
            f"kg:text {literal(document.words(sentence))};"
            f"nif:beginIndex {sentence.start};nif:endIndex {sentence.end};nif:referenceContext {whole}"
        )
        if sentence.kind != "Prose":
            text += f";kg:kind kg:{sentence.kind}"
        if page := document.page_of(sentence):
            text += f";kg:page {page}"
        if sentence.speaker is not None:
            text += _speaker(mentions[sentence.speaker], sentence.speaker_is_guess)
        yield text + ".\n"


def _speaker(node: str, is_guess: bool) -> str:
    return f";kg:speaker {node};kg:speakerIsGuess true" if is_guess else f";kg:speaker {node}"


def _mention(record: Record, node: str, mention: Mention, mentions: list[str], whole: str) -> str:
    text = (
        f"{node} a kg:EntityContext;kg:context context:{record.contexts[mention.sentence]};"
        f"nif:beginIndex {mention.start};nif:endIndex {mention.end};nif:referenceContext {whole}"
    )
    if mention.entity is None:
        sentence = record.annotations.sentences[mention.sentence]
        words = record.document.words(sentence)
        anchor = words[mention.start - sentence.start : mention.end - sentence.start]
        text += f";nif:anchorOf {literal(anchor)}"
    else:
        text += f";kg:entity entity:{record.slugs[mention.entity]}"
        link = record.links[mention.entity]
        if link and not link.sure and mention.form == "name":
            text += f";itsrdf:taIdentRef <{link.iris[0]}>;itsrdf:taConfidence {link.score:.2f}"
    for attribute in mention.attributes:
        text += f";kg:attribute {literal(attribute)}"
    if mention.preposition:
        text += f";kg:preposition {literal(mention.preposition)}"
    if mention.of is not None:
        text += f";kg:of {mentions[mention.of]}"
    if mention.quantifier:
        text += f";kg:quantifier {literal(mention.quantifier)}"
    if mention.role:
        text += f";kg:role {literal(mention.role)}"
    if period := mention.period:
        text += f';kg:earliest "{period.earliest}"^^xsd:date;kg:latest "{period.latest}"^^xsd:date'
    if amount := mention.amount:
        if amount.maximum is None:
            text += f';kg:value "{amount.value}"^^xsd:decimal'
        else:
            text += f';kg:minValue "{amount.value}"^^xsd:decimal'
            text += f';kg:maxValue "{amount.maximum}"^^xsd:decimal'
        text += f";kg:unit {literal(amount.unit)}" if amount.unit else ""
        text += f";kg:per {literal(amount.per)}" if amount.per else ""
    return text + " .\n"


def _fact(
    record: Record, node: str, fact: StoredFact, mentions: list[str], facts: list[str]
) -> str:
    text = (
        f"{node} a kg:ActionContext;kg:context context:{record.contexts[fact.sentence]};"
        f"kg:action {action_node(fact)};nif:anchorOf {literal(fact.words)};"
        f"kg:confidence {fact.confidence:.2f};kg:factuality kg:{fact.factuality}"
    )
    for role, numbers in (
        ("subject", fact.subjects),
        ("object", fact.objects),
        ("time", fact.times),
        ("place", fact.places),
        ("argument", fact.arguments),
    ):
        for number in numbers:
            text += f";kg:{role} {mentions[number]}"
    if fact.speaker is not None:
        text += _speaker(mentions[fact.speaker], fact.speaker_is_guess)
    if fact.governor is not None:
        text += f";kg:governedBy {facts[fact.governor]}"
    if fact.modality:
        text += f";kg:modality {literal(fact.modality)}"
    if fact.negated:
        text += ";kg:negated true"
    if fact.standing != "Telling":
        text += f";kg:standing kg:{fact.standing}"
    elif complement := complement_of(record.sentence_text(fact.sentence), fact.spans()):
        text += f";kg:complement {literal(complement)}"
    return text + " .\n"
