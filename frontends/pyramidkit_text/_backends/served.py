"""A table on a server, met through the API's client."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from time import monotonic
from typing import Any

import attrs

import pyramidkit as pk
from pyramidkit.scene import Scene
from pyramidkit_api.client import Player, Server, State

from . import table_news
from .base import Backend, Command, Reply, seconds_in

INCLUDE = ("scene", "history", "link")


class ServedBackend(Backend):
    """The server keeps the match, the bots and the clock; the client keeps the connection."""

    def __init__(self, server: Server, player: Player, token: str | None, *, live: bool) -> None:
        super().__init__()
        self._server, self._player, self._token, self._live = server, player, token, live
        self._staged: tuple[object, Scene] | None = None
        self._heard = monotonic()  # when the state came

    @property
    def state(self) -> State:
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
        if not self._player.connected:
            return "The connection is lost. Trying again..."
        # A script prints each notice that differs from the last, so its clocks do not tick.
        clocks = table_news.clocks(self.state, (monotonic() - self._heard) * self._live)
        news = table_news.seat_changes(self.state), table_news.take_back(self.state)
        return " ".join(filter(None, (clocks, *news, self._advice)))

    @property
    def _is_asked(self) -> bool:
        request = self.state.get("take_back")
        return request is not None and self.state["seat"] in request["waiting_for"]

    @property
    def _advice(self) -> str:
        state = self.state
        if state["status"] == "waiting":
            return f"Pass on this link, or type bot to fill a seat: {state['link']}"
        away = [each for each in state["seats"] if each["away"]]
        if away and self._may_free and not self.scene.over:
            return f"To give the seat to a bot or a new device, type: free {away[0]['name']}"
        if state["problem"]:
            return str(state["problem"])
        if state["fixed"] and not self.scene.over:
            chooser = state.get("fixed_by") or "The table's maker"
            return f"{chooser} has fixed: {', '.join(state['fixed'])}."
        return ""

    @property
    def _may_free(self) -> bool:
        """Whether this person is the maker, or may stand in for one who is gone."""
        state = self.state
        is_gone = not any(each.get("maker") and each["connected"] for each in state["seats"])
        stands_in = is_gone and state["seat"] is not None
        return (state["maker"] or stands_in) and not state.get("serious")

    def history(self, since: int) -> list[dict[str, Any]]:
        return [dict(step) for step in self._player.history[since:]]

    async def act(self, text: str, careful: bool = False) -> None:
        if self.scene.seat is None:
            raise pk.IllegalAction("you are only watching", "not-seated")
        await self._player.play(text, careful=careful)

    async def why_not(self, picks: Sequence[str]) -> pk.IllegalAction | None:
        return await self._player.table.why_not(picks) if self.scene.choices else None

    async def run(self) -> None:
        ticking = asyncio.create_task(self._tick())
        try:
            async for _ in self._player.changes():
                self._heard = monotonic()
                self.changed()
        finally:
            ticking.cancel()

    async def _tick(self) -> None:
        while self._live and self.state.get("clock"):
            await asyncio.sleep(0.25)
            self.on_change()

    async def rules(self, *, brief: bool) -> str:
        game = await self._server.game(self.state["game"])
        return str(game["how_to_play" if brief else "rules_markdown"])

    async def record(self) -> dict[str, Any]:
        return await self._player.table.record()

    def own_commands(self) -> list[Command]:
        seated, playing = self.scene.seat is not None, self.is_playing
        maker = self.state["maker"] and not self.state.get("serious")
        friendly = playing and not (self.scene.real_time or self.state.get("serious"))
        asked, take_back = self._is_asked, self._take_back
        offered: list[tuple[bool, str, str, Callable[..., Awaitable[Reply]]]] = [
            (friendly, "hint", "ask what a bot would do", self._hint),
            (friendly, "undo", "ask to take back your last move", partial(take_back, None)),
            (asked, "agree", "let that move be taken back", partial(take_back, True)),
            (asked, "decline", "let that move stand", partial(take_back, False)),
            (playing, "resign", "give up", self._resign),
            (seated, "again", "after the end, play a new match with the same people", self._again),
            (True, "link", "show the table's link", self._link),
            (seated, "private", "show the link that opens your seat elsewhere", self._private),
            (seated, "bot [NAME]", "give an open seat to a bot: easy, normal, hard", self._bot),
            (self._may_free, "free NAME", "open the seat of someone who has gone", self._free),
            (maker, "abandon", "end the match with no result", self._abandon),
            (not self._live, "wait [SECONDS]", "let time pass, or wait for an event", self._wait),
        ]
        return [Command(usage, help, run) for wanted, usage, help, run in offered if wanted]

    async def _hint(self) -> Reply:
        return self.hinted(await self._player.table.hint())

    async def _take_back(self, agree: bool | None) -> Reply:
        before = self.state
        await self._player.table.take_back(agree=agree)
        if agree is not None or not before.get("take_back"):  # or it was asked already
            await self._player.until(lambda state: state is not before)
        return Reply()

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

    async def _private(self) -> Reply:
        return Reply(f"Whoever has this can play as you: {self.state['link']}#seat={self._token}")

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
