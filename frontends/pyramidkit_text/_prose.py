"""Markdown as lines of text."""

from rich.console import Console
from rich.markdown import Markdown
from rich.text import Text
from rich.theme import Theme

# No colors: in these games a color means a pyramid.
_LOOKS = {
    "bold underline": "h1 h2",
    "bold": "h3 h4 code item.bullet item.number table.header",
    "none": "block_quote code_block list link table.border",
    "dim": "hr link_url",
}
_THEME = Theme({f"markdown.{name}": look for look in _LOOKS for name in _LOOKS[look].split()})


def prose(markdown: str, width: int) -> list[Text]:
    console = Console(width=width, theme=_THEME)
    page = Markdown(markdown, code_theme="ansi_dark", hyperlinks=False)
    lines = [
        Text.assemble(*((text, style or "") for text, style, _ in line))
        for line in console.render_lines(page, pad=False)
    ]
    for line in lines:
        line.rstrip()
    return lines
