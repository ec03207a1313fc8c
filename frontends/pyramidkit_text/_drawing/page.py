"""A whole scene on a page: the areas packed beside the players, the notes and the story."""

from collections.abc import Sequence
from typing import NamedTuple

import attrs
from rich.text import Text

from pyramidkit.scene import Area, Player, Scene

from .blocks import Block, above, beside, centered, flowed, padded, shelves, width_of, wrapped
from .figures import Pen, Zoom, mark, painted
from .graphs import draw_graph
from .grids import draw_grid
from .rows import draw_row, is_pile
from .steady import Steady

_LAYOUTS = {"row": draw_row, "grid": draw_grid, "graph": draw_graph}
_GAP = 2
_PILE_WIDTH = 8
_LEAST_STORY = 3


class _Plan(NamedTuple):
    zoom: Zoom
    airy: bool = False
    tallest: int = 99
    sidebar: bool = True


_PLANS = (  # from the handsomest to the tightest
    _Plan(Zoom.LARGE, airy=True),
    _Plan(Zoom.LARGE),
    _Plan(Zoom.SMALL, airy=True),
    _Plan(Zoom.SMALL),
    _Plan(Zoom.SMALL, tallest=8),
    _Plan(Zoom.SMALL, tallest=5),
    _Plan(Zoom.SMALL, tallest=5, sidebar=False),
    _Plan(Zoom.LIST, tallest=0),
    _Plan(Zoom.LIST, tallest=0, sidebar=False),
)


class Painter:
    """Fits the scenes of one match to a screen.

    In real time it never goes back to a roomier plan, so that the table does not jump about.
    """

    def __init__(self) -> None:
        self._size, self._plan, self._steady = (0, 0), 0, Steady()

    def paint(self, scene: Scene, story: Sequence[str], pen: Pen, width: int, height: int) -> Block:
        """The page. It is longer than ``height`` only if no plan fits."""
        if scene.over or not scene.real_time or self._size != (width, height):
            self._plan, self._steady = 0, Steady()
        self._size = (0, 0) if scene.over else (width, height)
        names = {player.seat: player.name for player in scene.players}
        pen = attrs.evolve(pen, marked=scene.marked, names=names, seat=scene.seat)
        for index in range(self._plan, len(_PLANS)):
            self._plan = index
            zoom, airy, tallest, sidebar = _PLANS[index]
            draw = _with_sidebar if sidebar else _full_width
            pen = attrs.evolve(pen, zoom=zoom, airy=airy, tallest=tallest)
            for steady in self._steady, Steady():  # empty places close up only if that helps
                shown = steady.arrange(scene) if scene.real_time else scene
                page, fits = draw(shown, story, pen, width, height)
                if fits:
                    self._steady = steady
                    return page
                if not steady.has_holes:
                    break
        return page


def whole(scene: Scene, pen: Pen, width: int) -> Block:
    """A scene to print, and not to keep on a screen."""
    page = Painter().paint(scene, (), pen, width, 22)
    while page and not page[-1].plain.strip():
        page.pop()
    return [*headline(scene, width), *page]


def headline(scene: Scene, width: int) -> Block:
    """The title, and who may act or how it ended."""
    lines = wrapped(f"{scene.title}  {scene.status}", width, "bold" if scene.over else "")
    for line in lines[:1]:
        line.stylize("bold underline", 0, len(scene.title))
    return lines


