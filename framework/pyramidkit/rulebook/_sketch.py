"""A scene in plain characters, for a rulebook that is read where there are no pictures."""

from collections.abc import Collection, Iterator

from ..scene import Area, Figure, Scene, Spot

LEGEND = (
    "In the sketches, `R3+B1` is a small blue on a large red, `R1>` lies pointing right, and "
    "`*` or brackets mark the squares in question."
)
_ARROWS = {"north": "^", "east": ">", "south": "v", "west": "<"}


def sketch(scene: Scene) -> list[str]:
    """The scene's lines."""
    lines = [line for area in scene.areas for line in _area(area, scene.marked)]
    return lines + [f"{note.label}: {note.text}" for note in scene.notes]


def _area(area: Area, marked: Collection[str]) -> Iterator[str]:
    label = area.label + ("" if area.owner is None else f" of seat {area.owner}")
    if area.layout == "grid" and area.spots:
        yield from [f"{label}:"] if label else []
        yield from _grid(area, marked)
        places: dict[str, list[str]] = {}
        for spot in area.spots:
            for each in spot.visitors:
                places.setdefault(_whose(each.owner) + _figure(each), []).append(spot.label)
        yield from (f"  {who} on {' '.join(where)}" for who, where in sorted(places.items()))
    elif any(spot.visitors for spot in area.spots):
        yield f"{label}:"
        yield from (f"  {_spot(spot)}" for spot in area.spots)
        labels = {spot.key: spot.label for spot in area.spots}
        if links := ["-".join(labels.get(key, key) for key in link) for link in area.links]:
            yield f"  links: {', '.join(links)}"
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
            text = f"{_stack(spot) or ('*' if spot.key in marked else '.'):^{width}}"
            line += f"[{text}]" if spot.key in marked and spot.stack else f" {text} "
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
