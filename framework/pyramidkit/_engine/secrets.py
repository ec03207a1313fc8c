"""Hiding from a seat what it may not see, and dealing afresh what it does not know."""

from collections import Counter
from functools import partial
from typing import TypeVar

from .._basics.errors import PluginError
from .._equipment.chance import Chance
from .._equipment.component import Zone
from .._pieces import Hidden, Piece, in_order
from .._rules.table import Table

T = TypeVar("T", bound=Table)


def seen_from(table: T, seat: int | None) -> T:
    """A copy of the table that holds nothing that the seat may not see."""
    seen = table.copy()
    seen.options = table.options._without_secrets()
    for name in table._declared.keys() - table._values().keys():
        setattr(seen, name, getattr(table, name).seen_from(seat))
    return seen


def redealt(seen: T, chance: Chance) -> T:
    """A full table that would look like this one: the unseen pieces are dealt at random."""
    table = seen.copy()
    slots = [
        (zone, piece)
        for zone in table.zones()
        for piece in zone.pieces()
        if isinstance(piece, Hidden)
    ]
    if slots:
        unseen = Counter(table.box()) - Counter(piece.boxed() for piece in table.pieces())
        pool = chance.shuffled(sorted(unseen.elements(), key=in_order))
        dealt = _deal(table, slots, pool)
        zones = list(dict.fromkeys(zone for zone, _ in slots))
        for zone in zones:
            mine = [piece for (home, _), piece in zip(slots, dealt, strict=True) if home is zone]
            zone.exchange(partial(_replace, mine))
        table.rearrange_unseen(zones, chance)
    table.timing.guess(table, chance)
    return table


def _replace(dealt: list[Piece], piece: Piece) -> Piece:
    if not isinstance(piece, Hidden):
        return piece
    return dealt.pop(next(index for index, each in enumerate(dealt) if each.back() is piece))


def _deal(table: Table, slots: list[tuple[Zone, Hidden]], pool: list[Piece]) -> list[Piece]:
    """A piece for each slot. This is bipartite matching, so it finds a deal if one exists."""
    fitting = {
        slot: [
            index
            for index, piece in enumerate(pool)
            if piece.back() is slot[1] and table.could_hold(slot[0], piece)
        ]
        for slot in dict.fromkeys(slots)
    }
    holder: dict[int, int] = {}  # the slot that has each piece of the pool

    def place(slot: int, tried: set[int]) -> bool:
        for index in sorted(fitting[slots[slot]], key=holder.__contains__):
            if index not in tried:
                tried.add(index)
                if index not in holder or place(holder[index], tried):
                    holder[index] = slot
                    return True
        return False

    # The choosiest go first, so that they get a fair pick and not what the others leave.
    for slot in sorted(range(len(slots)), key=lambda slot: len(fitting[slots[slot]])):
        if not place(slot, set()):
            zone, back = slots[slot]
            message = f"nothing is left in box() that the {zone.label} could hold as a {back.kind}"
            raise PluginError(f"{table._game.name}: {message}")
    return [pool[index] for index in sorted(holder, key=holder.__getitem__)]
