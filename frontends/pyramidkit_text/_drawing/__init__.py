"""Scenes as lines of text. Nothing here knows a game, a match or a keyboard."""

from .blocks import Block, beside, flowed, width_of, wrapped
from .figures import Pen, pick_of, pictured, tagged
from .page import Painter, headline, whole

__all__ = [
    "Block",
    "Painter",
    "Pen",
    "beside",
    "flowed",
    "headline",
    "pick_of",
    "pictured",
    "tagged",
    "whole",
    "width_of",
    "wrapped",
]
