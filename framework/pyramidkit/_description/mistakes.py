"""Errors for a game's author, which point at the place in the game's source."""

import inspect
import traceback
from pathlib import Path
from typing import Any

from .._errors import PluginError

_OURS = Path(__file__).parent.parent


def mistake(culprit: Any, advice: str) -> PluginError:
    """A mistake in the description of ``culprit``, a class or a function."""
    try:
        path, line = inspect.getsourcefile(culprit), inspect.getsourcelines(culprit)[1]
        place = f"{path}:{line}: "
    except (OSError, TypeError):
        place = ""
    name = getattr(culprit, "__name__", repr(culprit))
    return PluginError(f"{place}{name}: {advice}", "bad-description")


def crash(what: str, error: BaseException) -> PluginError:
    """An exception that came out of a plugin's code, with the last place in it."""
    if isinstance(error, PluginError):
        return PluginError(str(error), error.code)
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if _OURS not in Path(frame.filename).parents and not frame.filename.startswith("<")
    ]
    place = f" at {Path(frames[-1].filename).name}:{frames[-1].lineno}" if frames else ""
    return PluginError(f"{what} failed{place}: {type(error).__name__}: {error}")
