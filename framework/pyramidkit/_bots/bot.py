"""What a bot is."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Any, TypeVar

from .._actions.action import Action
from .._basics.errors import BadInput, quoted
from .._engine.view import View
from .._equipment.chance import checked_seed

T = TypeVar("T")


class Bot(ABC):
    """A player that decides from a view alone. Use one bot for one seat of one match.

    Args:
        seed: for :attr:`random`; without one it comes from the operating system.
        seconds: how long a bot that searches may think about one action.
        iterations: how much it may search instead; with a seed, it then repeats exactly.
            Given both, it stops at whichever comes first; given neither, at 200 iterations.
    """

    def __init__(
        self, seed: int | None = None, seconds: float | None = None, iterations: int | None = None
    ) -> None:
        if seconds is not None and not (type(seconds) in (int, float) and 0 < seconds < 1e9):
            raise BadInput(f"seconds must be a positive number, not {quoted(seconds)}")
        if iterations is not None and not (type(iterations) is int and iterations > 0):
            raise BadInput(f"iterations must be a positive whole number, not {quoted(iterations)}")
        self.seed = checked_seed(seed)
        self.seconds, self.iterations = seconds, iterations
        self.random = Random(self.seed)
        self._next_time: float | None = None

    @abstractmethod
    def choose(self, view: View) -> Action:
        """The action to make now."""

    def when(self, view: View) -> float | None:
        """In real time, the match time at which to act; None to wait for something to happen.

        It is asked anew after every step, and :meth:`choose` when the time comes. By default
        a bot acts every second or two, whatever the others do, and sooner on a claim of its own.
        """
        if view.seat is not None and getattr(view.table.timing, "claimant", None) == view.seat:
            self._next_time = view.time + 0.5  # or the claim might lapse while it thinks
        elif self._next_time is None or self._next_time <= view.time:
            self._next_time = view.time + 0.5 + 2 * self.random.random()
        return self._next_time

    def learned(self, view: View) -> Any:
        """At the end of a match, what it knows of the other players, as JSON-ready data.

        In a rematch, the new bot for the same seat is given that to :meth:`recall`. By default
        it is None.
        """
        return None

    def recall(self, learned: Any) -> None:  # noqa: B027
        """Before a match, take up what :meth:`learned` gave after the last. None is nothing."""

    def pick(self, items: Sequence[T]) -> T:
        """One of the items at random, in a way that is the same on every Python."""
        if not items:
            raise BadInput("there is nothing for the bot to choose from", "nothing-to-choose")
        return items[int(self.random.random() * len(items))]
