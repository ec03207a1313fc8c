"""What a table writes to the store, and how it is read back."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec import Struct

import pyramidkit as pk

from .._problems import Problem, unknown_table, unreadable
from .clocks import Times
from .seating import Seating

Status = Literal["waiting", "playing", "paused", "over", "abandoned"]
EventKind = Literal["seat", "move", "turn", "take-back", "result", "abandonment"]
UsedIds = dict[int, dict[str, str]]
"""For each seat, the action that it sent under each id."""

READY = "ready"


class Happened(Struct, omit_defaults=True):
    kind: EventKind
    seat: int | None = None
    action: str | None = None
    outcome: pk.Outcome | None = None


class News(Struct):
    """What listeners are to hear of an entry, so that they need not replay its table."""

    game: str
    match: int
    users: list[str | None]
    events: list[Happened]


class Change(Struct, omit_defaults=True):
    """The data of one entry. Stores that hold these must open for ever: only add fields."""

    seating: Seating | None = None
    """The seating from here on."""
    record: dict[str, Any] | None = None
    """A match as it begins."""
    steps: list[dict[str, Any]] = []
    """More steps for its record."""
    used: tuple[int, str, str] | None = None
    """A seat, the id of its action, and that action."""
    unready: frozenset[int] | None = None
    """From here on, the people who have yet to say that a pause may end."""
    times: Times | None = None
    news: News | None = None
    at: float = 0
    """When it was made, in seconds since 1970."""
    number: int | None = None
    """Its own, by which a gap shows in any store."""
    mark: str = ""
    """Random, so that a writer that got no answer can tell its entry from a rival's."""

    def note_ids(self, used: UsedIds) -> None:
        if self.used:
            seat, id, action = self.used
            used.setdefault(seat, {})[id] = action
        for number, each in enumerate(self.seating.seats if self.seating else ()):
            if each.is_open:  # whoever comes next cannot know which ids were used
                used.pop(number, None)


class Past(NamedTuple):
    """What a table's entries add up to."""

    seating: Seating
    match: pk.Match
    used: UsedIds
    entries: int = 0
    unready: frozenset[int] = frozenset()
    times: Times | None = None
    begun: bool = False
    """Whether a seat has done more in this match than to say that it is ready."""
    at: float = 0

    @property
    def status(self) -> Status:
        seating, match = self.seating, self.match
        if match.outcome is not None:
            return "over"
        if seating.abandoned:
            return "abandoned"
        if (open := seating.open) and not seats_out(match).issuperset(open):
            return "waiting"
        return "paused" if self.unready else "playing"

    @property
    def turns(self) -> tuple[int, ...]:
        """The seats whose turn it is. Real time has no turns."""
        has_turns = self.status == "playing" and not self.match.table.timing.real_time
        return self.match.active_seats if has_turns else ()

    @property
    def deadlines(self) -> dict[int, float]:
        """For each seat whose clock is running, when it runs out."""
        clock = self.seating.clock
        return self.times.deadlines(clock) if self.times and clock else {}

    @property
    def bot_is_active(self) -> bool:
        return any(self.seating.seats[seat].bot for seat in self.match.active_seats)

    def due(self, since: float) -> float | None:
        """When something next happens without a person, if the match's time has run since then."""
        if self.status != "playing":
            return None
        if self.bot_is_active:
            return since
        deadline = self.match.deadline
        own = [] if deadline is None else [since + deadline - self.match.time]
        return min([*own, *self.deadlines.values()], default=None)


def seats_out(match: pk.Match) -> set[int]:
    """The seats that a match goes on without."""
    return set() if match.outcome else set(match.seats_out)


def begins(steps: Sequence[Mapping[str, Any]]) -> bool:
    return any("seat" in step and step.get("action") != READY for step in steps)


decode = msgspec.json.Decoder(Change).decode


def encode(change: Change) -> str:
    return msgspec.json.encode(change).decode()


def recall(
    table: str,
    entries: Sequence[str],
    games: Mapping[str, pk.Game],
    *,
    after: Past | None = None,
    match: int | None = None,
) -> Past:
    """A table after its entries; or only up to the end of one match; or after some more."""
    if not entries:
        raise unknown_table()
    try:
        changes = [decode(entry) for entry in entries]
        for number, change in enumerate(changes, after.entries if after else 0):
            if change.number not in (None, number):
                raise KeyError(f"entry {number}")
            if match and change.seating and change.seating.match > match:
                return _added_up(changes[:number], games, None)
        return _added_up(changes, games, after)
    except (msgspec.DecodeError, KeyError, TypeError, pk.BadRecord, SystemExit) as error:
        raise unreadable(table, error) from None


def _added_up(changes: list[Change], games: Mapping[str, pk.Game], after: Past | None) -> Past:
    seating, unready, times = None, frozenset[int](), None
    used: UsedIds = {}
    if after:
        seating, unready, times = after.seating, after.unready, after.times
        used = {seat: dict(ids) for seat, ids in after.used.items()}
    record, steps = None, []
    for change in changes:
        seating, times = change.seating or seating, change.times or times
        unready = unready if change.unready is None else change.unready
        if change.record:
            record, steps = change.record, [*change.record["steps"]]
        steps += change.steps
        change.note_ids(used)

    begun = begins(steps)
    if seating and record:
        match = pk.load_match(record | {"steps": steps}, _game(record["game"], games))
    elif seating and after:
        match, begun = after.match, begun or after.begun
        if steps:
            rest = match.to_record(match.steps) | {"steps": steps, "outcome": None}
            match = pk.load_match(rest, after=match)
    else:
        raise KeyError("the first entry")
    entries = len(changes) + (after.entries if after else 0)
    return Past(seating, match, used, entries, unready, times, begun, changes[-1].at)


def _game(name: str, games: Mapping[str, pk.Game]) -> pk.Game:
    if name not in games:
        detail = f"this table is kept, but its game {name} is not installed here"
        raise Problem(503, "game-missing", detail)
    return games[name]
