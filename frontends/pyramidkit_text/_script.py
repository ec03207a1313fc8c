"""Play line by line: for piped input, for plain terminals, and for matches between bots."""

import asyncio

import pyramidkit as pk

from ._backends.base import Backend, Leave, refusal
from ._background import in_background
from ._drawing import whole
from ._input import read_line
from ._prose import prose
from ._screen.advice import options
from ._screen.draft import Draft
from ._screen.hotkeys import Hotkeys
from ._terminal import Terminal


class Script:
    """Prints what happens as it happens, and the table whenever a line is wanted."""

    def __init__(self, backend: Backend, terminal: Terminal) -> None:
        self.backend, self.terminal = backend, terminal
        self._told = 0
        self._notice = ""
        self._shown: object = None

    async def run(self) -> None:
        self.backend.on_change = self._tell
        talk, backend = tasks = [*map(asyncio.create_task, (self._converse(), self.backend.run()))]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            if backend.done():
                backend.result()  # raises, if that is why it has stopped
            await talk
        except Leave:
            pass
        finally:
            talk.cancel()
            backend.cancel()

    async def _converse(self) -> None:
        self._tell()
        while True:
            await self.backend.settle()
            self._show()
            if self.backend.scene.over:
                return
            if (line := await self._next_line()) is None:
                self.terminal.say("The input has ended before the match.")
                return
            try:
                reply = await self.backend.enter(line)
            except pk.PyramidKitError as error:
                if error.code == pk.PluginError.code and not self.terminal.attended:
                    raise  # a script must not go on as if the game had only refused it
                self.terminal.complain(f"Refused: {refusal(error)}")
                continue
            if reply and reply.page:
                self.terminal.say(*prose(reply.text, self.terminal.width))
            elif reply and reply.text:
                self.terminal.say(reply.text)

    async def _next_line(self) -> str | None:
        """The next line that is neither empty nor a comment."""
        while True:
            if self.terminal.attended:
                print("> ", end="", flush=True)
            line = await in_background(read_line)
            if line is None or line[:1] not in ("", "#"):
                return line

    def _tell(self) -> None:
        backend = self.backend
        self.terminal.say(*backend.story(self._told))
        if backend.notice and backend.notice != self._notice:
            self.terminal.say(backend.notice)
        self._told, self._notice = backend.steps, backend.notice

    def _show(self) -> None:
        scene, width = self.backend.scene, self.terminal.width
        if scene != self._shown:
            self._shown = scene
            table = whole(scene, self.terminal.pen, width)
            self.terminal.say("", *table, *options(Draft(scene), Hotkeys(), width, 4), "")
