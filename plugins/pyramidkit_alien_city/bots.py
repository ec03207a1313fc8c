"""A bot that saves its caps, since an early claim only shows the opponent what to spoil."""

from pyramidkit.bots import Minimax

from .game import City

PATIENCE = 2.0  # points that a cap in hand is worth, for each turn that it can still wait


class Investor(Minimax):
    """Plays for points, and asks less of a claim as the city fills."""

    def evaluate(self, city: City, seat: int) -> float:
        claims = city.board.squares_of(city.cap(seat))
        bonuses = city.bonuses() if claims else {}
        points = sum(city.trade(tower) + bonuses.get(tower, 0) for tower in claims)
        turns = len(city.supply[seat])
        waits = (max(0, turns - spare) for spare in range(2, 2 + len(city.caps[seat])))
        return (points + PATIENCE * sum(waits)) / 30
