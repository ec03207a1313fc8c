"""A bot as a plugin offers it."""

from collections.abc import Callable
from functools import partial
from pkgutil import resolve_name
from typing import Any

import attrs


@attrs.frozen
class BotKind:
    """A bot as a plugin offers it: for one game by name, or for every game."""

    name: str
    make: Callable[[int | None, float | None, int | None], Any]
    """Called with the seed, seconds and iterations. A subclass of :class:`Bot` will do."""
    game: str | None = None
    about: str = ""
    """One short sentence that tells players what the bot is like."""

    @classmethod
    def late(cls, name: str, path: str, game: str | None = None, about: str = "") -> "BotKind":
        """A bot at ``"package.module:Class"``, which is not imported until it is to play."""
        return cls(name, partial(_imported, path), game, about)


def _imported(path: str, seed: int | None, seconds: float | None, iterations: int | None) -> Any:
    return resolve_name(path)(seed, seconds, iterations)
