"""The boards, strips and cards of a game, to print and cut out."""

from collections.abc import Iterator
from html import escape
from typing import NamedTuple

import attrs

from .._boards.board import Board
from .._boards.tableau import Tableau
from .._engine.starting import new_match
from .._equipment.aids import ColorStrip, FlipCard
from .._pieces import Card
from .._rules.game import Game
from ..scene import Figure
from ._source import capital


class _Item(NamedTuple):
    label: str
    sheets: list[str]
    advice: str = ""
    is_wanted: bool = False
    """Whether it is printed unless the reader says otherwise. Only what is small is."""


def to_print(game: Game) -> str:
    """A fragment of HTML, or nothing. A browser prints only the items that are open."""
    items = "".join(map(_details, _items(game)))
    return items and f"<p>What is open here is printed. Print at 100% for true size.</p>\n{items}"


def _details(item: _Item) -> str:
    opening = (
        '<details class="equipment" open="">' if item.is_wanted else '<details class="equipment">'
    )
    summary = escape(f"{capital(item.label)}. {item.advice}".strip())
    return f"{opening}<summary>{summary}</summary>\n{''.join(item.sheets)}</details>\n"


def _items(game: Game) -> Iterator[_Item]:
    from ..scene._svg import paper

    table = new_match(game, max(game.players), 0).table
    for part in table.components():
        if isinstance(part, ColorStrip):
            swatches = [spot.stack[0] for area in part.draw() for spot in area.spots]
            sheets = paper.sheets(paper.strip(swatches), part.label)
            yield _Item(part.label, sheets, "The order goes from left to right.", is_wanted=True)
        elif isinstance(part, FlipCard):
            sides = [Figure("card", side, side) for side in part.sides]
            sheets = paper.sheets(paper.cards(sides), part.label)
            yield _Item(part.label, sheets, "Fold it down the middle.", is_wanted=True)
        elif isinstance(part, Board) and not isinstance(part, Tableau):
            for area in (each for each in part.draw() if each.is_board):
                bare = (attrs.evolve(s, stack=(), visitors=()) for s in area.spots if not s.vacant)
                drawing = paper.board(attrs.evolve(area, spots=tuple(bare)))
                sheets = paper.sheets(drawing, part.label)
                advice = f"Trim its {len(sheets)} sheets, and join them." if sheets[1:] else ""
                yield _Item(part.label, sheets, advice)
    faces = [each.figure() for each in table.box() if isinstance(each, Card)]
    if own := [face for face in faces if face.symbol != "playing-card"]:
        pairs = (own[start : start + 2] for start in range(0, len(own), 2))
        sheets = [each for pair in pairs for each in paper.sheets(paper.cards(pair), "cards")]
        yield _Item("cards", sheets)
