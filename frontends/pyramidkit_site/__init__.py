"""``pyramidkit site`` writes rules that can be played with no server."""

from typing import TYPE_CHECKING

import pyramidkit as pk

if TYPE_CHECKING:
    import click

__all__: list[str] = []


@pk.hookimpl
def pyramidkit_commands() -> list["click.Command"]:
    from ._command import site

    return [site]
