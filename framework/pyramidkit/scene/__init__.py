"""Scenes: what a seat sees, as plain data that any frontend can draw."""

from ._model import Area, Choice, Figure, Layout, Note, Player, Scene, Shape, Spot

__all__ = ["Area", "Choice", "Figure", "Layout", "Note", "Player", "Scene", "Shape", "Spot"]
