"""What this terminal can show, and the one way by which text reaches it."""

import locale
import os
import sys
import unicodedata
from collections.abc import Iterator

from rich.console import Console
from rich.segment import Segment, Segments
from rich.text import Text

from pyramidkit.cli import printable

from ._drawing import Pen

# Pictures are drawn once, in Unicode. Each sign has a stand-in of the same width.
_HOLLOW = str.maketrans("◢◣▶◀▐▌", "/\\><||")
_ASCII = str.maketrans("▲▼╭╮╰╯─━│┃═║×↔·•…–—‘’“”", "^v++++--||=|x~.*~--''\"\"")  # noqa: RUF001
_ASCII |= str.maketrans("●○◆◇★☆■□✚◐", "@#$%&!=~+;")  # the seats
_ASCII |= str.maketrans("♠♥♦♣░⚛↯→↻", "SHDC:*Z>@")  # cards and dice
_ASCII |= str.maketrans("↑↓←↗↘↙↖▒", "^v<^vv^#")  # boards
_ASCII |= dict.fromkeys(map(ord, "┘┐┤└┴┌┬├┼╔╗╚╝╠╣╦╩╬"), ord("+"))
_ASCII |= dict.fromkeys(range(0x2800, 0x2900), ord("."))  # lines of dots
_SLANTING = {"↗ ": "^>", "↘ ": "v>", " ↙": "<v", " ↖": "<^"}


class Terminal:
    """Standard output, with what it can and cannot do."""

    def __init__(self) -> None:
        self.ascii = _lacks_unicode()
        self.console = Console()
        self.colored = self.console.color_system is not None and not self.console.no_color
        self.shaded = self.colored and self.console.color_system in ("256", "truecolor")
        """Whether it has enough shades of gray to tell squares apart without ruling them."""
        self.attended = sys.stdin is not None and sys.stdin.isatty()
        """Whether a person is at the keyboard."""
        self.live = self.attended and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
        """Whether it can be a whole screen that changes under that person's eyes."""

    @property
    def width(self) -> int:
        """How wide printed things may be."""
        return min(self.console.width, 100)

    @property
    def pen(self) -> Pen:
        """A pen that draws with what it has."""
        return Pen(shaded=self.shaded, ascii=self.ascii)

    def spell(self, text: str) -> str:
        """Text in signs that the terminal has, with nothing in it that it would obey."""
        if self.ascii or not self.colored:  # solid slopes need color to fill the space between
            text = text.translate(_HOLLOW)
        if self.ascii and not text.isascii():
            for arrow, signs in _SLANTING.items():
                text = text.replace(arrow, signs)
            text = "".join(map(_nearest_ascii, text.translate(_ASCII)))
        return printable(text)

    def segments(self, line: Text) -> Iterator[Segment]:
        """A line in stretches of one style, spelled for this terminal."""
        for text, style, _ in Text.assemble(line).render(self.console):
            yield Segment(self.spell(text), style)

    def say(self, *lines: str | Text) -> None:
        """Print lines as they are, however long."""
        segments: list[Segment] = []
        for line in lines:
            text = Text.assemble(line)
            if not self.colored:
                text.rstrip()
            segments += [*self.segments(text), Segment.line()]
        self.console.print(Segments(segments), crop=False)

    def complain(self, message: str) -> None:
        """Tell of a mistake, on standard error."""
        print(self.spell(message), file=sys.stderr, flush=True)


def _nearest_ascii(sign: str) -> str:
    return unicodedata.normalize("NFKD", sign).encode("ascii", "ignore").decode()[:1] or "?"


def _lacks_unicode() -> bool:
    encodings = [sys.stdout.encoding or "ascii"]
    if os.name == "posix":
        encodings.append(locale.getencoding())
    # Python turns the C locale into UTF-8 behind the terminal's back.
    coerced = sys.flags.utf8_mode and os.environ.get("LANG") in ("C", "POSIX")
    plain = os.environ.get("TERM", "").startswith(("dumb", "linux", "vt"))
    return bool(plain or coerced) or any("utf" not in name.lower() for name in encodings)
