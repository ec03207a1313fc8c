"""One Pyramaze board, in OpenSpiel's port and in pyramidkit."""

import pyspiel

import pyramidkit as pk
from tests.benchmarks.peers import openspiel_pyramaze as port


def same_board(seed):
    """The port's game for a seed, and a match of ours with its terrain and its card."""
    game = pyspiel.load_game("python_pyramaze", {"seed": seed})
    names = ["K3" if kind == port.GOAL else port.NAMES[kind] for kind in game.board.terrain]
    options = {
        "layout": [" ".join(names[first : first + 8]) for first in range(56, -1, -8)],
        "card": ("green-diagonal", "green-orthogonal")[game.board.card],
    }
    return game, pk.new_match("pyramaze", seed=seed, options=options)
