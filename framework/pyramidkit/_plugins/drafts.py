"""Games that are a single file, not yet installed."""

import importlib.util
import os
import sys
from pathlib import Path

from .._basics.errors import BadInput, PluginError
from .._basics.mistakes import crash
from .._rules.game import Game
from .registry import Registry, installed


def load_game(path: str | os.PathLike[str], *, registry: Registry | None = None) -> Game:
    """Run a Python file, and return the one game that it describes.

    Any bots that it offers join the installed ones, and those of any ``registry``. This
    executes the file, so never pass a path that came from someone else.
    """
    file = Path(path).resolve()
    name = f"_pyramidkit_draft_{file.stem}"
    spec = importlib.util.spec_from_file_location(name, file)
    if not file.is_file() or spec is None or spec.loader is None:
        raise BadInput(f"there is no Python file {path}", "unknown-game")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        # Not through cached bytecode, which misses an edit of the same size in the same second.
        exec(compile(file.read_bytes(), file, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise crash(f"loading {path}", error) from error
    found = list(dict.fromkeys(each for each in vars(module).values() if isinstance(each, Game)))
    if len(found) != 1:
        message = f"{path} must describe one game, with game = pk.Game(...); it has {len(found)}"
        raise PluginError(message, "bad-description")
    found[0].validate()
    draft = Registry([(str(path), lambda: module)])
    bots = draft.bots  # and not its commands: they are not used, and would need click
    if draft._failures:
        raise PluginError(str(draft._failures[0]))
    for each in {installed(), registry or installed()}:
        each._adopt(bots)
    return found[0]
