"""The ``grid`` layout: a board of squares with headings, or a plain table of pieces."""

from collections.abc import Iterable, Sequence

import attrs
from rich.text import Text

from pyramidkit.scene import Area, Spot

from .blocks import Block, beside, centered, padded, raised, width_of
from .figures import Pen, Zoom, chip, mark, tagged
from .rows import draw_row, guest

_SHADES = ("#1c1c1c", "#303030")
_FLAG_SHADES = {"*": "#005f00", "<": "#875f00", "'": "#5f5f87"}
_LONG = 4  # a table of more rows lies on its side, if there is room

Rows = list[list[Spot]]


def draw_grid(area: Area, pen: Pen, width: int) -> Block:
    if not area.spots:
        return [Text("-", "dim")]
    if area.owner is not None and not (area.columns or area.rows):  # most places would be empty
        spots = tuple(spot for spot in area.spots if spot.stack or spot.visitors or spot.key)
        return draw_row(attrs.evolve(area, spots=spots), pen, width)
    places = {(spot.column, spot.row): spot for spot in area.spots}
    columns, ranks = (range(max(place[axis] for place in places) + 1) for axis in (0, 1))
    rows = [[places.get((column, rank), Spot()) for column in columns] for rank in ranks]
    if not (area.columns or area.rows):
        small = attrs.evolve(pen, zoom=min(pen.zoom, Zoom.SMALL))
        if (
            len(rows) > _LONG
            and width_of(turned := _table(zip(*rows, strict=True), small)) <= width
        ):
            return turned
        return _table(rows, small)
    board = _Board(area, rows, pen, wide=True).draw()
    return board if width_of(board) <= width else _Board(area, rows, pen, wide=False).draw()


def _table(rows: Iterable[Sequence[Spot]], pen: Pen) -> Block:
    def cell(spot: Spot) -> Text:
        pieces = [
            *(chip(each, pen) for each in spot.stack),
            *(guest(v, pen) for v in spot.visitors),
        ]
        text = Text.assemble(*pieces or [Text("·", "dim")], (pen.flag(spot.key), "bold"))
        return tagged(text, spot.key)

    return beside([list(map(cell, column)) for column in zip(*rows, strict=True)], gap=1)


class _Board:
    def __init__(self, area: Area, rows: Rows, pen: Pen, *, wide: bool) -> None:
        self.area, self.rows, self.pen = area, rows, pen
        self.tall = pen.zoom >= Zoom.LARGE
        self.wide = wide and self.tall
        self.piece_pen = pen if self.wide else attrs.evolve(pen, zoom=Zoom.SMALL)
        visitors = {(v.owner, v.text) for spot in area.spots for v in spot.visitors}
        # Where all of a seat's visitors are alike, the seat's sign says everything.
        self.signs_suffice = len(visitors) == len({owner for owner, _ in visitors} - {None})

    def draw(self) -> Block:
        cells = [[self._contents(spot) for spot in row] for row in self.rows]
        least = 9 if self.wide else 5 if self.tall else 3
        widths = [max(least, *map(width_of, column)) for column in zip(*cells, strict=True)]
        margin = max(map(len, self.area.rows), default=0) + 1
        headings = (
            centered([Text(heading, "dim")], width + 1)[0]
            for heading, width in zip(self.area.columns, widths, strict=False)
        )
        lines = [Text.assemble(" " * margin, *headings)] if self.area.columns else []
        for rank, row in enumerate(self.rows):
            if rank and (border := self._border(self.rows[rank - 1], row, widths)):
                lines.append(Text.assemble(" " * margin, border))
            height = max(map(len, cells[rank]))
            squares = [
                self._square(column, rank, raised(cell, height), width)
                for column, (cell, width) in enumerate(zip(cells[rank], widths, strict=True))
            ]
            heading = self.area.rows[rank] if rank < len(self.area.rows) else ""
            left = [Text(heading.rjust(margin - 1) + " ", "dim")]
            edge = [Text("" if self.pen.shaded else "│", "dim")] * height
            lines += beside([left, *squares, edge, [self._holder(rank)]], gap=0)
        return lines

    def _contents(self, spot: Spot) -> Block:
        # Under the top piece of a stack, the rest are written out from the bottom up.
        *covered, top = spot.stack or (None,)
        small = attrs.evolve(self.pen, zoom=Zoom.SMALL)
        under = [chip(figure, small) for figure in covered if figure]
        piece = chip(top, self.piece_pen, slopes=self.tall) if top else Text()
        visitors = [
            Text.assemble(mark(each.owner), str(each.count) if each.count != 1 else "")
            if self.signs_suffice and each.owner is not None
            else guest(each, small)
            for each in spot.visitors
        ]
        flag = Text(self.pen.flag(spot.key), "bold")
        if not self.tall:
            return [Text.assemble(*under, piece if top else ("·", "dim"), *visitors, flag)]
        return [Text.assemble(piece, flag), Text.assemble(*under, *visitors)]

    def _square(self, column: int, rank: int, contents: Block, width: int) -> Block:
        row = self.rows[rank]
        spot, shaded = row[column], self.pen.shaded
        wall = Text(" " if shaded else "│", "dim")
        if column and _differ(row[column - 1], spot):
            wall = Text("║", "bold")
        lines = centered(contents, width)
        if self.tall and not shaded:
            floor = contents[-1]
            left = (width - floor.cell_len) // 2
            right = width - floor.cell_len - left
            lines[-1] = Text.assemble(("_" * left, "dim"), floor, ("_" * right, "dim"))
        shade = _FLAG_SHADES.get(self.pen.flag(spot.key), _SHADES[(column + rank) % 2])
        style = f"#d0d0d0 on {shade}" if shaded else ""
        return [tagged(Text.assemble(wall, line, style=style), spot.key) for line in lines]

    def _border(self, upper: Sequence[Spot], lower: Sequence[Spot], widths: list[int]) -> Text:
        """The line between two territories, if one runs between these rows."""
        parts = [
            ("═" if _differ(one, other) else " ") * (width + 1)
            for one, other, width in zip(upper, lower, widths, strict=True)
        ]
        return Text("".join(parts).rstrip(), "bold #00afd7")

    def _holder(self, rank: int) -> Text:
        """The signs of the seats whose territory this row runs through."""
        owners = dict.fromkeys(spot.owner for spot in self.rows[rank] if spot.owner is not None)
        return padded(Text.assemble(" ", *map(mark, owners)), 2) if owners else Text()


def _differ(one: Spot, other: Spot) -> bool:
    return one.owner != other.owner
