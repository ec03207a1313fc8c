"""The driver: joins a match, its bots and a clock, inside a loop that the host owns."""

from collections.abc import Mapping
from typing import NamedTuple

from .._actions.action import Action
from .._basics.errors import BadInput, IllegalAction, PluginError
from .._basics.mistakes import crash
from .._engine.match import Match, checked_time
from .bot import Bot


class Due(NamedTuple):
    """The next thing that happens with no person's help."""

    time: float
    seat: int | None
    """The bot that acts then; None for a deadline."""


class Driver:
    """Plays the bots' seats, and lets deadlines pass. It starts no thread and never sleeps.

    Times are the match's own. People's actions go straight to ``match.play``; call
    :meth:`tick` after each.
    """

    def __init__(self, match: Match, bots: Mapping[int, Bot]) -> None:
        if not isinstance(bots, Mapping):
            raise BadInput("give the bots by seat, as in {0: bot, 1: other}")
        self.match = match
        self.bots = {match._seat(seat, BadInput): bot for seat, bot in sorted(bots.items())}
        self._plans: list[Due] = []
        self._planned_at: int | None = None

    def due(self) -> Due | None:
        """What happens next unless a person acts first; None if only a person can go on."""
        match = self.match
        if not match.table.timing.real_time:
            self._plans = [Due(match.time, s) for s in match.active_seats if s in self.bots]
        elif self._planned_at != match.steps:
            self._plans = [plan for seat in self.bots if (plan := self._plan(seat))]
            self._planned_at = match.steps
        deadline = match.deadline
        coming = self._plans if deadline is None else [Due(deadline, None), *self._plans]
        return min(coming, key=lambda due: due.time, default=None)

    def step(self) -> bool:
        """Go to the next thing that is due, however far off, and do it. False if none is."""
        if (due := self.due()) is None:
            return False
        if due.seat is None:
            self.match.advance(due.time)
            return True
        if due.time > self.match.time:
            self.match.advance(due.time)
        action = self.choose(due.seat)
        try:
            self.match.play(due.seat, action)
        except IllegalAction as error:
            raise PluginError(f"the bot in seat {due.seat} chose {action}: {error}") from error
        return True

    def tick(self, now: float | None = None) -> float | None:
        """Do all that is due by ``now``, and say when to call again: None if only a person can.

        Without ``now`` the time stands still, which is all that a game of turns needs.
        """
        now = self.match.time if now is None else max(checked_time(now), self.match.time)
        while (due := self.due()) is not None and due.time <= now:
            self.step()
        self.match.advance(now)
        return due and due.time

    def run(self) -> None:
        """Play on a simulated clock, until the end or until only a person can go on."""
        while self.step():
            pass

    def choose(self, seat: int) -> Action:
        """Ask a seat's bot for its action, without playing it."""
        view = self.match.view(seat)
        try:
            return self.bots[seat].choose(view)
        except Exception as error:
            raise crash(f"the bot in seat {seat}", error) from error

    def _plan(self, seat: int) -> Due | None:
        # Bots that cannot act are shown the view too, so that they can follow the pace.
        match = self.match
        if match.outcome is not None:
            return None
        view = match.view(seat)
        try:
            time = self.bots[seat].when(view)
        except Exception as error:
            raise crash(f"the bot in seat {seat}", error) from error
        if time is None or seat not in match.active_seats:
            return None
        return Due(max(time, match.time), seat)
