"""What a player's keys and clicks mean. Nothing here draws."""

import asyncio
import re
from collections.abc import Callable, Coroutine, Sequence
from typing import Any

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document

import pyramidkit as pk

from .._backends.base import UNSURE, Backend, Reply, is_formality, refusal
from .._looking import described
from .advice import TYPE
from .draft import Draft, shared_start
from .hotkeys import Hotkeys


class Controls:
    """The state of the prompt, and of the page or message that answers it."""

    def __init__(
        self, backend: Backend, start: Callable[[Coroutine[Any, Any, None]], None]
    ) -> None:
        self.backend = backend
        self.buffer = Buffer(multiline=False, on_text_changed=self._edited)
        self.hotkeys = Hotkeys()
        self.hotkeys.update(backend.scene)
        self.message = "" if backend.notice or backend.scene.over else "New to it? Type help."
        self.refused = False
        self.page = ""
        self.scroll = 0
        self._start = start
        self._draft = Draft(backend.scene)
        self._completions: list[str] = []
        self._sent_for_them: str | None = None
        self._unsure = ""  # a line that waits for a second Enter
        self._in_order = asyncio.Lock()

    @property
    def draft(self) -> Draft:
        """The action in the making. Picks that the table has overtaken are let go."""
        scene = self.backend.scene
        if self._draft.scene is not scene:
            draft = Draft(scene, self.buffer.text, self._draft.picks)
            self._draft = draft if draft.choices else Draft(scene, self.buffer.text)
        return self._draft

    def submit(self) -> None:
        """Enter."""
        line, finished = self.buffer.text.strip(), self.draft.finished
        covered, unsure = self.page or self.backend.curtain, self._unsure
        self.cancel()
        if self.backend.curtain:
            self.backend.lift_curtain()
        if line:
            self._send(line)
        elif unsure:
            self._start(self._enter(unsure, careful=False))
        elif finished and not covered:
            self._send(finished.text)
        elif self.backend.scene.over and not covered:
            self._send("/quit")

    def paste(self, text: str) -> None:
        """Several lines at once are entered one after the other."""
        *lines, rest = re.split(r"\r\n?|\n", text)
        for line in lines:
            self.buffer.insert_text(line)
            if self.buffer.text.strip():
                self.submit()
        self.buffer.insert_text(rest)

    def cancel(self) -> None:
        """Esc."""
        self.buffer.reset()
        self._edited()
        self._show("")

    def click(self, tag: str) -> None:
        if tag.startswith(TYPE) and tag.endswith("..."):
            self._type(tag[1:-3] + " ")
            return
        held, draft = self.draft.held, self.draft.with_pick(tag)
        self.cancel()
        if tag.startswith(TYPE):
            self._send(tag[1:])
        elif draft.picks and draft.finished and not draft.next_picks:
            self._send(draft.finished.text)
        else:
            self._draft = draft
            if not draft.picks and tag not in held:
                self._start(self._explain([*held, tag]))

    def take_back(self) -> None:
        """Backspace, with nothing typed."""
        self._draft = Draft(self.backend.scene, "", self.draft.picks[:-1])

    def press(self, key: str) -> None:
        """A hotkey, which is as good as a click."""
        if (pick := self.hotkeys.pick_for(key)) is None:
            return
        if self.draft.with_pick(pick).picks:
            self.click(pick)
        else:
            self._start(self._explain([pick], f"Nothing can be done with {pick} just now."))

    def complete(self, direction: int) -> None:
        """Tab: type all that the choices have in common, and then go through them."""
        typed, texts = self.buffer.text, self._completions
        if typed in texts:
            text = texts[(texts.index(typed) + direction) % len(texts)]
        else:
            names = [command.usage.split()[0] for command in self.backend.commands()]
            commands = [name for name in names if typed and name.startswith(typed.lower())]
            texts = self.draft.texts + commands
            if not texts:
                return
            text = "".join(shared_start(texts))
            if len(text) <= len(typed):
                text = texts[min(direction, 0)]
        self._type(text)
        self._completions = texts

    def _type(self, text: str) -> None:
        self.buffer.document = Document(text)

    def _edited(self, _: object = None) -> None:
        self._draft = Draft(self.backend.scene, self.buffer.text)
        self._completions, self.message, self._unsure = [], "", ""

    def _show(self, page: str) -> None:
        if page or self.page:
            self.page, self.scroll = page, 0
            self.backend.look_away(bool(page))

    def _send(self, line: str) -> None:
        self._start(self._enter(line))

    async def _explain(self, picks: Sequence[str], otherwise: str = "") -> None:
        """Say what is on a place that cannot be picked, and the rule against picking it."""
        scene = self.backend.scene
        there = "" if scene.real_time else described(scene, picks[-1])
        try:
            error: pk.PyramidKitError | None = await self.backend.why_not(picks)
        except pk.PyramidKitError as failure:
            error = failure
        self.refused = bool(error or otherwise)
        self.message = " ".join(filter(None, (there, refusal(error) if error else otherwise)))

    async def _enter(self, line: str, careful: bool = True) -> None:
        try:
            if self.backend.scene.real_time:  # a play must not wait for the answer to the last
                reply = await self.backend.enter(line, careful)
            else:
                async with self._in_order:
                    reply = await self._take_turn(line, careful)
        except pk.PyramidKitError as error:
            self.message, self.refused = refusal(error), True
            if error.code == UNSURE:
                self.message, self._unsure = f"{error} Enter does it; Esc does not.", line
            return
        reply = reply or Reply()
        self._show(reply.text if reply.page else "")
        self.message, self.refused = "" if reply.page else reply.text, False
        for choice in self.backend.scene.choices:
            if choice.text == reply.action and not self.buffer.text:
                self._draft = Draft(self.backend.scene, "", choice.picks, choice.text)

    async def _take_turn(self, line: str, careful: bool) -> Reply | None:
        """Enter a line, and close the turn for the player if nothing else is left to do."""
        sent, self._sent_for_them = self._sent_for_them, None
        if sent and line.lower() == sent.lower():  # out of habit; it would waste the next turn
            return Reply(f"{sent} has been sent for you. If you mean another, type it again.")
        seat = self.backend.scene.seat
        if (reply := await self.backend.enter(line, careful)) is not None:
            return reply
        scene = self.backend.scene
        if scene.seat == seat and is_formality(scene):
            await self.backend.act(scene.choices[0].text)
            self._sent_for_them = scene.choices[0].text
        return None
