"""Serves the pages. They link by relative addresses, so they work under any prefix."""

from io import BytesIO
from pathlib import Path
from urllib.parse import quote

import segno
from starlette.applications import Starlette
from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

STATIC = Path(__file__).with_name("static")
LONGEST_LINK = 500

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
    ),
    "X-Content-Type-Options": "nosniff",
    # A table's address is its invitation, so links in the rules must not pass it on.
    "Referrer-Policy": "same-origin",
    # Ask again each time, so that an upgrade never mixes old modules with new.
    "Cache-Control": "no-cache",
    # Other sites load these modules to embed a table. Nothing here is private.
    "Access-Control-Allow-Origin": "*",
}
# Some systems map these endings wrongly, and browsers then refuse the files.
TYPES = {".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8"}


def with_headers(app: ASGIApp) -> ASGIApp:
    async def wrapped(scope: Scope, receive: Receive, send: Send) -> None:
        async def adding(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(HEADERS)
                if message["status"] == 200 and (kind := TYPES.get(Path(scope["path"]).suffix)):
                    headers["Content-Type"] = kind
            await send(message)

        if scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await app(scope, receive, adding)

    return wrapped


def page(path: str, file: str) -> Route:
    async def endpoint(request: Request) -> Response:
        return FileResponse(STATIC / file)

    return Route(path, endpoint)


async def without_final_slash(request: Request) -> Response:
    """Starlette's own redirect would lose a prefix that only a proxy knows of."""
    return RedirectResponse(f"../{quote(request.path_params['table'], safe='')}")


def qr_code(request: Request) -> Response:
    link = request.query_params.get("link", "")
    if not 0 < len(link.encode()) <= LONGEST_LINK:
        return PlainTextResponse(f"Give a link of 1 to {LONGEST_LINK} bytes.", 422)
    picture = BytesIO()
    segno.make_qr(link, error="m").save(picture, kind="svg", light="#fff", omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml")


app = Starlette(
    routes=[
        page("/", "front.html"),
        page("/t/{table}", "table.html"),
        Route("/t/{table}/", without_final_slash),
        page("/embed.js", "embed.js"),
        Route("/qr.svg", qr_code),
        Mount("/static", StaticFiles(directory=STATIC)),
    ],
    middleware=[Middleware(with_headers), Middleware(GZipMiddleware)],
)
