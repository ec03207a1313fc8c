"""Everything that pyramidkit raises on purpose."""

from collections.abc import Iterable
from typing import Any


class PyramidKitError(Exception):
    """Base of all errors about names, options, actions, records and plugins.

    ``str(error)`` is a sentence for people, and ``error.code`` a stable name for programs.
    """

    code = "error"

    def __init__(self, message: str, code: str | None = None) -> None:
        super().__init__(message)
        if code is not None:
            self.code = code


class BadInput(PyramidKitError):
    """A name, seat, option or other value that makes no sense."""

    code = "bad-input"


class IllegalAction(PyramidKitError):
    """An action was refused and nothing changed. ``code`` names the rule that refused it."""

    code = "illegal-action"


class BadRecord(PyramidKitError):
    """A record is damaged, breaks the rules, is too large or too new, or cannot be stored."""

    code = "bad-record"


class PluginError(PyramidKitError):
    """A game, bot or frontend is faulty. Its author has something to fix."""

    code = "plugin-error"


def quoted(value: Any, limit: int = 60) -> str:
    """Someone's input, made short and harmless enough to repeat in a message."""
    try:
        text = repr(value)
    except (RecursionError, ValueError):  # nested too deep, or a number of too many digits
        text = f"a huge {type(value).__name__}"
    return text if len(text) <= limit else text[: limit - 3] + "..."


def either(choices: Iterable[object], last_word: str = "or") -> str:
    """The choices as a phrase: "a, b or c"."""
    *others, last = map(str, choices)
    return f"{', '.join(others)} {last_word} {last}" if others else last


def unknown(kind: str, name: object, known: Iterable[str]) -> BadInput:
    """The error for a name that is not among the known ones, with the nearest."""
    import difflib

    names = sorted(known)
    if nearest := difflib.get_close_matches(quoted(name).strip("'").lower(), names, n=1):
        advice = f"did you mean {nearest[0]!r}?"
    else:
        advice = f"choose {either(names)}" if names else "there are none"
    return BadInput(f"unknown {kind} {quoted(name)}; {advice}", f"unknown-{kind}")
