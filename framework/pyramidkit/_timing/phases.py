"""A match in phases, each with its own timing."""

from collections.abc import Callable, Iterable
from typing import Any, Self

from .._actions.action import Action
from .._basics.errors import IllegalAction, either
from .._basics.mistakes import mistake_here
from .._equipment.chance import Chance
from .arbiter import Arbiter
from .turns import Turns


class Phases(Arbiter):
    """Named phases, each with an arbiter: ``Phases(bid=Sealed(), play=Turns())``.

    A match opens in the first. Whatever the present phase's arbiter offers, such as
    ``end_turn``, is offered here too. As ``game.timing``, it is ``real_time`` or ``sealed`` if
    any phase is; on a table, if the present one is.
    """

    phase: str
    """The name of the present phase."""

    _arbiters: dict[str, Arbiter]
    _now: Arbiter
    _next: tuple[str, int] | None
    _players: int
    _last_acted: int | None = None  # the move that the last action was in

    def __init__(self, **phases: Arbiter) -> None:
        if not phases or any(
            not isinstance(each, Arbiter) or isinstance(each, Phases) for each in phases.values()
        ):
            raise mistake_here("give each phase an arbiter: Phases(bid=Sealed(), play=Turns())")
        self._arbiters, self._next, self._players = phases, None, 0
        self.phase, self._now = next(iter(phases.items()))
        self.actions = tuple(dict.fromkeys(k for each in phases.values() for k in each.actions))

    def begin(self, phase: str, *, first: int = 0) -> None:
        """Begin a phase afresh, once the present step and its rolls are done.

        If it is played in turns, the seat ``first`` has the first.
        """
        if phase not in self._arbiters:
            raise mistake_here(f"there is no phase {phase!r}; choose {either(self._arbiters)}")
        if first not in range(self._players):
            raise mistake_here(f"there is no seat {first!r} to go first")
        self._next = phase, first
        if isinstance(self._now, Turns):
            self._now._has_plans = self._now._is_ending = True

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or not hasattr(self._now, name):
            where = "" if name.startswith("_") else f" in the phase {self.phase!r}"
            raise AttributeError(f"timing has no {name!r}{where}")
        return getattr(self._now, name)

    def __setattr__(self, name: str, value: Any) -> None:
        if name in ("seat", "steps_left", "moves"):
            setattr(self._now, name, value)
        else:
            super().__setattr__(name, value)

    @property
    def real_time(self) -> bool:  # type: ignore[override]
        """Whether it matters at what time an action is made."""
        if self._players:
            return self._now.real_time
        return any(each.real_time for each in self._arbiters.values())

    @property
    def sealed(self) -> bool:  # type: ignore[override]
        """Whether actions stay secret until the arbiter reveals them."""
        if self._players:
            return self._now.sealed
        return any(each.sealed for each in self._arbiters.values())

    @property
    def moves(self) -> int:  # type: ignore[override]
        """How many moves have been made, in all phases together."""
        return self._now.moves

    def prepare(self, players: int) -> None:
        self._players = players
        self._enter(self.phase, 0, 0)

    def start(self, table: Any) -> None:
        if self._next:  # the setup has chosen
            self._enter(*self._next, 0)
        self._now.start(table)
        if not table._waiting:
            self._catch_up(table, lambda: False)

    def active(self, table: Any) -> tuple[int, ...]:
        return self._now.active(table)

    def submit(self, table: Any, seat: int, action: Action) -> None:
        self._last_acted = self.moves
        self._now.submit(table, seat, action)

    def refusal(self, seat: int) -> IllegalAction:
        return self._now.refusal(seat)

    def status(self, active: str) -> str:
        return self._now.status(active)

    def deadline(self) -> float | None:
        return self._now.deadline()

    def expire(self, table: Any) -> None:
        self._now.expire(table)

    def guess(self, table: Any, chance: Chance) -> None:
        self._now.guess(table, chance)

    def copy(self) -> Self:
        twin = super().copy()
        vars(twin)["_now"] = self._now.copy()
        return twin

    def seen_from(self, seat: int | None) -> Self:
        twin = super().copy()
        twin._now = self._now.seen_from(seat)
        return twin

    def badges(self, seat: int) -> Iterable[str]:
        return self._now.badges(seat)

    def data(self) -> Any:
        inner = self._now.data()
        return {"phase": self.phase} | (inner if isinstance(inner, dict) else {"timing": inner})

    def describe(self) -> str:
        phases = (f"{name} ({each.describe()})" for name, each in self._arbiters.items())
        return f"phases: {either(phases, 'and')}"

    def _in_charge(self) -> Arbiter:
        return self._now

    def _is_behind(self, table: Any) -> bool:
        return self._next is not None or self._now._is_behind(table)

    def _catch_up(self, table: Any, is_over: Callable[[], bool]) -> None:
        for _ in range(1000):
            if not self._next:
                self._now._catch_up(table, is_over)
            if not self._next or table._waiting:
                return
            if isinstance(ending := self._now, Turns):
                ending.moves += self._last_acted == ending.moves  # unless its turn had not begun
                if ending._judge_first and is_over():
                    return
            self._enter(*self._next, self.moves)
            self._now.start(table)
        raise mistake_here("the phases begin each other for ever")

    def _enter(self, phase: str, first: int, moves: int) -> None:
        now = self._arbiters[phase].copy()
        now.prepare(self._players)
        now.moves = moves
        if isinstance(now, Turns):
            now.seat = first
        self.phase, self._now, self._next = phase, now, None
