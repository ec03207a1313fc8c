"""Random plies through the public, checked API. This runs on the first release too.

As a program, it reads a game's package from each line, and answers with its plies a second.
"""

import random
import sys
import time
from importlib import import_module

import pyramidkit as pk

SECONDS = 0.05


def playouts(game, rng, seconds=SECONDS):
    """Plies for each second of CPU time, in whole matches with their setup."""
    choice, plies, start = rng.choice, 0, time.process_time()
    while (elapsed := time.process_time() - start) < seconds:
        match = pk.new_match(game, seed=rng.getrandbits(30))
        while seats := match.active_seats:
            seat = seats[0] if len(seats) == 1 else choice(seats)
            match.play(seat, choice(match.legal_actions(seat)))
            plies += 1
    return plies / elapsed


if __name__ == "__main__":
    rng = random.Random(1)
    for package in sys.stdin:
        print(playouts(import_module(f"{package.strip()}.game").game, rng), flush=True)
