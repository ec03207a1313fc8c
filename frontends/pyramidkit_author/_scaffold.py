"""Writes a new game's package from a template."""

import re
import shutil
import unicodedata
from importlib.util import find_spec
from pathlib import Path
from typing import Self

import attrs

import pyramidkit as pk

_TEMPLATES = Path(__file__).with_name("_templates")
_LONGEST = 60


@attrs.frozen
class Names:
    """What a new game is called in each place. The templates use those of "My Game"."""

    folder: Path
    title: str
    game: str
    module: str

    @classmethod
    def read(cls, text: str) -> Self:
        """The names for what a person typed: ``tower-race``, ``Tower Race`` or ``games/race``."""
        folder = Path(text.strip())
        typed = " ".join(folder.name.split())
        plain = re.sub(
            "['\u2019\u0300-\u036f]", "", unicodedata.normalize("NFKD", typed).casefold()
        )
        game = plain.replace(" ", "-")
        if not re.fullmatch(r"[a-z0-9]+([-_][a-z0-9]+)*", game) or len(game) > _LONGEST:
            advice = f"use up to {_LONGEST} Latin letters, digits and hyphens, like tower-race"
            raise pk.BadInput(f"{text[:80]!r} cannot be a game's name; {advice}")
        title = typed
        if typed.islower():
            title = " ".join(word.capitalize() for word in re.split("[-_ ]", typed))
        return cls(folder, title, game, f"pyramidkit_{game.replace('-', '_')}")

    def put_in(self, text: str) -> str:
        names = {
            "My Game": self.title,
            "my-game": self.game,
            "pyramidkit_my_game": self.module,
        }
        return re.sub("|".join(names), lambda found: names[found[0]], text)


def write_package(names: Names, template: str) -> None:
    """Write all of the package, or none of it."""
    _refuse_if_taken(names)
    common, own = _TEMPLATES / "common", _TEMPLATES / template.replace("-", "_")
    files = {
        "pyproject.toml": common / "pyproject.toml.in",
        "README.md": common / "README.md.in",
        ".gitignore": common / "gitignore.in",
        "docs/conf.py": common / "conf.py.in",
        "docs/index.rst": common / "index.rst.in",
        f"{names.module}/__init__.py": common / "init.py.in",
        f"{names.module}/game.py": own / "game.py",
        f"{names.module}/rules.md": own / "rules.md",
        "tests/test_game.py": own / "test_game.py.in",
    }
    try:
        for name, source in files.items():
            target = names.folder / name
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_text(names.put_in(source.read_text("utf-8")), "utf-8")
    except OSError as error:
        shutil.rmtree(names.folder, ignore_errors=True)  # it was empty, or not there
        raise pk.BadInput(f"cannot write {names.folder}: {error.strerror}") from None


def _refuse_if_taken(names: Names) -> None:
    folder = names.folder
    if names.game.replace("_", "-") in {name.replace("_", "-") for name in pk.games()}:
        raise pk.BadInput(f"a game called {names.game} is installed already; choose another name")
    if find_spec(names.module) is not None:
        raise pk.BadInput(f"a package {names.module} is installed already; choose another name")
    try:
        taken = folder.exists() and (not folder.is_dir() or any(folder.iterdir()))
    except OSError as error:
        raise pk.BadInput(f"cannot write {folder}: {error.strerror}") from None
    if taken:
        raise pk.BadInput(f"{folder} exists already; choose another name, or move it away")
