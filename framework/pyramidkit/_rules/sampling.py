"""Picks one legal action without listing them all.

Any legal action may come up, but not each as often as the others, so this is only for search.
"""

from collections.abc import Callable
from math import floor
from random import Random
from typing import Any

from .._actions.action import Action
from .listing import Conditions, Picker, compile_picker, is_last_resort

_ORDERS = 256
_VALUES_OF_A_FIELD = 3  # a guess, so that a kind with more fields comes up more often


def any_kind_picker(conditions: Conditions) -> Picker:
    """A function that tries the kinds of action in a random order, until one is possible."""
    if sum(not is_last_resort(own) for own in conditions.values()) <= 1:
        return compile_picker(conditions)
    pickers = {kind: compile_picker({kind: own}) for kind, own in conditions.items()}
    wait = Random(0).expovariate

    def turn_of(kind: type[Action]) -> tuple[bool, float]:
        weight = _VALUES_OF_A_FIELD ** len(kind._notation.words)
        return is_last_resort(conditions[kind]), wait(weight)

    orders = [[pickers[kind] for kind in sorted(pickers, key=turn_of)] for _ in range(_ORDERS)]

    def pick(table: Any, seat: int, random: Callable[[], float]) -> Action | None:
        for picker in orders[floor(random() * _ORDERS)]:
            if (action := picker(table, seat, random)) is not None:
                return action
        return None

    return pick
