"""The one board: places, links and positions. Every kind of board is this, with another shape."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from math import hypot
from typing import Any, TypeVar

from .._basics.errors import unknown
from .._basics.memo import Memo
from .._basics.mistakes import mistake_here
from .._equipment.audience import Audience
from .._equipment.chance import Chance
from .._pieces import Color, Facing, Piece
from ..scene import Area, Button, Region, Spot
from . import layouts, paths
from .geometry import Direction, Geometry, Square, holds_line, lines, with_blocked
from .stacks import Stacks

P = TypeVar("P", bound=Piece)

_spots: Memo[Memo[Spot]] = Memo(64)
_areas: Memo[Area] = Memo(500)


class Board(Stacks[P]):
    """Places that each hold a stack, with links between them. ``board["a1"]`` is a top piece.

    Make one of its kinds, such as :class:`pyramidkit.Grid`. Each takes these too:

    Args:
        sides: for each seat, a place on its side. The picture then turns to face that player.
        covers: whether an opaque pyramid hides the smaller pieces under it.
        side_by_side: whether the pyramids on a place are drawn beside each other, on any card.
    """

    # A game's own kind of grid may have attributes of any name, so the public ones are methods.
    _unblocked_geometry: Geometry
    _marks_on_places: Mapping[str, tuple[str, Color | None]]  # replaced, never changed
    _sides_of_board: Sequence[str]
    _is_side_by_side: bool
    _shows_all_room = True  # or else only the vacant spots that can be picked

    def __init__(
        self,
        geometry: Geometry,
        *,
        seen_by: Audience | None = None,
        label: str = "",
        sides: Sequence[str] = (),
        covers: bool = False,
        side_by_side: bool = False,
    ) -> None:
        super().__init__(seen_by=seen_by, label=label)
        self._geometry = self._unblocked_geometry = geometry
        self._top, self._covered, self._marks_on_places = {}, {}, {}
        self._filled, self._contents_key = 0, object()
        self._has_covers, self._is_side_by_side = covers, side_by_side
        self._sides_of_board = tuple(map(self._a_place, sides))

    # Places and links.

    def places(self, region: str | None = None) -> Sequence[Square]:
        """Every place that is not blocked, as one reads the board; or those of one region."""
        geometry = self._geometry
        if region is None:
            return geometry.places
        if not geometry.blocked:
            return list(geometry.regions[region])
        return [place for place in geometry.regions[region] if place in geometry.order]

    def regions(self) -> Sequence[str]:
        """The names of the regions: a map's or a grid's, or the tiles."""
        return tuple(self._geometry.regions)

    def region_of(self, place: str) -> str | None:
        """The region that a place is in."""
        regions = self._geometry.regions
        return next((name for name in regions if place in regions[name]), None)

    def neighbors(
        self, place: str, directions: Iterable[Direction] | None = None
    ) -> Sequence[Square]:
        """The places that a link leads to from this one; or a step in one of some directions."""
        if directions is None:
            return self._geometry.exits[place]
        return self._geometry.next_to(place, directions)

    def ray(self, origin: str, direction: Direction) -> Sequence[Square]:
        """The places in a straight line from one, as far as the edge or a blocked place."""
        return self._geometry.ray(origin, direction)

    def ahead(self, origin: str, direction: Direction, steps: int = 1) -> Square | None:
        """The place so many steps along a :meth:`ray`, or None if that is too short."""
        ray = self._geometry.ray(origin, direction)
        return ray[steps - 1] if 0 < steps <= len(ray) else None

    def direction(self, origin: str, target: str) -> Direction:
        """How far one place is from another: so many to the right, and so many up."""
        cells: Mapping[Any, tuple[int, int]] = self._geometry.cells
        (x, y), (to_x, to_y) = cells[origin], cells[target]
        return to_x - x, to_y - y

    def lines(self, length: int) -> Sequence[tuple[Square, ...]]:
        """Every straight run of this many places. On squares, diagonals count too."""
        return lines(self._geometry, length)

    def has_line(self, piece: P, length: int) -> bool:
        """Whether such a piece is on top of every place in one of the :meth:`lines`."""
        held, bits = 0, self._geometry.bits
        for place, top in self._top.items():
            if top is piece:
                held |= bits.get(place, 0)
        return held.bit_count() >= length and holds_line(self._geometry, length, held)

    def distances(self, *origins: str, blocked: bool = False) -> Mapping[Square, int]:
        """The fewest steps along links to each place that can be reached from one of these.

        If ``blocked``, a way may end on a piece, but not pass it.
        """
        stops = self._top if blocked else ()
        return paths.distances(map(Square, origins), self._geometry.exits.__getitem__, stops)

    def groups(
        self,
        places: Collection[str] | None = None,
        *,
        by: Callable[[P], Hashable] | None = None,
        directions: Iterable[Direction] | None = None,
    ) -> list[list[Square]]:
        """Some places, by default those with pieces, parted into the groups that touch.

        With ``by``, only places whose top pieces are alike in that are joined.
        """
        chosen: list[Any] = list(self._field_values() if places is None else places)
        geometry, ways = self._geometry, frozenset(directions or ())
        near = geometry.all_next_to(ways) if ways else geometry.touching
        kinds = {place: by(self._top[place]) for place in chosen} if by else None
        return paths.groups(chosen, near.__getitem__, kinds)

    def bottlenecks(self, places: Sequence[str]) -> list[Square]:
        """Those of some places without any one of which their group would fall apart."""
        found = paths.bottlenecks(places, self._geometry.touching.__getitem__)
        return [Square(place) for place in places if place in found]

    def push(
        self, place: str, direction: Direction, *, most: int | None = None
    ) -> tuple[P, ...] | None:
        """Push a stack one step, with any that stand in a row before it. Gives what falls off.

        If more than ``most`` stacks would move, or a blocked place is in the way, nothing moves
        and this gives None.
        """
        line = [Square(place), *self._unblocked_geometry.ray(place, direction)]
        count = next((n for n, each in enumerate(line) if each not in self._top), len(line))
        is_full_circle = count == len(line) and self._geometry.around > 0
        if is_full_circle or (most is not None and count > most):
            return None
        if count < len(line) and line[count] in self._geometry.blocked:
            return None
        fallen: tuple[P, ...] = ()
        if count == len(line):
            count -= 1
            fallen = tuple(self.take(line[count], 0) for _ in self.stack(line[count]))
        for index in reversed(range(count)):
            self.move(line[index], line[index + 1], None)
        return fallen

    # Blocking and marking.

    def block(self, *places: str) -> None:
        """Take empty places out of play: nothing can stand on them, or move along a line past."""
        if taken := [place for place in places if place in self._top]:
            raise ValueError(f"something stands on {taken[0]}")
        self._set_blocked(self._geometry.blocked | set(map(self._a_place, places)))

    def unblock(self, *places: str) -> None:
        """Bring blocked places back into play."""
        self._set_blocked(self._geometry.blocked - set(places))

    def mark(self, place: str, text: str = "", color: Color | None = None) -> None:
        """Write on a place and tint it, or tint a region. With neither, clear it."""
        if place not in self._geometry.regions:
            self._a_place(place)
        others = {at: mark for at, mark in self._marks_on_places.items() if at != place}
        self._marks_on_places = others | ({place: (text, color)} if text or color else {})
        self._contents_key = object()

    def tint_of(self, place: str) -> Color | None:
        """The color that a place or a region is marked with."""
        return self._marks_on_places.get(place, ("", None))[1]

    def marked(self, text: str) -> list[Square]:
        """The places that have this written on them."""
        marks = self._marks_on_places
        return [at for at in self._geometry.looks if at in marks and marks[at][0] == text]

    # Setting up.

    def scatter(
        self,
        chance: Chance,
        items: Iterable[layouts.Item],
        *,
        places: Sequence[str] | None = None,
        apart: layouts.Apart | None = None,
    ) -> None:
        """Clear the board, and put a random one of the pieces or stacks on each of some places.

        No two that touch are alike in ``apart(item)``. Items that are left over go unused.
        """
        chosen = self._geometry.places if places is None else places
        self.fill(layouts.scattered(chance, items, self._geometry, chosen, apart))

    def read(
        self,
        rows: Sequence[str],
        legend: Mapping[str, layouts.Item] | None = None,
        *,
        items: Iterable[layouts.Item] | None = None,
        places: Sequence[str] | None = None,
        apart: layouts.Apart | None = None,
    ) -> dict[Square, Any]:
        """A layout for :meth:`fill`, from rows like ``R1 . B3`` as one reads the board.

        A dot is an empty place, and a ``legend`` gives other words than pyramids' own. Given
        what :meth:`scatter` takes, it refuses any layout that could not have come from that.

        Raises:
            BadInput: naming the place that is wrong.
        """
        layout = layouts.read(rows, self._rows_of_places(), legend)
        layouts.check(layout, self._geometry, items, places, apart)
        return layout

    # For fields.

    def levels(self, place: str) -> "OnePlace":
        """A zone for a field that is a level of a place's stack, counted from 0 at the bottom."""
        return OnePlace(self, place, by_level=True)

    def pieces_on(self, place: str) -> "OnePlace":
        """A zone for a field that is any one of the pieces on a place."""
        return OnePlace(self, place, by_level=False)

    # Looks.

    def data(self) -> Any:
        stacks = super().data()
        if blocked := self._geometry.blocked:
            stacks["blocked"] = [place for place in self._geometry.looks if place in blocked]
        if marks := self._marks_on_places:
            stacks["marks"] = {at: [text, c and c.value] for at, (text, c) in sorted(marks.items())}
        return stacks

    def draw(self) -> Iterable[Area]:
        # The same area and spots, from one move to the next, spare a renderer most of its work.
        key = self._kind_of_spots(), self.name, self.owner, self._contents_key
        yield _areas.get(key) or _areas.keep(key, self.area(self._spots(), **self._board_details()))

    def describe(self) -> str:
        return f"a board of {len(self._geometry.looks)} places"

    def _spots(self) -> list[Spot]:
        if (known := _spots.get(kind := self._kind_of_spots())) is None:
            known = _spots.keep(kind, Memo(4_000))
        places, contents = self._geometry.looks, (self._top, self._covered, self._marks_on_places)
        keys = zip(places, *(map(each.get, places) for each in contents), strict=True)
        return [known.get(key) or known.keep(key, self._spot_for(key[0])) for key in keys]

    def _board_details(self) -> dict[str, Any]:
        regions = tuple(
            Region(name, tuple(places), self._mark_on(name)[1])
            for name, places in self._geometry.regions.items()
        )
        return {"layout": "graph", "regions": regions}

    def _kind_of_spots(self) -> Hashable:
        """What :meth:`_spot_for` depends on, besides a place's pieces and its mark."""
        return type(self), self._geometry, self._is_side_by_side

    def _spot_for(self, place: Square) -> Spot:
        look, (mark, color) = self._geometry.looks[place], self._mark_on(place)
        figures = [piece.figure() for piece in self.stack(place)]
        beside = [each for each in figures if self._is_side_by_side and each.shape != "card"]
        return Spot(
            tuple(each for each in figures if each not in beside),
            tuple(beside),
            key=place,
            label=place,
            column=look.column,
            row=look.row,
            center=flat([look.center] if look.center else []),
            outline=flat(look.outline),
            arrows=self._arrows_on(place),
            mark=mark,
            color=color,
            blocked=place in self._geometry.blocked,
        )

    def _mark_on(self, place: str) -> tuple[str, str | None]:
        text, color = self._marks_on_places.get(place, ("", None))
        return text, color and color.value

    def _arrows_on(self, place: Square) -> tuple[str, ...]:
        geometry = self._geometry
        if geometry.links is None or not geometry.cells:
            return ()
        steps = (Board.direction(self, place, to) for to in geometry.exits.get(place, ()))
        return tuple(Facing.toward(step).value for step in steps)

    def _turns_for(self, seat: int) -> int:
        """The quarter turns that bring a seat's side nearest to the bottom."""
        looks = self._geometry.looks
        if not (side := self._side_of(seat)):
            return 0
        x, y = _middle(looks[Square(place)] for place in side)
        middle_x, middle_y = _middle(looks.values())
        x, y = x - middle_x, y - middle_y
        if hypot(x, y) < 0.1:
            return 0
        # How far down it lies after each turn; of a corner's two ways, the one on the right.
        downs = (y + x / 100, x - y / 100, -y - x / 100, -x + y / 100)
        return downs.index(max(downs))

    def _side_of(self, seat: int) -> Sequence[str]:
        return self._sides_of_board[seat : seat + 1]

    def _key_for(self, value: Any) -> str | None:
        return value if value in self._geometry.regions else None

    def _rows_of_places(self) -> Sequence[Sequence[Square]]:
        looks = self._geometry.looks
        return [list(row) for _, row in groupby(looks, key=lambda place: looks[place].row)]

    def _a_place(self, place: str) -> Square:
        if place not in self._geometry.looks:
            raise mistake_here(str(unknown("place", place, self._geometry.looks)))
        return Square(place)

    def _set_blocked(self, blocked: frozenset[Square]) -> None:
        whole = self._unblocked_geometry
        self._geometry = with_blocked(whole, blocked) if blocked else whole
        self._filled, self._contents_key = self._geometry.bits_of(self._top), object()

    def _reshape(self, geometry: Geometry) -> None:
        """Give a board that grows or is rearranged its new shape."""
        blocked, self._unblocked_geometry = self._geometry.blocked, geometry
        self._set_blocked(blocked)


class OnePlace:
    """The pieces on one place, as they are whenever one looks. A pick there is two taps."""

    def __init__(self, board: Board[Any], place: str, *, by_level: bool) -> None:
        self._board, self._place, self._by_level = board, place, by_level
        self.name = board.name

    def __iter__(self) -> Iterator[Any]:
        return iter(self._field_values())

    def _field_values(self) -> Sequence[Any]:
        stack = self._board.stack(self._place)
        return range(len(stack)) if self._by_level else stack

    def _button_for(self, value: Any) -> Button | None:
        """None for a level that is gone, as after the action."""
        if not self._by_level:
            return Button(value.figure().label, value.figure())
        if value not in self._field_values():
            return None
        figure = self._board.stack(self._place)[value].figure()
        return Button(f"level {value + 1}: {figure.label}", figure)


def flat(points: Iterable[tuple[float, float]]) -> tuple[float, ...]:
    return tuple(round(each, 3) + 0.0 for point in points for each in point)


def _middle(looks: Iterable[Any]) -> tuple[float, float]:
    points = [look.center or (look.column, look.row) for look in looks]
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)
