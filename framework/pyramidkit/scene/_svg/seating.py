"""Arranges the areas as on a real table: theirs across, the shared between, and yours nearest."""

from math import ceil

import attrs

from ..._basics.memo import Memo
from .._model import Area, Scene, Spot, folded
from .board import board
from .graph import graph
from .markup import Box, above, beside, flowed, line_of_text, padded, shrunk, tag, wrapped
from .printed import is_tall, is_wide
from .row import field, row
from .spots import name_of
from .tray import tray

_GAP, _PADDING = 10, 6
_WIDE = 520  # from here on, the lesser areas go beside the main one
_SIDE, _NARROW_SIDE = 190, 84
_LARGEST = 112  # a place of a board
_AIDS = {"swatch", "die"}  # drawn smaller than the pieces
_SMALLEST_DIE = 42
_SQUEEZE = 0.7  # the least scale at which a panel can still be read
_MANY = 18  # a row of more spots than this fills the table
_FEW = 4  # more areas of other seats than this are a crowd, which sits closer

_insides: Memo[Box] = Memo(1_000)


def table(scene: Scene, room: float) -> Box:
    shared = [area for area in scene.areas if area.owner is None]
    owned = [_closed_up(area) for area in scene.areas if area.owner is not None]
    theirs = [area for area in owned if area.owner != scene.seat]
    yours = [area for area in owned if area.owner == scene.seat]
    main = max(filter(_fills_table, shared), key=_weight, default=None)
    if main is None and len(theirs) > _FEW:
        # The crowd comes last, as it grows and shrinks, and may not all be in sight on a phone.
        unit: float = 40 if room < _WIDE else 50
        first = sorted([*shared, *yours], key=lambda area: area.layout != "row")
        return above([_panels(scene, first, room, unit), _crowd(scene, theirs, room, unit)], _GAP)
    if main is None:
        unit = 56 if room < _WIDE else 68 if scene.real_time else 84
        if any(map(_is_sorted_by_size, shared)):  # a bank takes much of the room
            unit *= 0.72
        # In real time they keep to one line, so that what lies below them keeps still.
        share = (room + _GAP) / len(theirs) - _GAP if scene.real_time and theirs else room
        far = _panels(scene, theirs, room, unit * (0.7 if yours else 0.85), max(share, 70))
        near = _panels(scene, yours, room, unit * 1.2)
        return above([far, _between(scene, shared, room, unit), near], _GAP)
    mains = [area for area in shared if area is main or (main.is_board and area.is_board)]
    shared = [area for area in shared if not any(area is each for each in mains)]
    return _around(scene, mains, shared, yours, theirs, room)


def _around(
    scene: Scene,
    mains: list[Area],
    shared: list[Area],
    yours: list[Area],
    theirs: list[Area],
    room: float,
) -> Box:
    """The lesser areas go beside the main one if it leaves them room, and else below it."""
    theirs = sorted(map(_counted, theirs), key=lambda area: area.owner or 0)
    lesser, main = [*theirs, *shared, *yours], mains[0]
    if room >= _WIDE and lesser and len(mains) == 1 and not (main.is_board and is_wide(main)):
        if len(lesser) <= _FEW + 1:
            side = _column(scene, lesser, _SIDE, 50)
            middle = _main(scene, main, room - side.width - 2 * _GAP, room)
        else:
            middle = _main(scene, main, room - _SIDE - 3 * _GAP, room)
            width = min(room - middle.width - 2 * _GAP, 2 * _SIDE)
            parts = [_crowd(scene, theirs, width, 36), _panels(scene, [*shared, *yours], width, 42)]
            side = above(parts, _GAP)
        return beside([middle, side], 2 * _GAP, align=0.5)
    if room < _WIDE and 0 < len(lesser) <= _FEW and len(mains) == 1 and is_tall(main):
        return _around_tall(scene, main, [*theirs, *shared], yours, room)
    # What is played from lies nearest to the board, and must be on a phone's screen with it.
    held = [area for area in yours if "card" in _shapes(area)]
    rest = [area for area in (*shared, *yours) if not any(area is each for each in held)]
    is_full = room < _WIDE and len(lesser) >= _FEW
    share = room if room < _WIDE else (room + _GAP) / min(len(mains), 2) - _GAP
    high = room * (0.6 if is_full and held else 1)
    middle = flowed((_main(scene, area, share, high) for area in mains), room, _GAP, align=0.5)
    if not is_full and len(theirs) <= _FEW:
        return above([middle, _band(scene, [*held, *rest, *theirs], room)], _GAP)
    below = _panels(scene, held, room, 42), _band(scene, [*rest, *theirs], room, 28)
    return above([middle, *below], _GAP / 2)


