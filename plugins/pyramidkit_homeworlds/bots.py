"""A bot that builds a fleet, guards its home, and then goes for the other one."""

from collections.abc import Sequence

import pyramidkit as pk
from pyramidkit import BLUE, GREEN, LARGE, RED, YELLOW, Pyramid
from pyramidkit.bots import Minimax

from .game import HOMES, End, Homeworld, Sacrifice, Space, connected

SHIP = {pk.SMALL: 2, pk.MEDIUM: 3.5, pk.LARGE: 6}
ACTION = 1.5
LOST = 40


class Admiral(Minimax):
    """Counts ships and powers, and how safe each home is."""

    def evaluate(self, space: Space, seat: int) -> float:
        if HOMES[seat] not in space.systems:
            return 0 if space.timing.moves < len(HOMES) else -LOST / 6
        ships = [ship for _, system in space.systems.items() for ship in system.visitors[seat]]
        fleet = sum([SHIP[ship.size] for ship in ships]) + len({ship.color for ship in ships})
        to_come = ACTION * (space.actions if space.timing.seat == seat else 0)
        if space.timing.seat != seat and not space.actions:
            to_come = ACTION
        daring = 1 + space.timing.moves / 30
        return (fleet + to_come + safety(space, seat) + daring * pressure(space, seat)) / 6

    def candidates(self, space: Space, seat: int, actions: Sequence[pk.Action]) -> list[pk.Action]:
        return [action for action in actions if sensible(space, seat, action)]


def safety(space: Space, seat: int) -> float:
    home = space.systems[HOMES[seat]]
    guards = home.visitors[seat]
    if not guards:
        return -LOST
    colors = [each.color for each in home.stack + guards]
    crowded = max(map(colors.count, colors)) > 2
    return (
        2 * max([ship.size for ship in guards])
        + 2 * (RED in colors)
        + 4 * len(home.stack)
        - 3 * crowded
    )


def pressure(space: Space, seat: int) -> float:
    if HOMES[1 - seat] not in space.systems:
        return 0
    target = space.systems[HOMES[1 - seat]]
    near = [
        ship
        for _, system in space.systems.items()
        if system.owner is None and system.visitors[seat] and connected(system, target)
        for ship in system.visitors[seat]
    ]
    return 0.15 * pk.pips(near) + 0.5 * pk.pips(target.visitors[seat])


def sensible(space: Space, seat: int, action: pk.Action) -> bool:
    match action:
        case Homeworld(star, twin, ship):
            return (
                ship is Pyramid(GREEN, LARGE)
                and star.color is BLUE
                and twin.color in (RED, YELLOW)
                and star.size != twin.size
            )
        case End():
            return space.actions == 0 or space.sacrificed is not None
        case Sacrifice(ship, system):
            return system != HOMES[seat] or len(space.ships(system, seat)) > 1
    return True
