"""What every timing arbiter does."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import Any

from .._actions.action import Action
from .._actions.conditions import Condition
from .._basics.errors import IllegalAction
from .._equipment.chance import Chance
from .._equipment.component import Component


class Arbiter(Component):
    """Decides who may act, and when an action takes effect. A table calls it ``timing``."""

    real_time = False
    """Whether it matters at what time an action is made."""
    sealed = False
    """Whether actions stay secret until the arbiter reveals them."""
    actions: Sequence[type[Action]] = ()
    """Actions that it adds to the game's own."""
    conditions: Sequence[Condition] = ()
    """Conditions that it adds to each of the game's own actions."""
    moves: int = 0
    """How many moves have been made, for a move limit."""

    def start(self, table: Any) -> None:
        """Begin the match, once the table is set up."""

    @abstractmethod
    def active(self, table: Any) -> tuple[int, ...]:
        """The seats that may act now, ascending. Each must have a legal action."""

    @abstractmethod
    def submit(self, table: Any, seat: int, action: Action) -> None:
        """Take a legal action: call ``action.apply(table, seat)``, now or later."""

    def refusal(self, seat: int) -> IllegalAction:
        """What to tell a seat that acts when it may not."""
        return IllegalAction("it is not your turn", "not-your-turn")

    def status(self, active: str) -> str:
        """A sentence on who may act, given their names."""
        return f"Waiting for {active}."

    def deadline(self) -> float | None:
        """The next time at which something happens even if nobody acts."""
        return None

    def expire(self, table: Any) -> None:
        """Do what is due at the deadline, and move the deadline on."""

    def guess(self, table: Any, chance: Chance) -> None:
        """In an imagined match, make up whatever :meth:`seen_from` blanked."""

    def _in_charge(self) -> "Arbiter":
        """The arbiter that decides now."""
        return self

    def _is_behind(self, table: Any) -> bool:
        """Whether :meth:`_catch_up` may have anything to do."""
        return bool(table._seats_out)

    def _catch_up(self, table: Any, is_over: Callable[[], bool]) -> None:
        """Do what had to wait for rolls and answers, or what follows from a seat's going out.

        To have the endings tried at some point on the way, call ``is_over``.
        """
