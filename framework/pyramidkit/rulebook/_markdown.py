"""The rulebook as plain Markdown, for a terminal or a program."""

import re
from collections.abc import Iterator

from .._rules.game import Game
from ._checking import panels_of
from ._page import opening, whole_text
from ._reference import action_list, ending_list, played_in
from ._script import Panel
from ._sketch import LEGEND, sketch
from ._source import (
    CODE,
    Block,
    block_of,
    blocks_in,
    body_of,
    chapters,
    parser,
    text_of,
    without_names,
)
from ._words import named


def markdown(game: Game) -> str:
    """The complete rules in Markdown. Examples are told in words, with sketches in characters."""
    text = whole_text(game)
    return _plain(game, f"{text}\n{LEGEND}\n" if blocks_in(text) else text)


def how_to_play(game: Game) -> str:
    """A short text for a first-time player, in Markdown with no heading.

    It is the "How to play" section of the rules text; without one, it is made from the game's
    summary, actions and endings.
    """
    for title, lines in chapters(text_of(game)):
        if title == "how to play":
            return _plain(game, body_of(lines))
    parts = [
        *opening(game)[1:],
        played_in(game),
        "You can:",
        action_list(game),
        "The end:",
        ending_list(game),
    ]
    return _plain(game, "\n\n".join(filter(None, parts)))


def _plain(game: Game, text: str) -> str:
    lines = text.split("\n")
    tokens = [token for token in parser().parse(text) if token.type in ("fence", "code_block")]
    plain: list[str] = []
    start = 0
    for token in tokens:
        first, after = token.map or (start, start)
        plain += _paragraphs(lines[start:first])
        if block := block_of(token):
            indent = lines[first].partition(token.markup)[0]
            plain += [f"{indent}{line}".rstrip() for line in told(block, panels_of(game, block))][
                :-1
            ]
        else:
            plain += lines[first:after]
        start = after
    return "\n".join([*plain, *_paragraphs(lines[start:])]).strip() + "\n"


def _paragraphs(lines: list[str]) -> list[str]:
    """A line that held only a rule's name must not become a blank one."""
    return [_prose(line) for line in lines if not line.strip() or without_names(line).strip()]


def _prose(line: str) -> str:
    """Anchors and the links to them mean nothing here."""
    link = rf"({CODE})|\[(?P<text>[^\]]+)\]\(#[\w-]+\)"
    return re.sub(link, lambda found: found[1] or found["text"], without_names(line))


def told(block: Block, panels: list[Panel]) -> Iterator[str]:
    """The lines of an example, or of some diagrams."""
    if block.kind == "example":
        yield from (f"**Example{f': {block.title}' if block.title else ''}**", "")
    elif block.title:
        yield from (f"**{block.title}**", "")
    for panel in panels:
        if panel.words:
            yield from (_prose(panel.words), "")
        if panel.scene is not None:
            yield from ("```", *map(named, sketch(panel.scene)), "```", "")
