"""Sitting down at a table, and getting up again whatever happens."""

import asyncio
import signal
import sys
import threading
from collections.abc import Coroutine
from typing import Any

from ._backends.base import Backend
from ._drawing import whole
from ._terminal import Terminal


async def sit(backend: Backend, terminal: Terminal, *, live: bool) -> None:
    """Play until the person leaves: on the live screen, or line by line."""
    if not live:
        from ._script import Script

        await Script(backend, terminal).run()
        return
    from ._screen.screen import Screen

    await Screen(backend, terminal).run()
    if backend.scene.over:  # the screen is gone, and the result should stay
        terminal.say(*whole(backend.scene, terminal.pen, terminal.width))


def run(work: Coroutine[Any, Any, None]) -> None:
    """Run to the end. Ctrl-C, a closed window and ``kill`` all unwind, so that work is saved."""
    stopped_by = signal.SIGINT

    async def main() -> None:
        task = asyncio.ensure_future(work)

        def stop(number: signal.Signals) -> None:
            nonlocal stopped_by
            stopped_by = number
            task.cancel()

        if sys.platform != "win32" and threading.current_thread() is threading.main_thread():
            for number in signal.SIGTERM, signal.SIGHUP:
                asyncio.get_running_loop().add_signal_handler(number, stop, number)
        await task

    try:
        asyncio.run(main())
    except (KeyboardInterrupt, asyncio.CancelledError):
        raise SystemExit(128 + stopped_by) from None
