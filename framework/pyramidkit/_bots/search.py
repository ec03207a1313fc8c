"""What the bots that look ahead have in common: a budget, and what a game can tell them."""

from abc import abstractmethod
from collections.abc import Sequence
from math import inf, tanh
from time import perf_counter
from typing import Any

from .._actions.action import Action
from .._basics.errors import BadInput
from .._engine.match import Match
from .._engine.view import View
from .bot import Bot

USUAL_ITERATIONS = 200
"""The budget of a bot that is given none. It is a count, so that a seed alone repeats a match."""

Prospects = Sequence[float]
"""For each seat, from 0 for a loss to 1 for a win."""

_WORTH = {"win": 1.0, "draw": 0.5, "loss": 0.0}


class Budget:
    """What may still be spent on one decision: whichever runs out first."""

    def __init__(self, seconds: float | None, iterations: int | None) -> None:
        self.iterations: float = iterations or (inf if seconds else USUAL_ITERATIONS)
        self.deadline = inf if seconds is None else perf_counter() + seconds

    @property
    def late(self) -> bool:
        return perf_counter() >= self.deadline

    @property
    def spent(self) -> bool:
        return self.iterations <= 0 or self.late


class Search(Bot):
    """A bot that chooses by trying actions in a match imagined from its view."""

    _oversight = 0.0  # the share of its actions that it overlooks, as an easy opponent

    def evaluate(self, table: Any, seat: int) -> float:
        """How well a seat stands in an unfinished match; by default, its score if it has one.

        Only the lead of its side over the best other counts (in a cooperative game, the number
        itself).
        Choose the unit so that a lead of 1 is a clear advantage, and 3 is nearly a win.
        """
        scores = table.scores()
        return 0.0 if scores is None else float(scores[seat] / (1 + max(map(abs, scores))))

    def candidates(self, table: Any, seat: int, actions: Sequence[Action]) -> Sequence[Action]:
        """Those of the legal actions that are worth a thought; by default, all."""
        return actions

    def choose(self, view: View) -> Action:
        budget = Budget(self.seconds, self.iterations)
        if view.seat is None or not view.legal_actions:
            raise BadInput("this seat may not act now", "nothing-to-choose")
        legal = view.legal_actions
        actions = self.candidates(view.table, view.seat, legal) or legal
        if len(actions) == 1:
            return actions[0]
        shuffled = sorted(actions, key=lambda _: self.random.random())
        noticed = max(2, round(len(actions) * (1 - self._oversight)))
        return self._search(view, view.seat, shuffled[:noticed], budget)

    @abstractmethod
    def _search(self, view: View, seat: int, actions: list[Action], budget: Budget) -> Action:
        """The best of the actions."""

    def _imagine(self, view: View) -> Match:
        """A match in which rolls and draws wait for the search."""
        match = view.imagine(self._fresh_seed())
        match.auto_chance = False
        return match

    def _fresh_seed(self) -> int:
        return int(self.random.random() * 2**53)

    def _options(self, match: Match, seat: int) -> Sequence[Action]:
        legal = match.legal_actions(seat)
        return self.candidates(match.table, seat, legal) or legal

    def _prospects(self, match: Match) -> Prospects:
        if match.outcome is not None:
            return [_WORTH[result] for result in match.outcome.results]
        table = match.table
        leads = [self.evaluate(table, seat) for seat in table.seats]
        if len(leads) > 1 and not match.game.cooperative:
            leads = _over_rivals(leads, table._sides, table._seats_out)
        # Short of 0 and 1, so that no promise is as good as a win.
        return [0.5 + 0.49 * tanh(lead / 2) for lead in leads]


def _over_rivals(standings: list[float], sides: Sequence[int], out: Sequence[int]) -> list[float]:
    """How far each seat's side is ahead of the best other. A side stands as its best seat does."""
    best: dict[int, float] = {}
    for seat, standing in enumerate(standings):
        if seat not in out and standing > best.get(sides[seat], -inf):
            best[sides[seat]] = standing
    first, second = [*sorted(best.values(), reverse=True), -inf, -inf][:2]
    own = (best.get(side, -inf) for side in sides)
    return [
        0.0 if each == first == second else each - (second if each == first else first)
        for each in own
    ]


def in_turns(table: Any) -> bool:
    """If not, a search goes no deeper: those who act at the same time would seem to know each
    other's choices."""
    return not (table.timing.sealed or table.timing.real_time)
