"""Who sits at a table, and how they prove it."""

import secrets
import unicodedata
from hashlib import sha256
from typing import Any, NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

import pyramidkit as pk

from .._problems import Problem

# These make the text after them run in another direction.
_REVERSING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


class Reader(NamedTuple):
    """What a token entitles to. Without one, that is watching."""

    seat: int | None = None
    maker: bool = False


class Seat(Struct, frozen=True, omit_defaults=True):
    name: str = ""
    token_hash: str | None = None
    bot: str | None = None
    maker: bool = False
    live: bool = False
    """Whether it plays in real time over a socket, so that the table pauses without one."""
    wins: int = 0

    @property
    def is_open(self) -> bool:
        return self.token_hash is None and self.bot is None


class Seating(Struct, frozen=True, omit_defaults=True):
    """All that is stored about a table, apart from its matches."""

    maker_hash: str
    seats: tuple[Seat, ...]
    match: int = 1
    finished: int = 0
    fixed: tuple[str, ...] = ()
    abandoned: bool = False

    def reader(self, token: str | None) -> Reader:
        if token is None:
            return Reader()
        given = hashed(token)
        for number, seat in enumerate(self.seats):
            if seat.token_hash == given:
                return Reader(number, seat.maker)
        if self.maker_hash == given:
            return Reader(None, True)
        raise Problem(401, "wrong-token", "this token does not belong to a seat at this table")

    def seat(self, number: int) -> Seat:
        if not 0 <= number < len(self.seats):
            message = f"there is no such seat; they are 0 to {len(self.seats) - 1}"
            raise pk.BadInput(message, "no-such-seat")
        return self.seats[number]

    def open_seat(self, wanted: int | None, out: set[int]) -> int:
        """The number of the wanted seat, or of the lowest open one; those that are out last."""
        if wanted is not None and self.seat(wanted).is_open:
            return wanted
        free = sorted(self.open, key=out.__contains__)
        if not free:
            raise Problem(409, "table-full", "every seat at this table is taken")
        if wanted is not None:
            raise Problem(409, "seat-taken", f"seat {wanted} is taken")
        return free[0]

    def with_seat(self, number: int, seat: Seat) -> Self:
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def with_live(self, number: int, live: bool) -> Self:
        seat = self.seats[number]
        return self if seat.live == live else self.with_seat(number, replace(seat, live=live))

    def with_result(self, outcome: pk.Outcome) -> Self:
        seats = tuple(
            replace(seat, wins=seat.wins + (number in outcome.winners))
            for number, seat in enumerate(self.seats)
        )
        return replace(self, seats=seats, finished=self.finished + 1)

    @property
    def names(self) -> list[str]:
        return [
            seat.name or f"{'Bot' if seat.bot else 'Player'} {number}"
            for number, seat in enumerate(self.seats, 1)
        ]

    @property
    def open(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.is_open]

    @property
    def people(self) -> set[int]:
        return {number for number, seat in enumerate(self.seats) if seat.token_hash}

    @property
    def bots(self) -> dict[int, str]:
        return {number: seat.bot for number, seat in enumerate(self.seats) if seat.bot}


def new_token() -> str:
    return secrets.token_hex(24)


def hashed(token: str) -> str:
    # A token is long and random, so it needs neither salt nor a slow hash.
    return sha256(token.encode()).hexdigest()


def checked_name(name: str, length: int) -> str:
    name = name.strip()
    if len(name) > length:
        raise pk.BadInput(f"a name has at most {length} characters", "bad-name")
    for each in name:
        control = unicodedata.category(each) in ("Cc", "Zl", "Zp")
        if control or unicodedata.bidirectional(each) in _REVERSING:
            raise pk.BadInput(f"a name cannot hold the control character {each!a}", "bad-name")
    return name


def fixed_secrets(game: pk.Game, seed: int | None, options: dict[str, Any]) -> tuple[str, ...]:
    """The names of what a maker chose that the players would expect nobody to know."""
    declared = game.options_class.schema()["properties"]
    secret = [
        name
        for name, value in options.items()
        if declared[name].get("writeOnly") and value != declared[name]["default"]
    ]
    return tuple(secret if seed is None else ["seed", *secret])
