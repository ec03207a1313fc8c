"""Homeworlds: a war among the stars, fought with the four powers of the four colors."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Annotated

import pyramidkit as pk
from pyramidkit import BLUE, GREEN, RED, YELLOW, Color, Pyramid

game = pk.Game(
    "homeworlds",
    summary="Build a fleet, explore the stars, and drive your opponent from their home.",
    credits=pk.Credits("John Cooper", note="Published by Looney Labs."),
    rules=Path(__file__).with_name("rules.md"),
)

COLORS = (RED, YELLOW, GREEN, BLUE)
HOMES = ("Seat0", "Seat1")
# On offer for a discovery. There are too few pieces for more systems than these.
NAMES = (
    *("Vega", "Rigel", "Deneb", "Altair", "Sirius", "Mira", "Spica", "Castor", "Pollux"),
    *("Mizar", "Algol", "Capella", "Antares", "Polaris", "Procyon", "Canopus", "Regulus", "Hadar"),
)
OVERPOPULATION = 4

System = pk.Node[Pyramid]
at = pk.Graph.pick


class PieceWord(pk.Word):
    """A piece is the first two characters of its word: old records have ``Y1S`` for ``Y1``."""

    pattern = r"[a-z][0-9]\S*|(?:small|medium|large) [a-z]+"

    def read(self, text: str) -> Pyramid:
        return Pyramid.parse(text if " " in text else text[:2])


Piece = Annotated[Pyramid, PieceWord()]


def connected(one: System, other: System) -> bool:
    return all(star.size != each.size for star in one.stack for each in other.stack)


class SystemLost(pk.Event):
    wording = "{system} is gone"
    system: str


@game.options
class Options(pk.Options):
    move_limit: int = pk.option(1000, "It is a draw after this many turns in all.", minimum=1)


@game.table
class Space(pk.Table):
    options: Options
    timing = pk.Turns(steps=None)
    systems = pk.Graph[Pyramid](linked=connected)
    bank = pk.Bank(pk.trios(*COLORS) * 3)
    actions: int = pk.public(1, "actions left")
    sacrificed: Color | None = pk.public(None, "sacrificed for")

    def start_turn(self, seat: int) -> None:
        self.actions, self.sacrificed = 1, None

    def ships(self, system: str, seat: int) -> tuple[Pyramid, ...]:
        return self.systems[system].visitors[seat]

    def tidy(self, name: str) -> None:
        """Return a system to the bank if it has no star, or no ship and is nobody's home."""
        system = self.systems[name]
        if not system.stack or not (name in HOMES or any(system.visitors)):
            self.bank.add(*self.systems.remove(name))
            self.announce(SystemLost(name))


# Setting up.


@pk.requires("setup", "you choose a homeworld once, on your first turn")
def homeless(space: Space, seat: int) -> bool:
    return space.timing.moves < len(HOMES) and HOMES[seat] not in space.systems


@pk.requires("setup", "your first turn is for choosing a homeworld")
def settled(space: Space, seat: int) -> bool:
    return not homeless(space, seat)


@pk.offers("star", "bank", "the bank has no {star}")
def in_bank(space: Space) -> Sequence[Pyramid]:
    return space.bank.distinct()


@pk.offers("twin", "bank", "the bank has no {twin} left")
def twins(space: Space, star: Pyramid) -> list[Pyramid]:
    return [each for each in space.bank.distinct() if space.bank.count(each) > (each is star)]


@pk.offers("ship", "bank", "the bank has no {ship} left")
def first_ships(space: Space, star: Pyramid, twin: Pyramid) -> list[Pyramid]:
    bank = space.bank
    return [each for each in bank.distinct() if bank.count(each) > (star, twin).count(each)]


@game.action("homeworld|h|hom|home {star} {twin} {ship} ...", homeless, in_bank, twins, first_ships)
class Homeworld(pk.Action):
    """Take two pieces from the bank as the stars of your home, and one as your first ship."""

    star: Piece
    twin: Piece
    ship: Piece

    def apply(self, space: Space, seat: int) -> None:
        star, twin, ship = map(space.bank.take, (self.star, self.twin, self.ship))
        space.systems.add(HOMES[seat], star, twin, owner=seat)
        space.systems.put(HOMES[seat], seat, ship)
        space.actions = 0


