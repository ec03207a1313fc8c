"""How a typed function becomes a route. Its signature is all that is said about it."""

import inspect
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from math import ceil
from time import perf_counter
from typing import Any, get_type_hints

import attrs
import msgspec
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from .._problems import Problem, as_problem
from .._tables import access
from .._tables.access import Who
from .reading import read_body, read_json, read_query, shaped
from .service import Service
from .shapes import ProblemDocument

Handler = Callable[..., Awaitable[Any]]

_PRIVATE = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}


class Svg(str):
    """An answer that is a picture."""


@attrs.frozen
class Operation:
    """A handler may take ``service``, ``request``, ``table``, ``caller``, ``reader``, ``body``,
    ``query``, and the parts of its path."""

    method: str
    path: str
    status: int
    who: Who
    handler: Handler
    takes: dict[str, Any]
    gives: Any

    async def answer(self, service: Service, request: Request) -> Response:
        start = perf_counter()
        response = await self._answer(service, request)
        service.metrics.count("requests", self.handler.__name__, response.status_code)
        service.metrics.time("request", perf_counter() - start)
        return response

    async def _answer(self, service: Service, request: Request) -> Response:
        try:
            service.admit(request)
            result = await self.handler(**await self._arguments(service, request))
            if isinstance(result, Svg):
                return Response(result, media_type="image/svg+xml")
            return Response(msgspec.json.encode(result), self.status, _PRIVATE, "application/json")
        except ClientDisconnect:
            return problem_response(Problem(400, "bad-json", "the body was cut short"))
        except (Exception, SystemExit) as error:
            return problem_response(as_problem(error, request.path_params.get("id")))

    async def _arguments(self, service: Service, request: Request) -> dict[str, Any]:
        found: dict[str, Any] = {"service": service, "request": request}
        body = await read_body(request, service.limits)
        if self.takes.keys() & {"table", "caller"}:
            cache = await service.start()
            caller = found["caller"] = await service.caller(request)
        if "table" in self.takes:
            table = found["table"] = await cache.find(request.path_params["id"])
            with cache.keep(table):
                caller = await service.permissions.admit(table.id, table.past, caller)
            found["caller"], found["reader"] = caller, access.reader(table.past, caller, self.who)
        if "body" in self.takes:
            found["body"] = shaped(read_json(body or b"{}", service.limits), self.takes["body"])
        if "query" in self.takes:
            found["query"] = read_query(request, self.takes["query"])
        for name in self.takes.keys() & request.path_params.keys():
            found[name] = shaped(request.path_params[name], self.takes[name], strict=False)
        return {name: found[name] for name in self.takes}


class Operations(list[Operation]):
    def add(
        self, method: str, path: str, status: int = 200, who: Who = "anyone"
    ) -> Callable[[Handler], Handler]:
        def decorate(handler: Handler) -> Handler:
            hints = get_type_hints(handler, include_extras=True)
            takes = {name: hints[name] for name in inspect.signature(handler).parameters}
            self.append(Operation(method, path, status, who, handler, takes, hints["return"]))
            return handler

        return decorate


def problem_response(problem: Problem) -> Response:
    status = problem.status
    title = HTTPStatus(status).phrase
    document = ProblemDocument("about:blank", title, status, str(problem), problem.code)
    headers = {}
    if status == 401:  # after RFC 6750, section 3
        fault = ', error="invalid_token"' if problem.code == "wrong-token" else ""
        headers["WWW-Authenticate"] = f'Bearer realm="pyramidkit"{fault}'
    if status == 429 or problem.wait:
        headers["Retry-After"] = str(ceil(problem.wait or 1))
    body = msgspec.json.encode(document)
    return Response(body, status, _PRIVATE | headers, "application/problem+json")
