"""A game with every kind of timing: a sealed bid, turns with a question, and a race."""

import pyramidkit as pk

game = pk.Game("triathlon", players=(3, 2, 4), rules="Bid, haggle, and be first to six points.")


@game.table
class Track(pk.Table):
    timing = pk.Phases(bid=pk.Sealed(), haggle=pk.Turns(steps=None), race=pk.RealTime())
    points = pk.Tally(label="points")
    has_offered = pk.public(False)

    def end_round(self):
        self.timing.begin("haggle")

    def start_turn(self, seat):
        self.has_offered = False


@game.action("bid {points}", says="{seat} bids {points}", phase="bid")
class Bid(pk.Action):
    """Start with so many points."""

    points: int = pk.among([0, 1], "bid", "bid 0 or 1", ask="How many points?")

    def apply(self, track, seat):
        track.points[seat] = self.points


@game.action("accept", says="{seat} accepts", when_asked=True)
class Accept(pk.Action):
    """Take the point."""

    def apply(self, track, seat):
        track.points[seat] += 1


@game.action("decline", says="{seat} declines", when_asked=True)
class Decline(pk.Action):
    """Do without the point."""

    def apply(self, track, seat):
        pass


@game.action(
    "offer {taker}",
    pk.requires("one-offer", "you have made your offer", lambda track: not track.has_offered),
    says="{seat} offers {taker} a point",
    phase="haggle",
)
class Offer(pk.Action):
    """Offer an opponent a point."""

    taker: pk.Seat = pk.among(Track.opponents, "offer", "{taker} is no opponent", ask="To whom?")

    def apply(self, track, seat):
        track.has_offered = True
        track.ask(self.taker, Accept, Decline)


@game.action(
    "go",
    pk.requires("offer-first", "make an offer first", lambda track: track.has_offered),
    says="{seat} calls for the race",
    phase="haggle",
)
class Go(pk.Action):
    """Start the race."""

    def apply(self, track, seat):
        track.timing.begin("race")


@game.action("run", says="{seat} runs", phase="race")
class Run(pk.Action):
    """Score two points."""

    def apply(self, track, seat):
        track.points[seat] += 2


@game.ending("six")
def six(track):
    """A player has six points."""
    return pk.highest(list(track.points)) if max(track.points) >= 6 else None
