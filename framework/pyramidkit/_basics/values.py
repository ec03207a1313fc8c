"""Frozen attrs values of which each exists once, so that comparing them costs nothing."""

import threading
from abc import ABCMeta
from typing import Any, Self, dataclass_transform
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


def quicken(value: object) -> None:
    """Give a long-lived object a dict of its own, which CPython reads faster than a shared one."""
    object.__setattr__(value, "__dict__", {**vars(value)})


class _Interning(ABCMeta):
    _recent: dict[tuple[Any, ...], Any]
    _alive: WeakValueDictionary[tuple[Any, ...], Any]

    def __call__(cls, *args: Any, **kwargs: Any) -> Any:
        if not kwargs and (value := cls._recent.get(args)) is not None:
            return value
        if not cls._alive:
            define_late(cls, Value, frozen=True, eq=False)
        value = super().__call__(*args, **kwargs)
        quicken(value)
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
