"""The ``row`` layout: spots from left to right, each standing on the floor of its shelf."""

from itertools import groupby

import attrs
from rich.text import Text

from pyramidkit.scene import Area, Figure, Spot

from .blocks import Block, above, beside, centered, flowed, raised, shelves, width_of
from .figures import Pen, Zoom, chip, mark, portrait, tagged
from .steady import HOLE

_SPREAD = 2
_COUNTABLE = 4
"""Stacks lower than this can be counted at a glance. Taller ones get their levels numbered."""


def draw_row(area: Area, pen: Pen, width: int) -> Block:
    if all(map(_is_empty, area.spots)):
        return [Text("-", "dim")]
    if _all_hidden(area) and len(area.spots) > 3 and pen.zoom < Zoom.LARGE:
        return [chip(attrs.evolve(area.spots[0].stack[0], count=len(area.spots)), pen)]
    standing = [spot for spot in area.spots if len(folded(spot.stack)) <= pen.tallest]
    lying = [
        _lying(spot, pen, width)
        for spot in area.spots
        if len(folded(spot.stack)) > pen.tallest and spot.key != HOLE
    ]
    keyed = any(spot.key in pen.keys for spot in area.spots)
    blocks = [_standing(spot, area, pen, keyed) for spot in standing]
    gap = 0 if _all_hidden(area) else 1
    ruled = any(spot.label and len(spot.stack) >= _COUNTABLE for spot in standing)
    lines = []
    for shelf in shelves(blocks, width - 3 * ruled, gap):
        height = max(map(len, shelf))
        ruler = [[Text(f"{level or '':>2}", "dim") for level in reversed(range(height))]] * ruled
        lines.append(beside([*ruler, *(raised(block, height) for block in shelf)], gap))
    lines += [beside(shelf, 2) for shelf in shelves(lying, width, 2)]
    return above(lines, gap=int(pen.airy))


def in_line(area: Area, pen: Pen) -> list[Text]:
    """Just what is there, as words that each end in a space or a flag."""
    hidden = [spot.stack[0] for spot in area.spots if _is_back(spot)]
    spots = [spot for spot in area.spots if not (_is_empty(spot) or _is_back(spot))]
    words = [
        Text.assemble(line, tagged(Text(pen.flag(spot.key), "bold"), spot.key))
        for spot in spots
        for line in _lying(spot, pen, 999)
    ]
    words += [Text.assemble(chip(each, pen), " ") for each in folded(tuple(hidden))]
    return words or [Text("- ", "dim")]


def is_pile(area: Area) -> bool:
    """Whether the area is one stack, which may grow tall."""
    return area.layout == "row" and [spot.key for spot in area.spots] == [area.name]


def shortened(area: Area) -> Area:
    """A pile of cards with only its top ones, and the number of the others."""
    cards = area.spots[0].stack if is_pile(area) else ()
    if len(cards) <= _SPREAD + 1 or any(each.shape != "card" or each.key for each in cards):
        return area
    stack = Figure("marker", "", f"+{len(cards) - _SPREAD}"), *cards[-_SPREAD:]
    return attrs.evolve(area, spots=(attrs.evolve(area.spots[0], stack=stack),))


def guest(figure: Figure, pen: Pen) -> Text:
    """A visitor, with the sign of its owner."""
    return Text.assemble("" if figure.owner is None else mark(figure.owner), chip(figure, pen))


def _all_hidden(area: Area) -> bool:
    return all(map(_is_back, area.spots))


def _is_empty(spot: Spot) -> bool:
    return not (spot.stack or spot.visitors or spot.label)


def _is_back(spot: Spot) -> bool:
    is_lone = [(each.shape, each.count) for each in spot.stack] == [("hidden", 1)]
    return is_lone and not (spot.visitors or spot.label or spot.key)


def _standing(spot: Spot, area: Area, pen: Pen, keyed: bool) -> Block:
    stack = folded(spot.stack)
    if len(stack) == 1:
        block = portrait(stack[0], pen, tall=keyed and pen.airy)
    else:
        block = [chip(figure, pen) for figure in reversed(stack)] or [Text("-", "dim")]
    block += flowed((guest(figure, pen) for figure in spot.visitors), 12)
    if any(each.label or each.mark for each in area.spots) or (not keyed and spot.key in pen.lit):
        block.append(Text(spot.label or spot.mark or pen.flag(spot.key), pen.emphasis(spot.key)))
    if keyed:
        block.append(_key(spot, pen))
    if spot.key == HOLE:
        return [Text(" " * width_of(block))] * min(len(block), 2)
    return [tagged(line, spot.key) for line in centered(block)]


def _lying(spot: Spot, pen: Pen, width: int) -> Block:
    """A spot on one line, with its stack from the bottom up."""
    label = Text(spot.label, pen.emphasis(spot.key))
    parts = [
        Text.assemble(_key(spot, pen), label, ":" if spot.label else ""),
        *(
            Text.assemble((_milestone(level), "dim"), chip(figure, pen))
            for level, figure in enumerate(folded(spot.stack), 1)
        ),
        *(Text.assemble(" ", guest(figure, pen)) for figure in spot.visitors),
    ]
    return [tagged(line, spot.key) for line in flowed(parts, width, gap=0)]


def _milestone(level: int) -> str:
    return f"({level})" if level % 5 == 0 else ""


def _key(spot: Spot, pen: Pen) -> Text:
    key = pen.keys.get(spot.key or "")
    return Text(f"[{key}]" if key else "", "bold")


def folded(stack: tuple[Figure, ...]) -> tuple[Figure, ...]:
    """Pieces that lie face down on each other are one figure with a count."""
    fewer: list[Figure] = []
    for is_hidden, run in groupby(stack, lambda each: each.shape == "hidden" and not each.key):
        figures = list(run)
        count = sum(figure.count for figure in figures)
        fewer += [attrs.evolve(figures[0], count=count)] if is_hidden else figures
    return tuple(fewer)
