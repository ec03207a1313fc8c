"""Pyramids, the sets that they come in, and other things that lie on a table."""

import re
from abc import abstractmethod
from collections.abc import Iterable
from enum import StrEnum
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import Any

from ._basics.errors import BadInput, quoted
from ._basics.values import Value
from .scene import Emblem, Figure
from .scene._model import WAYS


class Color(StrEnum):
    """The color of a pyramid. It says nothing about who owns it."""

    WHITE = "white"
    RED = "red"
    ORANGE = "orange"
    YELLOW = "yellow"
    GREEN = "green"
    CYAN = "cyan"
    BLUE = "blue"
    PURPLE = "purple"
    BLACK = "black"
    CLEAR = "clear"
    PINK = "pink"
    GRAY = "gray"

    @property
    def letter(self) -> str:
        """The letter that stands for this color in notation."""
        return _LETTERS[self]

    @property
    def opaque(self) -> bool:
        """Whether pyramids of this color hide what they cover."""
        return self in (WHITE, BLACK, GRAY)

    @classmethod
    def parse(cls, text: str) -> "Color":
        """The color with this name or letter, in any case."""
        if (color := _COLOR_WORDS.get(text.strip().lower())) is None:
            raise BadInput(f"{quoted(text)} is not a color")
        return color


WHITE, RED, ORANGE, YELLOW, GREEN, CYAN, BLUE, PURPLE, BLACK, CLEAR, PINK, GRAY = Color
SMALL, MEDIUM, LARGE = SIZES = (1, 2, 3)
SIZE_NAMES = {SMALL: "small", MEDIUM: "medium", LARGE: "large"}

_LETTERS = dict(zip(Color, "WROYGCBPKLIA", strict=True))
_COLOR_WORDS = {word: color for color in Color for word in (color.value, color.letter.lower())}
_COLOR_WORDS["grey"] = GRAY
_SIZE_WORDS = {word: size for size, name in SIZE_NAMES.items() for word in (name, str(size))}


class Facing(StrEnum):
    """Whether a pyramid stands, or which way it points as it lies. North is the top rank.

    Going through the class gives upright and the four straight ways. For all eight, go through
    :data:`pyramidkit.boards.COMPASS`.
    """

    UPRIGHT = "upright"
    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"
    NORTHEAST = "northeast"
    SOUTHEAST = "southeast"
    SOUTHWEST = "southwest"
    NORTHWEST = "northwest"

    @cached_property
    def direction(self) -> tuple[int, int]:
        """The step that it points along: so many files to the right, and so many ranks up."""
        return ("east" in self) - ("west" in self), ("north" in self) - ("south" in self)

    @classmethod
    def toward(cls, direction: tuple[int, int]) -> "Facing":
        """The way that points along a step of one square."""
        if direction not in _TOWARD:
            raise BadInput(f"no pyramid can point along {quoted(direction)}")
        return _TOWARD[direction]


_TOWARD = {each.direction: each for each in Facing}
_UPRIGHT = Facing.UPRIGHT
_ARROWS = dict(zip(Facing, ("", "^", ">", "v", "<", "^>", "v>", "v<", "^<"), strict=True))
# Released games offer "every facing", and their records count on there being five.
del Facing._member_names_[5:]
COMPASS = tuple(map(Facing, WAYS))


class Piece(Value):
    """Anything that a zone can hold. A subclass's annotations are its fields.

    Pieces have no identity: two that look alike are the same value, so nothing can track one
    that is hidden.
    """

    @abstractmethod
    def __str__(self) -> str:
        """The piece in notation."""

    def figure(self) -> Figure:
        """How to draw the piece."""
        return Figure("marker", str(self), str(self))

    def back(self) -> "Hidden":
        """What shows when the piece is hidden. Pieces with one back can be mistaken."""
        return self._back

    def boxed(self) -> "Piece":
        """The piece as it lies in the box, whichever way it is turned now."""
        return self

    def order(self) -> Any:
        """The key that sorts pieces of this class in a hand."""
        return str(self)

    @cached_property
    def _notation(self) -> str:
        return str(self)

    @cached_property
    def _back(self) -> "Hidden":
        return Hidden(type(self).__name__.lower())

    @cached_property
    def _place(self) -> tuple[str, Any]:
        return type(self).__name__, self.order()


