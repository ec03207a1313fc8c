"""Strict reading of JSON into typed values, and plain writing of it."""

from collections.abc import Callable, Mapping
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Any, Literal, TypeVar, Union, get_args, get_origin

import attrs

from .errors import BadInput, either, quoted, unknown
from .values import Value

if TYPE_CHECKING:
    from cattrs import Converter

T = TypeVar("T")

_WANTED = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}


class Written(dict[str, Any]):
    """A dict that is JSON-ready already, so that :func:`plain` need not go through it."""


def plain(value: Any) -> Any:
    """A value as JSON would hold it. Pieces and actions become their notation."""
    kind = type(value)
    if kind in _AS_THEY_ARE:
        return value
    if kind not in _writers:
        _writers[kind] = _writer(kind)
    return _writers[kind](value)


_AS_THEY_ARE = frozenset({str, int, float, bool, NoneType})
_writers: dict[type, Callable[[Any], Any]] = {Written: dict}


def _writer(kind: type) -> Callable[[Any], Any]:
    if issubclass(kind, Enum):
        return lambda value: plain(value.value)
    if issubclass(kind, Value | str):
        return str
    if issubclass(kind, Mapping):
        return lambda value: {str(plain(key)): plain(each) for key, each in value.items()}
    if issubclass(kind, tuple | list):
        return lambda value: [plain(each) for each in value]
    if issubclass(kind, frozenset | set):
        return lambda value: sorted(map(plain, value), key=str)
    if attrs.has(kind):
        names = list(attrs.fields_dict(kind))
        return lambda value: {name: plain(getattr(value, name)) for name in names}
    raise TypeError(f"a {kind.__name__} cannot be written as JSON")


def structure(data: object, kind: type[T], path: str = "", *, strict: bool = True) -> T:
    """Read JSON-like ``data`` as the attrs class ``kind``, coercing nothing.

    Unless ``strict``, unknown keys are ignored.

    Raises:
        BadInput: naming the path of the first field that is missing, unknown or wrong.
    """
    try:
        return _converter(strict).structure(data, kind)
    except (ExceptionGroup, BadInput, ValueError) as error:
        raise _first_fault(error, path) from None


def choices_of(kind: Any) -> tuple[Any, ...] | None:
    """The values of a ``Literal`` or an enum; None for any other type."""
    if get_origin(kind) is Literal:
        return get_args(kind)
    if isinstance(kind, type) and issubclass(kind, Enum):
        return tuple(kind)
    return None


def without_none(kind: Any) -> Any:
    """``X`` for ``X | None``, and any other type unchanged."""
    if get_origin(kind) in (Union, UnionType):
        others = [each for each in get_args(kind) if each is not NoneType]
        if len(others) == 1:
            return others[0]
    return kind


def _first_fault(error: BaseException, path: str) -> BadInput:
    while isinstance(error, ExceptionGroup):
        error = error.exceptions[0]
        for note in getattr(error, "__notes__", ()):
            if isinstance(name := getattr(note, "name", None), str):
                path = f"{path}.{name}" if path else name
            elif isinstance(index := getattr(note, "index", None), int):
                path = f"{path}[{index}]"
    cause = "is missing" if isinstance(error, KeyError) else str(error)
    return BadInput(f"{path}: {cause}" if path else cause, getattr(error, "code", None))


def _scalar(value: object, kind: type) -> object:
    if kind is float and type(value) is int and abs(value) < 2**63:
        return float(value)
    if not isinstance(value, kind) or (isinstance(value, bool) and kind is not bool):
        raise ValueError(f"expected {_WANTED[kind]}, not {quoted(value)}")
    return value


def _choice(value: object, kind: Any) -> object:
    choices = choices_of(kind) or ()
    for choice in choices:
        if value is choice or (type(value) is type(plain(choice)) and value == plain(choice)):
            return choice
    if isinstance(value, str):
        raise ValueError(str(unknown("value", value, (str(plain(each)) for each in choices))))
    raise ValueError(f"expected {either(map(plain, choices))}, not {quoted(value)}")


@cache
def _converter(strict: bool) -> "Converter":
    # Imported late: cattrs is a third of our start-up time, and most commands never need it.
    from cattrs import Converter
    from cattrs.errors import IterableValidationNote
    from cattrs.gen import make_dict_structure_fn

    converter = Converter(prefer_attrib_converters=False)

    def sequence(kind: Any) -> Callable[[Any, Any], Any]:
        item = get_args(kind)[0]
        read = converter.get_structure_hook(item)

        def strictly(value: object, _: Any) -> Any:
            if not isinstance(value, list | tuple):
                raise ValueError(f"expected a list, not {quoted(value)}")
            items = []
            for index, each in enumerate(value):
                try:
                    items.append(read(each, item))
                except Exception as error:  # cattrs would go on, and gather one for each item
                    error.add_note(IterableValidationNote("", index, item))
                    raise ExceptionGroup("", [error]) from None
            return tuple(items)

        return strictly

    def fields(kind: Any) -> Callable[[Any, Any], Any]:
        read = make_dict_structure_fn(kind, converter)
        names = attrs.fields_dict(kind)

        def strictly(value: object, _: Any) -> Any:
            if not isinstance(value, Mapping):
                raise ValueError(f"expected names with values, not {quoted(value)}")
            for name in value:
                if strict and name not in names:
                    raise unknown("key", name, names)
            return read(value, kind)

        return strictly

    def mapping(value: object, _: Any) -> Any:
        if not isinstance(value, Mapping):
            raise ValueError(f"expected names with values, not {quoted(value)}")
        return dict(value)

    for scalar in _WANTED:
        converter.register_structure_hook(scalar, _scalar_or_choice)
    converter.register_structure_hook_func(lambda kind: choices_of(kind) is not None, _choice)
    converter.register_structure_hook_func(lambda kind: kind == dict[str, Any], mapping)
    converter.register_structure_hook_factory(_is_tuple, sequence)
    converter.register_structure_hook_factory(attrs.has, fields)
    return converter


def _is_tuple(kind: Any) -> bool:
    return get_origin(kind) is tuple


def _scalar_or_choice(value: object, kind: type) -> object:
    # cattrs dispatches on base classes first, so enums of text or numbers arrive here too.
    return _choice(value, kind) if issubclass(kind, Enum) else _scalar(value, kind)
