"""Hivemind, as a plugin."""

import pyramidkit as pk

from .game import game


@pk.hookimpl
def pyramidkit_games() -> list[pk.Game]:
    return [game]


@pk.hookimpl
def pyramidkit_bots() -> list[pk.BotKind]:
    return [
        pk.BotKind.late("default", f"{__name__}.bots:Partner", game.name),
        pk.BotKind.late("simple", f"{__name__}.bots:Counter", game.name),
    ]
