"""How often the bots win. Give --full for the figures in the manual, and any parts to run.

Seats alternate, and each setup is played from every seat. Only the matches against OpenSpiel
are played by the clock; all others count iterations, so they come out the same on any machine.
"""

import time
from collections import Counter
from math import sqrt

import click
import pyspiel

import pyramidkit as pk
from tests.benchmarks.opponents import ShortestRoute, hivemind_wins, named, results
from tests.benchmarks.same_board import same_board

SECONDS = 0.1
RIVALROUS = [name for name, game in pk.games().items() if not game.cooperative]
WITH_LEVELS = ("pyramaze", "martian-chess", "treehouse", "homeworlds", "icetowers")


def report(title, tally):
    wins, total = tally["win"], tally.total()
    # Wilson's interval, at 95%.
    middle = (wins + 1.92) / (total + 3.84)
    half = 1.96 * sqrt(wins * (total - wins) / total + 0.96) / (total + 3.84)
    rate = f"{wins / total:4.0%} ({abs(middle - half):.0%} to {middle + half:.0%})"
    print(f"{title:<52} {rate:<20} {wins}-{tally['draw']}-{tally['loss']}", flush=True)


def openspiel(matches):
    """Both engines play every move, so each checks the other's rules too."""
    tally, cpu, moves = Counter(), Counter(), Counter()
    for number in range(matches):
        board, our_seat = divmod(number, 2)
        game, match = same_board(board)
        state, ours = game.new_initial_state(), pk.new_bot("default", number, SECONDS)
        rollouts = pyspiel.RandomRolloutEvaluator(1, number)
        theirs = pyspiel.MCTSBot(
            game, rollouts, 2, 10**9, 1000, True, number, False, max_wall_clock_time=SECONDS
        )
        while match.outcome is None:
            (seat,), start = match.active_seats, time.process_time()
            if seat == our_seat:
                move = str(ours.choose(match.view(seat)))
            else:
                while not (root := theirs.mcts_search(state)).children:
                    pass  # a busy machine gave it no time, so it may think again
                move = state.action_to_string(root.best_child().action)
            cpu[seat == our_seat] += time.process_time() - start
            moves[seat == our_seat] += 1
            match.play(seat, move)
            state.apply_action(state.string_to_action(move))
        tally[match.outcome.results[our_seat]] += 1
    report(f"pyramaze: default v. C++ MCTSBot, {SECONDS} s a move", tally)
    mine, theirs = (1000 * cpu[side] / moves[side] for side in (True, False))
    print(f"  CPU time really used for a move: ours {mine:.0f} ms, theirs {theirs:.0f} ms")


def shortest(matches):
    tally = results("pyramaze", named("default"), ShortestRoute, matches)
    report("pyramaze: default v. shortest route", tally)


def random(matches):
    for game in RIVALROUS:
        tally = results(game, named("default"), named("random"), matches)
        report(f"{game}: default v. random", tally)
    tally = results("icetowers", named("default"), named("random"), matches, players=4)
    report("icetowers: default v. three random", tally)


def levels(matches):
    """Hard gets a count here, of a fraction of what it does in its usual second."""
    ladder = {name: named(name, iterations=200) for name in ("random", "easy", "normal", "hard")}
    for game in WITH_LEVELS:
        for weak, strong in zip(ladder, list(ladder)[1:], strict=False):
            tally = results(game, ladder[strong], ladder[weak], matches * 2 // 5)
            report(f"{game}: {strong} v. {weak}", tally)


def hivemind(matches):
    rounds = 4 * matches
    print(f"hivemind, {rounds} rounds each, partners 30% fast or slow, and off by 15%")
    print(f"{'':<20} {'partners alike':>16} {'partners mixed':>16}")
    print(f"{'':<20} {'default  simple':>16} {'default  simple':>16}")
    for difficulty in ("easy", "normal", "hard"):
        for players in (2, 3, 4):
            wins = (
                hivemind_wins(name, rounds, players, alike=alike, difficulty=difficulty)
                for alike in (True, False)
                for name in ("default", "simple")
            )
            row = "{:>9.0%}{:>8.0%}{:>9.0%}{:>8.0%}".format(*(each / rounds for each in wins))
            print(f"{f'{difficulty}, {players} players':<20}{row}", flush=True)


PARTS = {part.__name__: part for part in (openspiel, shortest, random, levels, hivemind)}


@click.command(help=__doc__)
@click.option("--full", is_flag=True, help="100 matches for a figure, and not 10.")
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(full, parts):
    print(f"{'':<52} {'wins (95% interval)':<20} won-drawn-lost")
    for name in parts or PARTS:
        PARTS[name](100 if full else 10)


if __name__ == "__main__":
    main()
