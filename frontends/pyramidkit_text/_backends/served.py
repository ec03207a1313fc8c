"""A table on a server, met through the API's client."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

import attrs

import pyramidkit as pk
from pyramidkit.scene import Scene
from pyramidkit_api.client import Player, Server

from .base import Backend, Command, Reply, seconds_in

INCLUDE = ("scene", "history", "link")


class ServedBackend(Backend):
    """The server keeps the match, the bots and the clock; the client keeps the connection."""

    def __init__(self, server: Server, player: Player, *, live: bool) -> None:
        super().__init__()
        self._server, self._player, self._live = server, player, live
        self._staged: tuple[object, Scene] | None = None

    @property
    def state(self) -> dict[str, Any]:
        return self._player.state

    @property
    def scene(self) -> Scene:
        if self._staged is None or self._staged[0] is not self.state:
            scene = Scene.from_dict(self.state["scene"])
            over = scene.over or self.state["status"] == "abandoned"
            self._staged = self.state, attrs.evolve(scene, over=over)
        return self._staged[1]

    @property
    def steps(self) -> int:
        return len(self._player.history)

    @property
    def notice(self) -> str:
        state = self.state
        if not self._player.connected:
            return "The connection is lost. Trying again..."
        if state["status"] == "waiting":
            return f"Pass on this link, or type bot to fill a seat: {state['link']}"
        away = [each for each in state["seats"] if each["away"]]
        if away and state["maker"] and not self.scene.over:
            return f"To give the seat to a bot or a new device, type: free {away[0]['name']}"
        if state["problem"]:
            return str(state["problem"])
        if state["fixed"] and not self.scene.over:
            return f"The table's maker has fixed: {', '.join(state['fixed'])}."
        return ""

    def history(self, since: int) -> list[dict[str, Any]]:
        return self._player.history[since:]

    async def act(self, text: str) -> None:
        if self.scene.seat is None:
            raise pk.IllegalAction("you are only watching", "not-seated")
        await self._player.play(text)

    async def run(self) -> None:
        async for _ in self._player.changes():
            self.changed()

    async def rules(self, *, brief: bool) -> str:
        game = await self._server.game(self.state["game"])
        return str(game["how_to_play" if brief else "rules_markdown"])

    async def record(self) -> dict[str, Any]:
        return await self._player.table.record()

    def own_commands(self) -> list[Command]:
        seated, maker, playing = self.scene.seat is not None, self.state["maker"], self.is_playing
        offered: list[tuple[bool, str, str, Callable[..., Awaitable[Reply]]]] = [
            (playing and not self.scene.real_time, "hint", "ask what a bot would do", self._hint),
            (playing, "resign", "give up", self._resign),
            (seated, "again", "after the end, play a new match with the same people", self._again),
            (True, "link", "show the table's link", self._link),
            (seated, "bot [NAME]", "give an open seat to a bot: easy, normal, hard", self._bot),
            (maker, "free NAME", "open the seat of someone who has gone", self._free),
            (maker, "abandon", "end the match with no result", self._abandon),
            (not self._live, "wait [SECONDS]", "let time pass, or wait for an event", self._wait),
        ]
        return [Command(usage, help, run) for wanted, usage, help, run in offered if wanted]

    async def _hint(self) -> Reply:
        return self.hinted(await self._player.table.hint())

    async def _resign(self) -> Reply:
        await self._player.table.resign(play_on=self.scene.others_play_on)
        await self._player.until(lambda _: self.scene.over or not self.is_playing)
        return Reply()

    async def _again(self) -> Reply:
        await self._player.table.rematch()
        self.saved_as = None
        return Reply()

    async def _link(self) -> Reply:
        return Reply(self.state["link"])

    async def _bot(self, name: str) -> Reply:
        await self._player.table.take_seat(bot=name.lower() or "default")
        return Reply()

    async def _free(self, name: str) -> Reply:
        seats = sorted(self.state["seats"], key=lambda each: each["connected"])
        named = [each for each in seats if str(each["name"]).casefold() == name.casefold()]
        if not named:
            names = ", ".join(player.name for player in self.scene.players)
            raise pk.BadInput(f"name one of the players: {names}")
        await self._player.table.open_seat(named[0]["seat"])
        return Reply()

    async def _abandon(self) -> Reply:
        await self._player.table.abandon()
        return Reply()

    async def _wait(self, text: str) -> Reply:
        await (asyncio.sleep(seconds_in(text)) if text else self.change())
        return Reply()
