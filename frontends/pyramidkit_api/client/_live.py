"""A live connection to a table."""

import asyncio
import json
import secrets
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from time import monotonic
from typing import Any, cast

import websockets

import pyramidkit as pk
from _pyramidkit_showing.data import Step

from ._answers import State
from ._requests import PATIENCE, Data, Server, Table, error_from, is_local, unreachable

# The server gives these when connecting again would not help.
_FINAL = (400, 401, 403, 404, 422)
_LONGER_THAN_ANY_ACTION = 1001


@asynccontextmanager
async def connect(
    url: str,
    table_id: str,
    token: str | None = None,
    *,
    include: Iterable[str] = (),
    scene_format: int = 1,
) -> AsyncIterator["Player"]:
    """Connect to a table as the seat of this token, or without one as a spectator.

    The player is ready to play, with its delay measured. It needs the event loop to keep
    running, as a seat that leaves the server's pings unanswered counts as lost.

    Raises:
        PyramidKitError: if the server cannot be reached, or knows no such table or token.
    """
    player = Player(Server(url).table(table_id, token), list(include), scene_format)
    keeper = asyncio.create_task(player._stay_connected())
    try:
        await player._wait(lambda: bool(player.state))
        yield player
    finally:
        keeper.cancel()
        await asyncio.wait([keeper])
        player._end(pk.PyramidKitError("this player has left the table", "disconnected"))


class Player:
    """A seat or a spectator that follows a table, and reconnects by itself. See :func:`connect`."""

    def __init__(self, table: Table, include: list[str], scene_format: int) -> None:
        self.table = table
        """The table's routes, with the same token."""
        self.state = cast(State, {})  # nobody gets the player before its first
        """The latest state."""
        self.history: list[Step] = []
        """The steps of the present match, if ``history`` is included."""
        self.connected = False
        """False while the connection is lost."""
        self._include, self._scene_format = include, scene_format
        self._socket: websockets.ClientConnection | None = None
        self._answers: dict[str, asyncio.Future[Data | None]] = {}
        self._changed = asyncio.Event()
        self._failure: pk.PyramidKitError | None = None

    async def play(self, action: pk.Action | str, *, careful: bool = False) -> None:
        """Make an action, and return once it is applied and stored and :attr:`state` shows it.

        Raises:
            IllegalAction: if it is refused; if ``careful``, also with the code ``are-you-sure`` for
                an action that loses at once or throws a turn away. In real time, with
                ``not-delivered`` if the connection is lost, as a play must never be made late.
            PyramidKitError: if the server fails, or stays out of reach for half a minute.
        """
        # A message that the server cannot even read would be refused without its id.
        text = str(action)[:_LONGER_THAN_ANY_ACTION].encode(errors="replace").decode()
        message: dict[str, Any] = {"type": "play", "action": text, "id": secrets.token_hex(8)}
        if careful:  # the first release's server refuses a key that it does not know
            message["careful"] = True
        while (answer := await self._send(message)) is None:
            if self._failure is None and self.state["real_time"]:
                detail = "the connection was lost; this play is not sent again"
                raise pk.IllegalAction(detail, "not-delivered")
            try:
                async with asyncio.timeout(PATIENCE):
                    await self._wait(lambda: self.connected)
            except TimeoutError:
                raise unreachable(self.table._url, "the connection is lost") from None
        if answer["type"] == "refused":
            raise error_from(answer, playing=True)

    async def until(self, test: Callable[[State], object]) -> State:
        """Wait for a state that passes a test, and return it. The present one counts."""
        await self._wait(lambda: test(self.state))
        return self.state

    async def changes(self) -> AsyncIterator[State]:
        """The state now, and whenever it or :attr:`connected` has changed. It may skip some."""
        while self._failure is None:
            changed = self._changed
            yield self.state
            await changed.wait()
        raise self._failure

    async def _wait(self, test: Callable[[], object]) -> None:
        while not test():
            if self._failure is not None:
                raise self._failure
            await self._changed.wait()

    def _announce(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    def _end(self, failure: pk.PyramidKitError) -> None:
        self._failure = self._failure or failure
        self._announce()

    async def _send(self, message: dict[str, str]) -> Data | None:
        """The server's answer to a play, or None if the connection is lost first."""
        if self._socket is None or not self.connected:
            return None
        answer: asyncio.Future[Data | None] = asyncio.get_running_loop().create_future()
        self._answers[message["id"]] = answer
        try:
            with suppress(websockets.ConnectionClosed):
                await self._socket.send(json.dumps({**message, "at": monotonic()}))
            return await answer
        finally:
            del self._answers[message["id"]]

    async def _stay_connected(self) -> None:
        pause = 0.1
        while self._failure is None:
            try:
                await self._follow()
            except (OSError, ValueError, websockets.WebSocketException) as error:
                if not self.state:
                    self._end(unreachable(self.table._url, str(error) or "it is silent"))
            except Exception as error:
                self._end(unreachable(self.table._url, f"its answer makes no sense ({error!r})"))
            finally:
                pause = 0.1 if self.connected else min(2 * pause, 2.0)
                self._lose_connection()
            await asyncio.sleep(pause)

    def _lose_connection(self) -> None:
        if self.connected:
            self.connected = False
            self._announce()
        for answer in self._answers.values():
            if not answer.done():
                answer.set_result(None)

    async def _follow(self) -> None:
        url = f"ws{self.table._url.removeprefix('http')}/live?scene_format={self._scene_format}"
        hello: Data = {"type": "hello", "token": self.table._token, "include": self._include}
        if self.state:
            hello |= {"match": self.state["match"], "since": self.state["view"]["steps"]}
        socket = self._socket = await websockets.connect(
            url,
            proxy=None if is_local(url) else True,
            compression=None,
            max_size=2**24,
            ping_interval=2,
            ping_timeout=4,
            close_timeout=0.5,
        )
        try:
            with suppress(websockets.ConnectionClosed):  # the server may be saying why
                await socket.send(json.dumps(hello))
            while True:
                message = json.loads(await socket.recv())
                if message["type"] == "ping":
                    pong = {"type": "pong", "n": message["n"], "at": monotonic()}
                    await socket.send(json.dumps(pong))
                else:
                    self._take(message)
        finally:
            await socket.close()

    def _take(self, message: Data) -> None:
        if message["type"] == "state":
            if message["match"] != self.state.get("match"):
                self.history = []
            self.history += message.get("history", ())
            self.state, self.connected = cast(State, message), True
            self._announce()
        elif message["type"] in ("done", "refused"):
            answer = self._answers.get(message["id"])
            if answer is not None and not answer.done():
                answer.set_result(message)
        elif message["type"] == "closing" and (message["status"] in _FINAL or not self.state):
            self._end(error_from(message))
