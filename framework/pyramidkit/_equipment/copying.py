"""Copies what a component of someone else's keeps, without knowing what that is."""

import dataclasses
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


def _is_hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True
