"""Works out which code a game needs in a page, and sees that it runs with nothing else."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import cache
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory

import pyramidkit as pk

from ._packing import CannotRun, Pack

_LIBRARIES = ("attrs", "cattrs", "pluggy", "markdown-it-py")
_TRIAL = "import sys; sys.path.insert(0, '.'); from pyramidkit_site._worker.trial import run; run()"
_TRIAL_SECONDS = 300


@cache
def engine() -> Pack:
    """What every game needs."""
    pack = Pack()
    for name in _LIBRARIES:
        pack.add_library(metadata.distribution(name))
    for name in ("pyramidkit", "_pyramidkit_showing"):
        pack.add_module(name, follow=False)
    here = Path(__file__).parent
    for path in (here / "__init__.py", *here.glob("_worker/*.py")):
        pack.add_file(path.relative_to(here.parent).as_posix(), path, follow=False)
    return pack


class GameCode:
    """A game and its bots. ``source`` is how it was asked for: by name, or as a ``.py`` file.

    Raises:
        CannotRun: with the cause.
    """

    def __init__(self, game: pk.Game, source: str, warn: Callable[[str], None]) -> None:
        self.files: dict[str, bytes] = {}
        self.bots: set[str] = set()
        self.source = game.name
        """What the worker is to load."""
        self._game, self._is_all_ours = game, True
        try:
            if source.endswith(".py"):
                self._add_draft(Path(source))
            for point, plugin in self._plugins():
                self._add_plugin(point, plugin, warn)
            if not self._is_all_ours:
                self._try_out()
        except CannotRun as error:
            raise CannotRun(f"{game.name} cannot be played in a browser: {error}") from None

    def _plugins(self) -> Iterator[tuple[metadata.EntryPoint, pk.Registry]]:
        """Those with the game or with bots for it, but none with another game of its name."""
        home = self._game.table_class.__module__
        for point, plugin in _each_plugin():
            theirs = plugin.games.get(self._game.name)
            if theirs.table_class.__module__ == home if theirs else self._bots_of(plugin):
                yield point, plugin

    def _bots_of(self, plugin: pk.Registry) -> set[str]:
        return {kind.name for kind in plugin.bots if kind.game in (None, self._game.name)}

    def _add_draft(self, path: Path) -> None:
        self.source, self._is_all_ours = f"draft/{path.name}", False
        pack = Pack(engine())
        pack.add_file(self.source, path)
        self.files |= pack.files
        self._add_rules_beside(path, "draft/")
        module = sys.modules[self._game.table_class.__module__]
        self.bots |= self._bots_of(pk.Registry([(path.name, lambda: module)]))

    def _add_rules_beside(self, path: Path, folder: str) -> None:
        """Of what lies beside a lone file, nothing else is published: it might be anything."""
        for text in path.parent.glob("*.md"):
            if text.is_file() and text.read_text("utf-8", "replace") == self._game.rules:
                self.files[folder + text.name] = text.read_bytes()

    def _add_plugin(
        self, point: metadata.EntryPoint, plugin: pk.Registry, warn: Callable[[str], None]
    ) -> None:
        assert point.dist is not None
        pack, name, top = Pack(engine()), point.dist.name, point.module.partition(".")[0]
        try:
            pack.add_module(top)
        except CannotRun as error:
            if self._game.name in plugin.games:
                raise
            warn(f"The bots of {name} are left out of {self._game.name}: {error}.")
            return
        pack.add_licenses(point.dist)
        if f"{top}.py" in pack.files:
            self._add_rules_beside(Path(str(sys.modules[top].__file__)), "")
        self.files |= pack.files
        self.bots |= self._bots_of(plugin)
        self._is_all_ours &= name == "pyramidkit"
        # With these, the page finds its plugins as any environment does.
        info = f"{name.replace('-', '_')}-0.dist-info"
        self.files[f"{info}/METADATA"] = f"Name: {name}\nVersion: {point.dist.version}\n".encode()
        points = self.files.get(f"{info}/entry_points.txt", b"[pyramidkit]\n")
        self.files[f"{info}/entry_points.txt"] = points + f"{point.name} = {point.value}\n".encode()

    def _try_out(self) -> None:
        """Reading imports cannot find a data file that is missing, or an import by a string."""
        with TemporaryDirectory() as folder:
            for name, data in (engine().files | self.files).items():
                (path := Path(folder, name)).parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(data)
            command = [sys.executable, "-I", "-S", "-B", "-X", "utf8", "-c", _TRIAL, self.source]
            try:
                trial = subprocess.run(
                    command, cwd=folder, capture_output=True, timeout=_TRIAL_SECONDS
                )
            except subprocess.TimeoutExpired:
                raise CannotRun(f"a short trial took over {_TRIAL_SECONDS} seconds") from None
        if trial.returncode:
            cause = trial.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise CannotRun(f"with only the files that a site would hold, {cause}")


@cache
def _each_plugin() -> list[tuple[metadata.EntryPoint, pk.Registry]]:
    points = metadata.entry_points(group="pyramidkit")
    return [(point, pk.Registry([(point.name, point.load)])) for point in sorted(points, key=str)]
