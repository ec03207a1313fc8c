"""The error for a game that numbers cannot express."""

from .._basics.errors import BadInput


def inexpressible(game: str, reason: str) -> BadInput:
    return BadInput(f"{game} cannot be put into numbers: {reason}", "inexpressible")


class Inexpressible(Exception):
    """Holds the reason, on its way up to code that knows which game and part it is about."""
