"""Carries out the blocks of a rules text, and finds where text and code disagree."""

import re
from difflib import get_close_matches
from itertools import pairwise
from urllib.parse import unquote

from markdown_it.token import Token

from .._basics.errors import unknown
from .._rules.game import Game
from ._diagrams import draw_movement
from ._examples import play_example
from ._reference import cited_rules
from ._script import Disagreement, Panel
from ._source import BLOCKS, Block, block_of, escaped, names_in, parser, slug, text_of, title_of


def disagreements(game: Game) -> list[str]:
    """Where a game's rules text and its code disagree: a sentence for each place, or none.

    Every example is played, every diagram is drawn, and every rule that the text names
    or links to must be one that the game has.
    """
    found: list[tuple[int, str]] = []
    cited, named = cited_rules(game), set()
    tokens = parser().parse(text_of(game))
    headings = (after for token, after in pairwise(tokens) if token.type == "heading_open")
    anchors = {*cited, *(slug(title_of(heading)) for heading in headings)}
    for token in tokens:
        line = token.map[0] + 1 if token.map else 0
        for name in names_in(token):
            if name not in cited:
                found.append((line, str(unknown("rule", name, cited))))
            elif name in named:
                found.append((line, f"the rule {name} is named twice"))
            named.add(name)
        for child in token.children or ():
            target = unquote(str(child.attrs.get("href", "")))
            if target.startswith("#") and target[1:] not in anchors:
                found.append((line, str(unknown("anchor", target[1:], anchors))))
        if block := block_of(token):
            try:
                _carry_out(game, block)
            except Disagreement as error:
                found.append((error.line, str(error)))
        elif kind := _meant_block(token):
            advice = f"open it with ```{kind}, and put no backtick in its title"
            found.append((line, f"this block would not be carried out; {advice}"))
    source = f"the rules of {game.name}" if isinstance(game._rules, str) else game._rules
    return [f"{source}:{line}: {message}" for line, message in found]


def panels_of(game: Game, block: Block) -> list[Panel]:
    """The block's panels. One that fails says so, and leaves the other rules readable."""
    try:
        return _carry_out(game, block)
    except Disagreement as error:
        return [Panel(f"This does not agree with the game: {escaped(str(error))}")]


def _meant_block(token: Token) -> str | None:
    """The kind of block that a misspelled fence was meant to be, lest it go unchecked."""
    if token.type == "inline":
        words = re.findall(r"^```+ *(\S+)", token.content, re.MULTILINE)
    else:
        words = token.info.split()[:1] if token.type == "fence" else []
    near = (kind for word in words for kind in get_close_matches(word.lower(), BLOCKS, cutoff=0.75))
    return next(near, None)


def _carry_out(game: Game, block: Block) -> list[Panel]:
    return (play_example if block.kind == "example" else draw_movement)(game, block)
