"""What the editor's forms do. Each leads back to a page, which says what happened and offers undo."""

from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Depends
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from kg import Graph, NotFoundError, UsageError
from kg.server.desk import Desk, Notice
from kg.server.session import Submitted, open_session, submitted

router = APIRouter(include_in_schema=False)
Sent = Annotated[Submitted, Depends(submitted)]


def go_to(page: str) -> Response:
    """The leading step keeps whatever a form has sent on this server."""
    return RedirectResponse(f"../{page.lstrip('/')}", 303)


def _page_of(iri: str) -> str:
    return "/".join(["page", *iri.split("/")[-2:]])


async def edit(
    sent: Submitted, work: Callable[[Graph], str], then: list[str] | None = None
) -> Response:
    """`work` may put a page into `then`, in place of the one that the form was on."""
    try:
        await sent.desk.edit(work, sent.back)
    except (NotFoundError, UsageError) as error:
        return _refuse(sent.desk, error, sent.back)
    return go_to(then[0] if then else sent.back)


def _refuse(desk: Desk, error: Exception, back: str) -> Response:
    desk.notice = Notice(str(error), is_problem=True)
    return go_to(back)


@router.get("/edit")
def log_in(request: Request, token: str = "") -> Response:
    """The token leaves the address bar at once."""
    is_empty = not request.app.state.graph.documents(limit=1)
    return open_session(request, token, "add" if is_empty else "./")


@router.post("/edit/undo")
async def undo(sent: Sent) -> Response:
    try:
        step = await sent.desk.undo(sent.form.text("step"))
    except (NotFoundError, UsageError) as error:
        return _refuse(sent.desk, error, sent.back)
    # The page that the form was on may have gone with the change.
    return go_to(sent.back if sent.back.startswith("changes") else step.page)


@router.post("/edit/remove")
async def remove(sent: Sent) -> Response:
    iri, file = sent.form.text("document"), sent.form.text("file")

    def work(graph: Graph) -> str:
        if file:
            count = graph.remove(file, collection=sent.form.text("collection") or None)
            return f"Removed {file} ({count:,} document{'s' * (count != 1)})."
        document = graph.read(iri)
        graph.remove(document.iri)
        return f"Removed “{document.title or document.id}”."

    return await edit(sent, work, ["documents"] if sent.back.startswith("page/") else None)


@router.post("/edit/fact")
async def decide_fact(sent: Sent) -> Response:
    fact, answer = sent.form.text("fact"), sent.form.text("answer")

    def work(graph: Graph) -> str:
        if answer not in ("confirm", "reject"):
            raise UsageError("Confirm the fact, or reject it.")
        decision, *_ = graph.accept(fact) if answer == "confirm" else graph.reject(fact)
        return f"{decision.verdict.capitalize()} “{decision.about}”."

    loses_page = answer == "reject" and sent.back.startswith("page/fact/")
    return await edit(sent, work, ["changes"] if loses_page else None)


@router.post("/edit/forget")
async def forget(sent: Sent) -> Response:
    """A decision is in the store, so it can be taken back after the server has restarted too."""

    def work(graph: Graph) -> str:
        decision, *_ = graph.undo(sent.form.text("decision"))
        return f"Took back the decision on “{decision.about}”."

    return await edit(sent, work)


def _label(graph: Graph, iri: str) -> str:
    return graph.lookup(iri, exact=True).taken.label


@router.post("/edit/rename")
async def rename(sent: Sent) -> Response:
    entity, label = sent.form.text("entity"), sent.form.text("label")

    def work(graph: Graph) -> str:
        old = _label(graph, entity)
        others = graph.rename(entity, label)
        return f"Renamed {old} to {label}.{' Another entity has that name too.' * bool(others)}"

    return await edit(sent, work, [_page_of(entity)])


@router.post("/edit/merge")
async def merge(sent: Sent) -> Response:
    entity, into = sent.form.text("entity"), sent.form.text("into")

    def work(graph: Graph) -> str:
        words = f"Merged {_label(graph, entity)} into {_label(graph, into)}."
        graph.merge(entity, into=into)
        return words

    return await edit(sent, work, [_page_of(into)])


@router.post("/edit/split")
async def split(sent: Sent) -> Response:
    entity, label = sent.form.text("entity"), sent.form.text("label")
    documents, then = sent.form.fields.getlist("document"), list[str]()

    def work(graph: Graph) -> str:
        if not documents and not sent.form.text("whole"):
            raise UsageError("Tick the documents that mean someone or something else.")
        old = _label(graph, entity)
        own = graph.split(entity, documents=documents, label=label or None)
        then.append(_page_of(own))
        return f"Split {_label(graph, own)} off from {old}."

    return await edit(sent, work, then)
