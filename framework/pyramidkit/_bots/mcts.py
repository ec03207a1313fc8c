"""Monte Carlo tree search, for any game."""

from collections.abc import Sequence
from math import log, sqrt
from typing import Any

from .._actions.action import Action
from .._engine.luck import waiting_luck
from .._engine.match import Match
from .._engine.rollouts import play_on
from .._engine.view import View
from .._equipment.audience import EVERYONE
from .._equipment.dice import Randomizer
from .._pieces import Hidden
from .budget import Budget
from .lookout import Lookout, in_turns
from .scoring import STRETCH, scoring_of
from .search import Rankings, Search

_CURIOSITY = 0.7  # how readily it turns from the best action to others
_DEALS = 12  # in all of which a win or a loss must hold, to count as sure


class _Node:
    """The tally of one action, over all the deals in which it was tried."""

    __slots__ = ("children", "offers", "total", "visits")

    def __init__(self) -> None:
        self.children: dict[Any, _Node] = {}
        self.offers = 1  # how often it was legal, which depends on the deal
        self.visits = 0
        self.total = 0.0

    def child(self, key: Any) -> "_Node":
        if key not in self.children:
            self.children[key] = _Node()
        return self.children[key]

    def ranking(self, seat: int, actions: list[Action]) -> list[Action]:
        def tally(action: Action) -> tuple[int, float]:
            child = self.children.get((seat, action))
            return (child.visits, child.total) if child else (0, 0)

        return sorted(actions, key=tally, reverse=True)


class MCTS(Search):
    """Monte Carlo tree search. It plays any game, and needs no help from its author.

    One iteration deals the unseen pieces afresh, follows the actions that have done best so
    far, and then plays on at random. In a subclass that has its own :meth:`evaluate`, it asks
    that instead of playing on. Where seats act at once, it takes the others to act at random.
    Apart from its iterations, it looks for a win in this turn, and for a loss in the next.
    """

    horizon: int | None = None
    """The most random steps before :meth:`evaluate` judges an unfinished match. By default 200,
    or 20 in real time, and fewer once the scores have moved; none in a subclass that has its own
    evaluation."""

    def _search(self, view: View, seat: int, actions: list[Action], budget: Budget) -> Action:
        deals = (self._imagine(view) for _ in range(_DEALS if has_secrets(view) else 1))
        lookout = Lookout(deals, seat, budget)
        if win := lookout.win(actions):
            return win
        uses_scores = view.scores is not None and not self._has_evaluation
        if uses_scores and not self._scoring.tells_early:
            brief = budget.part(0.2)
            self._scoring = scoring_of(
                lambda: self._imagine(view), lambda match, steps: self._play_on(match, steps, brief)
            )
        actions = self._getting_on(view, seat, actions, budget)
        for ranking in self._rank(view, seat, actions, budget):
            best = lookout.safest(ranking)
        return best

    def _rank(self, view: View, seat: int, actions: list[Action], budget: Budget) -> Rankings:
        root, start, horizon = _Node(), self._imagine(view), self._horizon(view)
        # Copies are cheaper, but would all have one deal and roll the same dice.
        has_luck = has_secrets(view) or any(isinstance(e, Randomizer) for e in view.table._parts())
        while not budget.spent:
            budget.iterations -= 1
            match = self._imagine(view) if has_luck else start.copy()
            path = self._descend(root, match, seat, actions)
            if self._scoring.tells_early and self.horizon is None:
                self._play_for_points(match, view.scores, horizon, budget)
            else:
                self._play_on(match, horizon, budget)
            prospects = self._prospects(match)
            for node, chooser in path:
                node.visits += 1
                node.total += prospects[chooser]
            if budget.closing:
                yield root.ranking(seat, actions)
        yield root.ranking(seat, actions)

    def _play_for_points(self, match: Match, scores: object, steps: int, budget: Budget) -> None:
        """Play on only until the scores have moved, as more random steps would drown that out."""
        for _ in range(0, steps, STRETCH):
            self._play_on(match, STRETCH, budget)
            if match.outcome is not None or match._scores() != scores:
                return

    def _horizon(self, view: View) -> int:
        if self.horizon is not None:
            return self.horizon
        if self._has_evaluation:
            return 0
        return 20 if view.table.timing.real_time else 200

    def _descend(
        self, node: _Node, match: Match, seat: int, actions: Sequence[Action]
    ) -> list[tuple[_Node, int]]:
        """Play down the tree to an action not tried before. Gives each node with its chooser."""
        path, deep = [], in_turns(match.table)
        while True:
            action = self._select(node, seat, actions)
            node = node.child((seat, action))
            path.append((node, seat))
            match.play(seat, action)
            while luck := waiting_luck(match.table):
                match.resolve()
                if luck.seen_by is EVERYONE:
                    node = node.child(str(match._entries(match.steps - 1)[0].what))
            if not (deep and in_turns(match.table) and path[-1][0].visits and match.active_seats):
                return path
            seat = match.active_seats[0]
            actions = self._options(match, seat)

    def _select(self, node: _Node, seat: int, actions: Sequence[Action]) -> Action:
        best, highest, untried = actions[0], -1.0, []
        for action in actions:
            if (child := node.children.get((seat, action))) is None:
                untried.append(action)
                continue
            child.offers += 1
            doubt = sqrt(log(child.offers) / child.visits)
            if (hope := child.total / child.visits + _CURIOSITY * doubt) > highest:
                best, highest = action, hope
        return self.pick(untried) if untried else best

    def _play_on(self, match: Match, steps: int, budget: Budget) -> None:
        """Play at random. Nearly all of the time is spent here."""
        play_on(match, steps, self.random.random, lambda: budget.late)


def has_secrets(view: View) -> bool:
    return view.game.has_secrets or any(isinstance(each, Hidden) for each in view.table.pieces())
