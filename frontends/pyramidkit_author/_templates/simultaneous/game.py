"""My Game: bid your secret pyramids for prizes, all at once. Equal bids cancel."""

from pathlib import Path

import pyramidkit as pk
from pyramidkit import Pyramid

game = pk.Game(
    "my-game",
    title="My Game",
    players=(2, 3, 4),
    summary="Bid your secret pyramids for prizes, all at once. Equal bids cancel.",
    credits=pk.Credits("you"),
    facts=pk.Facts(kind="bidding", minutes=(5, 10), trios=3, colors=4, equipment=["an opaque bag"]),
    rules=Path(__file__).with_name("rules.md"),
)

PYRAMIDS = pk.trios(pk.RED, pk.YELLOW, pk.GREEN, pk.BLUE) * 3
HAND_SIZE = 6


@game.options
class Options(pk.Options):
    trumps: bool = pk.option(True, "A bid in the color of the newest prize counts two more.")


class Won(pk.Event):
    wording = "{seat} wins {prizes}"
    seat: int
    prizes: tuple[Pyramid, ...]


class Canceled(pk.Event):
    wording = "the bids cancel, and the prizes stay"


# The table is all that the rules read and change. Each zone knows who may see into it.
@game.table
class Table(pk.Table):
    options: Options
    timing = pk.Sealed()
    prizes = pk.Row[Pyramid]()
    hands = pk.Hands[Pyramid]()
    bids = pk.PerSeat(pk.Row[Pyramid]())
    winnings = pk.PerSeat(pk.Row[Pyramid]())
    bag = pk.Bag[Pyramid]()

    def box(self) -> list[Pyramid]:
        return PYRAMIDS  # bots imagine the hidden ones from this

    def setup(self, chance: pk.Chance) -> None:
        self.bag.add(*PYRAMIDS)
        for hand in self.hands:
            for size in pk.SIZES * (HAND_SIZE // 3):
                hand.add(self.bag.take(chance.choice([p for p in self.bag if p.size == size])))
        self.prizes.add(self.bag.take(chance.choice(self.bag.pieces())))

    def tidy_after(self, seat: int) -> None:
        self.bag.add(*self.hands[seat].take_all())  # of a player who has left

    def strength(self, bid: Pyramid) -> int:
        is_trump = self.options.trumps and bid.color is self.prizes[-1].color
        return bid.size + 2 * is_trump

    def end_round(self) -> None:
        """Called once everyone's choice has been revealed and applied."""
        strengths = [self.strength(self.bids[seat][-1]) for seat in self.seats_in]
        if unmatched := [each for each in strengths if strengths.count(each) == 1]:
            winner, prizes = self.seats_in[strengths.index(max(unmatched))], self.prizes.take_all()
            self.winnings[winner].add(*prizes)
            self.announce(Won(winner, prizes))
        else:
            self.announce(Canceled())
        if any(self.hands):
            self.draw(self.bag, None, Table.offer_prize, seen_by=pk.EVERYONE)

    def offer_prize(self, seat: None, pyramid: Pyramid) -> None:
        self.prizes.add(pyramid)

    def scores(self) -> list[int]:
        return [pk.pips(winnings) for winnings in self.winnings]


# A field's values both list the legal actions and explain a refusal. It names a rule in rules.md.
@game.action("bid {pyramid}", says="{seat} bids a {pyramid}")
class Bid(pk.Action):
    """Bid a pyramid from your hand. Nobody sees it until everyone has bid."""

    pyramid: Pyramid = pk.within(
        Table.hands, "own-pyramid", "you do not hold {pyramid}", ask="Pick your bid"
    )

    def apply(self, table: Table, seat: int) -> None:
        table.bids[seat].add(table.hands[seat].take(self.pyramid))


@game.ending("hands-empty")
def hands_empty(table: Table) -> pk.Verdict | None:
    """Every pyramid has been bid."""
    return None if any(table.hands) else pk.highest(table.scores())
