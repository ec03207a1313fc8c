"""Rectangles of text, and the ways to put them together."""

from collections.abc import Iterable, Sequence
from textwrap import wrap

from rich.text import Text

Block = list[Text]
"""Lines from the top down."""


def width_of(block: Iterable[Text]) -> int:
    return max((line.cell_len for line in block), default=0)


def padded(line: Text, width: int) -> Text:
    return Text.assemble(line, " " * (width - line.cell_len))


def centered(block: Block, width: int | None = None) -> Block:
    width = max(width or 0, width_of(block))
    return [
        padded(Text.assemble(" " * ((width - line.cell_len) // 2), line), width) for line in block
    ]


def raised(block: Block, height: int) -> Block:
    """With empty lines on top, so that it stands on the floor of a taller space."""
    return [Text()] * (height - len(block)) + block


def beside(blocks: Sequence[Block], gap: int) -> Block:
    """Side by side, with their tops level."""
    widths = [width_of(block) for block in blocks]
    lines = []
    for row in range(max(map(len, blocks), default=0)):
        parts: list[Text | str] = []
        for block, width in zip(blocks, widths, strict=True):
            line = block[row] if row < len(block) else Text()
            parts += [line, " " * (width - line.cell_len + gap)]
        lines.append(Text.assemble(*parts[:-1]))
    return lines


def above(blocks: Iterable[Block], gap: int) -> Block:
    """One under the other."""
    lines = [line for block in blocks if block for line in (*[Text()] * gap, *block)]
    return lines[gap:]


def shelves(blocks: Iterable[Block], width: int, gap: int) -> list[list[Block]]:
    """The blocks in their order, as many to a shelf as fit."""
    found: list[list[Block]] = []
    room = 0
    for block in blocks:
        needed = width_of(block)
        if not found or needed > room:
            found.append([])
            room = width
        found[-1].append(block)
        room -= needed + gap
    return found


def flowed(words: Iterable[Text], width: int, gap: int = 1) -> Block:
    """Like a paragraph, but no item is ever broken."""
    return [beside(shelf, gap)[0] for shelf in shelves(([word] for word in words), width, gap)]


def wrapped(text: str, width: int, style: str = "", indent: str = "") -> Block:
    lines = wrap(text, max(width, 8), subsequent_indent=indent, break_on_hyphens=False)
    return [Text(line, style) for line in lines]
