"""A game as numbers, for libraries of search and learning."""

from ._encoding import Encoding
from ._observing import Part

__all__ = ["Encoding", "Part"]
