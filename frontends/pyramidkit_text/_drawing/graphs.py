"""The ``graph`` layout. Lines would tangle in a terminal, so each place lists its neighbors."""

from itertools import groupby

import attrs
from rich.text import Text

from pyramidkit.scene import Area, Spot

from .blocks import Block, beside, centered, flowed, padded, shelves, width_of
from .figures import Pen, Zoom, chip, mark, tagged


def draw_graph(area: Area, pen: Pen, width: int) -> Block:
    spots = sorted(area.spots, key=lambda spot: spot.row)
    if not spots:
        return [Text("-", "dim")]
    links = {(one, other) for link in area.links for one in link for other in link if one != other}
    neighbors = [
        [index for index, other in enumerate(spots) if (spot.key, other.key) in links]
        for spot in spots
    ]
    small = attrs.evolve(pen, zoom=Zoom.SMALL)
    if pen.zoom is Zoom.LIST:
        return _listed(spots, neighbors, small, width)
    boxes = [
        (spot.row, _boxed(spot, [spots[index].label for index in near], small, width))
        for spot, near in zip(spots, neighbors, strict=True)
    ]
    rows = (
        [[box for _, box in row] for _, row in groupby(boxes, key=lambda each: each[0])]
        if pen.zoom >= Zoom.LARGE
        else [[box for _, box in boxes]]
    )
    lines = []
    for row in rows:
        for shelf in shelves(row, width, gap=1):
            block = beside(shelf, gap=1)
            lines += centered([padded(line, width_of(block)) for line in block], width)
        lines += [Text()] * (pen.airy and row is not rows[-1])
    return lines


def _boxed(spot: Spot, neighbors: list[str], pen: Pen, width: int) -> Block:
    name = _name(spot, pen)
    body = flowed(_contents(spot, pen), width - 4)
    ways = flowed(map(Text, ["↔", *neighbors]), min(width - 6, max(width_of(body), 20)))
    *more, last = [Text(line.plain, "dim") for line in ways] if neighbors else [Text()]
    inner = max(width_of(body), name.cell_len, width_of([*more, last]))

    def edge(left: str, text: Text, right: str) -> Text:
        text = Text.assemble(" ", text, " ") if text else text
        return Text.assemble(
            (left, "dim"), text, ("─" * (inner + 2 - text.cell_len) + right, "dim")
        )

    inside = [*centered(body, inner), *(padded(line, inner) for line in more)]
    sides = [Text.assemble(("│ ", "dim"), line, (" │", "dim")) for line in inside]
    box = [edge("╭", name, "╮"), *sides, edge("╰", last, "╯")]
    return [tagged(line, spot.key) for line in box]


def _listed(spots: list[Spot], neighbors: list[list[int]], pen: Pen, width: int) -> Block:
    """A line for each place. They are numbered, so that their neighbors take little room."""
    names = [Text.assemble((f"{n:2} ", "dim"), _name(s, pen)) for n, s in enumerate(spots, 1)]
    lines = []
    for spot, name, near in zip(spots, names, neighbors, strict=True):
        ways = Text("↔" + ",".join(str(index + 1) for index in near) if near else "", "dim")
        body = flowed([*_contents(spot, pen), ways], width - width_of(names) - 1)
        entry = beside([[padded(name, width_of(names))], body], gap=1)
        lines += [tagged(line, spot.key) for line in entry]
    return lines


def _name(spot: Spot, pen: Pen) -> Text:
    style = pen.emphasis(spot.key).replace("dim", "bold")
    owner = Text() if spot.owner is None else Text.assemble(mark(spot.owner), " ")
    return Text.assemble(owner, (spot.label, style), pen.flag(spot.key).strip())


def _contents(spot: Spot, pen: Pen) -> list[Text]:
    """The place's own pieces, and then each seat's behind its sign."""
    items = [Text.assemble(*(chip(figure, pen, slopes=True) for figure in spot.stack))]
    for owner, figures in groupby(spot.visitors, key=lambda figure: figure.owner):
        first, *others = (chip(figure, pen) for figure in figures)
        items += [Text.assemble(" ", "" if owner is None else mark(owner), " ", first), *others]
    return items
