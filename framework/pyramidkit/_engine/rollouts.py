"""Playing on at random, for search. Actions are picked without listing, so not evenly."""

from collections.abc import Callable
from math import floor

from .._basics.errors import PluginError
from .._basics.mistakes import crash
from .stepping import Stepper

_STEPS_BETWEEN_GLANCES = 32  # at the clock

Random = Callable[[], float]


def play_on(match: Stepper, steps: int, random: Random, is_late: Callable[[], bool]) -> None:
    """Take so many steps, with the luck that follows each; fewer if the match ends, or it is late.

    Most of them go into no log, so this is only for a match that is then thrown away.
    """
    match.auto_chance = True
    try:
        match._roll_on()
        while steps > 0 and not is_late():
            if seats := match.active_seats:
                seat = seats[floor(random() * len(seats))]
                steps -= _act(match, seat, min(steps, _STEPS_BETWEEN_GLANCES), random)
            elif (deadline := match._next_deadline()) is not None:
                match._expire(deadline)
                steps -= 1
            else:
                return
            match._roll_on()
    except Exception as error:
        raise crash(f"the game {match.game.name}", error) from error


def _act(match: Stepper, seat: int, most: int, random: Random) -> int:
    """Make an action, and in plain turns go on until there is more to do. Gives how many."""
    table, judges, pick = match._table, match._judges, match._referee.picker
    timing, plain = table.timing, {} if table._passes else match._plain
    submit = timing.submit
    for made in range(1, most + 1):
        if (action := pick(table, seat, random)) is None:
            raise PluginError(f"{match.game.name}: seat {seat} has to act, but has no legal action")
        if (kind := action.__class__) not in plain:
            match._act(seat, action)
            return made
        submit(table, seat, action)
        if table._waiting or table._seats_out:
            match._go_on(seat, kind)
            break
        if table._told or plain[kind] or timing.moves >= judges.last_move:
            match.outcome, table._told = judges.outcome(table, seat, kind), ()
            if match.outcome is not None:
                break
        seat = timing.seat
    assert action is not None
    match._close(seat, action)
    return made
