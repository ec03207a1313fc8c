"""The bot of a game that has none of its own."""

from .._actions.action import Action
from .._engine.view import View
from .budget import Budget
from .lookout import in_turns
from .mcts import MCTS, has_secrets
from .minimax import Minimax
from .search import Rankings


class General(MCTS):
    """An MCTS, but in turns with no secrets it plays for points by minimax, which sees further."""

    def _rank(self, view: View, seat: int, actions: list[Action], budget: Budget) -> Rankings:
        if self._scoring.tells_early and in_turns(view.table) and not has_secrets(view):
            minimax = Minimax(self._fresh_seed())
            minimax._scoring = self._scoring
            return minimax._rank(view, seat, actions[: budget.breadth], budget)
        return super()._rank(view, seat, actions, budget)
