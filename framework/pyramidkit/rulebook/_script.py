"""What examples and diagrams share: lines of ``verb: argument`` in, words and pictures out."""

import re
import sys
import textwrap
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from .._basics.errors import PluginError, PyramidKitError, quoted, unknown
from .._rules.game import Game
from ..scene import Scene
from ._source import Block


class Line(NamedTuple):
    number: int
    verb: str
    argument: str


class Panel(NamedTuple):
    """Some sentences in Markdown, and the picture that they lead up to."""

    words: str
    scene: Scene | None = None


class Disagreement(PluginError):
    """A line of the rules text is wrong, or the game does not do what it says."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(message, "bad-rules-text")
        self.line = line


def lines_of(block: Block, verbs: Collection[str]) -> list[Line]:
    """The block's instructions. An indented line continues the one before."""
    lines = []
    for found in re.finditer(r"^(?=.*\S).*(?:\n+[ \t].*)*", block.body, re.MULTILINE):
        number = block.line + 1 + block.body.count("\n", 0, found.start())
        verb, colon, argument = found[0].partition(":")
        with blaming(number):
            if not colon:
                raise PluginError(f"write VERB: ARGUMENT, not {quoted(found[0])}")
            if verb.strip() not in verbs:
                raise unknown("verb", verb.strip(), verbs)
        first, _, rest = argument.partition("\n")
        argument = f"{first.strip()}\n{textwrap.dedent(rest)}".strip()
        lines.append(Line(number, verb.strip(), argument))
    return lines


@contextmanager
def blaming(line: int) -> Iterator[None]:
    """Turns whatever goes wrong into a disagreement at this line."""
    try:
        yield
    except PyramidKitError as error:
        cause = error.__cause__ if isinstance(error.__cause__, Disagreement) else error
        raise Disagreement(getattr(cause, "line", line), str(cause)) from error
    except Exception as error:
        raise Disagreement(line, f"{type(error).__name__}: {error}") from error


def namespace(game: Game) -> dict[str, Any]:
    """What Python in a rules text can use: ``pk``, and the names beside the game's table."""
    module = sys.modules.get(game.table_class.__module__)
    return {"pk": sys.modules["pyramidkit"], **(vars(module) if module else {})}


def items(argument: str, separator: str = ",") -> list[str]:
    return [each.strip() for each in re.split(f"[{separator}\n]", argument) if each.strip()]
