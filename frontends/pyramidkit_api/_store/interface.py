"""What the server asks of a host's own store."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol


class Entry(NamedTuple):
    """One change to one table."""

    table: str
    """The table's id."""
    number: int
    """Its place among that table's entries, from 0."""
    data: str
    """JSON, which the store need not understand. It holds the match's secrets."""
    running: bool
    """Whether the table now goes on without a person: a bot is to act, or a clock is running."""


class Store(Protocol):
    """A journal for each table, which only grows.

    The server makes one call at a time, in a thread apart from its event loop.
    """

    def append(self, entries: Sequence[Entry]) -> None:
        """Keep all of these for good before returning; or keep none, and raise.

        Raise if a table has an entry of that number already, as a primary key would.
        """

    def read(self, table: str) -> Sequence[str]:
        """The data of a table's entries, in order; nothing for an unknown table."""

    def running(self) -> Sequence[str]:
        """The tables whose last entry says that they are running."""
