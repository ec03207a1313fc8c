"""For authors: ``pyramidkit new`` starts a game, and ``pyramidkit check`` tests it."""

from typing import TYPE_CHECKING

import pyramidkit as pk

if TYPE_CHECKING:
    import click

__all__: list[str] = []


@pk.hookimpl
def pyramidkit_commands() -> list["click.Command"]:
    from ._commands import check, new

    return [check, new]
