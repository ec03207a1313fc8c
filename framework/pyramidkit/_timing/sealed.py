"""Choosing at the same time, in secret."""

from collections.abc import Callable, Iterable
from typing import Any, Self

from .._actions.action import Action
from .._basics.errors import IllegalAction
from .._equipment.chance import Chance
from .arbiter import Arbiter


class Sealed(Arbiter):
    """In each round, every seat that has a legal action chooses one in secret.

    When the last has chosen, the choices are revealed and applied in seat order, and then the
    table's ``end_round`` is called. Settle clashes between choices there: each was legal on
    the table as it stood before any was applied.
    """

    sealed = True

    _choices: dict[int, Action | None]
    _flat_containers = ("_choices",)

    def __init__(self) -> None:
        self._choices = {}

    def active(self, table: Any) -> tuple[int, ...]:
        return tuple(s for s in table.seats if s not in self._choices and table.can(s))

    def submit(self, table: Any, seat: int, action: Action) -> None:
        self._choices[seat] = action
        if not self.active(table):
            self._reveal(table)

    def _catch_up(self, table: Any, is_over: Callable[[], bool]) -> None:
        if self._choices and table._seats_out:
            self._choices = {
                s: each for s, each in self._choices.items() if s not in table._seats_out
            }
            if self._choices and not self.active(table):
                self._reveal(table)

    def _reveal(self, table: Any) -> None:
        choices, self._choices = self._choices, {}
        for chooser in sorted(choices):
            if (choice := choices[chooser]) and chooser not in table._seats_out:
                table._reveal(chooser, choice)
                choice.apply(table, chooser)
        self.moves += 1
        table.end_round()

    def refusal(self, seat: int) -> IllegalAction:
        if seat in self._choices:
            return IllegalAction("you have chosen; wait for the others", "already-chosen")
        return super().refusal(seat)

    def seen_from(self, seat: int | None) -> Self:
        twin = self.copy()
        twin._choices = {s: each if s == seat else None for s, each in self._choices.items()}
        return twin

    def guess(self, table: Any, chance: Chance) -> None:
        for seat, choice in self._choices.items():
            if choice is None and (actions := table.legal_actions(seat)):
                self._choices[seat] = chance.choice(actions)

    def data(self) -> Any:
        choices = {seat: self._choices[seat] or "?" for seat in sorted(self._choices)}
        return {"moves": self.moves, "choices": choices}

    def badges(self, seat: int) -> Iterable[str]:
        if seat in self._choices:
            yield f"chose {choice}" if (choice := self._choices[seat]) else "has chosen"

    def describe(self) -> str:
        return "rounds in which everyone chooses in secret, and all choices are revealed at once"
