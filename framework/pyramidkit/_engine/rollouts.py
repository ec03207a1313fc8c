"""Playing on at random, for search. Actions are picked without listing, so not evenly."""

from collections.abc import Callable
from math import floor

from .._basics.errors import PluginError
from .._basics.mistakes import crash
from .._rules.passing import Pass
from .stepping import Stepper


def play_on(match: Stepper, steps: int, random: Callable[[], float]) -> None:
    """Take so many steps, or as many as there are left, with the luck that follows each.

    Most of them go into no log, so this is only for a match that is then thrown away.
    """
    match.auto_chance = True
    try:
        match._roll_on()
        while steps > 0:
            if seats := match.active_seats:
                steps -= _act(match, seats[floor(random() * len(seats))], steps, random)
            elif (deadline := match._next_deadline()) is not None:
                match._expire(deadline)
                steps -= 1
            else:
                return
            match._roll_on()
    except Exception as error:
        raise crash(f"the game {match.game.name}", error) from error


def _act(match: Stepper, seat: int, most: int, random: Callable[[], float]) -> int:
    """Make an action, and in plain turns go on until there is more to do. Gives how many."""
    table, judges, pick = match._table, match._judges, match._referee.picker
    timing, is_plain = table.timing, match._is_plain and not table._passes
    for made in range(1, most + 1):
        if (action := pick(table, seat, random)) is None:
            raise PluginError(f"{match.game.name}: seat {seat} has to act, but has no legal action")
        if (kind := action.__class__) is Pass or not is_plain:
            match._act(seat, action)
            return made
        timing.submit(table, seat, action)
        if table._waiting or table._seats_out:
            match._go_on(seat, kind)
            break
        if table._told or judges.usual[kind] or timing.moves >= judges.last_move:
            match.outcome, table._told = judges.outcome(table, seat, kind), ()
            if match.outcome is not None:
                break
        if made < most:
            seat = timing.seat
    match._close(seat, action)
    return made
