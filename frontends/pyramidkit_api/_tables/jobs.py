"""The one order in which things happen at a table."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import pyramidkit as pk
from pyramidkit.ordering import FairQueue

from .._time import monotonic

T = TypeVar("T")

Job = Callable[[float], Awaitable[T]]
"""A change to a table. It is given the moment at which it counts as made."""

_Item = tuple[Job[Any], asyncio.Future[Any]]


class JobQueue:
    """Runs jobs one at a time, each to its end even if whoever asked for it has gone."""

    def __init__(self) -> None:
        self.held: FairQueue[_Item] = FairQueue()
        self._jobs: deque[tuple[float, _Item]] = deque()
        self._worker: asyncio.Task[None] | None = None
        self._timer: asyncio.TimerHandle | None = None

    @property
    def busy(self) -> bool:
        return self._worker is not None or self._timer is not None

    def add(self, job: Job[T]) -> asyncio.Future[T]:
        """Run a job after those that are waiting."""
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._start(monotonic(), (job, done))
        return done

    def add_fairly(self, job: Job[T], seat: int | None, delay: float = 0.0) -> asyncio.Future[T]:
        """Run a job once none that was made earlier can still be on its way."""
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self.held.add((job, done), seat, monotonic(), delay)
        self._release()
        return done

    def _release(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None
        now = monotonic()
        for made, item in self.held.release(now):
            self._start(made, item)
        if (due := self.held.due) is not None:
            self._timer = asyncio.get_running_loop().call_later(due - now, self._release)

    def _start(self, made: float, item: _Item) -> None:
        self._jobs.append((made, item))
        self._worker = self._worker or asyncio.create_task(self._work())

    async def _work(self) -> None:
        while self._jobs:
            made, (job, done) = self._jobs.popleft()
            try:
                result = await job(made)
            except SystemExit as error:  # which would otherwise end the event loop
                if not done.cancelled():
                    done.set_exception(pk.PluginError(f"a game called sys.exit({error.code!r})"))
            except Exception as error:
                if not done.cancelled():
                    done.set_exception(error)
            else:
                if not done.cancelled():
                    done.set_result(result)
        self._worker = None
