"""Small games that reach parts of the core that the installed games do not."""

from typing import Literal

import pyramidkit as pk

CARDS = [pk.Card(text) for text in ("ace", "king", "queen", "jack")]

draws = pk.Game("draws")
"""Roll, draw a secret card, show it, or call upon code that fails halfway."""


@draws.table
class Draws(pk.Table):
    bag = pk.Bag(CARDS)
    hands = pk.Hands()
    shown = pk.Row()
    die = pk.Die(1, 1, 2)
    points = pk.Tally()

    def box(self):
        return CARDS


def keep(table, seat, card):
    table.hands[seat].add(card)


def score(table, seat, face):
    table.points[seat] += face
    if face == 1:
        table.roll(table.die, seat, then=score)


@pk.requires("bag", "the bag is empty")
def cards_left(table):
    return len(table.bag)


@draws.action("draw", cards_left)
class Draw(pk.Action):
    def apply(self, table, seat):
        table.draw(table.bag, seat, then=keep)


@draws.action("roll")
class Roll(pk.Action):
    def apply(self, table, seat):
        table.roll(table.die, seat, then=score)


@draws.action("show")
class Show(pk.Action):
    def apply(self, table, seat):
        table.shown.add(*table.hands[seat].take_all())


@draws.action("crash")
class Crash(pk.Action):
    def apply(self, table, seat):
        table.points[seat] += 100
        raise ZeroDivisionError("halfway")


@draws.ending("twenty")
def twenty(table, seat):
    return pk.win(seat) if table.points[seat] >= 20 else None


sides = pk.Game("sides", players=(2, 3))
"""One round of sealed choices, which those who chose as seat 0 did win."""


class Welcome(pk.Event):
    wording = "welcome, {seat}"
    seat: int


@sides.table
class Sides(pk.Table):
    timing = pk.Sealed()
    left = pk.Flags()

    def setup(self, chance):
        self.whisper(1, Welcome(1))


@pk.offers("side", "side", "no such side")
def both(table):
    return "left", "right"


@sides.action("go {side}", both)
class Go(pk.Action):
    side: Literal["left", "right"]

    def apply(self, table, seat):
        if self.side == "left":
            table.left.add(seat)


@sides.ending("chosen")
def chosen(table):
    alike = [seat for seat in table.seats if (seat in table.left) == (0 in table.left)]
    return pk.win(*alike) if table.timing.moves else None
