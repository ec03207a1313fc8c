"""The games side by side, with a form that picks those that suit a table."""

import json
from collections.abc import Mapping
from html import escape

import attrs

from .._engine.starting import new_match
from .._rules.game import Game
from ..scene import Scene, to_svg
from ._checking import panels_of
from ._source import blocks_in, capital, text_of
from ._words import name_of

_QUESTIONS = {
    "players": "Players",
    "colors": "Colors",
    "trios": "Trios of each",
    "minutes": "Minutes",
}


def gallery(pages: Mapping[Game, str]) -> str:
    """A card for each game as a fragment of HTML, which links to the address given for it.

    With ``pyramidkit.js`` from :data:`STATIC`, a form above the cards picks games as
    :meth:`Facts.fit <pyramidkit.Facts.fit>` does.
    """
    fields = "".join(
        f'<label>{words} <input type="number" name="{name}" min="1" /></label>\n'
        for name, words in _QUESTIONS.items()
    )
    cards = "".join(_card(game, address) for game, address in pages.items())
    return (
        '<div class="rulebook gallery">\n'
        f'<form hidden="" aria-label="What can we play?">\n{fields}<output></output></form>\n'
        f"<ul>\n{cards}</ul>\n</div>\n"
    )


def _card(game: Game, address: str) -> str:
    facts = game.facts
    data = {
        "needs": [[each, *facts._needs(each)] for each in game.players],
        "minutes": facts.minutes,
    }
    who = [facts.players(), facts.kind, "cooperative" * game.cooperative]
    lines = [", ".join(filter(None, who)), facts.time(), facts.pyramids()]
    picture = to_svg(_picture(game), width=320, caption=False)
    return (
        f'<li data-facts="{escape(json.dumps(data))}">'
        f'<div class="preview" aria-hidden="true">{picture}</div>\n'
        f'<a href="{escape(address)}">{escape(game.title)}</a>\n<p>{escape(game.summary)}</p>\n'
        f'<p class="facts">{"<br />".join(escape(capital(each)) for each in lines if each)}</p>'
        "</li>\n"
    )


def _picture(game: Game) -> Scene:
    """The first that its examples show, since some games begin with a bare table."""
    examples = (block for block in blocks_in(text_of(game)) if block.kind == "example")
    scenes = (panel.scene for block in examples for panel in panels_of(game, block))
    names = [name_of(seat) for seat in range(game.players[0])]
    scene = next(filter(None, scenes), None) or new_match(game, seed=0).view(None).scene(names)
    return attrs.evolve(scene, marked=())
