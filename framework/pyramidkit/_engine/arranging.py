"""Sets up a position that is written in notation."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from .._basics.errors import BadInput, quoted, unknown
from .._boards.board import Board
from .._boards.geometry import Square
from .._boards.tableau import Tableau
from .._equipment.audience import NOBODY
from .._equipment.piles import Row
from .._pieces import COMPASS, Piece, Pyramid
from .._rules.table import Table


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
        if isinstance(zone, Board) and isinstance(wanted, Mapping):
            zone.fill({})
            for square, stack in wanted.items():
                if square not in zone._geometry.order and not isinstance(zone, Tableau):
                    raise unknown("square", square, zone._geometry.order)
                for piece in _read(stack, known):
                    zone.put(Square(square), piece)
        elif isinstance(zone, Row) and not isinstance(wanted, Mapping):
            zone.take_all()
            zone.add(*_read(wanted, known))
        else:
            advice = (
                "a row takes pieces, a board takes places with pieces, and others need arrange="
            )
            raise BadInput(f"cannot fill {name} with {quoted(wanted)}: {advice}")
        used.update(zone.pieces())
    others = [zone for zone in zones.values() if isinstance(zone, Row)]
    _make_up(others, Row((used - freed).elements()), Row((freed - used).elements()))


def _make_up(rows: list[Row[Piece]], wanted: Row[Piece], spare: Row[Piece]) -> None:
    """Take the wanted pieces from the rows, and give them the spare ones."""
    common = [row for row in rows if row.owner is None]
    bags = [row for row in common if row.seen_by is NOBODY]
    owed = []
    for piece in wanted:
        if giver := next((row for row in (*bags, *common, *rows) if piece in row), None):
            owed.append((giver, giver.take(piece)))
    # A player's hand keeps its size, even if the bag has to pay for it.
    for row, piece in sorted(owed, key=lambda debt: debt[0].owner is None):
        sources = [spare] if row.owner is None else [spare, *bags]
        alike = ((each, p) for each in sources for p in each if p.back() is piece.back())
        if found := next(alike, None):
            row.add(found[0].take(found[1]))
    for piece in spare:  # with no bag of such pieces, they leave the table
        if bag := next((bag for bag in bags if piece.back() in [p.back() for p in bag]), None):
            bag.add(piece)


def _read(pieces: str | Iterable[str | Piece], known: Mapping[str, Piece]) -> list[Piece]:
    if isinstance(pieces, str):
        pieces = [pieces] if pieces.casefold() in known else pieces.split()
    return [each if isinstance(each, Piece) else _piece(each, known) for each in pieces]


def _piece(text: str, known: Mapping[str, Piece]) -> Piece:
    try:
        return known.get(text.casefold()) or _pyramid(text)
    except BadInput:
        raise unknown("piece", text, map(str, known.values())) from None


def _pyramid(text: str) -> Pyramid:
    """One that stands, or that lies as its notation has it: ``R2>``, ``R2^<``."""
    for way in COMPASS if len(text) > 2 and text[1].isdigit() else ():
        if str(lying := Pyramid.parse(text[:2]).turned(way)).casefold() == text.casefold():
            return lying
    return Pyramid.parse(text)
