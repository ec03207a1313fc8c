"""An evaluation for Martian Chess, tried against the same search with no opinion."""

import pyramidkit as pk
from pyramidkit.bots import MCTS


class Collector(MCTS):
    def evaluate(self, table, seat):
        return pk.pips(table.captured[seat]) / 3  # a queen ahead is a clear advantage


class Aimless(MCTS):
    def evaluate(self, table, seat):
        return 0


for seed in range(6):
    match = pk.new_match("martian-chess")
    bots = {0: Collector(seed, iterations=100), 1: Aimless(seed, iterations=100)}
    pk.Driver(match, bots).run()
    print(match.outcome.results[0], match.outcome.scores)
