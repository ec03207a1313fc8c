"""A game's rulebook: its author's text, with a reference made from its description."""

from ._checking import disagreements
from ._html import Section, example, html, sections
from ._markdown import how_to_play, markdown
from ._source import rule_names

__all__ = [
    "Section",
    "disagreements",
    "example",
    "how_to_play",
    "html",
    "markdown",
    "rule_names",
    "sections",
]
