"""Writing a match as a record."""

from typing import Any

from .._actions.action import Action
from .._basics.errors import BadRecord
from .log import LEFT, RESIGNED, TIMED_OUT, Chanced, Entry
from .stepping import Stepper

FORMAT = 1


def record_of(match: Stepper, since: int) -> dict[str, Any]:
    if match._seed is None:
        raise BadRecord("a match that was imagined or arranged has no record", "no-record")
    table = match._table
    return {
        "format": FORMAT,
        "game": match.game.name,
        "rules_version": table.version,
        "players": len(table.seats),
        "seed": match._seed,
        "options": table.options.to_dict(secrets=True),
        "steps": [_written(entry) for entry in match._entries(since)],
        "time": table.time,
        "outcome": match.outcome and essentials(match.outcome.to_dict()),
    }


def _written(entry: Entry) -> dict[str, Any]:
    step: dict[str, Any] = {}
    if isinstance(entry.what, Action):
        step = {"seat": entry.seat, "action": str(entry.what)}
    elif isinstance(entry.what, Chanced):
        return {"chance": str(entry.what.outcome)}
    elif entry.what == RESIGNED:
        step = {"seat": entry.seat, "resign": True}
    elif entry.what == LEFT:
        step = {"seat": entry.seat, "resign": True, "play_on": True}
    elif entry.what == TIMED_OUT:
        step = {"seat": entry.seat, "resign": True, "play_on": True, "timeout": True}
    return step | {"at": entry.time} if entry.time or not step else step


def essentials(outcome: dict[str, Any]) -> dict[str, Any]:
    return {key: outcome.get(key) for key in ("results", "reason", "scores")}
