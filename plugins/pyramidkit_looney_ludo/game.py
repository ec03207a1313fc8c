"""Looney Ludo: bring your three pyramids home, over tiles that move and turn."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from pathlib import Path
from typing import Annotated, Literal, get_args

import pyramidkit as pk
from pyramidkit import Pyramid
from pyramidkit.boards import Cell, Place
from pyramidkit.dice import Dice

from . import layouts

game = pk.Game(
    "looney-ludo",
    players=(2, 3, 4, 5, 6),
    summary="Nest your three pyramids on your goal, over tiles that move and turn.",
    credits=pk.Credits("Andrew Looney", 2006, "Published by Looney Labs."),
    facts=pk.Facts(
        kind="race",
        minutes=(10, 30),
        trios=1,
        colors=lambda players: players,
        equipment=[
            "a tile for each player, and at least four",
            "two ordinary dice",
            "the Treehouse die",
        ],
    ),
    rules=Path(__file__).with_name("rules.md"),
)

TIP_POINTS = 7
ON_STEPS = ("TIP", "DIG")  # the faces that leave the tiles alone
TURNS = ("keep", "right", "around", "left")  # by quarter turns clockwise

Face = Literal["TIP", "DIG", "SWAP", "HOP", "AIM"]
Tile = Literal["A", "B", "C", "D", "E", "F"]
Turn = Annotated[int, pk.OneOf(**{word: turns for turns, word in enumerate(TURNS)})]
Level = Annotated[int, pk.OneOf(**{str(level + 1): level for level in range(18)})]


@game.options
class Options(pk.Options):
    martian_coasters: bool = pk.option(False, "Roll one number die, as in Martian Coasters.")


@game.table
class Ludo(pk.Table):
    options: Options
    timing = pk.Turns(steps=None)
    board = pk.depending(layouts.tiles)
    colors = pk.SeatColors(pk.RED, pk.BLUE, pk.GREEN, pk.YELLOW, pk.PURPLE, pk.ORANGE)
    numbers = Dice(pk.Die(), pk.Die(), label="number dice")
    die = pk.Die(*get_args(Face), "WILD", label="Treehouse die")
    retired = pk.Row[Pyramid](aside=True)
    points: int = pk.public(0, "points left")
    spent: int = pk.public(0)
    used: Face | None = pk.public(None, "die used for")

    def setup(self, chance: pk.Chance) -> None:
        self.numbers.count = 1 if self.options.martian_coasters else 2
        for tile, stack in layouts.stacks(len(self.seats)).items():
            for seat, size in stack:
                self.board.put(f"{tile}5", Pyramid(self.colors[seat], size))
        for seat in self.seats:
            self.board.mark(self.home(seat), color=self.colors[seat])
            self.board.mark(self.goal(seat), "goal", self.colors[seat])

    def start_turn(self, seat: int) -> None:
        self.spent, self.used = 0, None
        self.roll(self.die, seat)
        self.roll(self.numbers, seat, then=Ludo.count_points)

    def count_points(self, seat: int, faces: Sequence[int]) -> None:
        self.points = max(faces)
        if self.die.face in ON_STEPS:  # they can only help
            self.use(self.die.face)

    def use(self, face: Face) -> None:
        self.used = face
        if face == "TIP":
            self.points = TIP_POINTS - self.spent

    def tidy_after(self, seat: int) -> None:
        for square in list(self.board):
            own = [each for each in self.board.stack(square) if each.color is self.colors[seat]]
            self.retired.add(*(self.board.take(square, each) for each in own))

    def home(self, seat: int) -> str:
        return layouts.homes(len(self.seats))[seat]

    def goal(self, seat: int) -> str:
        return f"{self.home(seat)}5"

    def can_reroll(self) -> bool:
        has_begun = self.spent or (self.used and self.die.face not in ON_STEPS)
        return self.numbers[0].face == self.numbers[1].face and not has_begun

    def spend(self, pyramid: Pyramid) -> None:
        self.points -= pyramid.size
        self.spent += pyramid.size

    def covered(self, square: Place) -> range:
        return range(len(self.board.stack(square)) - 1)

    def exits(self, square: Place) -> Sequence[Place]:
        return self.board.neighbors(square)

    def tiles(self) -> Sequence[str]:
        return self.board.regions()

    def room(self, tile: str) -> Sequence[Cell]:
        return self.board.room_for(tile)

    def changes(self, tile: str, cell: Cell, turn: int) -> bool:
        return turn != 0 or cell != self.board.where(tile)[0]

    def aims(self) -> Sequence[tuple[int, ...]]:
        return ways_to_aim(len(self.tiles()))

    def turned(self, tile: str, turn: int, cell: str = "") -> tuple[str, int]:
        now_on, turns = self.board.where(tile)
        return cell or now_on, turns + turn


@cache
def ways_to_aim(tiles: int) -> tuple[tuple[int, ...], ...]:
    return tuple(turns for turns in product(range(len(TURNS)), repeat=tiles) if any(turns))


def may_step(ludo: Ludo, seat: int, square: Place, level: int = -1) -> bool:
    return ludo.used == "DIG" or ludo.board.stack(square)[level].color is ludo.colors[seat]


def can_pay(ludo: Ludo, square: Place, level: int = -1) -> bool:
    return ludo.board.stack(square)[level].size <= ludo.points


SQUARE = pk.within(Ludo.board, "own-piece", "nothing stands on {square}", ask="Pick a pyramid")
NOT_YOURS, TOO_DEAR = "that pyramid is not yours", "you have too few points for that pyramid"


@game.action("{square}-{target}", says="{seat} moves from {square} to {target}")
class Move(pk.Action):
    """Move a top pyramid one square, along an arrow. It costs the pyramid's size."""

    square: Place = SQUARE.only_if(
        lambda ludo, seat, square: may_step(ludo, seat, square), "own-piece", NOT_YOURS
    ).only_if(lambda ludo, square: can_pay(ludo, square), "points", TOO_DEAR)
    target: Place = pk.among(
        Ludo.exits, "arrows", "no arrow leads from {square} to {target}", ask="Where to?"
    )

    def apply(self, ludo: Ludo, seat: int) -> None:
        ludo.spend(ludo.board[self.square])
        ludo.board.move(self.square, self.target)