def _around_tall(scene: Scene, main: Area, far: list[Area], yours: list[Area], room: float) -> Box:
    """A phone lacks height, so what can goes beside a tall board. Yours needs room for a finger."""
    gap = _GAP / 2
    middle = _main(scene, main, room - (_NARROW_SIDE + gap) * bool(far), room)
    spare = room - middle.width - gap
    aside, below = ([*far, *yours], []) if spare > _NARROW_SIDE + gap else (far, yours)
    if aside:
        middle = beside([middle, _column(scene, aside, spare, 24 if below else 30)], gap, align=0.5)
    return above([middle, _band(scene, below, room)], gap)


def _band(scene: Scene, areas: list[Area], room: float, largest: int = 40) -> Box:
    """Panels under a board. They shrink to keep to one line, as a second would shrink the board."""
    for unit in range(largest, 27, -6):
        if len(wrapped((_inside(scene, area, room, unit) for area in areas), room, _GAP)) < 2:
            return _panels(scene, areas, room, unit)
    wide = room / _SQUEEZE
    # Yours may be played from, so it keeps room for a finger.
    weights = [1.6 if area.owner is not None and area.owner == scene.seat else 1 for area in areas]
    share = (wide + _GAP) / min(sum(weights), _FEW + 0.6) - _GAP
    pairs = zip(areas, weights, strict=True)
    insides = [_inside(scene, area, share * weight, 24 * weight) for area, weight in pairs]
    return shrunk(_in_lines(scene, areas, insides, wide), room)


def _counted(area: Area) -> Area:
    """Beside a board, a hidden hand is one back with a count."""
    if not all(spot == Spot(spot.stack) for spot in area.spots):
        return area
    figures = [figure for spot in area.spots for figure in spot.stack]
    if not all(figure.shape == "hidden" for figure in figures):
        return area
    return attrs.evolve(area, spots=tuple(Spot((each,)) for each in folded(figures)))


def _fills_table(area: Area) -> bool:
    if area.layout == "row":
        numbered = len(area.spots) > 1 and all(spot.label for spot in area.spots)
        return numbered or len(area.spots) > _MANY
    return (
        area.layout == "graph"
        or area.is_board
        or (len(area.spots) > _MANY and not _is_sorted_by_size(area))
    )


def _is_sorted_by_size(area: Area) -> bool:
    """Whether it is a bank's tray, with a column for each size of pyramid."""
    return area.layout == "grid" and not area.is_board and all(s.column < 3 for s in area.spots)


def _weight(area: Area) -> tuple[bool, int]:
    return area.layout == "graph", len(area.spots)


def _main(scene: Scene, area: Area, room: float, whole: float) -> Box:
    """The ``whole`` width is all that tells of the screen: narrow ones are high."""
    if area.is_board or area.layout == "grid":
        tallest = whole * 1.25 if whole < _WIDE else max(whole * 0.66, 560)
        box = board(scene, area, room, tallest, _LARGEST)
    elif area.layout == "graph":
        box = graph(scene, area, min(room, 640), 50 if room >= 420 else 36)
    else:
        box = field(scene, area, room, room / 15 if room >= _WIDE else 34)
    return _named(scene, area, box)


def _between(scene: Scene, areas: list[Area], room: float, unit: float) -> Box:
    """In real time nothing may move from under a finger, so a pile has its room from the start."""
    pile = next(filter(_holds_pieces, areas), None) if scene.real_time else None
    if pile is None:
        return _panels(scene, areas, room, unit)
    at = areas.index(pile)
    before, after = (_panels(scene, some, room, unit) for some in (areas[:at], areas[at + 1 :]))
    middle = _pile(scene, pile, room, unit)
    if after.width and middle.width + after.width + _GAP <= room:
        return above([before, beside([middle, after], _GAP)], _GAP)
    return above([before, middle, after], _GAP)


def _pile(scene: Scene, area: Area, room: float, unit: float) -> Box:
    width, height = unit * 1.8, unit * 3.1
    box = shrunk(row(scene, area, room, unit * 1.1, height - unit / 4), room, height)
    height = box.height if scene.over else height  # it has done growing
    box = padded(box, width, height, align=1)
    floor = tag(
        "ellipse",
        cx=box.width / 2,
        cy=height - unit * 0.14,
        rx=width / 2,
        ry=unit * 0.17,
        fill_opacity=0.09,
    )
    box = Box(box.width, height + 2, floor + box.markup)
    return _named(scene, area, above([box, _label(scene, area, room)]))


def _holds_pieces(area: Area) -> bool:
    return area.layout == "row" and _shapes(area) <= {"pyramid"}


def _shapes(area: Area) -> set[str]:
    return {figure.shape for spot in area.spots for figure in spot.stack}


