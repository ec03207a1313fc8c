"""Scenes as lines of text. Nothing here knows a game, a match or a keyboard."""

from .blocks import Block, flowed, wrapped
from .figures import Pen, pick_of, tagged
from .page import Painter, headline, whole

__all__ = [
    "Block",
    "Painter",
    "Pen",
    "flowed",
    "headline",
    "pick_of",
    "tagged",
    "whole",
    "wrapped",
]
