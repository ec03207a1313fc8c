"""SVG elements, and boxes of them that can be set side by side."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape
from typing import NamedTuple

# XML cannot hold these at all, not even escaped.
_UNWRITABLE = re.compile("[\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


def safe(words: str) -> str:
    return escape(_UNWRITABLE.sub(" ", words))


@lru_cache(maxsize=4096)
def number(value: float) -> str:
    return f"{round(value, 2) + 0.0:g}"  # adding turns -0 into 0


def tag(name: str, inside: str = "", /, **attributes: str | float | None) -> str:
    """An element. ``stroke_width`` is written ``stroke-width``, and ``class_`` as ``class``."""
    written = "".join(map(_attribute, attributes, attributes.values()))
    return f"<{name}{written}>{inside}</{name}>" if inside else f"<{name}{written}/>"


@lru_cache(maxsize=8192)
def _attribute(key: str, value: str | float | None) -> str:
    if value is None:
        return ""
    name = key.rstrip("_").replace("_", "-")
    return f' {name}="{safe(value) if isinstance(value, str) else number(value)}"'


def moved(markup: str, x: float, y: float) -> str:
    return markup and f'<g transform="translate({number(x)} {number(y)})">{markup}</g>'


def outline(*corners: tuple[float, float]) -> str:
    """The path around the corners."""
    return "M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in corners) + "Z"


def text(words: str, x: float, y: float, size: float, **attributes: str | float | None) -> str:
    """Words centered on ``x``, with the middle of their capitals at ``y``."""
    return words and tag("text", safe(words), x=x, y=y + size * 0.36, font_size=size, **attributes)


@lru_cache(maxsize=1024)
def text_width(words: str, size: float) -> float:
    """A generous guess, since the font is the reader's."""
    wide = sum(c in "MWmw@" or unicodedata.east_asian_width(c) in "WF" for c in words)
    return size * (0.6 * len(words) + 0.45 * wide)


def broken(words: str, size: float, room: float) -> list[str]:
    """The words in lines that fit the room. A word is only parted if it must be."""
    lines = [""]
    for word in words.split(" "):
        if text_width(joined := f"{lines[-1]} {word}".lstrip(" "), size) <= room + 0.01:
            lines[-1] = joined
            continue
        lines += [""] * bool(lines[-1])
        for sign in word:
            if lines[-1] and text_width(lines[-1] + sign, size) > room + 0.01:
                lines.append("")
            lines[-1] += sign
    return lines


class Box(NamedTuple):
    """A drawing with its top left corner at 0, 0."""

    width: float
    height: float
    markup: str = ""

    def at(self, x: float, y: float) -> str:
        return moved(self.markup, x, y) if x or y else self.markup


def line_of_text(words: str, size: float, room: float, **attributes: str | float | None) -> Box:
    """Words that would not fit are set smaller, or on several lines. None is ever cut off."""
    lines = [words]
    if text_width(words, size) > room:
        if text_width(words, size * 0.85) <= room:
            size = room / text_width(words, 1)
        else:
            longest = max(text_width(word, 1) for word in words.split(" "))
            size = max(min(size * 0.9, room / (longest or 1)), size * 0.55)
            lines = broken(words, size, room)
    width = max(text_width(line, size) for line in lines)
    markup = "".join(
        text(line, width / 2, size * (0.75 + 1.1 * index), size, **attributes)
        for index, line in enumerate(lines)
    )
    return Box(width, size * (0.4 + 1.1 * len(lines)), markup)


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
