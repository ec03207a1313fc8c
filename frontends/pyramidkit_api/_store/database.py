"""What every kind of store does for the server. Its calls block."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

Stage = Literal["new", "playing", "over", "rematch"]
"""How far a table has come. A rematch is one in which nobody has acted yet."""

ALONE = 0
"""The id of a server that has its store to itself."""


class Row(Struct, frozen=True):
    """An entry, with all that is looked up without reading entries."""

    table_id: str
    number: int
    data: str
    changed: float
    due: float | None
    """When something next happens without a person."""
    stage: Stage | None
    summary: str | None
    users: str | None = None
    """A JSON list of the table's users, if they have changed."""
    events: int = 0
    """How many events the entry holds."""


class Sharing(NamedTuple):
    """What the running servers have noted about a table. It ends with them."""

    owner: int | None = ALONE
    problem: str | None = None
    sockets: Mapping[int, Mapping[int, float]] = {}
    """For each server, the seats that are connected to it, with their delays."""


class Reading(NamedTuple):
    total: int
    """How many entries the table has."""
    entries: Sequence[str]
    sharing: Sharing = Sharing()


class Database(ABC):
    name = "of the site's own"
    """Where it is, without any password."""
    shared = False
    """Whether several servers may use it at once."""
    readers = 0
    """How many threads may read beside the one that writes."""

    def check(self) -> None:  # noqa: B027
        """Raise BadInput for what is wrong with it, as far as that shows without a connection."""

    def start_serving(self) -> None:  # noqa: B027
        """Get ready to be served by this process, or raise BadInput."""

    def stop_serving(self) -> None:  # noqa: B027
        """Undo one :meth:`start_serving`."""

    def close(self) -> None:  # noqa: B027
        """Let go of all connections, until it is used again."""

    @abstractmethod
    def append(self, rows: Sequence[Row]) -> None:
        """Keep all of these for good; or none, and raise. Each must be its table's next."""

    @abstractmethod
    def read(self, table: str, since: int) -> Reading:
        """A table's entries from this number on."""

    @abstractmethod
    def changed(self, totals: Mapping[str, int]) -> Mapping[str, int]:
        """Tables that do not have the given number of entries, with the number that they have."""

    @abstractmethod
    def due(self, now: float, server: int) -> Mapping[str, float]:
        """The tables at which something is due, and since when, but for other servers' tables."""

    @abstractmethod
    def events(self, after: int, limit: int) -> Sequence[tuple[int, str, str]]:
        """Entries with later events, in order: the last event's number, the table, the data."""

    @abstractmethod
    def cursor(self, listener: str) -> int:
        """The last event that a listener has heard. A new one begins at the present."""

    @abstractmethod
    def move_cursor(self, listener: str, event: int) -> None:
        """Note that a listener has heard this event."""
