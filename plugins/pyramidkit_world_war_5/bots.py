"""A bot that counts the turns to each continent, and weighs the odds of a fight."""

from collections.abc import Sequence

import pyramidkit as pk
from pyramidkit.bots import MCTS

from .game import Invade, World
from .world import MAP

STEPS = {territory: MAP.distances(territory) for territory in MAP.places()}
TO_DISLODGE = {1: 1.0, 2: 2.0, 3: 3.5}  # turns lost to a piece of each size that is in the way
TO_RAISE = 1.5  # turns for a piece that has yet to be built


class General(MCTS):
    """Marches on the continent that is quickest to take, and keeps its home safe."""

    def evaluate(self, world: World, seat: int) -> float:
        if not (at_home := world.at_home(seat)):
            return -10.0
        army = {territory: world.board[territory].size for territory in world.held(seat)}
        abroad = (each for each in world.board.regions() if each != world.homes[seat])
        turns = min(turns_to_take(world, army, at_home, each) for each in abroad)
        guard = min(3, sum(army[territory] for territory in at_home))
        return 8 / (1 + turns) - 0.4 * turns + 0.12 * sum(army.values()) + 0.2 * guard

    def candidates(self, world: World, seat: int, actions: Sequence[pk.Action]) -> list[pk.Action]:
        """An attack on a larger piece seldom succeeds."""
        board = world.board
        return [
            each
            for each in actions
            if not isinstance(each, Invade) or board[each.origin].size >= board[each.target].size
        ]


def turns_to_take(
    world: World, army: dict[pk.Square, int], at_home: Sequence[pk.Square], continent: str
) -> float:
    """Roughly how long it takes to put three pieces on a continent, while one stays at home."""
    board = world.board
    territories = board.places(continent)
    wanted = [each for each in territories if each not in army]
    if not wanted:
        return 0
    in_the_way = sum(TO_DISLODGE[board[each].size] for each in wanted if each in board)

    def steps(origin: pk.Square) -> int:
        return min(STEPS[origin][each] for each in wanted)

    marches: list[float] = [steps(each) for each in army if each not in (*territories, *at_home)]
    marches += sorted(map(steps, at_home))[:-1]
    marches += [TO_RAISE + min(map(steps, at_home))] * 3
    return in_the_way + sum(sorted(marches)[: len(wanted)])
