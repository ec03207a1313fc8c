"""Describe a game for Looney Pyramids once; play it in a terminal, over HTTP or in a browser."""

from ._actions.action import Action, declare
from ._actions.conditions import Condition, forbids, last_resort, offers, requires, suggests
from ._actions.events import Event
from ._actions.fields import among, within
from ._actions.words import Mark, Name, Number, OneOf, Seat, Size, Word
from ._basics.errors import BadInput, BadRecord, IllegalAction, PluginError, PyramidKitError
from ._boards.geometry import DIAGONAL, ORTHOGONAL, Square
from ._boards.graph import Graph, Node
from ._boards.grid import Grid
from ._boards.runners import Runners
from ._bots.bot import Bot
from ._bots.choosing import new_bot
from ._bots.driver import Driver, Due
from ._engine.files import read_record, write_record
from ._engine.log import Happening
from ._engine.match import Match
from ._engine.records import load_match, replay
from ._engine.starting import new_match
from ._engine.view import View
from ._equipment.aids import ColorStrip, FlipCard
from ._equipment.audience import EVERYONE, NOBODY, OWNER, TEAM, Audience
from ._equipment.chance import Chance
from ._equipment.component import Component
from ._equipment.derived import derived
from ._equipment.dice import Die, Randomizer
from ._equipment.memory import Memory
from ._equipment.piles import Bag, Bank, Hand, Row, Stack
from ._equipment.seats import Flags, Hands, PerSeat, Roles, SeatColors, Tally, Teams
from ._equipment.towers import Line, Towers
from ._equipment.zone import Zone
from ._movement import (
    KNIGHT,
    ByColor,
    ByPiece,
    BySize,
    Leap,
    Movement,
    Slide,
    Stay,
    Step,
)
from ._pieces import (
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
from ._plugins.bot_kind import BotKind
from ._plugins.drafts import load_game
from ._plugins.hooks import hookimpl, hooks_for
from ._plugins.registry import Failure, Registry, games, installed
from ._rules.declaring import depending, public
from ._rules.endings import (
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
from ._rules.facts import Facts
from ._rules.game import Credits, Game
from ._rules.options import Options, option
from ._rules.table import Table
from ._timing.arbiter import Arbiter
from ._timing.phases import Phases
from ._timing.real_time import Ready, RealTime
from ._timing.sealed import Sealed
from ._timing.turns import Turns

__version__ = "0.2.0"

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
    "TEAM",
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
    "Facts",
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
    "Memory",
    "MoveLimit",
    "Movement",
    "Name",
    "Node",
    "Number",
    "OneOf",
    "Options",
    "Outcome",
    "PerSeat",
    "Phases",
    "Piece",
    "PluginError",
    "Pyramid",
    "PyramidKitError",
    "Randomizer",
    "Ready",
    "RealTime",
    "Registry",
    "Roles",
    "Row",
    "Runners",
    "Sealed",
    "Seat",
    "SeatColors",
    "Size",
    "Slide",
    "Square",
    "Stack",
    "Stay",
    "Step",
    "Table",
    "Tally",
    "Teams",
    "TimeLimit",
    "Towers",
    "Turns",
    "Verdict",
    "View",
    "Word",
    "Zone",
    "all_lose",
    "all_win",
    "among",
    "declare",
    "depending",
    "derived",
    "draw",
    "forbids",
    "games",
    "highest",
    "hookimpl",
    "hooks_for",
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
    "within",
    "write_record",
]
