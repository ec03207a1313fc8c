"""The engine beside games written by hand for OpenSpiel, and start-up beside bare imports."""

import os
import random
import resource
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pyspiel
from open_spiel.python.games import tic_tac_toe  # noqa: F401 - which registers it

import pyramidkit as pk
from tests.benchmarks.measuring import compare, heading
from tests.benchmarks.peers import openspiel_pyramaze as port
from tests.benchmarks.playouts import SECONDS, playouts

ROUNDS = 21
EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
# An installed package has its bytecode, so a checkout should be allowed to keep it too.
WITH_BYTECODE = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}


def openspiel_playouts(game, rng):
    choice, plies, start = rng.choice, 0, time.process_time()
    while (elapsed := time.process_time() - start) < SECONDS:
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(choice(state.legal_actions()))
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


def pairs():
    """Each measure's title, with ours and its peer."""
    yield (
        "Pyramaze plies a second",
        partial(playouts, pk.games()["pyramaze"], random.Random(1)),
        partial(port.playouts, SECONDS),
    )
    yield (
        "tic-tac-toe plies a second",
        partial(playouts, pk.load_game(EXAMPLES / "tic_tac_toe.py"), random.Random(1)),
        partial(openspiel_playouts, pyspiel.load_game("python_tic_tac_toe"), random.Random(1)),
    )
    early, late = partial(copies, match_at(40)), partial(copies, match_at(400))
    yield "copies a second at ply 40", early, partial(port.clones, SECONDS)
    yield "copies at ply 400, beside ours at ply 40", late, early
    yield (
        f"ms to list {len(pk.games())} games, beside importing four libraries",
        partial(milliseconds, str(Path(sys.executable).with_name("pyramidkit")), "games"),
        partial(milliseconds, sys.executable, "-c", "import attrs, cattrs, pluggy, click"),
    )


def main():
    heading()
    for title, ours, peer in pairs():
        compare(title, ours, peer, ROUNDS)
    print("\nRandom plies a second, with the usual number of players:")
    for name, game in pk.games().items():
        rng = random.Random(1)
        print(f"  {name:<32} {max(playouts(game, rng, 0.2) for _ in range(3)):>9,.0f}", flush=True)


if __name__ == "__main__":
    main()
