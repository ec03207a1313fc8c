"""Rich's texts as prompt_toolkit's."""

from collections.abc import Callable, Iterable
from functools import cache, partial

from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from rich.color import Color
from rich.style import Style
from rich.text import Text

from .._drawing import pick_of
from .._terminal import Terminal


def fragments(
    lines: Iterable[Text], terminal: Terminal, click: Callable[[str], None] | None = None
) -> StyleAndTextTuples:
    """The lines, with ``click`` called for the pick of whatever is clicked on."""
    found: StyleAndTextTuples = []
    for line in lines:
        for text, style, _ in terminal.segments(line):
            pick = pick_of(style)
            part = _style(style, terminal.shaded), text.replace("\n", " ")
            found.append((*part, partial(_mouse, click, pick)) if click and pick else part)
        found.append(("", "\n"))
    return found[:-1]


def _mouse(click: Callable[[str], None], pick: str, event: MouseEvent) -> object:
    if event.event_type is MouseEventType.MOUSE_DOWN and event.button is MouseButton.LEFT:
        click(pick)
        return None
    return NotImplemented


@cache
def _style(style: Style | None, shaded: bool) -> str:
    if style is None:
        return ""
    words = [name for name in ("bold", "italic", "underline", "reverse") if getattr(style, name)]
    if ink := _color(style.color) or ("#8a8a8a" if style.dim and shaded else ""):
        words.append(ink)
    if paper := _color(style.bgcolor):
        words.append(f"bg:{paper}")
    return " ".join(words)


def _color(color: Color | None) -> str:
    return "" if color is None or color.is_default else color.get_truecolor().hex
