"""The list of games. It is made without Rich, as ``pyramidkit games`` should start at once."""

from collections.abc import Sequence
from textwrap import wrap
from typing import Any

import pyramidkit as pk


def game_lines(games: Sequence[pk.Game], width: int, *, numbered: bool = False) -> list[str]:
    names = [f"{n:2}  {game.name}" if numbered else game.name for n, game in enumerate(games, 1)]
    margin = max(map(len, names), default=0) + 2
    lines = []
    for name, game in zip(names, games, strict=True):
        lines.append(name.ljust(margin) + _traits(game))
        for text in (game.summary, "" if numbered else _facts(game)):
            lines += [" " * margin + line for line in wrap(text, max(width - margin, 20))]
    return lines


def game_data(game: pk.Game) -> dict[str, Any]:
    return {
        "name": game.name,
        "title": game.title,
        "summary": game.summary,
        "credits": game.credits and str(game.credits),
        "players": list(game.players),
        "cooperative": game.cooperative,
        "real_time": game.timing.real_time,
        **game.facts.to_dict(),
        "options": game.options_class.schema(),
    }


def _facts(game: pk.Game) -> str:
    facts = game.facts
    return "; ".join(filter(None, (facts.kind.capitalize(), facts.time(), facts.pyramids())))


def _traits(game: pk.Game) -> str:
    timing = game.timing
    pace = "real time" if timing.real_time else "simultaneous" if timing.sealed else "in turns"
    if isinstance(timing, pk.Phases) and (timing.real_time or timing.sealed):
        pace = f"partly {pace}"
    traits = [game.facts.players(), pace, *["cooperative"] * game.cooperative]
    return f"{game.title}: {', '.join(traits)}"
