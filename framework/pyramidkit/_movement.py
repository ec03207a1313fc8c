"""Movement rules: where a piece on a board can go."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from ._boards.board import Board
from ._boards.geometry import DIAGONAL, ORTHOGONAL, Direction, Geometry, Square
from ._boards.shapes import HEXAGONAL
from ._pieces import SIZE_NAMES, SIZES, Color, Pyramid

KNIGHT = frozenset({(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)})

# A board that grows has ever new shapes, so what is kept for them is dropped past this.
_MOST_KEPT = 20_000

_IN_WORDS = {
    frozenset(): "along the board's links",
    HEXAGONAL: "in any of the six directions",
    ORTHOGONAL: "along a rank or a file",
    DIAGONAL: "along a diagonal",
    ORTHOGONAL | DIAGONAL: "in any of the eight directions",
    KNIGHT: "like a chess knight",
}


_Finder = Callable[[Board[Any], Square], Sequence[Square]]


class Movement(ABC):
    """A way to move. ``a | b`` allows either."""

    fixed = False
    """True if the targets never depend on what stands on the board, so they can be kept."""

    @abstractmethod
    def targets(self, board: Board[Any], origin: Square) -> Sequence[Square]:
        """The squares that can be reached from ``origin``, occupied ones too."""

    @abstractmethod
    def describe(self) -> str:
        """The rule in English."""

    def _quickest(self) -> _Finder:
        """What gives the targets, for a caller who does not mind sharing the answer."""
        return self.targets

    def __or__(self, other: "Movement") -> "Movement":
        return _Either(self, other)


_Ray = tuple[Square, ...]
# The rays from a place, the bits of the places that can block them, and the targets by those bits.
_Fan = tuple[list[_Ray], int, dict[int, tuple[Square, ...]]]


class _Straight(Movement):
    """Goes along lines, and may stop after some of the distances."""

    def __init__(self, directions: Iterable[Direction], distances: range, blocked: bool) -> None:
        self._directions = frozenset(directions)
        self._distances = distances
        self._fans: dict[tuple[Geometry, Square], _Fan] = {}
        self._kept = 0
        self.fixed = not blocked or distances.stop <= 2

    def targets(self, board: Board[Any], origin: Square) -> Sequence[Square]:
        return [*self._reach(board, origin)]

    def _quickest(self) -> _Finder:
        is_ours = self._directions and type(self).__module__ == __name__
        return self._reach if is_ours else self.targets

    def _reach(self, board: Board[Any], origin: Square) -> tuple[Square, ...]:
        try:
            rays, blocking, known = self._fans[board._geometry, origin]
        except KeyError:
            rays, blocking, known = self._fan(board._geometry, origin)
        if (found := known.get(blocking := blocking & board._filled)) is None:
            found = known[blocking] = self._along(rays, board)
        return found

    def _along(self, rays: list[_Ray], board: Board[Any]) -> tuple[Square, ...]:
        self._kept += 1
        if self._kept > _MOST_KEPT:
            self._fans, self._kept = {}, 0
        blockers = () if self.fixed else board._top
        if passed := self._distances.start - 1:
            clear = (ray for ray in rays if not any(map(blockers.__contains__, ray[:passed])))
            rays = [ray[passed:] for ray in clear]
        found: list[Square] = []
        for ray in rays:
            for square in ray:
                found.append(square)
                if square in blockers:
                    break
        return tuple(dict.fromkeys(found) if board._geometry.around else found)

    def _fan(self, geometry: Geometry, origin: Square) -> _Fan:
        if not (directions := sorted(self._directions or geometry.directions)):
            raise ValueError("this board has no straight lines; use pk.Step() for its links")
        lines = (geometry.ray(origin, direction) for direction in directions)
        rays = [ray[: self._distances[-1]] for ray in lines if ray]
        # What stands at the end of a ray blocks nothing.
        blocking = () if self.fixed else {square for ray in rays for square in ray[:-1]}
        fan = self._fans[geometry, origin] = rays, geometry.bits_of(blocking), {}
        return fan

    def _way(self) -> str:
        way = _IN_WORDS.get(self._directions, f"in the directions {sorted(self._directions)}")
        return way if self.fixed else f"{way}, over empty squares only"


class Step(_Straight):
    """One square, or ``exactly`` or ``up_to`` so many, in a straight line.

    With no ``directions`` it follows the board's links, by the shortest way, round any corner.
    If ``blocked``, the squares passed over must be empty.
    """

    def __init__(
        self,
        directions: Iterable[Direction] = (),
        *,
        exactly: int = 1,
        up_to: int | None = None,
        blocked: bool = False,
    ) -> None:
        super().__init__(directions, range(exactly, (up_to or exactly) + 1), blocked)

    def targets(self, board: Board[Any], origin: Square) -> Sequence[Square]:
        if self._directions:
            return _Straight.targets(self, board, origin)
        if self._distances.stop <= 2:
            return board._geometry.exits[origin]
        reached = Board.distances(board, origin, blocked=not self.fixed)
        return [place for place, steps in reached.items() if steps in self._distances]

    def describe(self) -> str:
        least, most = self._distances[0], self._distances[-1]
        if most == 1:
            return f"one square {self._way()}"
        distance = f"exactly {most}" if least == most else f"{least} to {most}"
        return f"{distance} squares {self._way()}"


class Slide(_Straight):
    """Any number of squares in a straight line. If ``blocked``, only as far as a piece.

    With no ``directions``, it takes those in which the board's neighbors lie.
    """

    def __init__(self, directions: Iterable[Direction] = (), *, blocked: bool = False) -> None:
        super().__init__(directions, range(1, 1000), blocked)

    def describe(self) -> str:
        return f"any number of squares {self._way()}"


class Leap(_Straight):
    """A jump by one of the offsets, over whatever lies between."""

    def __init__(self, offsets: Iterable[Direction]) -> None:
        super().__init__(offsets, range(1, 2), blocked=False)

    def describe(self) -> str:
        return f"a leap {self._way()}"


class Stay(Movement):
    """No move at all."""

    fixed = True

    def targets(self, board: Board[Any], origin: Square) -> Sequence[Square]:
        return ()

    def describe(self) -> str:
        return "no move"


class _Either(Movement):
    def __init__(self, *rules: Movement) -> None:
        self._rules = rules
        self.fixed = all(rule.fixed for rule in rules)

    def targets(self, board: Board[Any], origin: Square) -> Sequence[Square]:
        found = (square for rule in self._rules for square in rule.targets(board, origin))
        return list(dict.fromkeys(found))

    def describe(self) -> str:
        return ", or ".join(rule.describe() for rule in self._rules)


_Table = dict[Square, tuple[Square, ...] | None]


class ByPiece(Movement):
    """A rule chosen by the top piece on the square being left: the mover, or its terrain."""

    def __init__(self) -> None:
        self._tables: dict[Geometry, dict[Any, _Table]] = {}
        self._finders: dict[Any, _Finder] = {}

    @abstractmethod
    def rule_for(self, piece: Any) -> Movement:
        """The rule that this piece gives."""

    def targets(self, board: Board[Any], origin: Square) -> Sequence[Square]:
        try:
            found = self._tables[board._geometry][board._top[origin]][origin]
        except KeyError:
            found = self._compile(board, board[origin])[origin]
        if found is None:
            return self._finders[board._top[origin]](board, origin)
        return found

    def describe_for(self, piece: Any) -> str:
        """In English, the one rule that this piece gives."""
        return self._innermost(piece).describe()

    def _innermost(self, piece: Any) -> Movement:
        rule: Movement = self
        while isinstance(rule, ByPiece):
            rule = rule.rule_for(piece)
        return rule

    def _compile(self, board: Board[Any], piece: Any) -> _Table:
        """For every square, the piece's targets; or None, if they depend on the position."""
        rule = self._innermost(piece)
        self._finders[piece] = rule._quickest()
        places = board._geometry.places
        table = {at: tuple(rule.targets(board, at)) if rule.fixed else None for at in places}
        if len(self._tables) * len(places) > _MOST_KEPT:
            self._tables.clear()
        self._tables.setdefault(board._geometry, {})[piece] = table
        return table


class ByColor(ByPiece):
    """A rule for each color of pyramid. The other colors do not move."""

    def __init__(self, rules: Mapping[Color, Movement]) -> None:
        super().__init__()
        self._rules = dict(rules)

    def rule_for(self, piece: Pyramid) -> Movement:
        return self._rules.get(piece.color) or Stay()

    def describe(self) -> str:
        return "; ".join(f"{color}: {rule.describe()}" for color, rule in self._rules.items())


class BySize(ByPiece):
    """A rule for each size of pyramid."""

    def __init__(self, *, small: Movement, medium: Movement, large: Movement) -> None:
        super().__init__()
        self._rules = dict(zip(SIZES, (small, medium, large), strict=True))

    def rule_for(self, piece: Pyramid) -> Movement:
        return self._rules[piece.size]

    def describe(self) -> str:
        sizes = (f"{SIZE_NAMES[size]}, {rule.describe()}" for size, rule in self._rules.items())
        return "; ".join(sizes)
