"""Taking turns."""

from collections.abc import Callable
from typing import Any

from .._actions.action import Action
from .._basics.errors import PluginError
from .arbiter import Arbiter

_MOST_SKIPPED = 1000


class Turns(Arbiter):
    """Seats take turns in order, from seat 0, passing over any that are out.

    A turn lasts for ``steps`` actions. With ``steps=None`` it lasts until a rule calls
    :meth:`end_turn`. It passes once its rolls and questions are settled, and the next begins
    with a call of the table's ``start_turn``. Endings are tried after that, and so see whose
    turn it is now; with ``judge_first`` they are tried before it instead.
    """

    seat: int
    """Whose turn it is."""
    steps_left: int | None
    """How many actions are left in this turn, the one being applied included."""

    _is_ended: bool  # whether the one step left is to go unused, as no action is being applied
    _next_seat: int | None
    _to_skip: tuple[int, ...]
    _has_openings: bool  # whether the table does anything in start_turn
    _has_plans: bool  # whether anything but the next seat's turn may follow this turn
    _is_ending = False  # whether another phase is about to begin
    _passes_at_once = False  # as it did in the first release, for the records of that time

    def __init__(self, *, steps: int | None = 1, judge_first: bool = False) -> None:
        self._steps, self._judge_first, self._players = steps, judge_first, 1
        self.seat, self.steps_left, self.moves = 0, steps, 0
        self._is_ended, self._next_seat, self._to_skip = False, None, ()
        self._has_plans, self._has_openings = judge_first, True

    def end_turn(self, *, next_seat: int | None = None) -> None:
        """End this turn, from any rule: an action, what follows a roll, or ``start_turn``.

        ``next_seat`` has the next turn, if it is not to be the next in order.
        """
        self.steps_left, self._has_plans = 1, True
        self._is_ended = not self._passes_at_once
        if next_seat is not None:
            self._next_seat = self._a_seat(next_seat)

    def extend_turn(self, steps: int = 1) -> None:
        """Give this turn more actions."""
        if self.steps_left is not None:
            self.steps_left, self._is_ended = self.steps_left + steps, False

    def skip(self, seat: int) -> None:
        """Make a seat miss its next turn."""
        self._to_skip, self._has_plans = (*self._to_skip, self._a_seat(seat)), True

    def prepare(self, players: int) -> None:
        self._players = players

    def start(self, table: Any) -> None:
        self._has_openings = table._starts_turns()
        if self.seat in table._seats_out or self.seat in self._to_skip:
            self._next_seat = self.seat
            self.seat = self._next_in(table)
        table.start_turn(self.seat)
        if not self._is_ending:
            self._pass_turns(table)

    def active(self, table: Any) -> tuple[int, ...]:
        return (self.seat,)

    def submit(self, table: Any, seat: int, action: Action) -> None:
        action.apply(table, seat)
        if self.steps_left == 1 and not (self._has_plans or table._waiting or table._seats_out):
            # What _pass_turns comes to, for most turns of most games.
            self.moves += 1
            self.steps_left = self._steps
            self.seat = seat = (self.seat + 1) % self._players
            if not self._has_openings:
                return
            table.start_turn(seat)
        elif self.steps_left is not None:
            self.steps_left, self._is_ended = self.steps_left - 1, False
        if self._is_behind(table) and not (self._judge_first or self._is_ending):
            self._pass_turns(table)

    def status(self, active: str) -> str:
        return f"To move: {active}."

    def badges(self, seat: int) -> tuple[str, ...]:
        return ("misses a turn",) if seat in self._to_skip else ()

    def data(self) -> Any:
        data = {"seat": self.seat, "moves": self.moves, "steps_left": self.steps_left}
        plans = {"skipping": self._to_skip or None, "next_seat": self._next_seat}
        return data | {key: plan for key, plan in plans.items() if plan is not None}

    def describe(self) -> str:
        length = {1: "one action", None: "several steps"}.get(self._steps, f"{self._steps} actions")
        return f"turns of {length}, in seat order"

    def _catch_up(self, table: Any, is_over: Callable[[], bool]) -> None:
        self._pass_turns(table, is_over if self._judge_first else None)

    def _pass_turns(self, table: Any, is_over: Callable[[], bool] | None = None) -> None:
        """Pass the turn if it is over, and so on until one has something to do."""
        skipped = 0
        while self._is_behind(table):
            if table._waiting and self._can_wait(table):
                return
            self.moves += 1
            if is_over and is_over():
                return
            if len(table._seats_out) == self._players:
                return
            self.seat, self.steps_left, self._is_ended = self._next_in(table), self._steps, False
            self._has_plans = self._judge_first or self._is_ending or bool(self._to_skip)
            table.start_turn(self.seat)
            if self._is_ending:
                return
            if (skipped := skipped + 1) > _MOST_SKIPPED:
                raise PluginError(f"{table._game.name}: start_turn ends every turn; add an ending")

    def _is_behind(self, table: Any) -> bool:
        is_spent = self.steps_left is not None and self.steps_left <= self._is_ended
        return is_spent or self.seat in table._seats_out

    def _can_wait(self, table: Any) -> bool:
        """Inside an arbiter of a game's own, nothing would come back to pass the turn."""
        return table.timing._in_charge() is self and not self._passes_at_once

    def _next_in(self, table: Any) -> int:
        seat = (self.seat + 1) % self._players if self._next_seat is None else self._next_seat
        self._next_seat = None
        if not (self._to_skip or table._seats_out):
            return seat
        to_skip = list(self._to_skip)
        while seat in table._seats_out or seat in to_skip:
            if seat in to_skip:
                to_skip.remove(seat)
            seat = (seat + 1) % self._players
        self._to_skip = tuple(to_skip)
        return seat

    def _a_seat(self, seat: int) -> int:
        if seat not in range(self._players):
            raise ValueError(f"there is no seat {seat!r}")
        return seat
