"""What is written on one place of a board."""

from collections.abc import Sequence
from typing import NamedTuple

import attrs
from rich.text import Text

from pyramidkit.scene import Area, Figure, Spot

from .blocks import Block, flowed, width_of
from .faces import face
from .figures import ARROWS, Pen, Zoom, chip, mark, pointed
from .paints import painted
from .rows import folded, guest

_WAYS = ("west", "northwest", "southwest", "north", "south", "northeast", "southeast", "east")
_SIDES = ("west", "north", "south", "east")
_ROADS = "   ┘ ┐│┤ ─└┴┌┬├┼"  # several ways out in one sign


class Size(NamedTuple):
    """The least size of a place."""

    width: int
    height: int
    line: int = 0
    """How long a line of pieces may grow, if that is not the width."""
    is_brief: bool = False
    """Whether to write arrows as one sign, and to leave out the slopes of pyramids."""
    most: int = 99
    """Of more pieces than this, the lower ones are only counted."""


class Places:
    def __init__(self, area: Area, pen: Pen) -> None:
        self._pen, self._small = pen, attrs.evolve(pen, zoom=Zoom.SMALL)
        self._is_named = area.layout == "graph"
        self.has_cards = any(each.shape == "card" for spot in area.spots for each in spot.stack)
        visitors = {(v.owner, v.text) for spot in area.spots for v in spot.visitors}
        # Where all of a seat's visitors are alike, the seat's sign says everything.
        self._signs_suffice = len(visitors) == len({owner for owner, _ in visitors} - {None})

    def contents(self, spot: Spot, size: Size) -> Block:
        flag, stack = Text(self._pen.flag(spot.key), "bold"), [*folded(spot.stack)]
        head = self._head(spot, size)
        if spot.vacant or (
            self.has_cards and not (stack or spot.visitors or self._sign(spot, size))
        ):
            return [Text.assemble(head or ("·", "dim"), flag)]
        if stack and stack[0].shape == "card" and size.height > 1 and not stack[0].key:
            return [head] * bool(head) + self._card(
                stack[0], self._pieces(stack[1:], spot, size), flag, size
            )
        sign = self._sign(spot, size)
        if size.height == size.most == 1 and len(stack) == 1 and spot.visitors and not head:
            # One sign stands where the flag would, so that no column grows as visitors come.
            (first, *others), under = spot.visitors, chip(stack[0], self._small)
            return [
                Text.assemble(under, "+" if others or first.owner is None else mark(first.owner))
            ]
        if size.height == 1:
            pieces = self._pieces(stack, spot, size) or [sign or Text("" if head else "·", "dim")]
            parts = [flag, *pieces] if head and not spot.arrows else [*pieces, flag]
            return [Text.assemble(head, *parts)]
        if self._is_named:
            return self._named(spot, stack, head, sign, flag, size)
        return self._standing(spot, stack, [each for each in (head, sign) if each], flag, size)

    def _named(
        self, spot: Spot, stack: list[Figure], head: Text, sign: Text, flag: Text, size: Size
    ) -> Block:
        """Its name, over its pieces. It takes no more room than it needs, as lines pass near."""
        if not spot.arrows:
            head, flag = Text.assemble(head, Text(flag.plain.strip(), "bold")), Text()
        if stack and size.height > 2:
            return [
                head,
                *self._standing(
                    spot, stack, [sign] * bool(sign), flag, size._replace(height=size.height - 1)
                ),
            ]
        if len(stack) == 1 and not (spot.visitors or size.is_brief or size.width < 7):
            pieces = [self._top(stack[0], size._replace(width=0))]
        else:
            pieces = self._pieces(stack, spot, size)
        *upper, last = self._lines(pieces, size) or [sign]
        lines = [head, *upper, Text.assemble(last, flag if flag.plain.strip() else "")]
        if not spot.outline:
            return [line for line in lines if line]
        return lines + [Text()] * (size.height - len(lines))

    def _standing(
        self, spot: Spot, stack: list[Figure], signs: list[Text], flag: Text, size: Size
    ) -> Block:
        """The top piece, and under it the others: one on the other if there is room for that."""
        if not stack:
            floor = self._lines([*self._pieces([], spot, size), *signs], size)
            return [flag, *(floor or [Text()])]
        count = len(stack) if len(stack) < size.height and size.width >= 9 else 1
        top, *under = (self._top(each, size) for each in reversed(stack[-count:]))
        balance = " " * (flag.cell_len if size.width > 9 else 0)
        rest = self._pieces(stack[:-count], spot, size._replace(most=size.most - 1))
        floor = self._lines(rest, size) + flowed(signs, size.line or size.width)
        return [Text.assemble(balance, top, flag), *under, *(floor or [Text()] * (not under))]

    def _card(self, card: Figure, pieces: list[Text], flag: Text, size: Size) -> Block:
        """What it is stands in its top edge. A low card has its pieces in its bottom edge."""
        words, lines = Text.assemble(face(card), flag.plain.strip()), self._lines(pieces, size)
        inner = max(size.width - 2, words.cell_len, width_of(lines))
        foot = lines.pop() if lines and size.height == 2 else Text()
        lines = [Text()] * (size.height - 2 - len(lines)) + lines

        def edge(left: str, text: Text, fill: str, right: str) -> Text:
            return Text.assemble(left, text, fill * (inner - text.cell_len), right)

        sides = (edge("│", line, " ", "│") for line in lines)
        return [edge("╭", words, "─", "╮"), *sides, edge("╰", foot, "─", "╯")]

    def _head(self, spot: Spot, size: Size) -> Text:
        name = Text(spot.label if self._is_named else "", self._pen.emphasis(spot.key))
        if not spot.outline and name.style == "dim":
            name.style = "bold"
        ways = [way for way in _WAYS if way in spot.arrows]
        arrows = "".join(ARROWS[way] for way in ways)
        if size.is_brief and self._pen.ascii:  # it has no such signs
            arrows = arrows if size.most > 1 or spot.stack else ""
        elif size.is_brief and len(ways) > 1 and set(ways) <= set(_SIDES):
            arrows = _ROADS[sum(1 << bit for bit, way in enumerate(_SIDES) if way in ways)]
        owner = "" if spot.owner is None or not self._is_named else mark(spot.owner)
        return Text.assemble(owner, name, arrows)

    def _sign(self, spot: Spot, size: Size) -> Text:
        if spot.blocked:
            return Text("▒" * min(size.width, 3), "dim")
        return Text.assemble(painted(spot.mark or spot.color or "", spot.color), style="italic")

    def _top(self, figure: Figure, size: Size) -> Text:
        if figure.facing != "upright":
            return pointed(figure, self._pen)
        return chip(figure, self._pen if size.width >= 9 else self._small, slopes=not size.is_brief)

    def _pieces(self, stack: Sequence[Figure], spot: Spot, size: Size) -> list[Text]:
        """A stack from the bottom up, and then the visitors."""
        pen = self._small
        pieces = [
            pointed(each, pen) if each.facing != "upright" else chip(each, pen) for each in stack
        ]
        pieces += [
            Text.assemble(mark(each.owner), str(each.count) if each.count != 1 else "")
            if self._signs_suffice and each.owner is not None and not each.key
            else guest(each if each.owner is None else attrs.evolve(each, facing="upright"), pen)
            for each in spot.visitors
        ]
        if (hidden := len(pieces) - size.most) > 0 and len(pieces) > 1:
            return [Text(f"+{hidden}", "bold"), *pieces[hidden:]]
        return pieces

    def _lines(self, pieces: list[Text], size: Size) -> Block:
        """The first pieces are on the lowest line, as they are in the stack."""
        return flowed(pieces, size.line or size.width, gap=0)[::-1]
