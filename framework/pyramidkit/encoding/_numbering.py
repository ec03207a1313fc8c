"""A number for every action of a game."""

import operator
from collections.abc import Sequence
from itertools import accumulate
from math import prod
from typing import Any

from .._actions.action import Action
from .._actions.words import Word
from .._basics.errors import IllegalAction, quoted
from .._rules.game import Game
from .._rules.table import Table
from ._coders import Cells, Coder
from ._refusing import inexpressible

MOST_ACTIONS = 1_000_000
MOST_LISTED = 4096


class Numbering:
    """Counts through the kinds of action as declared, and their fields like an odometer.

    A kind that has too many actions for that, or no end of them, is numbered as it is listed:
    its first number is the first of that kind among the legal actions.
    """

    def __init__(self, game: Game, tables: Sequence[Table]) -> None:
        self._name = game.name
        self._wheels = _wheels(game, tables)
        self._spans: dict[type[Action], range] = {}
        self.count = 0
        for kind in game.actions:
            size = _size(self._wheels[kind]) if kind in self._wheels else MOST_LISTED
            self._spans[kind] = range(self.count, self.count + size)
            self.count += size
        self._numbers: dict[Action, int] = {}
        self._actions: dict[int, Action] = {}

    def numbers(self, legal: Sequence[Action]) -> list[int]:
        unused = {
            kind: iter(span) for kind, span in self._spans.items() if kind not in self._wheels
        }
        numbers = []
        for action in legal:
            kind = type(action)
            if (
                number := next(unused[kind], None) if kind in unused else self.number(action)
            ) is None:
                reason = f"more than {MOST_LISTED:,} actions {kind.usage()} are legal at once"
                raise inexpressible(self._name, reason)
            numbers.append(number)
        return numbers

    def number(self, action: Action, legal: Sequence[Action] = ()) -> int:
        if (number := self._numbers.get(action)) is not None:
            return number
        if type(action) not in self._spans:
            raise IllegalAction(f"{quoted(action)} is not an action of this game", "unreadable")
        if type(action) in self._wheels:
            return self._numbers.setdefault(action, self._counted(action))
        if action not in legal:
            message = f"{action} has a number only as one of the legal actions that are given"
            raise IllegalAction(message, "not-listed")
        return self.numbers(legal)[legal.index(action)]

    def action(self, number: Any, legal: Sequence[Action] = ()) -> Action:
        if type(number) is not int:
            number = self._whole(number)
        if (action := self._actions.get(number)) is not None:
            return action
        kind = next((kind for kind, span in self._spans.items() if number in span), None)
        if kind is None:
            raise self._no_such(number)
        index = self._spans[kind].index(number)
        if kind in self._wheels:
            return self._actions.setdefault(number, self._spelled(kind, index))
        if index >= len(listed := [each for each in legal if type(each) is kind]):
            message = f"{number} is legal action {index + 1} of the kind {kind.usage()}"
            raise IllegalAction(f"{message}, and there are {len(listed)}", "not-listed")
        return listed[index]

    def coder(self) -> Coder:
        """A 1 for an action's fixed number; for one that has none, a 1 for its kind."""
        sizes = (len(span) if kind in self._wheels else 1 for kind, span in self._spans.items())
        *firsts, size = accumulate(sizes, initial=0)
        starts = dict(zip(self._spans, firsts, strict=True))

        def cells(action: Action) -> Cells:
            kind = type(action)
            index = self._spans[kind].index(self.number(action)) if kind in self._wheels else 0
            return ((starts[kind] + index, 1),)

        return Coder((size,), cells)

    def _counted(self, action: Action) -> int:
        index = 0
        for field, text in action._notation.spelled(vars(action)).items():
            wheel = self._wheels[type(action)][field]
            if text not in wheel:
                reason = f"in {action}, the field {field!r} is outside its declared range"
                raise inexpressible(self._name, reason)
            index = index * len(wheel) + wheel.index(text)
        return self._spans[type(action)][index]

    def _spelled(self, kind: type[Action], index: int) -> Action:
        fields = {}
        for field, wheel in reversed(self._wheels[kind].items()):
            index, place = divmod(index, len(wheel))
            fields[field] = kind._notation.words[field].read(wheel[place])
        return kind(**fields)

    def _whole(self, number: Any) -> int:
        try:
            if not isinstance(number, bool):
                return operator.index(number)
        except TypeError:
            pass
        raise self._no_such(number)

    def _no_such(self, number: Any) -> IllegalAction:
        message = f"an action is a whole number from 0 to {self.count - 1}, not {quoted(number)}"
        return IllegalAction(message, "unreadable")


def _wheels(game: Game, tables: Sequence[Table]) -> dict[type[Action], dict[str, list[str]]]:
    """For each kind of action that can have fixed numbers, the values that each field takes."""
    wheels = {}
    for kind in game.actions:
        fields = {name: spellings(word, tables) for name, word in kind._notation.words.items()}
        if None not in fields.values():
            wheels[kind] = {name: texts or [] for name, texts in fields.items()}
    while sum(map(_size, wheels.values())) > MOST_ACTIONS:
        del wheels[max(wheels, key=lambda kind: _size(wheels[kind]))]
    return wheels


def _size(wheels: dict[str, list[str]]) -> int:
    return prod(map(len, wheels.values()))


def spellings(word: Word, tables: Sequence[Table]) -> list[str] | None:
    """Each value of a word in notation, or None if there is no end to them.

    They are sorted, shortest first, so that no set's order and no seed can move a number.
    """
    texts: set[str] = set()
    for table in tables:
        if (values := word.values(table)) is None or len(values) > MOST_ACTIONS:
            return None
        texts.update(map(word.write, values))
    return sorted(texts, key=lambda text: (len(text), text))
