"""Takes a person out of a table's entries. It needs no game, so it works on any table."""

import secrets
from collections.abc import Callable

import attrs
import msgspec
from msgspec.structs import replace

from .._problems import unknown_table, unreadable
from .._store.database import Row
from .._store.sql import SqlDatabase, as_json
from .._tables.info import TableInfo, seats_of
from .._tables.journal import Change, decode, encode
from .._tables.seating import Seat, Seating, hashed, new_token

_TRIES = 20


def erase(database: SqlDatabase, table: str, user: str | None, name: str | None) -> bool:
    """Erase a user, or the name of a guest. Says whether the table had it."""

    def without(seat: Seat) -> Seat:
        if user is not None and seat.user == user:  # the seat stays taken, by nobody
            return replace(seat, name="", user=None, token_hash=hashed(new_token()))
        return replace(seat, name="") if name and seat.name == name else seat

    def scrubbed(change: Change) -> Change:
        if change.seating:
            change = replace(change, seating=_seating(change.seating, without, user))
        if news := change.news:
            users = [None if each == user else each for each in news.users]
            change = replace(change, news=replace(news, users=users))
        return change

    # First a new entry, which running servers follow as they do any other; then the old ones.
    for tries_left in reversed(range(_TRIES)):
        changes = _read(database, table)
        seating = next(change.seating for change in reversed(changes) if change.seating)
        if (new := _seating(seating, without, user)) == seating:
            break
        try:
            _append(database, table, changes, new)
            break
        except Exception:
            if not tries_left or len(_read(database, table)) == len(changes):
                raise
    pairs = enumerate((change, scrubbed(change)) for change in changes)
    rewritten = {number: encode(after) for number, (before, after) in pairs if after != before}
    database.rewrite(table, rewritten, user)
    return bool(rewritten)


def _seating(seating: Seating, without: Callable[[Seat], Seat], user: str | None) -> Seating:
    return replace(
        seating,
        seats=tuple(map(without, seating.seats)),
        changes=tuple(
            replace(change, who=without(change.who), by=change.by and without(change.by))
            for change in seating.changes
        ),
        fixed_by=seating.fixed_by and without(seating.fixed_by),
        maker_user=None if seating.maker_user == user else seating.maker_user,
    )


def _read(database: SqlDatabase, table: str) -> list[Change]:
    if not (entries := database.read(table, 0).entries):
        raise unknown_table()
    try:
        return [decode(entry) for entry in entries]
    except msgspec.DecodeError as error:
        raise unreadable(table, error) from None


def _append(database: SqlDatabase, table: str, changes: list[Change], seating: Seating) -> None:
    if (indexed := database.indexed(table)) is None:
        raise unknown_table()
    summary = indexed.summary
    if summary is not None:
        info = msgspec.json.decode(summary, type=TableInfo)
        summary = as_json(attrs.evolve(info, seats=seats_of(seating), maker=seating.maker_user))
    number = len(changes)
    data = encode(Change(seating, at=changes[-1].at, number=number, mark=secrets.token_hex(4)))
    users = as_json(sorted(seating.users))
    database.append(
        [Row(table, number, data, indexed.changed, indexed.due, indexed.stage, summary, users)]
    )
