"""Synapse-Ice: each pyramid points at the square where the next must go."""

from collections.abc import Sequence
from pathlib import Path

import pyramidkit as pk
from pyramidkit import Facing, Pyramid, Square
from pyramidkit.boards import COMPASS, Way
from pyramidkit.pyramids import Stashes

game = pk.Game(
    "synapse-ice",
    title="Synapse-Ice",
    players=2,
    summary="Point at the square where your opponent must play, until they cannot.",
    credits=pk.Credits("Joseph Kisenwether", 2005, "After Pierre Berloquin's pencil game Synapse."),
    facts=pk.Facts(
        kind="strategy", minutes=(5, 10), trios=5, colors=2, equipment=["a board of 6 by 5 squares"]
    ),
    rules=Path(__file__).with_name("rules.md"),
)

WAYS = COMPASS[::2]


@game.table
class Brain(pk.Table):
    board = pk.Grid[Pyramid](6, 5)
    stashes = Stashes(pk.RED, pk.BLUE)
    target: Square | None = pk.public(None)

    def allowed(self) -> Sequence[Square]:
        return self.board.squares if self.target is None else [self.target]

    def aim(self, size: int, square: Square, way: Facing) -> Square | None:
        return self.board.ahead(square, way.direction, size)

    def aims_at_room(self, size: int, square: Square, way: Facing) -> bool:
        target = self.aim(size, square, way)
        return target is not None and target not in self.board

    def only_at_first(self) -> Sequence[Square] | None:
        """After the first turn, one tap on the new target says all."""
        return None if self.target is None else ()


@game.action(
    "place {size} on {square} facing {way}", says="{seat} lays a {size} on {square}, pointing {way}"
)
class Place(pk.Action):
    """Lay a pyramid on the last one's target. Its own, as far off as its pips, must be empty."""

    size: pk.Size = pk.within(
        Brain.stashes, "own-pyramid", "you have none of that size left", ask="Pick a pyramid"
    ).tapped(Brain.only_at_first)
    square: Square = pk.among(
        Brain.allowed,
        "on-the-target",
        "the next pyramid cannot go on {square}",
        ask="Lay it where?",
    ).tapped(Brain.only_at_first)
    way: Way = (
        pk.among(WAYS, "straight", "a pyramid points N, E, S or W", ask="Point at which square?")
        .only_if(Brain.aims_at_room, "empty-target", "it would not point at an empty square")
        .tapped(lambda brain, size, square, way: [brain.aim(size, square, way)])
    )

    def apply(self, brain: Brain, seat: int) -> None:
        brain.board.put(self.square, brain.stashes[seat].take(self.size).turned(self.way))
        brain.target = brain.board.ray(self.square, self.way.direction)[self.size - 1]
        brain.board.mark(self.square)
        brain.board.mark(brain.target, "next")


@game.ending("stuck", after=Place)
def stuck(brain: Brain, seat: int) -> pk.Verdict | None:
    """The player to move cannot place a pyramid."""
    return None if brain.can(brain.timing.seat) else pk.win(seat)
