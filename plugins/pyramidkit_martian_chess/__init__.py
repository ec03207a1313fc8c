"""Martian Chess, as a plugin."""

import pyramidkit as pk

from .game import game


@pk.hookimpl
def pyramidkit_games() -> list[pk.Game]:
    return [game]


@pk.hookimpl
def pyramidkit_bots() -> list[pk.BotKind]:
    return [pk.BotKind.late("default", f"{__name__}.bots:Tactician", game.name)]
