"""A whole scene on a page: the areas packed beside the players, the notes and the story."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import attrs
from rich.text import Text

from pyramidkit.scene import Area, Scene

from .blocks import Block, above, beside, centered, flowed, padded, shelves, width_of, wrapped
from .boards import draw_board
from .figures import Pen, Zoom
from .graphs import draw_graph
from .grids import draw_grid
from .players import player_line, player_list, roster, seated, short
from .rows import draw_row, is_pile, shortened
from .steady import Steady

_LAYOUTS = {"row": draw_row, "grid": draw_grid, "graph": draw_graph}
_GAP = 2
_PILE_WIDTH = 8
_LEAST_STORY = 3
_NARROWEST = 20  # a sidebar
_WIDEST = 76  # a table, unless it has a board that is wider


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
_BOARD_PLANS = (
    *(_Plan(Zoom.LARGE, layout=layout) for layout in ("board", "wide board")),
    *(_Plan(Zoom.SMALL, tallest=1, layout=layout) for layout in ("wide board", "full")),
    *(_Plan(Zoom.LIST, tallest=0, layout=layout) for layout in ("wide board", "full")),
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
        plans: Sequence[_Plan] = _CROWD_PLANS if len(scene.players) > _FEW else _PLANS
        if boards := _parted(scene)[0]:  # any but a grid needs all the width that it can get
            plans = _BOARD_PLANS[any(area.layout != "grid" for area in boards) :]
        for index in range(min(self._plan, len(plans) - 1), len(plans)):
            self._plan = index
            zoom, airy, tallest, layout = plans[index]
            draw = _PAGES[layout]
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


def _with_board(
    scene: Scene, story: Sequence[str], pen: Pen, width: int, height: int, *, wide: bool = False
) -> tuple[Block, bool]:
    """The board has the left of the screen, and all else makes way for it."""
    side = max(_columns(width)[1] - 5 * wide, _NARROWEST)
    if (room := width - side - _GAP) < 30:
        return [], False
    boards, lesser = _parted(scene)
    small = attrs.evolve(pen, zoom=min(pen.zoom, Zoom.SMALL), tallest=1)
    panel, rest = _sidebar(scene, lesser, small, side, height)
    under = _packed([_area(area, small, room) for area in rest], room, small)
    if (left := _boards(boards, pen, room, height - len(under))) is None:
        return [], False
    left += under
    left[0] = padded(left[0], min(room, _WIDEST))
    panel = above([panel, _story(story, side, height - len(panel) - 1)], gap=1)
    page = beside([left, panel], _GAP)
    return page, len(page) <= height and width_of(page) <= width


def _parted(scene: Scene) -> tuple[list[Area], list[Area]]:
    """The boards that all share, and the other areas, as they are shown beside those."""
    boards = [area for area in scene.areas if area.is_board and area.owner is None]
    others = (area for area in scene.areas if not (area.is_board and area.owner is None))
    return boards, [shortened(area) if boards else area for area in others]


def _sidebar(
    scene: Scene, areas: list[Area], pen: Pen, width: int, height: int
) -> tuple[Block, list[Area]]:
    """The players, the notes and some areas; and the areas for which that leaves no room."""
    notes, room = _notes(scene, width), height - _LEAST_STORY - 1
    blocks = [_area(area, pen, width) for area in areas]
    panel = above([player_list(scene, width) + notes, above(blocks, gap=0)], gap=1)
    if len(panel) <= room and width_of(panel) <= width:
        return panel, []
    theirs = [a for a in areas if a.owner not in (None, scene.seat) and not _is_board(a)]
    panel, rest = seated(scene, theirs, pen, width) + notes, []
    for area, block in zip(areas, blocks, strict=True):
        if not any(area is each for each in theirs):
            if width_of(block) <= width and len(panel) + len(block) <= room:
                panel += block
            else:
                rest.append(area)
    return panel, rest


def _boards(areas: list[Area], pen: Pen, width: int, height: int) -> Block | None:
    """Side by side, if there are several."""
    share = (width + _GAP) // max(len(areas), 1) - _GAP
    blocks = [draw_board(area, pen, share, height) for area in areas]
    return None if None in blocks else beside([block for block in blocks if block], _GAP)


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
    side = max(_NARROWEST, min(width // 3 - 1, 40))
    return min(width - side - _GAP, _WIDEST), side


def _full_width(
    scene: Scene, story: Sequence[str], pen: Pen, width: int, height: int
) -> tuple[Block, bool]:
    players = flowed((player_line(scene, each) for each in scene.players), width, gap=3)
    boards, lesser = _parted(scene)
    notes = flowed(_notes(scene, width), width, gap=3) if boards else _notes(scene, width)
    table = _packed([_area(area, pen, width) for area in lesser], width, pen)
    if (board := _boards(boards, pen, width, height - len(players + notes + table) - 1)) is None:
        return [], False
    page = players + notes + board + table
    fits = len(page) < height and width_of(page) <= width
    told = _story(story, width, max(1, min(height - len(page), _LEAST_STORY)))
    return [*page, *[Text()] * (height - len(page) - len(told)), *told], fits


_PAGES: dict[str, Callable[[Scene, Sequence[str], Pen, int, int], tuple[Block, bool]]] = {
    "sidebar": _with_sidebar,
    "roster": _with_roster,
    "board": _with_board,
    "wide board": partial(_with_board, wide=True),
    "full": _full_width,
}


def _is_board(area: Area) -> bool:
    return area.layout == "graph" or area.is_board


def _packed(blocks: list[Block], width: int, pen: Pen) -> Block:
    rows = (beside(shelf, 2 * _GAP) for shelf in shelves(blocks, width, 2 * _GAP))
    return above(rows, gap=int(pen.airy))


def _area(area: Area, pen: Pen, width: int) -> Block:
    if area.is_board:  # a seat's own, which has no height to keep to
        pens = (attrs.evolve(pen, zoom=zoom) for zoom in reversed(Zoom) if zoom <= pen.zoom)
        block = next(filter(None, (draw_board(area, each, width, 20) for each in pens)))
    else:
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
    lines = [
        line
        for note in scene.notes
        for line in wrapped(f"{note.label}: {note.text}", width, indent=" ")
    ]
    # Facings are typed as they are on the table, however that is turned on the screen.
    for area in (area for area in scene.areas if area.turns % 4):
        lying = (each.facing != "upright" for spot in area.spots for each in spot.stack)
        if any(lying) or any(button.row is not None for button in scene.buttons):
            lines.append(Text(f"north is {'↑→↓←'[area.turns % 4]}", "bold"))
    return lines


def _story(story: Sequence[str], width: int, height: int) -> Block:
    """As many of the latest lines as fit, the very latest standing out."""
    lines: Block = []
    for line in reversed(story):
        told = wrapped(line, width, "dim" if lines else "", indent=" ")
        if len(lines) + len(told) > height:
            return lines or told[: max(height, 0)]
        lines = told + lines
    return lines
