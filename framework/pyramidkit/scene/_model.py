"""The data of a scene. It speaks of layouts and pieces, never of a game."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property
from itertools import groupby
from operator import attrgetter
from typing import Any, Literal, TypeVar

import attrs

from .._basics.errors import BadInput, either, quoted
from .._basics.plain import plain, structure

Shape = Literal["pyramid", "card", "die", "marker", "swatch", "hidden"]
Layout = Literal["grid", "row", "graph"]

NEWEST_FORMAT = 2
WAYS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")
_LETTERS = {"black": "K", "clear": "L", "pink": "I", "gray": "A"}
_PLAIN = frozenset({str, int, float, bool, type(None)})
T = TypeVar("T")


def _added(default: T) -> T:
    """A field that format 1 lacks. A scene equals itself read back from either format."""
    return attrs.field(default=default, eq=False, kw_only=True, metadata={"format": 2})


def _can_be_drawn(figure: object, field: object, facing: str) -> None:
    if facing != "upright" and facing not in WAYS:
        raise BadInput(f"nothing can be drawn facing {quoted(facing)}; use upright, {either(WAYS)}")


@attrs.frozen
class Emblem:
    """A pyramid pictured on a card or on the face of a die."""

    size: int
    color: str | None = None
    ways: tuple[str, ...] = ()
    """Arrows that lead away from it: ``north`` and so on."""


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
    facing: str = attrs.field(default="upright", validator=_can_be_drawn)
    """``upright``, or the way that a lying pyramid points: ``north``, ``northeast`` and so on."""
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

    @cached_property
    def _exact(self) -> str:
        """A key to remember drawings by. Equality will not do, as it leaves out newer fields."""
        return repr(_fields_of(Figure)(self))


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
    center: tuple[float, ...] = _added(())
    """On a board that is no grid, its x and y: right and down, with neighbors about 1 apart."""
    outline: tuple[float, ...] = _added(())
    """Its corners, as x, y, x, y and so on. Without any it is a square, or round on a map."""
    arrows: tuple[str, ...] = _added(())
    """The ways out of it, such as ``north``, where they are drawn on the place itself."""
    mark: str = _added("")
    """A word or a sign that is written on it."""
    color: str | None = _added(None)
    blocked: bool = _added(False)
    """Whether it is out of play."""
    vacant: bool = _added(False)
    """Whether it is only room on the table, where a card or a tile could go."""

    @cached_property
    def _ground(self) -> str:
        """Like a figure's ``_exact``, for the place without what is on it."""
        return repr(_fields_of(Spot, "stack", "visitors")(self))

    @cached_property
    def _exact(self) -> str:
        return self._ground + self._figures

    @cached_property
    def _figures(self) -> str:
        return "|".join(["".join([f._exact for f in some]) for some in (self.stack, self.visitors)])

    @cached_property
    def _is_owned(self) -> bool:
        """Whether it is drawn with a player's name or sign."""
        return {self.owner, *(each.owner for each in self.stack + self.visitors)} != {None}

    @cached_property
    def _picks(self) -> frozenset[str | None]:
        return frozenset((self.key, *self._figure_keys))

    @cached_property
    def _figure_keys(self) -> tuple[str, ...]:
        return tuple(each.key for each in self.stack + self.visitors if each.key)

    @cached_property
    def _shapes(self) -> tuple[Shape, ...]:
        return tuple(each.shape for each in self.stack)


@attrs.frozen
class Region:
    """Some spots of a board that belong together: a continent, a tile."""

    key: str
    """The pick that chooses it, which is also its name."""
    spots: tuple[str, ...]
    """Their keys."""
    color: str | None = None


