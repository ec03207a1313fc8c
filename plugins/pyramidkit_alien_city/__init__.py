"""Alien City, as a plugin."""

import pyramidkit as pk

from .game import game

pyramidkit_games, pyramidkit_bots = pk.hooks_for(game, default=".bots:Investor", trylast=True)