@game.action("{square}^{level}", says="{seat} climbs from level {level} on {square}")
class Climb(pk.Action):
    """Raise a covered pyramid by one level, counted from 1 at the bottom. It costs its size."""

    square: Place = SQUARE
    level: Level = (
        pk.among(
            Ludo.covered,
            "climb",
            "{square} has no covered pyramid at level {level}",
            ask="Which one climbs?",
            zone=lambda ludo, square: ludo.board.levels(square),
        )
        .only_if(may_step, "own-piece", NOT_YOURS)
        .only_if(can_pay, "points", TOO_DEAR)
    )

    def apply(self, ludo: Ludo, seat: int) -> None:
        ludo.spend(climber := ludo.board.take(self.square, self.level))
        ludo.board.put(self.square, climber, self.level + 1)


def rolled(face: str) -> tuple[pk.Condition, ...]:
    return (
        pk.requires(
            "the-die", f"you did not roll {face}", lambda ludo: ludo.die.face in (face, "WILD")
        ),
        pk.requires("the-die", "you have used the Treehouse die", lambda ludo: not ludo.used),
    )


@game.action("swap {tiles}", *rolled("SWAP"), says="{seat} swaps tiles {tiles}", opens_with="swap")
class Swap(pk.Action):
    """Let two tiles change places."""

    tiles: tuple[Tile, ...] = pk.among(
        Ludo.tiles, "swap", "name two tiles", ask="Pick tiles to swap", zone=Ludo.board, count=2
    )

    def apply(self, ludo: Ludo, seat: int) -> None:
        ludo.use("SWAP")
        ludo.board.swap(*self.tiles)


