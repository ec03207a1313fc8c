"""A whole site: a gallery, a page of rules for each game, and what plays them."""

from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from pathlib import Path

import pyramidkit as pk
from pyramidkit import rulebook
from pyramidkit.cli import find_game

from ._folder import write_folder
from ._packing import CannotRun
from ._playing import STATIC, Playable, Runtime, playing_files

_RULEBOOK_FILES = ("pyramidkit.css", "pyramidkit.js")
_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="{home}play/static/icon.svg">
<link rel="stylesheet" href="{home}pyramidkit.css">
<link rel="stylesheet" href="{home}site.css">
<script defer src="{home}pyramidkit.js"></script>
</head>
<body>
{body}
<footer>Made with pyramidkit, which is not affiliated with Looney Labs.</footer>
</body>
</html>
"""


def write_site(
    folder: str, sources: Sequence[str], pyodide: str | None, warn: Callable[[str], None]
) -> int:
    """Returns the number of games. One that was named must be playable; any other may not be."""
    runtime = Runtime(pyodide)
    files = {name: (rulebook.STATIC / name).read_bytes() for name in _RULEBOOK_FILES}
    files["site.css"] = (STATIC / "site.css").read_bytes()
    if not sources:
        for failure in pk.installed().failures:
            warn(f"A plugin failed to load: {failure}")
    pages: dict[pk.Game, str] = {}
    playables: list[Playable] = []
    for source in dict.fromkeys(sources or pk.games()):
        game = find_game(source) if sources else pk.games()[source]
        if (page := f"games/{game.name}.html") in files:
            raise pk.BadInput(f"two of the games are called {game.name}; a site can hold only one")
        for mistake in rulebook.disagreements(game):
            warn(mistake)
        try:
            playables.append(playable := Playable(game, source, warn))
        except CannotRun as error:
            if sources:
                raise
            warn(f"{error}. Its page has the rules alone.")
            files[page] = _rules_page(game, None)
        else:
            playable.page = f"../{page}"
            files[page] = _rules_page(game, playable)
        pages[game] = page
    gallery = f"<main>\n<h1>Pyramid games</h1>\n{rulebook.gallery(pages)}</main>"
    files["index.html"] = _page("Pyramid games", gallery, "")
    files |= {f"play/{name}": data for name, data in playing_files(playables, runtime).items()}
    write_folder(Path(folder), files)
    return len(pages)


def _rules_page(game: pk.Game, playable: Playable | None) -> bytes:
    if playable is None:
        rules = rulebook.html(game, equipment=True)
    else:
        table = "../play/index.html"
        offer = partial(playable.example_button, table)
        rules = rulebook.html(game, equipment=True, offer=offer)
        rules = rules.replace("</h1>\n", f"</h1>\n{playable.buttons(table)}", 1)
    body = f'<nav><a href="../index.html">All games</a></nav>\n<main>\n{rules}</main>'
    return _page(game.title, body, "../")


def _page(title: str, body: str, home: str) -> bytes:
    return _PAGE.format(title=escape(title), body=body, home=home).encode()
