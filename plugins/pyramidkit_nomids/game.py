"""Nomids: roll the Lightning die, and be first to have no pyramids."""

from itertools import product
from pathlib import Path
from typing import Any

import pyramidkit as pk
from pyramidkit import Color, Pyramid
from pyramidkit.dice import lightning_die

game = pk.Game(
    "nomids",
    players=range(2, 11),
    summary="Roll the Lightning die, and be first to have no pyramids.",
    credits=pk.Credits("Andrew Looney", 2020, "Published by Looney Labs."),
    facts=pk.Facts(
        kind="dice",
        minutes=(5, 15),
        trios=1,
        colors=10,
        equipment=["the Lightning die, or an ordinary one"],
    ),
    rules=Path(__file__).with_name("rules.md"),
)

COLORS = [color for color in Color if color not in (pk.PINK, pk.GRAY)]


@game.table
class Market(pk.Table):
    timing = pk.Phases(pick=pk.Turns(), play=pk.Turns())
    die = lightning_die()
    bank = pk.Bank(pk.trios(*COLORS))
    collections = pk.PerSeat(pk.Bank[Pyramid](label="collection"))

    def start_turn(self, seat: int) -> None:
        if self.timing.phase == "play":
            self.roll(self.die, seat)
        elif self.collections[seat]:  # the turn has come around, so everyone has picked
            self.timing.begin("play")

    def tidy_after(self, seat: int) -> None:
        self.bank.add(*self.collections[seat].take_all())

    def is_mixed_if_possible(self, three: tuple[Pyramid, ...]) -> bool:
        by_size = ([each for each in self.bank if each.size == size] for size in pk.SIZES)
        return is_mixed(three) or not any(map(is_mixed, product(*by_size)))

    def allows(self, action: str) -> bool:
        is_wild = self.die.face in ("withdraw", "dispense") and not self.bank
        return is_wild or action in self.die.face.allows

    def place_of(self, pyramid: Pyramid) -> pk.Bank[Pyramid]:
        return next(place for place in (self.bank, *self.collections) if pyramid in place)

    def collection(self, giver: int) -> pk.Bank[Pyramid]:
        return self.collections[giver]

    def takers(self, giver: int) -> list[int]:
        return self.opponents(giver)

    def whole_colors(self, seat: int) -> list[Color]:
        colors = [pyramid.color for pyramid in self.collections[seat]]
        return [color for color in COLORS if colors.count(color) == len(pk.SIZES)]

    def move(self, seat: int, moves: dict[Pyramid, pk.Bank[Pyramid]]) -> None:
        """Put each pyramid in its new place, and then let the seat liquidate if it can."""
        for pyramid, place in moves.items():
            place.add(self.place_of(pyramid).take(pyramid))
        if self.whole_colors(seat):
            self.ask(seat, Liquidate, Keep)


def is_mixed(pyramids: tuple[Pyramid, ...]) -> bool:
    return len({pyramid.color for pyramid in pyramids}) == len(pyramids)


def is_one_of_each_size(market: Market, three: tuple[Pyramid, ...]) -> bool:
    return {pyramid.size for pyramid in three} == set(pk.SIZES)


def is_split(market: Market, pair: tuple[Pyramid, ...]) -> bool:
    return market.place_of(pair[0]) is not market.place_of(pair[1])


def on_the_die(notation: str, says: str) -> Any:
    """Declare the action that a face of the die is named for."""
    face = notation.split()[0]
    shown = pk.requires("the-die", f"you did not roll {face}", lambda market: market.allows(face))
    return game.action(notation, shown, says=says, phase="play")


ASK = "Pick a pyramid"  # the same for every action, since a wild roll offers them all
FROM_BANK = pk.within(Market.bank, "bank", "the bank has no {pyramid}", ask=ASK)


