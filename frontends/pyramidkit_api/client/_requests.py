"""The routes, by plain HTTP."""

import json
import re
import ssl
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, cast
from urllib.parse import quote, urlencode

import httpx2

import pyramidkit as pk

from ._answers import GameDetails, GameSummary, SeatTaken, State, TableMade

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

    async def games(self) -> list[GameSummary]:
        """Its games, with a JSON Schema of each one's options."""
        games: list[GameSummary] = (await _ask("GET", f"{self.url}/api/games"))["games"]
        return games

    async def game(self, name: str) -> GameDetails:
        """One game, with its rules."""
        return cast(GameDetails, await _ask("GET", f"{self.url}/api/games/{quote(name, safe='')}"))

    async def create_table(
        self,
        game: str,
        *,
        players: int | None = None,
        options: Mapping[str, Any] | None = None,
        seed: int | None = None,
        clock: Mapping[str, float] | None = None,
        serious: bool = False,
        spectators: bool = True,
    ) -> TableMade:
        """Create a table, and get its ``id``, ``link`` and ``maker_token``."""
        body: Data = {
            "game": game,
            "players": players,
            "options": dict(options or {}),
            "seed": seed,
        }
        if clock is not None or serious or not spectators:  # an older server would refuse these
            body |= {"clock": clock and dict(clock), "serious": serious, "spectators": spectators}
        return cast(TableMade, await _ask("POST", f"{self.url}/api/tables", body))

    def table(self, table_id: str, token: str | None = None) -> "Table":
        """One of its tables, as the holder of a token or as a spectator."""
        return Table(f"{self.url}/api/tables/{quote(table_id, safe='')}", token)


class Table:
    """A served table. Get one from :meth:`Server.table`."""

    def __init__(self, url: str, token: str | None) -> None:
        self._url, self._token = url, token

    async def state(
        self, *, include: Iterable[str] = (), since: int = 0, scene_format: int = 1
    ) -> State:
        """The state, with the extras that are asked for."""
        query = {"include": ",".join(include), "since": since, "scene_format": scene_format}
        return cast(State, await self._ask("GET", f"?{urlencode(query)}"))

    async def take_seat(
        self,
        name: str | None = None,
        *,
        seat: int | None = None,
        bot: str | None = None,
        token: str | None = None,
    ) -> SeatTaken:
        """Take an open seat, and get its ``seat`` and ``token``; or give it to a bot.

        With a random ``token`` of your own, it is safe to repeat. One that has had a seat here
        gets that back.
        """
        body: Data = {"name": name, "seat": seat, "bot": bot}
        if token is not None:  # an older server would refuse it
            body["token"] = token
        return cast(SeatTaken, await self._ask("POST", "/seats", body))

    async def open_seat(self, seat: int) -> None:
        """Give up your seat; or, as the maker, open one that is not connected."""
        await self._ask("DELETE", f"/seats/{seat}")

    async def play(self, action: pk.Action | str, *, id: str | None = None) -> None:
        """Make an action. With an ``id``, it is safe to send again."""
        await self._ask("POST", "/actions", {"action": str(action), "id": id}, playing=True)

    async def why_not(self, picks: Sequence[str]) -> pk.IllegalAction | None:
        """The rule against the last of some picks in your scene, if one is."""
        answer = await self._ask("POST", "/why-not", {"picks": list(picks)})
        return pk.IllegalAction(answer["reason"], answer["rule"]) if answer["rule"] else None

    async def hint(self) -> str:
        """What the default bot would do in your place."""
        return str((await self._ask("GET", "/hint"))["action"])

    async def take_back(self, *, agree: bool | None = None) -> None:
        """Ask to take your last move back; or with ``agree``, answer whoever has asked."""
        if agree is None:
            await self._ask("POST", "/take-back", {}, playing=True)
        else:
            await self._ask("POST", "/take-back/answer", {"agree": agree}, playing=True)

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
        return cast(
            Data, await self._ask("GET", "/record" if match is None else f"/record?match={match}")
        )

    async def _ask(
        self, method: str, path: str, body: Data | None = None, playing: bool = False
    ) -> Any:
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
) -> Any:
    headers = {"Content-Type": "application/json"}
    if token is not None:
        headers["Authorization"] = f"Bearer {token}"
    content = None if body is None else json.dumps(body)
    try:
        # One for each request, so that a server needs no closing and belongs to no event loop.
        async with httpx2.AsyncClient(
            timeout=PATIENCE, follow_redirects=True, trust_env=not is_local(url), verify=_trusted()
        ) as client:
            response = await client.request(method, url, content=content, headers=headers)
        if response.headers.get("content-type", "").startswith("application/problem+json"):
            raise error_from(response.json(), playing)
        if not response.is_success:
            raise unreachable(url, f"{response.status_code} {response.reason_phrase}")
        return response.json()
    except pk.PyramidKitError:
        raise
    except (httpx2.HTTPError, httpx2.InvalidURL, OSError, ValueError) as error:
        raise unreachable(url, str(error) or type(error).__name__) from None


@cache
def _trusted() -> ssl.SSLContext:
    """The system's certificates, which take long to read."""
    return ssl.create_default_context()
