"""A real-time play goes to the process that owns its table, where all are put in order.

The owner's roll calls go the other way.
"""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress

import msgspec
from msgspec import Struct

import pyramidkit as pk

from .._problems import Problem, StoreFailed, as_problem, unconfirmed
from .._store.peers import Peers
from .._store.sql import as_json

_PATIENCE = 5.0  # after that, an owner has been replaced or has answered


class Play(Struct, frozen=True, tag=True):
    table: str
    seat: int
    holder: str
    """Who had the seat when the play came in."""
    action: str
    id: str | None
    live: bool
    made: float
    """By the clock that the processes share, and already dated back by its connection's delay."""
    careful: bool = False
    """Whether to refuse it if it calls for a warning."""


class RollCall(Struct, frozen=True, tag=True):
    """Asks whether these seats' connections hold nothing back that was made before then."""

    table: str
    seats: frozenset[int]
    made: float


class _Asking(Struct, tag=True):
    number: str
    server: int
    asked: Play | RollCall


class _Answer(Struct, tag=True):
    number: str
    refusal: tuple[int, str, str] | None = None


_decode = msgspec.json.Decoder(_Asking | _Answer).decode


class Forwarder:
    def __init__(self, peers: Peers, make: Callable[[Play | RollCall], Awaitable[None]]) -> None:
        self._peers, self._make = peers, make
        self._answers: dict[str, asyncio.Future[_Answer]] = {}

    async def send(self, server: int, asked: Play | RollCall) -> Awaitable[None] | None:
        """Send it, and give what to wait on for its fate; None if that server has gone."""
        number = secrets.token_hex(8)
        self._answers[number] = asyncio.get_running_loop().create_future()
        sent = False
        try:
            sent = await self._peers.send(server, as_json(_Asking(number, self._peers.id, asked)))
        except StoreFailed:
            raise unconfirmed() from None
        finally:
            if not sent:
                del self._answers[number]
        return self._fate(number) if sent else None

    async def hear(self, text: str) -> None:
        message = _decode(text)
        if isinstance(message, _Answer):
            if (waiting := self._answers.get(message.number)) and not waiting.done():
                waiting.set_result(message)
            return
        if self._peers.now() - message.asked.made > _PATIENCE:
            return  # this process was frozen, and the sender has given up
        answer = _Answer(message.number)
        try:
            await self._make(message.asked)
        except Exception as error:
            problem = as_problem(error, message.asked.table)
            answer.refusal = problem.status, problem.code, str(problem)[:1000]
        with suppress(StoreFailed):
            await self._peers.send(message.server, as_json(answer))

    async def _fate(self, number: str) -> None:
        try:
            answer = await asyncio.wait_for(self._answers[number], _PATIENCE)
        except TimeoutError:
            raise unconfirmed() from None
        finally:
            del self._answers[number]
        if answer.refusal:
            status, code, detail = answer.refusal
            raise pk.IllegalAction(detail, code) if status == 422 else Problem(status, code, detail)
