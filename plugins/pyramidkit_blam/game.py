"""Blam!: each pyramid that is placed pushes its neighbors away, and some over the edge."""

from pathlib import Path

import pyramidkit as pk
from pyramidkit import Pyramid, Square
from pyramidkit.boards import COMPASS
from pyramidkit.pyramids import Stashes

game = pk.Game(
    "blam",
    title="Blam!",
    players=(2, 3, 4),
    summary="Drop a pyramid, blast its neighbors away, and capture those that fall off.",
    credits=pk.Credits("Jon Eargle", 2004),
    facts=pk.Facts(
        kind="strategy",
        minutes=(10, 25),
        trios=5,
        colors=lambda players: players,
        equipment=["a chessboard"],
    ),
    rules=Path(__file__).with_name("rules.md"),
)

BOARD = pk.Grid[Pyramid](8, 8)
DIRECTIONS = [way.direction for way in COMPASS]


class Captured(pk.Event):
    wording = "{seat} captures a {pyramid:words}"
    seat: int
    pyramid: Pyramid


class Recovered(pk.Event):
    wording = "{seat} takes a {pyramid:words} back"
    seat: int
    pyramid: Pyramid


@game.options
class Options(pk.Options):
    overloaded: bool = pk.option(False, "A pyramid pushes as many squares as it has pips.")


@game.table
class Arena(pk.Table):
    options: Options
    board = BOARD
    stashes = Stashes(pk.RED, pk.BLUE, pk.GREEN, pk.YELLOW)
    chests = pk.PerSeat(pk.Bank[Pyramid](label="chest", aside=True))  # the scores say enough

    def scores(self) -> list[int]:
        return [pk.pips(chest) for chest in self.chests]

    def blast(self, square: Square, reach: int) -> list[Pyramid]:
        """Push the neighbors of a square so far, and give the pyramids that fall off."""
        board, fallen = self.board, list[Pyramid]()
        for direction in DIRECTIONS:
            if board.ahead(square, direction) in board:
                for neighbor in board.ray(square, direction)[:reach]:
                    fallen += board.push(neighbor, direction) or ()
        return fallen


@game.action("place {size} on {square}", says="{seat} places a {size} on {square}")
class Place(pk.Action):
    """Put one of your pyramids on an empty square. It pushes all its neighbors away."""

    size: pk.Size = pk.within(
        Arena.stashes, "own-pyramid", "you have none of that size left", ask="Pick a pyramid"
    )
    square: Square = pk.among(
        BOARD.squares, "empty-square", "there is no square {square}", ask="Drop it where?"
    ).but_not(Arena.board, "empty-square", "{square} is taken")

    def apply(self, arena: Arena, seat: int) -> None:
        stash = arena.stashes[seat]
        arena.board.put(self.square, stash.take(self.size))
        for pyramid in arena.blast(self.square, self.size if arena.options.overloaded else 1):
            if pyramid.color is stash.color:
                stash.add(pyramid)
                arena.announce(Recovered(seat, pyramid))
            else:
                arena.chests[seat].add(pyramid)
                arena.announce(Captured(seat, pyramid))


game.passing("must-place")


def on_points(arena: Arena) -> pk.Verdict:
    return pk.highest(arena.scores())


@game.ending("all-placed")
def all_placed(arena: Arena) -> pk.Verdict | None:
    """Every stash is empty."""
    return None if any(arena.stashes[seat] for seat in arena.seats_in) else on_points(arena)


game.move_limit(1000, "The scores decide after this many turns in all.", verdict=on_points)