def _with_sidebar(
    scene: Scene, story: Sequence[str], pen: Pen, width: int, height: int
) -> tuple[Block, bool]:
    side = max(20, min(width // 3 - 1, 40))
    room = min(width - side - _GAP, 76)
    if room < 30:
        return [], False
    panel = above([_players(scene, side), _notes(scene, side)], gap=0)
    # A lone pile gets a column to grow in.
    growing = [area for area in scene.areas if is_pile(area)]
    piles = [_pile(growing[0], pen)] if len(growing) == 1 else []
    areas = [area for area in scene.areas if not (piles and is_pile(area))]
    floor = room - sum(width_of(pile) + _GAP for pile in piles)
    main: list[Block] = []
    # Beside a board, the small things go to the sidebar, where the board leaves them room.
    has_board = any(map(_is_board, areas))
    for area in areas:
        if has_board and not _is_board(area):
            block = _area(area, attrs.evolve(pen, zoom=min(pen.zoom, Zoom.SMALL)), side)
            if width_of(block) <= side and len(panel) + len(block) + _LEAST_STORY < height:
                panel = above([panel, block], gap=int(len(panel) < height // 3))
                continue
        main.append(_area(area, pen, floor))
    left = _packed(main, floor, pen) or [Text()]
    left[0] = padded(left[0], floor)
    panel = above([panel, _story(story, side, height - len(panel) - 1)], gap=1)
    page = beside([left, *piles, panel], _GAP)
    return page, len(page) <= height and width_of(page) <= width


def _full_width(
    scene: Scene, story: Sequence[str], pen: Pen, width: int, height: int
) -> tuple[Block, bool]:
    players = flowed((_player(scene, each) for each in scene.players), width, gap=3)
    table = _packed([_area(area, pen, width) for area in scene.areas], width, pen)
    page = above([players, _notes(scene, width), table], gap=0)
    fits = len(page) < height and width_of(page) <= width
    told = _story(story, width, max(1, min(height - len(page), _LEAST_STORY)))
    return [*page, *[Text()] * (height - len(page) - len(told)), *told], fits


def _is_board(area: Area) -> bool:
    return area.layout == "graph" or bool(area.columns or area.rows)


def _packed(blocks: list[Block], width: int, pen: Pen) -> Block:
    rows = (beside(shelf, 2 * _GAP) for shelf in shelves(blocks, width, 2 * _GAP))
    return above(rows, gap=int(pen.airy))


def _area(area: Area, pen: Pen, width: int) -> Block:
    block = _LAYOUTS[area.layout](area, pen, width)
    if not area.label:  # it goes on from the area before, on a shelf of its own
        return [padded(line, width) for line in block]
    if _is_board(area) and area.owner is None:
        return block
    label = _label(area, pen)
    if len(block) == 1 and pen.zoom <= Zoom.SMALL and label.cell_len + width_of(block) < width:
        return beside([[label], block], gap=1)
    block = [label, *block]
    # The seats' things line up in two columns, so that none moves when another changes.
    # What is played by key gets a shelf to itself.
    if area.owner is not None:
        keyed = area.owner == pen.seat and pen.keys
        block[0] = padded(label, width if keyed else width // 2 - _GAP)
    return block


def _pile(area: Area, pen: Pen) -> Block:
    return centered([_label(area, pen), *draw_row(area, pen, _PILE_WIDTH * 2)], _PILE_WIDTH)


def _label(area: Area, pen: Pen) -> Text:
    if area.owner is None:
        return Text(area.label, "dim")
    if area.owner == pen.seat:
        return Text(f"your {area.label}", "bold")
    return Text(f"{_short(pen.names.get(area.owner, f'seat {area.owner}'))}'s {area.label}", "dim")


def _players(scene: Scene, width: int) -> Block:
    lines = []
    for player in scene.players:
        first, *rest = flowed(_about(scene, player), width - 2)
        lines += [Text.assemble(_pointer(scene, player), first)]
        lines += [Text.assemble("  ", line) for line in rest]
    return lines


def _player(scene: Scene, player: Player) -> Text:
    return Text.assemble(_pointer(scene, player).strip(), Text(" ").join(_about(scene, player)))


def _pointer(scene: Scene, player: Player) -> str:
    return "> " if player.active and not scene.real_time else "  "


def _about(scene: Scene, player: Player) -> list[Text]:
    signed = any(
        spot.owner is not None or any(each.owner is not None for each in spot.visitors)
        for area in scene.areas
        for spot in area.spots
    )
    style = "bold" if player.seat == scene.seat else ""
    words = [mark(player.seat)] if signed else []
    words.append(Text(_short(player.name) + (" (you)" if style else ""), style))
    if player.score is not None:
        words.append(Text(str(player.score), "bold"))
    words += [_badge(badge) for badge in player.badges]
    return [*words, Text(player.result.upper(), "bold")] if player.result else words


def _badge(badge: str) -> Text:
    text = painted(badge, badge)  # one that names a color wears it
    return text if text.style else Text(badge, "italic")


def _short(name: str) -> str:
    text = Text(" ".join(name.split()))
    text.truncate(14, overflow="ellipsis")
    return text.plain


def _notes(scene: Scene, width: int) -> Block:
    return [
        line
        for note in scene.notes
        for line in wrapped(f"{note.label}: {note.text}", width, indent=" ")
    ]


def _story(story: Sequence[str], width: int, height: int) -> Block:
    """As many of the latest lines as fit, the very latest standing out."""
    lines: Block = []
    for line in reversed(story):
        told = wrapped(line, width, "dim" if lines else "", indent=" ")
        if len(lines) + len(told) > height:
            return lines or told[: max(height, 0)]
        lines = told + lines
    return lines
