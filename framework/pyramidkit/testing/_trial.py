"""A trial: one match that the kit plays, kept in a form that can be played again."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, NamedTuple, Self, TypeVar

import attrs

from .._actions.action import Action
from .._engine.match import Match
from .._engine.starting import new_match
from .._rules.game import Game

T = TypeVar("T")


class Play(NamedTuple):
    seat: int
    action: Action


Step = Play | float
"""An action, or so many seconds of waiting. Rolls and draws follow from the seed."""


class Broken(Exception):
    """What a check found. ``then`` are further steps that show it."""

    def __init__(self, message: str, *then: Step) -> None:
        super().__init__(message)
        self.then = then


class Doubt(Broken):
    """What a check found that may be meant, and so is only noted."""


@attrs.frozen
class Start:
    """All that decides how a match begins."""

    game: Game
    players: int
    options: Mapping[str, Any]
    seed: int

    def match(self) -> Match:
        return new_match(self.game, self.players, self.seed, self.options)


@attrs.frozen
class Trial:
    """A position, and the way to it. Checks leave its matches as they find them."""

    start: Start
    steps: tuple[Step, ...]
    match: Match
    before: Match
    """The position before the last step; at the start, the same as :attr:`match`."""

    @classmethod
    def begin(cls, start: Start) -> Self:
        match = start.match()
        return cls(start, (), match, match)

    def then(self, step: Step) -> Self:
        match = self.match.copy()
        take(match, step)
        return type(self)(self.start, (*self.steps, step), match, self.match)

    def random(self) -> Random:
        """Luck for a check, which is the same whenever this position comes again."""
        return Random(f"{self.start.seed}/{len(self.steps)}")

    @property
    def readers(self) -> tuple[int | None, ...]:
        """Every seat, and a spectator."""
        return (*range(self.start.players), None)


def take(match: Match, step: Step) -> None:
    if isinstance(step, Play):
        match.play(*step)
    else:
        match.advance(match.time + step)


def pick(random: Random, items: Sequence[T]) -> T:
    """Like ``random.choice``, but the same on every Python."""
    return items[int(random.random() * len(items))]


def seed_from(random: Random) -> int:
    return int(random.random() * 2**32)


def some(random: Random, items: Sequence[T], count: int) -> list[T]:
    """Up to ``count`` of the items, in a random order."""
    return sorted(items, key=lambda _: random.random())[:count]
