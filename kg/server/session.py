"""Who may edit in a browser: the token becomes a cookie, and each form proves where it was made.

A browser sends a host's cookies to all its ports, but only to the cookie's own path. So the editor
sees the site under a path that cannot be guessed, and no other server is ever sent the cookie.
"""

import re
import secrets
from typing import NamedTuple
from urllib.parse import urlencode

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from kg.server.desk import Desk
from kg.server.guard import is_secret
from kg.server.uploading import Form, form_of

_COOKIE = "kg-session"
_SESSION_PATH = re.compile(rb"/session/([\w-]+)(?=/)")


class Session:
    """It ends with the server. The cookie is not the token, so it does not open the API."""

    def __init__(self) -> None:
        self.path_key = secrets.token_urlsafe(16)
        self.cookie = secrets.token_urlsafe(32)
        self.form_token = secrets.token_urlsafe(32)


class SessionPaths:
    """Serve every address under /session/KEY/ too. As all links are relative, they stay there.

    Any key will do for reading, so that an old bookmark or a copied address still opens.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if found := _SESSION_PATH.match(scope.get("raw_path", b"")):
            scope["path_key"] = found[1].decode()
            for name in ("path", "raw_path"):
                scope[name] = scope[name][found.end() :]
        await self._app(scope, receive, send)


class Editing(NamedTuple):
    """What a page needs for its forms. `here` is its own address, from the site's top."""

    form_token: str
    here: str
    desk: Desk
    # A script reads only a piece of a page that it fetches, so the notice would go unseen.
    shows_notice: bool


class Submitted(NamedTuple):
    """`back` is the page that the form was on."""

    form: Form
    desk: Desk
    back: str


def open_session(request: Request, token: str, first_page: str) -> Response:
    """It leads to the same address under the session's path, and from there to the first page."""
    session: Session | None = request.app.state.session
    if not session or not is_secret(token, request.app.state.options.token):
        raise _refusal(request)
    if not _is_under_path(request, session):
        top = "../../" if "path_key" in request.scope else ""
        return _redirect(f"{top}session/{session.path_key}/edit?{urlencode({'token': token})}")
    response = _redirect(first_page)
    # With no path, it gets this address's folder as the browser sees it, also behind a proxy.
    response.set_cookie(
        _COOKIE,
        session.cookie,
        path=None,
        httponly=True,
        samesite="strict",
        secure=request.url.scheme == "https",
    )
    return response


def _redirect(address: str) -> Response:
    return RedirectResponse(address, 303, {"Cache-Control": "no-store"})


def _is_under_path(request: Request, session: Session) -> bool:
    return is_secret(request.scope.get("path_key"), session.path_key)


def editing_of(request: Request) -> Editing | None:
    """None for a reader. Neither the path nor the cookie is enough alone."""
    session: Session | None = request.app.state.session
    if not session or not _is_under_path(request, session):
        return None
    if not is_secret(request.cookies.get(_COOKIE), session.cookie):
        return None
    path = request.scope["raw_path"].decode("latin-1").lstrip("/")
    query = request.scope["query_string"].decode("latin-1")
    is_opened = request.headers.get("sec-fetch-mode", "navigate") == "navigate"
    return Editing(
        session.form_token,
        f"{path}?{query}" if query else path,
        request.app.state.desk,
        shows_notice=is_opened or request.method == "POST",
    )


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
    """SameSite takes other ports of this host for the same site, so the origin must be our own."""
    headers, host = request.headers, request.headers.get("host")
    is_own = headers.get("origin") in (f"http://{host}", f"https://{host}")
    return is_own and headers.get("sec-fetch-site", "same-origin") == "same-origin"
