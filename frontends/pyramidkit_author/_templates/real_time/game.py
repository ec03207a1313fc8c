"""My Game: race to play out your secret hand, by matching the color or the size."""

from pathlib import Path

import pyramidkit as pk
from pyramidkit import Pyramid

game = pk.Game(
    "my-game",
    title="My Game",
    players=(2, 3, 4),
    summary="Race to play out your secret hand, by matching the color or the size.",
    credits=pk.Credits("you"),
    facts=pk.Facts(kind="speed", minutes=(1, 3), trios=3, colors=5, equipment=["an opaque bag"]),
    rules=Path(__file__).with_name("rules.md"),
)

PYRAMIDS = pk.trios(pk.RED, pk.YELLOW, pk.GREEN, pk.BLUE, pk.PURPLE) * 3
HAND_SIZE = 8


@game.options
class Options(pk.Options):
    time_limit: int = pk.option(120, "After this many seconds the highest score wins.", minimum=1)


# The table is all that the rules read and change. Each zone knows who may see into it.
@game.table
class Table(pk.Table):
    options: Options
    timing = pk.RealTime()
    pile = pk.Stack[Pyramid]()
    hands = pk.Hands[Pyramid]()
    bag = pk.Bag[Pyramid]()

    def box(self) -> list[Pyramid]:
        return PYRAMIDS  # bots imagine the hidden ones from this

    def setup(self, chance: pk.Chance) -> None:
        pyramids = chance.shuffled(PYRAMIDS)
        for hand in self.hands:
            hand.add(*(pyramids.pop() for _ in range(HAND_SIZE)))
        self.pile.add(pyramids.pop())
        self.bag.add(*pyramids)

    def take_up(self, seat: int, pyramid: Pyramid) -> None:
        self.hands[seat].add(pyramid)

    def scores(self) -> list[int]:
        return [HAND_SIZE - len(hand) for hand in self.hands]  # scores are public, so no pips

    def matches(self, pyramid: Pyramid) -> bool:
        top = self.pile[-1]
        return pyramid.color is top.color or pyramid.size == top.size


# A field's values both list the legal actions and explain a refusal. Each names a rule in rules.md.
IN_HAND = pk.within(Table.hands, "own-pyramid", "you do not hold {pyramid}")


@game.action("play {pyramid}", says="{seat} plays a {pyramid}", seen_by=pk.EVERYONE)
class Play(pk.Action):
    """Put a pyramid on the pile, if it matches the top one."""

    pyramid: Pyramid = IN_HAND.only_if(
        Table.matches, "match", "{pyramid} has neither the color nor the size of the top pyramid"
    )

    def apply(self, table: Table, seat: int) -> None:
        table.pile.add(table.hands[seat].take(self.pyramid))


@game.action(
    "swap {pyramid}",
    pk.last_resort("stuck", "you may swap only when you cannot play"),
    says="{seat} swaps a {pyramid}",
    others_see="{seat} swaps a pyramid",
    seen_by=pk.OWNER,
)
class Swap(pk.Action):
    """Put a pyramid in the bag unseen, and draw one."""

    pyramid: Pyramid = IN_HAND

    def apply(self, table: Table, seat: int) -> None:
        table.bag.add(table.hands[seat].take(self.pyramid))
        table.draw(table.bag, seat, Table.take_up)


@game.ending("hand-empty", after=Play)
def hand_empty(table: Table, seat: int) -> pk.Verdict | None:
    """A player has played every pyramid."""
    return None if table.hands[seat] else pk.win(seat)


game.ends(pk.TimeLimit(verdict=lambda table: pk.highest(table.scores())))