@game.action(
    "hop {tile} {cell} {turn}",
    *rolled("HOP"),
    says="{seat} hops {tile} to {cell}{how}",
    opens_with="hop",
)
class Hop(pk.Action):
    """Put a tile on a free cell or its own, and turn it: keep, right, around or left."""

    tile: Tile = pk.among(
        Ludo.tiles, "hop", "there is no tile {tile}", ask="Pick a tile to hop", zone=Ludo.board
    )
    cell: Cell = pk.among(
        Ludo.room, "hop", "{cell} is taken, or parts the tiles", ask="Hop where?", zone=Ludo.board
    )
    turn: Turn = pk.among(range(4), "hop", "there is no such turn", ask="Turn it?").only_if(
        Ludo.changes, "hop", "that would change nothing"
    )

    @property
    def how(self) -> str:
        return f", and turns it {TURNS[self.turn]}" if self.turn else ""

    def apply(self, ludo: Ludo, seat: int) -> None:
        ludo.use("HOP")
        ludo.board.lay({self.tile: ludo.turned(self.tile, self.turn, self.cell)})


@game.action("aim {turns}", *rolled("AIM"), says="{seat} turns {how}", opens_with="aim")
class Aim(pk.Action):
    """Turn any of the tiles. Say for each, from A on: keep, right, around or left."""

    turns: tuple[Turn, ...] = pk.among(
        Ludo.aims,
        "aim",
        "give a word for each tile, and turn at least one",
        ask=[f"Turn tile {tile}?" for tile in get_args(Tile)],
    )

    @property
    def how(self) -> str:
        pairs = zip(get_args(Tile), self.turns, strict=False)
        return ", ".join(f"{tile} {TURNS[turn]}" for tile, turn in pairs if turn)

    def apply(self, ludo: Ludo, seat: int) -> None:
        ludo.use("AIM")
        pairs = zip(ludo.tiles(), self.turns, strict=True)
        ludo.board.lay({tile: ludo.turned(tile, turn) for tile, turn in pairs})


@game.action(
    "wild {face}", *rolled("WILD"), says="{seat} uses WILD as {face}", button="use as {face}"
)
class Wild(pk.Action):
    """Use WILD as TIP, for 7 points in all, or as DIG, to move anybody's pyramids."""

    face: Face = pk.among(ON_STEPS, "the-die", "to use WILD as {face}, just do that")

    def apply(self, ludo: Ludo, seat: int) -> None:
        ludo.use(self.face)


@game.action(
    "reroll",
    pk.requires("doubles", "you may reroll only doubles, before all else", Ludo.can_reroll),
    says="{seat} rolls the doubles again",
)
class Reroll(pk.Action):
    """Roll the number dice again, after doubles."""

    def apply(self, ludo: Ludo, seat: int) -> None:
        ludo.roll(ludo.numbers, seat, then=Ludo.count_points)


@game.action("end", says="{seat} ends the turn")
class End(pk.Action):
    """End your turn. Points that are left are lost."""

    def apply(self, ludo: Ludo, seat: int) -> None:
        ludo.timing.end_turn()


def has_nest(ludo: Ludo, seat: int) -> bool:
    stack, nest = ludo.board.stack(ludo.goal(seat)), tuple(pk.trios(ludo.colors[seat]))
    return any(stack[level : level + 3] == nest for level in range(len(stack) - 2))


@game.ending("nest")
def nest(ludo: Ludo) -> pk.Verdict | None:
    """A player's three pyramids are nested on their goal."""
    winners = [seat for seat in ludo.seats_in if has_nest(ludo, seat)]
    return pk.win(*winners) if winners else None


game.move_limit(500, "It is a draw after this many turns in all.")