@game.action("pick {three}", says="{seat} starts with the {three}", phase="pick")
class Pick(pk.Action):
    """Start with a small, a medium and a large from the bank, in three colors."""

    three: tuple[Pyramid, ...] = (
        pk.within(Market.bank, "bank", "pick three from the bank", ask="Pick your three", count=3)
        .only_if(is_one_of_each_size, "three-sizes", "pick a small, a medium and a large")
        .only_if(Market.is_mixed_if_possible, "three-colors", "pick three different colors")
    )

    def apply(self, market: Market, seat: int) -> None:
        market.collections[seat].add(*map(market.bank.take, self.three))


@on_the_die("deposit {pyramid}", "{seat} deposits the {pyramid}")
class Deposit(pk.Action):
    """Put one of your pyramids in the bank."""

    pyramid: Pyramid = pk.within(Market.collections, "deposit", "you have no {pyramid}", ask=ASK)

    def apply(self, market: Market, seat: int) -> None:
        market.move(seat, {self.pyramid: market.bank})


@on_the_die("withdraw {pyramid}", "{seat} withdraws the {pyramid}")
class Withdraw(pk.Action):
    """Take a pyramid from the bank."""

    pyramid: Pyramid = FROM_BANK

    def apply(self, market: Market, seat: int) -> None:
        market.move(seat, {self.pyramid: market.collections[seat]})


@on_the_die("dispense {pyramid} to {taker}", "{seat} dispenses the {pyramid} to {taker}")
class Dispense(pk.Action):
    """Give another player a pyramid from the bank."""

    pyramid: Pyramid = FROM_BANK
    taker: pk.Seat = pk.among(Market.opponents, "dispense", "name another player", ask="To whom?")

    def apply(self, market: Market, seat: int) -> None:
        market.move(seat, {self.pyramid: market.collections[self.taker]})


@on_the_die(
    "transfer {pyramid} from {giver} to {taker}",
    "{seat} transfers the {pyramid} from {giver} to {taker}",
)
class Transfer(pk.Action):
    """Move a pyramid from any player to any other."""

    giver: pk.Seat = pk.among(lambda market: market.seats_in, "transfer", "{giver} is not playing")
    pyramid: Pyramid = pk.within(Market.collection, "transfer", "{giver} has no {pyramid}", ask=ASK)
    taker: pk.Seat = pk.among(Market.takers, "transfer", "name two players", ask="To whom?")

    def apply(self, market: Market, seat: int) -> None:
        market.move(seat, {self.pyramid: market.collections[self.taker]})


@on_the_die("exchange {pair}", "{seat} exchanges the {pair}")
class Exchange(pk.Action):
    """Have any two players swap one pyramid each."""

    pair: tuple[Pyramid, ...] = pk.among(
        lambda market: market.collections.pieces(),
        "exchange",
        "exchange two pyramids that players hold",
        ask=(ASK, "Exchange it for which?"),
        count=2,
    ).only_if(is_split, "exchange", "one player holds both")

    def apply(self, market: Market, seat: int) -> None:
        one, other = self.pair
        market.move(seat, {one: market.place_of(other), other: market.place_of(one)})


@game.action("liquidate {color}", says="{seat} liquidates {color}", when_asked=True)
class Liquidate(pk.Action):
    """After your action, return all three pyramids of one color to the bank."""

    color: Color = pk.among(
        Market.whole_colors, "liquidate", "you have no {color} trio", ask="Liquidate a color?"
    )

    def apply(self, market: Market, seat: int) -> None:
        market.move(seat, dict.fromkeys(pk.trios(self.color), market.bank))


@game.action("keep", says="{seat} chooses not to liquidate", when_asked=True)
class Keep(pk.Action):
    """Liquidate nothing more, and end your turn."""

    def apply(self, market: Market, seat: int) -> None:
        pass


@game.ending("no-pyramids")
def no_pyramids(market: Market) -> pk.Verdict | None:
    """A player has no pyramids."""
    empty = [seat for seat in market.seats_in if not market.collections[seat]]
    return pk.win(*empty) if empty and market.timing.phase == "play" else None


game.move_limit(1000, "It is a draw after this many turns in all.")
