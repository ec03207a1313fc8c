"""The yardsticks that our bots are measured against, and a way to play many matches."""

from collections import Counter, defaultdict
from itertools import permutations

import pyramidkit as pk
from pyramidkit_hivemind.bots import PACE
from pyramidkit_hivemind.bots import Counter as SimpleBot
from pyramidkit_pyramaze.game import MOVEMENT


def named(name, **budget):
    return lambda seed: pk.new_bot(name, seed, **budget)


def results(game, ours, theirs, matches, players=2, **options):
    """Our bot's wins, draws and losses. It sits in each seat in turn, on each setup."""
    return Counter(result(game, ours, theirs, n, players, **options) for n in range(matches))


def result(game, ours, theirs, number, players=2, **options):
    """A win that is shared counts as a draw."""
    setup, our_seat = divmod(number, players)
    match = pk.new_match(game, players=players, seed=setup, options=options)
    makers = [ours if seat == our_seat else theirs for seat in range(players)]
    pk.Driver(match, {s: make(10 * number + s) for s, make in enumerate(makers)}).run()
    won = match.outcome.results
    return "draw" if won[our_seat] == "win" and won.count("win") > 1 else won[our_seat]


class ShortestRoute(pk.Bot):
    """In Pyramaze, takes the shortest routes on the present card, as if it would never turn.

    It shares the goals out among its runners in the best way.
    """

    def choose(self, view):
        maze, actions = view.table, view.legal_actions
        if len(actions) == 1:
            return actions[0]
        routes = [self.moves_to(maze, goal) for goal in sorted(maze.goals)]
        runners = Counter({at: maze.runners.count(view.seat, at) for at in maze.runners[view.seat]})

        def left_after(run):
            after = (runners - Counter([run.origin]) + Counter([run.target])).elements()
            return min(
                sum(route.get(at, 20) for route, at in zip(routes, order, strict=True))
                for order in permutations(after)
            )

        left = {run: left_after(run) for run in actions}
        return self.pick([run for run in actions if left[run] == min(left.values())])

    def moves_to(self, maze, goal):
        origins = defaultdict(list)
        for origin in maze.board.squares:
            for target in MOVEMENT[maze.card.face].targets(maze.board, origin):
                origins[target].append(origin)
        moves, reached = {goal: 0}, [goal]
        for square in reached:
            for origin in origins[square]:
                if origin not in moves:
                    moves[origin] = moves[square] + 1
                    reached.append(origin)
        return moves


class Person(SimpleBot):
    """In Hivemind, counts at a speed of its own, and is off by 15% (one sigma) in each wait."""

    def __init__(self, seed, slowness):
        super().__init__(seed)
        self.slowness = slowness

    def wait(self, hive, seat):
        return super().wait(hive, seat) * self.slowness * self.random.gauss(1, 0.15)


def hivemind_evening(name, rounds, pace, *, together=1):
    """How many rounds a bot wins with one partner who counts ``pace`` seconds a step.

    It meets a new partner after every so many rounds ``together``.
    """
    wins, learned = 0, None
    for number in range(rounds):
        match, bot = pk.new_match("hivemind", seed=number), pk.new_bot(name, number)
        bot.recall(learned if number % together else None)
        pk.Driver(match, {0: bot, 1: Person(number, pace / PACE)}).run()
        wins, learned = wins + bool(match.outcome.winners), bot.learned(match.view(0))
    return wins


def hivemind_wins(name, rounds, players, *, alike, **options):
    """How many rounds a bot wins with partners who each take 30% less or more time than usual.

    They are either ``alike``, or each fast or slow by a toss of its own.
    """
    wins = 0
    for number in range(rounds):
        match = pk.new_match("hivemind", players=players, seed=number, options=options)
        bots = {0: pk.new_bot(name, number)}
        for seat in range(1, players):
            slow = number >> (0 if alike else seat - 1) & 1
            bots[seat] = Person(10 * number + seat, 1.3 if slow else 0.7)
        pk.Driver(match, bots).run()
        wins += bool(match.outcome.winners)
    return wins
