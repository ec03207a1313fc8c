"""Spreads the matches to play over the numbers of players and the options."""

from collections.abc import Iterator, Mapping
from itertools import cycle, islice
from typing import Any

import attrs

from .._basics.errors import BadInput
from .._rules.game import Game
from ._trial import Start


def starts_of(
    game: Game, players: int | None, options: Mapping[str, Any] | None, seed: int, count: int
) -> list[Start]:
    counts = game.players if players is None else (players,)
    usual = [Start(game, each, dict(options or {}), seed) for each in counts]
    errors = [_objection(start) for start in usual]
    if all(errors):
        raise next(filter(None, errors))
    if options is not None:  # a fixed deal, say, suits only one number of players
        usual = [start for start, error in zip(usual, errors, strict=True) if not error]
    variants = [
        attrs.evolve(start, options=other)
        for other, start in zip(_other_options(game) if options is None else (), cycle(usual))
    ]
    variants = [start for start in variants if not _objection(start)]
    # In one round of starts, the usual options get about as many matches as all the others.
    count = max(count, len(usual) + len(variants))
    starts = islice(cycle([*usual, *variants, *usual * (len(variants) // len(usual))]), count)
    return [attrs.evolve(start, seed=seed + n) for n, start in enumerate(starts)]


def _other_options(game: Game) -> Iterator[dict[str, Any]]:
    for name, schema in game.options_class.schema()["properties"].items():
        values = schema.get("enum", (False, True) if "boolean" in schema["type"] else ())
        yield from ({name: value} for value in values if value != schema["default"])


def _objection(start: Start) -> BadInput | None:
    try:
        start.match()
    except BadInput as error:
        return error
    except Exception:  # a fault, which playing will report
        pass
    return None
