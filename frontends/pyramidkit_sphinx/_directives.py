"""The directives that show a game's rules, or one example."""

from abc import ABC, abstractmethod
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

logger = logging.getLogger(__name__)

# Kept in a page's metadata, which Sphinx carries back from its parallel readers.
_WRONG = "pyramidkit-wrong"


def fail_if_wrong(app: Sphinx, env: BuildEnvironment) -> None:
    """Wrong rules fail the build, whether or not warnings do."""
    if any(_WRONG in page for page in env.metadata.values()):
        app.statuscode = 1


class _OfAGame(SphinxDirective, ABC):
    required_arguments = 1
    final_argument_whitespace = True

    def run(self) -> list[nodes.Node]:
        self.env.note_reread()  # any change in the game's code may change the page
        name = self.arguments[0]
        try:
            return self.show(find_game(self.env.relfn2path(name)[1] if ".py" in name else name))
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
        for section in rulebook.sections(game, prefix=prefix):
            node = nodes.section(ids=list(section.anchors))
            node += [nodes.title(text=section.title), _html(section.html)]
            path = [each for each in path if each[0] < section.level]
            (path[-1][1] if path else top).append(node)
            path.append((section.level, node))
            for rule in section.rules:
                self._label(f"{game.name}:{rule}", prefix + rule, rule)
        return top

    def _label(self, name: str, anchor: str, text: str) -> None:
        """Lets other pages refer to a rule. Where a game is shown twice, the first counts."""
        labels = cast(StandardDomain, self.env.get_domain("std"))
        if name.lower() not in labels.anonlabels:
            labels.note_hyperlink_target(name.lower(), self.env.docname, anchor, text)


class Example(_OfAGame):
    """One example, played and drawn."""

    has_content = True
    option_spec: ClassVar[OptionSpec] = {"title": directives.unchanged}

    def show(self, game: pk.Game) -> list[nodes.Node]:
        script, title = "\n".join(self.content), self.options.get("title", "")
        return [_html(rulebook.example(game, script, title))]


def _html(fragment: str) -> nodes.Node:
    return nodes.raw("", f'<div class="rulebook">{fragment}</div>', format="html")
