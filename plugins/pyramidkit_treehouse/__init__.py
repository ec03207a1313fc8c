"""Treehouse, as a plugin."""

import pyramidkit as pk

from .game import game


@pk.hookimpl
def pyramidkit_games() -> list[pk.Game]:
    return [game]
