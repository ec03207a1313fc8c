"""Taking a move back, once the other people agree.

The match then goes on under the next number. So its history only ever grows under one number,
which is what every client, cache and listener relies on.
"""

from functools import partial

from msgspec.structs import replace

import pyramidkit as pk

from .._problems import Problem
from . import access
from .journal import Past, seats_out
from .playing import require_playing
from .seating import Caller, TakeBack
from .served import ServedTable


async def ask(table: ServedTable, caller: Caller, number: int | None) -> None:
    """With a ``number``, only in that match, which makes it safe to send twice."""

    async def job(made: float) -> None:
        seat, asked = _seat(table, caller), table.seating.take_back
        if number not in (None, table.seating.match):
            raise Problem(409, "match-over", "the match has gone on under another number")
        if asked and asked.declined:
            if asked.seat == seat:
                raise Problem(409, "declined", "that has been declined; play on")
        elif asked:
            if asked.seat == seat:
                return
            raise Problem(409, "already-asked", "another player has asked first; answer them")
        await _go_on(table, TakeBack(seat, agreed=(seat,)))

    await table.change(job)


async def answer(table: ServedTable, caller: Caller, agree: bool) -> None:
    async def job(made: float) -> None:
        seat, asked = _seat(table, caller), table.seating.take_back
        if asked is None or asked.declined:
            raise Problem(409, "not-asked", "nobody is asking to take a move back")
        if agree:
            await _go_on(table, replace(asked, agreed=tuple({*asked.agreed, seat})))
        else:
            left = None if seat == asked.seat else replace(asked, declined=True)
            await table.commit(replace(table.seating, take_back=left))

    await table.change(job)


def waiting_for(past: Past, asked: TakeBack) -> list[int]:
    """The people who have yet to agree. Bots always do."""
    people = past.seating.people - seats_out(past.match)
    return [] if asked.declined else sorted(people.difference(asked.agreed))


def _seat(table: ServedTable, caller: Caller) -> int:
    seat = access.reader(table.past, caller, "seat").seat
    assert seat is not None
    access.require_casual(table.past, "no move is taken back")
    require_playing(table)
    if table.is_out(seat):
        raise pk.IllegalAction("you are out of the match", "seat-out")
    return seat


async def _go_on(table: ServedTable, asked: TakeBack) -> None:
    seating = table.seating
    earlier = await table.further(partial(_rewind, seat=asked.seat))  # or the rules say why not
    if waiting_for(table.past, asked):
        await table.commit(replace(seating, take_back=asked))
        return
    number, step = seating.match, earlier.steps
    changes = tuple(
        replace(each, match=number + 1, step=min(each.step, step)) if each.match == number else each
        for each in seating.changes
    )
    taken_back = (*seating.taken_back, (number, step))
    await table.commit(
        replace(seating, match=number + 1, changes=changes, take_back=None, taken_back=taken_back),
        dealt=earlier,
    )


def _rewind(match: pk.Match, seat: int) -> None:
    """Undo a seat's last action, and the replies to it. A word that it had to say is none."""
    while True:
        step = match.undo()
        if step.action is None:
            raise pk.IllegalAction("a seat's leaving cannot be taken back", "cannot-undo")
        if step.seat == seat:
            forced = len(match.legal_actions(seat)) == 1 and str(step.action).isalpha()
            if not (forced and match.steps):
                return
