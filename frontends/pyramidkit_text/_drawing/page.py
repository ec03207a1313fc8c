"""A whole scene on a page: the areas packed beside the players, the notes and the story."""

from collections.abc import Sequence
from typing import NamedTuple

import attrs
from rich.text import Text

from pyramidkit.scene import Area, Scene

from .blocks import Block, above, beside, centered, flowed, padded, shelves, width_of, wrapped
from .figures import Pen, Zoom
from .graphs import draw_graph
from .grids import draw_grid
from .players import player_line, player_list, roster, short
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
    layout: str = "sidebar"


_PLANS = (  # from the handsomest to the tightest
    _Plan(Zoom.LARGE, airy=True),
    _Plan(Zoom.LARGE),
    _Plan(Zoom.SMALL, airy=True),
    _Plan(Zoom.SMALL),
    _Plan(Zoom.SMALL, tallest=8),
    _Plan(Zoom.SMALL, tallest=5),
    _Plan(Zoom.SMALL, tallest=5, layout="roster"),
    _Plan(Zoom.SMALL, tallest=5, layout="full"),
    _Plan(Zoom.LIST, tallest=0),
    _Plan(Zoom.LIST, tallest=0, layout="full"),
)
_FEW = 4  # with more players, a table would outgrow one plan after another as it is played
_CROWD_PLANS = (
    _Plan(Zoom.LARGE, airy=True, layout="roster"),
    _Plan(Zoom.LARGE, layout="roster"),
    _Plan(Zoom.SMALL, layout="roster"),
    *_PLANS,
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
        plans = _CROWD_PLANS if len(scene.players) > _FEW else _PLANS
        for index in range(self._plan, len(plans)):
            self._plan = index
            zoom, airy, tallest, layout = plans[index]
            draw = {"sidebar": _with_sidebar, "roster": _with_roster, "full": _full_width}[layout]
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
    room, side = _columns(width)
    if room < 30:
        return [], False
    panel = above([player_list(scene, side), _notes(scene, side)], gap=0)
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


def _with_roster(
    scene: Scene, story: Sequence[str], pen: Pen, width: int, height: int
) -> tuple[Block, bool]:
    room, side = _columns(width)
    owned = [area for area in scene.areas if area.owner is not None]
    if room < 30 or not owned or any(_is_board(area) for area in owned):
        return [], False
    shared = _packed(
        [_area(area, pen, room) for area in scene.areas if area.owner is None], room, pen
    )
    players = roster(scene, attrs.evolve(pen, zoom=Zoom.SMALL), room)
    left = above([players, shared], gap=int(pen.airy))
    left[0] = padded(left[0], room)
    notes = _notes(scene, side)
    page = beside([left, above([notes, _story(story, side, height - len(notes) - 1)], gap=1)], _GAP)
    return page, len(page) <= height and width_of(page) <= width


def _columns(width: int) -> tuple[int, int]:
    """The room for the table, and for the sidebar."""
    side = max(20, min(width // 3 - 1, 40))
    return min(width - side - _GAP, 76), side


def _full_width(
    scene: Scene, story: Sequence[str], pen: Pen, width: int, height: int
) -> tuple[Block, bool]:
    players = flowed((player_line(scene, each) for each in scene.players), width, gap=3)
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
    return Text(f"{short(pen.names.get(area.owner, f'seat {area.owner}'))}'s {area.label}", "dim")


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
