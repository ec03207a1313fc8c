"""Sets up a position that is written in notation."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from .._components.base import NOBODY
from .._components.grid import Grid, Square
from .._components.pieces import Piece, Pyramid
from .._components.piles import Row
from .._description.table import Table
from .._errors import BadInput, quoted, unknown


def set_position(table: Table, position: Mapping[str, Any]) -> None:
    """Fill the named zones, and make up for it from the rows that are not named."""
    zones = {zone.name: zone for zone in table.zones()}
    known = {str(piece).casefold(): piece for piece in (*table.box(), *table.pieces())}
    freed: Counter[Piece] = Counter()
    used: Counter[Piece] = Counter()
    for name, wanted in position.items():
        if name not in zones:
            raise unknown("zone", name, zones)
        zone = zones.pop(name)
        freed.update(zone.pieces())
        if isinstance(zone, Grid) and isinstance(wanted, Mapping):
            zone.fill({})
            for square, stack in wanted.items():
                if square not in zone.squares:
                    raise unknown("square", square, zone.squares)
                for piece in _read(stack, known):
                    zone.put(Square(square), piece)
        elif isinstance(zone, Row) and not isinstance(wanted, Mapping):
            zone.take_all()
            zone.add(*_read(wanted, known))
        else:
            advice = (
                "a row takes pieces, a grid takes squares with pieces, and others need arrange="
            )
            raise BadInput(f"cannot fill {name} with {quoted(wanted)}: {advice}")
        used.update(zone.pieces())
    # A common supply gives before a player does.
    rows = sorted(
        (z for z in zones.values() if isinstance(z, Row)), key=lambda z: z.owner is not None
    )
    spare = list((freed - used).elements())
    for piece in (used - freed).elements():
        if (row := next((row for row in rows if piece in row), None)) is not None:
            row.take(piece)
            if alike := [each for each in spare if each.back() is piece.back()]:
                row.add(spare.pop(spare.index(alike[0])))
    # What is left goes back to a bag or a deck of such pieces, or else off the table.
    for piece in spare:
        bags = (row for row in rows if row.seen_by is NOBODY and row.owner is None)
        if (
            bag := next((b for b in bags if piece.back() in [p.back() for p in b]), None)
        ) is not None:
            bag.add(piece)


def _read(pieces: str | Iterable[str | Piece], known: Mapping[str, Piece]) -> list[Piece]:
    if isinstance(pieces, str):
        pieces = [pieces] if pieces.casefold() in known else pieces.split()
    return [each if isinstance(each, Piece) else _piece(each, known) for each in pieces]


def _piece(text: str, known: Mapping[str, Piece]) -> Piece:
    try:
        return known.get(text.casefold()) or Pyramid.parse(text)
    except BadInput:
        raise unknown("piece", text, map(str, known.values())) from None
