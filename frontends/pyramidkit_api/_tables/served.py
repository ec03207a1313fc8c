"""A served table: a copy of what the store holds, and the one way in which that changes."""

import asyncio
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple, Protocol, TypeVar

import pyramidkit as pk

from .._isolation.rules import run_rules
from .._limits import Limits
from .._problems import Problem, StoreFailed, unknown_table
from .._store.async_store import AsyncStore, Batches
from .._store.database import Reading, Sharing
from .._store.peers import Peers
from .._time import monotonic
from . import access
from .entries import entry, report
from .forwarding import Forwarder
from .jobs import Job, JobQueue
from .journal import Past, Status, recall, seats_out
from .seating import Caller, Reader, Seating
from .sockets import Sockets

T = TypeVar("T")

_TRIES = 20
_FEW_ENTRIES = 20  # more are replayed in a thread


class Follower(Protocol):
    """A live connection, as a table knows it."""

    caller: Caller
    reader: Reader

    def notify(self) -> None:
        """The table has changed."""

    def dismiss(self, problem: Problem) -> None:
        """End the connection."""

    async def is_clear(self, made: float) -> bool:
        """Whether no play from before that time of day is stuck on it."""


class Shared(NamedTuple):
    """What the tables of one cache have in common."""

    games: Mapping[str, pk.Game]
    store: AsyncStore
    batches: Batches
    peers: Peers
    forwarder: Forwarder
    started: float
    on_change: Callable[["ServedTable"], None]
    limits: Limits


class _Outdated(Exception):
    """Another process has written first."""


