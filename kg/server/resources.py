"""Every IRI resolves: a thing's answers 303, and the document about it answers 200."""

from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Query
from pyoxigraph import NamedNode, Triple
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, RedirectResponse, Response

from kg import (
    NODE_KINDS,
    ONTOLOGY,
    NotFoundError,
    describe_served,
    ontology_terms,
    ontology_triples,
    served_data_set,
)
from kg.display import RDF_FORMATS
from kg.server.entities import entity_page
from kg.server.negotiation import (
    RDF_OR_PAGE,
    RDF_TYPES,
    VARY,
    graph_of,
    negotiate,
    page_response,
    rdf_response,
)

router = APIRouter(include_in_schema=False)
READ = ["GET", "HEAD"]
Page = Annotated[int | None, Query(ge=1, le=100_000)]
_IN_DATA_SET = NamedNode("http://rdfs.org/ns/void#inDataset")
_TOPIC = NamedNode("http://xmlns.com/foaf/0.1/primaryTopic")


def _iri(request: Request, kind: str, slug: str) -> str:
    if kind not in NODE_KINDS:
        raise HTTPException(404, "There is nothing here.")
    return f"{request.app.state.base}{kind}/{quote(slug)}"


@router.api_route("/ontology", methods=READ)
def ontology(request: Request) -> Response:
    name = negotiate(request, RDF_OR_PAGE)
    return (
        page_response(request, "ontology", terms=ontology_terms())
        if name == "html"
        else rdf_response(ontology_triples(), name)
    )


@router.api_route("/ontology.ttl", methods=READ)
@router.api_route("/shapes.ttl", methods=READ)
def ontology_file(request: Request) -> Response:
    return FileResponse(
        ONTOLOGY / ("shapes.ttl" if "shapes" in request.url.path else "kg.ttl"),
        media_type="text/turtle",
    )


@router.api_route("/.well-known/void", methods=READ)
def void(request: Request, format: str | None = None) -> Response:
    graph, base = graph_of(request), request.app.state.base
    (triples, entities), examples = graph.size(), graph.prominent_entities(1)
    name = format if format in RDF_FORMATS else negotiate(request, RDF_OR_PAGE)
    if name == "html":
        return page_response(
            request, "void", triples=triples, entities=entities, examples=examples, space=base
        )
    example = next((iri for iri, _ in examples), None)
    return rdf_response(describe_served(base, triples, entities, example), name)


@router.api_route("/data/{kind}/{slug}", methods=READ)
def data(request: Request, kind: str, slug: str, format: str | None = None) -> Response:
    iri, base = _iri(request, kind, slug), request.app.state.base
    document = NamedNode(f"{base}data/{iri[len(base) :]}")
    about = [
        Triple(document, _TOPIC, NamedNode(iri)),
        Triple(document, _IN_DATA_SET, NamedNode(served_data_set(base))),
    ]
    name = format if format in RDF_FORMATS else negotiate(request, RDF_TYPES)
    return rdf_response(graph_of(request).describe(iri) + about, name)


@router.api_route("/page/{kind}/{slug}", methods=READ)
def page(
    request: Request, kind: str, slug: str, page: Page = None, min_confidence: float | None = None
) -> Response:
    graph, iri = graph_of(request), _iri(request, kind, slug)
    turtle = f"../../data/{kind}/{quote(slug)}?format=turtle"
    if kind in ("document", "context"):
        document = graph.read(iri, page=page)
        named = graph.entities_in(document.iri)
        return page_response(request, "document", document=document, named=named)
    triples = graph.describe(iri)
    if kind == "entity":
        return entity_page(request, iri, page or 1, min_confidence, turtle)
    return _node_page(request, iri, triples, turtle)


def _node_page(request: Request, iri: str, triples: list[Triple], turtle: str) -> Response:
    rows = [
        (
            str(t.subject)[1:-1],
            t.predicate.value,
            getattr(t.object, "value", ""),
            isinstance(t.object, NamedNode),
        )
        for t in triples
    ]
    graph, kind = graph_of(request), iri.removeprefix(request.app.state.base).partition("/")[0]
    fact = graph.fact(iri) if kind == "fact" else None
    try:
        relation = graph.relation(iri) if kind == "relation" else None
    except NotFoundError:  # It has triples, but is no row of the listing.
        relation = None
    return page_response(
        request,
        "node",
        iri=iri,
        kind=kind,
        triples=rows,
        fact=fact,
        relation=relation,
        titles=graph.titles(source.iri for source in relation.sources) if relation else {},
        turtle=turtle,
    )


@router.api_route("/{kind}/{slug}", methods=READ)
def thing(request: Request, kind: str, slug: str) -> Response:
    graph_of(request).describe(_iri(request, kind, slug))
    folder = "page" if negotiate(request, RDF_OR_PAGE) == "html" else "data"
    return RedirectResponse(f"../{folder}/{kind}/{quote(slug)}", 303, VARY)
