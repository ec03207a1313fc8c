"""The directives that show a game's rules, or one example."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import ClassVar, cast

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.domains.std import StandardDomain
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import OptionSpec

import pyramidkit as pk
from pyramidkit import rulebook
from pyramidkit.cli import find_game

from ._plain import bodies
from ._playing import Buttons

logger = logging.getLogger(__name__)

# Kept in a page's metadata, which Sphinx carries back from its parallel readers.
_WRONG, _LABELS = "pyramidkit-wrong", "pyramidkit-labels"


def note_builder(app: Sphinx) -> None:
    """Our pages are read anew in every build, so they can be made for the builder at hand."""
    vars(app.env)["pyramidkit_html"] = app.builder.format == "html"


def is_html(env: BuildEnvironment) -> bool:
    return bool(vars(env)["pyramidkit_html"])


def label_rules(app: Sphinx, env: BuildEnvironment) -> None:
    """Lets other pages refer to a rule. Where a game is shown twice, the first page counts."""
    labels = cast(StandardDomain, env.get_domain("std"))
    for page in sorted(env.metadata):
        for name, anchor, text in env.metadata[page].get(_LABELS, ()):
            if name not in labels.anonlabels:
                labels.note_hyperlink_target(name, page, anchor, text)


def fail_if_wrong(app: Sphinx, env: BuildEnvironment) -> None:
    """Wrong rules fail the build, whether or not warnings do."""
    if any(_WRONG in page for page in env.metadata.values()):
        app.statuscode = 1


class _OfAGame(SphinxDirective, ABC):
    required_arguments = 1
    final_argument_whitespace = True
    buttons: Buttons

    def run(self) -> list[nodes.Node]:
        self.env.note_reread()  # any change in the game's code may change the page
        name = self.arguments[0]
        try:
            source = self.env.relfn2path(name)[1] if ".py" in name else name
            game = find_game(source)
            self.buttons = Buttons(self, game, source)
            return self.show(game)
        except pk.PyramidKitError as error:
            self.report(str(error))
            return []

    @abstractmethod
    def show(self, game: pk.Game) -> list[nodes.Node]: ...

    def report(self, mistake: str) -> None:
        logger.error("%s", mistake, location=self.get_location())
        self.env.metadata[self.env.docname][_WRONG] = True


class Rules(_OfAGame):
    """A game's whole rulebook, as sections of the page."""

    option_spec: ClassVar[OptionSpec] = {"prefix": directives.unchanged_required}

    def show(self, game: pk.Game) -> list[nodes.Node]:
        for mistake in rulebook.disagreements(game):
            self.report(mistake)
        prefix = self.options.get("prefix", "")
        top: list[nodes.Node] = []
        path: list[tuple[int, nodes.section]] = []
        labels = self.env.metadata[self.env.docname].setdefault(_LABELS, [])
        for section, anchors, body in self._sections(game, prefix):
            node = nodes.section(ids=list(dict.fromkeys(anchors)))
            node += [nodes.title(text=section.title), *body]
            path = [each for each in path if each[0] < section.level]
            (path[-1][1] if path else top).append(node)
            path.append((section.level, node))
            labels += [(f"{game.name}:{r}".lower(), prefix + r, r) for r in section.rules]
        return top

    def _sections(
        self, game: pk.Game, prefix: str
    ) -> Iterator[tuple[rulebook.Section, Sequence[str], list[nodes.Node]]]:
        """Without HTML, a rule's anchor is on its section."""
        sections = rulebook.sections(
            game, prefix=prefix, equipment=is_html(self.env), offer=self.buttons.for_example
        )
        if is_html(self.env):
            for each in sections:
                play = self.buttons.for_game() if each is sections[0] else ""
                yield each, each.anchors, [_html(play + each.html)]
        else:
            for each, body in zip(sections, bodies(rulebook.markdown(game))[1:], strict=True):
                yield each, [*each.anchors, *(prefix + rule for rule in each.rules)], body


class Example(_OfAGame):
    """One example, played and drawn."""

    has_content = True
    option_spec: ClassVar[OptionSpec] = {"title": directives.unchanged}

    def show(self, game: pk.Game) -> list[nodes.Node]:
        script, title = "\n".join(self.content), self.options.get("title", "")
        if is_html(self.env):
            return [_html(rulebook.example(game, script, title, offer=self.buttons.for_example))]
        return bodies(rulebook.example(game, script, title, markdown=True))[0]


def _html(fragment: str) -> nodes.Node:
    return nodes.raw("", f'<div class="rulebook">{fragment}</div>', format="html")
