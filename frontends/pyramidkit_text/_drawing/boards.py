"""Any board. The scene's chart lays it out; this chooses the size of its places, and paints it."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from pyramidkit.scene import Area, Chart, Run, Spot

from .blocks import Block
from .figures import Pen, Zoom, mark, tagged
from .paints import painted
from .places import Places, Size

_SHADES = ("#1c1c1c", "#303030", "#262626")
_FLAG_SHADES = {"*": "#005f00", "<": "#875f00", "'": "#5f5f87"}
_LAND = "#3a3a3a"
_LANDS = {
    "red": "#5f0000",
    "orange": "#5f5f00",
    "yellow": "#5f5f00",
    "green": "#005f5f",
    "cyan": "#005f87",
    "blue": "#00005f",
    "purple": "#5f005f",
    "pink": "#5f005f",
}

_ROOMY = (Size(15, 6), Size(13, 5), Size(11, 4), Size(9, 3), Size(7, 3))
_SIZES = {
    Zoom.LARGE: (Size(9, 2, 12), Size(7, 2, 8), Size(6, 2, 6), Size(5, 2, 12), Size(5, 2, 6)),
    Zoom.SMALL: (Size(3, 2, 6, is_brief=True), Size(3, 1, 99), Size(3, 1, 99, is_brief=True)),
    Zoom.LIST: (
        Size(5, 2, 6, is_brief=True, most=4),
        Size(3, 3, 2, is_brief=True, most=1),
        Size(3, 1, 99, is_brief=True, most=1),
    ),
}
_HIGH = 22  # with more lines than this, even a plain board has larger places


def draw_board(area: Area, pen: Pen, width: int, height: int) -> Block | None:
    """The board with the largest places that fit. Only at the last zoom need it not fit."""
    spots = area.turned().spots
    places = Places(area, pen)
    width -= 2 * any(spot.owner is not None for spot in spots)  # for the signs of their owners
    is_ruled = not (pen.shaded or places.has_cards)

    def fitted(contents: Sequence[Block], size: Size) -> Chart | None:
        lines = [[line.plain for line in block] for block in contents]
        least = size.width + (not is_ruled), size.height  # with the room that a wall would take
        chart = Chart(area, lines, (width, height), least=least, ruled=is_ruled, ascii=pen.ascii)
        fits = chart.size[0] <= width and chart.size[1] <= height
        return chart if fits or size is _SIZES[Zoom.LIST][-1] else None

    for size in _sizes(area, pen.zoom, height):
        if fitted([[]] * len(spots), size):  # which is quick to find out
            contents = [places.contents(spot, size) for spot in spots]
            if chart := fitted(contents, size):
                return [_line(row, spots, contents, pen) for row in chart.rows()]
    return None


def _sizes(area: Area, zoom: Zoom, height: int) -> Iterator[Size]:
    has_more = any(len(s.stack) > 1 or s.arrows or s.vacant for s in area.spots)
    if zoom is Zoom.LARGE and (has_more or height > _HIGH):
        yield from _ROOMY[3 * (height <= _HIGH) :]
    yield from _SIZES[zoom]


def _line(row: Sequence[Run], spots: Sequence[Spot], contents: Sequence[Block], pen: Pen) -> Text:
    parts = [_painted(run, spots, contents, pen) for run in row]
    if row[0].part == "heading" or (row[1:] and row[1].part == "heading"):
        # The signs of the seats whose territory this row runs through.
        owners = dict.fromkeys(spots[run.spot].owner for run in row if run.spot is not None)
        if signs := [mark(owner) for owner in owners if owner is not None]:
            parts += [Text(" "), *signs]
    return Text.assemble(*parts)


def _painted(run: Run, spots: Sequence[Spot], contents: Sequence[Block], pen: Pen) -> Text:
    spot, region = None if run.spot is None else spots[run.spot], run.region
    if run.spot is not None and run.part == "contents":
        text = contents[run.spot][run.line]
    elif region and run.part == "name":
        text = painted(run.text, region.color)
        text = Text.assemble(text, style="" if region.color else "bold italic")
        text.stylize("underline" if region.key in (*pen.lit, *pen.held) else "")
    elif run.part == "ground" and not run.text.isascii() and "│" not in run.text:
        text = Text(run.text)  # lines of dots are faint enough
    else:
        text = Text(run.text, "bold #00afd7" if run.part == "border" else "dim")
    if pen.shaded and (shade := _shade(run, spot, pen)):
        text = Text.assemble(text, style=f"#d0d0d0 on {shade}")
    return tagged(text, spot.key if spot else region.key if region else None)


def _shade(run: Run, spot: Spot | None, pen: Pen) -> str:
    region = run.region
    if spot is None:
        return _LANDS.get(region.color or "", _LAND) if region else ""
    flag = pen.flag(spot.key)
    if region and flag in " '" and pen.flag(region.key) in "*<":
        flag = pen.flag(region.key)
    is_bare = spot.vacant or any(each.shape == "card" for each in spot.stack)
    return _FLAG_SHADES.get(flag, "" if is_bare else _SHADES[run.shade])
