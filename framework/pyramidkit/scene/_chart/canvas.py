"""A sheet of characters to draw on."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise, product
from math import atan2, ceil, floor, pi
from typing import Literal, NamedTuple

from .._model import Region
from .._plane import Cell, Point

Part = Literal["contents", "ground", "border", "heading", "name"]

_DOTS = ((1, 8), (2, 16), (4, 32), (64, 128))  # of a braille sign, which draws fine lines
_ASCII = str.maketrans("│═║╔╗╚╝╠╣╦╩╬→↘↓↙←↖↑↗", "|=|+++++++++>vvv<^^^")


class Run(NamedTuple):
    """A stretch of one line of a :class:`Chart`."""

    text: str
    part: Part = "ground"
    """Your ``contents``; ``ground``, with any thin lines; a ``border``, a ``heading``, or the
    ``name`` of a region."""
    spot: int | None = None
    """The index of the spot that it lies on."""
    line: int = 0
    """Which line of that spot's contents it is."""
    shade: int = 0
    """From 0 to 2, and different for places that touch."""
    region: Region | None = None
    """The region that it lies in."""


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    def cells(self) -> Iterator[Cell]:
        left, top, width, height = self
        return product(range(left, left + width), range(top, top + height))


def width_of(text: str) -> int:
    return len(text) if text.isascii() else sum(map(_cells_for, text))


def _cells_for(sign: str) -> int:
    if unicodedata.category(sign) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(sign) in "WF" else 1


class Canvas:
    def __init__(self, size: Cell) -> None:
        self.size = size
        self.cells: dict[Cell, Run] = defaultdict(lambda: Run(" "))
        self.dots: dict[Cell, int] = defaultdict(int)
        self._strokes: dict[Cell, str] = {}  # the same lines in ASCII

    def tint(self, cells: Iterable[Cell], **looks: object) -> None:
        for cell in cells:
            self.cells[cell] = self.cells[cell]._replace(**looks)  # type: ignore[arg-type]

    def write(self, left: int, top: int, text: str, part: Part, **looks: object) -> None:
        """The text is all in its first cell, so that wide signs need no care."""
        cells = [*Box(left, top, width_of(text), 1).cells()]
        self.tint(cells[1:], text="", part=part, **looks)
        self.tint(cells[:1], text=text, part=part, **looks)
        self.erase(cells)

    def erase(self, cells: Iterable[Cell]) -> None:
        for cell in cells:
            self.dots.pop(cell, None)

    def fill_in(self, spot: int, box: Box, lines: Sequence[str]) -> None:
        """A place's contents stand in the middle of its floor."""
        for number, line in enumerate(lines):
            left, top = (
                box.left + (box.width - width_of(line)) // 2,
                box.top + box.height - len(lines),
            )
            self.write(left, top + number, line, "contents", spot=spot, line=number)

    def line(self, points: Sequence[Point]) -> None:
        right, bottom = (most - 0.01 for most in self.size)
        for (x, y), (to_x, to_y) in pairwise(points):
            across, down = to_x - x, to_y - y
            steps = ceil(max(abs(across) * 2, abs(down) * 4, 1))
            for step in range(steps + 1):
                at_x = min(max(x + across * step / steps, 0), right)
                at_y = min(max(y + down * step / steps, 0), bottom)
                self.dots[int(at_x), int(at_y)] |= _DOTS[int(at_y % 1 * 4)][int(at_x % 1 * 2)]
            self._stroke(x, y, across, down)

    def _stroke(self, x: float, y: float, across: float, down: float) -> None:
        """A steep stroke has a sign on each line that it passes, and a flat one in each column."""
        if abs(down) * 1.6 > abs(across):
            sign = "|" if abs(down) > 2.5 * abs(across) else "/\\"[across * down > 0]
            for row in _passed(y, y + down):
                self._strokes[floor(x + across / down * (row + 0.5 - y)), row] = sign
        elif across:
            for column in _passed(x, x + across):
                at = y + down / across * (column + 0.5 - x)
                sign = "'-."[int(at % 1 * 3) % 3] if abs(down) > 0.01 else "-"
                self._strokes.setdefault((column, floor(at)), sign)

    def arrowhead(self, cell: Cell, across: float, down: float) -> None:
        way = round(atan2(down * 2, across) / (pi / 4)) % 8
        self.write(*cell, "→↘↓↙←↖↑↗"[way], "border")

    def rows(self, *, ascii: bool) -> list[list[Run]]:
        for cell, dots in self.dots.items():
            self.tint([cell], text=self._strokes.get(cell, " ") if ascii else chr(0x2800 + dots))
        rows = []
        for y in range(self.size[1]):
            cells = (self.cells[x, y] for x in range(self.size[0]))
            runs = groupby((each for each in cells if each.text), lambda each: each[1:])
            rows.append([Run("".join(each.text for each in run), *looks) for looks, run in runs])
        return [[_in_ascii(run) for run in row] for row in rows] if ascii else rows


def _passed(one: float, other: float) -> range:
    """The columns or lines whose middles lie between two positions."""
    return range(ceil(min(one, other) - 0.52), floor(max(one, other) - 0.48) + 1)


def _in_ascii(run: Run) -> Run:
    return (
        run._replace(text=run.text.translate(_ASCII)) if run.part in ("ground", "border") else run
    )
