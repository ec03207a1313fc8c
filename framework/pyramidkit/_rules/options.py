"""A game's options: typed, checked, and described."""

import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from types import NoneType
from typing import Any, Self, TypeVar, dataclass_transform, get_args, get_origin

import attrs

from .._basics.errors import BadInput, quoted, unknown
from .._basics.mistakes import mistake
from .._basics.plain import choices_of, plain, structure, without_none
from .._basics.values import annotated_names
from .._pieces import Color

T = TypeVar("T")

LONGEST_OPTION = 10_000

_JSON_TYPES = {bool: "boolean", int: "integer", float: "number", str: "string"}
_TRUTH = dict.fromkeys(("true", "yes", "on", "1"), True)
_TRUTH |= dict.fromkeys(("false", "no", "off", "0"), False)


def option(
    default: T,
    help: str,
    *,
    minimum: float | None = None,
    check: Callable[[Any], object] | None = None,
    secret: bool = False,
) -> T:
    """Declare one option.

    ``check(value)`` raises :class:`BadInput` for a value that will not do; it is not called
    for None. The value of a ``secret`` option appears in no view.
    """
    details = {"help": help, "minimum": minimum, "check": check, "secret": secret}
    return attrs.field(default=default, metadata=details)


@dataclass_transform(frozen_default=True)
class Options:
    """A game's options. Declare each as ``name: type = pk.option(default, "help")``.

    The types are ``bool``, ``int``, ``float``, ``str``, a ``Literal``, an enum,
    ``tuple[one of these, ...]``, and any of them ``| None``.
    """

    def __init_subclass__(cls) -> None:
        # Having attrs write the three methods below for each game would slow every command.
        attrs.frozen(cls, slots=False, auto_attribs=True, eq=False, repr=False)
        # The inherited ones have been through this already.
        own = [_fields(cls)[name] for name in annotated_names(cls) if name in _fields(cls)]
        if any(type(field.type) is not type for field in own):
            attrs.resolve_types(cls)  # type: ignore[type-var]
        for field in own:
            name = field.name
            if "help" not in field.metadata:
                raise mistake(cls, f'write {name}: TYPE = pk.option(DEFAULT, "what it does")')
            try:
                _schema(field.type)
            except KeyError:
                advice = "use bool, int, float, str, a Literal, an enum or tuple[..., ...]"
                raise mistake(cls, f"option {name!r} cannot be stored; {advice}") from None
            if not _fits(field.default, _schema(field.type)):
                raise mistake(cls, f"the default of option {name!r} is not of its type")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Options) or type(other) is not type(self):
            return NotImplemented
        return self._values_in_order() == other._values_in_order()

    def __hash__(self) -> int:
        return hash(self._values_in_order())

    def __repr__(self) -> str:
        values = ", ".join(f"{name}={getattr(self, name)!r}" for name in _fields(type(self)))
        return f"{type(self).__name__}({values})"

    @classmethod
    def from_dict(cls, given: Mapping[str, Any]) -> Self:
        """The options with these values, and defaults for the rest. Nothing is coerced."""
        if not isinstance(given, Mapping):
            raise BadInput(f"options are names with values, not {quoted(given)}", "bad-option")
        for name in given:
            _field(cls, name)
        try:
            options = structure(given, cls)
        except BadInput as error:
            raise BadInput(f"option {error}", "bad-option") from None
        for name in given:
            _check(_field(cls, name), getattr(options, name))
        return options

    @classmethod
    def read(cls, name: str, text: str) -> Any:
        """What a person means by typing ``text`` for an option, ready for :meth:`from_dict`."""
        return _read(_field(cls, name).type, text)

    @classmethod
    def schema(cls) -> dict[str, Any]:
        """A JSON Schema of the options. A secret one is marked ``writeOnly``."""
        properties = {}
        for name, field in _fields(cls).items():
            schema = _schema(field.type)
            schema |= {"description": field.metadata["help"], "default": plain(field.default)}
            if field.metadata["minimum"] is not None:
                schema["minimum"] = field.metadata["minimum"]
            if field.metadata["secret"]:
                schema["writeOnly"] = True
            properties[name] = schema
        return {"type": "object", "properties": properties, "additionalProperties": False}

    def to_dict(self, *, secrets: bool = False) -> dict[str, Any]:
        """The options as JSON-ready data, without the secret ones unless asked."""
        return {
            field.name: plain(getattr(self, field.name))
            for field in _in_order(self)
            if secrets or not field.metadata["secret"]
        }

    def _values_in_order(self) -> tuple[Any, ...]:
        return tuple([getattr(self, each.name) for each in _in_order(self)])

    def _without_secrets(self) -> Self:
        defaults = {each.name: each.default for each in _in_order(self) if each.metadata["secret"]}
        return attrs.evolve(self, **defaults) if defaults else self  # type: ignore[misc]


