"""A bot that builds a fleet, guards its home, and then goes for the other one."""

from collections.abc import Sequence

import pyramidkit as pk
from pyramidkit import BLUE, GREEN, LARGE, MEDIUM, RED, SMALL, YELLOW, Pyramid
from pyramidkit.bots import Minimax

from .game import (
    HOMES,
    OVERPOPULATION,
    Discover,
    End,
    Homeworld,
    Sacrifice,
    Space,
    System,
    connected,
)

# What things are worth, in points. A large ship is a clear advantage.
SHIP = {SMALL: 2, MEDIUM: 3.5, LARGE: 6}
STAR, TEMPO, PAID_ACTION, EXILE = 8, 2, 1.5, -40
PATIENCE = 150  # turns in all, after which it begins to act on a whim
CROWDING = {OVERPOPULATION - 1: 0.2, OVERPOPULATION: 0.8}  # the share that is as good as lost


class Admiral(Minimax):
    """Counts ships and powers, and how safe each home is."""

    def choose(self, view: pk.View) -> pk.Action:
        if self.random.random() < view.table.timing.moves / PATIENCE - 1:
            return self.pick(view.legal_actions)  # someone has to break the stalemate
        return super().choose(view)

    def evaluate(self, space: Space, seat: int) -> float:
        if not all(home in space.systems for home in HOMES):
            return 0 if HOMES[seat] in space.systems else EXILE / SHIP[LARGE]
        turn = space.timing.seat if space.actions else 1 - space.timing.seat
        points = initiative(space) if turn == seat else 0.0
        target, powers = space.systems[HOMES[1 - seat]], set()
        daring = 1 + space.timing.moves / 30
        for _, system in space.systems.items():
            if ships := system.visitors[seat]:
                points += holding(system, seat, threatened=turn != seat)
                powers |= {ship.color for ship in ships}
                if system is target:
                    points += daring * pk.pips(ships) / 2
                elif system.owner is None and connected(system, target):
                    points += daring * pk.pips(ships) / 6
        return (points + len(powers) + guard(space.systems[HOMES[seat]], seat)) / SHIP[LARGE]

    def candidates(self, space: Space, seat: int, actions: Sequence[pk.Action]) -> list[pk.Action]:
        return [action for action in actions if sensible(space, seat, action)]


def initiative(space: Space) -> float:
    """What it is worth to be the next to act. A sacrifice has used up the turn already."""
    return PAID_ACTION * space.actions - TEMPO if space.sacrificed and space.actions else TEMPO


def holding(system: System, seat: int, threatened: bool) -> float:
    """What a seat has in a system, less what a catastrophe or an attack may soon take."""
    ships, enemies = system.visitors[seat], system.visitors[1 - seat]
    colors = [each.color for each in system.stack + ships + enemies]
    worths = [(ship, SHIP[ship.size]) for ship in ships]
    if system.owner == seat:
        worths += [(star, STAR) for star in system.stack]
    points = 0.0
    for piece, worth in worths:
        points += worth * (1 - CROWDING.get(min(colors.count(piece.color), OVERPOPULATION), 0))
    if threatened and enemies and any(each.color is RED for each in system.stack + enemies):
        largest = max(enemy.size for enemy in enemies)
        points -= 1.5 * max((SHIP[ship.size] for ship in ships if ship.size <= largest), default=0)
    return points


def guard(home: System, seat: int) -> float:
    """A home needs a ship: best a large one, and a weapon."""
    colors = [each.color for each in home.pieces()]
    ships = [ship for ship in home.visitors[seat] if colors.count(ship.color) < OVERPOPULATION]
    if not ships:
        return EXILE
    armed = any(each.color is RED for each in (*home.stack, *ships))
    return 2 * (max(ship.size for ship in ships) + armed)


def sensible(space: Space, seat: int, action: pk.Action) -> bool:
    match action:
        case Homeworld(star, twin, ship):  # the usual opening: it can build and trade at once
            stars = star.color is BLUE and twin.color in (RED, YELLOW) and star.size != twin.size
            return stars and ship is Pyramid(GREEN, LARGE)
        case Discover(star=star):
            return star.color is not RED
        case Sacrifice(ship, system):
            last_guard = system == HOMES[seat] and len(space.ships(system, seat)) == 1
            contested = any(all(each.visitors) for _, each in space.systems.items())
            return not last_guard and (contested if ship.color is RED else ship.size > SMALL)
        case End():
            return space.actions == 0 or space.sacrificed is not None
    return True
