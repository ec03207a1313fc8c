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
    facts=pk.Facts(
        kind="strategy", minutes=(2, 5), trios=2, colors=2, equipment=["a board of 3 by 3 squares"]
    ),
    rules=Path(__file__).with_name("rules.md"),
)

COLORS = (pk.RED, pk.BLUE)  # one for each seat
STEP = pk.Step(pk.ORTHOGONAL | pk.DIAGONAL)


# The table is all that the rules read and change. Copying, saving and drawing it are done for you.
@game.table
class Table(pk.Table):
    board = pk.Grid[Pyramid](3, 3)
    supply = pk.PerSeat(pk.Bank[Pyramid]())

    def setup(self, chance: pk.Chance) -> None:
        for supply, color in zip(self.supply, COLORS, strict=True):
            supply.add(*pk.trios(color, color))

    def squares_of(self, seat: int) -> list[Square]:
        return [square for square in self.board if self.board[square].color is COLORS[seat]]

    def neighbors(self, origin: Square) -> Sequence[Square]:
        return STEP.targets(self.board, origin)

    def room_for(self, pyramid: Pyramid) -> list[Square]:
        board = self.board
        return [at for at in board.squares if at not in board or board[at].size < pyramid.size]


# A field's values both list the legal actions and explain a refusal. Each names a rule in rules.md.
@game.action("place {pyramid} {target}", says="{seat} puts a {pyramid} on {target}")
class Place(pk.Action):
    """Put a pyramid from your supply on the board."""

    pyramid: Pyramid = pk.within(
        Table.supply, "own-supply", "there is no {pyramid} in your supply", ask="Pick a pyramid"
    )
    target: Square = pk.among(
        Table.room_for, "cover-smaller", "{pyramid} cannot cover {target}", ask="Where to?"
    ).but_not(["b2"], "not-the-center", "the center can only be reached by a step")

    def apply(self, table: Table, seat: int) -> None:
        table.board.put(self.target, table.supply[seat].take(self.pyramid))


@game.action("{origin}-{target}", says="{seat} moves from {origin} to {target}")
class Move(pk.Action):
    """Move one of your uncovered pyramids one step."""

    origin: Square = pk.among(
        Table.squares_of, "own-pyramid", "the top of {origin} is not yours", ask="Pick a pyramid"
    )
    target: Square = pk.among(
        Table.neighbors, "one-step", "{target} is not next to {origin}", ask="Where to?"
    ).only(
        lambda table, origin: table.room_for(table.board[origin]),
        "cover-smaller",
        "the pyramid on {target} is too large to cover",
    )

    def apply(self, table: Table, seat: int) -> None:
        table.board.move(self.origin, self.target)


@game.ending("three-in-a-line")
def three_in_a_line(table: Table, seat: int) -> pk.Verdict | None:
    """Three pyramids of one color are on top in a line."""
    for player in (1 - seat, seat):  # a line that the mover uncovered counts first
        held = set(table.squares_of(player))
        if any(held.issuperset(line) for line in table.board.lines(3)):
            return pk.win(player)
    return None


game.passing("must-play")
game.move_limit(60)
