"""The screen at which a person plays, whether the table is local or served."""

import asyncio
from collections.abc import Callable, Coroutine
from functools import lru_cache
from typing import Any

import attrs
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import BufferControl, FormattedTextControl, HSplit, Window
from prompt_toolkit.layout.processors import AfterInput, BeforeInput
from rich.text import Text

from .._backends.base import Backend, Leave
from .._drawing import Block, Painter, headline, wrapped
from .._prose import prose
from .._terminal import Terminal
from . import advice, hotkeys
from .controls import Controls
from .fragments import fragments
from .window import application, leave

_ADVICE_LINES = 2
_STORY_STEPS = 60


class Screen:
    """A headline, the table or a page over it, advice, the prompt, and a footer."""

    def __init__(self, backend: Backend, terminal: Terminal) -> None:
        self.backend, self.terminal = backend, terminal
        self.controls = Controls(backend, self._start)
        self._painter = Painter()
        self._tasks: set[asyncio.Task[None]] = set()
        self._prose = lru_cache(1)(prose)
        self._drawn: tuple[object, StyleAndTextTuples] = None, []
        prompts = [BeforeInput(lambda: self._prompt(), "bold"), AfterInput(lambda: self._ask())]
        root = HSplit(
            [
                Window(FormattedTextControl(self._upper)),
                Window(BufferControl(self.controls.buffer, prompts), height=1),
                Window(FormattedTextControl(self._footer), height=1, style="reverse"),
            ]
        )
        self.app = application(terminal, root, self._keys(), self._wants_mouse)

    async def run(self) -> None:
        self.backend.on_change, self.backend.screen_help = self._changed, advice.HELP
        try:
            await self.app.run_async(pre_run=lambda: self._start(self.backend.run()))
        finally:
            for task in self._tasks:
                task.cancel()

    def _changed(self) -> None:
        self.controls.hotkeys.update(self.backend.scene)
        self.app.invalidate()

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        def finish(task: asyncio.Task[None]) -> None:
            self._tasks.discard(task)
            if not task.cancelled() and (error := task.exception()):
                leave(self.app, None if isinstance(error, Leave) else error)
            self.app.invalidate()

        task = asyncio.create_task(work)
        task.add_done_callback(finish)
        self._tasks.add(task)

    def _wants_mouse(self) -> bool:
        """Otherwise the mouse is left to the terminal, for copying a link or scrolling."""
        return bool(self.backend.scene.choices) and not self.controls.page

    def _keys(self) -> KeyBindings:
        keys, controls = KeyBindings(), self.controls
        idle = Condition(lambda: not controls.buffer.text)
        reading = Condition(lambda: bool(controls.page))
        playing = Condition(
            lambda: not (controls.buffer.text or controls.page or self.backend.curtain)
        )

        def bind(names: str, do: Callable[[], None], when: Any = True) -> None:
            for name in names.split():
                keys.add(name, filter=when, eager=True)(lambda _: do())

        def scroll(lines: int) -> None:
            controls.scroll += lines

        def press(event: KeyPressEvent) -> None:
            controls.press(event.data)

        bind("enter c-j", controls.submit)
        bind("escape", controls.cancel)
        bind("backspace", controls.take_back, idle)
        bind("tab down", lambda: controls.complete(1), ~reading)
        bind("s-tab up", lambda: controls.complete(-1), ~reading)
        bind("down", lambda: scroll(1), reading)
        bind("up", lambda: scroll(-1), reading)
        bind("pagedown", lambda: scroll(self._size()[1] - 3))
        bind("space", lambda: scroll(self._size()[1] - 3), reading & idle)
        bind("pageup", lambda: scroll(3 - self._size()[1]))
        bind("c-d", lambda: leave(self.app), idle)
        keys.add("<bracketed-paste>")(lambda event: controls.paste(event.data))
        keys.add(" ", filter=playing)(press)
        for key in hotkeys.DIGITS:
            keys.add(key, filter=playing & Condition(lambda: controls.hotkeys.in_use))(press)
        return keys

    def _size(self) -> tuple[int, int]:
        """The room above the prompt."""
        size = self.app.output.get_size()
        return size.columns, size.rows - 2

    def _upper(self) -> StyleAndTextTuples:
        backend, controls = self.backend, self.controls
        state = (
            *(self._size(), controls.draft, controls.message, controls.page, controls.scroll),
            *(backend.notice, backend.curtain),
        )
        if state != self._drawn[0]:
            self._drawn = state, fragments(self._lines(), self.terminal, controls.click)
        return self._drawn[1]

    def _lines(self) -> Block:
        backend, (width, height) = self.backend, self._size()
        if backend.curtain:
            return [*[Text()] * (height // 2), Text(backend.curtain.center(width), "bold")]
        if self.controls.page:
            return self._scrolled(self._prose(self.controls.page, min(width, 100)), height)
        top, bottom = headline(backend.scene, width), self._advice(width)
        height -= len(top) + len(bottom)
        draft, keys = self.controls.draft, self.controls.hotkeys.digits
        lit = draft.next_picks if draft.typed.strip() or draft.picks else ()
        pen = attrs.evolve(self.terminal.pen, lit=lit, held=draft.held, keys=keys)
        story = backend.story(max(0, backend.steps - _STORY_STEPS))
        page = self._painter.paint(backend.scene, story, pen, width, height)
        return [*top, *self._scrolled(page, height), *bottom]

    def _scrolled(self, lines: Block, height: int) -> Block:
        first = self.controls.scroll = max(0, min(self.controls.scroll, len(lines) - height))
        shown = lines[first : first + max(height, 1)]
        if first + height < len(lines):
            shown[-1] = Text("... more below: PgDn", "bold")
        return shown + [Text()] * (height - len(shown))

    def _advice(self, width: int) -> Block:
        controls = self.controls
        notice = self.backend.notice
        if controls.message:
            lines = wrapped(controls.message, width, "bold #ff5f5f" if controls.refused else "bold")
            # An old message must not hide a clock, or that the connection is lost.
            lines += wrapped(notice, width) if notice else []
        else:
            lines = wrapped(notice, width)
        lines += advice.options(controls.draft, controls.hotkeys, width, _ADVICE_LINES - len(lines))
        # At the end there is nothing to advise, and the headline may need the room.
        least = 1 if self.backend.scene.over else _ADVICE_LINES
        return [Text()] * (least - len(lines)) + lines

    def _prompt(self) -> str:
        return "" if self.backend.curtain else advice.prompt(self.backend.scene)

    def _ask(self) -> StyleAndTextTuples:
        """The words for the first pick stand in the empty line, where they take no room."""
        draft = self.controls.draft
        if draft.typed or draft.picks or self.controls.page or self.backend.curtain:
            return []
        return fragments([Text(draft.prompt, "dim italic")], self.terminal)

    def _footer(self) -> str:
        if self.controls.page:
            return " Arrows and Space scroll  |  Enter or Esc goes back"
        names = [command.usage.split()[0] for command in self.backend.commands()]
        return " " + advice.footer(self.backend.scene, names, self._size()[0] - 1)
