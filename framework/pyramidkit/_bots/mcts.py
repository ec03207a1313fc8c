"""Monte Carlo tree search, for any game."""

from collections.abc import Sequence
from math import log, sqrt
from typing import Any

from .._description.actions import Action
from .._engine.match import Match
from .._engine.view import View
from .search import Budget, Search

_CURIOSITY = 0.7
_STEPS_BETWEEN_GLANCES = 16  # at the clock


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


class MCTS(Search):
    """Monte Carlo tree search. It plays any game, and needs no help from its author.

    One iteration deals the unseen pieces afresh, follows the actions that have done best so
    far, and then plays on at random. In a subclass that has its own :meth:`evaluate`, it asks
    that instead of playing on. Where seats act at once, it takes the others to act at random.
    """

    horizon: int | None = None
    """How many random steps come before :meth:`evaluate`. By default 1000, or none if a
    subclass has its own evaluation."""

    def _search(self, view: View, seat: int, actions: list[Action], budget: Budget) -> Action:
        horizon = self.horizon
        if horizon is None:
            horizon = 1000 if type(self).evaluate is Search.evaluate else 0
        root, start = _Node(), self._imagine(view)
        for action in actions:
            if budget.late:
                break
            if self._wins_at_once(start, seat, action):
                return action
        while not budget.spent:
            budget.iterations -= 1
            match = self._imagine(view) if view.game.has_secrets else start.copy()
            path = self._descend(root, match, seat, actions)
            self._play_on(match, horizon, budget)
            prospects = self._prospects(match)
            for node, chooser in path:
                node.visits += 1
                node.total += prospects[chooser]
        tallies = {action: root.child((seat, action)) for action in actions}
        return max(actions, key=lambda each: (tallies[each].visits, tallies[each].total))

    def _wins_at_once(self, start: Match, seat: int, action: Action) -> bool:
        """With few iterations for many actions, the search itself might never try it."""
        if start.game.has_secrets:
            return False
        match = start.copy()
        match.play(seat, action)
        return match.outcome is not None and seat in match.outcome.winners

    def _descend(
        self, node: _Node, match: Match, seat: int, actions: Sequence[Action]
    ) -> list[tuple[_Node, int]]:
        """Play down the tree to an action not tried before. Gives each node with its chooser."""
        game, path = match.game, []
        timing = match.table.timing
        while True:
            action = self._select(node, seat, actions)
            node = node.child((seat, action))
            path.append((node, seat))
            match.play(seat, action)
            # In a deeper tree, those who act at once would seem to know each other's choices.
            if not node.visits or timing.sealed or timing.real_time:
                return path
            while match.odds:
                outcome = self._roll(match)
                if not game.has_secrets:  # or else a draw may be one that not everyone sees
                    node = node.child(str(outcome))
            if not match.active_seats:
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
        random, legal_actions, play = self.random.random, match.legal_actions, match.play
        while steps > 0 and not budget.late:
            for _ in range(min(steps, _STEPS_BETWEEN_GLANCES)):
                if seats := match.active_seats:
                    seat = seats[0] if len(seats) == 1 else self.pick(seats)
                    actions = legal_actions(seat)
                    play(seat, actions[int(random() * len(actions))])
                elif match.odds:
                    self._roll(match)
                elif (deadline := match.deadline) is not None:
                    match.advance(deadline)
                else:
                    return
            steps -= _STEPS_BETWEEN_GLANCES

    def _roll(self, match: Match) -> Any:
        """Settle a roll with the bot's own luck, as copies of a match all roll the same."""
        outcomes = [outcome for outcome, _ in match.odds]
        weights = [weight for _, weight in match.odds]
        mark = self.random.random() * sum(weights)
        outcome = next(o for o, w in zip(outcomes, weights, strict=True) if (mark := mark - w) < 0)
        match.resolve(outcome)
        return outcome
