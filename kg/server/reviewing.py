"""The editor's pages: the review queue, an entity's corrections, and the list of changes."""

from dataclasses import dataclass, field
from typing import Any

from fastapi import APIRouter
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response

from kg import Graph, NotFoundError, ReviewItem, ReviewKind, UsageError
from kg.server.editing import Sent, edit
from kg.server.negotiation import graph_of, page_response
from kg.server.resources import READ, Page
from kg.server.session import must_be_editing

router = APIRouter(include_in_schema=False)
_PAIRS_A_PAGE = 10
_PAIRS_AHEAD = 30
_ROWS_A_PAGE = 50


@dataclass
class HeldQueue:
    """The queue's head. Working it out takes a second, so it outlasts the answers given to it."""

    kind: ReviewKind | None = None
    generation: str = ""
    items: list[ReviewItem] = field(default_factory=list)
    total: int = 0
    # Once a pair is answered, the rest may stand elsewhere in the store's own queue.
    is_answered: bool = False


def held_queue(app: Starlette, kind: ReviewKind | None, wanted: int = _PAIRS_A_PAGE) -> HeldQueue:
    graph, held = app.state.graph, app.state.queue
    generation = graph.generation()
    is_stale = (held.kind, held.generation) != (kind, generation)
    if is_stale or len(held.items) < min(wanted, held.total):
        kept = [] if is_stale or held.is_answered else held.items
        limit = wanted - len(kept) if kept else wanted + _PAIRS_AHEAD
        found = graph.review(kind=kind, limit=limit, offset=len(kept))
        app.state.queue = HeldQueue(kind, generation, [*kept, *found], found.total)
    queue: HeldQueue = app.state.queue
    return queue


def _paged(rows: list[Any], page: int | None, size: int) -> dict[str, Any]:
    """A page that has been emptied gives way to the last one."""
    number = max(1, min(page or 1, -(-len(rows) // size)))
    return {"rows": rows[(number - 1) * size : number * size], "page": number}


@router.api_route("/review", methods=READ)
def review(request: Request, kind: ReviewKind | None = None, page: Page = None) -> Response:
    must_be_editing(request)
    queue = held_queue(request.app, kind, (page or 1) * _PAIRS_A_PAGE)
    shown = _paged(queue.items, page, _PAIRS_A_PAGE)
    has_more = shown["page"] * _PAIRS_A_PAGE < queue.total
    return page_response(request, "review", total=queue.total, has_more=has_more, **shown)


@router.post("/edit/pair")
async def decide_pair(request: Request, sent: Sent) -> Response:
    pair, answer = sent.form.text("pair"), sent.form.text("answer")

    def work(graph: Graph) -> str:
        if answer not in ("same", "different"):
            raise UsageError("Say whether the two are the same, or different.")
        held: HeldQueue = request.app.state.queue
        item = next((one for one in held.items if one.id == pair), None)
        is_current = held.generation == graph.generation()
        decision, *_ = (graph.accept if answer == "same" else graph.reject)(item or pair)
        if item and is_current:
            rest = [one for one in held.items if one is not item]
            request.app.state.queue = HeldQueue(
                held.kind, graph.generation(), rest, held.total - 1, is_answered=True
            )
        names = decision.about.replace(" | ", " and ")
        return f"{names} are {'the same' if answer == 'same' else 'different'}."

    return await edit(sent, work)


@router.api_route("/correct", methods=READ)
def correct(request: Request, entity: str, other: str = "", page: Page = None) -> Response:
    must_be_editing(request)
    graph, problem = graph_of(request), None
    match = graph.lookup(entity)
    offered = match.others
    if other.strip():
        try:
            found = graph.lookup(other)
            offered = [found.taken, *found.others]
        except (NotFoundError, UsageError) as error:
            offered, problem = [], str(error)
    own = match.taken
    offset = ((page or 1) - 1) * _ROWS_A_PAGE
    named_in = graph.documents_naming(own.iri, limit=_ROWS_A_PAGE + 1, offset=offset)
    return page_response(
        request,
        "correct",
        entity=own,
        offered=[one for one in offered if one.iri != own.iri],
        problem=problem,
        merged=graph.merged_into(own.iri),
        named_in=named_in[:_ROWS_A_PAGE],
        page=page or 1,
        has_more=len(named_in) > _ROWS_A_PAGE,
    )


@router.api_route("/changes", methods=READ)
def changes(request: Request, page: Page = None) -> Response:
    steps = list(must_be_editing(request).desk.steps.values())[::-1]
    decisions = graph_of(request).decisions()
    shown = _paged(decisions, page, _ROWS_A_PAGE)
    has_more = shown["page"] * _ROWS_A_PAGE < len(decisions)
    return page_response(
        request, "changes", steps=steps, total=len(decisions), has_more=has_more, **shown
    )
