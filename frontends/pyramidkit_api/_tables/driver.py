"""Moves a table's bots and lets its deadlines pass. Bots think in threads."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import TypeVar

from anyio import CapacityLimiter, to_thread

import pyramidkit as pk

from .._problems import Problem, as_problem
from . import playing
from .served import ServedTable

T = TypeVar("T")

# Between two actions of bots, so that people who are looking on can follow.
_PACE = 0.4
_LONGEST_RETRY = 60.0
# More would think no faster, and each competes with the event loop for the interpreter.
_THREADS = 2


class BotPool:
    """The threads for bots. Those in real time are quick, and never wait for those that search."""

    def __init__(self, seconds: float | None) -> None:
        self._seconds = seconds
        self._searches = 0
        self._searching, self._real_time = CapacityLimiter(_THREADS), CapacityLimiter(8)
        self._hinting: set[tuple[str, int]] = set()

    def seconds(self, table: ServedTable) -> float | None:
        """The time to think. A crowd of bots shares one second, so that no table waits long."""
        crowd = 0 if table.real_time else self._searches // _THREADS
        return min(self._seconds or 1, 1 / (1 + crowd)) if crowd else self._seconds

    async def think(self, table: ServedTable, thought: Callable[..., T], *arguments: object) -> T:
        searches = not table.real_time
        limiter = self._searching if searches else self._real_time
        self._searches += searches
        try:
            return await to_thread.run_sync(
                thought, *arguments, limiter=limiter, abandon_on_cancel=True
            )
        finally:
            self._searches -= searches

    async def hint(self, table: ServedTable, seat: int) -> str:
        playing.require_playing(table)
        if table.real_time:
            raise Problem(409, "no-hint", "there are no hints in real time")
        if seat not in table.match.active_seats:
            raise Problem(409, "no-hint", "it is not your turn")
        if (asker := (table.id, seat)) in self._hinting:
            raise Problem(429, "too-fast", "a hint for this seat is already being worked out")
        driver = pk.Driver(table.match.copy(), {seat: pk.new_bot(seconds=self.seconds(table))})
        self._hinting.add(asker)
        try:
            return str(await self.think(table, driver.choose, seat))
        finally:
            self._hinting.remove(asker)


class TableDriver:
    """Drives one table for as long as something is due at it."""

    def __init__(self, table: ServedTable, bots: BotPool) -> None:
        self._table, self._bots = table, bots
        self._driver = pk.Driver(table.match, {})
        self._made_for: object = None  # the match's number, the bots' names and their seconds
        self._changed = asyncio.Event()
        self._task: asyncio.Task[None] | None = None
        self._own_step = -1  # how many steps there were after the last action of a bot

    @property
    def busy(self) -> bool:
        return self._task is not None and self._table.problem is None

    def notify(self) -> None:
        self._changed.set()
        self._task = self._task or asyncio.create_task(self._run())

    def stop(self) -> None:
        if self._task is not None:
            self._task.cancel()

    async def _run(self) -> None:
        table, retry = self._table, 0.5
        while self._changed.is_set() and table.status == "playing":
            self._changed.clear()
            try:
                await self._step()
                retry = 0.5
            except Exception as error:
                problem = f"The table cannot go on by itself: {as_problem(error)}."
                if table.problem != problem:
                    table.problem = problem
                    table.publish()
                self._changed.clear()
                await self._sleep(retry := min(2 * retry, _LONGEST_RETRY))
                self._changed.set()
        self._task = None

    async def _step(self) -> None:
        """Do the next thing that is due, unless the table changes before its time."""
        table, driver = self._table, self._current_driver()
        due = await self._bots.think(table, driver.due) if table.real_time else driver.due()
        if due is None:
            return
        wait = due.time - table.time(monotonic())
        if table.followers and not table.real_time and table.match.steps == self._own_step:
            wait = max(wait, _PACE)
        await self._sleep(wait)
        if self._changed.is_set():
            return
        if due.seat is None:
            await playing.pass_deadline(table)
        else:
            await self._act(driver, due.seat, due.time)
        self._changed.set()

    async def _act(self, driver: pk.Driver, seat: int, time: float) -> None:
        table, steps, before = self._table, driver.match.steps, self._table.seating
        driver.match.advance(time)
        action = await self._bots.think(table, driver.choose, seat)
        if (table.seating.match, table.seating.bots) != (before.match, before.bots):
            return
        try:
            await playing.play(table, seat, str(action))
        except (pk.IllegalAction, Problem) as refusal:
            if table.match.steps != steps or table.status != "playing":
                return  # something else came first
            if isinstance(refusal, Problem):
                raise
            raise pk.PluginError(f"the bot in seat {seat} chose {action}: {refusal}") from None
        self._own_step = table.match.steps

    def _current_driver(self) -> pk.Driver:
        table = self._table
        names, seconds = table.seating.bots, self._bots.seconds(table)
        if self._made_for != (wanted := (table.seating.match, names, seconds)):
            bots = {seat: pk.new_bot(name, seconds=seconds) for seat, name in names.items()}
            self._driver, self._made_for = pk.Driver(table.match, bots), wanted
        self._driver.match = table.match.copy()
        return self._driver

    async def _sleep(self, seconds: float) -> None:
        """Wait, but no longer than until the table changes."""
        if seconds > 0:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._changed.wait()
