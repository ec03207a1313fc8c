"""A hexagonal board of 19 cells: a zone of my own, drawn as a graph."""

from typing import Annotated

import pyramidkit as pk
from pyramidkit.scene import Spot

game = pk.Game("hexes", summary="Place where nothing of yours touches. Whoever cannot, loses.")
CELLS = {
    f"{'abcde'[r + 2]}{q + 3}": (q, r)
    for r in range(-2, 3)
    for q in range(-2, 3)
    if abs(q + r) <= 2
}
AROUND = {(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1)}
NEXT = {
    name: [other for other, (q2, r2) in CELLS.items() if (q2 - q, r2 - r) in AROUND]
    for name, (q, r) in CELLS.items()
}


class Hexes(pk.Zone):
    seen_by = pk.EVERYONE

    def __init__(self):
        super().__init__()
        self.on = {}

    def pieces(self):
        return list(self.on.values())

    def exchange(self, swap):
        self.on = {cell: swap(piece) for cell, piece in self.on.items()}

    def data(self):
        return self.on

    def draw(self):
        spots = (
            Spot(
                (self.on[cell].figure(),) if cell in self.on else (),
                key=cell,
                label=cell,
                column=2 * q + r + 4,
                row=r + 2,
            )
            for cell, (q, r) in CELLS.items()
        )
        links = tuple((a, b) for a in NEXT for b in NEXT[a] if a < b)
        yield self.area(spots, layout="graph", links=links)

    def describe(self):
        return "19 hexagons"


@game.table
class Table(pk.Table):
    board = Hexes()
    colors = pk.SeatColors(pk.RED, pk.BLUE)
    bank = pk.Bank([pk.Pyramid(pk.RED, 2), pk.Pyramid(pk.BLUE, 2)] * 7)


@pk.offers("cell", "apart", "{cell} is taken, or touches a pyramid of yours")
def apart(table, seat):
    mine = [cell for cell, piece in table.board.on.items() if piece.color is table.colors[seat]]
    return [c for c in CELLS if c not in table.board.on and not set(mine) & set(NEXT[c])]


@game.action("{cell}", apart)
class Place(pk.Action):
    """Place a pyramid."""

    cell: Annotated[str, pk.OneOf(*CELLS)]  # a plain str would turn c2 into C2

    def apply(self, table, seat):
        table.board.on[self.cell] = table.bank.take(pk.Pyramid(table.colors[seat], 2))


@game.ending("stuck")
def stuck(table, seat):
    """The next player cannot place."""
    return None if table.can(table.timing.seat) else pk.win(seat)
