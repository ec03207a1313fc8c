"""Best-first minimax, for games with an evaluation."""

from math import fsum, log, sqrt
from operator import mul
from statistics import median
from typing import Any

from .._actions.action import Action
from .._engine.luck import waiting_luck
from .._engine.match import Match
from .._engine.view import View
from .budget import Budget
from .lookout import in_turns
from .search import Prospects, Rankings, Search, steps_taken

_POSITIONS_PER_ITERATION = 8
_CURIOSITY = 0.06  # how readily it turns from the best line to others
_CAUTION = 0.1  # how much it distrusts an action whose answers it has not seen
_ERRING = 0.1  # how much another player's other actions count, beside the best
_IDLE_STEPS = 3
_SURE = 0.99  # no unfinished match has better prospects
_HASTE = 0.9999  # a result fades a little with each step, so that a win is not put off


class _Position:
    """A position, and what it comes to if everyone makes the best actions found so far."""

    __slots__ = (
        *("at_first", "children", "match", "prospects"),
        *("seat", "settled", "step", "visits", "weight"),
    )

    match: Match  # kept only once it has children, to save memory

    def __init__(self, step: Any, weight: float, prospects: Prospects, settled: bool) -> None:
        self.step = step  # the action or the roll that leads here
        self.weight = weight  # how likely that roll is
        self.prospects = self.at_first = prospects
        self.settled = settled  # whether searching on could change nothing
        self.visits = 1
        self.seat: int | None = None  # who acts here; None for chance
        self.children: list[_Position] = []

    def assured(self, seat: int, usual_loss: float) -> float:
        if self.settled:
            is_lost = self.prospects[seat] < 1 - _SURE  # and so worse than any doubt
            return self.prospects[seat] - 2 * is_lost
        unseen = 0 if self.children else usual_loss
        return self.prospects[seat] - unseen - _CAUTION / sqrt(self.visits)

    def ranking(self, seat: int) -> list[Action]:
        """An action whose answers are unseen is taken to lose as much to them as the others do."""
        seen = (each for each in self.children if each.children)
        losses = [each.at_first[seat] - each.prospects[seat] for each in seen]
        usual = max(0, median(losses or [0]))
        ranked = sorted(self.children, key=lambda each: -each.assured(seat, usual))
        return [each.step for each in ranked]

    def review(self, searcher: int) -> None:
        """Bring the prospects up to date with the children's."""
        children, seat = self.children, self.seat
        self.visits += 1
        self.settled = all(child.settled for child in children)
        by_seat = zip(*(child.prospects for child in children), strict=True)
        if seat is None:
            weights = [child.weight for child in children]
            self.prospects = [fsum(map(mul, weights, each)) for each in by_seat]
            return
        best = max(children, key=lambda child: child.prospects[seat])
        prospects = best.prospects
        if best.settled and prospects[seat] > _SURE:
            self.settled = True
        elif seat != searcher:  # of two equal lines, prefer the one with more ways to go wrong
            means = (fsum(each) / len(each) for each in by_seat)
            prospects = [a + _ERRING * (b - a) for a, b in zip(prospects, means, strict=True)]
        self.prospects = [0.5 + (each - 0.5) * _HASTE for each in prospects]


class Minimax(Search):
    """Looks ahead along the best lines, trusting :meth:`evaluate`, which a subclass must give.

    It sees tactics much sooner than :class:`MCTS`, and it handles dice and turns of several
    steps. It is for turns in the open: it would take one guess at any secrets for the truth.
    One iteration judges eight positions.
    """

    _seat: int
    _stays_in_turn: bool  # whether it is to look no further than the end of this turn

    def _rank(self, view: View, seat: int, actions: list[Action], budget: Budget) -> Rankings:
        # Or each idle step would seem to push the opponent's answer out of sight.
        self._seat, self._stays_in_turn = seat, _is_idling(view)
        match = self._imagine(view)
        root = _Position(None, 1, self._prospects(match), settled=False)
        root.match, root.seat = match, seat
        self._branch(root, [(action, 1) for action in actions], budget)
        while in_turns(view.table) and not (root.settled or budget.spent):
            line = [root]
            while line[-1].children:
                line.append(self._select(line[-1]))
            self._grow(line, budget)
            if budget.closing:
                yield root.ranking(seat)
        yield root.ranking(seat)

    def _select(self, position: _Position) -> _Position:
        unsettled = [child for child in position.children if not child.settled]
        if (seat := position.seat) is None:
            return max(unsettled, key=lambda child: child.weight / child.visits)
        doubt = _CURIOSITY * sqrt(log(position.visits))
        return max(unsettled, key=lambda child: child.prospects[seat] + doubt / sqrt(child.visits))

    def _grow(self, line: list[_Position], budget: Budget) -> None:
        """Give children to the last position of a line, and pass the news back."""
        *earlier, leaf = line
        match = leaf.match = _after(earlier[-1], leaf.step)
        if odds := match.odds:
            total = sum(weight for _, weight in odds)
            self._branch(leaf, [(outcome, weight / total) for outcome, weight in odds], budget)
        else:
            leaf.seat = match.active_seats[0]
            self._branch(leaf, [(each, 1) for each in self._options(match, leaf.seat)], budget)
        if not budget.late:  # or else some children may be missing
            for position in reversed(earlier):
                position.review(self._seat)

    def _branch(self, position: _Position, steps: list[tuple[Any, float]], budget: Budget) -> None:
        budget.iterations -= len(steps) / _POSITIONS_PER_ITERATION
        for step, weight in steps:
            match = _after(position, step)
            seats = match.active_seats
            in_sight = seats and (seats[0] == self._seat or not self._stays_in_turn)
            goes_on = in_sight or waiting_luck(match.table)
            stuck = not (goes_on and in_turns(match.table))
            position.children.append(_Position(step, weight, self._prospects(match), stuck))
            if budget.late:
                return
        position.review(self._seat)


def _after(position: _Position, step: Any) -> Match:
    match = position.match.copy()
    if position.seat is None:
        match.resolve(step)
    else:
        match.play(position.seat, step)
    return match


def _is_idling(view: View) -> bool:
    """Whether a turn of no fixed length has had several steps, and could have more like them."""
    if steps_taken(view) < _IDLE_STEPS or getattr(view.table.timing, "steps_left", 0) is not None:
        return False
    on_offer = set(map(type, view.legal_actions))
    return all(type(action) in on_offer for _, action in view._last_actions[-_IDLE_STEPS:])
