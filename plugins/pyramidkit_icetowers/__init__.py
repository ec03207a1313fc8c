"""IceTowers, as a plugin."""

import pyramidkit as pk

from .game import game

pyramidkit_games, pyramidkit_bots = pk.hooks_for(
    game,
    default=".bots:Stacker",
    easy=(".bots:Easy", "Is in no hurry, and hardly thinks of your answer: for your first match."),
    normal=(".bots:Normal", "Is a little slow, and thinks a little about your answer."),
)
