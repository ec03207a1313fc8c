"""A served table: its state, and the one way in which that changes."""

from collections.abc import Callable
from time import monotonic
from typing import Literal, Protocol

import pyramidkit as pk

from .._problems import Problem
from .._store.async_store import AsyncStore
from .._store.interface import Entry
from .jobs import JobQueue
from .journal import Change, Past, encode
from .seating import Reader, Seating

Status = Literal["waiting", "playing", "paused", "over", "abandoned"]


class Follower(Protocol):
    """A live connection, as a table knows it."""

    reader: Reader

    def notify(self) -> None:
        """The table has changed."""

    def dismiss(self, problem: Problem) -> None:
        """End the connection."""


class ServedTable:
    """Only a job on the ``jobs`` changes a table, and nobody sees what is not yet stored.

    The ``match`` is never played on but replaced by a copy, so other threads may read it.
    """

    def __init__(
        self, id: str, past: Past, store: AsyncStore, on_change: Callable[["ServedTable"], None]
    ) -> None:
        self.id = id
        self.seating, self.match, self.used, self._entries = past
        self.game = self.match.game
        self.jobs = JobQueue()
        self.followers: set[Follower] = set()
        self.unready: set[int] = set()
        """The people who have yet to say that a pause may end."""
        self.problem: str | None = None
        self.status: Status = "waiting"
        self.touched = monotonic()
        self._store, self._on_change = store, on_change
        self._zero = self.touched - self.match.time  # when the match's time was 0, if playing

    @property
    def real_time(self) -> bool:
        """Whether the match is in real time now. A game of phases may be so only in some."""
        return bool(self.match.table.timing.real_time)

    def is_out(self, seat: int) -> bool:
        """Whether a seat only looks on, while the others finish the match."""
        return not self.seating.abandoned and seat in seats_out(self.match)

    def connected(self, seat: int) -> bool:
        return any(follower.reader.seat == seat for follower in self.followers)

    def away(self, seat: int) -> bool:
        """Whether a seat has lost its live connection, and has not come back in another way."""
        back = self.status == "paused" and seat not in self.unready
        return self._lost(seat) and not back

    def time(self, moment: float) -> float:
        """The match's time at a moment of the server's clock, while it is being played."""
        return max(round(moment - self._zero, 4), self.match.time)

    def pause(self) -> None:
        """Have everyone say that they are ready, if there is anything to be ready for."""
        if self.real_time and _under_way(self.match):
            self.unready = self.seating.people - seats_out(self.match)

    async def commit(
        self,
        seating: Seating | None = None,
        played: pk.Match | None = None,
        dealt: pk.Match | None = None,
        used: tuple[int, str, str] | None = None,
    ) -> None:
        """Store a new seating, the match played further or a newly dealt one; then adopt it.

        Follow it with :meth:`publish`.
        """
        seating, match = seating or self.seating, played or dealt or self.match
        change = Change(used=used)
        for seat in match.active_seats:
            match.legal_actions(seat)  # a game that fails here must not get the table stuck
        if dealt:
            change.record = dealt.to_record()
        elif played:
            change.steps = played.to_record(self.match.steps)["steps"]
            if played.outcome:
                seating = seating.with_result(played.outcome)
        if seating is not self.seating or not self._entries:
            change.seating = seating
        entry = Entry(self.id, self._entries, encode(change), _running(seating, match))
        await self._store.write(entry)
        self._entries += 1
        self.seating, self.match, self.problem = seating, match, None
        change.note_ids(self.used)
        if dealt:
            self.unready = set()
        elif self.unready:
            self.unready -= seats_out(match)

    def publish(self) -> None:
        """Work out the status anew, and tell everyone."""
        if self.real_time and not self.unready and any(map(self._lost, self.seating.people)):
            self.pause()
        self.touched = now = monotonic()
        status = _status(self.seating, self.match, paused=bool(self.unready))
        if status == "playing" and self.status != "playing":
            self._zero = now - self.match.time
        self.status = status
        for follower in self.followers:
            follower.notify()
        self._on_change(self)

    @property
    def running(self) -> bool:
        """Whether something may happen here without a person."""
        return self.status == "playing" and _running(self.seating, self.match)

    def _lost(self, seat: int) -> bool:
        return self.seating.seats[seat].live and not (self.connected(seat) or self.is_out(seat))


def seats_out(match: pk.Match) -> set[int]:
    """The seats that a match goes on without."""
    return set() if match.outcome else set(match.seats_out)


def _status(seating: Seating, match: pk.Match, paused: bool = False) -> Status:
    if match.outcome is not None:
        return "over"
    if seating.abandoned:
        return "abandoned"
    if seating.open and not seats_out(match).issuperset(seating.open):
        return "waiting"
    return "paused" if paused else "playing"


def _running(seating: Seating, match: pk.Match) -> bool:
    due = match.deadline is not None or any(seating.seats[s].bot for s in match.active_seats)
    return due and _status(seating, match) == "playing"


def _under_way(match: pk.Match) -> bool:
    """Whether a match is past the game's own call for everyone to be ready."""
    actions = (action for seat in match.active_seats for action in match.legal_actions(seat))
    return not any(isinstance(action, pk.Ready) for action in actions)
