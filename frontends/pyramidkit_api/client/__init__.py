"""A client for the JSON API. Answers are its JSON, as dicts."""

from ._answers import State
from ._live import Player, connect
from ._requests import Server, Table, read_link

__all__ = ["Player", "Server", "State", "Table", "connect", "read_link"]
