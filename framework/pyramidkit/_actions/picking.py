"""How a pointer makes an action: the picks that follow from its fields."""

from collections.abc import Iterator, Mapping, Sequence
from string import Formatter
from typing import Any, NamedTuple

from .._boards.board import OnePlace
from .._pieces import Piece
from ..scene import Button, Figure
from .fields import Field
from .notation import Notation
from .words import Mark, SeatWord, Several, WayWord, Word, has_own_words, said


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
        self.needs_table = any(each._zone or each._taps for each in fields.values())
        self.askings = {name: each._asking for name, each in fields.items() if each._asking}
        """For the fields whose prompts depend on the table, what gives them."""
        # A pick in a zone also stands for the fields that chose the zone.
        self._unpicked = {name for zone in zones for name in zone._needs}
        self._unpicked |= {name for name, field in fields.items() if field._is_suggested}
        self._unpicked |= {name for _, name, _, _ in Formatter().parse(opens_with + button) if name}
        on_button = (fields.get(name or "") for _, name, _, _ in Formatter().parse(button))
        self._button_prompt = next((field._ask[0] for field in on_button if field), "")

    def first_field(self) -> str | None:
        """The field that the first pick is for, unless that is a button."""
        picked = (name for name in self._words if name not in self._unpicked)
        fields = (name for name in picked if not isinstance(self._words[name], Mark))
        first = None if self.opens_with else next(fields, None)
        return first if first and self.is_tapped_as_spelled(first) else None

    def is_tapped_as_spelled(self, name: str) -> bool:
        return name not in self._fields or self._fields[name]._taps is None

    def of(
        self,
        action: Any,
        table: Any,
        seat: int,
        names: Sequence[str] | None,
        prompts: Sequence[str] | None,
    ) -> tuple[Pick, ...]:
        """Only an action that is legal now has its own taps, and ``prompts`` from its askings."""
        is_legal, asked = prompts is not None, dict(zip(self.askings, prompts or (), strict=False))
        marks: list[Pick] = []
        by_field: list[list[Pick]] = []
        for name, word in self._words.items():
            if name in self._unpicked:
                continue
            if is_legal and (taps := self._taps(name, action, table, seat)) is not None:
                by_field.append(taps)
            elif not isinstance(word, Mark):
                picks = [*self._for_field(name, action, table, seat, names)]
                if name in asked:
                    picks[-1] = picks[-1]._replace(prompt=asked[name])
                by_field.append(picks)
            elif getattr(action, name):
                # First, or the plain action would have to wait to see whether the mark follows.
                marks.insert(0, _button(word._button))
        if self.button:
            button = _button(action._in_words(self.button, seat, names))
            by_field.insert(1, [button._replace(prompt=self._button_prompt)])
        if self.opens_with:
            marks.insert(0, _button(action._in_words(self.opens_with, seat, names)))
        return (*marks, *(pick for each in by_field for pick in each)) or (_button(str(action)),)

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
            elif isinstance(value, Piece):
                pick = Pick(word.write(value))
            elif isinstance(word, SeatWord) or has_own_words(word):
                text = said(word, value, names)
                pick = Pick(text, "button", f"{text} ({word.write(value)})")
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
