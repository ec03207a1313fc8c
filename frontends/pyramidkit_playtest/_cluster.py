"""A Dask cluster, which may lack our code, have other code, lose its workers or go away."""

import logging
import pickle
import secrets
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager
from typing import Any

import pyramidkit as pk

from ._versions import Versions, check_versions

_SECONDS_BETWEEN_COUNTS = 1


class WorkersLost(pk.PyramidKitError):
    """Nobody can play on. It says why, and where."""


class _Call:
    """A call that is made by unpickling it.

    Dask waits for ever on a task that it cannot unpickle. So each task is ``pickle.loads`` of
    one of these, and a missing package is an ordinary error inside it.
    """

    def __init__(self, function: Callable[..., Any], *arguments: Any) -> None:
        self._call = function, arguments

    def __reduce__(self) -> tuple[Any, ...]:
        return self._call


def _after_checking(check: bytes, call: bytes) -> Any:
    pickle.loads(check)
    return pickle.loads(call)


class Cluster(Executor):
    """Each task first checks its worker's code, since workers may join at any time."""

    def __init__(self, client: Any, address: str, versions: Versions, patience: float) -> None:
        self._client, self._address, self._patience = client, address, patience
        self._executor: Executor = client.get_executor(pure=False)
        playtest = secrets.token_hex()
        self._check = pickle.dumps(_Call(check_versions, tuple(versions.items()), playtest))
        self._threads, self._counted_at, self._staffed_at = 0, -float("inf"), time.monotonic()

    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        call = _Call(_after_checking, self._check, pickle.dumps(_Call(function, *args)))
        return self._executor.submit(pickle.loads, pickle.dumps(call))

    def batches(self) -> int:
        """How many to have under way. It follows the cluster as it grows, or dwindles to none."""
        if time.monotonic() > self._counted_at + _SECONDS_BETWEEN_COUNTS:
            self._threads = sum(self._ask(self._client.nthreads).values())
            self._counted_at = time.monotonic()
            if self._threads:
                self._staffed_at = self._counted_at
            elif self._counted_at > self._staffed_at + (seconds := 2 * self._patience):
                raise WorkersLost(f"{self._scheduler} has had no worker for {seconds:g} seconds")
        return 1 + 2 * self._threads

    def check_workers(self) -> int:
        """Name the first that cannot play; or else say how many there are."""
        answers = self._ask(self._client.run, pickle.loads, self._check, on_error="return")
        for worker, error in sorted(answers.items()):
            if error is not None and not isinstance(error, OSError):  # or else it has just left
                raise WorkersLost(f"the Dask worker at {worker} cannot play: {_cause(error)}")
        return len(answers)

    @property
    def _scheduler(self) -> str:
        return f"the Dask scheduler at {self._address}"

    def _ask(self, question: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        if self._client.status != "running":
            raise WorkersLost(f"lost {self._scheduler}")
        seconds = 3 * self._patience
        try:
            return self._client.sync(question, *args, **kwargs, callback_timeout=seconds)
        except TimeoutError:
            message = (
                f"{self._scheduler}, or a worker there, has not answered in {seconds:g} seconds"
            )
            raise WorkersLost(message) from None
        except (OSError, CancelledError, RuntimeError):
            raise WorkersLost(f"lost {self._scheduler}") from None


def _cause(error: BaseException) -> str:
    if not isinstance(error, ImportError):
        return str(error)
    if (error.name or "").startswith(f"{__package__}."):
        return "it has another version of pyramidkit"
    return f"{'pyramidkit' if error.name == __package__ else error.name} is not installed there"


@contextmanager
def connected(address: str, versions: Versions, patience: float) -> Iterator[Cluster]:
    try:
        from distributed import Client
    except ImportError:
        raise pk.BadInput('--dask needs Dask: pip install "pyramidkit[dask]"') from None
    if not address.strip():  # Dask would start a cluster of its own
        raise pk.BadInput("--dask takes a scheduler's address, such as tcp://10.0.0.5:8786")
    with _without_tracebacks():
        try:
            client: Any = Client(address, timeout=patience, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError, TypeError) as error:
            raise pk.BadInput(f"cannot reach a Dask scheduler at {address}: {error}") from None
        with client:  # closing it cancels what is left
            cluster = Cluster(client, address, versions, patience)
            if not cluster.check_workers():
                print(f"Waiting for a worker to join {address}.", file=sys.stderr)
            try:
                yield cluster
            except WorkersLost:
                raise
            except Exception as error:
                cluster.check_workers()  # which can say more
                raise WorkersLost(f"a Dask worker of {address} failed: {error!r}") from error


@contextmanager
def _without_tracebacks() -> Iterator[None]:
    """Dask logs every broken connection at length, and we say it in a line."""
    loggers = [logging.getLogger(name) for name in ("distributed", "distributed.client")]
    levels = [logger.level for logger in loggers]
    for logger in loggers:
        logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for logger, level in zip(loggers, levels, strict=True):
            logger.setLevel(level)
