"""A table on a simulated clock, for scripts and for matches between bots. A seed repeats it."""

import asyncio
from typing import Any, ClassVar

from .base import Command, Reply, seconds_in
from .local import LocalBackend


class SimulatedBackend(LocalBackend):
    """Time passes only while a person waits: by saying so, or by having nothing to do."""

    thinking: ClassVar[dict[str, Any]] = {"iterations": 20}

    async def run(self) -> None:
        """Nothing happens by itself."""

    async def settle(self) -> None:
        while self._is_the_bots_move() and self.driver.step():
            await self._stepped()

    def own_commands(self) -> list[Command]:
        wait = Command("wait [SECONDS]", "let time pass, or wait for the next event", self._wait)
        return super().own_commands() + [wait] * self.game.timing.real_time

    def _is_the_bots_move(self) -> bool:
        return set(self.humans).isdisjoint(self.match.active_seats)

    async def _wait(self, text: str) -> Reply:
        if not text:
            self.driver.step()
        else:
            until = self.match.time + seconds_in(text)
            while (due := self.driver.due()) and due.time <= until:
                self.driver.step()
                await self._stepped()
            self.match.advance(until)
        await self._stepped()
        return Reply()

    async def _stepped(self) -> None:
        self.changed()
        await asyncio.sleep(0)  # where Ctrl-C takes effect
