"""Kind readers of the arguments that many commands take."""

from collections.abc import Iterable
from typing import Any

from .._basics.errors import BadInput, quoted
from .._plugins.drafts import load_game
from .._plugins.registry import installed
from .._rules.game import Game


def find_game(text: str) -> Game:
    """The installed game that a person names, or the one in a ``.py`` file."""
    if text.endswith(".py"):
        return load_game(text)
    name = "-".join(text.lower().split())
    games = installed().games
    return installed().game(name if name in games else name.replace("_", "-"))


def read_options(game: Game, settings: Iterable[str]) -> dict[str, Any]:
    """Options for :func:`pyramidkit.new_match`, from texts like ``KEY=VALUE``."""
    options = {}
    for setting in settings:
        key, equals, text = setting.partition("=")
        if not equals:
            raise BadInput(f"write an option as KEY=VALUE, not {quoted(setting)}", "bad-option")
        name = key.strip().lower().replace("-", "_")
        options[name] = game.options_class.read(name, text)
    return options


def read_seats(game: Game, text: str) -> list[str]:
    """For each seat, ``human`` or the name of a bot, from a text like ``human,bot``."""
    words = text.lower().replace(",", " ").split()
    seats = ["default" if word == "bot" else word for word in words]
    for seat in seats:
        if seat != "human":
            try:
                installed().bot(seat, game.name)
            except BadInput as error:
                raise BadInput(f"{error} (a seat may also be human or bot)", error.code) from None
    return seats
