"""Spreads the matches over workers: this process, this machine's cores, or a Dask cluster."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ProcessPoolExecutor, wait
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any, NamedTuple

import pyramidkit as pk

from ._cluster import WorkersLost, connected
from ._plan import Plan
from ._playing import Batch, play_batch
from ._tally import Tally
from ._versions import versions_for

# Long enough to be worth sending, and short enough that Ctrl-C loses little.
_SECONDS_A_BATCH = 0.25
_SECONDS_TO_CONNECT = 10


class Workers(NamedTuple):
    executor: Executor
    batches: Callable[[], int]
    """How many batches to have under way."""


def spread(
    plan: Plan, matches: int, workers: Workers, seconds: float | None, patience: float
) -> Iterator[list[Tally]]:
    """The tallies of batch after batch, as they come in. None is begun after ``seconds``."""
    begun, size, start = 0, 1, time.monotonic()
    heard = start
    pending: set[Future[Batch]] = set()
    while True:
        late = seconds is not None and begun and time.monotonic() - start > seconds
        room = workers.batches()
        while begun < matches and len(pending) < room and not late:
            # Smaller toward the end, so that the workers finish together.
            count = min(size, -((begun - matches) // room))
            pending.add(workers.executor.submit(play_batch, plan, range(begun, begun + count)))
            begun += count
        if not pending:
            return
        # With a timeout, so that batches() can notice that nobody is left to play.
        done, pending = wait(pending, timeout=1, return_when=FIRST_COMPLETED)
        if done:
            heard = time.monotonic()
        elif time.monotonic() > heard + patience * len(plan.settings):
            cause = "a rule or a bot may never return, or the workers are busy"
            raise WorkersLost(f"no match has ended within --patience {patience:g} ({cause})")
        for batch in map(Future.result, done):
            pace = batch.tallies[0].matches / max(batch.seconds, 1e-6)
            size = max(1, min(2 * size, int(pace * _SECONDS_A_BATCH)))
            yield batch.tallies


def hire(plan: Plan, count: int | None, scheduler: str | None) -> AbstractContextManager[Workers]:
    if scheduler is not None:
        if count is not None:
            raise pk.BadInput("a Dask cluster has its own workers; leave out --workers")
        return _cluster(plan, scheduler)
    count = count or _cores()
    return _processes(count) if count > 1 else nullcontext(Workers(_Here(), lambda: 1))


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 61 if sys.platform == "win32" else 1024)


class _Here(Executor):
    """Works in this process, where a debugger or a profiler can follow."""

    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_result(function(*args, **kwargs))
        return future


class _Pool(ProcessPoolExecutor):
    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        """A worker starts here, and inherits the mask: Ctrl-C must not hit it as it starts up."""
        if sys.platform == "win32":
            return super().submit(function, *args, **kwargs)
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            return super().submit(function, *args, **kwargs)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _processes(count: int) -> Iterator[Workers]:
    others = set(multiprocessing.active_children())
    # Not forked, since the progress bar has a thread.
    pool = _Pool(count, multiprocessing.get_context("spawn"), _start_worker)
    try:
        yield Workers(pool, lambda: count + 1)
    except BaseException:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()  # or we would wait for the end of its batch
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr  # what a game prints must not get into the report
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def _cluster(plan: Plan, address: str) -> Iterator[Workers]:
    with connected(address, versions_for(plan), _SECONDS_TO_CONNECT) as cluster:
        yield Workers(cluster, cluster.batches)