# What the four powers have in common.


@pk.requires("one-action", "you have no action left this turn")
def action_left(space: Space) -> bool:
    return space.actions > 0


@pk.offers("system", "own-ship", "you have no ship in a system called {system}")
def occupied(space: Space, seat: int) -> list[str]:
    return [name for name, system in space.systems.items() if system.visitors[seat]]


@pk.offers("ship", "own-ship", "you have no {ship} in {system}")
def own_ships(space: Space, seat: int, system: str) -> Collection[Pyramid]:
    return dict.fromkeys(space.ships(system, seat))


def power(color: Color) -> list[pk.Condition]:
    """What it takes to use a color's power in a system."""

    @pk.requires("sacrifice", f"your sacrifice does not pay for {color} actions")
    def paid_for(space: Space) -> bool:
        return space.sacrificed in (None, color)

    @pk.requires("access", f"no star or ship of yours in {{system}} is {color}")
    def access(space: Space, seat: int, system: str) -> bool:
        here = space.systems[system]
        colors = [each.color for each in here.stack + here.visitors[seat]]
        return space.sacrificed is color or color in colors

    return [settled, action_left, paid_for, occupied, access]


# Green.


@pk.offers("ship", "build", "build the bank's smallest piece in the color of a ship of yours there")
def buildable(space: Space, seat: int, system: str) -> Collection[Pyramid]:
    colors = [ship.color for ship in space.ships(system, seat)]
    largest_first = reversed(space.bank.distinct())
    return {each.color: each for each in largest_first if each.color in colors}.values()


@game.action("build|b|buil|con|construct {ship} {system} ...", *power(GREEN), buildable)
class Build(pk.Action):
    """Green: take the bank's smallest piece of a color of which you have a ship there."""

    ship: Piece
    system: str

    def apply(self, space: Space, seat: int) -> None:
        space.systems.put(self.system, seat, space.bank.take(self.ship))
        space.actions -= 1

    def picks(self, seat: int) -> list[str]:
        return [str(self.ship), at(self.system)]


# Blue.


@pk.offers("new", "trade", "trade for a piece in the bank of the same size and another color")
def trades(space: Space, ship: Pyramid) -> list[Pyramid]:
    return [each for each in space.bank.distinct() if each.size == ship.size and each is not ship]


@game.action("trade|t|tr {ship} {new} {system} ...", *power(BLUE), own_ships, trades)
class Trade(pk.Action):
    """Blue: exchange a ship for a piece in the bank of the same size and another color."""

    ship: Piece
    new: Piece
    system: str

    def apply(self, space: Space, seat: int) -> None:
        space.bank.add(space.systems.take(self.system, seat, self.ship))
        space.systems.put(self.system, seat, space.bank.take(self.new))
        space.actions -= 1

    def picks(self, seat: int) -> list[str]:
        return [at(self.system, seat, self.ship), "trade", str(self.new)]


# Yellow.


@pk.offers("target", "connected", "there is no system called {target} connected to {system}")
def neighbors(space: Space, system: str) -> list[str]:
    return space.systems.neighbors(system)


@pk.requires("connected", "a {star} star would not be connected to {system}")
def within_reach(space: Space, system: str, star: Pyramid) -> bool:
    return all(each.size != star.size for each in space.systems[system].stack)


@pk.suggests("target")
def a_free_name(space: Space) -> list[str]:
    return [next(name for name in NAMES if name not in space.systems)]


@pk.forbids("target", "names", "the name {target} is taken")
def taken_names(space: Space) -> Collection[str]:
    return (*HOMES, *space.systems)


@game.action("move|m {ship} {system} {target} ...", *power(YELLOW), own_ships, neighbors)
class Move(pk.Action):
    """Yellow: move a ship to a connected system."""

    ship: Piece
    system: str
    target: str

    def apply(self, space: Space, seat: int) -> None:
        space.systems.put(self.target, seat, space.systems.take(self.system, seat, self.ship))
        space.tidy(self.system)
        space.actions -= 1

    def picks(self, seat: int) -> list[str]:
        return [at(self.system, seat, self.ship), at(self.target)]


