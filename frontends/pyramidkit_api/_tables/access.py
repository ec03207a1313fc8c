"""Who may do what. Routes, sockets and the host's own calls all go by this."""

import inspect
from collections.abc import Awaitable, Callable
from typing import Any, Literal

from anyio import to_thread

from .._problems import Problem, log, unknown_table
from .info import TableInfo, describe
from .journal import Past
from .seating import Caller, Reader, User

Deed = Literal["make", "see", "watch", "join"]
Allow = Callable[[User | None, Deed, TableInfo | None], bool | Awaitable[bool]]
Who = Literal["anyone", "seat", "maker", "seat or maker"]


async def call_host(function: Callable[..., Any], *arguments: object) -> Any:
    """Call a function of the host site's. A plain one may block, so it gets a thread."""
    if inspect.iscoroutinefunction(function):
        return await function(*arguments)
    answer = await to_thread.run_sync(function, *arguments, abandon_on_cancel=True)
    return await answer if inspect.isawaitable(answer) else answer


def host_failed(name: str, error: BaseException) -> Problem:
    log.error("The site's %s failed: %r", name, error, exc_info=error)
    return Problem(503, "site-error", "the site cannot say who may do this; its log says why")


class Permissions:
    """What the host site allows. Without a word from it, whoever has a link may do anything."""

    def __init__(self, allow: Allow | None) -> None:
        self._allow = allow

    async def require_making(self, caller: Caller) -> None:
        if not await self._allows(caller, "make", None):
            raise _not_allowed("make a table")

    async def admit(self, table: str, past: Past, caller: Caller) -> Caller:
        """The caller, with what they may do at this table. A seat or the maker is always let in."""
        if past.seating.reader(caller) != Reader() or self._allow is None:
            return caller._replace(may_watch=past.seating.spectators)
        info = describe(table, past)
        if not await self._allows(caller, "see", info):
            raise unknown_table()
        watches = past.seating.spectators and await self._allows(caller, "watch", info)
        joins = watches or await self._allows(caller, "join", info)
        return caller._replace(may_watch=watches, may_look=joins)

    async def require_joining(self, table: str, past: Past, caller: Caller, bot: bool) -> None:
        found = past.seating.reader(caller)
        if bot and not found.maker:
            require_casual(past, "only the maker may seat a bot")
        if not ((bot and found.maker) or await self._allows(caller, "join", describe(table, past))):
            raise _not_allowed("join this table")

    async def _allows(self, caller: Caller, deed: Deed, table: TableInfo | None) -> bool:
        try:
            return not self._allow or bool(await call_host(self._allow, caller.user, deed, table))
        except Exception as error:
            raise host_failed("allow", error) from None


def reader(past: Past, caller: Caller, who: Who = "anyone") -> Reader:
    """What an admitted caller is at a table, if that is enough."""
    found = past.seating.reader(caller)
    if who != "anyone" and found == Reader() and caller.user is None:
        raise Problem(401, "no-token", "send your token as 'Authorization: Bearer TOKEN'")
    if who == "seat" and found.seat is None:
        raise Problem(403, "not-seated", "this needs a seat at the table")
    if who == "maker" and not found.maker:
        raise Problem(403, "not-maker", "only the table's maker may do this")
    if who == "seat or maker" and found == Reader():
        raise Problem(403, "not-seated", "this is for the table's players and its maker")
    return found


def require_watching(past: Past, caller: Caller, *, or_joining: bool = False) -> None:
    """Whoever may join can see the table for as long as it waits for a player."""
    joins = or_joining and caller.may_look and past.status == "waiting"
    if not (caller.may_watch or joins or past.seating.reader(caller) != Reader()):
        raise Problem(403, "no-spectators", "you may not watch this table")


def no_longer(past: Past, caller: Caller, was: Reader) -> Problem | None:
    """Why a live connection cannot go on as it began, now that the table has changed."""
    try:
        if past.seating.reader(caller).seat != was.seat:
            return Problem(409, "seat-changed", "your seat has changed; connect again")
    except Problem:
        return Problem(401, "wrong-token", "this seat has been given up")
    try:
        require_watching(past, caller, or_joining=True)
    except Problem as refusal:
        return refusal
    return None


def require_opening(past: Past, by: Reader, seat: int) -> None:
    if by.seat != seat:
        require_casual(past, "nobody may open another's seat")
    elif past.status in ("playing", "paused") or (past.status == "waiting" and past.begun):
        require_casual(past, "a seat cannot be given up in mid-match; resign instead")


def require_casual(past: Past, rule: str) -> None:
    if past.seating.serious:
        raise Problem(403, "serious-table", f"at a serious table, {rule}")


def _not_allowed(deed: str) -> Problem:
    return Problem(403, "not-allowed", f"this site does not let you {deed}; are you logged in?")