def _panels(scene: Scene, areas: list[Area], room: float, unit: float, share: float = 0) -> Box:
    """Panels in lines, none wider than its ``share``."""
    insides = [_inside(scene, area, share or room, unit) for area in areas]
    return _in_lines(scene, areas, insides, room)


def _in_lines(scene: Scene, areas: list[Area], insides: list[Box], room: float) -> Box:
    """The panels of one line are equally high."""
    in_order, lines = iter(areas), []
    for line in wrapped(insides, room, _GAP):
        height = max(box.height for box in line)
        lines.append(beside([_panel(scene, next(in_order), box, 0, height) for box in line], _GAP))
    return above(lines, _GAP)


def _crowd(scene: Scene, areas: list[Area], room: float, unit: float) -> Box:
    """Many seats' panels in columns, so that each keeps its place whatever the others hold."""
    if not areas:
        return Box(0, 0)
    gap = _GAP / 2
    most = max(int((room + gap) // (unit * 2.6 + gap)), 1)
    columns = ceil(len(areas) / ceil(len(areas) / most))
    width = min((room + gap) / columns - gap, unit * 5)
    is_one_kind = len({area.label for area in areas}) == 1
    lines = []
    for start in range(0, len(areas), columns):
        line = areas[start : start + columns]
        insides = [_inside(scene, area, width, unit * 0.77, brief=is_one_kind) for area in line]
        height = max(box.height for box in insides)
        pairs = zip(line, insides, strict=True)
        lines.append(beside([_panel(scene, area, box, width, height) for area, box in pairs], gap))
    return above(lines, gap, align=0)


def _closed_up(area: Area) -> Area:
    """A seat's own tray as a row, since most of its places would be empty."""
    if not _is_sorted_by_size(area):
        return area
    spots = (spot for spot in area.spots if spot.stack or spot.visitors or spot.key)
    return attrs.evolve(area, layout="row", spots=tuple(spots))


def _column(scene: Scene, areas: list[Area], room: float, unit: float) -> Box:
    """Panels one above the other, equally wide."""
    insides = [_inside(scene, area, room, unit) for area in areas]
    width = max(box.width for box in insides)
    pairs = zip(areas, insides, strict=True)
    return above((_panel(scene, area, box, width, 0) for area, box in pairs), _GAP)


def _inside(scene: Scene, area: Area, room: float, unit: float, *, brief: bool = False) -> Box:
    """Most panels are as they were a move ago, so each is remembered by all that it depends on."""
    if area.is_board:
        return _fresh_inside(scene, area, room, unit, brief)
    marked = [key for key in scene.marked if any(key in spot._picks for spot in area.spots)]
    setting = scene.seat, scene.real_time, *((each.seat, each.name) for each in scene.players)
    key = (
        area._ground,
        *(spot._exact for spot in area.spots),
        setting,
        (*marked,),
        room,
        unit,
        brief,
    )
    return _insides.get(key) or _insides.keep(key, _fresh_inside(scene, area, room, unit, brief))


def _fresh_inside(scene: Scene, area: Area, room: float, unit: float, brief: bool) -> Box:
    room -= 2 * _PADDING
    if _shapes(area) & _AIDS:
        unit = max(unit * 0.75, _SMALLEST_DIE if "die" in _shapes(area) else 0)
    pieces = _laid_out(scene, area, room, unit)
    box = above([_label(scene, area, room, brief=brief), pieces])
    return padded(box, box.width + 2 * _PADDING, box.height + 2 * _PADDING)


def _panel(scene: Scene, area: Area, inside: Box, width: float, height: float) -> Box:
    box = padded(inside, width, height)
    plate = tag("rect", width=box.width, height=box.height, rx=12, fill_opacity=0.055)
    return _named(scene, area, Box(box.width, box.height, plate + box.markup))


def _laid_out(scene: Scene, area: Area, room: float, unit: float) -> Box:
    if area.is_board:
        return board(scene, area, room, unit * 9, unit * 1.1)
    if area.layout == "grid":
        return tray(scene, area, room, unit * 1.1)
    return (graph if area.layout == "graph" else row)(scene, area, room, unit)


def _title(scene: Scene, area: Area) -> str:
    if area.owner is None:
        return area.label[:1].upper() + area.label[1:]
    whose = "Your" if area.owner == scene.seat else f"{name_of(scene, area.owner)}\u2019s"
    return f"{whose} {area.label}"


def _label(scene: Scene, area: Area, room: float, *, brief: bool = False) -> Box:
    title = name_of(scene, area.owner) if brief and area.owner is not None else _title(scene, area)
    return line_of_text(title, 12, room, font_weight=600, opacity=0.75, aria_hidden="true")


def _named(scene: Scene, area: Area, box: Box) -> Box:
    title = _title(scene, area)
    markup = tag("g", box.markup, role="group", aria_label=title, data_area=area.name)
    return Box(box.width, box.height, markup)
