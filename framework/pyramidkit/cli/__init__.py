"""The ``pyramidkit`` command. Frontends add its subcommands, and share these readers."""

from ._arguments import find_game, read_options, read_seats
from ._shell import main, printable

__all__ = ["find_game", "main", "printable", "read_options", "read_seats"]
