"""What all the requests to one app share."""

import asyncio
from collections import Counter
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from ipaddress import ip_address
from urllib.parse import quote

from starlette.requests import HTTPConnection

import pyramidkit as pk

from .._limits import Allowance, Limits
from .._problems import Problem
from .._store.async_store import AsyncStore
from .._store.interface import Store
from .._tables.cache import TableCache
from .replays import Replays


class Service:
    def __init__(
        self,
        games: Mapping[str, pk.Game],
        store: Store,
        origins: list[str],
        limits: Limits,
        public_url: str | None,
    ) -> None:
        self.games, self.limits = games, limits
        self.lan_url: str | None = None
        """What to put in links for someone who came by a loopback address."""
        self.new_tables = Allowance(limits.new_tables_per_hour, 3600)
        self.sockets: Counter[str] = Counter()
        self.replays = Replays()
        self._requests = Allowance(limits.requests_per_second, 1)
        self._store, self._origins, self._public_url = store, origins, public_url
        self._thread = ThreadPoolExecutor(1, "pyramidkit-store")
        self._cache: TableCache | None = None

    @property
    def cache(self) -> TableCache:
        # A mounted app may hear of no start-up, and a test client has a loop for each request.
        if self._cache is None or self._cache.loop is not asyncio.get_running_loop():
            self._cache = TableCache(self.games, AsyncStore(self._store, self._thread), self.limits)
        return self._cache

    async def stop(self) -> None:
        """Send the tables away, and wait for the store to finish what it is writing."""
        self.cache.close()
        self._cache = None
        await asyncio.wrap_future(self._thread.submit(lambda: None))

    def game(self, name: str) -> pk.Game:
        if name not in self.games:
            detail = f"unknown game {name[:60]!r}; this server has {', '.join(self.games)}"
            raise Problem(404, "unknown-game", detail)
        return self.games[name]

    def admit(self, connection: HTTPConnection) -> None:
        """Refuse a caller that is too fast, or a page from a site that is not allowed."""
        self.count_request(address_of(connection))
        headers = connection.headers
        origin = headers.get("origin")
        if not (
            origin is None
            or origin in self._origins
            or "*" in self._origins
            or origin.partition("://")[2] == headers.get("host")
            or f"{self._public_url}/".startswith(f"{origin}/")
            or headers.get("sec-fetch-site") == "same-origin"
        ):
            detail = f"pages from {origin[:100]!r} may not use this server; see --allow-origin"
            raise Problem(403, "origin-refused", detail)

    def count_request(self, address: str) -> None:
        if not self._requests.spend(address):
            detail = f"the limit is {self.limits.requests_per_second} requests a second"
            raise Problem(429, "too-fast", detail)

    def link(self, connection: HTTPConnection, table: str) -> str:
        """The address of a table, for its caller to pass on."""
        url = connection.url
        base = f"{'https' if url.is_secure else 'http'}://{url.netloc}"
        if self.lan_url and _is_this_machine(url.hostname or ""):
            base = self.lan_url
        return f"{self._public_url or base + prefix_of(connection)}/t/{table}"


def prefix_of(connection: HTTPConnection) -> str:
    """The path under which the app is mounted."""
    return quote(connection.scope["root_path"].removesuffix("/api"))


def address_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


def token_of(connection: HTTPConnection) -> str | None:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    # Other schemes are for a proxy or a host site.
    return token.strip() if scheme.lower() == "bearer" else None


def _is_this_machine(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost"
