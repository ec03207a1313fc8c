"""Movement diagrams, drawn by asking the game's own movement rule where a piece can go."""

from typing import Any

import attrs

from .._components.grid import Grid, Square
from .._components.movement import ByPiece, Movement
from .._components.pieces import GRAY, MEDIUM, Marker, Pyramid
from .._description.game import Game
from .._errors import PluginError
from ..scene import Scene
from ._script import Panel, blaming, items, lines_of, namespace
from ._source import Block, escaped


def draw_movement(game: Game, block: Block) -> list[Panel]:
    """A panel for each piece that the block lists."""
    rule, size = None, 5
    pieces: list[tuple[Pyramid, str]] = []
    blockers: list[str] = []
    for number, verb, argument in lines_of(block, ("rule", "piece", "size", "blockers")):
        with blaming(number):
            if verb == "rule":
                rule = eval(argument, namespace(game))
            elif verb == "piece":
                piece, _, caption = argument.partition(",")
                pieces.append((Pyramid.parse(piece), caption.strip()))
            elif verb == "size":
                size = int(argument)
            else:
                blockers = items(argument)
    with blaming(block.line):
        if not isinstance(rule, Movement):
            raise PluginError("a diagram needs a line `rule: NAME` that gives a pk.Movement")
        if not pieces and isinstance(rule, ByPiece):
            raise PluginError("this rule depends on the piece; add lines like `piece: R1`")
        shown = pieces or [(Pyramid(GRAY, MEDIUM), "a piece")]
        return [_panel(rule, piece, caption, size, blockers) for piece, caption in shown]


def _panel(rule: Movement, piece: Pyramid, caption: str, size: int, blockers: list[str]) -> Panel:
    board = Grid[Any](size, size)
    board.name = "board"
    origin = board.squares[size // 2 * (size + 1)]
    for square in blockers:
        board.put(Square(square), Marker("X"))
    board.put(origin, piece)
    targets = tuple(rule.targets(board, origin))
    while isinstance(rule, ByPiece):
        rule = rule.rule_for(piece)
    caption = caption or piece.name
    words = f"**{caption[:1].upper()}{caption[1:]}**: {escaped(rule.describe())}."
    areas = tuple(attrs.evolve(area, columns=(), rows=()) for area in board.draw())
    return Panel(words, Scene(title=caption, status="", areas=areas, marked=targets))
