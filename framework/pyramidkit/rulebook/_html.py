"""The rulebook as HTML, with pictures and an anchor for every rule."""

import re
from collections.abc import Callable, Sequence
from html import escape
from itertools import count

import attrs
from markdown_it.token import Token

from .._rules.game import Game
from ..scene import to_svg
from ._checking import panels_of
from ._equipment import to_print
from ._examples import play_example
from ._glossary import ANCHOR, TERM, TERMS, anchor_of, entries
from ._markdown import told
from ._page import whole_text
from ._script import Panel
from ._source import MARKS, NAME, Block, block_of, names_in, parser, rule_names, slug, title_of

# Widths in pixels, so that a column of text has room for one, two or three pictures.
_WHOLE, _HALF, _DIAGRAM = 640, 340, 240
# Keeps its section off paper. The Reference of a game with no facts says what it needs, so stays.
_SCREEN_ONLY = '<span class="screen-only"></span>\n'

_Offer = Callable[[str], str] | None


@attrs.frozen
class Section:
    """A heading of a rulebook, and what stands under it as far as the next one."""

    level: int
    """1 for the game's title, 2 for a chapter, and so on."""
    title: str
    """The heading, as plain text."""
    anchors: tuple[str, ...]
    """The heading's ids: its own, and then the rules that it names."""
    html: str
    rules: tuple[str, ...] = ()
    """The rules that have their anchors in this section, the heading's included."""


def html(game: Game, *, prefix: str = "", equipment: bool = False, offer: _Offer = None) -> str:
    """The complete rules as a fragment of HTML, with examples and diagrams in inline SVG.

    Each rule has an element whose id is ``prefix`` and its name. The fragment is safe to put
    in a page: it has no script and loads nothing, and HTML in the rules text stays text.
    ``equipment`` adds the game's boards, strips and cards, to print at true size.
    ``offer`` is called with each example's script, and gives HTML to put by its :func:`position`.
    """
    parts = []
    for section in sections(game, prefix=prefix, equipment=equipment, offer=offer):
        own, *rules = section.anchors
        heading = f"{''.join(map(_anchor, rules))}{escape(section.title)}"
        tag = f"h{section.level}"
        parts += ["</section>\n<section>\n"] * (section.level == 2)
        parts.append(f'<{tag} id="{escape(own)}">{heading}</{tag}>\n{section.html}')
    return f'<div class="rulebook">\n<section>\n{"".join(parts)}</section>\n</div>\n'


def sections(
    game: Game, *, prefix: str = "", equipment: bool = False, offer: _Offer = None
) -> list[Section]:
    """The same as :func:`html`, cut at its headings, for a site with a table of contents."""
    text = whole_text(game)
    tokens = parser().parse(text)
    starts = [n for n, each in enumerate(tokens) if each.type == "heading_open" and not each.level]
    page = _Page(game, prefix, rule_names(text), offer)
    ends = [*starts[1:], len(tokens)]
    found = [page.section(tokens[start:end]) for start, end in zip(starts, ends, strict=True)]
    if equipment and (sheets := to_print(game)):
        found.append(Section(2, "To print", (prefix + page.slug("To print"),), sheets))
    return found


def glossary(*, markdown: bool = False) -> str:
    """Every term that a game's page may explain, as a fragment of HTML or in ``markdown``."""
    text = NAME.sub("", entries(sorted(TERMS)))
    return text if markdown else f'<div class="rulebook">\n{parser().render(text)}</div>\n'


def example(
    game: Game, script: str, title: str = "", *, markdown: bool = False, offer: _Offer = None
) -> str:
    """One example as a fragment of HTML, or in ``markdown``. ``script`` is its block's content.

    Raises:
        PluginError: if the game does not do what the example says.
    """
    block = Block("example", title, script, 0)
    panels = play_example(game, block)
    if markdown:
        return "\n".join(told(block, panels))
    return _Page(game, "", (), offer).figures(block, panels)


