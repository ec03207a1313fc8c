"""The ``pyramidkit`` command. Frontends add its subcommands, and share these readers."""

from ._arguments import find_game, read_options, read_seats
from ._shell import command_line, main, printable

__all__ = ["command_line", "find_game", "main", "printable", "read_options", "read_seats"]
