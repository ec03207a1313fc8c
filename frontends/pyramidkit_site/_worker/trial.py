"""Run when a site is built, in a Python that has only the files that the page will have."""

import sys
from importlib.metadata import entry_points

import pyramidkit as pk

from .calls import load

_STEPS = 40


def run() -> None:
    try:
        for point in entry_points(group="pyramidkit"):
            point.load()  # the registry would keep the cause to itself
        game = load(sys.argv[1])
        for kind in pk.installed().bots:
            if kind.game in (None, game.name):
                kind.make(0, None, 1)
        match = pk.new_match(game, seed=0)
        driver = pk.Driver(match, {n: pk.new_bot("random", n) for n in range(match.players)})
        for _ in range(_STEPS):
            driver.step()
        match.view(0).scene()
    except Exception as error:
        sys.exit(" ".join(f"it fails: {error}".split()))
