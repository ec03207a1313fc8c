"""A match as plain data, so that two can be compared and the difference named."""

import dataclasses
from collections import Counter, deque
from collections.abc import Iterable, Mapping
from enum import Enum
from functools import cache
from types import NoneType
from typing import Any

import attrs

from .._basics.errors import quoted
from .._basics.plain import plain
from .._basics.values import Value
from .._engine.match import Match
from .._equipment.component import Component
from .._pieces import Piece
from .._rules.table import Table
from ..scene import Scene
from ._trial import Broken, Step


def field_of(table: Table, name: str) -> Any:
    """One piece of equipment or one public value, as JSON would hold it."""
    value = getattr(table, name)
    try:
        return plain(value.data() if isinstance(value, Component) else value)
    except TypeError as error:
        advice = "use numbers, text, pieces, tuples and frozensets"
        raise Broken(f"table.{name} cannot be saved or shown: {error}; {advice}") from None


def contents(table: Table) -> dict[str, Any]:
    """All that is on a table."""
    return {name: field_of(table, name) for name in table._declared}


def state(match: Match) -> dict[str, Any]:
    """Where a match stands, with every secret."""
    return {
        "table": contents(match.table),
        "time": match.time,
        "steps": match.steps,
        "active_seats": list(match.active_seats),
        "outcome": match.outcome and match.outcome.to_dict(),
    }


def listings(match: Match) -> dict[str, list[str]]:
    """What each seat may do, in order."""
    return {f"seat {s}": list(map(str, match.legal_actions(s))) for s in match.active_seats}


def story(match: Match, reader: int | None, since: int = 0) -> list[dict[str, Any]]:
    """What a reader has been told."""
    return [step.to_dict() for step in match.history(reader, since)]


def insides(value: Any, within: tuple[int, ...] = ()) -> Any:
    """All that a curious bot could read out of a component, private attributes too."""
    if (form := _form_of(value.__class__)) == "plain":
        return value
    if id(value) in within:
        return "..."
    within = (*within, id(value))
    match form:
        case "mapping":
            return {str(key): insides(each, within) for key, each in value.items()}
        case "sequence":
            return [insides(each, within) for each in value]
        case "set":
            return sorted((insides(each, within) for each in value), key=repr)
        case "attrs":
            return insides(attrs.asdict(value, recurse=False), within)
        case "object":
            return insides(getattr(value, "__dict__", None), within)
    return type(value).__name__


@cache
def _form_of(kind: type) -> str:
    """Asked of every value on a table, at every comparison, so worked out once for each type."""
    forms = {
        "plain": issubclass(kind, NoneType | str | int | float | Enum | Value),
        "mapping": issubclass(kind, Mapping),
        "sequence": issubclass(kind, list | tuple | deque),
        "set": issubclass(kind, set | frozenset),
        "attrs": attrs.has(kind),
        "object": issubclass(kind, Component) or dataclasses.is_dataclass(kind),
    }
    return next((form for form, fits in forms.items() if fits), "opaque")


def difference(one: Any, other: Any, path: str = "") -> str | None:
    """The first place where two pieces of data differ, in words; None if they do not."""
    if one == other:
        return None
    if isinstance(one, Scene) and isinstance(other, Scene):
        one, other = one.to_dict(), other.to_dict()
    parts: list[tuple[str, Any, Any]] = []
    if isinstance(one, dict) and isinstance(other, dict):
        parts = [(f"{path}.{key}", one.get(key), other.get(key)) for key in one | other]
    elif isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        pairs = enumerate(zip(one, other, strict=True))
        parts = [(f"{path}[{index}]", *pair) for index, pair in pairs]
    for place, mine, theirs in parts:
        if found := difference(mine, theirs, place):
            return found
    if isinstance(one, list) and isinstance(other, list):
        one, other = _without(one, other) or one, _without(other, one) or other
    return f"{path.lstrip('.')}: {quoted(one, 120)} against {quoted(other, 120)}"


def _without(items: list[Any], others: list[Any]) -> list[Any]:
    return [item for item in items if item not in others]


def expect_same(one: Any, other: Any, complaint: str, *then: Step) -> None:
    if found := difference(one, other):
        raise Broken(f"{complaint} ({found})", *then)


def boxed(pieces: Iterable[Piece]) -> Counter[Piece]:
    """How many there are of each, whichever way they are turned."""
    counts: Counter[Piece] = Counter()
    for piece, count in Counter(pieces).items():
        counts[piece.boxed()] += count
    return counts


def in_words(pieces: Counter[Piece]) -> str:
    return " ".join(sorted(map(str, pieces.elements())))


def called(reader: int | None) -> str:
    return "a spectator" if reader is None else f"seat {reader}"
