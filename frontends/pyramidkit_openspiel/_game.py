"""A game as OpenSpiel describes it, and its place in OpenSpiel's registry."""

import json
import operator
import warnings
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, ClassVar
from urllib.parse import quote, unquote

import pyspiel  # type: ignore[import-not-found]

import pyramidkit as pk
from pyramidkit.encoding import Encoding

from ._observers import Memory, Sight
from ._state import State

# With a single deal, a learner would come to know the hidden pieces by heart.
SECRET_SETUPS = 1000
MOST_SETUPS = 1_000_000
STEPS_A_MOVE = 20

_classes: dict[pk.Game, type["Game"]] = {}


def load_game(
    game: str | pk.Game,
    players: int | None = None,
    options: Mapping[str, Any] | None = None,
    *,
    seed: int = 0,
    setups: int | None = None,
) -> "Game":
    """The OpenSpiel game for a game, or for the installed game of that name.

    Its ``encoding`` is the :class:`~pyramidkit.encoding.Encoding`.

    Args:
        seed: gives the setup, where that is random. Dice and draws are chance nodes.
        setups: if more than 1, play opens with a chance node that picks one of so many seeds,
            from ``seed`` up. The default is 1, or 1000 for a random setup with secrets.

    Raises:
        BadInput: for a game that OpenSpiel cannot express, with the reason.
    """
    encoding = Encoding(game, players, options)
    parameters = _parameters(encoding) | {"seed": _whole("seed", seed, -(2**31), 2**31 - 1)}
    if setups is not None:
        parameters["setups"] = _whole("setups", setups, 1, MOST_SETUPS)
    return _registered(encoding)(parameters)


def register_installed() -> None:
    for game in pk.games().values():
        try:
            _registered(_encoding(game, game.players[0], "{}"))
        except Exception as error:  # one game spoils no other
            # That numbers will not do is no fault, and load_game gives the reason.
            if not (isinstance(error, pk.BadInput) and error.code == "inexpressible"):
                message = f"{game.name} is not registered with OpenSpiel: {error!r}"
                warnings.warn(message, RuntimeWarning, stacklevel=2)


class Game(pyspiel.Game):  # type: ignore[misc]
    """Each game gets a subclass, which OpenSpiel calls with the parameters."""

    rules: ClassVar[pk.Game]
    short_name: ClassVar[str]

    def __init__(self, parameters: dict[str, Any]) -> None:
        encoding = _encoding(self.rules, parameters["players"], parameters["options"])
        setups = _whole("setups", parameters["setups"], 1, MOST_SETUPS)
        # OpenSpiel needs a bound, and the rules give none on steps: a turn may have many.
        longest = min(STEPS_A_MOVE * max(encoding.move_limit or 0, 1000), 2**29)
        info = pyspiel.GameInfo(
            num_distinct_actions=encoding.action_count,
            max_chance_outcomes=len(encoding.chance_outcomes) + (setups if setups > 1 else 0),
            num_players=encoding.players,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=None if _as_one(encoding) else 0.0,
            max_game_length=longest,
        )
        super().__init__(_game_type(self.short_name, encoding, setups), info, parameters)
        self.encoding, self.longest = encoding, longest
        self.seeds = range(parameters["seed"], parameters["seed"] + setups)

    def new_initial_state(self) -> State:
        return State(self)

    def max_chance_nodes_in_history(self) -> int:
        return self.longest + 1 if self.max_chance_outcomes() else 0

    def make_py_observer(self, kind: Any = None, parameters: Any = None) -> Sight | Memory:
        if not isinstance(kind, pyspiel.IIGObservationType):  # C++ may pass just the parameters
            kind, parameters = pyspiel.IIGObservationType(perfect_recall=False), kind or parameters
        if parameters:
            raise pk.BadInput(f"observers take no parameters, not {parameters}")
        everyones = kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS
        if not kind.public_info or (everyones and self.rules.has_secrets):
            raise pk.BadInput("an observer sees what a seat sees, or what a spectator sees")
        spectator = kind.private_info == pyspiel.PrivateInfoType.NONE
        return Memory(spectator) if kind.perfect_recall else Sight(self.encoding, spectator)

    def __reduce__(self) -> tuple[Any, ...]:
        return _named, (str(self),)


def _named(text: str) -> Any:
    """Unpickling goes through this module, so that a new process has the games registered."""
    return pyspiel.load_game(text)


def _registered(encoding: Encoding) -> type[Game]:
    game = encoding.game
    if game not in _classes:
        name = f"pyramidkit_{game.name.replace('-', '_')}"
        while name in pyspiel.registered_names():  # a draft must not displace its namesake
            name += "_"
        _classes[game] = type("Game", (Game,), {"rules": game, "short_name": name})
        usual = _encoding(game, game.players[0], "{}")
        pyspiel.register_game(_game_type(name, usual, _usual_setups(usual)), _classes[game])
    return _classes[game]


@lru_cache(maxsize=32)
def _encoding(game: pk.Game, players: int, options: str) -> Encoding:
    try:
        chosen = json.loads(unquote(options))
    except ValueError as error:
        raise pk.BadInput(f"the parameter options is not JSON: {error}", "bad-option") from None
    return Encoding(game, players, chosen)


def _parameters(encoding: Encoding) -> dict[str, Any]:
    # In OpenSpiel's text for a game, commas, brackets and equals signs have a meaning.
    options = quote(json.dumps(encoding.options, separators=(",", ":")), safe='{}[]": ')
    setups = _usual_setups(encoding)
    return {"players": encoding.players, "options": options, "seed": 0, "setups": setups}


def _usual_setups(encoding: Encoding) -> int:
    return SECRET_SETUPS if encoding.random_setup and encoding.game.has_secrets else 1


def _as_one(encoding: Encoding) -> bool:
    return encoding.game.cooperative or encoding.players == 1


def _game_type(name: str, encoding: Encoding, setups: int) -> Any:
    game, kind = encoding.game, pyspiel.GameType
    chancy = encoding.chance_outcomes or setups > 1
    return kind(
        short_name=name,
        long_name=game.title,
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=kind.ChanceMode.EXPLICIT_STOCHASTIC
        if chancy
        else kind.ChanceMode.DETERMINISTIC,
        information=kind.Information.IMPERFECT_INFORMATION
        if game.has_secrets
        else kind.Information.PERFECT_INFORMATION,
        utility=kind.Utility.IDENTICAL if _as_one(encoding) else kind.Utility.ZERO_SUM,
        reward_model=kind.RewardModel.TERMINAL,
        max_num_players=max(game.players),
        min_num_players=min(game.players),
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_parameters(encoding),
    )


def _whole(name: str, value: Any, least: int, most: int) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__") or not least <= value <= most:
        raise pk.BadInput(f"{name} is a whole number from {least} to {most}, not {value!r}")
    return operator.index(value)
