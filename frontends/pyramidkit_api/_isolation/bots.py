"""Where bots think: in other processes if they can, and else in threads."""

import asyncio
import pickle
from collections.abc import Iterable
from functools import partial

import pyramidkit as pk

from .._limits import Limits
from .._problems import log
from . import processes
from .watchdog import Stopped, in_thread, watched_aside
from .worker import Code, Question

_AT_ONCE = 2
# A bot that takes this much longer than it should stops keeping others from their turn.
_GRACE = 1.0


class Bots:
    def __init__(self, games: Iterable[pk.Game], limits: Limits) -> None:
        self._seconds = limits.bot_seconds
        self._patience = limits.stuck_seconds + (limits.bot_seconds or 0)
        self._code = {game: Code.of(game) for game in games}
        self._turns, self._searches = asyncio.Semaphore(_AT_ONCE), 0
        self._in_threads: set[tuple[pk.Game, str]] = set()

    def seconds(self, real_time: bool) -> float | None:
        """The time to think. A crowd of bots shares one second, so that no table waits long."""
        crowd = 0 if real_time else self._searches // _AT_ONCE
        return min(self._seconds or 1, 1 / (1 + crowd)) if crowd else self._seconds

    async def due(self, driver: pk.Driver) -> pk.Due | None:
        if not driver.match.table.timing.real_time:
            return driver.due()
        return await watched_aside(f"a bot of {driver.match.game.name}", driver.due, self._patience)

    async def learned(self, driver: pk.Driver) -> dict[int, object]:
        """By seat, what the bots have learned from their match, if it is over."""
        match, bots = driver.match, driver.bots
        if match.outcome is None or not bots:
            return {}
        return await watched_aside(
            f"a bot of {match.game.name}",
            lambda: {seat: bot.learned(match.view(seat)) for seat, bot in bots.items()},
            self._patience,
        )

    async def choose(self, driver: pk.Driver, seat: int, name: str) -> str:
        """What the bot of this name, in one of the driver's seats, would do."""
        culprit = f"the bot {name} of {driver.match.game.name}"
        if driver.match.table.timing.real_time:  # it is quick, and must not wait for a process
            return await self._in_a_thread(driver, seat, culprit)
        self._searches += 1
        search = None
        try:
            async with self._turns:
                search = asyncio.create_task(self._search(driver, seat, name, culprit))
                await asyncio.wait([search], timeout=(self._seconds or 1) + _GRACE)
            return await search
        finally:
            self._searches -= 1
            if search is not None:
                search.cancel()

    async def _search(self, driver: pk.Driver, seat: int, name: str, culprit: str) -> str:
        kind = driver.match.game, name
        if kind not in self._in_threads:
            action, can_travel = await self._in_a_process(driver, seat, culprit)
            if not can_travel:
                self._in_threads.add(kind)
                log.info("No other process can hold %s, so it will think in a thread", culprit)
            if action is not None:
                return action
        return await self._in_a_thread(driver, seat, culprit)

    async def _in_a_thread(self, driver: pk.Driver, seat: int, culprit: str) -> str:
        return str(await watched_aside(culprit, partial(driver.choose, seat), self._patience))

    async def _in_a_process(
        self, driver: pk.Driver, seat: int, culprit: str
    ) -> tuple[str | None, bool]:
        """The action if there is one, and whether the bot got there and back."""
        try:
            code = self._code[driver.match.game]
            packed = await in_thread(lambda: pickle.dumps((driver.match, driver.bots[seat])))
        except Exception:
            return None, False
        try:
            answer = await processes.ask(Question(code, packed, seat, self._patience))
        except TimeoutError:
            raise Stopped(f"{culprit} was stopped after {self._patience:g} seconds") from None
        except pk.PluginError as error:
            raise pk.PluginError(f"{culprit} failed: {error}") from None
        if answer is None:
            return None, False
        if answer.error:
            raise pk.PluginError(f"{culprit} failed:\n{answer.error}")
        try:
            driver.bots[seat] = await in_thread(partial(pickle.loads, answer.bot or b""))
        except Exception:
            return answer.action, False
        return answer.action, True
