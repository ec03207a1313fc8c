"""A live connection: pushes each change, and takes actions."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from typing import Any

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

import pyramidkit as pk

from .._problems import Problem, as_problem
from .._tables import playing
from .._tables.seating import Caller
from .._tables.served import ServedTable
from . import messages
from .feed import Feed, make_way
from .pings import PINGS_TO_SILENCE, Pings
from .reading import check_size, read_json, read_query, shaped
from .service import Service, address_of

_HELLO_SECONDS = 10
_MOST_UNANSWERED = 500
# Of ``late_seconds``. A play that is less late than this has met no more than jitter.
_JITTER = 0.15
_encode = msgspec.json.Encoder().encode


async def follow(service: Service, socket: WebSocket) -> None:
    """Serve one socket to its end."""
    try:
        # Accepted first, as a browser is not told why a handshake was refused.
        await socket.accept()
        service.admit(socket)
        with _counted(service, address_of(socket)):
            cache, caller = await service.start(), await service.caller(socket)
            table = await cache.find(socket.path_params["id"])
            with cache.keep(table):
                table.seating.reader(caller)
                hello = await _hello(service, socket)
                caller = caller if hello.token is None else caller._replace(token=hello.token)
                await cache.find(table.id)  # the seat may have been taken since, elsewhere
                caller = await service.permissions.admit(table.id, table.past, caller)
                await _Connection(service, socket, table, hello, caller).run()
    except (WebSocketDisconnect, OSError):
        pass
    except Exception as error:
        problem = as_problem(error)
        closing = messages.Closing(problem.status, problem.code, str(problem))
        with suppress(WebSocketDisconnect, OSError, RuntimeError):  # it has gone, or does not read
            async with asyncio.timeout(1):
                await socket.send_text(_encode(closing).decode())
                await socket.close(4000 + problem.status, problem.code)


@contextmanager
def _counted(service: Service, address: str) -> Iterator[None]:
    limits, sockets = service.limits, service.sockets
    if sockets.total() >= limits.sockets or sockets[address] >= limits.sockets_per_address:
        limit = f"{limits.sockets} sockets, and {limits.sockets_per_address} for one address"
        raise Problem(429, "too-many-sockets", f"the limit is {limit}")
    sockets[address] += 1
    try:
        yield
    finally:
        sockets[address] -= 1
        if not sockets[address]:
            del sockets[address]


async def _receive(service: Service, socket: WebSocket) -> bytes:
    event = await socket.receive()
    if event["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    data: bytes = event.get("bytes") or (event.get("text") or "").encode()
    check_size(len(data), service.limits)
    return data


async def _hello(service: Service, socket: WebSocket) -> messages.Hello:
    try:
        async with asyncio.timeout(_HELLO_SECONDS):
            data = read_json(await _receive(service, socket), service.limits)
    except TimeoutError:
        raise Problem(408, "silent", "the first message, hello, did not come") from None
    if not isinstance(message := shaped(data, messages.ClientMessage), messages.Hello):
        raise Problem(400, "hello-first", "the first message must be hello")
    return message


class _Connection:
    """Only its own task waits for its socket, so a client that stops reading stalls nobody."""

    def __init__(
        self,
        service: Service,
        socket: WebSocket,
        table: ServedTable,
        hello: messages.Hello,
        caller: Caller,
    ) -> None:
        self._service, self._socket, self._table = service, socket, table
        self.caller, self.reader = caller, table.seating.reader(caller)
        self._address = address_of(socket)
        query, link = read_query(socket, messages.LiveQuery), service.link(socket, table.id)
        self._feed = Feed(table, hello, query, link)
        self._timed = table.game.timing.real_time and self.reader.seat is not None
        self._pings = Pings(service.stalls)
        self._silence = service.limits.silence_seconds * (1 if self._timed else 10)
        self._stuck: dict[asyncio.Future[None], float] = {}  # unanswered, and when each was made
        self._measured, self._wake = asyncio.Event(), asyncio.Event()
        self._outbox: deque[messages.ServerMessage] = deque()
        self._stale = False
        self._playing = 0
        self._ended: asyncio.Future[Exception] = asyncio.get_running_loop().create_future()

    async def run(self) -> None:
        parts = (self._listen, self._speak, self._beat, self._arrive)
        tasks = [asyncio.create_task(self._guarded(part)) for part in parts]
        try:
            with self._service.stalls.watched() if self._timed else nullcontext():
                raise await self._ended
        finally:
            self.dismiss(WebSocketDisconnect())
            for task in tasks:
                task.cancel()
            playing.depart(self._table, self)

    def notify(self) -> None:
        self._stale = True
        self._wake.set()

    def dismiss(self, problem: Exception) -> None:
        if not self._ended.done():
            self._ended.set_result(problem)

    async def is_clear(self, made: float) -> bool:
        if not self._pings.is_dated:  # it may well read its socket only now and then
            return True
        answer = self._pings.next_answer()
        self._ping()
        patience = self._service.limits.late_seconds + 2 * self._pings.delay.seconds
        either: list[asyncio.Future[Any]] = [answer, self._ended]
        await asyncio.wait(either, timeout=patience, return_when=asyncio.FIRST_COMPLETED)
        return answer.done() and all(each > made for each in self._stuck.values())

    async def _guarded(self, part: Callable[[], Awaitable[None]]) -> None:
        try:
            await part()
        except SystemExit as error:
            self.dismiss(pk.PluginError(f"a game called sys.exit({error.code!r})"))
        except Exception as error:
            self.dismiss(error)

    async def _arrive(self) -> None:
        if self._timed:
            self._ping()
            await self._measured.wait()
        await playing.arrive(self._table, self)

    async def _beat(self) -> None:
        silence = self._silence
        while True:
            await asyncio.sleep(silence / PINGS_TO_SILENCE)
            if self._pings.silent:
                raise Problem(408, "silent", f"pings went unanswered for {silence:g} seconds")
            self._ping()

    async def _speak(self) -> None:
        while True:
            await self._wake.wait()
            self._wake.clear()
            while self._stale or self._outbox:
                message = await self._state() if self._stale else self._outbox.popleft()
                try:
                    await self._socket.send_text(_encode(message).decode())
                except RuntimeError:  # how some servers say that the socket has closed
                    raise WebSocketDisconnect from None

    async def _state(self) -> messages.ServerMessage:
        if self.reader.seat is None:
            await make_way(self._table)
        self._stale = False
        return await self._feed.next(self.reader)

    async def _listen(self) -> None:
        while True:
            text, data = await _receive(self._service, self._socket), None
            self._service.count_request(self._address)
            if self._playing + len(self._outbox) >= _MOST_UNANSWERED:
                raise Problem(429, "too-fast", f"{_MOST_UNANSWERED} messages await their answers")
            try:
                data = read_json(text, self._service.limits)
                self._take(shaped(data, messages.ClientMessage))
            except Exception as error:
                self._refuse(data.get("id") if isinstance(data, dict) else None, error)

    def _take(self, message: messages.ClientMessage) -> None:
        match message:
            case messages.Play():
                self._play(message)
            case messages.Pong():
                self._pong(message)
            case messages.Resize():
                self._feed.width = message.width
                self.notify()
            case messages.Hello():
                raise Problem(400, "hello-first", "only the first message may be hello")

    def _play(self, play: messages.Play) -> None:
        if self.reader.seat is None:
            raise Problem(403, "not-seated", "this needs the token of a seat")
        if self._ended.done():
            return
        table, seat, limit = self._table, self.reader.seat, self._service.limits.late_seconds
        delay = self._pings.delay.seconds if self._timed else 0.0
        lateness = self._pings.lateness(play.at) if table.real_time else 0.0
        if lateness > limit:
            played = playing.drop_late(table, seat)
        else:
            played = playing.play(table, seat, play.action, play.id, delay, careful=play.careful)
        if lateness > _JITTER * limit:
            self._stuck[played] = table.shared.peers.now() - delay - lateness
        self._playing += 1
        played.add_done_callback(partial(self._answer, play.id))

    def _answer(self, id: str | None, played: asyncio.Future[None]) -> None:
        self._playing -= 1
        self._stuck.pop(played, None)
        if error := played.exception():
            self._refuse(id, error)
        else:
            self._post(messages.Played(id))

    def _refuse(self, id: object, error: BaseException) -> None:
        problem = as_problem(error)
        self._post(messages.Refused(problem.status, problem.code, str(problem), id))

    def _ping(self) -> None:
        self._post(messages.Ping(self._pings.ping(), self._silence / PINGS_TO_SILENCE))

    def _pong(self, pong: messages.Pong) -> None:
        self._pings.pong(pong.n, pong.at)
        if self._timed and (seat := self.reader.seat) is not None:
            delay = 0.0 if self._table.is_out(seat) else self._pings.delay.seconds
            self._table.sockets.expect(seat, self, delay)
            if self._pings.delay.measured:
                self._measured.set()
            else:
                self._ping()

    def _post(self, message: messages.ServerMessage) -> None:
        self._outbox.append(message)
        self._wake.set()
