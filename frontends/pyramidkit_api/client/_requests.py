"""The routes, by plain HTTP."""

import asyncio
import json
import re
from collections.abc import Iterable, Mapping
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote, urlencode
from urllib.request import ProxyHandler, Request, build_opener

import pyramidkit as pk

Data = dict[str, Any]

PATIENCE = 30.0


def read_link(link: str) -> tuple[str, str]:
    """The server's address and the table's id in a link like ``http://host:8000/t/ID``."""
    found = re.fullmatch(r"(\S+)/(?:t|api/tables)/([\w-]+)/?(?:[?#]\S*)?", link.strip(" \t\r\n<>"))
    if not found:
        message = f"{link[:100]!r} is not a table's link, which looks like http://HOST:8000/t/ID"
        raise pk.BadInput(message, "bad-link")
    return Server(found[1]).url, found[2]


class Server:
    """A server, by its address with any prefix."""

    def __init__(self, url: str) -> None:
        url = url.strip().rstrip("/")
        scheme, rest = url.split("://", 1) if "://" in url else ("http", url)
        if scheme.lower() not in ("http", "https") or not rest:
            raise pk.BadInput(f"{url[:100]!r} is not an http or https address", "bad-link")
        self.url = f"{scheme.lower()}://{rest}"

    async def games(self) -> list[Data]:
        """Its games, with a JSON Schema of each one's options."""
        games: list[Data] = (await _ask("GET", f"{self.url}/api/games"))["games"]
        return games

    async def game(self, name: str) -> Data:
        """One game, with its rules."""
        return await _ask("GET", f"{self.url}/api/games/{quote(name, safe='')}")

    async def create_table(
        self,
        game: str,
        *,
        players: int | None = None,
        options: Mapping[str, Any] | None = None,
        seed: int | None = None,
    ) -> Data:
        """Create a table, and get its ``id``, ``link`` and ``maker_token``."""
        body = {"game": game, "players": players, "options": dict(options or {}), "seed": seed}
        return await _ask("POST", f"{self.url}/api/tables", body)

    def table(self, table_id: str, token: str | None = None) -> "Table":
        """One of its tables, as the holder of a token or as a spectator."""
        return Table(f"{self.url}/api/tables/{quote(table_id, safe='')}", token)


class Table:
    """A served table. Get one from :meth:`Server.table`."""

    def __init__(self, url: str, token: str | None) -> None:
        self._url, self._token = url, token

    async def state(
        self, *, include: Iterable[str] = (), since: int = 0, scene_format: int = 1
    ) -> Data:
        """The state, with the extras that are asked for."""
        query = {"include": ",".join(include), "since": since, "scene_format": scene_format}
        return await self._ask("GET", f"?{urlencode(query)}")

    async def take_seat(
        self, name: str | None = None, *, seat: int | None = None, bot: str | None = None
    ) -> Data:
        """Take an open seat, and get its ``seat`` and ``token``; or give it to a bot."""
        return await self._ask("POST", "/seats", {"name": name, "seat": seat, "bot": bot})

    async def open_seat(self, seat: int) -> None:
        """Give up your seat; or, as the maker, open one that is not connected."""
        await self._ask("DELETE", f"/seats/{seat}")

    async def play(self, action: pk.Action | str, *, id: str | None = None) -> None:
        """Make an action. With an ``id``, it is safe to send again."""
        await self._ask("POST", "/actions", {"action": str(action), "id": id}, playing=True)

    async def hint(self) -> str:
        """What the default bot would do in your place."""
        return str((await self._ask("GET", "/hint"))["action"])

    async def resign(self, *, play_on: bool = False) -> None:
        """End the match as your loss; or with ``play_on``, lose and let the others go on."""
        await self._ask("POST", "/resignation", {"play_on": play_on}, playing=True)

    async def abandon(self) -> None:
        """As the maker, end the match with no result."""
        await self._ask("POST", "/abandonment")

    async def rematch(
        self, *, options: Mapping[str, Any] | None = None, seed: int | None = None
    ) -> None:
        """After the end, play again with the same seats and tokens."""
        await self._ask("POST", "/rematch", {"options": dict(options or {}), "seed": seed})

    async def record(self, *, match: int | None = None) -> Data:
        """The record of the match that has just ended, or of an earlier one."""
        return await self._ask("GET", "/record" if match is None else f"/record?match={match}")

    async def _ask(
        self, method: str, path: str, body: Data | None = None, playing: bool = False
    ) -> Data:
        return await _ask(method, self._url + path, body, self._token, playing)


def error_from(problem: Data, playing: bool = False) -> pk.PyramidKitError:
    """The exception for one of the server's errors."""
    kind = pk.PyramidKitError
    if playing and problem["status"] in (409, 422):
        kind = pk.IllegalAction
    elif problem["status"] < 500:
        kind = pk.BadInput
    return kind(str(problem["detail"]), str(problem["code"]))


def unreachable(url: str, cause: object) -> pk.PyramidKitError:
    server = url.rpartition("/api/")[0]
    return pk.PyramidKitError(f"no pyramidkit server answers at {server}: {cause}", "unreachable")


def is_local(url: str) -> bool:
    """Whether an address is this machine's, which a proxy could not reach."""
    return bool(re.match(r"\w+://(localhost|127(\.\d+){3}|\[::1\])[:/]", url))


async def _ask(
    method: str, url: str, body: Data | None = None, token: str | None = None, playing: bool = False
) -> Data:
    data = None if body is None else json.dumps(body).encode()
    try:
        request = Request(url, data, {"Content-Type": "application/json"}, method=method)
        if token is not None:
            request.add_unredirected_header("Authorization", f"Bearer {token}")
        return await asyncio.to_thread(_send, request, playing)
    except (OSError, HTTPException, ValueError) as error:
        raise unreachable(url, getattr(error, "reason", error)) from None


def _send(request: Request, playing: bool) -> Data:
    opener = build_opener(ProxyHandler({} if is_local(request.full_url) else None))
    try:
        with opener.open(request, timeout=PATIENCE) as response:
            answer: Data = json.load(response)
            return answer
    except HTTPError as error:
        with error:
            if error.headers.get_content_type() != "application/problem+json":
                raise
            raise error_from(json.load(error), playing) from None
