"""The hooks that a plugin may implement. A plugin is a module in the entry-point group
``pyramidkit``. It is imported at every start, so it should import heavy libraries late."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

import pluggy

from .._rules.game import Game
from .bot_kind import BotKind

if TYPE_CHECKING:
    import click

hookimpl = pluggy.HookimplMarker("pyramidkit")
"""Marks a function of a plugin as implementing the hook of that name."""

_hookspec = pluggy.HookspecMarker("pyramidkit")


@_hookspec
def pyramidkit_games() -> Iterable[Game]:
    """The games that this plugin adds."""
    return ()


@_hookspec
def pyramidkit_bots() -> Iterable[BotKind]:
    """The bots that this plugin adds."""
    return ()


@_hookspec
def pyramidkit_log_readers() -> Iterable[Callable[[Sequence[str]], Any]]:
    """Readers for the logs that a game's players already have.

    Each takes the lines of a file, and gives a :class:`pyramidkit.logs.Log`, or None if the
    file is not of its kind. For a fault in one that is, it raises :class:`~pyramidkit.BadRecord`
    with a message like ``line 12: the cause``.
    """
    return ()


@_hookspec
def pyramidkit_commands() -> Iterable["click.Command"]:
    """The commands that this frontend adds to ``pyramidkit``."""
    return ()


@_hookspec
def pyramidkit_web_apps() -> Iterable[Callable[..., Any]]:
    """ASGI apps that this frontend offers as the server's front page. The first is used."""
    return ()


def hooks_for(
    game: Game, *, trylast: bool = False, **bots: str | tuple[str, str]
) -> tuple[Callable[[], list[Game]], Callable[[], list[BotKind]]]:
    """The two hooks of a plugin that is one game, and any bots of its own.

    Write ``pyramidkit_games, pyramidkit_bots = pk.hooks_for(game, default=".bots:Clever")``. A
    bot's module is named from the game's package, and is not imported until it is to play.
    Give a pair, as in ``bold=(".bots:Bold", "Attacks at every chance.")``, to tell players about
    the bot. With ``trylast``, the game gives way to any other plugin's of the same name.
    """
    package = game.table_class.__module__.rpartition(".")[0]

    def kind(name: str, bot: str | tuple[str, str]) -> BotKind:
        path, about = (bot, f"A bot made for {game.title}.") if isinstance(bot, str) else bot
        return BotKind.late(name, package + path if path[:1] == "." else path, game.name, about)

    marked = hookimpl(trylast=trylast)
    return marked(lambda: [game]), marked(lambda: [kind(*each) for each in bots.items()])