class ServedTable:
    """Only a job on the ``jobs`` changes a table, and nobody sees what is not yet stored.

    The ``match`` is never played on but replaced by a copy, so other threads may read it.
    """

    def __init__(self, id: str, past: Past, sharing: Sharing, shared: Shared) -> None:
        self.id, self.past, self.sharing, self.shared = id, past, sharing, shared
        self.game = past.match.game
        self.jobs = JobQueue()
        self.followers: set[Follower] = set()
        self.forwarding = asyncio.Lock()
        """Keeps plays in order on their way to the owner."""
        self.sockets = Sockets(id, shared.peers, self.jobs.held)
        self.sockets.hear(sharing)
        self.unready: Collection[int] = past.unready
        """The people who have yet to say that a pause may end."""
        self.problem = sharing.problem
        self.status: Status = "waiting"
        self.gone = False
        """Whether the store no longer has what this is a copy of."""
        self.touched = monotonic()
        self._zero = self.touched - self.match.time  # when the match's time was 0, if playing
        self.unsure = False
        """Whether the store may have more, as the last try to find out has failed."""
        self._refreshing: asyncio.Future[None] | None = None
        self._admitted: object = None  # what the followers were last checked against

    @property
    def seating(self) -> Seating:
        return self.past.seating

    @property
    def match(self) -> pk.Match:
        return self.past.match

    @property
    def real_time(self) -> bool:
        """Whether the match is in real time now. A game of phases may be so only in some."""
        return bool(self.match.table.timing.real_time)

    @property
    def is_ours(self) -> bool:
        """Whether it is this process that moves the bots, and puts real-time plays in order."""
        return self.sharing.owner == self.shared.peers.id

    @property
    def running(self) -> bool:
        """Whether a bot or a deadline of the game's own is to come."""
        due = self.match.deadline is not None or self.past.bot_is_active
        return due and self.status == "playing"

    def due_within(self, seconds: float) -> bool:
        """Whether something is to happen by then without a person."""
        now = self.shared.peers.now()
        due = self.past.due(now - (self.time(monotonic()) - self.match.time))
        return self.status == "playing" and due is not None and due <= now + seconds

    def is_out(self, seat: int) -> bool:
        """Whether a seat only looks on, while the others finish the match."""
        return not self.seating.abandoned and seat in seats_out(self.match)

    def connected(self, seat: int) -> bool:
        return seat in self.sockets

    def away(self, seat: int) -> bool:
        """Whether a seat has lost its live connection, and has not come back in another way."""
        back = self.status == "paused" and seat not in self.unready
        return self._lost(seat) and not back

    def time(self, moment: float) -> float:
        """The match's time at a moment of the server's clock, while it is being played."""
        return max(round(moment - self._zero, 4), self.match.time)

    def to_pause(self, seating: Seating) -> frozenset[int]:
        """Who has to say that they are ready after a pause. Before the start, nobody."""
        started = getattr(self.match.table.timing, "started_at", 0) is not None
        return seating.people - seats_out(self.match) if self.real_time and started else frozenset()

    async def run_rules(self, work: Callable[[], T]) -> T:
        """Do something that runs the game's code, changes nothing, and may be begun again."""
        return await run_rules(self.game, work, self.shared.limits.stuck_seconds)

    async def further(
        self, step: Callable[[pk.Match], object], match: pk.Match | None = None
    ) -> pk.Match:
        """A copy of its match, or of another, after a step."""
        before = match or self.match

        def work() -> pk.Match:
            step(after := before.copy())
            return after

        return await self.run_rules(work)

    def change(self, job: Job[T]) -> asyncio.Future[T]:
        """Run a job in its turn; and again, if it turns out to have seen an old position."""
        return self.jobs.add(self.retried(job))

    def change_fairly(self, job: Job[T], seat: int | None, delay: float = 0) -> asyncio.Future[T]:
        return self.jobs.add_fairly(self.retried(job), seat, delay)

    async def refresh(self) -> None:
        """Catch up with all that was stored before this call."""

        async def job(made: float) -> None:
            self._refreshing = None
            await self.catch_up()

        self._refreshing = self._refreshing or self.jobs.add(job)
        await asyncio.shield(self._refreshing)

    async def catch_up(self) -> bool:
        """For a job: read on from the last entry known, and say whether that changed anything."""
        store = self.shared.store
        with self._asking():
            reading = await store.read(store.database.read, self.id, self.past.entries)
            return await self._follow(reading)

    async def commit(
        self,
        seating: Seating | None = None,
        played: pk.Match | None = None,
        dealt: pk.Match | None = None,
        used: tuple[int, str, str] | None = None,
        unready: Collection[int] | None = None,
    ) -> None:
        """For a job: store a new seating, the match played further or a new one; then show it."""
        old, match = self.past, played or dealt or self.match
        if match is not old.match:  # a game that fails here must not get the table stuck
            await self.run_rules(lambda: [*map(match.legal_actions, match.active_seats)])
        unready = () if dealt else self.unready if unready is None else unready
        new = old._replace(
            seating=seating or old.seating,
            match=match,
            unready=frozenset(unready) - seats_out(match),
            at=self.shared.peers.now(),
        )
        new, change, row = entry(self.id, old, new, dealt is not None, used)
        with self._asking():
            if rival := await self.shared.batches.write(row):
                await self._follow(rival)
                raise _Outdated
        change.note_ids(new.used)
        self.past, self.problem = new, None
        report(self.id, change, self.shared.store.metrics)
        self.publish()

    def publish(self) -> None:
        """Work out the status anew, and tell everyone."""
        past = self.past
        # A lost connection pauses the table at once, even if that cannot be stored yet.
        if self.real_time and not past.unready and any(map(self._lost, past.seating.people)):
            past = past._replace(unready=self.to_pause(past.seating))
        self.touched = now = monotonic()
        status = past.status
        if status == "playing" and self.status != "playing":
            self._zero = now - self.match.time
        self.status, self.unready = status, past.unready
        if self._admitted != (admitted := (past.seating, status)):
            self._admitted = admitted
            for follower in list(self.followers):
                if refusal := access.no_longer(past, follower.caller, follower.reader):
                    self.dismiss(follower, refusal)
        for follower in self.followers:
            follower.notify()
        self.shared.on_change(self)

    def publish_read(self) -> None:
        """Publish what was read. Time has run since the last entry, or since the server began."""
        self.publish()
        passed = self.shared.peers.now() - max(self.past.at, self.shared.started)
        self._zero = monotonic() - max(passed, 0) - self.match.time

    def dismiss(self, follower: Follower, problem: Problem) -> None:
        self.followers.discard(follower)
        self.sockets.remove(follower.reader.seat, follower)
        follower.dismiss(problem)

    def _lost(self, seat: int) -> bool:
        return self.seating.seats[seat].live and not (self.connected(seat) or self.is_out(seat))

    def retried(self, job: Job[T]) -> Job[T]:
        async def run(made: float) -> T:
            if self.unsure or self.gone:
                await self.catch_up()
            for _ in range(_TRIES):
                try:
                    return await job(made)
                except _Outdated:
                    pass
                except (pk.IllegalAction, Problem) as refusal:
                    if isinstance(refusal, StoreFailed) or self.gone or not await self.catch_up():
                        raise
            raise Problem(429, "too-fast", "too many others are changing this table just now")

        return run

    @contextmanager
    def _asking(self) -> Iterator[None]:
        try:
            yield
        except StoreFailed:
            self.unsure = True
            raise
        except Problem as problem:
            self.gone = True
            for follower in list(self.followers):
                self.dismiss(follower, problem)
            self.shared.on_change(self)
            raise

    async def _follow(self, reading: Reading) -> bool:
        if reading.total < self.past.entries:
            detail = "the store has gone back to an earlier moment; look again"
            raise Problem(503, "store-failed", detail) if reading.total else unknown_table()
        if entries := reading.entries:
            follow = partial(recall, self.id, entries, self.shared.games, after=self.past)
            is_short = len(entries) < _FEW_ENTRIES
            self.past = await (self.run_rules(follow) if is_short else asyncio.to_thread(follow))
        self.unsure = False
        shown = self.sockets.seats, self.problem
        self.sockets.hear(reading.sharing)
        if not entries and reading.sharing == self.sharing:
            return False
        self.sharing = reading.sharing
        if entries or not self.is_ours:
            self.problem = None if self.is_ours else self.sharing.problem
        if entries:
            self.publish_read()
        elif shown != (self.sockets.seats, self.problem):
            self.publish()
        else:
            self.shared.on_change(self)
        return True
