"""Reads a rules text: Markdown, with named rules, rulings, examples and diagrams."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from .._basics.errors import PluginError
from .._rules.game import Game

NAME = re.compile(r" ?\{#([\w-]+)\}")
BLOCKS = ("example", "movement")
MARKS = {
    "Our ruling:": ("ruling", "marks our choice where the published rules do not say"),
    "Our departure:": ("departure", "marks where we differ from the published rules"),
}
CODE = r"(?P<ticks>`+).+?(?P=ticks)"


class Block(NamedTuple):
    """A fenced block that asks for an example or for movement diagrams."""

    kind: str
    title: str
    body: str
    line: int
    """Where its fence opens, counted from 1."""


def parser() -> MarkdownIt:
    """CommonMark with tables. Raw HTML stays text, and nothing is fetched from elsewhere."""
    return MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")


def text_of(game: Game) -> str:
    """The author's text, however an editor has saved it."""
    try:
        text = game.rules
    except UnicodeError as error:
        raise PluginError(f"{game.name}: save {game._rules} as UTF-8 ({error})") from error
    except OSError as error:
        raise PluginError(f"{game.name}: cannot read its rules text: {error}") from error
    return re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))


def rule_names(text: str) -> list[str]:
    """The rules that a text names with ``{#rule-name}``, in order.

    >>> rule_names("Move one of your own runners. {#own-runner}")
    ['own-runner']
    """
    return [name for token in parser().parse(text) for name in names_in(token)]


def names_in(token: Token) -> list[str]:
    texts = (child.content for child in token.children or () if child.type == "text")
    return [name for text in texts for name in NAME.findall(text)]


def title_of(heading: Token) -> str:
    """A heading's inline content, as plain text."""
    return NAME.sub("", "".join(child.content for child in heading.children or ())).strip()


def slug(title: str) -> str:
    return "-".join(re.findall(r"\w+", title.lower())) or "section"


def without_names(line: str) -> str:
    return re.sub(f"({CODE})|{NAME.pattern}", lambda found: found[1] or "", line)


def block_of(token: Token) -> Block | None:
    kind, _, title = token.info.strip().partition(" ")
    if token.type != "fence" or token.map is None or kind not in BLOCKS:
        return None
    return Block(kind, title.strip(), token.content, token.map[0] + 1)


def blocks_in(text: str) -> list[Block]:
    return [block for token in parser().parse(text) if (block := block_of(token))]


def chapters(text: str) -> Iterator[tuple[str, str]]:
    """The text cut at its ``##`` headings: each one's title in lower case, and its lines.

    What comes before the first has the title "", and loses the ``#`` heading that opens it.
    """
    lines, tokens = text.split("\n"), parser().parse(text)
    title, start = "", 0
    for index, token in enumerate(tokens):
        if token.type != "heading_open" or token.level or token.map is None:
            continue
        if token.tag == "h1" and index == 0:
            start = token.map[1]
        elif token.tag == "h2":
            yield title, "\n".join(lines[start : token.map[0]])
            title, start = title_of(tokens[index + 1]).lower(), token.map[0]
    yield title, "\n".join(lines[start:])


def body_of(chapter: str) -> str:
    """A chapter without its heading."""
    return re.sub(r"\A.*\n(-+\n)?", "", chapter + "\n")


def prose_of(text: str) -> str:
    """What a text says outside its blocks, code and the names of its rules."""
    children = (child for token in parser().parse(text) for child in token.children or ())
    return NAME.sub("", " ".join(child.content for child in children if child.type == "text"))


def escaped(text: str) -> str:
    """Plain words, made safe to put in Markdown. What is in backticks stays code."""
    inline = rf"({CODE})|[*<\[\\]|\b_|_\b|\{{(?=#)|&(?=#?\w+;)"
    text = re.sub(inline, lambda found: found[1] or f"\\{found[0]}", " ".join(text.split()))
    # At the start of a line, these would open a heading, a quotation, a list or a fence.
    return re.sub(r"^(\d+(?=[.)](?: |$))|(?=[#>+=~-]))", r"\1\\", text)


def capital(text: str) -> str:
    """With a capital, unless it starts with the name of a square."""
    return text if re.match(r"[a-z]\d", text) else text[:1].upper() + text[1:]


def code(text: object) -> str:
    """Anything, as a Markdown code span."""
    return f"`` {text} ``" if "`" in str(text) else f"`{text}`"
