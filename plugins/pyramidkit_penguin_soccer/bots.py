"""A bot that goes for the ball, since random play hardly ever finds a goal."""

from functools import cache

import pyramidkit as pk
from pyramidkit.bots import Minimax

from .game import BALL, CENTER, HOMES, Rink

SQUARES = pk.Grid[pk.Pyramid](8, 8)


@cache
def steps(origin: str, target: str) -> int:
    return max(map(abs, SQUARES.direction(origin, target)))


class Striker(Minimax):
    """Likes the ball near the goal, and its penguins near the ball."""

    def evaluate(self, rink: Rink, seat: int) -> float:
        balls = rink.board.squares_of(BALL) or CENTER

        def to_ball(square: str) -> int:
            return min(steps(square, ball) for ball in balls)

        waiting = [to_ball(HOMES[seat]) + 1 for _ in rink.benches[seat]]
        chase = [*map(to_ball, rink.team(seat)), *waiting]
        return -(to_ball(HOMES[1 - seat]) / 4 + min(chase) / 4 + sum(chase) / 20)
