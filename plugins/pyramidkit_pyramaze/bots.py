"""A bot that knows the routes to the goals, and what the card does to them."""

from collections import defaultdict
from itertools import permutations

import pyramidkit as pk
from pyramidkit import Square
from pyramidkit.bots import Minimax

from .game import MOVEMENT, Maze

Place = tuple[Square, str]  # where a runner stands, and the side of the card that is up

FAR = 20  # moves to a goal that no route leads to
DETOUR = 1  # moves lost in having some other runner turn the card
PATIENCE = 40  # turns, after which a race has become a stand-off over the card


class Pathfinder(Minimax):
    """Races by the shortest routes, and looks ahead for whom a turn of the card would hurt."""

    atlas: "Atlas | None" = None

    def choose(self, view: pk.View) -> pk.Action:
        maze: Maze = view.table
        if maze.timing.moves > PATIENCE * len(maze.seats) and self.random.random() < 0.25:
            return self.pick(view.legal_actions)  # someone has to give way
        if self.atlas is None or self.atlas.terrain != list(maze.board.pieces()):
            self.atlas = Atlas(maze)
        return super().choose(view)

    def evaluate(self, maze: Maze, seat: int) -> float:
        assert self.atlas is not None
        runners = maze.runners
        squares = [at for at in runners.racing[seat] for _ in range(runners.count(seat, at))]
        squares += runners.reached[seat]
        until_its_turn: float = (seat - maze.timing.seat) % len(maze.seats) / len(maze.seats)
        return -(self.atlas.to_finish(squares, maze.card.face) + until_its_turn) / 2


class Atlas:
    """How many moves it takes from every place on one board to each goal."""

    def __init__(self, maze: Maze) -> None:
        self.terrain = list(maze.board.pieces())
        ways_in = ways_into(maze)
        routes = [moves_to(maze, goal, ways_in) for goal in sorted(maze.goals)]
        self.moves = {place: [route.get(place, FAR) for route in routes] for place in ways_in}
        self.known: dict[tuple[str, ...], int] = {}

    def to_finish(self, runners: list[Square], side: str) -> int:
        """The moves that four runners need, if they share out the goals in the best way."""
        if len(runners) < 4:  # two are on one goal
            return 4 * FAR
        if (key := (side, *sorted(runners))) not in self.known:
            a, b, c, d = (self.moves[runner, side] for runner in runners)
            self.known[key] = min(
                a[i] + b[j] + c[k] + d[m] for i, j, k, m in permutations(range(4))
            )
        return self.known[key]


def ways_into(maze: Maze) -> dict[Place, list[tuple[Place, int]]]:
    """For each place, where a runner can come from, and in how many moves."""
    ways = defaultdict(list)
    for side, other_side in permutations(maze.card.sides):
        for origin in maze.board.squares:
            ways[origin, other_side].append(((origin, side), DETOUR))
            for target in MOVEMENT[side].targets(maze.board, origin):
                turns_card = maze.board[target].color is pk.BLUE
                ways[target, other_side if turns_card else side].append(((origin, side), 1))
    return ways


def moves_to(
    maze: Maze, goal: Square, ways_in: dict[Place, list[tuple[Place, int]]]
) -> dict[Place, int]:
    """The shortest routes, found by walking back from the goal."""
    moves = {(goal, side): 0 for side in maze.card.sides}
    reached = list(moves)
    for place in reached:  # which grows on the way
        for source, cost in ways_in[place]:
            if moves[place] + cost < moves.get(source, FAR):
                moves[source] = moves[place] + cost
                reached.append(source)
    return moves
