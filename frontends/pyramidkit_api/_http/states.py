"""What a reader is shown. All of it comes from views and histories, which hold no secrets."""

import asyncio
from collections.abc import Callable
from functools import cache, partial
from random import Random
from time import monotonic

import attrs

import pyramidkit as pk
from _pyramidkit_showing import games, states
from _pyramidkit_showing.sights import Halt, Sight, history, shared_sight
from pyramidkit.scene import Scene, to_svg

from .._isolation.rules import run_rules_here
from .._problems import Problem
from .._tables.journal import READY
from .._tables.seating import Reader
from .._tables.served import ServedTable
from .._tables.taking_back import waiting_for
from . import shapes
from .roster import roster

# More steps than this are put into words in a thread, so that other tables go on meanwhile.
_MANY_STEPS = 200


def sight_of(table: ServedTable, reader: Reader) -> Sight:
    """Whoever keeps this lets the others in the same seat, or all spectators, share it."""
    seating, match = table.seating, table.match
    # A result stays with those who played for it.
    names = seating.names_at(seating.match, match.steps - 1) if match.outcome else seating.names
    look = partial(shared_sight, match, reader.seat, names, _halt(table, reader.seat))
    return run_rules_here(table.game, look, table.shared.limits.stuck_seconds)


async def state(
    table: ServedTable,
    reader: Reader,
    query: shapes.StateQuery,
    link: str,
    sight: Sight | None = None,
) -> shapes.State:
    """The table as it is at the moment of the call."""
    seating, match, sight = table.seating, table.match, sight or sight_of(table, reader)
    shown = shapes.State(
        **states.state(table.game, sight),
        **roster(table),
        real_time=table.real_time,
        status=table.status,
        seat=reader.seat,
        maker=reader.maker,
        problem=table.problem,
        now=table.shared.peers.now() if seating.clock else None,
        due_in=_due_in(table),
        take_back=_take_back(table),
    )
    if "link" in query.include:
        shown.link = link
    is_long = match.steps - query.since > _MANY_STEPS

    def add_extras() -> None:
        _draw(shown, sight, query)
        if "history" in query.include:
            names_at = partial(seating.names_at, seating.match)
            shown.history = history(match, reader.seat, query.since, names_at)

    if "history" in query.include and is_long:
        await asyncio.to_thread(add_extras)
    elif query.include:
        await table.run_rules(add_extras)
    return shown


def _take_back(table: ServedTable) -> shapes.TakeBack | None:
    if (asked := table.seating.take_back) is None or table.status != "playing":
        return None
    return shapes.TakeBack(asked.seat, waiting_for(table.past, asked), asked.declined)


def _due_in(table: ServedTable) -> float | None:
    """The seconds until the game's own next deadline."""
    if (deadline := table.match.deadline) is None or table.status != "playing":
        return None
    return round(max(deadline - table.time(monotonic()), 0), 1)


def _halt(table: ServedTable, reader: int | None) -> Halt | None:
    if table.status == "abandoned":
        return Halt("The match was abandoned.", over=True)
    if table.status not in ("waiting", "paused"):
        return None
    seats = roster(table)["seats"]
    still_in = [seat for seat in seats if seat.seat not in table.match.seats_out]
    if table.status == "waiting":
        count = sum(seat.kind == "open" for seat in still_in)
        return Halt(f"Waiting for {count} more {'player' if count == 1 else 'players'}.")
    away = ", ".join(seat.name for seat in seats if seat.away)
    unready = ", ".join(seat.name for seat in still_in if not seat.ready)
    status = f"Paused. Not connected: {away}." if away else f"Paused. Not ready yet: {unready}."
    return Halt(status, tuple(sorted(table.unready)), (READY,) if reader in table.unready else ())


def _draw(shown: shapes.Shown, sight: Sight, query: shapes.SceneQuery) -> None:
    if "scene" in query.include or "controls" in query.include:
        shown.scene = sight.scene(query.scene_format, with_areas="scene" in query.include)
    if "svg" in query.include:
        shown.svg = sight.svg(query.width)


def frame(
    moments: list[pk.Match],
    number: int,
    seat: int | None,
    names_at: Callable[[int], list[str]],
    query: shapes.FrameQuery,
) -> shapes.Frame:
    if number not in range(len(moments)):
        raise Problem(404, "unknown-frame", f"the frames are 0 to {len(moments) - 1}")
    fields, sight = states.frame(moments, number, seat, names_at)
    shown = shapes.Frame(**fields)
    _draw(shown, sight, query)
    return shown


def summary(game: pk.Game) -> shapes.GameSummary:
    return shapes.GameSummary(**games.summary(game))


@cache
def details(game: pk.Game) -> shapes.GameDetails:
    return shapes.GameDetails(**games.details(game))


def preview(game: pk.Game, width: int) -> str:
    return to_svg(_opening(game), width=width, caption=False)


@cache
def _opening(game: pk.Game) -> Scene:
    """A few actions into a match, as some games begin with a bare table."""
    match = pk.new_match(game, game.players[len(game.players) // 2], seed=1)
    random = Random(1)
    for _ in range(8):
        plays = [(seat, each) for seat in match.active_seats for each in match.legal_actions(seat)]
        for seat, action in random.sample(plays, len(plays)):
            further = match.copy()
            further.play(seat, action)
            if further.outcome is None:
                match = further
                break
    names = [f"Player {seat + 1}" for seat in range(match.players)]
    return attrs.evolve(match.view(0).scene(names), choices=(), marked=())
