"""The terminal frontend: ``pyramidkit games``, ``rules``, ``play``, ``replay`` and ``join``."""

from typing import TYPE_CHECKING

import pyramidkit as pk

if TYPE_CHECKING:
    import click

__all__: list[str] = []


@pk.hookimpl
def pyramidkit_commands() -> list["click.Command"]:
    from ._commands import games, join, play, replay, rules

    return [games, join, play, replay, rules]
