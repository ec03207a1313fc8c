"""Searches for a game's own bots to build on. Subclass one, and give it an evaluation."""

from ._bots.mcts import MCTS
from ._bots.minimax import Minimax

__all__ = ["MCTS", "Minimax"]
