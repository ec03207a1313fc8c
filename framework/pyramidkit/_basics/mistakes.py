"""Errors for a game's author, which point at the place in the game's source."""

import inspect
import os
import traceback
from pathlib import Path
from typing import Any

import attr

from .errors import PluginError


def mistake(culprit: Any, advice: str) -> PluginError:
    """A mistake in the description of ``culprit``, a class or a function."""
    return PluginError(f"{located(culprit)}: {advice}", "bad-description")


def located(culprit: Any) -> str:
    """A class's or a function's name, after its file and line if it has any."""
    name = getattr(culprit, "__name__", repr(culprit))
    try:
        culprit = inspect.unwrap(culprit)
        return f"{inspect.getsourcefile(culprit)}:{inspect.getsourcelines(culprit)[1]}: {name}"
    except (OSError, TypeError):
        return name


def mistake_here(advice: str) -> PluginError:
    """A mistake in the call that a plugin's code is making now."""
    frames = [each for each in traceback.extract_stack() if is_theirs(each.filename)]
    place = f"{frames[-1].filename}:{frames[-1].lineno}: " if frames else ""
    return PluginError(place + advice, "bad-description")


def crash(what: str, error: BaseException) -> PluginError:
    """An exception that came out of a plugin's code, with the last place in it."""
    if isinstance(error, PluginError):
        return PluginError(str(error), error.code)
    frames = [
        each for each in traceback.extract_tb(error.__traceback__) if is_theirs(each.filename)
    ]
    place = f" at {Path(frames[-1].filename).name}:{frames[-1].lineno}" if frames else ""
    return PluginError(f"{what} failed{place}: {type(error).__name__}: {error}{_advice(error)}")


def is_theirs(filename: str) -> bool:
    """Whether a file is a plugin's, and not ours, attrs' or Python's own."""
    folders = Path(filename).parents
    if Path(__file__).parents[1] in folders or Path(attr.__file__).parent in folders:
        return False
    standard = Path(os.__file__).parent in folders and "site-packages" not in filename
    return not standard and not filename.startswith("<")


def _advice(error: BaseException) -> str:
    import difflib

    *_, (frame, _) = (None, 0), *traceback.walk_tb(error.__traceback__)
    if isinstance(error, TypeError) and frame and frame.f_code.co_filename == "<legal actions>":
        return "; each function that gives or bars a field's values must return a collection"
    if not isinstance(error, AttributeError):
        return ""
    names = [name for name in dir(error.obj) if name[0] != "_" and name != error.name]
    if error.name and (nearest := difflib.get_close_matches(error.name, names, n=1)):
        return f"; did you mean {nearest[0]!r}?"
    # A table is what has slots. Older Pythons do not say on which object an assignment failed.
    said = str(error)
    unnamed = error.obj is None and "has no attribute" in said and "NoneType" not in said
    if unnamed or "for setting new attributes" in said:
        return "; a table keeps only what its class declares, such as name = pk.public(0)"
    return ""
