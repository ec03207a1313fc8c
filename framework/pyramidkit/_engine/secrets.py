"""All that leaves a match for a reader passes through here, and loses what they may not know."""

from collections import Counter
from typing import Any, TypeVar

from .._actions.action import Action
from .._actions.events import Acted, ActedInSecret, ActedUnseen, Event
from .._basics.plain import plain
from .._equipment.component import Component
from .._pieces import Hidden
from .._rules.declaring import copier
from .._rules.table import Table
from .log import DEADLINE, OPENING, Chanced, Entry, Happening, Link

T = TypeVar("T", bound=Table)

_MOST_RECENT = 24


def seen_from(table: T, reader: int | None) -> T:
    """A copy of the table that holds nothing that the reader may not see, or remember."""
    seen: T = copier(type(table), "seen_from(seat)")(table, reader)
    seen.options = table.options._without_secrets()
    if seen._tracker is not None:
        seen._follow_pieces()
    return seen


def without_memory(seen: T, reader: int | None) -> T:
    """A reader's table, less what they only remember."""
    forgetful = seen.copy()
    for zone in forgetful.zones():
        zone._knowers = {}
    return seen_from(forgetful, reader)


def as_seen(entry: Entry, number: int, reader: int | None, table: Table) -> Happening:
    """An entry of the log without what the reader may not know."""
    events = [event for event, audience in entry.told if audience in (None, reader)]
    action = None
    if isinstance(made := entry.what, Action):
        opening: Event = ActedInSecret(entry.seat)
        if entry.sealed:
            action = made if reader == entry.seat else None
        elif table._sees(reader, entry.seat, made):
            action, opening = made, Acted(entry.seat, str(made), made)
        elif made._others_see:
            opening = ActedUnseen.of(entry.seat, made, len(table.seats))
        events.insert(0, opening)
    is_nobodys = isinstance(entry.what, Chanced) and entry.what.for_nobody
    seat = None if is_nobodys or entry.what in (OPENING, DEADLINE) else entry.seat
    return Happening(number, seat, action, tuple(events), entry.time)


def last_actions(log: Link | None, reader: int | None, table: Table) -> list[tuple[int, Action]]:
    """The last action, if the reader saw it; in turns, all that its seat did in a row."""
    found: list[tuple[int, Action]] = []
    most = 1 if table.timing.real_time or len(table.seats) == 1 else _MOST_RECENT
    while log is not None and len(found) < most:
        log, seat, what, _, _, sealed = log
        if isinstance(what, Action):
            is_anothers = bool(found) and seat != found[0][0]
            if is_anothers or sealed or not table._sees(reader, seat, what):
                break
            found.insert(0, (seat, what))
    return found


def hides_anything(table: Table) -> bool:
    """Whether, as things stand, there is something on the table that a spectator cannot see."""
    seen = seen_from(table, None)
    return any(isinstance(piece, Hidden) for piece in seen.pieces()) or any(
        plain(true.data()) != plain(shown.data())
        for true, shown in zip(table.components(), seen.components(), strict=True)
    )


def tells_anything(entry: Entry, before: Table, after: Table) -> bool:
    """Whether a step may have let someone learn a secret."""
    if not (before._game.has_secrets or hides_anything(before) or hides_anything(after)):
        return False
    return bool(entry.told) or any(
        _knowledge(before, seat) != _knowledge(after, seat) for seat in before.seats
    )


def _knowledge(table: Table, seat: int) -> tuple[Any, ...]:
    """The pieces that a seat can see, wherever they are, and its sight of other secrets."""
    seen = seen_from(table, seat)
    others = [
        plain(part.data())
        for part in seen._parts()
        if not [*part.zones()]
        and part is not seen.timing
        and type(part).seen_from is not Component.seen_from
    ]
    return Counter(seen.pieces()), others
