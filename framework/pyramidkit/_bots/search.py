"""What the bots that look ahead have in common: what a game can tell them, and how they judge."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from math import ceil, inf, sqrt, tanh
from typing import Any

from .._actions.action import Action
from .._basics.errors import BadInput
from .._engine.match import Match
from .._engine.view import View
from .bot import Bot
from .budget import Budget
from .lookout import after, mover
from .scoring import Scoring

Prospects = Sequence[float]
"""For each seat, from 0 for a loss to 1 for a win."""

Rankings = Iterator[list[Action]]
"""The actions, best first: now and then as the time runs out, and once more at the end."""

_REAL_TIME_SECONDS = 0.25  # the most that it thinks, as the match goes on meanwhile
_LONG_TURN = 16  # steps
_WORTH = {"win": 1.0, "draw": 0.5, "loss": 0.0}


class Search(Bot):
    """A bot that chooses by trying actions in a match imagined from its view."""

    _is_careless = False  # whether it is to notice only a few actions, as an easy opponent
    _scoring = Scoring()

    def evaluate(self, table: Any, seat: int) -> float:
        """How well a seat stands in an unfinished match; by default, its score if it has one.

        Only the lead of its side over the best other counts (in a cooperative game, the number
        itself).
        Choose the unit so that a lead of 1 is a clear advantage, and 3 is nearly a win.
        """
        return self._by_scores(table)[seat]

    def candidates(self, table: Any, seat: int, actions: Sequence[Action]) -> Sequence[Action]:
        """Those of the legal actions that are worth a thought; by default, all."""
        return actions

    def choose(self, view: View) -> Action:
        seconds = self.seconds
        if seconds and view.table.timing.real_time:
            seconds = min(seconds, _REAL_TIME_SECONDS)
        budget = Budget(seconds, self.iterations)
        if view.seat is None or not view.legal_actions:
            raise BadInput("this seat may not act now", "nothing-to-choose")
        legal = view.legal_actions
        actions = self.candidates(view.table, view.seat, legal) or legal
        if len(actions) == 1:
            return actions[0]
        noticed = sorted(actions, key=lambda _: self.random.random())
        if self._is_careless:
            del noticed[ceil(sqrt(len(noticed)) / 3) :]
        return self._search(view, view.seat, noticed, budget) if noticed[1:] else noticed[0]

    def _search(self, view: View, seat: int, actions: list[Action], budget: Budget) -> Action:
        """The best of the actions."""
        *_, last = self._rank(view, seat, self._getting_on(view, seat, actions, budget), budget)
        return last[0]

    def _getting_on(
        self, view: View, seat: int, actions: list[Action], budget: Budget
    ) -> list[Action]:
        """In a long turn, only the actions that end it or gain something at once.

        A search would put off a bad ending for ever.
        """
        if steps_taken(view) < _LONG_TURN:
            return actions
        start = self._imagine(view)
        now = self._prospects(start)[seat]
        tried = ((each, after(start, seat, each)) for each in actions if not budget.closing)
        return [
            a for a, match in tried if mover(match) != seat or self._prospects(match)[seat] > now
        ] or actions

    @abstractmethod
    def _rank(self, view: View, seat: int, actions: list[Action], budget: Budget) -> Rankings:
        """Search until the budget is spent."""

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

    @property
    def _has_evaluation(self) -> bool:
        return type(self).evaluate is not Search.evaluate

    def _by_scores(self, table: Any) -> list[float]:
        """The default evaluation of every seat, as the scores may be dear to work out."""
        if (scores := table.scores()) is None:
            return [0.0] * len(table.seats)
        unit = self._scoring.sign * (1 + max(map(abs, scores)))
        return [score / unit for score in scores]

    def _prospects(self, match: Match) -> Prospects:
        if match.outcome is not None:
            return [_WORTH[result] for result in match.outcome.results]
        table = match.table
        if self._has_evaluation:
            leads = [self.evaluate(table, seat) for seat in table.seats]
        else:
            leads = self._by_scores(table)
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


def steps_taken(view: View) -> int:
    """How many actions the seat has just made in a row."""
    recent = view._last_actions
    return len(recent) if recent and recent[0][0] == view.seat else 0