@attrs.frozen
class Area:
    """A zone of the table, laid out in one of a few general ways.

    A ``grid`` puts each spot at its column and row. A ``row`` runs left to right, and wraps.
    A ``graph`` puts each spot at its ``center``, or failing that at its column and row, or only
    on its row if no spot has a column. It joins the spots that ``links`` pairs by key.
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
    one_way: tuple[tuple[str, ...], ...] = _added(())
    """Those of the links that lead only from their first spot to their second."""
    regions: tuple[Region, ...] = _added(())
    wraps: bool = _added(False)
    """Whether a link that spans most of the width goes round the back, as on a map of the world."""
    length: int = _added(0)
    """Of a row with gaps, how many places it has with them."""
    turns: int = _added(0)
    """How many quarter turns clockwise bring the reader's side to the bottom."""

    @property
    def _ground(self) -> object:
        """A key for all of it but its spots."""
        return _fields_of(Area, "spots")(self)

    @cached_property
    def _picks(self) -> frozenset[str | None]:
        regions: frozenset[str | None] = frozenset(region.key for region in self.regions)
        return regions.union(*map(attrgetter("_picks"), self.spots))

    @cached_property
    def _exact_spots(self) -> tuple[str, ...]:
        return tuple(map(attrgetter("_exact"), self.spots))

    @cached_property
    def _indexes(self) -> dict[str | None, int]:
        return {spot.key: index for index, spot in enumerate(self.spots)}

    @cached_property
    def _with_keyed_pieces(self) -> list[Spot]:
        """The spots on which a key stands for a piece, and not for a place."""
        return [spot for spot in self.spots if spot._figure_keys or (spot.key and not spot.label)]

    @cached_property
    def _has_tokens(self) -> bool:
        shapes = set(map(attrgetter("_shapes"), self.spots))
        return any(shape != "card" for some in shapes for shape in some)

    @property
    def is_board(self) -> bool:
        """Whether its spots are places with positions: a grid with headings, or such a graph."""
        spots = self.spots
        if self.layout != "graph":
            return self.layout == "grid" and bool(spots and (self.columns or self.rows))
        cells = {(spot.column, spot.row) for spot in spots}
        has_columns = any(spot.column for spot in spots) and len(cells) == len(spots)
        return has_columns or (bool(spots) and all(len(spot.center) == 2 for spot in spots))

    def turned(self) -> "Area":
        """The area as its reader sits at it: places, headings, arrows and pyramids all turned."""
        area = self
        for _ in range(self.turns % 4):
            rows = 1 + max((spot.row for spot in area.spots), default=0)
            spots = tuple(_quarter_turned(spot, max(rows, len(area.rows))) for spot in area.spots)
            area = attrs.evolve(area, spots=spots, columns=area.rows[::-1], rows=area.columns)
        return attrs.evolve(area, turns=0)


@cache
def _fields_of(kind: type, *left_out: str) -> Callable[[Any], Any]:
    return attrgetter(*(each.name for each in attrs.fields(kind) if each.name not in left_out))


def letter(color: str | None) -> str:
    """What stands for a color in notation."""
    return _LETTERS.get(color or "") or (color or "")[:1].upper()


def folded(figures: Sequence[Figure]) -> list[Figure]:
    """Pieces that lie face down on each other are one figure with a count."""
    fewer = []
    for back, run in groupby(
        figures, lambda each: each.shape == "hidden" and not each.key and each
    ):
        alike = list(run)
        fewer += [attrs.evolve(back, count=sum(each.count for each in alike))] if back else alike
    return fewer


def turned_way(facing: str, turns: int) -> str:
    return WAYS[(WAYS.index(facing) + 2 * turns) % 8] if facing in WAYS else facing


def turned_figures(figures: tuple[Figure, ...], turns: int) -> tuple[Figure, ...]:
    return tuple(
        each
        if (way := turned_way(each.facing, turns)) == each.facing
        else attrs.evolve(each, facing=way)
        for each in figures
    )


def _quarter_turned(spot: Spot, rows: int) -> Spot:
    def points(flat: tuple[float, ...]) -> tuple[float, ...]:
        return tuple(each for x, y in zip(flat[::2], flat[1::2], strict=True) for each in (-y, x))

    return attrs.evolve(
        spot,
        stack=turned_figures(spot.stack, 1),
        visitors=turned_figures(spot.visitors, 1),
        column=rows - 1 - spot.row,
        row=spot.column,
        center=points(spot.center),
        outline=points(spot.outline),
        arrows=tuple(turned_way(each, 1) for each in spot.arrows),
    )


@attrs.frozen
class Button:
    """A pick that is no place on the table, but has a picture: a level of a stack, a facing."""

    key: str
    figure: Figure
    """As the reader sees it, so already turned with the board."""
    column: int | None = None
    """With ``row``, its place in a compass rose of 3 by 3."""
    row: int | None = None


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
    """The picks that show where the last action took place."""
    real_time: bool = False
    over: bool = False
    format: int = attrs.field(default=1, eq=False)
    """The format that it was read from."""
    buttons: tuple[Button, ...] = _added(())
    """Pictures for some of the picks that are buttons."""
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
        return [each if type(each) in _PLAIN else _written(each, format) for each in part]
    if (keys := _keys(part.__class__, format)) is None:
        return plain(part)
    return {
        key: each if type(each := getattr(part, key)) in _PLAIN else _written(each, format)
        for key in keys
    }


@cache
def _keys(kind: type, format: int) -> list[str] | None:
    if not attrs.has(kind):
        return None
    return [each.name for each in attrs.fields(kind) if each.metadata.get("format", 1) <= format]
