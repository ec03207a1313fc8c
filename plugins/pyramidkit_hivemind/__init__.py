"""Hivemind, as a plugin."""

import pyramidkit as pk

from .game import game

pyramidkit_games, pyramidkit_bots = pk.hooks_for(
    game,
    default=(".bots:Partner", "Starts at 2.5 seconds a step, and soon takes up your pace."),
    fast=(".bots:Fast", "Starts at one second a step, and adjusts to you."),
    medium=(".bots:Medium", "Starts at two seconds a step, and adjusts to you."),
    slow=(".bots:Slow", "Starts at three seconds a step, and adjusts to you."),
    simple=(".bots:Counter", "Counts three seconds a step, whatever you do."),
)
