"""Pylon: fill the board with pyramids, and then stack them up with your color on top."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import pyramidkit as pk
from pyramidkit import Pyramid, Square
from pyramidkit.pyramids import Stashes

game = pk.Game(
    "pylon",
    players=2,
    summary="Fill the board, then stack it up so that your color ends on top.",
    credits=pk.Credits("Doug Orleans", 2007),
    facts=pk.Facts(
        kind="strategy",
        minutes=(10, 20),
        trios=5,
        colors=2,
        equipment=["a board of 6 by 5 squares"],
    ),
    rules=Path(__file__).with_name("rules.md"),
)

BOARD = pk.Grid[Pyramid](6, 5)
Pips = Annotated[int, pk.OneOf(1, 2, 3, small=1, medium=2, large=3)]


@game.table
class Yard(pk.Table):
    timing = pk.Phases(placing=pk.Turns(), stacking=pk.Turns())
    board = BOARD
    stashes = Stashes(pk.RED, pk.BLUE)

    def scores(self) -> list[int]:
        scores = [0, 0]
        for square in self.board:
            scores[self.stashes.owner_of(self.board[square])] += len(self.board.stack(square))
        return scores

    def beside(self, origin: Square) -> Sequence[Square]:
        return self.board.neighbors(origin)

    def fits(self, origin: Square, target: Square) -> bool:
        return self.board.stack(origin)[0].size <= self.board[target].size


@game.action("{size}{square}", says="{seat} places a {size} on {square}", phase="placing")
class Place(pk.Action):
    """Put one of your pyramids on an empty square: 1 is a small, 2 a medium and 3 a large."""

    size: Pips = pk.within(
        Yard.stashes, "own-pyramid", "you have none of that size left", ask="Pick a pyramid"
    )
    square: Square = pk.among(
        BOARD.squares, "empty-square", "there is no square {square}", ask="Place it where?"
    ).but_not(Yard.board, "empty-square", "{square} is taken")

    def apply(self, yard: Yard, seat: int) -> None:
        yard.board.put(self.square, yard.stashes[seat].take(self.size))
        if not any(yard.stashes):
            yard.timing.begin("stacking", first=seat)


@game.action("{origin}-{target}", says="{seat} stacks {origin} onto {target}", phase="stacking")
class Stack(pk.Action):
    """Move any whole stack onto a neighbor whose top is at least as large as its bottom."""

    origin: Square = pk.within(Yard.board, "whole-stack", "{origin} is empty", ask="Pick a stack")
    target: Square = (
        pk.among(Yard.beside, "neighbor", "{target} is not beside {origin}", ask="Onto which?")
        .only(Yard.board, "neighbor", "there is no stack on {target}")
        .only_if(Yard.fits, "fits", "the bottom of {origin} is larger than the top of {target}")
    )

    def apply(self, yard: Yard, seat: int) -> None:
        yard.board.move(self.origin, self.target, count=None)


@game.ending("no-moves", after=Stack)
def no_moves(yard: Yard, seat: int) -> pk.Verdict | None:
    """No stack can move."""
    return None if yard.can(seat) else pk.highest(yard.scores(), tie=pk.draw)
