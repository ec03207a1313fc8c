"""What a server allows."""

from collections.abc import Iterable
from time import monotonic
from typing import Any

import attrs

import pyramidkit as pk

_MOST_ADDRESSES = 10_000


@attrs.frozen(kw_only=True)
class Limits:
    """The limits of a server. The defaults are well above what players bring."""

    body_bytes: int = 65_536
    """The size of a request's body, or of a live message."""
    nesting: int = 16
    """How deep the JSON in one may be nested."""
    name_length: int = 40
    """The characters in a player's name."""
    request_seconds: float = 10.0
    """How long a request may take to arrive."""
    requests_per_second: int = 10_000
    """Requests and live messages from one address."""
    new_tables_per_hour: int = 20_000
    """Tables that one address may create."""
    tables: int = 1_000
    """Tables in memory. Those that are not in use make room, and come back from the store."""
    sockets: int = 4_000
    """Live connections in all."""
    sockets_per_address: int = 1_000
    """Live connections from one address."""
    idle_seconds: float = 300.0
    """How long a table that is not in use stays in memory."""
    silence_seconds: float = 3.0
    """How long a seat may leave pings unanswered in real time. Others get ten times as long."""
    late_seconds: float = 1.0
    """How much longer than usual a real-time play may be on its way."""
    bot_seconds: float | None = None
    """How long a bot thinks about one action; with None, as long as it sees fit."""
    pace_seconds: float = 0.8
    """The least time between a step and a bot's turn, while a person is connected. It may be 0."""
    absent_seconds: float = 60.0
    """How long a table stands still without its maker, before any player may open lost seats."""
    store_seconds: float = 10.0
    """How long the store may take to answer."""
    stuck_seconds: float = 20.0
    """How long a rule may run, or a bot think beyond ``bot_seconds``, before it is stopped."""

    def __attrs_post_init__(self) -> None:
        for field in attrs.fields(Limits):
            value = getattr(self, field.name)
            if value is None and field.default is None:
                continue
            kinds = (int,) if field.type is int else (int, float)
            if field.name == "pace_seconds" and type(value) in kinds and value == 0:
                continue
            if type(value) not in kinds or not 0 < value < 1e9:
                kind = "whole number" if field.type is int else "number"
                message = f"the limit {field.name} must be a positive {kind} below a billion"
                raise pk.BadInput(f"{message}, not {value!r}", "bad-limit")


def read_limits(settings: Iterable[str]) -> Limits:
    """The limits, changed by texts like ``NAME=NUMBER``."""
    fields = attrs.fields_dict(Limits)
    values: dict[str, Any] = {}
    for setting in settings:
        key, _, text = setting.partition("=")
        name = key.strip().lower().replace("-", "_")
        if name not in fields:
            raise pk.BadInput(f"unknown limit {key!r}; there are {', '.join(fields)}", "bad-limit")
        try:
            values[name] = int(text) if fields[name].type is int else float(text)
        except ValueError:
            values[name] = text
    return Limits(**values)


class Allowance:
    """Lets each address do something so many times in so many seconds."""

    def __init__(self, times: int, seconds: float) -> None:
        self._times, self._rate = times, times / seconds
        self._left: dict[str, tuple[float, float]] = {}

    def spend(self, address: str) -> float:
        """Count one more time and give 0; or if the address has none left, the seconds to wait."""
        now = monotonic()
        left, then = self._left.pop(address, (self._times, now))
        left = min(self._times, left + (now - then) * self._rate)
        self._left[address] = (left - 1 if left >= 1 else left, now)
        if len(self._left) > _MOST_ADDRESSES:
            del self._left[next(iter(self._left))]  # the one that has been quiet longest
        return max(1 - left, 0) / self._rate
