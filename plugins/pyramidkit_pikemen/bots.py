"""A bot that looks ahead for captures, and points its pikes only where there is prey."""

from collections.abc import Sequence

import pyramidkit as pk
from pyramidkit import Facing
from pyramidkit.bots import Minimax

from .game import Capture, Charge, Field, Turn


class Sergeant(Minimax):
    """Plays for points, and counts a threat for most when it is that player's turn."""

    def evaluate(self, field: Field, seat: int) -> float:
        threats = [
            field.board[target].size
            for origin in field.army(seat)
            for target in field.reach(origin)[-1:]
            if field.is_enemy(origin, target) and field.overpowers(origin, target)
        ]
        urgency = 0.8 if seat == field.timing.seat else 0.1
        promise = urgency * max(threats, default=0) + 0.1 * sum(threats)
        return (pk.pips(field.captured[seat]) + promise) / 3

    def candidates(self, field: Field, seat: int, actions: Sequence[pk.Action]) -> list[pk.Action]:
        # Its smallest piece may turn any way, or a large might have to lie down for want of a move.
        scout = min(field.army(seat), key=lambda square: field.board[square].size)
        return [
            action
            for action in actions
            if faces_well(field, action) or (isinstance(action, Turn) and action.origin == scout)
        ]


def faces_well(field: Field, action: pk.Action) -> bool:
    """Whether the piece ends upright, or pointing at an opponent's."""
    assert isinstance(action, Turn | Charge | Capture)
    if action.way is Facing.UPRIGHT:
        return True
    stop = action.origin if isinstance(action, Turn) else action.target
    for square in field.board.ray(stop, action.way.direction):
        if square in field.board and square != action.origin:
            return field.is_enemy(action.origin, square)
    return False
