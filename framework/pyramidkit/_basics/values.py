"""Frozen attrs values of which each exists once, so that comparing them costs nothing."""

import inspect
import sys
import threading
from abc import ABCMeta
from typing import Any, Self, dataclass_transform, get_type_hints
from weakref import WeakValueDictionary

import attrs

# Values with free text in them are unbounded, so the cache is emptied when it grows past this.
_MOST_RECENT = 2000

_lock = threading.RLock()


def define_late(kind: type, root: type, **settings: Any) -> None:
    """Make attrs classes of ``kind`` and its bases below ``root``, if that is still to do.

    Doing so at first use, and not at import, saves a fifth of the start-up of every command.
    """
    with _lock:
        for each in reversed(kind.__mro__):
            if root in each.__mro__[1:] and "__attrs_attrs__" not in vars(each):
                attrs.define(each, slots=False, auto_attribs=True, **settings)


def annotated_names(kind: type) -> list[str]:
    """The names that a class itself annotates, whether or not their types exist yet."""
    return list(_annotations(kind))


def annotation_of(kind: type, name: str) -> Any:
    """The type of one of them. Raises NameError only if that one does not exist."""
    lone = type("Lone", (), {"__annotations__": {name: _annotations(kind)[name]}})
    names = vars(sys.modules[kind.__module__]) if kind.__module__ in sys.modules else {}
    return get_type_hints(lone, names, include_extras=True)[name]


def own_types(kind: type) -> dict[str, Any]:
    """The types of all of them. Asking ``typing`` would go through every base as well."""
    if not (annotations := _annotations(kind)):
        return {}
    lone = type("Lone", (), {"__annotations__": annotations})
    names = vars(sys.modules[kind.__module__]) if kind.__module__ in sys.modules else {}
    return get_type_hints(lone, dict(vars(kind)), names, include_extras=True)


def _annotations(kind: type) -> dict[str, Any]:
    if sys.version_info >= (3, 14):
        import annotationlib

        return annotationlib.get_annotations(kind, format=annotationlib.Format.FORWARDREF)
    return inspect.get_annotations(kind)


class _Interning(ABCMeta):
    _recent: dict[tuple[Any, ...], Any]
    _alive: WeakValueDictionary[tuple[Any, ...], Any]

    __instancecheck__ = type.__instancecheck__  # ABCMeta's is slow, to allow for register()

    def __call__(cls, *args: Any, **kwargs: Any) -> Any:
        if not kwargs and (value := cls._recent.get(args)) is not None:
            return value
        if not cls._alive:
            define_late(cls, Value, frozen=True, eq=False)
        value = super().__call__(*args, **kwargs)
        # CPython reads a dict of the value's own faster than one that shares its keys.
        object.__setattr__(value, "__dict__", {**vars(value)})
        with _lock:
            value = cls._alive.setdefault(value._fields(), value)
        if not kwargs:
            if len(cls._recent) >= _MOST_RECENT:
                cls._recent.clear()
            cls._recent[args] = value
        return value


@dataclass_transform(frozen_default=True, eq_default=False)
class Value(metaclass=_Interning):
    """A subclass's annotations are its fields. Equal values are the same object."""

    def __init_subclass__(cls) -> None:
        cls._recent = {}
        cls._alive = WeakValueDictionary()

    def _fields(self) -> tuple[Any, ...]:
        return attrs.astuple(self, recurse=False)  # type: ignore[arg-type]

    def __reduce__(self) -> tuple[type[Self], tuple[Any, ...]]:
        return type(self), self._fields()

    def __deepcopy__(self, memo: object) -> Self:
        return self
