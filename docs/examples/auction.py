"""Auction: a sealed bid for the first pick, and then turns."""

from typing import Annotated

import pyramidkit as pk

game = pk.Game("auction", players=(2, 3), summary="Bid for first pick, then take pyramids in turn.")


@game.table
class Market(pk.Table):
    timing = pk.Phases(bid=pk.Sealed(), pick=pk.Turns())
    bank = pk.Bank(pk.trios(pk.RED, pk.BLUE, pk.GREEN))
    taken = pk.PerSeat(pk.Row(label="picks"))
    bids = pk.Tally(label="bid")

    def end_round(self):
        self.timing.begin("pick", first=max(self.seats_in, key=self.bids.__getitem__))

    def scores(self):
        return [pk.pips(self.taken[seat]) - self.bids[seat] for seat in self.seats]


@game.action("bid {pips}", says="{seat} bids {pips}", phase="bid")
class Bid(pk.Action):
    """Offer points for the first pick."""

    pips: Annotated[int, pk.Number(0, 3)] = pk.among(range(4), "bids", "bid 0 to 3", ask="Bid")

    def apply(self, market, seat):
        market.bids[seat] = self.pips


@game.action("take {pyramid}", says="{seat} takes the {pyramid}", phase="pick")
class Take(pk.Action):
    """Take a pyramid from the bank."""

    pyramid: pk.Pyramid = pk.within(Market.bank, "bank", "the bank has no {pyramid}")

    def apply(self, market, seat):
        market.taken[seat].add(market.bank.take(self.pyramid))


@game.ending("empty")
def empty(market):
    """The bank is empty."""
    return None if market.bank else pk.highest(market.scores())
