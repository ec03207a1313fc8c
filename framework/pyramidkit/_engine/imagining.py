"""Making up what a seat does not know."""

from collections import Counter
from functools import partial
from itertools import islice, repeat
from random import Random
from typing import NamedTuple, TypeVar

from .._basics.errors import PluginError
from .._equipment.chance import Chance
from .._equipment.zone import Zone
from .._pieces import Hidden, Piece, in_order
from .._rules.table import Table
from .dealing import deals

T = TypeVar("T", bound=Table)

# If the table finds so many deals in a row unlikely, the last will have to do.
_MOST_TRIES = 2000


class _Blank(NamedTuple):
    """A hidden piece, and the size of any cover that it is under."""

    zone: Zone
    back: Piece
    lid: int

    def takes(self, piece: Piece, table: Table) -> bool:
        fits = not self.lid or getattr(piece, "size", 0) < self.lid
        return piece.back() is self.back and fits and table.could_hold(self.zone, piece)


def redealt(seen: T, chance: Chance) -> T:
    """A full table that would look like this one: the unseen pieces are dealt at random."""
    table = seen.copy()
    blanks = [
        _Blank(zone, piece, lid)
        for zone in table.zones()
        if any(map(isinstance, zone.pieces(), repeat(Hidden)))
        for piece, lid in zip(zone.pieces(), zone._lids(), strict=True)
        if isinstance(piece, Hidden)
    ]
    if blanks:
        dealt = _deal(table, blanks, Random(chance._numbers(1)[0]))
        for zone, pieces in dealt.items():
            knowers = zone._knowers
            zone.exchange(partial(_replace, pieces))
            if knowers:
                zone._knowers = knowers
        table.rearrange_unseen(list(dealt), chance)
    for component in table.components():
        component._make_up_secrets(chance)
    table.timing.guess(table, chance)
    return table


def _replace(dealt: list[Piece], piece: Piece) -> Piece:
    if not isinstance(piece, Hidden):
        return piece
    return dealt.pop(next(index for index, each in enumerate(dealt) if each.back() is piece))


def _deal(table: Table, blanks: list[_Blank], random: Random) -> dict[Zone, list[Piece]]:
    """For each zone, the pieces for its blanks."""
    unseen = Counter(table.box()) - Counter(piece.boxed() for piece in table.pieces())
    pool = sorted(unseen.elements(), key=in_order)
    fitting = {
        blank: frozenset(n for n, piece in enumerate(pool) if blank.takes(piece, table))
        for blank in dict.fromkeys(blanks)
    }
    in_view = {b.zone: [p for p in b.zone.pieces() if not isinstance(p, Hidden)] for b in fitting}
    dealt: dict[Zone, list[Piece]] = {}
    for deal in islice(
        deals(tuple(map(fitting.__getitem__, blanks)), len(pool), random), _MOST_TRIES
    ):
        dealt = {zone: [] for zone in in_view}
        for blank, number in zip(blanks, deal, strict=True):
            dealt[blank.zone].append(pool[number])
        likelihoods = (table.could_hold_together(z, [*in_view[z], *dealt[z]]) for z in dealt)
        if all(random.random() < likelihood for likelihood in likelihoods):
            break
    if not dealt:
        zone, back, _ = min(fitting, key=lambda blank: len(fitting[blank]) - blanks.count(blank))
        kind = back.kind if isinstance(back, Hidden) else back
        message = f"nothing is left in box() that the {zone.label} could hold as a {kind}"
        raise PluginError(f"{table._game.name}: {message}")
    return dealt
