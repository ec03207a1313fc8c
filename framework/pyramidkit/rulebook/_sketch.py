"""A scene in plain characters, for a rulebook that is read where there are no pictures."""

from collections.abc import Collection, Iterator

from ..scene import Area, Figure, Scene, Spot

_ARROWS = {"north": "^", "east": ">", "south": "v", "west": "<"}


def sketch(scene: Scene) -> list[str]:
    """The scene's lines. A stack reads from the bottom up; marked squares are in brackets."""
    lines = [line for area in scene.areas for line in _area(area, scene.marked)]
    return lines + [f"{note.label}: {note.text}" for note in scene.notes]


def _area(area: Area, marked: Collection[str]) -> Iterator[str]:
    label = area.label + ("" if area.owner is None else f" of seat {area.owner}")
    if area.layout == "grid" and area.spots:
        yield from [f"{label}:"] if label else []
        yield from _grid(area, marked)
        visited = [spot for spot in area.spots if spot.visitors]
        for owner in dict.fromkeys(each.owner for spot in visited for each in spot.visitors):
            places = (
                f"{_figure(each)} on {spot.label}"
                for spot in visited
                for each in spot.visitors
                if each.owner == owner
            )
            yield f"  {_whose(owner)}{', '.join(places)}"
    elif any(spot.visitors for spot in area.spots):
        yield f"{label}:"
        yield from (f"  {_spot(spot)}" for spot in area.spots)
    else:
        yield f"{label}: {'  '.join(filter(None, map(_spot, area.spots))) or 'empty'}"


def _grid(area: Area, marked: Collection[str]) -> Iterator[str]:
    cells = {(spot.row, spot.column): spot for spot in area.spots}
    width = max(len(_stack(spot) or ".") for spot in area.spots)
    rows, columns = (max(axis) + 1 for axis in zip(*cells, strict=True))
    if area.columns:
        yield ("    " + "".join(f" {each:^{width}} " for each in area.columns)).rstrip()
    for row in range(rows):
        line = f"{area.rows[row] if area.rows else '':>3} "
        for column in range(columns):
            spot = cells.get((row, column), Spot())
            text = f"{_stack(spot) or '.':^{width}}"
            line += f"[{text}]" if spot.key in marked else f" {text} "
        yield line.rstrip()


def _spot(spot: Spot) -> str:
    text = f"{spot.label}={_stack(spot)}" if spot.label else _stack(spot)
    for owner in dict.fromkeys(each.owner for each in spot.visitors):
        figures = (_figure(each, upright=True) for each in spot.visitors if each.owner == owner)
        text += f"; {_whose(owner)}{' '.join(figures)}"
    return text


def _stack(spot: Spot) -> str:
    return "+".join(map(_figure, spot.stack))


def _figure(figure: Figure, *, upright: bool = False) -> str:
    arrow = "" if upright else _ARROWS.get(figure.facing, "")
    return f"{figure.text or '?'}{arrow}{f' x{figure.count}' if figure.count > 1 else ''}"


def _whose(owner: int | None) -> str:
    return "" if owner is None else f"seat {owner} has "
