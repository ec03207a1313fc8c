"""The OpenAPI document, generated from the routes' signatures."""

import re
from collections.abc import Callable, Sequence
from http import HTTPStatus
from typing import Any

import attrs
import msgspec

import pyramidkit as pk
from pyramidkit import scene

from .messages import ClientMessage, ServerMessage
from .operations import Operation, Svg
from .shapes import Data, ProblemDocument

_DESCRIPTION = (
    "Tables for games with Looney Pyramids. The WebSocket at /api/tables/{id}/live pushes each "
    "new State and takes actions. Its messages are the schemas ClientMessage and ServerMessage."
)


def document(operations: Sequence[Operation], prefix: str) -> Data:
    components: Data = {}

    def schema(shape: Any) -> Data:
        reference = "#/components/schemas/{name}"
        (found,), used = msgspec.json.schema_components([shape], ref_template=reference)
        components.update(used)
        return found

    paths: Data = {}
    for each in operations:
        paths.setdefault(f"/api{each.path}", {})[each.method.lower()] = _described(each, schema)
    for name, messages in (("ClientMessage", ClientMessage), ("ServerMessage", ServerMessage)):
        components[name] = {"oneOf": schema(messages)["anyOf"]}
    for name in components.keys() & scene.__all__:
        fields = attrs.fields(getattr(scene, name))
        components[name]["required"] = [f.name for f in fields if "format" not in f.metadata]
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "pyramidkit",
            "version": pk.__version__,
            "description": _DESCRIPTION,
        },
        "servers": [{"url": prefix or "/"}],
        "paths": paths,
        "components": {
            "schemas": _for_generators(components),
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _for_generators(part: Any) -> Any:
    """They take a field with a default for required, and a bare object for an empty one."""
    if isinstance(part, list):
        return [_for_generators(each) for each in part]
    if not isinstance(part, dict):
        return part
    part = {key: _for_generators(each) for key, each in part.items()}
    if (default := part.pop("default", None)) not in (None, "", [], ()):
        part["description"] = f"By default {msgspec.json.encode(default).decode()}."
    if part.get("type") == "object" and "properties" not in part:
        part.setdefault("additionalProperties", True)
    return part


def _described(operation: Operation, schema: Callable[[Any], Data]) -> Data:
    takes = operation.takes
    answer = (
        {"image/svg+xml": {}}
        if operation.gives is Svg
        else {"application/json": {"schema": schema(operation.gives)}}
    )
    problem = {"application/problem+json": {"schema": schema(ProblemDocument)}}
    success = HTTPStatus(operation.status).phrase
    described: Data = {
        "operationId": operation.handler.__name__,
        "summary": operation.handler.__doc__,
        "parameters": [
            {"name": name, "in": "path", "required": True, "schema": schema(takes.get(name, str))}
            for name in re.findall(r"{(\w+)}", operation.path)
        ],
        "responses": {
            str(operation.status): {"description": success, "content": answer},
            "4XX": {"description": "The caller's mistake", "content": problem},
            "503": {"description": "The store or a plugin failed", "content": problem},
        },
    }
    if "query" in takes:
        fields = msgspec.json.schema_components([takes["query"]])[1][takes["query"].__name__]
        described["parameters"] += [
            {"name": name, "in": "query", "explode": False, "schema": field}
            for name, field in fields["properties"].items()
        ]
    if "body" in takes:
        described["requestBody"] = {
            "required": any(field.required for field in msgspec.structs.fields(takes["body"])),
            "content": {"application/json": {"schema": schema(takes["body"])}},
        }
    if "table" in takes:
        described["security"] = [{"token": []}, *([{}] if operation.who == "anyone" else [])]
    return described
