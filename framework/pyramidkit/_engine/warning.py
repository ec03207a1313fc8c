"""What a player should hear before an action that can hardly be meant."""

from typing import Any

from .._actions.action import Action
from .._basics.plain import plain
from .log import Entry
from .secrets import hides_anything

_MOST_FORCED = 3


def warning(match: Any, seat: int, action: Action) -> str:
    timing = match.table.timing
    if timing.real_time or timing.sealed or len(match.legal_actions(seat)) < 2:
        return ""
    if not hides_anything(match.table) and _loses(match, seat, action):
        return "This loses the match at once."
    return "This ends your turn with nothing done." if _does_nothing(match, seat, action) else ""


def _loses(match: Any, seat: int, action: Action) -> bool:
    """With whatever the seat then has to do, and before any luck."""
    trial = match.copy()
    trial.auto_chance = False
    trial.play(seat, action)
    for _ in range(_MOST_FORCED):
        if len(forced := trial.legal_actions(seat)) == 1 and trial.active_seats == (seat,):
            trial.play(seat, forced[0])
    has_lost = trial.outcome is not None and trial.outcome.results[seat] == "loss"
    return (has_lost or seat in trial.seats_out) and not match.game.cooperative


def _does_nothing(match: Any, seat: int, action: Action) -> bool:
    last = Entry(*match._log) if match._log else None
    has_acted = last and last.seat == seat and isinstance(last.what, Action)
    if has_acted or action._notation.words or match.table._waiting:
        return False
    before, after, trial = match.table, match.table.copy(), match.copy()
    action.apply(after, seat)
    trial.auto_chance = False
    trial.play(seat, action)
    is_same = not (after._waiting or after._told) and _state(before) == _state(after)
    return is_same and trial.outcome is None and trial.table.timing.moves > before.timing.moves


def _state(table: Any) -> list[Any]:
    parts = [each.data() for each in table.components() if each is not table.timing]
    return [plain(each) for each in (*parts, *(getattr(table, name) for name in table._values()))]
