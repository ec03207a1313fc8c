"""A game for two people at one keyboard, with secrets: each lays down one hidden pyramid."""

import pyramidkit as pk

game = pk.Game("showdown", rules="Lay down a pyramid. The larger one wins.")


@game.table
class Showdown(pk.Table):
    timing = pk.Sealed()
    hands = pk.Hands[pk.Pyramid]()
    laid = pk.PerSeat(pk.Row[pk.Pyramid]())

    def box(self):
        return pk.trios(pk.RED, pk.BLUE)

    def setup(self, chance):
        for hand, color in zip(self.hands, (pk.RED, pk.BLUE), strict=True):
            hand.add(*pk.trios(color))


@pk.offers("pyramid", "own-pyramid", "you do not hold {pyramid}")
def in_hand(table, seat):
    return table.hands[seat]


@game.action("save {pyramid}", in_hand, seen_by=pk.EVERYONE)
class Save(pk.Action):
    """Lay down a pyramid. The verb is also a command of the terminal's."""

    pyramid: pk.Pyramid

    def apply(self, table, seat):
        table.laid[seat].add(table.hands[seat].take(self.pyramid))


@game.ending("shown")
def shown(table):
    """Both have laid down a pyramid."""
    return pk.highest([pk.pips(row) for row in table.laid]) if all(table.laid) else None
