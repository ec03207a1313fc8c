"""The server's answers. They are plain dicts; these types are for editors and type checkers."""

from typing import Any, Literal, NotRequired, TypedDict

from _pyramidkit_showing.data import Outcome, Step, View


class GameSummary(TypedDict):
    name: str
    title: str
    summary: str
    credits: str | None
    players: list[int]
    cooperative: bool
    real_time: bool
    bots: list[str]
    options: dict[str, Any]
    kind: str | None
    playing_minutes: list[int] | None
    playing_minutes_from: str | None
    pyramids: list[dict[str, int]]
    named_colors: list[str]
    equipment: list[str]
    featured: bool


class GameDetails(GameSummary):
    rules_markdown: str
    rules_html: str
    how_to_play: str
    how_to_play_html: str
    about_bots: dict[str, str]


class TableMade(TypedDict):
    id: str
    link: str
    maker_token: str


class SeatTaken(TypedDict):
    seat: int
    token: str | None


class SeatState(TypedDict):
    seat: int
    name: str
    kind: Literal["open", "human", "bot"]
    connected: bool
    away: bool
    ready: bool
    wins: int
    seconds_left: float | None
    deadline: float | None
    maker: bool
    kept_for: str | None


class SeatChange(TypedDict):
    seat: int
    what: Literal["left", "removed", "taken"]
    name: str
    match: int
    step: int
    by: NotRequired[str]


class TakeBack(TypedDict):
    seat: int
    waiting_for: list[int]
    declined: bool


class TakenBack(TypedDict):
    match: int
    steps: int


class Clock(TypedDict):
    move_seconds: float | None
    total_seconds: float | None
    increment_seconds: float


class LegalAction(TypedDict):
    text: str


class State(TypedDict):
    """A table as one reader sees it: a dict with the fields of the JSON API's state."""

    type: Literal["state"]
    game: str
    title: str
    real_time: bool
    status: Literal["waiting", "playing", "paused", "over", "abandoned"]
    match: int
    seat: int | None
    maker: bool
    seats: list[SeatState]
    finished: int
    fixed: list[str]
    fixed_by: str | None
    view: View
    active_seats: list[int]
    legal_actions: list[LegalAction]
    outcome: Outcome | None
    problem: str | None
    clock: Clock | None
    now: float | None
    due_in: float | None
    serious: bool
    spectators: bool
    seat_changes: list[SeatChange]
    take_back: TakeBack | None
    taken_back: list[TakenBack]
    history: NotRequired[list[Step]]
    scene: NotRequired[dict[str, Any]]
    svg: NotRequired[str]
    link: NotRequired[str]
