"""Describe a game for Looney Pyramids once; play it in a terminal, over HTTP or in a browser."""

from importlib import import_module
from typing import TYPE_CHECKING

from ._bots.bot import Bot, BotKind
from ._bots.choosing import new_bot
from ._components.aids import ColorStrip, FlipCard
from ._components.base import EVERYONE, NOBODY, OWNER, Audience, Component, Zone
from ._components.chance import Chance, Die, Randomizer
from ._components.endings import (
    Ending,
    MoveLimit,
    Outcome,
    TimeLimit,
    Verdict,
    all_lose,
    all_win,
    draw,
    highest,
    win,
)
from ._components.graph import Graph, Node
from ._components.grid import Grid, Square
from ._components.movement import (
    DIAGONAL,
    KNIGHT,
    ORTHOGONAL,
    ByColor,
    ByPiece,
    BySize,
    Leap,
    Movement,
    Slide,
    Stay,
    Step,
)
from ._components.pieces import (
    BLACK,
    BLUE,
    CLEAR,
    CYAN,
    GRAY,
    GREEN,
    LARGE,
    MEDIUM,
    ORANGE,
    PINK,
    PURPLE,
    RED,
    SIZES,
    SMALL,
    WHITE,
    YELLOW,
    Card,
    Color,
    Facing,
    Hidden,
    Marker,
    Piece,
    Pyramid,
    pips,
    stashes,
    trios,
)
from ._components.piles import Bag, Bank, Hand, Row, Stack
from ._components.runners import Runners
from ._components.seats import Flags, Hands, PerSeat, SeatColors, Tally
from ._components.timing.arbiter import Arbiter
from ._components.timing.real_time import Ready, RealTime
from ._components.timing.sealed import Sealed
from ._components.timing.turns import Turns
from ._components.towers import Line, Towers
from ._description.actions import Action, declare
from ._description.conditions import Condition, forbids, last_resort, offers, requires, suggests
from ._description.events import Event
from ._description.game import Credits, Game
from ._description.options import Options, option
from ._description.table import Table, public
from ._description.words import Mark, Name, Number, OneOf, Word
from ._errors import BadInput, BadRecord, IllegalAction, PluginError, PyramidKitError
from ._plugins.drafts import load_game
from ._plugins.hooks import hookimpl
from ._plugins.registry import Failure, Registry, games, installed

if TYPE_CHECKING:
    from ._engine.driver import Driver, Due
    from ._engine.files import read_record, write_record
    from ._engine.log import Happening
    from ._engine.match import Match
    from ._engine.records import load_match, replay
    from ._engine.starting import new_match
    from ._engine.view import View

    __version__: str
else:
    # The engine is loaded at first use, as listing or describing games does not need it.
    _ENGINE = {
        "Driver": "driver",
        "Due": "driver",
        "read_record": "files",
        "write_record": "files",
        "Happening": "log",
        "Match": "match",
        "load_match": "records",
        "replay": "records",
        "new_match": "starting",
        "View": "view",
    }

    def __getattr__(name):
        if name == "__version__":
            return import_module("importlib.metadata").version(__name__)
        if name not in _ENGINE:
            raise AttributeError(f"module 'pyramidkit' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"._engine.{_ENGINE[name]}", __name__), name)
        return globals()[name]

    def __dir__():
        return __all__


__all__ = [
    "BLACK",
    "BLUE",
    "CLEAR",
    "CYAN",
    "DIAGONAL",
    "EVERYONE",
    "GRAY",
    "GREEN",
    "KNIGHT",
    "LARGE",
    "MEDIUM",
    "NOBODY",
    "ORANGE",
    "ORTHOGONAL",
    "OWNER",
    "PINK",
    "PURPLE",
    "RED",
    "SIZES",
    "SMALL",
    "WHITE",
    "YELLOW",
    "Action",
    "Arbiter",
    "Audience",
    "BadInput",
    "BadRecord",
    "Bag",
    "Bank",
    "Bot",
    "BotKind",
    "ByColor",
    "ByPiece",
    "BySize",
    "Card",
    "Chance",
    "Color",
    "ColorStrip",
    "Component",
    "Condition",
    "Credits",
    "Die",
    "Driver",
    "Due",
    "Ending",
    "Event",
    "Facing",
    "Failure",
    "Flags",
    "FlipCard",
    "Game",
    "Graph",
    "Grid",
    "Hand",
    "Hands",
    "Happening",
    "Hidden",
    "IllegalAction",
    "Leap",
    "Line",
    "Mark",
    "Marker",
    "Match",
    "MoveLimit",
    "Movement",
    "Name",
    "Node",
    "Number",
    "OneOf",
    "Options",
    "Outcome",
    "PerSeat",
    "Piece",
    "PluginError",
    "Pyramid",
    "PyramidKitError",
    "Randomizer",
    "Ready",
    "RealTime",
    "Registry",
    "Row",
    "Runners",
    "Sealed",
    "SeatColors",
    "Slide",
    "Square",
    "Stack",
    "Stay",
    "Step",
    "Table",
    "Tally",
    "TimeLimit",
    "Towers",
    "Turns",
    "Verdict",
    "View",
    "Word",
    "Zone",
    "all_lose",
    "all_win",
    "declare",
    "draw",
    "forbids",
    "games",
    "highest",
    "hookimpl",
    "installed",
    "last_resort",
    "load_game",
    "load_match",
    "new_bot",
    "new_match",
    "offers",
    "option",
    "pips",
    "public",
    "read_record",
    "replay",
    "requires",
    "stashes",
    "suggests",
    "trios",
    "win",
    "write_record",
]
