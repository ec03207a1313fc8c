"""Reading what callers send, strictly and within limits."""

import asyncio
from codecs import BOM_UTF8
from typing import Any

import msgspec
from starlette.requests import HTTPConnection, Request

import pyramidkit as pk

from .._limits import Limits
from .._problems import Problem


async def read_body(request: Request, limits: Limits) -> bytes:
    announced = request.headers.get("content-length", "")
    if announced.isdecimal():
        check_size(int(announced[:20]), limits)
    body = b""
    try:
        async with asyncio.timeout(limits.request_seconds):
            async for chunk in request.stream():
                body += chunk
                check_size(len(body), limits)
    except TimeoutError:
        detail = f"the body did not arrive within {limits.request_seconds:g} seconds"
        raise Problem(408, "too-slow", detail) from None
    return body


def check_size(size: int, limits: Limits) -> None:
    if size > limits.body_bytes:
        raise Problem(413, "too-large", f"the limit is {limits.body_bytes} bytes")


def read_json(text: bytes, limits: Limits) -> Any:
    try:
        data = msgspec.json.decode(text.removeprefix(BOM_UTF8))
        if _fits(data, limits.nesting):
            return data
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Problem(400, "bad-json", f"this cannot be read as JSON: {error}") from None
    except RecursionError:
        pass
    raise Problem(400, "too-deep", f"JSON may be nested {limits.nesting} deep")


def read_query(request: HTTPConnection, shape: Any) -> Any:
    given: dict[str, Any] = dict(request.query_params)
    lists = request.query_params.getlist("include")
    given["include"] = [word for each in lists for word in each.split(",") if word]
    return shaped(given, shape, strict=False)


def shaped(data: Any, shape: Any, strict: bool = True) -> Any:
    """Data as one of our shapes. Only a query's texts are turned into numbers."""
    try:
        return msgspec.convert(data, shape, strict=strict)
    except msgspec.ValidationError as error:
        raise pk.BadInput(str(error)[:300]) from None


def _fits(data: Any, depth: int) -> bool:
    if not isinstance(data, dict | list):
        return True
    inner = data.values() if isinstance(data, dict) else data
    return depth > 0 and all(_fits(each, depth - 1) for each in inner)
