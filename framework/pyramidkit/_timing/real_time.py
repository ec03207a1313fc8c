"""Playing without turns."""

from collections.abc import Callable, Iterable
from typing import Any

from .._actions.action import Action, declare
from .._actions.conditions import requires
from .._actions.events import Event
from .._basics.errors import IllegalAction
from .._equipment.audience import EVERYONE
from .arbiter import Arbiter


class Started(Event):
    """The last player is ready."""

    wording = "everyone is ready: go!"


class ClaimLapsed(Event):
    """A seat let its claim run out."""

    wording = "{seat} waited too long; the claim lapses"
    seat: int


@requires("already-ready", "you have said that you are ready")
def _not_ready(table: Any, seat: int) -> bool:
    return seat not in table.timing.ready


@requires("not-started", "play starts when everyone is ready")
def _started(table: Any) -> bool:
    return table.timing.started_at is not None


@declare("ready", _not_ready, seen_by=EVERYONE, says="{seat} is ready")
class Ready(Action):
    """Say that you are ready. Play starts when the last player has."""

    def apply(self, table: Any, seat: int) -> None:
        timing = table.timing._in_charge()
        timing.ready += (seat,)
        _start_if_ready(table, timing)


def _start_if_ready(table: Any, timing: Any) -> None:
    if timing.started_at is None and {*timing.ready, *table._seats_out}.issuperset(table.seats):
        timing.started_at = table.time
        table.announce(Started())


class RealTime(Arbiter):
    """No turns: once everyone has said ``ready``, anyone may act at any moment.

    Actions count one after another, each judged on the table as it then stands.
    """

    real_time = True
    actions = (Ready,)
    conditions = (_started,)

    def __init__(self) -> None:
        self.ready: tuple[int, ...] = ()
        """The seats that have said so."""
        self.started_at: float | None = None
        """When the last of them did."""
        self.claimant: int | None = None
        """The seat whose claim stands. What that forbids the others is for the game to say."""
        self._claim_ends: float | None = None

    def claim(self, seat: int, *, until: float) -> None:
        """Let a seat hold the floor until a time, or until :meth:`release`."""
        self.claimant, self._claim_ends = seat, until

    def release(self) -> None:
        """End the claim, if there is one."""
        self.claimant = self._claim_ends = None

    def active(self, table: Any) -> tuple[int, ...]:
        find, out = table._game._referee.find, table._seats_out
        return tuple([seat for seat in table.seats if seat not in out and find(table, seat)])

    def submit(self, table: Any, seat: int, action: Action) -> None:
        if self.started_at is not None and action.is_move:
            self.moves += 1
        action.apply(table, seat)

    def refusal(self, seat: int) -> IllegalAction:
        return IllegalAction("you may not act now", "not-your-turn")

    def status(self, active: str) -> str:
        if self.started_at is None:
            return f"Not ready yet: {active}."
        return "Play at any moment." if self.claimant is None else f"To play next: {active}."

    def deadline(self) -> float | None:
        return self._claim_ends

    def expire(self, table: Any) -> None:
        if self.claimant is not None:
            table.announce(ClaimLapsed(self.claimant))
        self.release()

    def data(self) -> Any:
        return {
            "ready": sorted(self.ready),
            "started": self.started_at is not None,
            "claimant": self.claimant,
            "moves": self.moves,
        }

    def badges(self, seat: int) -> Iterable[str]:
        if self.started_at is None and seat in self.ready:
            yield "ready"
        if seat == self.claimant:
            yield "goes next"

    def describe(self) -> str:
        return "real time: once everyone is ready, anyone may act at any moment"

    def _catch_up(self, table: Any, is_over: Callable[[], bool]) -> None:
        if table._seats_out:
            _start_if_ready(table, self)
            if self.claimant in table._seats_out:
                self.release()
