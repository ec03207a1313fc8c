"""Words: how a field of each type is written in notation, and read back."""

import re
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb
from typing import Annotated, Any, get_args, get_origin

from .._basics.errors import BadInput, either, quoted
from .._basics.plain import choices_of
from .._boards.board import Board
from .._boards.geometry import Square
from .._boards.grid import Grid
from .._boards.tableau import Tableau
from .._pieces import COMPASS, Card, Color, Facing, Marker, Piece, Pyramid, in_order, trios

# What phones and word processors make of a hyphen, and what editors put before a first line.
TYPOGRAPHY = str.maketrans({"\u2013": "-", "\u2014": "-", "\u2212": "-", "\ufeff": None})
# Controls, marks of writing direction, and surrogates. Unlike isprintable(), on every Python.
_UNPRINTABLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff]"
)
_A_SEAT = re.compile(r"\{seat([0-9]{1,3})\}")


class Word(ABC):
    """The notation of one field. Choose one with ``field: Annotated[type, word]``."""

    pattern = r"\S+"
    """A regular expression for the word, with no capturing group. Case is ignored."""

    @abstractmethod
    def read(self, text: str) -> Any:
        """The value that ``text`` spells. Raises :class:`BadInput` if there is none."""

    def write(self, value: Any) -> str:
        """The one spelling that we use for the value."""
        return str(value)

    def in_words(self, value: Any) -> str:
        """The value as a sentence has it: "small red" for ``R1``. ``{seat0}`` is that player."""
        name = getattr(value, "name", None) if isinstance(value, Piece) else None
        return name if isinstance(name, str) else self.write(value)

    def values(self, table: Any) -> Sequence[Any] | None:
        """Every value that the field can ever have on such a table; None if unbounded."""
        return None


class Number(Word):
    """A whole number. Give its bounds if you know them, so that actions can be numbered."""

    pattern = r"-?[0-9]{1,9}"

    def __init__(self, least: int | None = None, most: int | None = None) -> None:
        self._range = None if least is None or most is None else range(least, most + 1)

    def read(self, text: str) -> int:
        return int(text)

    def values(self, table: Any) -> Sequence[int] | None:
        return self._range


class OneOf(Word):
    """One of some values, each spelled as its ``str`` or as its keyword.

    A value may have several keywords, as in ``OneOf(S=1, small=1)``. The first is written in
    notation, and the first of more than one letter is said in sentences.
    """

    def __init__(self, *values: Any, **spelled: Any) -> None:
        spellings = {str(value): value for value in values} | spelled
        self._values = {text.casefold(): value for text, value in spellings.items()}
        self._texts: dict[Any, str] = {}
        for text, value in spellings.items():
            self._texts.setdefault(value, text)
        self._said = {value: text for text, value in reversed(spelled.items()) if text[1:]}
        if any(" " in text for text in spellings):
            self.pattern = ".+?"

    def read(self, text: str) -> Any:
        if text.casefold() not in self._values:
            raise BadInput(f"{quoted(text)} is not {either(self._texts.values())}")
        return self._values[text.casefold()]

    def write(self, value: Any) -> str:
        return self._texts.get(value, str(value))

    def in_words(self, value: Any) -> str:
        return self._said.get(value) or super().in_words(value)

    def values(self, table: Any) -> Sequence[Any]:
        return list(self._texts)


class Mark(Word):
    """A sign that is there for true, and left out for false.

    With a pointer, a player first presses a button that says ``button``, or else the sign.
    """

    def __init__(self, sign: str, button: str = "") -> None:
        self._sign, self._button = sign, button or sign
        self.pattern = f"(?:{re.escape(sign)})?"

    def read(self, text: str) -> bool:
        return bool(text)

    def write(self, value: bool) -> str:
        return self._sign if value else ""

    def values(self, table: Any) -> Sequence[bool]:
        return False, True


class Name(Word):
    """A name of the player's choosing: one word of up to 40 characters, in any case."""

    def read(self, text: str) -> str:
        name = text.translate(TYPOGRAPHY).casefold().capitalize()
        # The few letters whose capitals do not fold back would spoil the round trip.
        if (
            not 0 < len(name) <= 40
            or _UNPRINTABLE.search(name)
            or name != name.casefold().capitalize()
        ):
            raise BadInput(f"{quoted(text)} is not a name of up to 40 printable characters")
        return name