class _Page:
    """Renders one rulebook, and sees that no id is used twice."""

    def __init__(self, game: Game, prefix: str, rules: Sequence[str], offer: _Offer) -> None:
        self._offer = offer
        self._game, self._prefix, self._parser = game, prefix, parser()
        self._taken = set(rules)
        self._unplaced = set(rules)
        self._unlinked: set[str] = set()

    def section(self, tokens: list[Token]) -> Section:
        opening, heading, _, *body = tokens
        title = title_of(heading)
        unplaced = set(self._unplaced)
        anchors = tuple(self._prefix + name for name in (self.slug(title), *self._place(heading)))
        content = self._render(body)
        if opening.tag == "h1":  # terms are linked from here on, which leaves the summary plain
            self._unlinked = {name for name in self._unplaced if name.startswith(ANCHOR)}
        if title == "Reference" and self._game.facts.pyramids():
            content += _SCREEN_ONLY
        rules = tuple(sorted(n for n in unplaced - self._unplaced if not n.startswith(ANCHOR)))
        return Section(int(opening.tag[1]), title, anchors, content, rules)

    def slug(self, title: str) -> str:
        name = slug(title)
        numbered = (f"{name}-{number}" if number > 1 else name for number in count(1))
        free = next(each for each in numbered if each not in self._taken)
        self._taken.add(free)
        return free

    def _place(self, token: Token) -> list[str]:
        names = [name for name in dict.fromkeys(names_in(token)) if name in self._unplaced]
        self._unplaced.difference_update(names)
        return names

    def _render(self, tokens: list[Token]) -> str:
        for token in tokens:
            if block := block_of(token):
                token.type, token.content = (
                    "html_block",
                    self.figures(block, panels_of(self._game, block)),
                )
            elif token.children:
                self._mark_up(token, token.children)
        rendered: str = self._parser.renderer.render(tokens, self._parser.options, {})
        return rendered

    def _mark_up(self, token: Token, children: list[Token]) -> None:
        anchors = "".join(_anchor(self._prefix + name) for name in self._place(token))
        for before, child in zip([token, *children], children, strict=False):
            if child.type == "text":
                child.content = NAME.sub("", child.content)
                if child.content in MARKS and before.type == "strong_open":
                    before.attrSet("class", MARKS[child.content][0])
            elif (target := str(child.attrs.get("href", ""))).startswith("#"):
                child.attrSet("href", f"#{self._prefix}{target[1:]}")
        self._link_terms(children)
        children.insert(0, Token("html_inline", "", 0, content=anchors))

    def _link_terms(self, children: list[Token]) -> None:
        """The first use of each term leads to the glossary, unless that is where it stands."""

        def link(found: re.Match[str]) -> str:
            if (anchor := anchor_of(found[1])) not in self._unlinked & self._unplaced:
                return found[0]
            self._unlinked.remove(anchor)
            return f'<a class="term" href="#{escape(self._prefix + anchor)}">{found[0]}</a>'

        links = 0
        for child in children:
            links += child.nesting * (child.tag == "a")
            if child.type == "text" and not links:
                linked = TERM.sub(link, escape(child.content, quote=False))
                child.type, child.content = "html_inline", linked

    def _inline(self, text: str) -> str:
        return self._render(self._parser.parseInline(text))

    def figures(self, block: Block, panels: list[Panel]) -> str:
        title = block.title
        if block.kind == "example":
            title = f"Example: {title}" if title else "Example"
        heading = f'<p class="title"><strong>{self._inline(title)}</strong></p>\n' if title else ""
        pictures = sum(panel.scene is not None for panel in panels)
        width = _DIAGRAM if block.kind == "movement" else _WHOLE if pictures == 1 else _HALF
        offer = self._offer(block.body) if self._offer and block.kind == "example" else ""
        here = next((each for each in panels if each.scene and not each.scene.over), None)
        figures = "".join(self._panel(each, width, offer * (each is here)) for each in panels)
        return f'<div class="{block.kind}">\n{heading}{offer * (here is None)}{figures}</div>\n'

    def _panel(self, panel: Panel, width: int, offer: str) -> str:
        words = self._inline(panel.words) + offer
        if panel.scene is None:
            return f"<p>{words}</p>\n"
        caption = f"<figcaption>{words}</figcaption>" if words else ""
        return f"<figure>{to_svg(panel.scene, width=width, caption=False)}{caption}</figure>\n"


def _anchor(name: str) -> str:
    return f'<span class="rule" id="{escape(name)}"></span>'
