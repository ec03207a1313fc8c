"""Plays the same matches in other processes, where sets have another order."""

import contextlib
import importlib
import json
import os
import runpy
import subprocess
import sys
from collections.abc import Sequence
from typing import Any

from .._basics.errors import PyramidKitError
from .._rules.game import Game
from ._comparing import difference, listings, state, story
from ._trial import Play, Start, Trial

_IN_CHILD = "PYRAMIDKIT_CHECKING"
_CHILD = f"""
import json, sys
request = json.load(sys.stdin)
sys.path[:] = request["path"]
from {__name__} import answer
answer(request)
"""
_LONGEST = 200


class OutOfReach(Exception):
    """Another process cannot get at the game."""


def first_difference(game: Game, trials: Sequence[Trial]) -> tuple[Trial, int, str] | None:
    """A trial that goes otherwise in another process, after how many steps, and how."""
    scripts = [_script(trial) for trial in trials]
    request = json.dumps({"path": sys.path, "home": _home(game), "scripts": scripts})
    here = json.loads(json.dumps([_transcript(game, script) for script in scripts]))
    for hash_seed in ("1", "2"):
        child = subprocess.run(
            [sys.executable, "-c", _CHILD],
            input=request,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            env=os.environ | {"PYTHONHASHSEED": hash_seed, _IN_CHILD: "1"},
        )
        if child.returncode:
            raise OutOfReach("it failed there: " + child.stderr.strip().rpartition("\n")[2])
        there = json.loads(child.stdout.rpartition("\n")[2])
        for trial, ours, theirs in zip(trials, here, there, strict=True):
            for length, pair in enumerate(zip(ours, theirs, strict=False)):
                if found := difference(*pair):
                    return trial, length, found
    return None


def answer(request: dict[str, Any]) -> None:
    """What the other process does. Its last line of output is the answer."""
    module, file, name = request["home"]
    try:
        names = vars(importlib.import_module(module)) if module != "__main__" else {}
    except ImportError:
        names = {}
    if names.get("__file__") != file:
        names = runpy.run_path(file)
    transcripts = [_transcript(names[name], script) for script in request["scripts"]]
    print("\n" + json.dumps(transcripts), end="")


def _home(game: Game) -> tuple[str, str, str]:
    """The module, its file, and the name under which it holds the game."""
    if _IN_CHILD in os.environ:  # a script that checks its game is being loaded there
        raise OutOfReach("this is that other process")
    module = sys.modules.get(game.table_class.__module__)
    for name, value in vars(module).items() if module else ():
        with contextlib.suppress(AttributeError):
            if value is game and module and os.path.isfile(file := str(module.__file__)):
                return module.__name__, file, name
    raise OutOfReach("the game is not a global name in the file that holds its table")


def _script(trial: Trial) -> dict[str, Any]:
    start = trial.start
    steps = [[s.seat, str(s.action)] if isinstance(s, Play) else s for s in trial.steps[:_LONGEST]]
    options = trial.match.table.options.to_dict(secrets=True)
    return {"start": [start.players, options, start.seed], "steps": steps}


def _transcript(game: Game, script: dict[str, Any]) -> list[dict[str, Any]]:
    """What there is to see at the start and after each step."""
    pages: list[dict[str, Any]] = []
    try:
        match = Start(game, *script["start"]).match()
        for step in (None, *script["steps"]):
            since = 0 if step is None else match.steps
            if isinstance(step, list):
                match.play(*step)
            elif step is not None:
                match.advance(match.time + step)
            reader = len(pages) % match.players
            page = state(match) | {"legal": listings(match), "told": story(match, reader, since)}
            if len(pages) in (0, 5, len(script["steps"])):
                page["scene"] = match.view(reader).scene().to_dict()
            pages.append(page)
    except PyramidKitError as error:
        pages.append({"table": str(error)})
    return pages
