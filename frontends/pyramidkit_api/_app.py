"""The ASGI app."""

import os
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from functools import partial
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

from ._host.calls import HostCalls
from ._http.live import follow
from ._http.operations import problem_response
from ._http.routes import routes
from ._http.service import Identify, Service
from ._limits import Limits
from ._metrics import Metrics, Prometheus
from ._problems import Problem
from ._runner import Runner
from ._store.async_store import AsyncStore
from ._store.interface import Store
from ._store.opening import database_for
from ._tables.access import Allow, Permissions

T = TypeVar("T")


def create_app(
    *,
    games: Iterable[str | pk.Game] | None = None,
    store: str | os.PathLike[str] | Store | None = None,
    origins: Iterable[str] = (),
    limits: Limits | None = None,
    public_url: str | None = None,
    front_page: bool = True,
    identify: Identify | None = None,
    allow: Allow | None = None,
    metrics: bool = False,
) -> "App":
    """The JSON API as an ASGI app, to run by itself or to mount under any prefix.

    Args:
        games: names of installed games, or games of your own; by default all that are installed.
        store: an SQLite file, ``postgresql://...`` or a :class:`Store`. Without one, tables end
            with the process.
        origins: other sites whose pages may use it, like ``https://example.com``, or ``*``.
        limits: what it allows.
        public_url: its address with any prefix, for links, if requests do not show it.
        front_page: whether to serve the browser table too.
        identify: is given a request or a socket, and says which :class:`User` it is from, or None.
        allow: is given that user, ``make``, ``see``, ``watch`` or ``join``, and the
            :class:`TableInfo` (None for ``make``), and says whether they may.
        metrics: whether to serve figures for Prometheus at ``api/metrics``.

    Raises:
        BadInput: for an unknown game, or a file that is not a store. A store is claimed only
            when the app starts.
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
    limits, database = limits or Limits(), database_for(store)
    stored = AsyncStore(database, limits.store_seconds, Prometheus() if metrics else Metrics())
    database.check()
    runner = Runner({game.name: game for game in chosen}, stored, limits)
    service = Service(runner, allowed, public_url, identify, Permissions(allow))
    return App(service, allowed, front_page)


class App(HostCalls):
    """An ASGI app, as :func:`create_app` makes it; and a site's own way to its tables.

    Those calls work in any process that has the store, and ``allow`` is not asked about them.
    """

    def __init__(self, service: Service, origins: list[str], front_page: bool) -> None:
        super().__init__(service.runner)
        api: list[BaseRoute] = [
            *(Route(op.path, partial(op.answer, service), methods=[op.method]) for op in routes),
            WebSocketRoute("/tables/{id}/live", partial(follow, service)),
        ]
        if isinstance(service.metrics, Prometheus):
            api.append(Route("/metrics", partial(_metrics, service.metrics)))
        pages = pk.installed().web_apps[:1] if front_page else []
        self._service = service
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
            expose_headers=["Retry-After", "WWW-Authenticate"],
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._app(scope, receive, send)

    @asynccontextmanager
    async def lifespan(self, host: object = None) -> AsyncIterator[None]:
        """For the site that mounts this app: starts bots, clocks and listeners, and stops them.

        Without it, they start at the first request for a table.

        Raises:
            BadInput: for a store that cannot be opened, or a file that another server is using.
        """
        await self._runner.start()
        try:
            yield
        finally:
            await self._runner.stop()


async def _metrics(metrics: Prometheus, request: Request) -> Response:
    page, media_type = metrics.page()
    return Response(page, media_type=media_type)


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
