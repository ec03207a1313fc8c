"""One game, for so many players and with some options, as numbers."""

import json
from array import array
from collections.abc import Mapping, Sequence
from typing import Any

from .._actions.action import Action
from .._engine.imagining import redealt
from .._engine.match import Match
from .._engine.starting import unrolled_match
from .._engine.view import View
from .._equipment.chance import Chance, checked_seed
from .._equipment.dice import Dice, Randomizer
from .._equipment.memory import Memory
from .._equipment.piles import Bag, Deck
from .._plugins.registry import as_game
from .._rules.endings import MoveLimit, Outcome
from .._rules.game import Game
from .._rules.table import Table
from .._rules.waiting import SHUFFLED
from ._equipment import Equipment
from ._numbering import Numbering
from ._observing import Observer, Part, box_of
from ._refusing import inexpressible

# The ranges of fields and the kinds of piece are read from the setups of these seeds.
_SEEDS = range(8)
_POINTS = {"win": 1, "draw": 0, "loss": -1}


class Encoding:
    """Action numbers, observations and rewards for a game. None depends on seed or process.

    >>> encoding = Encoding("pyramaze")
    >>> encoding.number("a1-a2"), str(encoding.action(4096))
    (1, 'pass')

    Raises:
        BadInput: with the code ``inexpressible`` and the reason, if numbers will not do.
    """

    game: Game
    players: int
    options: dict[str, Any]
    """The options as given, ready for :func:`pyramidkit.new_match`."""
    action_count: int
    """Actions are numbered from 0 to one less than this."""
    chance_outcomes: Sequence[str]
    """The text of all that a roll or a draw can give."""
    random_setup: bool
    """Whether the position at the start, or the order after a shuffle, comes from the seed."""
    move_limit: int | None
    """After how many moves the rules end a match, if they do."""
    pieces: Sequence[str]
    """The kinds of piece, in the order that observations use; ``?`` is a hidden one."""
    parts: Mapping[str, Part]
    """The parts of an observation, by name and in order."""
    size: int
    """How many numbers an observation has."""

    def __init__(
        self,
        game: str | Game,
        players: int | None = None,
        options: Mapping[str, Any] | None = None,
    ) -> None:
        self.game = game = as_game(game)
        if game.timing.real_time:
            reason = "it is played in real time, and these libraries have no clock"
            raise inexpressible(game.name, reason)
        matches = [unrolled_match(game, players, seed, options) for seed in _SEEDS]
        tables = [match.table for match in matches]
        self.players = matches[0].players
        chosen = tables[0].options.to_dict(secrets=True)
        self.options = {name: chosen[name] for name in sorted(options or ())}
        shuffles = any(isinstance(each, Deck | Memory) for each in tables[0]._parts())
        self.random_setup = shuffles or any(match._dice[1] for match in matches)
        limits = [chosen[each.option] for each in game.endings if isinstance(each, MoveLimit)]
        self.move_limit = min(filter(None, limits), default=None)

        self._numbering = Numbering(game, tables)
        self.action_count = self._numbering.count
        box = box_of(game, tables)
        self.pieces = tuple(map(str, box.kinds))
        equipment = Equipment(tables, box, self._numbering, self.move_limit)
        self._observer = Observer(game, tables[0], equipment)
        self.parts, self.size = self._observer.parts, self._observer.size
        self.chance_outcomes = _chance_outcomes(tables, self.pieces)

    def new_match(self, seed: int) -> Match:
        """A match in which every roll and draw waits for ``resolve``, even an opening one."""
        match = unrolled_match(self.game, self.players, seed, self.options)
        match.auto_chance = False
        return match

    def imagine(self, view: View, seed: int) -> Match:
        """Like :meth:`pyramidkit.View.imagine`, but every roll and draw waits."""
        chance = Chance(checked_seed(seed))
        match = Match._from_position(redealt(view.table, chance), chance, view.outcome)
        match.auto_chance = False
        return match

    def numbers(self, legal: Sequence[Action]) -> list[int]:
        """The number of each of a seat's legal actions, given all of them in their order."""
        return self._numbering.numbers(legal)

    def number(self, action: Action | str, legal: Sequence[Action] = ()) -> int:
        """The number of an action, given as a value or in notation.

        A kind of action with no fixed range is numbered among the seat's ``legal`` actions.
        """
        if isinstance(action, str):
            action = self.game.read_action(action)
        return self._numbering.number(action, legal)

    def action(self, number: int, legal: Sequence[Action] = ()) -> Action:
        """The reverse of :meth:`number`. Raises :class:`IllegalAction` if there is none."""
        return self._numbering.action(number, legal)

    def observe(self, view: View) -> "array[float]":
        """A view as :attr:`size` 32-bit floats. Tables that look different differ here too."""
        return self._observer.observe(view)

    def text(self, view: View) -> str:
        """A view as text, with a line for each piece of equipment."""
        data = view.to_dict()
        fields = {
            key: data[key] for key in ("seat", "active_seats", "out", "asked") if key in data
        } | data["table"]
        return "\n".join(f"{name}: {json.dumps(value)}" for name, value in fields.items())

    def rewards(self, outcome: Outcome | None) -> list[float]:
        """What a match is worth to each seat, from -1 to 1; nothing until it is over.

        A seat gets the share of its opponents that it beat, less the share that beat it, so
        rewards add up to 0. In a cooperative or solo game all get 1 for a win, -1 for a loss.
        """
        if outcome is None:
            return [0.0] * self.players
        points = [_POINTS[result] for result in outcome.results]
        if self.game.cooperative or self.players == 1:
            return [sum(points) / self.players] * self.players
        return [
            sum((own > other) - (own < other) for other in points) / (self.players - 1)
            for own in points
        ]

    def __deepcopy__(self, memo: object) -> "Encoding":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        """Like a match, it travels by the name of its game, which must be installed."""
        return Encoding, (self.game.name, self.players, self.options)


def _chance_outcomes(tables: Sequence[Table], pieces: Sequence[str]) -> tuple[str, ...]:
    texts: set[str] = set()
    for source in (each for table in tables for each in table._parts()):
        if isinstance(source, Deck | Memory):
            texts.add(SHUFFLED)
        if isinstance(source, Dice):
            for count in range(1, len([*source]) + 1):
                (some := source.copy()).count = count
                texts.update(str(outcome) for outcome, _ in some.odds())
        if not isinstance(source, Randomizer):
            continue
        texts.update(str(outcome) for outcome, _ in source.odds())
        if isinstance(source, Bag):  # any piece may be put into it later
            texts.update(set(pieces) - {"?"})
    return tuple(sorted(texts, key=lambda text: (len(text), text)))
