"""Color Wheel: exchange pieces of one size or one color, until every color is in one group."""

from collections.abc import Sequence
from pathlib import Path

import pyramidkit as pk
from pyramidkit import BLUE, CYAN, GREEN, ORANGE, PURPLE, RED, YELLOW, Pyramid, Square
from pyramidkit.boards import Place, Wheel

game = pk.Game(
    "color-wheel",
    players=range(1, 6),
    cooperative=True,
    summary="Bring each color together in 27 exchanges, alone or with friends.",
    credits=pk.Credits("Andrew Looney", 2016, "Published by Looney Labs."),
    facts=pk.Facts(
        kind="puzzle",
        minutes=(10, 20),
        trios=3,
        colors=7,
        equipment=["the Wheel", "27 more pyramids, or anything else, to count the moves"],
    ),
    rules=Path(__file__).with_name("rules.md"),
)

WHEEL = Wheel[Pyramid]()
PIECES = pk.trios(RED, ORANGE, YELLOW, GREEN, CYAN, BLUE, PURPLE) * 3
MOST_MOVES = 27


def color_of(pyramid: Pyramid) -> pk.Color:
    return pyramid.color


def read_layout(rows: Sequence[str]) -> dict[Square, Pyramid]:
    return WHEEL.read(rows, items=PIECES, apart=color_of)


@game.options
class Options(pk.Options):
    play_on: bool = pk.option(False, "Go on past 27 moves for a score, though it is a loss.")
    free_order: bool = pk.option(False, "Let any player make the next move.")
    layout: tuple[str, ...] | None = pk.option(
        None, "A fixed deal: rows h, p, a and b, each like 'O2 B1 R3 ...'.", check=read_layout
    )


class FreeOrder(pk.Arbiter):
    """No turns, and no hurry either."""

    def active(self, table: pk.Table) -> tuple[int, ...]:
        return tuple(table.seats)

    def submit(self, table: pk.Table, seat: int, action: pk.Action) -> None:
        self.moves += 1
        action.apply(table, seat)

    def status(self, active: str) -> str:
        return "Anyone may move."

    def data(self) -> dict[str, int]:
        return {"moves": self.moves}

    def numbers(self) -> list[int]:
        return [self.moves]

    def describe(self) -> str:
        return "any player may make the next move"


@game.table
class Puzzle(pk.Table):
    options: Options
    timing = pk.depending(lambda options: FreeOrder() if options.free_order else pk.Turns())
    wheel = WHEEL
    moves: int = pk.public(0, f"moves made, of {MOST_MOVES}")

    def box(self) -> list[Pyramid]:
        return PIECES

    def setup(self, chance: pk.Chance) -> None:
        if self.options.layout is None:
            self.wheel.scatter(chance, PIECES, apart=color_of)
        else:
            self.wheel.fill(read_layout(self.options.layout))

    def scores(self) -> list[int]:
        return [self.moves for _ in self.seats]

    def is_solved(self) -> bool:
        colors = set(map(color_of, self.wheel.pieces()))
        return len(self.wheel.groups(by=color_of)) == len(colors)

    def differ(self, spaces: tuple[Square, ...]) -> bool:
        return self.wheel[spaces[0]] is not self.wheel[spaces[1]]

    def are_akin(self, spaces: tuple[Square, ...]) -> bool:
        one, other = self.wheel[spaces[0]], self.wheel[spaces[1]]
        return one.size == other.size or one.color is other.color


@game.action("{spaces}", says="{seat} exchanges {spaces}")
class Exchange(pk.Action):
    """Exchange any two pieces of the same size or the same color."""

    spaces: tuple[Place, ...] = (
        pk.within(
            Puzzle.wheel,
            "exchange",
            "name two different spaces of the Wheel",
            count=2,
            joined="-",
            ask=("Pick a piece", "Exchange it with which?"),
        )
        .only_if(Puzzle.are_akin, "size-or-color", "those pieces share neither size nor color")
        .only_if(Puzzle.differ, "not-alike", "those pieces are alike, so nothing would change")
    )

    def apply(self, puzzle: Puzzle, seat: int) -> None:
        pieces = [puzzle.wheel.take(space) for space in self.spaces]
        for space, piece in zip(self.spaces, reversed(pieces), strict=True):
            puzzle.wheel.put(space, piece)
        puzzle.moves += 1


@game.ending("solved")
def solved(puzzle: Puzzle) -> pk.Verdict | None:
    """Every color is in one group."""
    return pk.all_win() if puzzle.moves <= MOST_MOVES and puzzle.is_solved() else None


@game.ending("out-of-moves")
def out_of_moves(puzzle: Puzzle) -> pk.Verdict | None:
    """The Wheel was not solved in 27 moves."""
    is_over = puzzle.is_solved() if puzzle.options.play_on else puzzle.moves == MOST_MOVES
    return pk.all_lose() if is_over else None


game.move_limit(200, "With play_on, stop after this many moves.", verdict=lambda _: pk.all_lose())
