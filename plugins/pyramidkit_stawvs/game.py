"""Stawvs: move a cap like a queen over the pyramids, and take one that it can reach."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path
from typing import Literal

import pyramidkit as pk
from pyramidkit import Pyramid, Square
from pyramidkit.boards import COMPASS
from pyramidkit.pyramids import trio_points

game = pk.Game(
    "stawvs",
    players=(2, 3, 4),
    summary="Roam a field of pyramids and collect trios, while the holes close in on you.",
    credits=pk.Credits("Russ Williams"),
    facts=pk.Facts(
        kind="strategy",
        minutes=(20, 40),
        trios=5,
        colors=4,
        equipment=["a chessboard", "three caps for each player, in a color of their own"],
    ),
    rules=Path(__file__).with_name("rules.md"),
)

BOARD = pk.Grid[Pyramid](8, 8)
PYRAMIDS = pk.stashes(pk.RED, pk.BLUE, pk.GREEN, pk.YELLOW)
HOLES: dict[str, Sequence[str]] = {"corners": BOARD.corners, "center": ("d4", "d5", "e4", "e5")}
DIRECTIONS = [way.direction for way in COMPASS]


def read_layout(rows: Sequence[str]) -> dict[Square, Pyramid]:
    layout = BOARD.read(rows)
    if Counter(layout.values()) != Counter(PYRAMIDS):
        raise pk.BadInput("a layout has five of each size in R, B, G and Y, and four dots")
    return layout


@game.options
class Options(pk.Options):
    holes: Literal["corners", "center", "random"] = pk.option(
        "corners", "Which four squares start empty."
    )
    layout: tuple[str, ...] | None = pk.option(
        None,
        "A fixed deal: eight rows like '. R1 B2 G3 Y1 R2 R3 .', rank 8 first.",
        check=read_layout,
    )
    take_origin: bool = pk.option(False, "You take the pyramid that your cap has just left.")
    final_take: bool = pk.option(True, "The pyramids under your caps count for you.")
    caps: Literal[3, 2] = pk.option(3, "How many caps each player has.")


@game.table
class Field(pk.Table):
    options: Options
    timing = pk.Turns(steps=None, judge_first=True)
    board = BOARD
    colors = pk.SeatColors(pk.BLACK, pk.WHITE, pk.PURPLE, pk.ORANGE)
    caps = pk.PerSeat(pk.Bank[Pyramid](aside="while empty"))
    collections = pk.PerSeat(pk.Bank[Pyramid](label="collection"))
    passed = pk.Flags()
    moved: tuple[Square, Square] | None = pk.public(None)  # from and to, in this turn

    def setup(self, chance: pk.Chance) -> None:
        if self.options.layout is not None:
            self.board.fill(read_layout(self.options.layout))
        else:
            holes = HOLES.get(self.options.holes) or chance.sample(BOARD.squares, 4)
            places = [square for square in BOARD.squares if square not in holes]
            self.board.scatter(chance, PYRAMIDS, places=places)
        for seat in self.seats:
            self.caps[seat].add(*[self.cap(seat)] * self.options.caps)

    def start_turn(self, seat: int) -> None:
        self.moved = None
        if seat in self.passed:
            self.timing.end_turn()

    def scores(self) -> list[int]:
        return [trio_points([*self.collections[seat], *self.claimed(seat)]) for seat in self.seats]

    def claimed(self, seat: int) -> list[Pyramid]:
        return [self.board.stack(at)[0] for at in self.capped(seat) if self.options.final_take]

    def cap(self, seat: int) -> Pyramid:
        return Pyramid(self.colors[seat], pk.SMALL)

    def capped(self, seat: int) -> list[Square]:
        return self.board.squares_of(self.cap(seat))

    def is_open(self, square: Square) -> bool:
        return len(self.board.stack(square)) == 1

    def reach(self, origin: Square) -> list[Square]:
        rays = (self.board.ray(origin, direction) for direction in DIRECTIONS)
        return [square for ray in rays for square in takewhile(self.is_open, ray)]

    def prizes(self) -> list[Square]:
        if self.moved is None:
            return []
        origin, target = self.moved
        return [origin] if self.options.take_origin else self.reach(target)


@game.action(
    "cap {square}",
    pk.requires("caps-first", "your caps are all placed", lambda field, seat: field.caps[seat]),
    says="{seat} puts a cap on {square}",
)
class Cap(pk.Action):
    """Put one of your caps on a pyramid that has none."""

    square: Square = pk.among(
        BOARD.squares, "open", "there is no square {square}", ask="Put a cap on a pyramid"
    ).only_if(Field.is_open, "open", "{square} has no pyramid without a cap")

    def apply(self, field: Field, seat: int) -> None:
        field.board.put(self.square, field.caps[seat].take(field.cap(seat)))
        field.timing.end_turn()


@game.action(
    "move {origin}-{target}",
    pk.requires("caps-first", "place your caps first", lambda field, seat: not field.caps[seat]),
    pk.requires("take", "you have moved; now take a pyramid", lambda field: not field.moved),
    says="{seat} moves the cap on {origin} to {target}",
)
class Move(pk.Action):
    """Move one of your caps in a straight line, over pyramids that have no cap."""

    origin: Square = pk.among(
        Field.capped, "own-cap", "you have no cap on {origin}", ask="Pick a cap"
    )
    target: Square = pk.among(
        Field.reach, "reach", "{target} is not in reach of {origin}", ask="Move it where?"
    )

    def apply(self, field: Field, seat: int) -> None:
        field.board.move(self.origin, self.target)
        field.moved = self.origin, self.target


@game.action("take {square}", says="{seat} takes the pyramid on {square}")
class Take(pk.Action):
    """After moving a cap, collect a pyramid that it could move to."""

    square: Square = pk.among(
        Field.prizes, "take", "no cap that you have just moved can take {square}", ask="Take which?"
    )

    def apply(self, field: Field, seat: int) -> None:
        field.collections[seat].add(field.board.take(self.square))
        field.timing.end_turn()


@game.action(
    "pass",
    pk.last_resort("must-move", "you may pass only when no cap of yours can move"),
    says="{seat} passes for good",
)
class Pass(pk.Action):
    """When none of your caps can move, pass. You have no more turns."""

    def apply(self, field: Field, seat: int) -> None:
        field.passed.add(seat)
        field.timing.end_turn()


@game.ending("all-passed")
def all_passed(field: Field) -> pk.Verdict | None:
    """Every player has passed."""
    is_over = all(seat in field.passed for seat in field.seats_in)
    return pk.highest(field.scores()) if is_over else None
