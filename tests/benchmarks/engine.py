"""The engine beside a hand-written OpenSpiel port of Pyramaze, and start-up beside bare imports.

Ours and the peer take turns, in short rounds of CPU time, and the median ratio is reported.
"""

import os
import random
import resource
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

import pyramidkit as pk
from tests.benchmarks.peers import openspiel_pyramaze as port

ROUNDS, SECONDS = 51, 0.1
# An installed package has its bytecode, so a checkout should be allowed to keep it too.
WITH_BYTECODE = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}


def playouts(game, seconds=SECONDS):
    """Random plies per second through the public, checked API, with setup included."""
    rng = random.Random(1)
    choice, plies, start = rng.choice, 0, time.process_time()
    real_time = pk.games()[game].timing.real_time
    while (elapsed := time.process_time() - start) < seconds:
        match = pk.new_match(game, seed=rng.getrandbits(30))
        while seats := match.active_seats:
            seat = choice(seats) if real_time else seats[0]
            match.play(seat, choice(match.legal_actions(seat)))
            plies += 1
    return plies / elapsed


def match_at(ply):
    for seed in range(1000):
        rng, match = random.Random(seed), pk.new_match("pyramaze", seed=seed)
        while match.active_seats and match.steps < ply:
            (seat,) = match.active_seats
            match.play(seat, rng.choice(match.legal_actions(seat)))
        if match.outcome is None:
            return match
    raise RuntimeError(f"no match lasted {ply} plies")


def copies(match):
    count, start = 0, time.process_time()
    while (elapsed := time.process_time() - start) < SECONDS:
        for _ in range(100):
            match.copy()
        count += 100
    return count / elapsed


def milliseconds(*command):
    """The CPU time of a whole command."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, capture_output=True, env=WITH_BYTECODE)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def compare(title, ours, peer):
    rounds = [(ours(), peer()) for _ in range(ROUNDS)]
    ratios = sorted(mine / theirs for mine, theirs in rounds)
    mine, theirs = (median(each) for each in zip(*rounds, strict=True))
    spread = f"({ratios[0]:.2f} to {ratios[-1]:.2f})"
    print(f"{title:<52} {mine:>9,.0f} {theirs:>9,.0f} {median(ratios):>6.2f}x {spread}", flush=True)


def main():
    early, late = match_at(40), match_at(400)
    command = str(Path(sys.executable).with_name("pyramidkit"))
    print(f"{'':<52} {'ours':>9} {'peer':>9} {'ratio':>7}")
    compare("Pyramaze plies a second", lambda: playouts("pyramaze"), lambda: port.playouts(SECONDS))
    compare("copies a second at ply 40", lambda: copies(early), lambda: port.clones(SECONDS))
    compare("copies at ply 400, beside ours at ply 40", lambda: copies(late), lambda: copies(early))
    compare(
        "ms for 'pyramidkit games', beside importing its bases",
        lambda: milliseconds(command, "games"),
        lambda: milliseconds(sys.executable, "-c", "import attrs, cattrs, pluggy, click"),
    )
    print("\nRandom plies a second, two players:")
    for game in pk.games():
        print(f"  {game:<16} {max(playouts(game, 1) for _ in range(3)):>9,.0f}", flush=True)


if __name__ == "__main__":
    main()
