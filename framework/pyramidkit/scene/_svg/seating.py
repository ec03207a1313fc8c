"""Arranges the areas as on a real table: theirs across, the shared between, and yours nearest."""

from .._model import Area, Scene
from .graph import graph
from .grid import grid
from .markup import Box, above, beside, flowed, line_of_text, padded, shrunk, tag
from .row import row
from .spots import name_of

_GAP, _PADDING = 10, 6
_WIDE = 600  # from here on, the lesser areas go beside the main one
_SIDE = 190
_MANY = 18  # a row of more spots than this fills the table


def table(scene: Scene, room: float) -> Box:
    shared = [area for area in scene.areas if area.owner is None]
    theirs = [area for area in scene.areas if area.owner not in (None, scene.seat)]
    yours = [area for area in scene.areas if area.owner is not None and area.owner == scene.seat]
    main = max(filter(_fills_table, shared), key=_weight, default=None)
    if main is None:
        unit = 76 if room >= _WIDE else 56
        far = _panels(scene, theirs, room, unit * (0.7 if yours else 0.85))
        near = _panels(scene, yours, room, unit * 1.2)
        return above([far, _between(scene, shared, room, unit), near], _GAP)
    shared.remove(main)
    if room < _WIDE or len(scene.areas) == 1:
        lesser = _panels(scene, [*shared, *yours, *theirs], room, 40)
        return above([_main(scene, main, room), lesser], _GAP)
    side = above((_panel(scene, area, _SIDE, 48) for area in (*theirs, *shared, *yours)), _GAP)
    return beside([_main(scene, main, room - _SIDE - 2 * _GAP), side], 2 * _GAP, align=0.5)


def _fills_table(area: Area) -> bool:
    return area.layout == "graph" or bool(area.columns or area.rows) or len(area.spots) > _MANY


def _weight(area: Area) -> tuple[bool, int]:
    return area.layout == "graph", len(area.spots)


def _main(scene: Scene, area: Area, room: float) -> Box:
    unit = {"grid": 76, "graph": 44, "row": 56}[area.layout] if room >= 420 else 38
    box = _laid_out(scene, area, room, 60 if area.layout == "grid" and room < 420 else unit)
    return _named(scene, area, box)


def _between(scene: Scene, areas: list[Area], room: float, unit: float) -> Box:
    """In real time nothing may move from under a finger, so a pile has its room from the start."""
    pile = next(filter(_holds_pieces, areas), None) if scene.real_time else None
    if pile is None:
        return _panels(scene, areas, room, unit)
    height, at = unit * 3.4, areas.index(pile)
    box = padded(shrunk(row(scene, pile, room, unit * 1.25), room, height), unit * 2, height, 1)
    before, after = (_panels(scene, some, room, unit) for some in (areas[:at], areas[at + 1 :]))
    return above(
        [before, _named(scene, pile, above([box, _label(scene, pile, room)])), after], _GAP
    )


def _holds_pieces(area: Area) -> bool:
    shapes = {figure.shape for spot in area.spots for figure in spot.stack}
    return area.layout == "row" and shapes <= {"pyramid"}


def _panels(scene: Scene, areas: list[Area], room: float, unit: float) -> Box:
    return flowed((_panel(scene, area, room, unit) for area in areas), room, _GAP, align=0.5)


def _panel(scene: Scene, area: Area, room: float, unit: float) -> Box:
    """A lesser area on a tray, under its label."""
    room -= 2 * _PADDING
    inside = above([_label(scene, area, room), _laid_out(scene, area, room, unit)])
    box = padded(inside, inside.width + 2 * _PADDING, inside.height + 2 * _PADDING)
    tray = tag("rect", width=box.width, height=box.height, rx=12, fill_opacity=0.055)
    return _named(scene, area, Box(box.width, box.height, tray + box.markup))


def _laid_out(scene: Scene, area: Area, room: float, unit: float) -> Box:
    return {"grid": grid, "graph": graph, "row": row}[area.layout](scene, area, room, unit)


def _title(scene: Scene, area: Area) -> str:
    if area.owner is None:
        return area.label[:1].upper() + area.label[1:]
    whose = "Your" if area.owner == scene.seat else f"{name_of(scene, area.owner)}\u2019s"
    return f"{whose} {area.label}"


def _label(scene: Scene, area: Area, room: float) -> Box:
    title = _title(scene, area)
    return line_of_text(title, 12, room, font_weight=600, opacity=0.75, aria_hidden="true")


def _named(scene: Scene, area: Area, box: Box) -> Box:
    title = _title(scene, area)
    markup = tag("g", box.markup, role="group", aria_label=title, data_area=area.name)
    return Box(box.width, box.height, markup)
