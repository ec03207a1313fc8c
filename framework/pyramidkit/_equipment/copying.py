"""Copies or freezes what a component keeps, without knowing what that is."""

import dataclasses
from collections.abc import Hashable
from copy import copy, deepcopy
from typing import Any

_IMMUTABLE = frozenset({str, int, float, bool, type(None)})


def copied(value: Any) -> Any:
    """The value itself if it cannot change, and otherwise a copy that shares nothing that can."""
    kind = type(value)
    if kind in _IMMUTABLE:
        return value
    if kind is list:
        return [copied(each) for each in value]
    if isinstance(value, dict):
        twin = copy(value)
        for key, each in value.items():
            twin[key] = copied(each)
        return twin
    if _is_hashable(value):
        if hasattr(kind, "copy"):
            return value.copy()
        # Any other object may be a constant that rules tell apart by its identity.
        if not (dataclasses.is_dataclass(kind) and kind.__hash__ is object.__hash__):
            return value
    return value.copy() if kind is set else deepcopy(value)


def frozen(value: Any) -> Hashable:
    """A key that is equal only for values that hold the same, as they are now."""
    kind = type(value)
    if kind in _IMMUTABLE:
        return value  # type: ignore[no-any-return]
    if hasattr(kind, "_contents_key"):
        return value._contents_key  # type: ignore[no-any-return]
    if isinstance(value, dict):
        return tuple([(key, frozen(each)) for key, each in value.items()])
    if isinstance(value, list | tuple | set):
        return tuple(map(frozen, value))
    # What a copy may share cannot change. Of anything else, nothing is known.
    return value if copied(value) is value else object()


def _is_hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True
