"""Taking turns."""

from typing import Any, Self

from .._actions.action import Action
from .._equipment.component import quick
from .arbiter import Arbiter


class Turns(Arbiter):
    """Seats take turns in order, from seat 0.

    A turn lasts for ``steps`` actions. With ``steps=None`` it lasts until a rule calls
    :meth:`end_turn`. Each turn begins with a call of the table's ``start_turn``.
    """

    def __init__(self, *, steps: int | None = 1) -> None:
        self._steps = steps
        self._players = 1
        self.seat = 0
        """Whose turn it is."""
        self.steps_left = steps
        """How many actions are left in this turn, the one being applied included."""

    def end_turn(self) -> None:
        """Make the action being applied the last of this turn."""
        self.steps_left = 1

    def extend_turn(self, steps: int = 1) -> None:
        """Give this turn more actions."""
        if self.steps_left is not None:
            self.steps_left += steps

    def prepare(self, players: int) -> None:
        self._players = players

    def start(self, table: Any) -> None:
        table.start_turn(self.seat)

    def active(self, table: Any) -> tuple[int, ...]:
        return (self.seat,)

    def submit(self, table: Any, seat: int, action: Action) -> None:
        action.apply(table, seat)
        if (left := self.steps_left) == 1:
            self.moves += 1
            self.steps_left = self._steps
            self.seat = seat = (seat + 1) % self._players
            table.start_turn(seat)
        elif left is not None:
            self.steps_left = left - 1

    def status(self, active: str) -> str:
        return f"To move: {active}."

    @quick
    def copy(self) -> Self:
        return self._twin()

    def data(self) -> Any:
        return {"seat": self.seat, "moves": self.moves, "steps_left": self.steps_left}

    def describe(self) -> str:
        length = {1: "one action", None: "several steps"}.get(self._steps, f"{self._steps} actions")
        return f"turns of {length}, in seat order"
