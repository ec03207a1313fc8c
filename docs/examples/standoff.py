"""Standoff: rock, paper, scissors with stakes. Play it with: pyramidkit play standoff.py"""

from typing import Annotated

import pyramidkit as pk

game = pk.Game(
    "standoff",
    summary="Both call a size in secret. The next size up wins its pips, but small beats large.",
)
TARGET = 7


class Won(pk.Event):
    wording = "{seat} wins the round and scores {pips}"
    seat: int
    pips: int


@game.table
class Street(pk.Table):
    timing = pk.Sealed()
    calls = pk.Tally(label="called")
    points = pk.Tally()

    def end_round(self) -> None:
        for seat in self.seats:
            if self.calls[seat] == self.calls[1 - seat] % 3 + 1:
                self.points[seat] += self.calls[seat]
                self.announce(Won(seat, self.calls[seat]))

    def scores(self) -> list[int]:
        return list(self.points)


@game.action("call {size}", says="{seat} calls {size}")
class Call(pk.Action):
    """Call a size. It takes effect, and is shown, only once both players have called."""

    size: Annotated[int, pk.Number(1, 3)] = pk.among(pk.SIZES, "sizes", "call 1, 2 or 3")

    def apply(self, street: Street, seat: int) -> None:
        street.calls[seat] = self.size


@game.ending("seven-points")
def seven_points(street: Street) -> pk.Verdict | None:
    """A player has seven points."""
    return pk.highest(street.scores()) if max(street.points) >= TARGET else None


game.move_limit(30, "It is a draw after this many rounds.")
