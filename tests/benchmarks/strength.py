"""How often the bots win. Name any parts to run.

Seats alternate, and each setup is played from every seat. Only the matches against OpenSpiel
are played by the clock; all others count iterations, so they come out the same on any machine.
"""

import os
import sys
import time
from collections import Counter
from contextlib import suppress
from math import comb, sqrt

import click
import pyspiel

import pyramidkit as pk
from tests.benchmarks.opponents import ShortestRoute, hivemind_evening, named, result, results
from tests.benchmarks.same_board import same_board

SECONDS = 0.1
RIVALROUS = [name for name, game in pk.games().items() if not game.cooperative]
ITERATIONS = 100  # half of the usual, and a fraction of what hard does in its second
PAIRINGS = {  # and how much each matters, when time is short
    ("default", "random"): 4,
    ("hard", "normal"): 3,
    ("normal", "easy"): 3,
    ("easy", "random"): 1,
}
LONGEST = 5  # times the matches asked for, where those leave a doubt
HIVEMINDS = {  # the bot, and how many rounds it plays with one partner
    "`simple`": ("simple", 1),
    "`default`, first round": ("default", 1),
    "`default`, ten rounds": ("default", 10),
    "`fast`, first round": ("fast", 1),
}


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


def opponents(matches, games, minutes, journal):
    """Every pairing in every game, by turns, so it can be cut short by the minutes or by Ctrl-C."""
    tallies = {(game, *pair): Counter() for game in games for pair in PAIRINGS}
    costs = Counter()

    def attention(cell):
        """Between equal time and equal matches, so a slow game neither starves nor hogs."""
        return sqrt(costs[cell] * tallies[cell].total()) / PAIRINGS[cell[1:]]

    journal.seek(0)
    for game, ours, theirs, outcome, seconds in map(str.split, journal):
        if (cell := (game, ours, theirs)) in tallies:
            tallies[cell][outcome] += 1
            costs[cell] += float(seconds)
    with suppress(KeyboardInterrupt):
        while unfinished := [c for c in tallies if needs_more(c[1], tallies[c], matches)]:
            if minutes and costs.total() > 60 * minutes:
                break
            game, *names = cell = min(unfinished, key=attention)
            ours, theirs = (named(name, iterations=ITERATIONS) for name in names)
            start = time.process_time()
            outcome = result(game, ours, theirs, tallies[cell].total())
            seconds = time.process_time() - start
            tallies[cell][outcome] += 1
            costs[cell] += seconds
            for file in journal, sys.stderr:
                print(*cell, outcome, f"{seconds:.2f}", file=file, flush=True)
    print("| Game | Own bot |", " | ".join(f"`{a}` v. `{b}`" for a, b in PAIRINGS), "|")
    print("|---" * (2 + len(PAIRINGS)) + "|")
    for game in games:
        own = "yes" if pk.installed().bot("default", game).game else "no"
        figures = (won_drawn_lost(tallies[game, *pair]) for pair in PAIRINGS)
        print("|", " | ".join([pk.games()[game].title, own, *figures]), "|")
    totals = (sum((tallies[game, *pair] for game in games), Counter()) for pair in PAIRINGS)
    print("| All | |", " | ".join(map(won_drawn_lost, totals)), "|")


def needs_more(name, tally, matches):
    """The default plays for a rate, and a level only until its lead is clear."""
    played = tally.total()
    if played >= LONGEST * matches:
        return False
    if name == "default":
        return played < matches or tally["win"] < played
    return played % 2 or not is_clear(tally)


def is_clear(tally):
    """Whether the results are 20 times likelier from a better bot than from an equal one.

    The better bot's rate is anywhere from 50% to 100%. An equal one passes at most once in 20,
    however often this is asked as the matches come in (Ville's inequality).
    """
    won, decided = tally["win"], tally["win"] + tally["loss"]
    ways = sum(comb(decided + 1, fewer) for fewer in range(won + 1))
    return ways >= 20 * (decided + 1) * comb(decided, won)


def won_drawn_lost(tally):
    text = f"{tally['win']}, {tally['draw']}, {tally['loss']}"
    return f"**{text}**" if is_clear(tally) else text


def hivemind(matches):
    print(f"| Partner's seconds a step | {' | '.join(HIVEMINDS)} |")
    print("|---" * (1 + len(HIVEMINDS)) + "|")
    for pace in (1, 2, 3, 5):
        wins = (
            hivemind_evening(name, matches, pace, together=together)
            for name, together in HIVEMINDS.values()
        )
        print(f"| {pace} |", " | ".join(f"{each} of {matches}" for each in wins), "|", flush=True)


PARTS = {part.__name__: part for part in (openspiel, shortest, opponents, hivemind)}


@click.command(help=__doc__)
@click.option("--matches", default=10, show_default=True, help="How many for each figure.")
@click.option("--minutes", type=float, help="The most CPU time for the part 'opponents'.")
@click.option("--game", "games", multiple=True, type=click.Choice(RIVALROUS), help="Only these.")
@click.option(
    "--journal",
    type=click.File("a+"),
    default=os.devnull,
    help="A file that keeps each result of 'opponents', so that another run can go on from there.",
)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(matches, minutes, games, journal, parts):
    for name in parts or PARTS:
        if name == "opponents":
            opponents(matches, games or RIVALROUS, minutes, journal)
        else:
            PARTS[name](matches)


if __name__ == "__main__":
    main()
