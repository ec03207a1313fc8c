"""Where a game's rules run.

Rules are quick, so they run on the event loop. One that takes a second is interrupted and begun
again in a thread, and so are its game's rules for the next ten minutes.
"""

from collections.abc import Callable
from time import monotonic
from typing import TypeVar

import pyramidkit as pk

from .watchdog import Stopped, unstoppable, watched, watched_aside

T = TypeVar("T")

_GAME = "the game "
_ON_THE_LOOP = 1.0
_PROBATION = 600.0

_slow_until: dict[pk.Game, float] = {}


async def run_rules(game: pk.Game, work: Callable[[], T], seconds: float) -> T:
    """Do something that runs a game's code, and that can safely be begun again."""
    if monotonic() > _slow_until.get(game, 0):
        try:
            return run_rules_here(game, work, min(_ON_THE_LOOP, seconds))
        except Stopped:
            _slow_until[game] = monotonic() + _PROBATION
    return await watched_aside(_GAME + game.name, work, seconds)


def run_rules_here(game: pk.Game, work: Callable[[], T], seconds: float) -> T:
    """The same for what must not leave the event loop."""
    return watched(_GAME + game.name, work, seconds)


def unstoppable_games() -> list[str]:
    return [culprit for culprit in unstoppable() if culprit.startswith(_GAME)]
