"""Moves a table's bots and lets its deadlines pass."""

import asyncio
from contextlib import suppress

import pyramidkit as pk

from .._isolation.bots import Bots
from .._problems import Problem, as_problem
from .._time import monotonic
from . import playing
from .served import ServedTable

_LONGEST_RETRY = 60.0


class Hints:
    def __init__(self, bots: Bots) -> None:
        self._bots = bots
        self._hinting: set[tuple[str, int]] = set()

    async def hint(self, table: ServedTable, seat: int) -> str:
        playing.require_playing(table)
        if table.real_time:
            raise Problem(409, "no-hint", "there are no hints in real time")
        if seat not in table.match.active_seats:
            raise Problem(409, "no-hint", "it is not your turn")
        if (asker := (table.id, seat)) in self._hinting:
            raise Problem(429, "too-fast", "a hint for this seat is already being worked out")
        bot = pk.new_bot(seconds=self._bots.seconds(real_time=False))
        driver = pk.Driver(table.match.copy(), {seat: bot})
        self._hinting.add(asker)
        try:
            return await self._bots.choose(driver, seat, "default")
        finally:
            self._hinting.remove(asker)


class TableDriver:
    """Drives one table for as long as something is due at it."""

    def __init__(self, table: ServedTable, bots: Bots) -> None:
        self._table, self._bots = table, bots
        self._driver = pk.Driver(table.match, {})
        self._made_for: object = None  # the match's number, the bots' names and their seconds
        self._names: dict[int, str] = {}  # of the bots that the driver has
        self._changed = asyncio.Event()
        self._task: asyncio.Task[None] | None = None
        self._shown, self._shown_at = table.match, monotonic()  # the position, and since when

    @property
    def busy(self) -> bool:
        return self._task is not None and self._table.problem is None

    def notify(self) -> None:
        if self._shown is not self._table.match:
            self._shown, self._shown_at = self._table.match, monotonic()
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
                problem = f"The table cannot go on by itself: {as_problem(error, table.id)}."
                if table.problem != problem:
                    table.problem = problem
                    table.publish()
                self._driver, self._made_for = pk.Driver(table.match, {}), None  # it may be stuck
                self._changed.clear()
                await self._sleep(retry := min(2 * retry, _LONGEST_RETRY))
                self._changed.set()
        if table.match.outcome is not None:
            self._driver.match = table.match.copy()  # for the bots to learn from in a rematch
        self._task = None

    async def _step(self) -> None:
        """Do the next thing that is due, unless the table changes before its time."""
        table, driver = self._table, await self._current_driver()
        due = await self._bots.due(driver)
        if due is None:
            return
        await self._sleep(due.time - table.time(monotonic()))
        if self._changed.is_set():
            return
        if due.seat is None:
            await playing.pass_deadline(table)
        else:
            await self._act(driver, due.seat, due.time)
        self._changed.set()

    async def _act(self, driver: pk.Driver, seat: int, time: float) -> None:
        table, steps, before = self._table, driver.match.steps, self._table.seating
        if time > driver.match.time:
            driver.match = await table.further(lambda match: match.advance(time), driver.match)
        action = await self._bots.choose(driver, seat, before.bots[seat])
        await self._let_people_follow()
        if (table.seating.match, table.seating.bots) != (before.match, before.bots):
            return
        try:
            await playing.play(table, seat, action)
        except (pk.IllegalAction, Problem) as refusal:
            if table.match.deadline is not None:
                await playing.pass_deadline(table)  # its claim may have lapsed while it thought
            if table.match.steps != steps or table.status != "playing":
                return  # something else came first
            if isinstance(refusal, Problem):
                raise
            raise pk.PluginError(f"the bot in seat {seat} chose {action}: {refusal}") from None

    async def _let_people_follow(self) -> None:
        table = self._table
        if (table.followers or table.sockets.seats) and not table.real_time:
            await asyncio.sleep(self._shown_at + table.shared.limits.pace_seconds - monotonic())

    async def _current_driver(self) -> pk.Driver:
        table, learned = self._table, await self._bots.learned(self._driver)
        names, seconds = table.seating.bots, self._bots.seconds(table.real_time)
        if self._made_for != (wanted := (table.seating.match, names, seconds)):
            bots = {seat: pk.new_bot(name, seconds=seconds) for seat, name in names.items()}
            for seat, bot in bots.items():
                if self._names.get(seat) == names[seat]:
                    bot.recall(learned.get(seat))
            self._names = names
            self._driver, self._made_for = pk.Driver(table.match, bots), wanted
        self._driver.match = table.match.copy()
        return self._driver

    async def _sleep(self, seconds: float) -> None:
        """Wait, but no longer than until the table changes."""
        if seconds > 0:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._changed.wait()
