"""The JSON API: tables over the network, for every installed game."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

import pyramidkit as pk

if TYPE_CHECKING:
    import click

    from ._app import App, create_app
    from ._limits import Limits
    from ._store.interface import Entry, Store

__all__ = ["App", "Entry", "Limits", "Store", "create_app"]

# This module is imported at every start, and the server's libraries only on demand.
_HOMES = {
    "App": "._app",
    "create_app": "._app",
    "Limits": "._limits",
    "Entry": "._store.interface",
    "Store": "._store.interface",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name], __name__), name)


@pk.hookimpl
def pyramidkit_commands() -> list["click.Command"]:
    from ._command import serve

    return [serve]
