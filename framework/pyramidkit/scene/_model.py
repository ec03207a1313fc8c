"""The data of a scene. It speaks of layouts and pieces, never of a game."""

from typing import Any, Literal

import attrs

from .._basics.plain import plain, structure

Shape = Literal["pyramid", "card", "die", "marker", "swatch", "hidden"]
Layout = Literal["grid", "row", "graph"]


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
    picks: tuple[str, ...]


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
    format: int = 1

    def to_dict(self) -> dict[str, Any]:
        """The scene as JSON-ready data."""
        data: dict[str, Any] = plain(self)
        return data

    @classmethod
    def from_dict(cls, data: object) -> "Scene":
        """The scene that :meth:`to_dict` wrote."""
        return structure(data, cls, "scene")
