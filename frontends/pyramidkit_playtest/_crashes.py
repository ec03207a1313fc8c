"""Crashes: telling them apart, and finding a record that makes one happen again."""

import traceback
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import pyramidkit as pk

Record = dict[str, Any]

FAILURES = (Exception, SystemExit)
"""What a game or a bot may raise without ending the playtest."""

_OURS = frozenset(Path(file).parent for file in (pk.__file__, __file__))
_STEPS_TO_HUNT = 50_000
_STEPS_IN_ONE_TRY = 2_000


class Failure(NamedTuple):
    error: BaseException
    record: Record
    seat: int | None
    """Whose view it takes to see the failure, if replaying is not enough."""


class _Stuck(pk.PluginError):
    """The rules leave a seat with nothing to do."""


def check_not_stuck(view: pk.View) -> None:
    if not view.legal_actions:
        message = f"seat {view.seat} must act, but has no legal action, and the match is not over"
        raise _Stuck(message)


def message_of(error: BaseException) -> str:
    text = str(error) if isinstance(error, pk.PyramidKitError) else repr(error)
    return text[:500]


def place_of(error: BaseException) -> str:
    """The kind of the first exception and where it was raised, the same on every machine."""
    # The engine wraps what a plugin raises, and a bot's search adds a second layer.
    while isinstance(error, pk.PluginError) and error.__context__ is not None:
        error = error.__context__
    frames = traceback.extract_tb(error.__traceback__)
    # A component may raise for any of several rules, so its caller counts too.
    theirs = [
        frame
        for frame in frames
        if _OURS.isdisjoint(Path(frame.filename).parents) and not frame.filename.startswith("<")
    ]
    places = (f"{Path(each.filename).name}:{each.lineno}" for each in theirs[-1:] + frames[-1:])
    return " ".join((type(error).__name__, *dict.fromkeys(places)))


def record_of(match: pk.Match, choices: Iterable[tuple[pk.View, pk.Action]]) -> Record:
    """The record of a match that has just failed, with the step that the engine took back.

    ``choices`` has the latest action that each seat chose, with the view that it had.
    """
    record = match.to_record()
    for view, action in choices:
        if view.steps == match.steps:
            timed = {"at": view.time} if view.time else {}
            record["steps"].append({"seat": view.seat, "action": str(action)} | timed)
    return record


def reproduction(game: pk.Game, record: Record, place: str) -> Failure | None:
    """A record that fails at this place when it is replayed and looked at, if one is found.

    A bot that searches meets a fault in the rules before the match does, in a match that it
    only imagined. So if the record itself is sound, random play goes on from its end.
    """
    seat = None
    try:
        start = pk.load_match(record, game)
        for seat in start.active_seats:
            check_not_stuck(start.view(seat))
    except FAILURES as error:
        return Failure(error, record, seat) if place_of(error) == place else None
    random, steps = Random(0), 0
    with suppress(KeyboardInterrupt):  # which gives up the hunt, and not the report
        while steps < _STEPS_TO_HUNT:
            match = start.copy()
            found = _try_at_random(match, random)
            # A seat with no action trips each bot at a place of its own.
            if found and (place_of(found.error) == place or isinstance(found.error, _Stuck)):
                return found
            steps += 10 + match.steps - start.steps
    return None


def _try_at_random(match: pk.Match, random: Random) -> Failure | None:
    for _ in range(_STEPS_IN_ONE_TRY):
        choices, deadline, seat = [], None, None
        try:
            seats = match.active_seats
            if match.deadline is not None and (not seats or random.random() < 0.2):
                match.advance(deadline := match.deadline)
            elif seats:
                view = match.view(seat := random.choice(seats))
                check_not_stuck(view)
                choices = [(view, random.choice(view.legal_actions))]
                match.play(seat, choices[0][1])
            else:
                break
        except FAILURES as error:
            record = record_of(match, choices)
            if deadline is not None:
                record["steps"].append({"at": deadline})
            return Failure(error, record, None if choices else seat)
    return None
