"""Who may edit in a browser: the token becomes a cookie, and each form proves where it was made."""

import secrets
from typing import NamedTuple

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from kg.server.desk import Desk
from kg.server.guard import is_secret
from kg.server.uploading import Form, form_of


class Session:
    """It ends with the server. The cookie is not the token, so it does not open the API."""

    def __init__(self) -> None:
        self.cookie = secrets.token_urlsafe(32)
        self.form_token = secrets.token_urlsafe(32)


class Editing(NamedTuple):
    """What a page needs for its forms. `here` is its own address, from the site's top."""

    form_token: str
    here: str
    desk: Desk


class Submitted(NamedTuple):
    """`back` is the page that the form was on."""

    form: Form
    desk: Desk
    back: str


def _cookie_name(request: Request) -> str:
    """A browser has one jar for all ports of a host."""
    _, port = request.scope.get("server") or ("", 0)
    return f"kg-session-{port}"


def open_session(request: Request, token: str, response: Response) -> None:
    session: Session | None = request.app.state.session
    if not session or not is_secret(token, request.app.state.options.token):
        raise _refusal(request)
    is_secure = request.url.scheme == "https"
    response.set_cookie(
        _cookie_name(request), session.cookie, httponly=True, samesite="strict", secure=is_secure
    )


def editing_of(request: Request) -> Editing | None:
    """None for a reader."""
    session: Session | None = request.app.state.session
    if not session or not is_secret(request.cookies.get(_cookie_name(request)), session.cookie):
        return None
    path = request.scope["raw_path"].decode("latin-1").lstrip("/")
    query = request.scope["query_string"].decode("latin-1")
    return Editing(session.form_token, f"{path}?{query}" if query else path, request.app.state.desk)


def must_be_editing(request: Request) -> Editing:
    if editing := editing_of(request):
        return editing
    raise _refusal(request)


def _refusal(request: Request) -> HTTPException:
    if not request.app.state.session:
        return HTTPException(
            403, "This graph is read-only: its server was started without editing."
        )
    return HTTPException(
        403, "To edit, open the link that the server printed when it was last started."
    )


async def submitted(request: Request) -> Submitted:
    """A form that the editor has sent from one of our pages. No stranger's body is read."""
    editing = must_be_editing(request)
    if not _is_from_own_page(request):
        raise HTTPException(403, "Only this server's own pages may change the graph.")
    form = await form_of(request)
    if not is_secret(form.text("form_token"), editing.form_token):
        raise HTTPException(403, "That form is out of date. Reload its page, and try again.")
    return Submitted(form, editing.desk, form.text("back"))


def _is_from_own_page(request: Request) -> bool:
    """SameSite lets other ports of this host send the cookie, so the origin must be our own."""
    headers, host = request.headers, request.headers.get("host")
    is_own = headers.get("origin") in (f"http://{host}", f"https://{host}")
    return is_own and headers.get("sec-fetch-site", "same-origin") == "same-origin"
