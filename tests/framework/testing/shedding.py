"""A small honest game with secrets, with hooks through which its subclasses go wrong or vary."""

import pyramidkit as pk
from pyramidkit import Pyramid

PYRAMIDS = pk.trios(pk.RED, pk.YELLOW, pk.GREEN, pk.BLUE)


class Told(pk.Event):
    wording = "{seat} is heard to say {what}"
    seat: int
    what: object


class Shedding(pk.Table):
    """Play a pyramid from your hand and draw another, until six are played."""

    pile = pk.Row()
    hands = pk.Hands()
    bag = pk.Bag()
    note = pk.public(None, "note")

    def box(self):
        return PYRAMIDS

    def setup(self, chance):
        self.bag.add(*PYRAMIDS)
        for hand in self.hands:
            hand.add(*map(self.bag.take, chance.sample(self.bag, 2)))

    def playable(self, seat):
        return self.hands[seat].distinct()

    def allows(self, seat, pyramid):
        return True

    def play(self, seat, pyramid):
        self.pile.add(self.hands[seat].take(pyramid))
        self.played(seat, pyramid)
        if self.bag:
            self.draw(self.bag, seat, type(self).drawn)

    def played(self, seat, pyramid):
        pass

    def drawn(self, seat, pyramid):
        self.hands[seat].add(pyramid)

    def verdict(self):
        return pk.win(self.pile[-1].size % 2) if len(self.pile) >= 6 else None

    def next_hand(self, seat):
        return self.hands[(seat + 1) % len(self.seats)]


@pk.requires("allowed", "that is not allowed")
def allowed(table, seat, pyramid):
    return table.allows(seat, pyramid)


@pk.offers("pyramid", "own-pyramid", "you do not hold {pyramid}")
def playable(table, seat):
    return table.playable(seat)


def game_on(table, *, field=Pyramid, seen_by=pk.EVERYONE, options=None, **details):
    game = pk.Game("shedding", **details)
    game.table(table)
    if options:
        game.options(options)

    @game.action("play {pyramid}", allowed, playable, seen_by=seen_by)
    class Play(pk.Action):
        pyramid: field

        def apply(self, table, seat):
            table.play(seat, self.pyramid)

    game.ending("six-played")(lambda table: table.verdict())
    return game