def _in_order(options: object) -> tuple["attrs.Attribute[Any]", ...]:
    return getattr(options, "__attrs_attrs__", ())


def _fields(kind: type) -> dict[str, "attrs.Attribute[Any]"]:
    return {field.name: field for field in _in_order(kind)}


def _field(kind: type, name: str) -> "attrs.Attribute[Any]":
    if name not in _fields(kind):
        raise unknown("option", name, _fields(kind))
    return _fields(kind)[name]


def _check(field: "attrs.Attribute[Any]", value: Any) -> None:
    if value is None:
        return
    minimum, check = field.metadata["minimum"], field.metadata["check"]
    try:
        if isinstance(value, int | float) and not abs(value) <= 2**53:
            raise BadInput(f"{quoted(value)} is out of range")
        if isinstance(value, str | tuple) and len(str(plain(value))) > LONGEST_OPTION:
            raise BadInput(f"it has more than {LONGEST_OPTION:,} characters")
        if minimum is not None and value < minimum:
            raise BadInput(f"must be at least {minimum}, not {quoted(value)}")
        if check is not None:
            check(value)
    except BadInput as error:
        raise BadInput(f"option {field.name}: {error}", "bad-option") from None


def _schema(kind: Any) -> dict[str, Any]:
    if (inner := without_none(kind)) is not kind:
        schema = _schema(inner)
        if "enum" in schema:
            schema["enum"].append(None)
        return schema | {"type": [schema["type"], "null"]}
    if (choices := choices_of(kind)) is not None:
        return {"type": _JSON_TYPES[type(plain(choices[0]))], "enum": plain(choices)}
    if get_origin(kind) is tuple and get_args(kind)[1:] == (...,):
        return {"type": "array", "items": _schema(get_args(kind)[0])}
    return {"type": _JSON_TYPES[kind]}


def _fits(value: Any, schema: dict[str, Any]) -> bool:
    value = plain(value)
    kind = {NoneType: "null", list: "array", **_JSON_TYPES}.get(type(value), "object")
    typed = kind in schema["type"] or (kind == "integer" and "number" in schema["type"])
    return typed and value in schema.get("enum", [value])


def _read(kind: Any, text: str) -> Any:
    """Text that does not fit the type is passed on, for the strict reader to refuse."""
    text = text.strip()
    if (inner := without_none(kind)) is not kind:
        return None if text.lower() in ("", "none", "null") else _read(inner, text)
    if kind is Color:
        with suppress(BadInput):
            return Color.parse(text).value
    if (choices := choices_of(kind)) is not None:
        spelled = {str(each).lower(): each for each in plain(choices)}
        return spelled.get(re.sub(r"[ _]+", "-", text.lower()), spelled.get(text.lower(), text))
    if get_origin(kind) is tuple:
        item = get_args(kind)[0]
        if text.startswith("["):
            try:
                return json.loads(text)
            except (ValueError, RecursionError):
                raise BadInput(f"{quoted(text)} is not a JSON list", "bad-option") from None
        parts = re.split(r"[,;/\n]" if item is str else r"[,;/\s]+", text)
        return [_read(item, part) for part in parts if part.strip()]
    if kind is bool:
        return _TRUTH.get(text.lower(), text)
    try:
        return kind(text)
    except ValueError:
        return text
