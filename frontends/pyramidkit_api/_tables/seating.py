"""Who sits at a table, and how they prove it."""

import secrets
from functools import cached_property
from hashlib import sha256
from typing import Any, Literal, NamedTuple, Self

import attrs
from msgspec import Struct
from msgspec.structs import replace

import pyramidkit as pk

from .._problems import Problem
from .clocks import Clock

# The names of the past come from these. There is a limit, as each new seating is stored whole.
_MOST_SEAT_CHANGES = 100


@attrs.frozen
class User:
    """Someone whom the host site knows."""

    id: str
    """What the site knows them by. It is stored, and never shown to other players."""
    name: str = ""
    """What the others at a table see."""

    def __attrs_post_init__(self) -> None:
        checked_id(self.id)
        if not isinstance(self.name, str):
            raise pk.BadInput(f"a user's name is a text, not {self.name!r:.60}", "bad-user")


class Caller(NamedTuple):
    """Whom a request or a socket is from."""

    token: str | None = None
    user: User | None = None
    may_watch: bool = True
    """Whether they may follow this table without a seat."""
    may_look: bool = True
    """Whether they may see it while it waits for a player, so as to join."""


class Reader(NamedTuple):
    """What a caller is at a table. With neither, a spectator."""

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
    user: str | None = None

    @property
    def holder(self) -> str:
        """Tells whoever sits here from anyone else."""
        return f"{self.token_hash} {self.bot} {self.user}"

    def is_held_by(self, other: "Seat") -> bool:
        """Whether the same person sits in both, by their token or their id."""
        return self.is_person and (self.token_hash, self.user) == (other.token_hash, other.user)

    @property
    def is_person(self) -> bool:
        return self.token_hash is not None or self.user is not None

    @property
    def is_open(self) -> bool:
        return not self.is_person and self.bot is None

    @property
    def kind(self) -> Literal["open", "human", "bot"]:
        return "bot" if self.bot else "human" if self.is_person else "open"


class SeatChange(Struct, frozen=True, omit_defaults=True):
    """A seat was vacated, or taken again after that."""

    seat: int
    what: Literal["left", "removed", "taken"]
    who: Seat
    """Who went or came. With ``match`` and ``step``, it says whose each step of the past was."""
    match: int
    step: int
    by: Seat | None = None
    """Who removed them, if not the maker."""


class TakeBack(Struct, frozen=True, omit_defaults=True):
    """A seat asks to take its last move back. That lapses when a person acts, comes or goes."""

    seat: int
    agreed: tuple[int, ...] = ()
    declined: bool = False


class Seating(Struct, frozen=True, omit_defaults=True, dict=True, cache_hash=True):
    """All that is stored about a table, apart from its matches. It lasts for many moves."""

    maker_hash: str
    seats: tuple[Seat, ...]
    match: int = 1
    finished: int = 0
    fixed: tuple[str, ...] = ()
    abandoned: bool = False
    maker_user: str | None = None
    clock: Clock | None = None
    serious: bool = False
    spectators: bool = True
    changes: tuple[SeatChange, ...] = ()
    """The latest ones. Earlier entries have the rest."""
    fixed_by: Seat | None = None
    """Who chose what is ``fixed``, if not the maker."""
    take_back: TakeBack | None = None
    taken_back: tuple[tuple[int, int], ...] = ()
    """Each match that went on under the next number, and how many of its steps were kept."""

    def reader(self, caller: Caller) -> Reader:
        given = None if caller.token is None else hashed(caller.token)
        user = caller.user.id if caller.user else None
        if given is None and user is None:
            return Reader()
        maker = given == self.maker_hash or (user is not None and user == self.maker_user)
        by_token = (n for n, seat in enumerate(self.seats) if given and seat.token_hash == given)
        if (number := next(by_token, self.seat_of(user))) is not None:
            return Reader(number, maker or self.seats[number].maker)
        if maker or user:  # a user's token may be the host site's own
            return Reader(None, maker)
        raise Problem(401, "wrong-token", "this token does not belong to a seat at this table")

    def seat_of(self, user: str | None) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if user and seat.user == user), None)

    def seat(self, number: int) -> Seat:
        if not 0 <= number < len(self.seats):
            message = f"there is no such seat; they are 0 to {len(self.seats) - 1}"
            raise pk.BadInput(message, "no-such-seat")
        return self.seats[number]

    def names_at(self, match: int, step: int) -> list[str]:
        """The names of those who sat here when that step was taken."""
        names = list(self.names)
        for each in reversed(self.departures):
            if (each.match, each.step) > (match, step):
                names[each.seat] = name_of(each.who, each.seat)
        return names

    def was_taken_back(self, match: int | None) -> bool:
        return any(number == match for number, _ in self.taken_back)

    def with_seat(self, number: int, seat: Seat) -> Self:
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def with_change(self, change: SeatChange) -> Self:
        changes = (*self.changes, change)[-_MOST_SEAT_CHANGES:]
        return replace(self, changes=changes, take_back=None)

    def signed(self, by: Reader) -> Seat | None:
        """Whom to name for a deed that is otherwise taken to be the maker's."""
        if by.maker or by.seat is None:
            return None
        return Seat(self.names[by.seat], user=self.seats[by.seat].user)

    def played_on(self) -> Self:
        return replace(self, take_back=None) if self.take_back else self

    def with_live(self, number: int, live: bool) -> Self:
        seat = self.seats[number]
        return self if seat.live == live else self.with_seat(number, replace(seat, live=live))

    def with_result(self, outcome: pk.Outcome) -> Self:
        seats = tuple(
            replace(seat, wins=seat.wins + (number in outcome.winners))
            for number, seat in enumerate(self.seats)
        )
        return replace(self, seats=seats, finished=self.finished + 1)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(name_of(seat, number) for number, seat in enumerate(self.seats))

    @cached_property
    def departures(self) -> tuple[SeatChange, ...]:
        return tuple(change for change in self.changes if change.what != "taken")

    @property
    def users(self) -> set[str]:
        return {user for user in (self.maker_user, *(seat.user for seat in self.seats)) if user}

    @cached_property
    def open(self) -> tuple[int, ...]:
        return tuple(number for number, seat in enumerate(self.seats) if seat.is_open)

    @cached_property
    def people(self) -> frozenset[int]:
        return frozenset(number for number, seat in enumerate(self.seats) if seat.is_person)

    @property
    def bots(self) -> dict[int, str]:
        return {number: seat.bot for number, seat in enumerate(self.seats) if seat.bot}


def name_of(seat: Seat, number: int) -> str:
    return seat.name or f"{'Bot' if seat.bot else 'Player'} {number + 1}"


def new_token() -> str:
    return secrets.token_hex(24)


def hashed(token: str) -> str:
    # A token is long and random, so it needs neither salt nor a slow hash.
    return sha256(token.encode()).hexdigest()


def checked_id(user: str) -> str:
    if not (isinstance(user, str) and 0 < len(user) <= 200 and user.isprintable()):
        message = f"a user's id is a text of 1 to 200 printable characters, not {user!r:.60}"
        raise pk.BadInput(message, "bad-user")
    return user


def fixed_secrets(game: pk.Game, seed: int | None, options: dict[str, Any]) -> tuple[str, ...]:
    """The names of what a maker chose that the players would expect nobody to know."""
    declared = game.options_class.schema()["properties"]
    secret = [
        name
        for name, value in options.items()
        if declared[name].get("writeOnly") and value != declared[name]["default"]
    ]
    return tuple(secret if seed is None else ["seed", *secret])
