"""The triples that one document contributes, as Turtle under `turtle_header`."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from pyoxigraph import NamedNode

from extract.annotations import Entity, Fact, Mention
from kg.rdf.terms import field_slug, literal, slug
from kg.records import Document, Record, digest

_DUBLIN_CORE = {"url": "source", "author": "creator", "licence": "license"} | {
    name: name
    for name in ("source", "publisher", "rights", "creator", "license", "language", "subject")
}
_VALUE_TYPES = frozenset({"Date", "Money", "Percentage", "Number"})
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
    return entity.scope == "local" and entity.type in _VALUE_TYPES


def action_node(fact: Fact) -> str:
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
    mentions = _numbered("mention", record, [mention.sentence for mention in annotations.mentions])
    facts = fact_nodes(record)
    yield "".join(_document(record.document))
    yield from _contexts(record, mentions)
    for entity, name in zip(annotations.entities, record.slugs, strict=True):
        if is_private_value(entity):
            yield (
                f"entity:{name} a kg:Entity,kg:{entity.type};rdfs:label {literal(entity.label)};"
                f"kg:canonical entity:{name}.\n"
            )
    for node, mention in zip(mentions, annotations.mentions, strict=True):
        yield _mention(record, node, mention, mentions)
    for node, fact in zip(facts, annotations.facts, strict=True):
        yield _fact(record, node, fact, mentions, facts)


def fact_nodes(record: Record) -> list[str]:
    return _numbered("fact", record, [fact.sentence for fact in record.annotations.facts])


def _numbered(kind: str, record: Record, sentences: list[int]) -> list[str]:
    counts = [0] * len(record.contexts)
    nodes = []
    for sentence in sentences:
        counts[sentence] += 1
        nodes.append(f"{kind}:{record.contexts[sentence]}-{counts[sentence]}")
    return nodes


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


def _contexts(record: Record, mentions: list[str]) -> Iterator[str]:
    document, key = record.document, record.document.key
    for name, sentence in zip(record.contexts, record.annotations.sentences, strict=True):
        text = (
            f"context:{name} a kg:Context;kg:document document:{key};"
            f"kg:text {literal(document.words(sentence))};"
            f"nif:beginIndex {sentence.start};nif:endIndex {sentence.end}"
        )
        if sentence.kind != "Prose":
            text += f";kg:kind kg:{sentence.kind}"
        if document.page_starts and sentence.kind != "Title":
            text += f";kg:page {bisect_right(document.page_starts, sentence.start)}"
        if sentence.speaker is not None:
            text += f";kg:speaker {mentions[sentence.speaker]}"
        yield text + ".\n"


def _mention(record: Record, node: str, mention: Mention, mentions: list[str]) -> str:
    text = (
        f"{node} a kg:EntityContext;kg:context context:{record.contexts[mention.sentence]};"
        f"nif:beginIndex {mention.start};nif:endIndex {mention.end}"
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
        text += f';kg:value "{amount.value}"^^xsd:decimal'
        text += f";kg:unit {literal(amount.unit)}" if amount.unit else ""
        text += f";kg:per {literal(amount.per)}" if amount.per else ""
    return text + " .\n"


def _fact(record: Record, node: str, fact: Fact, mentions: list[str], facts: list[str]) -> str:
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
        text += f";kg:speaker {mentions[fact.speaker]}"
    if fact.governor is not None:
        text += f";kg:governedBy {facts[fact.governor]}"
    if fact.modality:
        text += f";kg:modality {literal(fact.modality)}"
    if fact.negated:
        text += ";kg:negated true"
    return text + " .\n"