class Spelled(Name):
    """A field that is spelled as the game offers it; a plain ``str`` otherwise like a name."""

    def exact(self, text: str) -> str:
        """The text as it is, if it can be a name."""
        self.read(text)
        return text

    def as_offered(self, text: str, offered: Iterable[Any]) -> str:
        alike = [each for each in map(str, offered) if each.casefold() == text.casefold()]
        return text if text in alike else next(iter(alike), self.read(text))


class _PlaceWord(Spelled):
    pattern = r"-?[0-9]+, ?-?[0-9]+|[^\W_]+"

    def read(self, text: str) -> str:
        return sys.intern(text.replace(" ", ""))

    def exact(self, text: str) -> str:
        return self.read(text)

    def values(self, table: Any) -> Sequence[str] | None:
        boards = [zone for zone in table.zones() if isinstance(zone, Board)]
        if any(isinstance(board, Tableau) for board in boards):
            return None
        return list(dict.fromkeys(place for board in boards for place in board._geometry.looks))


Place = Annotated[Square, _PlaceWord()]
"""The type of a field that is a place on any board, spelled as the board spells it."""


class _CellWord(_PlaceWord):
    def values(self, table: Any) -> None:
        return None


Cell = Annotated[Square, _CellWord()]
"""The type of a field that is a cell for a tile to lie on, such as ``2,-1``."""


class WayWord(OneOf):
    """Upright or one of the eight ways, which a pointer picks from a compass rose."""

    def __init__(self) -> None:
        ways = (Facing.UPRIGHT, *COMPASS)
        letters = ("U", "N", "NE", "E", "SE", "S", "SW", "W", "NW")
        super().__init__(
            **dict(zip(letters, ways, strict=True)), **{way.value: way for way in ways}
        )

    def in_words(self, value: Facing) -> str:
        return value.value


Way = Annotated[Facing, WayWord()]
"""The type of a field that is a facing: ``U`` for upright, ``N``, ``NE`` and so on."""


class SeatWord(Word):
    """A seat, as ``seat0``. A bare number would leave open whether it counts from 0 or 1."""

    pattern = r"seat [0-9]+|[^\s,]+"

    def __init__(self, nobody: str | None = None) -> None:
        self._nobody = nobody

    def read(self, text: str) -> int | None:
        if found := re.fullmatch(r"seat ?([0-9]{1,3})", text, re.IGNORECASE):
            return int(found[1])
        if self._nobody is not None and text.casefold() == self._nobody.casefold():
            return None
        others = f", or {self._nobody}" if self._nobody else ""
        raise BadInput(f"{quoted(text)} is not a player; name one, such as seat0{others}")

    def write(self, value: int | None) -> str:
        return str(self._nobody) if value is None else f"seat{value}"

    def values(self, table: Any) -> Sequence[int | None]:
        return [*table.seats, *[None] * (self._nobody is not None)]


Seat = Annotated[int, SeatWord()]
"""The type of a field that is a seat. Players see it, and pick it, by name."""


Size = Annotated[int, OneOf(S=1, M=2, L=3, small=1, medium=2, large=3)]
"""The type of a field that is a size: ``S``, ``M`` or ``L``, and "small" in words."""


class Several(Word):
    """A tuple of values. With ``counts``, their order means nothing."""

    def __init__(self, each: Word, counts: Sequence[int] | None = None, joined: str = " ") -> None:
        self.each, self.counts, self._joined = each, counts, joined
        joint = rf"(?: ?(?:,|{re.escape(joined)}) ?| )"
        self.pattern = f"(?:{each.pattern})(?:{joint}(?:{each.pattern}))*"
        self._one = rf"(?i)(?!{joint})({each.pattern})(?:{joint}|$)"

    def read(self, text: str) -> tuple[Any, ...]:
        read = self.each.exact if isinstance(self.each, Spelled) else self.each.read
        return self.arranged(map(read, re.findall(self._one, text)))

    def as_offered(self, values: tuple[Any, ...], offered: Any) -> tuple[Any, ...]:
        if not isinstance(self.each, Spelled):
            return values
        singles = offered.values if self.counts else {each for group in offered for each in group}
        return self.arranged(self.each.as_offered(each, singles) for each in values)

    def arranged(self, values: Iterable[Any]) -> tuple[Any, ...]:
        return tuple(sorted(values, key=self._rank) if self.counts else values)

    def write(self, value: Sequence[Any]) -> str:
        return self._joined.join(map(self.each.write, value))

    def values(self, table: Any) -> Sequence[Any] | None:
        if not self.counts or (each := self.each.values(table)) is None:
            return None
        return _groups_of(self.arranged(each), self.counts)

    def _rank(self, value: Any) -> Any:
        if isinstance(value, Piece):
            return in_order(value)
        return value if type(value) is int else self.each.write(value)


