"""The JSON that goes in and out. The OpenAPI document is made from these."""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from _pyramidkit_showing.data import Outcome, Step, View
from pyramidkit.scene import Scene

from .._tables.journal import Status

Extra = Literal["history", "scene", "controls", "svg", "link"]
Count = Annotated[int, Meta(ge=0, le=2**31 - 1)]
Notation = Annotated[str, Meta(max_length=1000)]
ActionId = Annotated[str, Meta(max_length=200)]
Token = Annotated[str, Meta(pattern="^[0-9A-Za-z_-]{32,100}$")]
SceneFormat = Annotated[int, Meta(ge=1, le=2)]
Data = dict[str, Any]

# Requests.


class Strict(Struct, forbid_unknown_fields=True):
    pass


class Clock(Strict):
    """The time that people have for their turns: for each, for all in a match, or both."""

    move_seconds: float | None = None
    total_seconds: float | None = None
    increment_seconds: float = 0


class NewTable(Strict):
    game: str
    players: Count | None = None
    options: Data | None = None
    seed: int | None = None
    clock: Clock | None = None
    serious: bool = False
    spectators: bool = True


class NewSeat(Strict):
    name: str | None = None
    seat: int | None = None
    bot: str | None = None
    token: Token | None = None


class NewAction(Strict):
    action: Notation
    id: ActionId | None = None
    careful: bool = False


class Resignation(Struct):  # not strict, as the first release ignored any body
    play_on: bool = False
    match: Count | None = None


class TakeBackWish(Strict):
    match: Count | None = None


class TakeBackAnswer(Strict):
    agree: bool


class NewMatch(Strict):
    options: Data | None = None
    seed: int | None = None


class PictureQuery(Struct):
    width: Count = 720


class SceneQuery(PictureQuery):
    include: tuple[Extra, ...] = ()
    scene_format: SceneFormat = 1


class StateQuery(SceneQuery):
    since: Count = 0


class Picks(Strict):
    picks: Annotated[list[Notation], Meta(min_length=1, max_length=50)]


class MatchQuery(Struct):
    match: Count | UnsetType = UNSET


class FrameQuery(SceneQuery):
    match: Count | UnsetType = UNSET


# Answers.


class Done(Struct):
    """The change is made and stored."""


class ProblemDocument(Struct):
    """An error, after RFC 9457."""

    type: str
    title: str
    status: int
    detail: str
    code: str


class Health(Struct):
    status: Literal["ok"]


class GameSummary(Struct):
    name: str
    title: str
    summary: str
    credits: str | None
    players: list[int]
    cooperative: bool
    real_time: bool
    bots: list[str]
    options: Annotated[Data, Meta(description="A JSON Schema of the game's options.")]
    kind: str | None
    playing_minutes: list[int] | None
    playing_minutes_from: Annotated[str | None, Meta(description="None if it is an estimate.")]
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


class Games(Struct):
    games: list[GameSummary]


class TableMade(Struct):
    id: str
    link: str
    maker_token: str


class SeatTaken(Struct):
    seat: int
    token: str | None


class Hint(Struct):
    action: str


class WhyNot(Struct):
    """Both are null if no rule is against the pick."""

    rule: str | None
    reason: str | None


class SeatState(Struct):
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


class SeatChange(Struct):
    """A seat was vacated by its player or by the maker, or was taken again after that."""

    seat: int
    what: Literal["left", "removed", "taken"]
    name: str
    match: int
    step: int
    by: str | UnsetType = UNSET


class TakeBack(Struct):
    """A seat asks to take its last move back."""

    seat: int
    waiting_for: list[int]
    declined: bool


class TakenBack(Struct):
    """A match went on under the next number, with this many of its steps."""

    match: int
    steps: int


class LegalAction(Struct):
    text: str


class Shown(Struct, kw_only=True):
    view: View
    history: list[Step] | UnsetType = UNSET
    scene: Scene | UnsetType = UNSET
    svg: str | UnsetType = UNSET


class Frame(Shown, kw_only=True):
    """One moment of a finished match."""

    frame: int
    frames: int


class State(Shown, kw_only=True, tag="state"):
    """A table as one reader sees it."""

    game: str
    title: str
    real_time: bool
    status: Status
    match: int
    seat: int | None
    maker: bool
    seats: list[SeatState]
    finished: int
    fixed: tuple[str, ...]
    fixed_by: str | None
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
    link: str | UnsetType = UNSET
