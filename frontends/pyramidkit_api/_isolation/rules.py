"""Where a game's rules run.

Rules are quick, so they run on the event loop. One that takes a second is interrupted and begun
again in a thread. If it is slow there too, its game's rules run in threads for ten minutes.
"""

import asyncio
from collections.abc import Callable
from time import monotonic
from typing import TypeVar

from anyio.lowlevel import RunVar

import pyramidkit as pk

from .watchdog import Stopped, unstoppable, watched, watched_aside

T = TypeVar("T")

_GAME = "the game "
_ON_THE_LOOP = 1.0
_PROBATION = 600.0
_THREADS_FOR_A_GAME = 8  # each that spins takes its share of the interpreter from all tables

_slow_until: dict[pk.Game, float] = {}
_threads: RunVar[dict[pk.Game, asyncio.Semaphore]] = RunVar("threads for rules")


async def run_rules(game: pk.Game, work: Callable[[], T], seconds: float) -> T:
    """Do something that runs a game's code, and that can safely be begun again."""
    if monotonic() < _slow_until.get(game, 0):
        return await _aside(game, work, seconds)
    try:
        return run_rules_here(game, work, min(_ON_THE_LOOP, seconds))
    except Stopped:
        began = monotonic()
        _slow_until[game] = began + _PROBATION
    done = await _aside(game, work, seconds)
    if monotonic() - began < _ON_THE_LOOP / 2:  # so it was the machine that was slow
        _slow_until.pop(game, None)
    return done


async def _aside(game: pk.Game, work: Callable[[], T], seconds: float) -> T:
    _threads.set(threads := _threads.get({}))
    async with threads.setdefault(game, asyncio.Semaphore(_THREADS_FOR_A_GAME)):
        return await watched_aside(_GAME + game.name, work, seconds)


def run_rules_here(game: pk.Game, work: Callable[[], T], seconds: float) -> T:
    """The same for what must not leave the event loop."""
    return watched(_GAME + game.name, work, seconds)


def unstoppable_games() -> list[str]:
    return [culprit for culprit in unstoppable() if culprit.startswith(_GAME)]
