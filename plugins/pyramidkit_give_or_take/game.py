"""Give or Take: move anybody's pyramids, until you hold exactly three of one size."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import pyramidkit as pk
from pyramidkit import Pyramid
from pyramidkit.dice import Face, pyramid_die

game = pk.Game(
    "give-or-take",
    players=(3, 2, *range(4, 11)),
    title="Give or Take",
    summary="Move anybody's pyramids, until you hold exactly three of one size.",
    credits=pk.Credits("Andrew Looney", 2016, "Published by Looney Labs in Pyramid Arcade."),
    facts=pk.Facts(
        kind="dice",
        minutes=(5, 10),
        trios=lambda players: max(players, 3),
        equipment=["the pyramid die"],
    ),
    rules=Path(__file__).with_name("rules.md"),
)

COLOR = pk.ORANGE  # any would do, since only sizes count

Place = Annotated[pk.Seat | None, "bank"]


@game.table
class Market(pk.Table):
    die = pyramid_die()
    bank = pk.depending(lambda players: pk.Bank(pk.trios(COLOR) * max(3, players)))
    collections = pk.PerSeat(pk.Bank[Pyramid](label="collection"))

    def start_turn(self, seat: int) -> None:
        self.roll(self.die, seat)

    def tidy_after(self, seat: int) -> None:
        self.bank.add(*self.collections[seat].take_all())

    def places(self) -> list[Place]:
        return [*self.seats_in, None]

    def at(self, place: Place) -> pk.Bank[Pyramid]:
        return self.bank if place is None else self.collections[place]

    def rolled(self) -> Sequence[int]:
        face: Face = self.die.face
        return face.allows

    def sizes(self, place: Place) -> list[int]:
        return [pyramid.size for pyramid in self.at(place).distinct()]

    def move(self, size: int, origin: Place, target: Place) -> None:
        self.at(target).add(self.at(origin).take(Pyramid(COLOR, size)))


@game.action("{size} {origin}>{target}", says="{seat} moves a {size} from {origin} to {target}")
class Move(pk.Action):
    """Move a pyramid of a size that the die shows, from any place to any other."""

    origin: Place = pk.among(Market.places, "places", "{origin} is not in the game")
    size: pk.Size = pk.among(
        Market.rolled,
        "the-die",
        "the die does not show {size}",
        ask="Pick a pyramid",
        zone=lambda market, origin: market.at(origin),
    ).only(lambda market, origin: market.sizes(origin), "move", "{origin} has no {size}")
    target: Place = pk.among(
        Market.places, "places", "{target} is not in the game", ask="Where to?"
    ).but_not(lambda market, origin: [origin], "two-places", "name two different places")

    def apply(self, market: Market, seat: int) -> None:
        market.move(self.size, self.origin, self.target)


@game.action(
    "{size} {origin}={other} {target}",
    says="{seat} swaps a {size} from {origin} with a {other} from {target}",
)
class Swap(Move):
    """On a face with two sizes, let one pyramid of each trade places. The smaller comes first."""

    other: pk.Size = (
        pk.among(
            Market.rolled,
            "the-die",
            "the die does not show {other}",
            ask="Swap it with which?",
            zone=lambda market, target: market.at(target),
        )
        .only_if(lambda market, size, other: size < other, "swap", "name the smaller size first")
        .only(lambda market, target: market.sizes(target), "swap", "{target} has no {other}")
    )

    def apply(self, market: Market, seat: int) -> None:
        super().apply(market, seat)
        market.move(self.other, self.target, self.origin)


def is_three_of_a_size(collection: pk.Bank[Pyramid]) -> bool:
    return len(collection) == 3 and len(collection.distinct()) == 1


@game.ending("three-of-a-size")
def three_of_a_size(market: Market, seat: int) -> pk.Verdict | None:
    """A collection is exactly three pyramids, all of one size."""
    winners = [each for each in market.seats_in if is_three_of_a_size(market.collections[each])]
    if seat in winners:
        return pk.win(seat)
    return pk.win(*winners) if winners else None


game.move_limit(1000, "It is a draw after this many turns in all.")
