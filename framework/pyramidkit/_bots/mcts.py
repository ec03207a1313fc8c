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
from .search import Budget, Search, in_turns

_CURIOSITY = 0.7  # how readily it turns from the best action to others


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
    """The most random steps before :meth:`evaluate` judges an unfinished match. By default 200,
    or 20 in real time, or none in a subclass that has its own evaluation."""

    def _search(self, view: View, seat: int, actions: list[Action], budget: Budget) -> Action:
        root, start, horizon = _Node(), self._imagine(view), self._horizon(view)
        # Copies are cheaper, but would all have one deal and roll the same dice.
        has_secrets = view.game.has_secrets or _has_blanks(view.table)
        has_luck = has_secrets or any(isinstance(e, Randomizer) for e in view.table._parts())
        if not has_secrets and (win := _winning(start, seat, actions, budget)):
            return win
        while not budget.spent:
            budget.iterations -= 1
            match = self._imagine(view) if has_luck else start.copy()
            path = self._descend(root, match, seat, actions)
            self._play_on(match, horizon, budget)
            prospects = self._prospects(match)
            for node, chooser in path:
                node.visits += 1
                node.total += prospects[chooser]
        tallies = {action: root.child((seat, action)) for action in actions}
        return max(actions, key=lambda each: (tallies[each].visits, tallies[each].total))

    def _horizon(self, view: View) -> int:
        if self.horizon is not None:
            return self.horizon
        if type(self).evaluate is not Search.evaluate:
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


def _has_blanks(table: Any) -> bool:
    return any(isinstance(piece, Hidden) for piece in table.pieces())


def _winning(start: Match, seat: int, actions: list[Action], budget: Budget) -> Action | None:
    """An action that wins at once. With few iterations for many actions, a search may miss it."""
    for action in actions:
        if budget.late:
            break
        match = start.copy()
        match.play(seat, action)
        if match.outcome is not None and seat in match.outcome.winners:
            return action
    return None
