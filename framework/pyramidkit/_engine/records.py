"""Reading a record, which replays to the match that it was written from."""

import copyreg
from collections.abc import Iterator, Mapping
from contextlib import suppress
from os import PathLike
from typing import Any

import attrs

from .._basics.errors import BadInput, BadRecord, IllegalAction, PyramidKitError, quoted
from .._basics.plain import structure
from .._plugins.registry import as_game
from .._rules.game import Game
from .match import Match
from .recording import FORMAT, essentials
from .starting import unrolled_match


@attrs.frozen
class _Step:
    seat: int | None = None
    action: str | None = None
    resign: bool = False
    play_on: bool = False
    timeout: bool = False
    chance: str | None = None
    at: float | None = None


@attrs.frozen
class _Record:
    format: int
    game: str
    rules_version: int
    players: int
    seed: int
    options: dict[str, Any]
    steps: tuple[_Step, ...]
    time: float = 0.0
    outcome: dict[str, Any] | None = None


def load_match(
    record: Mapping[str, Any], game: str | Game | None = None, *, after: Match | None = None
) -> Match:
    """The match that :meth:`Match.to_record` wrote, checked step by step.

    Pass ``game`` if it is not installed. A record never causes code to be loaded. A roll that
    was still waiting at the end of the record is made from its seed.

    With ``after``, the record's steps are only those that follow that match's, as
    ``to_record(after.steps)`` writes them. They are made on a copy of it.

    Raises:
        BadRecord: with the place and the cause, if it is damaged, illegal or too new.
    """
    if after is None:
        return _loaded(record, game)[0]
    rest = _read(record)
    if (rest.game, rest.players, rest.seed) != (after.game.name, after.players, after._seed):
        raise BadRecord("the record is of another match than the one that it is to follow")
    *_, match = _stepping(after.copy(), rest)
    return match


copyreg.pickle(Match, lambda match: (load_match, (match.to_record(), match.game)))


def replay(record: Mapping[str, Any], game: str | Game | None = None) -> Iterator[Match]:
    """A match for each moment of a record: at its start, and after each action or deadline."""
    _, passes_at_once = _loaded(record, game)
    for match in _replaying(record, game, passes_at_once):
        yield match.copy()


def _loaded(record: Mapping[str, Any], game: str | Game | None) -> tuple[Match, bool]:
    """The match, and whether it needs each turn to pass before that turn's rolls are made.

    Records from version 0.1 were made that way. Nearly all come out the same either way.
    """
    try:
        *_, match = _replaying(record, game, False)
    except BadRecord as error:
        if error.code != "illegal-record":
            raise
        with suppress(PyramidKitError):
            *_, match = _replaying(record, game, True)
            return match, True
        raise
    return match, False


def _replaying(
    data: Mapping[str, Any], game: str | Game | None, passes_at_once: bool
) -> Iterator[Match]:
    """Yields one and the same match, each time that it comes to rest."""
    record = _read(data)
    try:
        game = _game_for(record, game)
        match = unrolled_match(
            game, record.players, record.seed, record.options, record.rules_version, passes_at_once
        )
    except BadInput as error:
        advice = " (or give its .py file as the game)" if error.code == "unknown-game" else ""
        raise BadRecord(f"the record cannot be opened: {error}{advice}", error.code) from None
    return _stepping(match, record)


def _stepping(match: Match, record: _Record) -> Iterator[Match]:
    match.auto_chance = False
    for number, step in enumerate(record.steps):
        if step.resign:  # which may come while a roll waits
            yield match
        elif step.chance is None:
            yield _at_rest(match)
            match.auto_chance = False
        try:
            _take(match, step)
        except (IllegalAction, BadInput) as error:
            what = f" ({quoted(step.action)} by seat {quoted(step.seat)})" if step.action else ""
            message = f"steps[{number}]{what} breaks the rules: {error} [{error.code}]"
            raise BadRecord(message, "illegal-record") from None
    try:
        _at_rest(match).advance(record.time)
    except BadInput as error:
        raise BadRecord(f"the record is damaged: time: {error}") from None
    reached = match.outcome and essentials(match.outcome.to_dict())
    if record.outcome is not None and essentials(record.outcome) != reached:
        message = f"the record's outcome is not what its steps lead to, which is {reached}"
        raise BadRecord(message, "illegal-record")
    yield match


def _at_rest(match: Match) -> Match:
    """Rolls that a record leaves out come from its seed."""
    match.auto_chance = True
    if match.odds:
        match.resolve()
    return match


def _take(match: Match, step: _Step) -> None:
    match step:
        case _Step(resign=False, play_on=True):
            raise BadInput("play_on goes with a resignation")
        case _Step(play_on=False, timeout=True):
            raise BadInput("timeout goes with play_on")
        case _Step(seat=int(seat), action=str(action), resign=False, chance=None):
            # A step is one action, even with a name like "Vega;end" in it.
            is_odd = match._referee.first_of_several(action) is not None
            match.play(seat, match.game.read_action(action) if is_odd else action, at=step.at)
        case _Step(seat=int(seat), action=None, resign=True, chance=None):
            match.advance(step.at or 0)
            if step.play_on:
                match.leave(seat, timeout=step.timeout)
            else:
                match.resign(seat)
        case _Step(seat=None, action=None, resign=False, chance=str(outcome), at=None):
            match.resolve(outcome)
        case _Step(seat=None, action=None, resign=False, chance=None, at=float(time)):
            match.advance(time)
        case _:
            raise BadInput("a step is a seat's action or resignation, a chance, or a time")


def _read(data: Mapping[str, Any]) -> _Record:
    if isinstance(data, str | bytes | PathLike):
        raise BadRecord("a record is a dict; get it with pk.read_record(path) or json.loads(text)")
    if not isinstance(data, Mapping) or "format" not in data:
        raise BadRecord("this is not a pyramidkit record: it has no 'format'")
    if type(data["format"]) is int and data["format"] > FORMAT:
        message = f"the record has format {quoted(data['format'])}, and this pyramidkit reads up to"
        raise BadRecord(f"{message} {FORMAT}; upgrade pyramidkit to open it", "record-too-new")
    try:
        record = structure(data, _Record)
    except BadInput as error:
        raise BadRecord(f"the record is damaged: {error}") from None
    if record.format < 1:
        raise BadRecord(f"the record is damaged: there is no format {quoted(record.format)}")
    if record.time < 0 or any((step.at or 0) < 0 for step in record.steps):
        raise BadRecord("the record is damaged: it has a time before 0")
    return record


def _game_for(record: _Record, game: str | Game | None) -> Game:
    game = as_game(game or record.game)
    if game.name != record.game:
        raise BadInput(f"it is of {quoted(record.game)}, not of {game.name}", "wrong-game")
    if not game.oldest_version <= record.rules_version <= game.version:
        raise BadInput(
            f"it follows version {quoted(record.rules_version)} of the rules of {game.name}, "
            f"and the installed plugin has version {game.version}",
            "rules-version",
        )
    return game
