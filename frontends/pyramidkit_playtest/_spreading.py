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

from ._plan import Plan
from ._playing import Batch, play_batch
from ._tally import Tally

# Long enough to be worth sending, and short enough that Ctrl-C loses little.
_SECONDS_A_BATCH = 0.25
_SECONDS_TO_CONNECT = 10


class Workers(NamedTuple):
    executor: Executor
    batches: Callable[[], int]
    """How many batches to have under way."""


def spread(
    plan: Plan, matches: int, workers: Workers, seconds: float | None
) -> Iterator[list[Tally]]:
    """The tallies of batch after batch, as they come in. None is begun after ``seconds``."""
    begun, size, start = 0, 1, time.monotonic()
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
        done, pending = wait(pending, return_when=FIRST_COMPLETED)
        for batch in map(Future.result, done):
            pace = batch.tallies[0].matches / max(batch.seconds, 1e-6)
            size = max(1, min(2 * size, int(pace * _SECONDS_A_BATCH)))
            yield batch.tallies


def hire(count: int | None, scheduler: str | None) -> AbstractContextManager[Workers]:
    if scheduler is not None:
        if count is not None:
            raise pk.BadInput("a Dask cluster has its own workers; leave out --workers")
        return _cluster(scheduler)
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
def _cluster(address: str) -> Iterator[Workers]:
    try:
        from distributed import Client
    except ImportError:
        raise pk.BadInput('--dask needs Dask: pip install "pyramidkit[dask]"') from None
    if not address.strip():  # Dask would start a cluster of its own
        raise pk.BadInput("--dask takes a scheduler's address, such as tcp://10.0.0.5:8786")
    try:
        client: Any = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, TypeError) as error:
        raise pk.BadInput(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:  # closing it cancels what is left
        if not client.nthreads():
            print(f"Waiting for a worker to join {address}.", file=sys.stderr)
        yield Workers(client.get_executor(pure=False), _ThreadCount(client))


class _ThreadCount:
    """Follows a cluster as it grows, without asking the scheduler about every batch."""

    def __init__(self, client: Any) -> None:
        self._client, self._batches, self._until = client, 1, 0.0

    def __call__(self) -> int:
        if time.monotonic() > self._until:
            self._batches = 1 + 2 * sum(self._client.nthreads().values())
            self._until = time.monotonic() + 2
        return self._batches
