"""From a table before and after a change, to the entry that is stored."""

import secrets

from .._metrics import Metrics
from .._problems import log, logged
from .._store.database import Row, Stage
from .._store.sql import as_json
from .clocks import Times
from .info import describe
from .journal import Change, Happened, News, Past, begins, encode


def entry(
    table: str, old: Past, new: Past, dealt: bool, used: tuple[int, str, str] | None
) -> tuple[Past, Change, Row]:
    """Adds what follows from a change: the tally, the clocks and the events."""
    match = new.match
    change = Change(used=used, at=new.at, number=old.entries, mark=secrets.token_hex(4))
    if dealt:
        change.record = match.to_record()
    elif match is not old.match:
        change.steps = match.to_record(old.match.steps)["steps"]
        if match.outcome:
            new = new._replace(seating=new.seating.with_result(match.outcome))
    if new.seating is not old.seating or not old.entries:
        change.seating = new.seating
    if new.unready != old.unready:
        change.unready = new.unready

    moved_on = dealt or match.table.timing.moves != old.match.table.timing.moves
    ended = {seat for seat in old.turns if moved_on or seat not in match.active_seats}
    if clock := new.seating.clock:
        running = new.seating.people.intersection(new.turns)
        if old.times is None or (dealt and not new.seating.was_taken_back(old.seating.match)):
            change.times = Times.fresh(match.players).later(clock, new.at, (), running)
        else:
            change.times = old.times.later(clock, new.at, ended, running)
    begun = begins(change.record["steps"]) if change.record else old.begun or begins(change.steps)
    new = new._replace(entries=old.entries + 1, times=change.times, begun=begun)

    turns = [seat for seat in new.turns if seat in ended or seat not in old.turns]
    if events := _events(old, new, change, turns):
        # Of a seat that has been vacated, the user who has gone.
        seats = zip(old.seating.seats, new.seating.seats, strict=True)
        users = [now.user or before.user for before, now in seats]
        change.news = News(match.game.name, new.seating.match, users, events)
    users_changed = change.seating and (not old.entries or new.seating.users != old.seating.users)
    row = Row(
        table_id=table,
        number=old.entries,
        data=encode(change),
        changed=new.at,
        due=new.due(new.at),
        stage=_stage(new),
        summary=as_json(describe(table, new)),
        users=as_json(sorted(new.seating.users)) if users_changed else None,
        events=len(events),
    )
    return new, change, row


def report(table: str, change: Change, metrics: Metrics) -> None:
    """Tell the operator of an entry that has been stored."""
    if news := change.news:
        for event in news.events:
            if event.kind == "move":
                metrics.count("moves", news.game)
            elif event.kind != "turn":
                about = event.outcome.reason if event.outcome else event.seat
                aside = "" if about is None else f" ({about})"
                log.info("Table %s: %s%s", logged(table), event.kind, aside)


def _events(old: Past, new: Past, change: Change, turns: list[int]) -> list[Happened]:
    events = [
        Happened("seat", seat)
        for seat, now in enumerate(change.seating.seats if change.seating else ())
        if now.kind != old.seating.seats[seat].kind
    ]
    if change.steps:
        # As a spectator sees them, so that no mail gives a sealed choice away.
        for step, seen in zip(change.steps, new.match.history(None, old.match.steps), strict=True):
            if "action" in step:
                action = None if seen.action is None else str(seen.action)
                events.append(Happened("move", step["seat"], action))
        if new.match.outcome:
            events.append(Happened("result", outcome=new.match.outcome))
    if new.seating.taken_back != old.seating.taken_back:
        events.append(Happened("take-back"))
    if new.seating.abandoned and not old.seating.abandoned:
        events.append(Happened("abandonment"))
    return events + [Happened("turn", seat) for seat in turns]


def _stage(past: Past) -> Stage:
    if past.status in ("over", "abandoned"):
        return "over"
    return "playing" if past.begun else "new" if past.seating.match == 1 else "rematch"
