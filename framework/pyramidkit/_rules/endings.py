"""The ways in which a match can end."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Literal

import attrs

from .._actions.action import Action
from .._actions.events import Event

Result = Literal["win", "draw", "loss"]


@attrs.frozen
class Verdict:
    """What an ending decides: one result for some seats, and a loss for the others."""

    result: Result
    seats: tuple[int, ...] | None = None
    """None means every seat."""
    scores: tuple[int, ...] | None = None
    """The final scores, if they are not the table's."""
    _tie: Callable[..., "Verdict"] | None = attrs.field(default=None, eq=False, repr=False)


def win(seat: int, *others: int) -> Verdict:
    """These seats win, with their teams, and the rest lose."""
    return Verdict("win", (seat, *others))


def draw(*seats: int) -> Verdict:
    """A draw for everyone; or among these seats, and the rest lose."""
    return Verdict("draw", seats or None)


def all_win() -> Verdict:
    """Everybody wins."""
    return Verdict("win")


def all_lose() -> Verdict:
    """Everybody loses."""
    return Verdict("loss")


def highest(scores: Sequence[int], *, tie: Callable[..., Verdict] = win) -> Verdict:
    """The highest score wins. Seats level at the top get ``tie(*seats)``: a shared win.

    Seats that are out do not count. These become the outcome's scores, so they may count what
    was secret until the end.
    """
    return best_of(range(len(scores)), scores, range(len(scores)), tie)


def best_of(
    seats: Sequence[int], scores: Sequence[int], sides: Sequence[int], tie: Callable[..., Verdict]
) -> Verdict:
    top = max(scores[seat] for seat in seats)
    leaders = [seat for seat in seats if scores[seat] == top]
    verdict = win(*leaders) if len({sides[seat] for seat in leaders}) == 1 else tie(*leaders)
    return Verdict(verdict.result, verdict.seats, tuple(scores), tie)


@attrs.frozen
class Outcome:
    """How a match ended."""

    results: tuple[Result, ...]
    """``win``, ``draw`` or ``loss`` for each seat."""
    reason: str
    """The stable code of the ending."""
    scores: tuple[int, ...] | None = None
    text: str = ""
    """The ending in a sentence."""

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won, ascending."""
        return tuple(seat for seat, result in enumerate(self.results) if result == "win")

    def to_dict(self) -> dict[str, Any]:
        """The outcome as JSON-ready data."""
        return {
            "results": list(self.results),
            "winners": list(self.winners),
            "scores": None if self.scores is None else list(self.scores),
            "reason": self.reason,
            "text": self.text,
        }


class Ending(ABC):
    """One way for a match to end. A game's endings are tried in order after each step."""

    reason: str
    """Its stable code, which is also the name of its rule in the rules text."""
    after: tuple[type[Action | Event], ...] = ()
    """If any are given, it is tried only after these kinds of action or event."""
    option: str | None = None
    """If given, it is tried only when the option of this name is neither None nor false."""

    @abstractmethod
    def judge(self, table: Any, seat: int) -> Verdict | None:
        """The verdict, or None if play goes on. ``seat`` is the one that acted last."""

    def deadline(self, table: Any) -> float | None:
        """The time at which to try it even if nobody acts."""
        return None

    @abstractmethod
    def describe(self) -> str:
        """The ending in a sentence."""


class _Limit(Ending):
    def __init__(self, option: str, verdict: Callable[[Any], Verdict] | None) -> None:
        if not isinstance(option, str):
            advice = f'declare one like move_limit: int = pk.option({option!r}, "...", minimum=1)'
            raise TypeError(f"a limit takes its number from an option; {advice}")
        self.option: str = option
        self._verdict = verdict or (lambda table: draw())


class MoveLimit(_Limit):
    """Ends the match after as many moves as the option says, unless that is None.

    A move is a turn, a round of sealed choices, or an action in real time. The match is a
    draw, unless ``verdict(table)`` is given.
    """

    reason = "move-limit"

    def __init__(
        self, option: str = "move_limit", *, verdict: Callable[[Any], Verdict] | None = None
    ) -> None:
        super().__init__(option, verdict)

    def judge(self, table: Any, seat: int) -> Verdict | None:
        limit = getattr(table.options, self.option)
        return self._verdict(table) if table.timing.moves >= limit else None

    def describe(self) -> str:
        return "The move limit is reached."


class TimeLimit(_Limit):
    """Ends a real-time match as many seconds after its start as the option says."""

    reason = "time-limit"

    def __init__(
        self, option: str = "time_limit", *, verdict: Callable[[Any], Verdict] | None = None
    ) -> None:
        super().__init__(option, verdict)

    def deadline(self, table: Any) -> float | None:
        limit, start = (
            getattr(table.options, self.option),
            getattr(table.timing, "started_at", None),
        )
        return None if limit is None or start is None else float(start + limit)

    def judge(self, table: Any, seat: int) -> Verdict | None:
        deadline = self.deadline(table)
        return self._verdict(table) if deadline is not None and table.time >= deadline else None

    def describe(self) -> str:
        return "Time is up."
