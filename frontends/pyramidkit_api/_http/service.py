"""What all the requests to one app share."""

from collections import Counter
from collections.abc import Awaitable, Callable
from ipaddress import ip_address
from urllib.parse import quote

from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection

import pyramidkit as pk

from .._limits import Allowance
from .._problems import Problem, log
from .._runner import Runner
from .._tables.access import Permissions, call_host, host_failed
from .._tables.cache import TableCache
from .._tables.seating import Caller, User
from .replays import Replays
from .stalls import Stalls

Identify = Callable[[HTTPConnection], Awaitable[User | None] | User | None]


class Service:
    def __init__(
        self,
        runner: Runner,
        origins: list[str],
        public_url: str | None,
        identify: Identify | None,
        permissions: Permissions,
    ) -> None:
        self.runner, self.permissions, self.metrics = runner, permissions, runner.store.metrics
        self.games, self.game = runner.games, runner.game
        self.limits = limits = runner.limits
        self.lan_url: str | None = None
        """What to put in links for someone who came by a loopback address."""
        self.new_tables = Allowance(limits.new_tables_per_hour, 3600)
        self.sockets: Counter[str] = Counter()
        self.stalls = Stalls()
        self.replays = Replays()
        self._requests = Allowance(limits.requests_per_second, 1)
        self._origins, self.public_url, self._identify = origins, public_url, identify
        self.metrics.watch("sockets", "Live connections.", self.sockets.total)

    @property
    def cache(self) -> TableCache:
        """For a request that has been through :meth:`start`."""
        if (cache := self.runner.cache) is None:
            raise Problem(503, "store-failed", "the server is stopping")
        return cache

    async def start(self) -> TableCache:
        """A mounted app may hear of no start-up, so each request sees to it."""
        try:
            return self.runner.cache or await self.runner.start()
        except pk.BadInput as error:
            log.error("The tables cannot be served: %s", error)
            detail = "the server cannot use its store; its log says why"
            raise Problem(503, "store-failed", detail) from None

    def admit(self, connection: HTTPConnection) -> None:
        """Refuse a caller that is too fast, or a page from a site that is not allowed."""
        self.count_request(address_of(connection))
        if not ("*" in self._origins or self._is_trusted(connection)):
            origin = connection.headers["origin"]
            detail = f"pages from {origin[:100]!r} may not use this server; see --allow-origin"
            raise Problem(403, "origin-refused", detail)

    async def caller(self, connection: HTTPConnection) -> Caller:
        """Whom it is from. A page that only ``*`` lets in must not act with a user's cookies."""
        user = None
        if self._identify and self._is_trusted(connection):
            try:
                user = await call_host(self._identify, connection)
                if not isinstance(user, User | None):
                    raise TypeError(f"it gave a {type(user).__name__}, not a User or None")
            except HTTPException as refusal:
                raise Problem(403, "not-allowed", str(refusal.detail)) from None
            except Exception as error:
                raise host_failed("identify", error) from None
        return Caller(token_of(connection), user)

    def _is_trusted(self, connection: HTTPConnection) -> bool:
        headers = connection.headers
        origin = headers.get("origin")
        return (
            origin is None
            or origin in self._origins
            or origin.partition("://")[2] == headers.get("host")
            or f"{self.public_url}/".startswith(f"{origin}/")
            or headers.get("sec-fetch-site") == "same-origin"
        )

    def count_request(self, address: str) -> None:
        if wait := self._requests.spend(address):
            detail = f"the limit is {self.limits.requests_per_second} requests a second"
            raise Problem(429, "too-fast", detail, wait)

    def link(self, connection: HTTPConnection, table: str) -> str:
        """The address of a table, for its caller to pass on."""
        url = connection.url
        base = f"{'https' if url.is_secure else 'http'}://{url.netloc}"
        if self.lan_url and _is_this_machine(url.hostname or ""):
            base = self.lan_url
        return f"{self.public_url or base + prefix_of(connection)}/t/{table}"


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
