"""The JSON API: tables over the network, for every installed game."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

import pyramidkit as pk

if TYPE_CHECKING:
    import click

    from ._app import App, create_app
    from ._host.listeners import TableEvent
    from ._limits import Limits
    from ._store.contract import check_store
    from ._store.interface import Entry, Store
    from ._tables.clocks import Clock
    from ._tables.info import SeatInfo, TableInfo
    from ._tables.seating import User

__all__ = [
    "App",
    "Clock",
    "Entry",
    "Limits",
    "SeatInfo",
    "Store",
    "TableEvent",
    "TableInfo",
    "User",
    "check_store",
    "create_app",
]

# This module is imported at every start, and the server's libraries only on demand.
_HOMES = {
    "App": "._app",
    "create_app": "._app",
    "TableEvent": "._host.listeners",
    "Limits": "._limits",
    "check_store": "._store.contract",
    "Entry": "._store.interface",
    "Store": "._store.interface",
    "Clock": "._tables.clocks",
    "SeatInfo": "._tables.info",
    "TableInfo": "._tables.info",
    "User": "._tables.seating",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name], __name__), name)


@pk.hookimpl
def pyramidkit_commands() -> list["click.Command"]:
    from ._command import serve
    from ._store_command import store_commands

    return [serve, store_commands]
