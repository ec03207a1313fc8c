"""The first six games, beside the same games in the first release, which comes from git."""

import os
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from io import BytesIO
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from tests.benchmarks import playouts
from tests.benchmarks.measuring import compare, heading

COMMIT = "1e7aa8d"
GAMES = ("hivemind", "homeworlds", "icetowers", "martian-chess", "pyramaze", "treehouse")
ROUNDS = 21
ROOT = Path(__file__).parents[2]
PARTS = ("framework", "plugins")


@contextmanager
def player(tree):
    """A function that gives a game's plies a second, in a process that imports from a tree."""
    path = os.pathsep.join(str(Path(tree, part)) for part in PARTS)
    with subprocess.Popen(
        [sys.executable, playouts.__file__],
        env=os.environ | {"PYTHONPATH": path},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:

        def plies(game):
            print(f"pyramidkit_{game.replace('-', '_')}", file=process.stdin, flush=True)
            return float(process.stdout.readline())

        yield plies


def main(rounds=ROUNDS):
    command = ["git", "archive", "--format=zip", COMMIT, *PARTS]
    try:
        archive = subprocess.run(command, cwd=ROOT, check=True, capture_output=True).stdout
    except (OSError, subprocess.CalledProcessError):
        print(f"Skipped the first release: it needs git, and a clone with the commit {COMMIT}.")
        return
    if hasattr(os, "sched_setaffinity"):  # two cores need not be equally fast at one moment
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    with TemporaryDirectory() as folder:
        ZipFile(BytesIO(archive)).extractall(folder)
        with player(ROOT) as now, player(folder) as then:
            heading("now", COMMIT)
            ratios = [
                compare(f"{game} plies a second", partial(now, game), partial(then, game), rounds)
                for game in GAMES
            ]
    print(f"{'geometric mean':<72} {geometric_mean(ratios):>6.2f}x")


if __name__ == "__main__":
    main()
