"""A document laid out for reading: a page of its sentences, with names that lead to entities."""

from collections import defaultdict
from itertools import groupby

from msgspec import Struct

from kg.errors import NotFoundError
from kg.records import Record
from kg.store.snapshot import Snapshot

_SENTENCES_A_PAGE = 200


class ReadSentence(Struct):
    """`pieces` are its words in order, each with an entity's IRI where it names one."""

    pieces: list[tuple[str, str | None]]
    is_cited: bool


class ReadDocument(Struct, kw_only=True):
    iri: str
    id: str
    collection: str
    title: str
    date: str | None
    fields: dict[str, list[str]]
    paragraphs: list[list[ReadSentence]]
    is_title_cited: bool
    page: int
    has_more: bool


def read_document(snapshot: Snapshot, iri: str, page: int | None) -> ReadDocument:
    """`iri` is a document's, or a sentence's, which is then marked and decides the page."""
    is_sentence = iri.startswith(snapshot.iri("context", ""))
    owners = (
        [row["document_iri"] for row in snapshot.select("cite-sentences", iri=iri)]
        if is_sentence
        else [iri]
    )
    is_document = owners and owners[0].startswith(snapshot.iri("document", ""))
    if not is_document or not snapshot.select("describe-nodes", node=owners):
        raise NotFoundError(f"The graph has no {iri}.")
    (record,) = snapshot.documents.records(
        snapshot.documents.with_keys([owners[0].rpartition("/")[2]])
    )
    sentences, document = record.annotations.sentences, record.document
    cited = record.contexts.index(iri.rpartition("/")[2]) if is_sentence else None
    page = page or (cited or 0) // _SENTENCES_A_PAGE + 1
    shown = range(len(sentences))[(page - 1) * _SENTENCES_A_PAGE : page * _SENTENCES_A_PAGE]
    pieces = _pieces(snapshot, record, shown)
    body = (n for n in shown if sentences[n].kind != "Title")
    return ReadDocument(
        iri=owners[0],
        id=document.id,
        collection=document.collection,
        title=document.title,
        date=document.date,
        fields=document.fields,
        paragraphs=[
            [ReadSentence(pieces[n], n == cited) for n in numbers]
            for _, numbers in groupby(body, lambda n: sentences[n].paragraph)
        ],
        is_title_cited=cited is not None and sentences[cited].kind == "Title",
        page=page,
        has_more=page * _SENTENCES_A_PAGE < len(sentences),
    )


def _pieces(
    snapshot: Snapshot, record: Record, shown: range
) -> dict[int, list[tuple[str, str | None]]]:
    text, sentences = record.document.text, record.annotations.sentences
    pieces: dict[int, list[tuple[str, str | None]]] = defaultdict(list)
    done = {n: sentences[n].start for n in shown}
    for m in record.annotations.mentions:
        if (
            m.form == "name"
            and m.entity is not None
            and m.sentence in done
            and m.start >= done[m.sentence]
        ):
            iri = snapshot.iri("entity", record.slugs[m.entity])
            pieces[m.sentence] += [
                (text[done[m.sentence] : m.start], None),
                (text[m.start : m.end], iri),
            ]
            done[m.sentence] = m.end
    for n in shown:
        pieces[n].append((text[done[n] : sentences[n].end], None))
    return pieces
