"""Asking a bot in another process, which can be killed.

The pools of ``multiprocessing`` and anyio would run the host's main script again in each process,
and one that dies takes the whole of a ``ProcessPoolExecutor`` with it.
"""

import asyncio
import atexit
import os
import pickle
import signal
import subprocess
import sys
from contextlib import suppress
from time import monotonic

import pyramidkit as pk

from .watchdog import in_thread
from .worker import Answer, Question, send

_MOST_IDLE = 2
_START_SECONDS = 60.0


class _Worker:
    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__package__}.worker import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            start_new_session=True,  # Ctrl+C is for the server
        )

    def ask(self, question: Question) -> Answer | None:
        assert self.process.stdin
        assert self.process.stdout
        began = monotonic()
        try:
            send(self.process.stdin, question)
            if not pickle.load(self.process.stdout):
                return None
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            return None
        try:
            answer: Answer = pickle.load(self.process.stdout)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            if self.process.wait() == 1 and monotonic() - began >= question.seconds:
                raise TimeoutError from None
            raise pk.PluginError(f"its process ended with status {self.process.wait()}") from None
        return answer

    def end(self) -> None:
        if sys.platform != "win32" and self.process.returncode is None:
            with suppress(OSError):  # a process that the bot has started would keep the pipes open
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.kill()
        with suppress(OSError), self.process:  # which closes the pipes, and waits
            pass


# All apps in a process share these, as starting one takes a third of a second.
_idle: list[_Worker] = []


async def ask(question: Question) -> Answer | None:
    """A bot's answer, or None if no other process can work it out.

    Raises:
        PluginError: if the bot ends its process.
        TimeoutError: if it takes too long.
    """
    try:
        worker = _idle_worker() or _Worker()
    except OSError:
        return None
    try:
        async with asyncio.timeout(question.seconds + _START_SECONDS):
            answer = await in_thread(lambda: worker.ask(question))
    except BaseException:
        worker.end()
        raise
    if len(_idle) < _MOST_IDLE:
        _idle.append(worker)
    else:
        worker.end()
    return answer


def _idle_worker() -> _Worker | None:
    while _idle:
        if (worker := _idle.pop()).process.poll() is None:
            return worker
        worker.end()
    return None


@atexit.register
def _end_idle() -> None:
    while _idle:
        _idle.pop().end()
