"""Runs a plugin's code so that it can neither end the process nor keep a thread for long."""

import asyncio
import ctypes
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from types import FrameType
from typing import TypeVar

import pyramidkit as pk

from .._problems import log

T = TypeVar("T")

_TICK = 0.1


class Stopped(pk.PluginError):
    """A plugin's code took too long."""


class _Interruption(BaseException):
    """Not an Exception, which a plugin might catch."""


@dataclass
class _Work:
    culprit: str
    seconds: float
    # Ticks are counted rather than seconds, so that a stall of the whole process blames nobody.
    ticks: int = 0

    @property
    def overdue(self) -> int:
        return self.ticks - round(self.seconds / _TICK)


_lock = threading.Lock()
_working: dict[int, _Work] = {}


def watched(culprit: str, work: Callable[[], T], seconds: float) -> T:
    """Do something in this thread, and raise PluginError if it exits or takes too long.

    It may be interrupted anywhere, so it must change nothing but copies.
    """
    _start_watching()
    thread = threading.get_ident()
    try:
        try:
            _working[thread] = _Work(culprit, seconds)
            return work()
        finally:
            with _lock:
                _working.pop(thread, None)
    except _Interruption:
        _working.pop(thread, None)  # it may have come just as the work ended
        raise Stopped(f"{culprit} was stopped after {seconds:g} seconds") from None
    except SystemExit as error:
        raise pk.PluginError(f"{culprit} called sys.exit({error.code!r})") from error


async def watched_aside(culprit: str, work: Callable[[], T], seconds: float) -> T:
    """The same in a thread of its own. A pool's threads, if stuck, would keep the process alive."""
    try:
        async with asyncio.timeout(seconds + 1):
            return await in_thread(lambda: watched(culprit, work, seconds))
    except TimeoutError:  # what is blocked cannot be interrupted
        raise Stopped(f"{culprit} did not answer within {seconds:g} seconds") from None


def in_thread(work: Callable[[], T]) -> asyncio.Future[T]:
    done: Future[T] = Future()

    def run() -> None:
        if done.set_running_or_notify_cancel():
            try:
                done.set_result(work())
            except Exception as error:
                done.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return asyncio.wrap_future(done)


def unstoppable() -> list[str]:
    """The culprits that were interrupted a second ago or more, and have not stopped."""
    with _lock:
        return [work.culprit for work in [*_working.values()] if work.overdue * _TICK > 1]


def interrupt_waits() -> None:
    """Let the main thread be interrupted even in a sleep or at a lock. This takes up a signal."""
    if sys.platform != "win32" and threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGURG, _wake)


def _wake(*_: object) -> None:
    """Running any Python at all lets the interruption in."""


@cache
def _start_watching() -> None:
    if sys.platform != "win32":  # a fork takes no threads along
        os.register_at_fork(after_in_child=_start_watching.cache_clear)
    threading.Thread(None, _watch, "pyramidkit-watchdog", daemon=True).start()


def _watch() -> None:
    while True:
        time.sleep(_TICK)
        reports = []
        with _lock:
            frames = sys._current_frames() if _working else {}
            for thread, work in list(_working.items()):
                if (frame := frames.get(thread)) is None or _is_importing(frame):
                    continue  # half an import would stay broken for every table
                work.ticks += 1
                if work.overdue == 1:
                    stack = traceback.format_stack(frame, limit=4)
                    reports.append((work.culprit, work.seconds, "".join(stack).rstrip()))
                if work.overdue > 0:
                    _interrupt(thread)
        for report in reports:
            log.error("Interrupting %s, which has run for %g seconds and is at:\n%s", *report)


def _is_importing(frame: FrameType) -> bool:
    codes = (each.f_code for each, _ in traceback.walk_stack(frame))
    watched_codes = takewhile(lambda code: code is not watched.__code__, codes)
    return any("importlib._bootstrap" in code.co_filename for code in watched_codes)


def _interrupt(thread: int) -> None:
    ctypes.pythonapi.PyThreadState_SetAsyncExc(
        ctypes.c_ulong(thread), ctypes.py_object(_Interruption)
    )
    if sys.platform != "win32" and signal.getsignal(signal.SIGURG) is _wake:
        signal.pthread_kill(thread, signal.SIGURG)
