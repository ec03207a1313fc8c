"""How a pointer makes an action: the picks that follow from its fields."""

from collections.abc import Iterator, Mapping, Sequence
from string import Formatter
from typing import Any, NamedTuple

from .._boards.board import OnePlace
from .._pieces import Piece
from ..scene import Button, Figure
from .fields import Field
from .notation import Notation
from .words import Mark, OneOf, SeatWord, Several, WayWord, Word, said


class Pick(NamedTuple):
    """One tap."""

    text: str
    means: str = "anything"
    """What it is meant to tap: a ``button``, a ``place`` if there is one, or ``anything``."""
    fuller: str = ""
    """What to put on a button whose text is also a key in the scene."""
    area: str | None = None
    """The zone that it is in, if its field says."""
    prompt: str = ""
    field: str = ""
    in_any_order: bool = False
    button: Button | None = None


class Picking:
    """The picks of one kind of action."""

    def __init__(
        self, notation: Notation, fields: Mapping[str, Field], opens_with: str, button: str
    ) -> None:
        self.opens_with = opens_with
        self._words, self._fields, self.button = notation.words, fields, button
        self._verb = notation.verbs[0] if notation.verbs else ""
        zones = [field._zone for field in fields.values() if field._zone]
        self.needs_table = bool(zones)
        # A pick in a zone also stands for the fields that chose the zone.
        self._unpicked = {name for zone in zones for name in zone._needs}
        self._unpicked |= {name for name, field in fields.items() if field._is_suggested}
        self._unpicked |= {name for _, name, _, _ in Formatter().parse(opens_with + button) if name}

    def of(
        self, action: Any, table: Any, seat: int, names: Sequence[str] | None, is_legal: bool
    ) -> list[Pick]:
        """What a field's own taps are can be asked only of an action that is legal now."""
        marks: list[Pick] = []
        by_field: list[list[Pick]] = []
        for name, word in self._words.items():
            if name in self._unpicked:
                continue
            if is_legal and (taps := self._taps(name, action, table, seat)) is not None:
                by_field.append(taps)
            elif not isinstance(word, Mark):
                by_field.append([*self._for_field(name, action, table, seat, names)])
            elif getattr(action, name):
                # First, or the plain action would have to wait to see whether the mark follows.
                marks.insert(0, _button(word._button))
        if self.button:
            by_field.insert(1, [_button(action._in_words(self.button, seat, names))])
        if self.opens_with:
            marks.insert(0, _button(action._in_words(self.opens_with, seat, names)))
        picks = [*marks, *(pick for each in by_field for pick in each)]
        return picks or [_button(str(action))]

    def _taps(self, name: str, action: Any, table: Any, seat: int) -> list[Pick] | None:
        if (field := self._fields.get(name)) is None or field._taps is None:
            return None
        if (places := field._taps._given(table, {"seat": seat, **vars(action)})) is None:
            return None
        return [
            Pick(place, prompt=field._ask[min(index, len(field._ask) - 1)], field=name)
            for index, place in enumerate(places)
        ]

    def _for_field(
        self, name: str, action: Any, table: Any, seat: int, names: Sequence[str] | None
    ) -> Iterator[Pick]:
        word: Word = self._words[name]
        field, values, unordered = self._fields.get(name), [getattr(action, name)], False
        if isinstance(word, Several):
            unordered, values, word = bool(word.counts), values[0], word.each
        zone, asks = None, field._ask if field else ("",)
        if field and field._zone and table is not None:
            zone = field._zone._given(table, {"seat": seat, **vars(action)})
        for index, value in enumerate(values):
            prompt = asks[min(index, len(asks) - 1)]
            if isinstance(zone, OnePlace):
                if not index:
                    yield Pick(zone._place, area=zone.name, prompt=self._first_prompt(name))
                if (button := zone._button_for(value)) is None:
                    continue
                pick = _button(button.key)._replace(button=button)
            elif isinstance(word, WayWord):
                right, up = value.direction
                figure = Figure("pyramid", value.value, size=2, facing=value.value)
                pick = _button(value.value)._replace(
                    button=Button(value.value, figure, 1 + right, 1 - up)
                )
            elif zone is not None:
                pick = Pick(zone._key_for(value) or word.write(value), area=zone.name)
            elif isinstance(word, SeatWord):
                text = said(word, value, names)
                pick = Pick(text, "button", f"{text} ({word.write(value)})")
            elif type(word).in_words not in (Word.in_words, OneOf.in_words):
                text = word.in_words(value)  # a game's own word, which has a way to be said
                pick = Pick(text, "button", f"{text} ({word.write(value)})")
            elif isinstance(value, Piece):
                pick = Pick(word.write(value))
            else:
                text = word.write(value)
                pick = Pick(text, "place", f"{self._verb or name} {text}")
            yield pick._replace(prompt=prompt, field=name, in_any_order=unordered)

    def _first_prompt(self, name: str) -> str:
        """The words that ask for the place that a field's zone is on."""
        zone = self._fields[name]._zone
        needed = (
            self._fields[need] for need in (zone._needs if zone else ()) if need in self._fields
        )
        return next((field._ask[0] for field in needed), "")


def _button(text: str) -> Pick:
    return Pick(text, "button", f"{text} now")
