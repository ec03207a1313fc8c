"""SVG elements, and boxes of them that can be set side by side."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

# XML cannot hold these at all, not even escaped.
_UNWRITABLE = re.compile("[\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


def safe(words: str) -> str:
    return escape(_UNWRITABLE.sub(" ", words))


def number(value: float) -> str:
    return f"{round(value, 2):g}"


def tag(name: str, inside: str = "", /, **attributes: str | float | None) -> str:
    """An element. ``stroke_width`` is written ``stroke-width``, and ``class_`` as ``class``."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="'
        f'{safe(value) if isinstance(value, str) else number(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{inside}</{name}>" if inside else f"<{name}{written}/>"


def moved(markup: str, x: float, y: float) -> str:
    return markup and f'<g transform="translate({number(x)} {number(y)})">{markup}</g>'


def outline(*corners: tuple[float, float]) -> str:
    """The path around the corners."""
    return "M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in corners) + "Z"


def text(words: str, x: float, y: float, size: float, **attributes: str | float | None) -> str:
    """Words centered on ``x``, with the middle of their capitals at ``y``."""
    return words and tag("text", safe(words), x=x, y=y + size * 0.36, font_size=size, **attributes)


def text_width(words: str, size: float) -> float:
    """A generous guess, since the font is the reader's."""
    wide = sum(c in "MWmw@" or unicodedata.east_asian_width(c) in "WF" for c in words)
    return size * (0.6 * len(words) + 0.45 * wide)


def shortened(words: str, size: float, room: float) -> str:
    if text_width(words, size) <= room:
        return words
    words = words[: int(room / size / 0.6)]
    while words and text_width(words + "…", size) > room:
        words = words[:-1]
    return words + "…"


class Box(NamedTuple):
    """A drawing with its top left corner at 0, 0."""

    width: float
    height: float
    markup: str = ""

    def at(self, x: float, y: float) -> str:
        return moved(self.markup, x, y) if x or y else self.markup


def line_of_text(words: str, size: float, room: float, **attributes: str | float | None) -> Box:
    words = shortened(words, size, room)
    width, height = text_width(words, size), size * 1.5
    return Box(width, height, text(words, width / 2, height / 2, size, **attributes))


def beside(boxes: Sequence[Box], gap: float = 0, align: float = 1) -> Box:
    """Boxes from left to right. ``align`` is 0 for level tops, and 1 for level bottoms."""
    height, x, markup = max((box.height for box in boxes), default=0), 0.0, ""
    for box in boxes:
        markup += box.at(x, (height - box.height) * align)
        x += box.width + gap
    return Box(max(x - gap, 0), height, markup)


def above(boxes: Iterable[Box], gap: float = 0, align: float = 0.5) -> Box:
    """Boxes from top to bottom. ``align`` is 0 for flush left, and 0.5 for centered."""
    boxes = [box for box in boxes if box.height]
    width, y, markup = max((box.width for box in boxes), default=0), 0.0, ""
    for box in boxes:
        markup += box.at((width - box.width) * align, y)
        y += box.height + gap
    return Box(width, max(y - gap, 0), markup)


def wrapped(boxes: Iterable[Box], room: float, gap: float = 0) -> list[list[Box]]:
    """The boxes in lines, each as full as the room allows."""
    lines: list[list[Box]] = []
    used = 0.0
    for box in boxes:
        if not lines or used + box.width > room + 0.01:
            lines.append([])
            used = 0
        lines[-1].append(box)
        used += box.width + gap
    return lines


def flowed(boxes: Iterable[Box], room: float, gap: float = 0, align: float = 1) -> Box:
    return above((beside(line, gap, align) for line in wrapped(boxes, room, gap)), gap)


def padded(box: Box, width: float, height: float, align: float = 0.5) -> Box:
    """The box in the middle of a larger one, or at its bottom if ``align`` is 1."""
    width, height = max(width, box.width), max(height, box.height)
    return Box(width, height, box.at((width - box.width) / 2, (height - box.height) * align))


def shrunk(box: Box, width: float, height: float = float("inf")) -> Box:
    """The box, scaled down if it would not fit."""
    if box.width <= width + 0.01 and box.height <= height + 0.01:
        return box
    scale = min(width / max(box.width, 1), height / max(box.height, 1))
    markup = tag("g", box.markup, transform=f"scale({scale:.3f})")
    return Box(box.width * scale, box.height * scale, markup)
