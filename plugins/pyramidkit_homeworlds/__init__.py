"""Homeworlds, as a plugin."""

from collections.abc import Callable

import pyramidkit as pk

from .game import game

pyramidkit_games, pyramidkit_bots = pk.hooks_for(game, default=".bots:Admiral")


@pk.hookimpl
def pyramidkit_log_readers() -> list[Callable[..., object]]:
    from .logs import read_site_log, read_turn_list

    return [read_site_log, read_turn_list]
