"""Homeworlds: a war among the stars, fought with the four powers of the four colors."""

from abc import abstractmethod
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Annotated, Any

import pyramidkit as pk
from pyramidkit import BLUE, GREEN, RED, YELLOW, Color, Pyramid

game = pk.Game(
    "homeworlds",
    summary="Build a fleet, explore the stars, and drive your opponent from their home.",
    credits=pk.Credits("John Cooper", note="Published by Looney Labs."),
    facts=pk.Facts(kind="strategy", minutes=(30, 90), trios=3, colors=(RED, YELLOW, GREEN, BLUE)),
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


class PieceWord(pk.Word):
    """A piece is the first two characters of its word: old records have ``Y1S`` for ``Y1``."""

    pattern = r"[a-z][0-9]\S*|(?:small|medium|large) [a-z]+"

    def read(self, text: str) -> Pyramid:
        return Pyramid.parse(text if " " in text else text[:2])

    def values(self, table: Any) -> list[Pyramid]:
        return list(pk.trios(*COLORS))


class SystemWord(pk.Name):
    def in_words(self, name: str) -> str:
        return f"{{{name.lower()}}}'s home" if name in HOMES else name


Piece = Annotated[Pyramid, PieceWord()]
Name = Annotated[str, SystemWord()]


def connected(one: System, other: System) -> bool:
    return differ_in_size(one.stack, other.stack)


def differ_in_size(stars: Iterable[Pyramid], others: Collection[Pyramid]) -> bool:
    return all(star.size != each.size for star in stars for each in others)


class SystemLost(pk.Event):
    wording = "{system} is gone"
    system: str


class Destroyed(pk.Event):
    wording = "the catastrophe destroys {pieces:words}"
    pieces: tuple[Pyramid, ...]


@game.table
class Space(pk.Table):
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

    def fly(self, seat: int, ship: Pyramid, origin: str, target: str) -> None:
        self.systems.put(target, seat, self.systems.take(origin, seat, ship))
        self.tidy(origin)

    def fleet(self, seat: int, system: str) -> Iterable[Pyramid]:
        return self.systems.visitors(system, seat)

    def enemies(self, seat: int, system: str) -> Iterable[Pyramid]:
        return self.systems.visitors(system, 1 - seat)

    def is_homeless(self, seat: int) -> bool:
        return self.timing.moves < len(HOMES) and HOMES[seat] not in self.systems

    def occupied(self, seat: int) -> list[str]:
        return [name for name, system in self.systems.items() if system.visitors[seat]]

    def buildable(self, seat: int, system: str) -> Collection[Pyramid]:
        colors = [ship.color for ship in self.ships(system, seat)]
        largest_first = reversed(self.bank.distinct())
        return {each.color: each for each in largest_first if each.color in colors}.values()

    def trades(self, ship: Pyramid) -> list[Pyramid]:
        return [
            each for each in self.bank.distinct() if each.size == ship.size and each is not ship
        ]

    def is_within_reach(self, system: str, star: Pyramid) -> bool:
        return differ_in_size(self.systems[system].stack, [star])

    def free_names(self) -> list[str]:
        return [next(name for name in NAMES if name not in self.systems)]

    def prey(self, seat: int, system: str) -> Collection[Pyramid]:
        largest = max(ship.size for ship in self.ships(system, seat))
        return dict.fromkeys(ship for ship in self.enemies(seat, system) if ship.size <= largest)

    def overpopulated(self, system: str) -> list[Color]:
        colors = [each.color for each in self.systems[system].pieces()]
        return [color for color in COLORS if colors.count(color) >= OVERPOPULATION]


@game.action(
    "homeworld|h|hom|home {star} {twin} {ship} ...",
    pk.requires("setup", "you choose a homeworld once, on your first turn", Space.is_homeless),
    says="{seat} starts with a {star} and a {twin} star, and a {ship} ship",
)
class Homeworld(pk.Action):
    """Take two pieces from the bank as the stars of your home, and one as your first ship."""

    star: Piece = pk.within(
        Space.bank, "bank", "the bank has no {star}", ask="Pick your first star"
    )
    twin: Piece = pk.among(
        lambda space, star: space.bank.distinct(without=[star]),
        "bank",
        "the bank has no {twin} left",
        ask="Pick your second star",
    )
    ship: Piece = pk.among(
        lambda space, star, twin: space.bank.distinct(without=[star, twin]),
        "bank",
        "the bank has no {ship} left",
        ask="Pick your first ship",
    )

    def apply(self, space: Space, seat: int) -> None:
        star, twin, ship = map(space.bank.take, (self.star, self.twin, self.ship))
        space.systems.add(HOMES[seat], star, twin, owner=seat)
        space.systems.put(HOMES[seat], seat, ship)
        space.actions = 0


# What the four powers have in common.

SETTLED = pk.requires(
    "setup",
    "your first turn is for choosing a homeworld",
    lambda space, seat: not space.is_homeless(seat),
)
UNSPENT = pk.requires(
    "one-action", "you have no action left this turn", lambda space: space.actions
)
SHIP = pk.within(Space.fleet, "own-ship", "you have no {ship} in {system}", ask="Pick a ship")


def occupied(ask: str = "Pick a system") -> Any:
    refusal = "you have no ship in a system called {system}"
    return pk.among(Space.occupied, "own-ship", refusal, ask=ask, zone=Space.systems)


def paid(color: Color) -> list[pk.Condition]:
    """What it takes to use a color's power at all."""
    refusal = f"your sacrifice does not pay for {color} actions"
    paid_for = pk.requires("sacrifice", refusal, lambda space: space.sacrificed in (None, color))
    return [SETTLED, UNSPENT, paid_for]


def powered(color: Color, ask: str = "Pick a system") -> Any:
    """The field for a system in which a color's power can be used."""

    def has_access(space: Space, seat: int, system: str) -> bool:
        here = space.systems[system]
        colors = [each.color for each in here.stack + here.visitors[seat]]
        return space.sacrificed is color or color in colors

    return occupied(ask).only_if(
        has_access, "access", f"no star or ship of yours in {{system}} is {color}"
    )


class Power(pk.Action):
    """The use of a color, which costs one action."""

    def apply(self, space: Space, seat: int) -> None:
        self.use(space, seat)
        space.actions -= 1

    @abstractmethod
    def use(self, space: Space, seat: int) -> None: ...


@game.action(
    "build|b|buil|con|construct {ship} {system} ...",
    *paid(GREEN),
    says="{seat} builds a {ship} in {system}",
)
class Build(Power):
    """Green: take the bank's smallest piece of a color of which you have a ship there."""

    ship: Piece = pk.among(
        Space.buildable,
        "build",
        "build the bank's smallest piece in the color of a ship of yours there",
        ask="Pick a piece from the bank",
    )
    system: Name = powered(GREEN, "Build it where?")

    def use(self, space: Space, seat: int) -> None:
        space.systems.put(self.system, seat, space.bank.take(self.ship))


@game.action(
    "trade|t|tr {ship} {new} {system} ...",
    *paid(BLUE),
    says="{seat} trades a {ship} for a {new} in {system}",
    button="trade",
)
class Trade(Power):
    """Blue: exchange a ship for a piece in the bank of the same size and another color."""

    ship: Piece = SHIP
    new: Piece = pk.among(
        Space.trades,
        "trade",
        "trade for a piece in the bank of the same size and another color",
        ask="Pick what to trade it for",
    )
    system: Name = powered(BLUE)

    def use(self, space: Space, seat: int) -> None:
        space.bank.add(space.systems.take(self.system, seat, self.ship))
        space.systems.put(self.system, seat, space.bank.take(self.new))


@game.action(
    "move|m {ship} {system} {target} ...",
    *paid(YELLOW),
    says="{seat} moves a {ship} from {system} to {target}",
)
class Move(Power):
    """Yellow: move a ship to a connected system."""

    ship: Piece = SHIP
    system: Name = powered(YELLOW)
    target: Name = pk.among(
        lambda space, system: space.systems.neighbors(system),
        "connected",
        "there is no system called {target} connected to {system}",
        ask="Where to?",
        zone=Space.systems,
    )

    def use(self, space: Space, seat: int) -> None:
        space.fly(seat, self.ship, self.system, self.target)


@game.action(
    "discover|d {ship} {system} {star} {target} ...",
    *paid(YELLOW),
    says="{seat} discovers {target}, a {star} star, with a {ship} from {system}",
    button="discover",
)
class Discover(Power):
    """Yellow: move a ship to a new, connected system, with a star from the bank and any name."""

    ship: Piece = SHIP
    system: Name = powered(YELLOW)
    star: Piece = pk.within(
        Space.bank, "bank", "the bank has no {star}", ask="Pick a star from the bank"
    ).only_if(Space.is_within_reach, "connected", "a {star} would not be connected to {system}")
    target: Name = pk.among(Space.free_names).but_not(
        lambda space: (*HOMES, *space.systems), "names", "the name {target} is taken"
    )

    def use(self, space: Space, seat: int) -> None:
        space.systems.add(self.target, space.bank.take(self.star))
        space.fly(seat, self.ship, self.system, self.target)


@game.action(
    "attack|a {ship} {system} ...",
    *paid(RED),
    says="{seat} takes over a {ship} in {system}",
    button="attack",
)
class Attack(Power):
    """Red: take over an enemy ship where you have one at least as large."""

    ship: Piece = pk.among(
        Space.prey,
        "attack",
        "there is no enemy {ship} in {system} that a ship of yours can match",
        ask="Pick a ship",
        zone=Space.enemies,
    )
    system: Name = powered(RED)

    def use(self, space: Space, seat: int) -> None:
        space.systems.put(self.system, seat, space.systems.take(self.system, 1 - seat, self.ship))


# The rest of a turn.


@game.action(
    "sacrifice|s|sac {ship} {system} ...",
    SETTLED,
    pk.requires(
        "sacrifice", "a turn has at most one sacrifice", lambda space: not space.sacrificed
    ),
    UNSPENT,
    says="{seat} sacrifices a {ship} in {system}",
    button="sacrifice",
)
class Sacrifice(pk.Action):
    """Give up a ship for as many actions of its color as it has pips, in any systems."""

    ship: Piece = SHIP
    system: Name = occupied()

    def apply(self, space: Space, seat: int) -> None:
        space.bank.add(space.systems.take(self.system, seat, self.ship))
        space.tidy(self.system)
        space.actions, space.sacrificed = self.ship.size, self.ship.color


@game.action(
    "catastrophe|c|cat {system} {color} ...",
    says="{seat} sets off a {color} catastrophe in {system}",
    button="{color} catastrophe",
)
class Catastrophe(pk.Action):
    """At no cost, return every piece of a color to the bank where there are four or more."""

    system: Name = pk.within(
        Space.systems, "catastrophe", "there is no system called {system}", ask="Pick a system"
    )
    color: Color = pk.among(
        Space.overpopulated, "catastrophe", "{system} holds fewer than four {color} pieces"
    )

    def apply(self, space: Space, seat: int) -> None:
        lost = tuple(space.systems.sweep(self.system, lambda each: each.color is self.color))
        space.bank.add(*lost)
        space.announce(Destroyed(lost))
        space.tidy(self.system)


@game.action("end|pass|p ...", SETTLED, says="{seat} ends the turn")
class End(pk.Action):
    """End your turn, whether or not you have used it."""

    def apply(self, space: Space, seat: int) -> None:
        space.timing.end_turn()

    def spare_repeats(self, space: Space) -> int:
        """On SuperDuperGames, each unused action of a sacrifice has a ``pass`` of its own."""
        return max(space.actions - 1, 0)


@game.ending("home-lost", after=End)
def home_lost(space: Space) -> pk.Verdict | None:
    """A turn has ended with a player who has no ship at home."""
    if space.timing.moves <= len(HOMES):
        return None
    alive = [s for s, home in enumerate(HOMES) if home in space.systems and space.ships(home, s)]
    if len(alive) == len(HOMES):
        return None
    return pk.win(*alive) if alive else pk.draw()


game.move_limit(1000, "It is a draw after this many turns in all.")
