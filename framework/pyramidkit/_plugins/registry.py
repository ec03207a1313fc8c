"""The registry: loads each plugin apart, so that a bad one spoils nothing."""

import re
from collections.abc import Callable, Generator, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, cached_property, wraps
from importlib.metadata import Distribution, entry_points
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, TypeVar

import attrs
import pluggy

from .._basics.errors import BadInput, PluginError, unknown
from .._rules.game import Game
from . import hooks
from .bot_kind import BotKind

if TYPE_CHECKING:
    import click

T = TypeVar("T")


@attrs.frozen
class Failure:
    """A plugin, or a part of one, that could not be used."""

    package: str
    reason: str

    def __str__(self) -> str:
        return f"{self.package}: {self.reason}"


class _Answer(list[Any]):
    """What one plugin gave for a hook."""

    def __init__(self, package: str, items: Iterable[Any]) -> None:
        super().__init__(items)
        self.package = package


class _Hooks:
    """Holds one plugin's hooks. It lists nothing else, as pluggy inspects all that is listed."""

    def __dir__(self) -> Iterable[str]:
        return vars(self)


class Registry:
    """The games, bots and commands of some plugins. :func:`installed` gives the usual one.

    Args:
        plugins: for each, the name to report it by and a function that gives its module.
            Where two offer the same name, the one that pluggy calls first keeps it: the
            earlier, unless a hook says ``tryfirst`` or ``trylast``.
    """

    def __init__(self, plugins: Iterable[tuple[str, Callable[[], object]]]) -> None:
        self._failures: list[Failure] = []
        self._outvoted: set[tuple[str, Hashable]] = set()  # each package's names that others have
        self._manager = manager = pluggy.PluginManager("pyramidkit")
        manager.add_hookspecs(hooks)
        loaded = []
        for package, load in plugins:
            with self._blaming(package):
                loaded.append((package, self._guarded(package, load())))
        for package, plugin in reversed(loaded):  # pluggy calls the latest first
            with self._blaming(package):
                try:
                    manager.register(plugin)
                    manager.check_pending()
                except BaseException:
                    manager.unregister(plugin)
                    raise

    @cached_property
    def games(self) -> Mapping[str, Game]:
        """The games by name, sorted."""
        found = self._collect("games", Game, lambda game: game.name, Game.validate)
        return MappingProxyType({game.name: game for game in sorted(found, key=lambda g: g.name)})

    @cached_property
    def bots(self) -> Sequence[BotKind]:
        """The kinds of bot."""
        _ = self.games  # as a plugin's bots do not know the game of another that has its name
        return self._collect(
            "bots",
            BotKind,
            lambda bot: f"{bot.name} for {bot.game}" if bot.game else bot.name,
            wanted=lambda package, bot: (package, bot.game) not in self._outvoted,
        )

    @cached_property
    def commands(self) -> Mapping[str, "click.Command"]:
        """The frontends' commands by name."""
        import click

        found = self._collect("commands", click.Command, lambda command: command.name)
        return {str(command.name): command for command in found}

    @cached_property
    def web_apps(self) -> Sequence[Callable[..., Any]]:
        """The ASGI apps on offer as the server's front page."""
        return [app for _, app in self._offered("pyramidkit_web_apps")]

    @property
    def failures(self) -> Sequence[Failure]:
        """Every plugin that is broken or clashes with another, and why."""
        _ = self.games, self.bots, self.commands
        return tuple(self._failures)

    def game(self, name: str) -> Game:
        """The game of this name. Raises :class:`BadInput`, suggesting the nearest."""
        if isinstance(name, str) and name in self.games:
            return self.games[name]
        error = unknown("game", name, self.games)
        if broken := sorted({failure.package for failure in self._failures}):
            hint = f"(failed to load: {', '.join(broken)}; see 'pyramidkit games')"
            raise BadInput(f"{error} {hint}", error.code)
        raise error

    def bot(self, name: str, game: str) -> BotKind:
        """The bot of this name that plays a game: the game's own, or else a general one."""
        fitting = {kind.name: kind for kind in self.bots if kind.game is None}
        fitting |= {kind.name: kind for kind in self.bots if kind.game == game}
        if name not in fitting:
            raise unknown("bot", name, fitting)
        return fitting[name]

    def _log_readers(self) -> list[Callable[[Sequence[str]], Any]]:
        return [reader for _, reader in self._offered("pyramidkit_log_readers")]

    def _adopt(self, bots: Sequence[BotKind]) -> None:
        """Add a draft's bots, in the place of any of the same name for the same game."""
        taken = {(bot.name, bot.game) for bot in bots}
        self.bots = [*(bot for bot in self.bots if (bot.name, bot.game) not in taken), *bots]

    def _collect(
        self,
        what: str,
        kind: type[T],
        name_of: Callable[[T], Hashable],
        check: Callable[[T], None] = lambda item: None,
        wanted: Callable[[str, T], bool] = lambda package, item: True,
    ) -> list[T]:
        found: list[T] = []
        owners: dict[Hashable, str] = {}
        for package, item in self._offered(f"pyramidkit_{what}"):
            try:
                if not isinstance(item, kind):
                    raise PluginError(f"pyramidkit_{what} gave {item!r}, not a {kind.__name__}")
                if not wanted(package, item):
                    continue
                check(item)
                if (name := name_of(item)) in owners:
                    if kind is Game:
                        self._outvoted.add((package, name))
                    clash = f"{name!r} clashes with the one from {owners[name]}, which is used"
                    raise PluginError(f"its {what[:-1]} {clash}")
            except Exception as error:
                self._fail(package, error)
            else:
                owners[name] = package
                found.append(item)
        return found

    def _offered(self, hook: str) -> list[tuple[str, Any]]:
        answers = getattr(self._manager.hook, hook)()
        return [(getattr(each, "package", "a wrapper"), item) for each in answers for item in each]

    def _guarded(self, package: str, module: object) -> object:
        """A plugin's hooks, made unable to raise, as that would stop pluggy's whole call."""
        plugin = _Hooks()
        for name in (name for name in dir(module) if not name.startswith("__")):
            function = getattr(module, name, None)
            if (options := self._manager.parse_hookimpl_opts(module, name)) is not None:
                is_wrapper = options.get("wrapper") or options.get("hookwrapper")
                guard = self._wrapping if is_wrapper else self._answering
                setattr(plugin, name, guard(package, function))
            elif name.startswith("pyramidkit_") and hasattr(hooks, name):
                raise PluginError(f"its {name} is not a hook yet; put @pk.hookimpl above it")
        return plugin

    def _answering(self, package: str, function: Any) -> Callable[..., Any]:
        @wraps(function)
        def answer(*arguments: Any) -> _Answer | None:
            with self._blaming(package):
                return _Answer(package, function(*arguments) or ())
            return None

        return answer

    def _wrapping(self, package: str, function: Any) -> Callable[..., Any]:
        @wraps(function)
        def wrap(*arguments: Any) -> Generator[None, Any, Any]:
            wrapper = None
            with self._blaming(package):
                next(started := function(*arguments))
                wrapper = started
            answers = yield
            with self._blaming(package):
                try:
                    if wrapper is not None:
                        wrapper.send(answers)
                except StopIteration as stop:
                    if stop.value is not None:
                        return [_Answer(getattr(a, "package", package), a) for a in stop.value]
            return answers

        return wrap

    @contextmanager
    def _blaming(self, package: str) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:
            self._fail(package, error)

    def _fail(self, package: str, error: BaseException) -> None:
        reason = (
            str(error) if isinstance(error, PluginError) else f"{type(error).__name__}: {error}"
        )
        self._failures.append(Failure(package, reason))


@cache
def installed() -> Registry:
    """The registry of everything installed, found through the entry-point group ``pyramidkit``.

    Plugins load in sorted order, after pyramidkit's own distribution: installing a package
    must not change what the name in a stored record means. Nor must upgrading pyramidkit, so
    the games that it has gained since its first release say ``trylast``.
    """
    points = entry_points(group="pyramidkit")
    names = {dist: _name_of(dist) for dist in {point.dist for point in points} if dist}
    found = [(names[point.dist] if point.dist else point.module, point) for point in points]
    found.sort(key=lambda each: (each[0] != "pyramidkit", each[0], each[1].name))
    return Registry((f"{package} ({point.module})", point.load) for package, point in found)


def _name_of(distribution: Distribution) -> str:
    # Asking for distribution.name would parse its whole README as an email.
    found = re.search(r"^Name: (\S+)", distribution.read_text("METADATA") or "", re.MULTILINE)
    return found[1] if found else distribution.name


def as_game(game: str | Game) -> Game:
    """The game itself, or the installed game of that name."""
    return game if isinstance(game, Game) else installed().game(game)


def games() -> Mapping[str, Game]:
    """Every installed game, by name."""
    return installed().games