@game.action(
    "discover|d {ship} {system} {star} {target} ...",
    *(*power(YELLOW), own_ships, in_bank, within_reach, a_free_name, taken_names),
)
class Discover(Move):
    """Yellow: move a ship to a new, connected system, with a star from the bank and any name."""

    star: Piece

    def apply(self, space: Space, seat: int) -> None:
        space.systems.add(self.target, space.bank.take(self.star))
        super().apply(space, seat)

    def picks(self, seat: int) -> list[str]:
        return [at(self.system, seat, self.ship), "discover", str(self.star)]


# Red.


@pk.offers("ship", "attack", "there is no enemy {ship} in {system} that a ship of yours can match")
def prey(space: Space, seat: int, system: str) -> Collection[Pyramid]:
    largest = max(ship.size for ship in space.ships(system, seat))
    return dict.fromkeys(ship for ship in space.ships(system, 1 - seat) if ship.size <= largest)


@game.action("attack|a {ship} {system} ...", *power(RED), prey)
class Attack(pk.Action):
    """Red: take over an enemy ship where you have one at least as large."""

    ship: Piece
    system: str

    def apply(self, space: Space, seat: int) -> None:
        space.systems.put(self.system, seat, space.systems.take(self.system, 1 - seat, self.ship))
        space.actions -= 1

    def picks(self, seat: int) -> list[str]:
        return [at(self.system, 1 - seat, self.ship), "attack"]


# The rest of a turn.


@pk.requires("sacrifice", "there is at most one sacrifice in a turn")
def first_sacrifice(space: Space) -> bool:
    return space.sacrificed is None


@game.action(
    "sacrifice|s|sac {ship} {system} ...",
    settled,
    first_sacrifice,
    action_left,
    occupied,
    own_ships,
)
class Sacrifice(pk.Action):
    """Give up a ship for as many actions of its color as it has pips, in any systems."""

    ship: Piece
    system: str

    def apply(self, space: Space, seat: int) -> None:
        space.bank.add(space.systems.take(self.system, seat, self.ship))
        space.tidy(self.system)
        space.actions, space.sacrificed = self.ship.size, self.ship.color

    def picks(self, seat: int) -> list[str]:
        return [at(self.system, seat, self.ship), "sacrifice"]


@pk.offers("system", "catastrophe", "there is no system called {system}")
def anywhere(space: Space) -> pk.Graph[Pyramid]:
    return space.systems


@pk.offers("color", "catastrophe", "{system} holds fewer than four {color} pieces")
def overpopulated(space: Space, system: str) -> list[Color]:
    colors = [each.color for each in space.systems[system].pieces()]
    return [color for color in COLORS if colors.count(color) >= OVERPOPULATION]


@game.action("catastrophe|c|cat {system} {color} ...", anywhere, overpopulated)
class Catastrophe(pk.Action):
    """At no cost, return every piece of a color to the bank where there are four or more."""

    system: str
    color: Color

    def apply(self, space: Space, seat: int) -> None:
        space.bank.add(*space.systems.sweep(self.system, lambda each: each.color is self.color))
        space.tidy(self.system)

    def picks(self, seat: int) -> list[str]:
        return [at(self.system), f"{self.color} catastrophe"]


@game.action("end|pass|p ...", settled)
class End(pk.Action):
    """End your turn, whether or not you have used it."""

    def apply(self, space: Space, seat: int) -> None:
        space.timing.end_turn()


@game.ending("home-lost", after=End)
def home_lost(space: Space) -> pk.Verdict | None:
    """A turn has ended with a player who has no ship at home."""
    if space.timing.moves <= len(HOMES):
        return None
    alive = [s for s, home in enumerate(HOMES) if home in space.systems and space.ships(home, s)]
    if len(alive) == len(HOMES):
        return None
    return pk.win(*alive) if alive else pk.draw()


game.ends(pk.MoveLimit())
