"""My Game: three in a line, where a larger pyramid can cover a smaller one."""

from collections.abc import Sequence
from pathlib import Path

import pyramidkit as pk
from pyramidkit import Pyramid, Square

game = pk.Game(
    "my-game",
    title="My Game",
    players=2,
    summary="Three in a line, where a larger pyramid can cover a smaller one.",
    credits=pk.Credits("you"),
    rules=Path(__file__).with_name("rules.md"),
)

COLORS = (pk.RED, pk.BLUE)  # one for each seat
STEP = pk.Step(pk.ORTHOGONAL | pk.DIAGONAL)


@game.options
class Options(pk.Options):
    move_limit: int = pk.option(60, "It is a draw after this many moves in all.", minimum=1)


# The table is all that the rules read and change. Copying, saving and drawing it are done for you.
@game.table
class Table(pk.Table):
    options: Options
    timing = pk.Turns()
    board = pk.Grid[Pyramid](3, 3)
    supply = pk.PerSeat(pk.Bank[Pyramid]())

    def setup(self, chance: pk.Chance) -> None:
        for supply, color in zip(self.supply, COLORS, strict=True):
            supply.add(*pk.trios(color, color))

    def squares_of(self, seat: int) -> list[Square]:
        return [square for square in self.board if self.board[square].color is COLORS[seat]]

    def has_room(self, square: Square, pyramid: Pyramid) -> bool:
        return square not in self.board or self.board[square].size < pyramid.size


# Conditions both list the legal actions and explain a refusal. Each names its rule in rules.md.
@pk.offers("pyramid", "own-supply", "there is no {pyramid} in your supply")
def in_supply(table: Table, seat: int) -> Sequence[Pyramid]:
    return table.supply[seat].distinct()


@pk.offers("target", "cover-smaller", "{target} is neither empty nor topped by a smaller pyramid")
def places(table: Table, pyramid: Pyramid) -> list[Square]:
    return [square for square in table.board.squares if table.has_room(square, pyramid)]


@pk.forbids("target", "not-the-center", "the center can only be reached by a step")
def center(table: Table) -> list[Square]:
    return [Square("b2")]


@pk.offers("origin", "own-pyramid", "you have no pyramid on top at {origin}")
def own_squares(table: Table, seat: int) -> list[Square]:
    return table.squares_of(seat)


@pk.offers("target", "one-step", "{target} is not next to {origin}")
def neighbors(table: Table, origin: Square) -> Sequence[Square]:
    return STEP.targets(table.board, origin)


@pk.requires("cover-smaller", "the pyramid on {target} is too large to cover")
def has_room(table: Table, origin: Square, target: Square) -> bool:
    return table.has_room(target, table.board[origin])


@game.action("place {pyramid} {target}", in_supply, places, center)
class Place(pk.Action):
    """Put a pyramid from your supply on the board."""

    pyramid: Pyramid
    target: Square

    def apply(self, table: Table, seat: int) -> None:
        table.board.put(self.target, table.supply[seat].take(self.pyramid))


@game.action("{origin}-{target}", own_squares, neighbors, has_room)
class Move(pk.Action):
    """Move one of your uncovered pyramids one step."""

    origin: Square
    target: Square

    def apply(self, table: Table, seat: int) -> None:
        table.board.move(self.origin, self.target)


@game.action("pass", pk.last_resort("must-play", "you may pass only if you can do nothing else"))
class Pass(pk.Action):
    """Give up your turn, because you can do nothing else."""

    def apply(self, table: Table, seat: int) -> None:
        pass


@game.ending("three-in-a-line")
def three_in_a_line(table: Table, seat: int) -> pk.Verdict | None:
    """Three pyramids of one color are on top in a line."""
    for player in (1 - seat, seat):  # a line that the mover uncovered counts first
        held = set(table.squares_of(player))
        if any(held.issuperset(line) for line in table.board.lines(3)):
            return pk.win(player)
    return None


game.ends(pk.MoveLimit())
