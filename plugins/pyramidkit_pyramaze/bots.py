"""A bot that knows the routes to the goals, and what the card does to them."""

from functools import cache
from itertools import permutations

import pyramidkit as pk
from pyramidkit import Square
from pyramidkit.bots import Minimax

from .game import MOVEMENT, Maze

FAR = 20.0  # moves to a goal that no route leads to
WAIT = 1.0  # moves lost in getting the card turned by some other runner


class Routes:
    """How many moves it takes from each square to each goal, for each side of the card."""

    def __init__(self, maze: Maze) -> None:
        self.goals = sorted(maze.goals)
        to_goal = [self.distances(maze, goal) for goal in self.goals]
        self.moves = {place: [each[place] for each in to_goal] for place in to_goal[0]}
        self.to_finish = cache(self._to_finish)

    def distances(self, maze: Maze, goal: Square) -> dict[tuple[Square, str], float]:
        board, (front, back) = maze.board, maze.card.sides
        other = {front: back, back: front}
        sources: dict[tuple[Square, str], list[tuple[tuple[Square, str], float]]] = {
            (square, side): [((square, other[side]), WAIT)]
            for square in board.squares
            for side in other
        }
        for origin, side in sources:
            for target in MOVEMENT[side].targets(board, origin):
                turned = other[side] if board[target].color is pk.BLUE else side
                sources[target, turned].append(((origin, side), 1))
        moves = dict.fromkeys(sources, FAR)
        reached = [(goal, front), (goal, back)]
        moves.update(dict.fromkeys(reached, 0))
        for place in reached:
            for source, cost in sources[place]:
                if moves[place] + cost < moves[source]:
                    moves[source] = moves[place] + cost
                    reached.append(source)
        return moves

    def _to_finish(self, runners: tuple[Square, ...], side: str) -> float:
        """The moves that four runners need, if each takes the goal that suits the team."""
        a, b, c, d = (self.moves[runner, side] for runner in runners)
        return min(a[i] + b[j] + c[k] + d[m] for i, j, k, m in permutations(range(4)))


class Pathfinder(Minimax):
    """Races by the shortest routes, and looks ahead for what turning the card does to whom."""

    routes: Routes

    def choose(self, view: pk.View) -> pk.Action:
        self.routes = Routes(view.table)
        return super().choose(view)

    def evaluate(self, maze: Maze, seat: int) -> float:
        runners = sorted(s for s in maze.runners[seat] for _ in range(maze.runners.count(seat, s)))
        turns_to_wait = (seat - maze.timing.seat) % len(maze.seats) / len(maze.seats)
        return -(self.routes.to_finish(tuple(runners), maze.card.face) + turns_to_wait) / 2
