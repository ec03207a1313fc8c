"""A number for every action that a game's notation can write."""

import operator
from collections.abc import Sequence
from math import prod
from typing import Any

from .._actions.action import Action
from .._actions.words import Word
from .._basics.errors import IllegalAction, quoted
from .._rules.game import Game
from .._rules.table import Table
from ._refusing import inexpressible

MOST_ACTIONS = 1_000_000


class Numbering:
    """Counts through the kinds of action as declared, and their fields like an odometer."""

    def __init__(self, game: Game, tables: Sequence[Table]) -> None:
        self._name = game.name
        self._wheels = _wheels(game, tables)
        self._spans: dict[type[Action], range] = {}
        self.count = 0
        for kind, wheels in self._wheels.items():
            size = prod(map(len, wheels.values()))
            self._spans[kind] = range(self.count, self.count + size)
            self.count += size
        if self.count > MOST_ACTIONS:
            reason = f"it has {self.count:,} different actions, and the limit is {MOST_ACTIONS:,}"
            raise inexpressible(game.name, reason)
        self._numbers: dict[Action, int] = {}
        self._actions: dict[int, Action] = {}

    def number(self, action: Action) -> int:
        if (number := self._numbers.get(action)) is None:
            number = self._numbers[action] = self._counted(action)
        return number

    def action(self, number: Any) -> Action:
        if type(number) is not int:
            number = self._whole(number)
        if (action := self._actions.get(number)) is None:
            action = self._actions[number] = self._spelled(number)
        return action

    def _counted(self, action: Action) -> int:
        if type(action) not in self._wheels:
            raise IllegalAction(f"{quoted(action)} is not an action of this game", "unreadable")
        index = 0
        for field, text in action._notation.spelled(vars(action)).items():
            wheel = self._wheels[type(action)][field]
            if text not in wheel:
                reason = f"in {action}, the field {field!r} is outside its declared range"
                raise inexpressible(self._name, reason)
            index = index * len(wheel) + wheel.index(text)
        return self._spans[type(action)][index]

    def _spelled(self, number: int) -> Action:
        for kind, span in self._spans.items():
            if number in span:
                index, fields = span.index(number), {}
                for field, wheel in reversed(self._wheels[kind].items()):
                    index, place = divmod(index, len(wheel))
                    fields[field] = kind._notation.words[field].read(wheel[place])
                return kind(**fields)
        raise self._no_such(number)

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
    """For each kind of action, the values that each field turns through."""
    wheels: dict[type[Action], dict[str, list[str]]] = {kind: {} for kind in game.actions}
    unbounded = []
    for kind in wheels:
        for field, word in kind._notation.words.items():
            if (texts := spellings(word, tables)) is None:
                unbounded.append(f"{kind.__name__}.{field}")
            else:
                wheels[kind][field] = texts
    if unbounded:
        reason = f"these fields of its actions have no fixed range: {', '.join(unbounded)}"
        advice = "pk.Number(least, most) and pk.OneOf(...) give one"
        raise inexpressible(game.name, f"{reason}; {advice}")
    return wheels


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
