"""A game for up to ten, with a collection for each, a bank of thirty pyramids, and a die."""

from typing import Annotated

import pyramidkit as pk
from pyramidkit.dice import pyramid_die

game = pk.Game("crowd", players=range(2, 11), rules="Be first to hold five pyramids.")


@game.table
class Fair(pk.Table):
    die = pyramid_die()
    bank = pk.Bank(pk.trios(*list(pk.Color)[:10]))
    collections = pk.PerSeat(pk.Bank(label="collection"))

    def start_turn(self, seat):
        self.roll(self.die, seat)

    def places(self, seat):
        return [*self.opponents(seat), None]


@game.action("take {pair}", says="{seat} takes the {pair}")
class Take(pk.Action):
    """Take two pyramids from the bank."""

    pair: tuple[pk.Pyramid, ...] = pk.within(
        Fair.bank, "bank", "take two from the bank", ask=("Take one", "Take another"), count=2
    )

    def apply(self, fair, seat):
        fair.collections[seat].add(*map(fair.bank.take, self.pair))


@game.action("give {pyramid} to {taker}", says="{seat} gives the {pyramid} to {taker}")
class Give(pk.Action):
    """Give a pyramid to an opponent, or to the bank."""

    pyramid: pk.Pyramid = pk.within(
        Fair.collections, "own", "you have no {pyramid}", ask="Give one of yours"
    )
    taker: Annotated[pk.Seat | None, "bank"] = pk.among(
        Fair.places, "taker", "{taker} cannot take it", ask="To whom?"
    )

    def apply(self, fair, seat):
        place = fair.bank if self.taker is None else fair.collections[self.taker]
        place.add(fair.collections[seat].take(self.pyramid))


@game.ending("five")
def five(fair):
    """A player holds five pyramids."""
    return next((pk.win(seat) for seat in fair.seats_in if len(fair.collections[seat]) > 4), None)
