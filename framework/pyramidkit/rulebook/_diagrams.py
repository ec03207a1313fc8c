"""Movement diagrams, drawn by asking the game's own movement rule where a piece can go."""

from collections.abc import Iterator
from types import NoneType
from typing import Any

from .._basics.errors import PluginError, either
from .._boards.geometry import Square
from .._boards.grid import Grid
from .._movement import ByPiece, Movement, Stay
from .._pieces import SIZE_NAMES, SIZES, Color, Marker, Pyramid, trios
from .._rules.game import Game
from ..scene import Scene
from ._script import Panel, blaming, items, lines_of, namespace
from ._source import Block, capital, escaped

_SIZE = 5


def draw_movement(game: Game, block: Block) -> list[Panel]:
    """A panel for each piece that the block lists, or else for each way of moving."""
    rule, size = None, _SIZE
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
        shown = pieces or _kinds_of_piece(rule)
        return [_panel(rule, piece, caption, size, blockers) for piece, caption in shown]


def movement_blocks(game: Game) -> Iterator[str]:
    """A block for each movement rule among the constants of the game's module."""
    for name, value in namespace(game).items():
        rules = value.items() if isinstance(value, dict) else [(None, value)]
        for key, rule in rules if name.isupper() else ():
            if isinstance(rule, Movement) and type(key) in (NoneType, str, int) and _shows(rule):
                source = name if key is None else f"{name}[{key!r}]"
                title = name.replace("_", " ").capitalize() + ("" if key is None else f": {key}")
                yield f"~~~movement {title}\nrule: {source}\n~~~"


def _shows(rule: Movement) -> bool:
    """Whether a lone pyramid shows the rule. It may be one for jumps, or for other pieces."""
    try:
        panels = [_panel(rule, *each, _SIZE, []) for each in _kinds_of_piece(rule)]
    except Exception:
        return False
    return any(panel.scene and panel.scene.marked for panel in panels)


def _kinds_of_piece(rule: Movement) -> list[tuple[Pyramid, str]]:
    """One pyramid for each way of moving that the rule gives, and what to call those like it."""
    groups: dict[Movement, list[Pyramid]] = {}
    for pyramid in trios(*Color):
        groups.setdefault(_chosen(rule, pyramid), []).append(pyramid)
    moving = [group for chosen, group in groups.items() if not isinstance(chosen, Stay)]
    return [(group[-1] if len(group) > len(SIZES) else group[0], _name(group)) for group in moving]


def _name(group: list[Pyramid]) -> str:
    sizes = dict.fromkeys(SIZE_NAMES[each.size] for each in group)
    colors = dict.fromkeys(each.color for each in group)
    words = [either(sizes)] * (len(sizes) < len(SIZES))
    words += [either(colors)] * (len(colors) < len(Color))
    return " ".join(words) or "any piece"


def _chosen(rule: Movement, piece: Pyramid) -> Movement:
    while isinstance(rule, ByPiece):
        rule = rule.rule_for(piece)
    return rule


def _panel(rule: Movement, piece: Pyramid, caption: str, size: int, blockers: list[str]) -> Panel:
    board = Grid[Any](size, size)
    origin = board.squares[size // 2 * (size + 1)]
    for square in blockers:
        board.put(Square(square), Marker("X"))
    board.put(origin, piece)
    title = capital(caption or piece.name)
    scene = Scene(title, "", tuple(board.draw()), marked=tuple(rule.targets(board, origin)))
    return Panel(f"**{title}**: {escaped(_chosen(rule, piece).describe())}.", scene)
