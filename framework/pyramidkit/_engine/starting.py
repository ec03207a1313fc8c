"""Starting a match."""

from collections.abc import Mapping
from functools import partial
from numbers import Integral
from typing import Any

from .._basics.errors import BadInput, either, quoted
from .._basics.mistakes import crash
from .._equipment.chance import Chance, checked_seed
from .._plugins.registry import as_game
from .._rules.game import Game
from .._rules.options import Options
from .._rules.table import Table
from .._timing.turns import Turns
from .luck import waiting_luck
from .match import Match


def new_match(
    game: str | Game,
    players: int | None = None,
    seed: int | None = None,
    options: Mapping[str, Any] | None = None,
) -> Match:
    """Start a match of a game, or of the installed game of that name.

    Without a seed, one comes from the operating system.

    >>> new_match("pyramaze", seed=7, options={"card": "green-diagonal"}).active_seats
    (0,)

    Raises:
        BadInput: for an unknown game, or players, options or a seed that will not do.
    """
    game = as_game(game)
    match = unrolled_match(game, players, seed, options)
    if waiting_luck(match._table):
        match.resolve()
    return match


def unrolled_match(
    game: Game,
    players: int | None,
    seed: int | None,
    options: Mapping[str, Any] | None,
    version: int | None = None,
    passes_at_once: bool = False,
) -> Match:
    """A match that is set up, but has not yet made any roll that opens it."""
    if players is None:
        players = game.players[0]
    elif type(players) is bool or not isinstance(players, Integral) or players not in game.players:
        message = (
            f"{game.name} is for {either(sorted(game.players))} players, not {quoted(players)}"
        )
        raise BadInput(message, "bad-players")
    seed = checked_seed(seed)
    chosen = game._default_options if options is None else game.options_class.from_dict(options)
    _ = game._referee  # so that a mistake in the description is reported before a crash in it
    return Match(partial(set_up, game, int(players), seed, chosen, version, passes_at_once), seed)


def set_up(
    game: Game, players: int, seed: int, options: Options, version: int | None, passes_at_once: bool
) -> tuple[Table, Chance]:
    chance = Chance(seed)
    try:
        table = game._laid_out(players, options, version or game.version)
        if passes_at_once and isinstance(table.timing, Turns):
            table.timing._passes_at_once = True
        table.setup(chance)
        table.timing.start(table)
    except BadInput:  # some options can be judged only with the number of players
        raise
    except Exception as error:
        raise crash(f"the setup of {game.name}", error) from error
    return table, chance
