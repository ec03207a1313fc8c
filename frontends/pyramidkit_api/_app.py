"""The ASGI app."""

import os
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlsplit

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route, Router, WebSocketRoute
from starlette.types import Receive, Scope, Send

import pyramidkit as pk

from ._http.live import follow
from ._http.operations import problem_response
from ._http.routes import routes
from ._http.service import Service
from ._limits import Limits
from ._problems import Problem
from ._store.interface import Store
from ._store.sqlite import SqliteStore

T = TypeVar("T")


def create_app(
    *,
    games: Iterable[str | pk.Game] | None = None,
    store: str | os.PathLike[str] | Store | None = None,
    origins: Iterable[str] = (),
    limits: Limits | None = None,
    public_url: str | None = None,
    front_page: bool = True,
) -> "App":
    """The JSON API as an ASGI app, to run by itself or to mount under any prefix.

    Args:
        games: names of installed games, or games of your own; by default all that are installed.
        store: an SQLite file or a :class:`Store`. Without one, tables end with the process.
        origins: other sites whose pages may use it, like ``https://example.com``, or ``*``.
        limits: what it allows.
        public_url: its address with any prefix, for links, if requests do not show it.
        front_page: whether to serve the browser table too.

    Raises:
        BadInput: for an unknown game, or a store that is in use or cannot be opened.
    """
    chosen = [
        game if isinstance(game, pk.Game) else pk.installed().game(game)
        for game in _listed(pk.games() if games is None else games)
    ]
    for game in chosen:
        game.validate()
    allowed = [each if each == "*" else _origin(each) for each in _listed(origins)]
    if public_url is not None:
        public_url = _origin(public_url) + urlsplit(public_url).path.rstrip("/")
    own = None
    if store is None or isinstance(store, str | os.PathLike):
        store = own = SqliteStore(None if store is None or store == ":memory:" else Path(store))
    service = Service(
        {game.name: game for game in chosen}, store, allowed, limits or Limits(), public_url
    )
    return App(service, own, allowed, front_page)


class App:
    """An ASGI app, as :func:`create_app` makes it."""

    def __init__(
        self, service: Service, file: SqliteStore | None, origins: list[str], front_page: bool
    ) -> None:
        api: list[BaseRoute] = [
            *(Route(op.path, partial(op.answer, service), methods=[op.method]) for op in routes),
            WebSocketRoute("/tables/{id}/live", partial(follow, service)),
        ]
        pages = pk.installed().web_apps[:1] if front_page else []
        self._service, self._file = service, file
        self._app = CORSMiddleware(
            Starlette(
                routes=[
                    Mount("/api", Router(api, redirect_slashes=False)),
                    *(Mount("", page) for page in pages),
                ],
                exception_handlers={404: _no_route, 405: _no_route},
                lifespan=self.lifespan,
            ),
            allow_origins=origins,
            allow_methods=["GET", "POST", "DELETE"],
            allow_headers=["Authorization", "Content-Type"],
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._app(scope, receive, send)

    @asynccontextmanager
    async def lifespan(self, host: object = None) -> AsyncIterator[None]:
        """For the site that mounts this app: wakes the bots, and in the end closes the store.

        Without it, the bots wake at the first request for a table.
        """
        if self._file:
            self._file.open()  # a host's tests start and stop one app many times
        _ = self._service.cache
        try:
            yield
        finally:
            await self._service.stop()
            if self._file:
                self._file.close()


def _no_route(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    code = "not-found" if error.status_code == 404 else "method-not-allowed"
    detail = "there is no such route; api/openapi.json lists them"
    response = problem_response(Problem(error.status_code, code, detail))
    response.headers.update(error.headers or {})
    return response


def _listed(items: Iterable[T]) -> list[T]:
    """One name, where several were expected, is not a list of letters."""
    return [items] if isinstance(items, str) else list(items)  # type: ignore[list-item]


def _origin(url: str) -> str:
    scheme, _, rest = url.strip().lower().partition("://")
    if scheme not in ("http", "https") or not (host := rest.partition("/")[0]):
        raise pk.BadInput(f"write a site like https://example.com, not {url!r}", "bad-origin")
    return f"{scheme}://{host.removesuffix(':80' if scheme == 'http' else ':443')}"
