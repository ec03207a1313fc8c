"""Ice Dice: press your luck with two dice, and be first to three one-color trios."""

from pathlib import Path
from typing import Literal

import pyramidkit as pk
from pyramidkit import Pyramid
from pyramidkit.dice import Dice, color_die, pyramid_die

game = pk.Game(
    "ice-dice",
    players=(2, 3, 4),
    summary="Press your luck with two dice, and be first to collect three trios.",
    credits=pk.Credits("Andrew Looney", 2011, "Published by Looney Labs."),
    facts=pk.Facts(
        kind="press-your-luck dice",
        minutes=(10, 20),
        trios=lambda players: players,
        colors=5,
        equipment=["the pyramid die", "the color die"],
    ),
    rules=Path(__file__).with_name("rules.md"),
)

COLORS = (pk.RED, pk.YELLOW, pk.GREEN, pk.CYAN, pk.PURPLE)


@game.options
class Options(pk.Options):
    trios: Literal[1, 2, 3, 4, 5] = pk.option(3, "How many trios win.")
    extra_turn: bool = pk.option(True, "Five colors on the counter earn another turn.")


class Busted(pk.Event):
    wording = "{seat} busts; the counter goes back to the bank"
    seat: int


class Rainbow(pk.Event):
    wording = "{seat} has all five colors, and keeps them"
    seat: int


@game.table
class Shop(pk.Table):
    options: Options
    timing = pk.Turns(steps=None)
    dice = Dice(color_die(*COLORS), pyramid_die())
    counter = pk.Row[Pyramid]()
    bank = pk.depending(lambda players: pk.Bank(pk.trios(*COLORS) * players))
    vaults = pk.PerSeat(pk.Bank[Pyramid](label="vault"))

    def start_turn(self, seat: int) -> None:
        self.roll_dice(seat)

    def roll_dice(self, seat: int) -> None:
        self.roll(self.dice, seat, then=Shop.follow_roll)

    def follow_roll(self, seat: int, roll: object) -> None:
        if not self.offered():
            self.announce(Busted(seat))
            self.bank.add(*self.counter.take_all())
            self.timing.end_turn()
        elif self.can(seat, Take, Steal):
            self.ask(seat, Take, Steal)
        elif not self.counter:
            self.roll_dice(seat)

    def offered(self) -> list[Pyramid]:
        """What the dice show, in colors that are not on the counter."""
        colors, sizes = (face.allows for face in self.dice.faces)
        used = {pyramid.color for pyramid in self.counter}
        return [Pyramid(color, size) for color in colors if color not in used for size in sizes]

    def put_on_counter(self, seat: int, pyramid: Pyramid) -> None:
        self.counter.add(pyramid)
        if len(self.counter) == len(COLORS):
            self.announce(Rainbow(seat))
            self.keep(seat, again=self.options.extra_turn)

    def keep(self, seat: int, *, again: bool = False) -> None:
        self.vaults[seat].add(*self.counter.take_all())
        self.timing.end_turn(next_seat=seat if again else None)

    def trios(self, seat: int) -> int:
        return sum(min(map(self.vaults[seat].count, pk.trios(color))) for color in COLORS)

    def scores(self) -> list[int]:
        return [self.trios(seat) for seat in self.seats]

    def tidy_after(self, seat: int) -> None:
        self.bank.add(*self.vaults[seat].take_all())
        if seat == self.timing.seat:
            self.bank.add(*self.counter.take_all())


@pk.requires("the-dice", "the dice do not offer {pyramid}")
def rolled(shop: Shop, pyramid: Pyramid) -> bool:
    return pyramid in shop.offered()


@game.action("take {pyramid}", rolled, says="{seat} takes a {pyramid}", when_asked=True)
class Take(pk.Action):
    """Put a pyramid that the dice offer on the counter, from the bank."""

    pyramid: Pyramid = pk.within(Shop.bank, "take", "the bank has no {pyramid}", ask="Take which?")

    def apply(self, shop: Shop, seat: int) -> None:
        shop.put_on_counter(seat, shop.bank.take(self.pyramid))


@game.action(
    "steal {pyramid} from {victim}",
    rolled,
    says="{seat} steals a {pyramid} from {victim}",
    when_asked=True,
)
class Steal(pk.Action):
    """If the bank has none of its kind, take that pyramid from an opponent's vault."""

    victim: pk.Seat = pk.among(Shop.opponents, "steal", "steal only from an opponent")
    pyramid: Pyramid = pk.within(
        lambda shop, victim: shop.vaults[victim],
        "steal",
        "{victim} has no {pyramid}",
        ask="Take which?",
    ).but_not(Shop.bank, "bank-first", "the bank still has {pyramid}")

    def apply(self, shop: Shop, seat: int) -> None:
        shop.put_on_counter(seat, shop.vaults[self.victim].take(self.pyramid))


@game.action("roll", says="{seat} presses on")
class Roll(pk.Action):
    """Roll again, and risk what is on the counter."""

    def apply(self, shop: Shop, seat: int) -> None:
        shop.roll_dice(seat)


@game.action("stop", says="{seat} stops, and keeps the counter")
class Stop(pk.Action):
    """Put what is on the counter in your vault, and end your turn."""

    def apply(self, shop: Shop, seat: int) -> None:
        shop.keep(seat)


@game.ending("trios")
def enough_trios(shop: Shop, seat: int) -> pk.Verdict | None:
    """A vault holds enough one-color trios."""
    return pk.win(seat) if shop.trios(seat) >= shop.options.trios else None


game.move_limit(1000, "It is a draw after this many turns in all.")
