"""Passing, which many games have."""

from typing import Any

from .._actions.action import Action, declare
from .._timing.turns import Turns
from .endings import Ending, Verdict, draw


@declare("pass", says="{seat} passes")
class Pass(Action):
    """Give up your turn."""

    def apply(self, table: Any, seat: int) -> None:
        if isinstance(timing := table.timing._in_charge(), Turns):
            timing.end_turn()


class AllPassed(Ending):
    """Ends a match once every seat that is still in has passed, one after another."""

    after = (Pass,)

    def __init__(self, reason: str, verdict: Any) -> None:
        self.reason, self._verdict = reason, verdict or (lambda table: draw())

    def judge(self, table: Any, seat: int) -> Verdict | None:
        everyone = len(table.seats) - len(table._seats_out)
        return self._verdict(table) if table._passes >= everyone else None

    def describe(self) -> str:
        return "Every player has passed in a row."
