"""The plan of a playtest: all that a worker on any machine needs, to play any of its matches."""

import hashlib
import os
import tempfile
import threading
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from math import prod
from pathlib import Path, PureWindowsPath
from typing import Any

import attrs

import pyramidkit as pk
from pyramidkit.cli import read_options, read_seats

MOST_SETTINGS = 12

_loading = threading.Lock()  # a Dask worker has several threads


@attrs.frozen
class Draft:
    """A game in a file. Its text travels along, since another machine may not have the file."""

    path: str
    """Text, since a Windows path cannot be unpickled on Linux, nor the other way round."""
    source: bytes = attrs.field(repr=False)

    @classmethod
    def at(cls, path: str) -> "Draft":
        return cls(str(Path(path).resolve()), Path(path).read_bytes())


@attrs.frozen
class Plan:
    source: str | Draft
    seats: tuple[str, ...]
    iterations: int
    max_steps: int
    seed: int
    options: dict[str, Any]
    settings: tuple[dict[str, Any], ...]
    """The values that are compared. Without a comparison there is one setting, which is empty."""

    @property
    def game(self) -> pk.Game:
        return self.loaded()[0]

    def loaded(self) -> tuple[pk.Game, pk.Registry]:
        """The game, and where its bots are."""
        with _loading:
            return _loaded(self.source)

    def seed_for(self, *numbers: int) -> int:
        """The seed of a match, or of a bot in it. It depends on nothing that was played before."""
        digest = hashlib.sha256(repr((self.seed, *numbers)).encode()).digest()
        return int.from_bytes(digest[:6])


@lru_cache(maxsize=1)
def _loaded(source: str | Draft) -> tuple[pk.Game, pk.Registry]:
    # A registry of its own, since the usual one keeps the bots of every draft that a worker saw.
    registry = pk.installed.__wrapped__()
    if isinstance(source, str):
        return registry.game(source), registry
    if os.access(source.path, os.R_OK) and Path(source.path).read_bytes() == source.source:
        return pk.load_game(source.path, registry=registry), registry
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, PureWindowsPath(source.path).name)  # which knows both kinds of slash
        copy.write_bytes(source.source)
        return pk.load_game(copy, registry=registry), registry


def seats_of(game: pk.Game, text: str | None, players: int | None) -> tuple[str, ...]:
    """The name of a bot for each seat."""
    seats = read_seats(game, "bot" if text is None else text)
    if "human" in seats or not seats:
        raise pk.BadInput("a playtest needs a bot in every seat, as in --seats bot,random")
    if len(seats) == 1:
        count = game.players[0] if players is None else players
        if count not in game.players:
            pk.new_match(game, count)  # which refuses, and names the numbers that will do
        seats *= count
    if players not in (None, len(seats)):
        raise pk.BadInput(f"--seats names {len(seats)} bots, but --players is {players}")
    return tuple(seats)


def settings_of(game: pk.Game, comparisons: Iterable[str]) -> tuple[dict[str, Any], ...]:
    """Every combination of the values to compare, from texts like ``KEY`` or ``KEY=A,B``."""
    values: dict[str, list[Any]] = {}
    for comparison in comparisons:
        name, more = _values(game, comparison)
        known = values.setdefault(name, [])
        known += [each for n, each in enumerate(more) if each not in (*known, *more[:n])]
    if (count := prod(map(len, values.values()))) > MOST_SETTINGS:
        raise pk.BadInput(f"that compares {count} settings, and the limit is {MOST_SETTINGS}")
    for name, known in values.items():
        if len(known) < 2:
            raise pk.BadInput(f"give two or more values to compare: --compare {name}=A,B")
    return tuple(dict(zip(values, each, strict=True)) for each in product(*values.values()))


def _values(game: pk.Game, comparison: str) -> tuple[str, Sequence[Any]]:
    key, equals, text = comparison.partition("=")
    (name,) = read_options(game, [f"{key}="])
    schema = game.options_class.schema()["properties"][name]
    if not equals:
        return name, schema.get("enum", [False, True] if "boolean" in schema["type"] else [])
    # The commas in a list are its own; to compare lists, the flag is given once for each.
    texts = [text] if "array" in schema["type"] else text.split(",")
    return name, [game.options_class.read(name, each) for each in texts]
