"""A scene in plain characters, for a rulebook that is read where there are no pictures."""

import re
from collections.abc import Collection, Iterator

from ..scene import Area, Chart, Figure, Scene, Spot
from ..scene._model import WAYS, folded, turned_way

LEGEND = (
    "In the sketches, `R3+B1` is a small blue on a large red, `R1>` lies pointing right and "
    "`R1^>` up and right, `#` is blocked, and `*` or brackets mark the places in question."
)
_ROOM = 76, 22
_ARROWS = dict(zip(WAYS, ("^", "^>", ">", "v>", "v", "<v", "<", "<^"), strict=True))


def sketch(scene: Scene) -> list[str]:
    """The scene's lines."""
    lines = [line for area in scene.areas for line in _area(area, scene.marked)]
    return lines + [f"{note.label}: {note.text}" for note in scene.notes]


def _area(area: Area, marked: Collection[str]) -> Iterator[str]:
    label = area.label + ("" if area.owner is None else f" of seat {area.owner}")
    if area.is_board or (area.layout == "grid" and area.spots):
        yield from [f"{label}:"] if label else []
        yield from _board(area, marked)
    elif any(spot.visitors for spot in area.spots):
        yield f"{label}:"
        yield from (f"  {_spot(spot)}" for spot in area.spots)
        labels = {spot.key: spot.label for spot in area.spots}
        if links := ["-".join(labels.get(key, key) for key in link) for link in area.links]:
            yield f"  links: {', '.join(links)}"
    else:
        yield f"{label}: {'  '.join(filter(None, map(_spot, area.spots))) or 'empty'}"


def _board(area: Area, marked: Collection[str]) -> Iterator[str]:
    spots = area.turned().spots
    for line, is_even in (99, True), (99, False), (9, False):
        contents = [
            _place(spot, spot.key in marked, area.layout == "graph", line) for spot in spots
        ]
        widest = max(len(each) for lines in contents for each in lines) if is_even else 3
        least = widest, 1 + (area.layout == "graph")
        if (chart := Chart(area, contents, _ROOM, least=least, ascii=True)).size[0] <= _ROOM[0]:
            break
    yield from (f"  {''.join(run.text for run in row)}".rstrip() for row in chart.rows())
    if area.turns % 4 and any(each.facing != "upright" for spot in spots for each in spot.stack):
        yield f"  north is {_ARROWS[turned_way('north', area.turns)]}"
    places: dict[str, list[str]] = {}
    for spot in spots:
        for each in (each for each in spot.visitors if each.owner is not None):
            places.setdefault(_whose(each.owner) + _figure(each, upright=True), []).append(
                spot.label
            )
    yield from (f"  {who} on {' '.join(where)}" for who, where in sorted(places.items()))


def _place(spot: Spot, is_marked: bool, is_named: bool, line: int) -> list[str]:
    """Its name and arrows, if it has any, above its pieces, in lines of about so many signs."""
    beside = (_figure(each) for each in spot.visitors if each.owner is None)
    pieces = " ".join(filter(None, (_stack(spot), *beside)))
    sign = "#" if spot.blocked else "*" if is_marked else spot.mark or spot.color or ""
    lines = re.findall(rf".{{1,{line}}}(?=[+ ]|$)|[+ ]?[^+ ]+", pieces) or [sign or "."]
    lines = [f"[{each}]" if is_marked and pieces else f" {each} " for each in lines]
    arrows = [_ARROWS[way] for way in WAYS if way in spot.arrows]
    joint = " " * any(arrow[1:] for arrow in arrows)
    head = f"{spot.label if is_named else ''} {joint.join(arrows)}".strip()
    if is_named and not (pieces or sign) and (spot.vacant or not spot.outline):
        return [head]
    return [head, *map(str.strip, lines)] if is_named else [head] * bool(head) + lines


def _spot(spot: Spot) -> str:
    text = f"{spot.label}={_stack(spot)}" if spot.label else _stack(spot)
    for owner in dict.fromkeys(each.owner for each in spot.visitors):
        figures = (_figure(each, upright=True) for each in spot.visitors if each.owner == owner)
        text += f"; {_whose(owner)}{' '.join(figures)}"
    return text


def _stack(spot: Spot) -> str:
    return "+".join(map(_figure, folded(spot.stack)))


def _figure(figure: Figure, *, upright: bool = False) -> str:
    arrow = "" if upright else _ARROWS.get(figure.facing, "")
    return f"{figure.text or '?'}{arrow}{f' x{figure.count}' if figure.count > 1 else ''}"


def _whose(owner: int | None) -> str:
    return "" if owner is None else f"seat {owner} has "
