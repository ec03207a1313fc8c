"""A game's rulebook: its author's text, with a reference made from its description."""

from pathlib import Path

from ._checking import disagreements
from ._examples import position
from ._gallery import gallery
from ._html import Section, example, glossary, html, sections
from ._markdown import how_to_play, markdown
from ._source import rule_names

STATIC = Path(__file__).with_name("static")
"""The folder with ``pyramidkit.css`` and ``pyramidkit.js``, for a site that shows this HTML."""

__all__ = [
    "STATIC",
    "Section",
    "disagreements",
    "example",
    "gallery",
    "glossary",
    "how_to_play",
    "html",
    "markdown",
    "position",
    "rule_names",
    "sections",
]
