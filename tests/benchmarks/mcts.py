"""Plain MCTS beside OpenSpiel's Python MCTSBot on a hand-written port of Pyramaze.

Each makes 100 simulations from the opening of the same boards, with one random rollout to the
end of the game in each. They take turns, in CPU time, and the median ratio is reported.
"""

import time

import numpy as np
from open_spiel.python.algorithms import mcts

from pyramidkit.bots import MCTS
from tests.benchmarks.measuring import heading, report
from tests.benchmarks.same_board import same_board

BOARDS, SIMULATIONS = 21, 100


class ToTheEnd(MCTS):
    horizon = 1000  # the move limit, here and in the port


def ours(match, seed):
    start = time.process_time()
    ToTheEnd(seed, iterations=SIMULATIONS).choose(match.view(0))
    return SIMULATIONS / (time.process_time() - start)


def peer(game, seed):
    start, luck = time.process_time(), np.random.RandomState(seed)
    bot = mcts.MCTSBot(
        game, 2, SIMULATIONS, mcts.RandomRolloutEvaluator(1, luck), random_state=luck
    )
    simulations = bot.mcts_search(game.new_initial_state()).explore_count
    return simulations / (time.process_time() - start)


def main():
    boards = enumerate(map(same_board, range(BOARDS)))
    rounds = [(ours(match, seed), peer(game, seed)) for seed, (game, match) in boards]
    heading()
    report("MCTS simulations a second, full rollouts", rounds)


if __name__ == "__main__":
    main()
