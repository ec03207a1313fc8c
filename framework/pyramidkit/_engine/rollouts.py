"""Playing on at random, for search. Actions are picked without listing, so not evenly."""

from collections.abc import Callable
from math import floor

from .._basics.errors import PluginError
from .._basics.mistakes import crash
from .stepping import Stepper

_STEPS_BETWEEN_GLANCES = 16  # at the clock

Random = Callable[[], float]
Late = Callable[[], bool]


def play_on(match: Stepper, steps: int, random: Random, is_late: Late) -> None:
    """Take so many steps, with the luck that follows each; fewer if the match ends, or it is late.

    Most of them go into no log, so this is only for a match that is then thrown away.
    """
    match.auto_chance = True
    try:
        match._roll_on()
        while steps > 0 and not is_late():
            if seats := match.active_seats:
                steps -= _act(match, seats[floor(random() * len(seats))], steps, random, is_late)
            elif (deadline := match._next_deadline()) is not None:
                match._expire(deadline)
                steps -= 1
            else:
                return
            match._roll_on()
    except Exception as error:
        raise crash(f"the game {match.game.name}", error) from error


def _act(match: Stepper, seat: int, most: int, random: Random, is_late: Late) -> int:
    """Make an action, and in plain turns go on until there is more to do. Gives how many."""
    table, judges, pick = match._table, match._judges, match._referee.picker
    timing, plain, made = table.timing, {} if table._passes else match._plain, 0
    while (action := pick(table, seat, random)) is not None:
        made += 1
        if (kind := action.__class__) not in plain:
            match._act(seat, action)
            return made
        timing.submit(table, seat, action)
        if table._waiting or table._seats_out:
            match._go_on(seat, kind)
        else:
            if table._told or plain[kind] or timing.moves >= judges.last_move:
                match.outcome, table._told = judges.outcome(table, seat, kind), ()
            goes_on = match.outcome is None and made < most
            if goes_on and (made % _STEPS_BETWEEN_GLANCES or not is_late()):
                seat = timing.seat
                continue
        match._close(seat, action)
        return made
    raise PluginError(f"{match.game.name}: seat {seat} has to act, but has no legal action")
