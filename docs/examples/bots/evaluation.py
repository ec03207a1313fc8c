"""An evaluation for Martian Chess, tried against plain MCTS."""

import pyramidkit as pk
from pyramidkit.bots import MCTS


class Collector(MCTS):
    def evaluate(self, table, seat):
        return pk.pips(table.captured[seat]) / 3  # a queen ahead is a clear advantage


for seed in range(4):
    match = pk.new_match("martian-chess")
    bots = {0: Collector(seed, iterations=300), 1: MCTS(seed, iterations=10)}
    pk.Driver(match, bots).run()
    print(match.outcome.results[0], match.outcome.scores)
