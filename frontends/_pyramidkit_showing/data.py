"""The types of what the core's ``to_dict`` methods write, for the OpenAPI document and clients."""

from typing import Any, Literal, NotRequired, TypedDict


class Outcome(TypedDict):
    """How a match ended."""

    results: list[Literal["win", "draw", "loss"]]
    winners: list[int]
    scores: list[int] | None
    reason: str
    text: str


class View(TypedDict):
    """All that one seat knows. The keys of `options` and `table` are the game's own."""

    game: str
    players: int
    seat: int | None
    options: dict[str, Any]
    steps: int
    active_seats: list[int]
    legal_actions: list[str]
    table: dict[str, Any]
    scores: list[int] | None
    outcome: Outcome | None
    out: NotRequired[list[int]]
    asked: NotRequired[list[int]]


class Event(TypedDict):
    """One thing that happened in a step."""

    code: str
    text: str
    fields: dict[str, Any]


class Step(TypedDict):
    """An action, a roll, a draw or a deadline, as one seat saw it."""

    number: int
    seat: int | None
    action: str | None
    events: list[Event]
