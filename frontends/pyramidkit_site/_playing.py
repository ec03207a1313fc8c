"""The folder that plays games, and the buttons that lead to it from a page of rules."""

import json
from collections.abc import Callable, Iterable
from hashlib import sha256
from html import escape
from pathlib import Path

import pyramidkit as pk
import pyramidkit_web
from _pyramidkit_showing.games import details

from ._packing import zipped
from ._plugins import GameCode, engine

STATIC = Path(__file__).with_name("static")

PYODIDE_VERSION = "314.0.8"
_CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"
_CDN_BYTES = 12_262_519  # of the files that are counted, for the bar that shows progress
_COUNTED = ("pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
_NEEDED = ("pyodide.mjs", *_COUNTED)
# The first two are one file, under its new name and its old.
_IF_THERE = ("pyodide.asm.mjs", "pyodide.asm.js", "package.json", "LICENSE")


class Runtime:
    """Pyodide: at its makers' address, or copied from a folder."""

    def __init__(self, folder: str | Path | None) -> None:
        self.address, self.size = _CDN, _CDN_BYTES
        self.files: dict[str, bytes] = {}
        if folder is None:
            return
        found = {name: Path(folder, name) for name in (*_NEEDED, *_IF_THERE)}
        found = {name: path for name, path in found.items() if path.is_file()}
        needed = (*_NEEDED, "pyodide.asm.js" if "pyodide.asm.js" in found else "pyodide.asm.mjs")
        if missing := [name for name in needed if name not in found]:
            raise pk.BadInput(
                f"{folder} does not hold Pyodide: it has no {missing[0]}. "
                f"'npm install pyodide@{PYODIDE_VERSION}' puts it in node_modules/pyodide"
            )
        self.address = "pyodide/"
        self.size = sum(found[name].stat().st_size for name in _COUNTED)
        self.files = {self.address + name: path.read_bytes() for name, path in found.items()}


class Playable:
    """A game that can run in a page. ``table`` is the address of the folder's ``index.html``."""

    def __init__(self, game: pk.Game, source: str, warn: Callable[[str], None]) -> None:
        self.game = game
        self.code = GameCode(game, source, warn)
        # At once, as examples look up their module, and the next draft's may take its name.
        self.details = details(game)
        del self.details["rules_markdown"]
        self.details["bots"] = [bot for bot in self.details["bots"] if bot in self.code.bots]
        self.page = ""
        """The address of its rules, from the folder."""
        self.examples: dict[str, str] = {}

    def buttons(self, table: str) -> str:
        play = '<button class="primary">Play</button>'
        return self._form(table, f'{play} <button name="setup" value="1">Set up a match</button>')

    def example_button(self, table: str, script: str) -> str:
        key = self.add_example(script)
        return self._form(table, f'<button name="example" value="{key}">Play from here</button>')

    def add_example(self, script: str) -> str:
        """Its name. A script holds Python, so an address may only name one that the site has."""
        key = sha256(script.encode()).hexdigest()[:10]
        self.examples[key] = script
        return key

    def _form(self, table: str, buttons: str) -> str:
        game = f'<input type="hidden" name="game" value="{escape(self.game.name)}" />'
        return f'<form class="play" action="{escape(table)}">{game}{buttons}</form>\n'


def playing_files(playables: Iterable[Playable], runtime: Runtime) -> dict[str, bytes]:
    """All that goes into the folder."""
    files = {"index.html": (STATIC / "play.html").read_bytes(), **runtime.files}
    files["engine.zip"] = zipped(engine().files)
    table = Path(pyramidkit_web.__file__).with_name("static")
    for root, patterns in ((table, ("icon.svg", "*/*")), (STATIC, ("*/*",))):
        for path in (each for pattern in patterns for each in root.glob(pattern)):
            files[f"static/{path.relative_to(root).as_posix()}"] = path.read_bytes()
    for each in playables:
        name = f"games/{each.game.name}"
        files[f"{name}.zip"] = zipped(each.code.files)
        archives = ["engine.zip", f"{name}.zip"]
        launch = {
            "pyodide": runtime.address,
            "archives": archives,
            "bytes": runtime.size + sum(len(files[archive]) for archive in archives),
            "source": each.code.source,
            "examples": each.examples,
        }
        described = {"game": each.details, "page": each.page, "launch": launch}
        files[f"{name}.json"] = json.dumps(described).encode()
    return files
