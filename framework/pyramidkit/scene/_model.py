"""The data of a scene. It speaks of layouts and pieces, never of a game."""

from collections.abc import Sequence
from functools import cache
from typing import Any, Literal, TypeVar

import attrs

from .._basics.errors import BadInput, quoted
from .._basics.plain import plain, structure

Shape = Literal["pyramid", "card", "die", "marker", "swatch", "hidden"]
Layout = Literal["grid", "row", "graph"]

NEWEST_FORMAT = 2
T = TypeVar("T")


def _added(default: T) -> T:
    """A field that format 1 lacks. A scene equals itself read back from either format."""
    return attrs.field(default=default, eq=False, kw_only=True, metadata={"format": 2})


@attrs.frozen
class Emblem:
    """A pyramid pictured on a card or on the face of a die."""

    size: int
    color: str | None = None


@attrs.frozen
class Figure:
    """One thing to draw."""

    shape: Shape
    label: str
    """What it is in words, for screen readers: "small red"."""
    text: str = ""
    """What is written on it or stands for it: ``R1``, or the face of a die."""
    color: str | None = None
    size: int | None = None
    facing: str = "upright"
    """``upright``, or the way that a lying pyramid points: north, east, south or west."""
    owner: int | None = None
    count: int = 1
    """How many of these there are in this place."""
    key: str | None = None
    """The pick that chooses this figure, if it can be picked apart from its spot."""
    symbol: str = _added("")
    """A picture to show, if the frontend has one of that name. On a die: ``atom``, ``bolt``,
    ``split``, ``pyramids``, ``arrow``, ``recycle``, or ``spot`` for a patch of its color. A card
    may be a ``playing-card``, and what is hidden a ``pyramid`` or a ``die``."""
    emblems: tuple[Emblem, ...] = _added(())
    """On a card, one on the other from the bottom up; on a die, side by side."""


@attrs.frozen
class Spot:
    """A place in an area: a square, a tower, a star system, a slot in a hand."""

    stack: tuple[Figure, ...] = ()
    """What stands here, one on the other, from the bottom up."""
    visitors: tuple[Figure, ...] = ()
    """What stands around the stack, side by side."""
    key: str | None = None
    """The pick that chooses this spot."""
    label: str = ""
    column: int = 0
    """Counted from the left in a grid. In a row, rising columns may leave gaps, so that in
    real time nothing moves from under a finger."""
    row: int = 0
    """Counted from the top, in a grid or a graph."""
    owner: int | None = None


@attrs.frozen
class Area:
    """A zone of the table, laid out in one of a few general ways.

    A ``grid`` puts each spot at its column and row. A ``row`` runs left to right, and wraps.
    A ``graph`` puts each spot on its row, and joins the spots that ``links`` pairs by key.
    """

    name: str
    label: str
    layout: Layout
    spots: tuple[Spot, ...]
    owner: int | None = None
    columns: tuple[str, ...] = ()
    """A grid's headings, from the left."""
    rows: tuple[str, ...] = ()
    """A grid's headings, from the top."""
    links: tuple[tuple[str, ...], ...] = ()


@attrs.frozen
class Player:
    """A seat, as everyone at the table sees it."""

    seat: int
    name: str
    active: bool
    score: int | None = None
    badges: tuple[str, ...] = ()
    """A few words each, such as "ready"."""
    result: str | None = None
    out: bool = _added(False)
    """Whether it has left, or been put out."""


@attrs.frozen
class Note:
    """A public fact that has no piece to show it, such as the moves left."""

    label: str
    text: str


@attrs.frozen
class Choice:
    """A legal action, and the picks by which a pointer makes it.

    A pick that is the key of a spot or a figure means tapping that. Any other is a button
    with the pick as its text.
    """

    text: str
    """The action in notation."""
    picks: tuple[str, ...]
    words: str = _added("")
    """The action in a sentence, if the game has one for it."""
    prompts: tuple[str, ...] = _added(())
    """For each pick, the words that ask for it, or none. Empty if no pick has any."""
    stages: tuple[int, ...] = _added(())
    """For each pick a number, if some may be made in any order: those that share a number."""

    def after(self, made: Sequence[str]) -> tuple[str, ...] | None:
        """The picks that may follow these: none once it is made, and None if they lead elsewhere.

        >>> Choice("give R1 G2", ("R1", "G2", "give"), stages=(0, 0, 1)).after(["G2"])
        ('R1',)
        """
        left = list(zip(self.stages or range(len(self.picks)), self.picks, strict=True))
        for pick in made:
            if not left or (left[0][0], pick) not in left:
                return None
            left.remove((left[0][0], pick))
        return tuple(pick for stage, pick in left if stage == left[0][0])


@attrs.frozen
class Scene:
    """All that one seat, or a spectator, sees at one moment."""

    title: str
    status: str
    """Who may act, or how the match ended, in a sentence."""
    areas: tuple[Area, ...]
    seat: int | None = None
    players: tuple[Player, ...] = ()
    notes: tuple[Note, ...] = ()
    choices: tuple[Choice, ...] = ()
    marked: tuple[str, ...] = ()
    """The picks of the last action."""
    real_time: bool = False
    over: bool = False
    format: int = attrs.field(default=1, eq=False)
    """The format that it was read from."""
    others_play_on: bool = _added(False)
    """Whether the match would go on if this seat left it."""

    def to_dict(self, format: int = 1) -> dict[str, Any]:
        """The scene as JSON-ready data.

        Format 1 never gains a key. Format 2 has every field, and may gain more.
        """
        if format not in range(1, NEWEST_FORMAT + 1):
            raise BadInput(f"a scene's format is 1 to {NEWEST_FORMAT}, not {quoted(format)}")
        data: dict[str, Any] = _written(self, format)
        return data | {"format": format}

    @classmethod
    def from_dict(cls, data: object) -> "Scene":
        """The scene that :meth:`to_dict` wrote. Keys that a later release has added are ignored."""
        return structure(data, cls, "scene", strict=False)


def _written(part: Any, format: int) -> Any:
    if isinstance(part, tuple):
        return [_written(each, format) for each in part]
    if (keys := _keys(part.__class__, format)) is None:
        return plain(part)
    return {key: _written(getattr(part, key), format) for key in keys}


@cache
def _keys(kind: type, format: int) -> list[str] | None:
    if not attrs.has(kind):
        return None
    return [each.name for each in attrs.fields(kind) if each.metadata.get("format", 1) <= format]
