"""What a table writes to the store, and how it is read back."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import msgspec

import pyramidkit as pk

from .._problems import Problem, log
from .seating import Seating

UsedIds = dict[int, dict[str, str]]
"""For each seat, the action that it sent under each id."""


class Change(msgspec.Struct, omit_defaults=True):
    """The data of one entry. Stores that hold these must open for ever: only add fields."""

    seating: Seating | None = None
    """The seating from here on."""
    record: dict[str, Any] | None = None
    """A match as it begins."""
    steps: list[dict[str, Any]] = []
    """More steps for its record."""
    used: tuple[int, str, str] | None = None
    """A seat, the id of its action, and that action."""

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
    entries: int


_decode = msgspec.json.Decoder(Change).decode


def encode(change: Change) -> str:
    return msgspec.json.encode(change).decode()


def recall(entries: Sequence[str], games: Mapping[str, pk.Game], number: int | None = None) -> Past:
    """The table after these entries, with its last match or the one of this number."""
    if not entries:
        raise Problem(404, "unknown-table", "there is no such table; check the link")
    try:
        seating, records, used = _added_up(entries)
        record = records[number or seating.match]
        if (game := games.get(record["game"])) is None:
            detail = f"this table is kept, but its game {record['game']} is not installed here"
            raise Problem(503, "game-missing", detail)
        return Past(seating, pk.load_match(record, game), used, len(entries))
    except (msgspec.DecodeError, KeyError, TypeError, pk.BadRecord) as error:
        log.error("A stored table cannot be opened: %r", error)
        # Any other cause might quote a secret step.
        outdated = isinstance(error, pk.BadRecord) and error.code == "rules-version"
        cause = str(error) if outdated else "it cannot be opened; the server's log says why"
        raise Problem(503, "unreadable-table", f"this table is kept, but {cause}") from None


def _added_up(entries: Sequence[str]) -> tuple[Seating, dict[int, dict[str, Any]], UsedIds]:
    seating = Seating("", ())
    records: dict[int, dict[str, Any]] = {}
    used: UsedIds = {}
    for change in map(_decode, entries):
        seating = change.seating or seating
        if change.record:
            records[seating.match] = change.record
        records[seating.match]["steps"] += change.steps
        change.note_ids(used)
    return seating, records, used