@lru_cache(maxsize=16)
def _groups_of(values: tuple[Any, ...], counts: Sequence[int]) -> Sequence[tuple[Any, ...]] | None:
    if sum(comb(len(values) + count - 1, count) for count in counts) > 50_000:
        return None
    return [group for count in counts for group in combinations_with_replacement(values, count)]


class _ParsedWord(Word):
    """A kind of piece that reads itself."""

    pattern = r"[^\s,]+"

    def __init__(self, kind: Any) -> None:
        self._kind = kind

    def read(self, text: str) -> Any:
        return self._kind.parse(text)

    def values(self, table: Any) -> Sequence[Any]:
        pieces = dict.fromkeys((*table.box(), *table.pieces()))
        return [each for each in pieces if isinstance(each, self._kind)]


class _SquareWord(Word):
    pattern = r"[a-z][0-9]{1,2}"

    def read(self, text: str) -> Square:
        return Square(sys.intern(text.lower()))

    def values(self, table: Any) -> Sequence[Square]:
        grids = (zone for zone in table.zones() if isinstance(zone, Grid))
        return sorted({square for grid in grids for square in grid.squares})


class _PyramidWord(Word):
    pattern = r"[a-z]+ ?[0-9]|(?:small|medium|large) [a-z]+|[a-z]+ (?:small|medium|large)"

    def read(self, text: str) -> Pyramid:
        return Pyramid.parse(text)

    def values(self, table: Any) -> Sequence[Pyramid]:
        return trios(*Color)


class _ColorWord(OneOf):
    def read(self, text: str) -> Color:
        return Color.parse(text)


def word_for(kind: Any) -> Word:
    """The word for a field of this type. Raises TypeError, with advice, if there is none."""
    if get_origin(kind) is Annotated:
        inner, *notes = get_args(kind)
        words = [each for each in notes if isinstance(each, Word)]
        if inner == Seat | None and isinstance(notes[0], str):
            return SeatWord(notes[0])
        return words[0] if words else word_for(inner)
    if kind == Seat | None:
        return SeatWord("nobody")
    if kind in _BY_TYPE:
        return _BY_TYPE[kind]
    if get_origin(kind) is tuple and get_args(kind)[1:] == (...,):
        return Several(word_for(get_args(kind)[0]))
    if isinstance(kind, type) and issubclass(kind, Piece) and hasattr(kind, "parse"):
        return _ParsedWord(kind)
    if (choices := choices_of(kind)) is not None:
        return OneOf(*choices)
    name = getattr(kind, "__name__", kind)
    word = {bool: 'pk.Mark("*")'}.get(kind, "a pk.Word of your own")
    if kind in (Card, Marker, Piece):
        word = "pk.OneOf(*the_pieces)"
    raise TypeError(f"{name} has no notation; write Annotated[{name}, {word}]")


_BY_TYPE: dict[Any, Word] = {
    Square: _SquareWord(),
    Pyramid: _PyramidWord(),
    Color: _ColorWord(*Color),
    int: Number(),
    str: Spelled(),
}


def seat_name(seat: int, names: Sequence[str] | None = None) -> str:
    """What to call a seat."""
    return names[seat] if names and seat < len(names) and names[seat] else f"seat {seat}"


def said(word: Word, value: Any, names: Sequence[str] | None) -> str:
    """A field's value in words, with the players called by ``names``."""
    if isinstance(word, Several):
        return either([said(word.each, each, names) for each in value], "and")
    if isinstance(word, SeatWord) and value is not None:
        return seat_name(value, names)
    if not has_own_words(word):
        return word.in_words(value)
    return _A_SEAT.sub(lambda found: seat_name(int(found[1]), names), word.in_words(value))


def has_own_words(word: Word) -> bool:
    return type(word).in_words not in (Word.in_words, OneOf.in_words)
