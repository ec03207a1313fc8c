"""Showing hidden pieces, or secret dice, to some readers."""

from typing import Any

from .._actions.events import Shown
from .._basics.mistakes import mistake_here
from .._equipment.audience import Readers
from .._equipment.dice import Dice, Die
from .._equipment.zone import Placed, Zone


def shown(table: Any, what: Zone | Placed | Die | Dice, readers: Readers, to: int | None) -> Shown:
    """Let the readers know something from now on, and give the event that tells them."""
    if isinstance(what, Die | Dice):
        dice = [die for die in (what if isinstance(what, Dice) else [what]) if die.face is not None]
        for die in dice:
            if die._face_readers is not None:
                die._face_readers |= readers
        return Shown(to, tuple(die.face for die in dice), what.label, "", what.owner)
    if table._tracker is None:
        raise mistake_here("to show pieces, declare memory = pk.Memory() on the table")
    zone, slots, place = what if isinstance(what, Placed) else (what, None, "")
    table._name_of(zone, Zone)
    if len(lying := zone._piece_slots()) < len(pieces := list(zone.pieces())):
        raise mistake_here("only the pieces in a row, a hand, a stack or a grid can be shown")
    at = dict(zip(lying, pieces, strict=True))
    chosen = lying if slots is None else slots
    table._tracker.show(zone, chosen, readers)
    return Shown(to, tuple(at[slot] for slot in chosen), zone.label, place, zone.owner)