class Hidden(Piece):
    """Stands in a view for a piece that the seat cannot see."""

    kind: str

    def __str__(self) -> str:
        return "?"

    def figure(self) -> Figure:
        return Figure("hidden", f"hidden {self.kind}", "?", symbol=self.kind)

    def back(self) -> "Hidden":
        return self

    def order(self) -> str:
        return self.kind


class Pyramid(Piece):
    """A Looney pyramid. Its size is also its number of pips.

    >>> str(Pyramid(RED, SMALL)), Pyramid.parse("large blue").size
    ('R1', 3)
    """

    color: Color
    size: int
    facing: Facing = Facing.UPRIGHT

    def __attrs_post_init__(self) -> None:
        if self.color not in _LETTERS or self.size not in SIZES or self.facing not in _ARROWS:
            raise BadInput(f"there is no such pyramid as {self!r}")
        # The first of its kind is the one that everybody gets, so it must have the exact types.
        vars(self).update(color=Color(self.color), size=int(self.size), facing=Facing(self.facing))

    @classmethod
    def parse(cls, text: str) -> "Pyramid":
        """The upright pyramid written as ``R1``, ``small red`` or ``red small``, in any case."""
        words = re.findall(r"[a-z]+|\S", text.lower())
        if len(words) == 2:
            for color, size in (words, reversed(words)):
                if color in _COLOR_WORDS and size in _SIZE_WORDS:
                    return cls(_COLOR_WORDS[color], _SIZE_WORDS[size])
        raise BadInput(f"{quoted(text)} is not a pyramid; write one like R1 or 'small red'")

    @property
    def name(self) -> str:
        """The pyramid in words: "small red"."""
        return f"{SIZE_NAMES[self.size]} {self.color}"

    def turned(self, facing: Facing) -> "Pyramid":
        """The same pyramid, facing another way."""
        return Pyramid(self.color, self.size, facing)

    def __str__(self) -> str:
        return self._text

    @cached_property
    def _text(self) -> str:
        return f"{self.color.letter}{self.size}{_ARROWS[self.facing]}"

    def figure(self) -> Figure:
        return self._figure

    @cached_property
    def _figure(self) -> Figure:
        lying = "" if self.facing is Facing.UPRIGHT else f" pointing {self.facing}"
        text = str(self.boxed())
        return Figure(
            "pyramid", self.name + lying, text, self.color.value, self.size, self.facing.value
        )

    def boxed(self) -> "Pyramid":
        return self if self.facing is _UPRIGHT else self.turned(_UPRIGHT)

    def order(self) -> tuple[int, int]:
        return list(Color).index(self.color), self.size


class Card(Piece):
    """A card with a word or two on it. Cards of one ``deck`` have the same back."""

    text: str
    deck: str = "card"
    pictured: tuple[Pyramid, ...] = ()
    """A stack that the card shows, from the bottom up."""

    def __str__(self) -> str:
        return self.text

    def figure(self) -> Figure:
        emblems = tuple(Emblem(each.size, each.color.value) for each in self.pictured)
        return Figure("card", f"{self.deck} {self.text}", self.text, emblems=emblems)

    def back(self) -> Hidden:
        return Hidden(self.deck)


class Marker(Piece):
    """A coin, a stone or any other token."""

    text: str
    color: Color | None = None

    def __attrs_post_init__(self) -> None:
        vars(self).update(color=self.color and Color(self.color))

    def __str__(self) -> str:
        return self.text

    def figure(self) -> Figure:
        return Figure("marker", self.text, self.text, self.color and self.color.value)


@lru_cache(maxsize=256)
def _trios(colors: tuple[Color, ...]) -> tuple[Pyramid, ...]:
    return tuple(Pyramid(color, size) for color in colors for size in SIZES)


def trios(*colors: Color) -> list[Pyramid]:
    """A small, a medium and a large pyramid in each of the colors."""
    return list(_trios(colors))


def stashes(*colors: Color) -> list[Pyramid]:
    """Five trios in each of the colors."""
    return [pyramid for color in colors for pyramid in _trios((color,)) * 5]


def pips(pyramids: Iterable[Pyramid]) -> int:
    """The pips on the pyramids, added up."""
    return sum([pyramid.size for pyramid in pyramids])


in_order = attrgetter("_place")
"""A sort key for pieces of any mix of classes."""
