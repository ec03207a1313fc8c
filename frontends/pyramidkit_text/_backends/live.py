"""A table on the real clock, where bots play while a person watches."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from time import monotonic
from typing import Any, ClassVar

import pyramidkit as pk

from .._background import in_background
from .base import Command, Reply
from .local import LocalBackend

_BEAT = 0.6
"""The least time that a bot takes over an action in a game of turns, so that eyes can follow."""


class LiveBackend(LocalBackend):
    """The clock stands still while a page or a curtain covers the table."""

    thinking: ClassVar[dict[str, Any]] = {"seconds": 1.0}

    record_to: Path | None = None

    def __init__(self, match: pk.Match, seats: Sequence[str], *, rematches: bool) -> None:
        self._rematches = rematches
        self._away = False
        self._holder: int | None = None
        super().__init__(match, seats)
        if self.real_time and match.steps and not match.outcome:
            self.curtain = "The match goes on when you press Enter."

    def _start(self, match: pk.Match) -> None:
        super()._start(match)
        self._origin, self._was_real_time = monotonic() - match.time, self.real_time

    @property
    def notice(self) -> str:
        thinker = self._thinker()
        return "" if thinker is None else f"{self.names[thinker]} is thinking..."

    async def run(self) -> None:
        while True:
            if self.real_time:
                await self._pass_time()
            elif (seat := self._thinker()) is not None:
                await self._let_think(seat)
            else:
                await self.change()

    async def settle(self) -> None:
        while self._thinker() is not None and self.is_playing and not self.scene.choices:
            await self.change()

    def changed(self) -> None:
        if not self._was_real_time:  # the clock has stood still
            self._origin = monotonic() - self.match.time
        self._was_real_time = self.real_time
        if self.record_to:  # at once, as a closed window gives no notice on Windows
            with suppress(pk.BadRecord):  # the last try, at the end, says why
                pk.write_record(self.match.to_record(), self.record_to)
        super().changed()

    async def act(self, text: str, careful: bool = False) -> None:
        await self.settle()  # a line typed ahead waits for its turn
        self._catch_up()
        await super().act(text, careful)

    def lift_curtain(self) -> None:
        self._origin = monotonic() - self.match.time
        super().lift_curtain()

    def look_away(self, away: bool) -> None:
        if away != self._away:
            self._catch_up()
            self._away, self._origin = away, monotonic() - self.match.time
            self.changed()

    def own_commands(self) -> list[Command]:
        again = Command("again", "after the end, play a new match", self._again)
        return super().own_commands() + [again] * self._rematches

    def _follow_the_turn(self) -> None:
        super()._follow_the_turn()
        shared = len(self.humans) > 1 and self.game.has_secrets
        if shared and self.viewer is not None and self.viewer != self._holder:
            self.curtain = f"Hand the keyboard to {self.names[self.viewer]}, who presses Enter."
        self._holder = self.viewer

    def _thinker(self) -> int | None:
        due = None if self.real_time else self.driver.due()
        return due.seat if due else None

    async def _let_think(self, seat: int) -> None:
        """The bot thinks about a copy, as the person may undo or resign meanwhile."""
        match, steps = self.match, self.steps
        ponder = partial(pk.Driver(match.copy(), self.driver.bots).choose, seat)
        action, _ = await asyncio.gather(in_background(ponder), asyncio.sleep(_BEAT))
        if self.match is match and seat in match.active_seats:
            try:
                match.play(seat, action)
            except pk.IllegalAction as error:
                if match.steps != steps:  # it thinks again
                    return
                raise pk.PluginError(f"the bot in seat {seat} chose {action}: {error}") from error
            self.changed()

    async def _pass_time(self) -> None:
        due = self._catch_up()
        with suppress(TimeoutError):
            async with asyncio.timeout(None if due is None else self._origin + due - monotonic()):
                await self.change()

    def _catch_up(self) -> float | None:
        """Play what is due by now, and say when the next thing is."""
        if not self.real_time or self._away or self.curtain:
            return None
        steps, now = self.steps, monotonic() - self._origin
        # Not driver.tick, which would go on into a phase of turns, with no pause between bots.
        while self.real_time and (due := self.driver.due()) and due.time <= now:
            self.driver.step()
        if self.real_time:
            self.match.advance(now)
        if self.steps != steps:
            self.changed()
        return due.time if due else None

    async def _again(self) -> Reply:
        if not self.match.outcome:
            raise pk.BadInput("this match is not over; finish it or resign first")
        options = self.match.to_record(self.steps)["options"]
        self.saved_as = None
        learned = {s: bot.learned(self.match.view(s)) for s, bot in self.driver.bots.items()}
        self._start(pk.new_match(self.game, len(self.seats), self._seed_for("again"), options))
        for seat, bot in self.driver.bots.items():
            bot.recall(learned[seat])
        self.changed()
        return Reply()
