"""A brief way to set up a position, fix the luck, play some notation and look at the result."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Self

from .._basics.errors import IllegalAction
from .._equipment.chance import Chance
from .._plugins.registry import as_game
from .._rules.endings import Outcome
from .._rules.game import Game
from .arranging import set_position
from .luck import waiting_luck
from .match import Match
from .starting import unrolled_match


class Scenario:
    """A match for a test.

    Args:
        arrange: called with the table after its setup, to move or deal pieces as you like.
        position: what some zones hold after the setup, by the names that the table gives them:
            ``{"hands.0": "R1 G2", "board": {"a1": "B3 R1"}}``, stacks from the bottom up.
            Pieces change places with those in other rows, such as a bag, where they can.
        rolls: the outcomes of the first rolls and draws; later ones come from the seed.
        options: the game's options. They may be given as keywords, too.

    >>> Scenario("hivemind", hands=["W2", "G1"]).start().play("1: play G1").outcome.reason
    'out-of-order'
    """

    def __init__(
        self,
        game: str | Game,
        /,
        *,
        players: int | None = None,
        seed: int = 0,
        arrange: Callable[[Any], object] | None = None,
        position: Mapping[str, Any] | None = None,
        rolls: Iterable[Any] = (),
        options: Mapping[str, Any] | None = None,
        **keywords: Any,
    ) -> None:
        game = as_game(game)
        self.match = unrolled_match(game, players, seed, {**(options or {}), **keywords})
        if arrange is not None or position is not None:
            chance = Chance(seed)
            table = game.table_class(self.match.players, self.table.options, game.version)
            table.setup(chance)
            if position is not None:
                set_position(table, position)
            if arrange is not None:
                arrange(table)
            table.timing.start(table)
            self.match = Match._from_position(table, chance)
        self.match.auto_chance = False
        self._rolls = list(rolls)
        self._roll()

    @property
    def table(self) -> Any:
        """The table, with every secret."""
        return self.match.table

    @property
    def outcome(self) -> Outcome | None:
        """How the match ended, if it has."""
        return self.match.outcome

    def start(self) -> Self:
        """Have everyone say ``ready``, in a real-time game."""
        return self.play(*(f"{seat}: ready" for seat in self.table._seats_in()))

    def play(self, *actions: str) -> Self:
        """Play each action: for the first seat that may act, or as in ``"1: play R1"``."""
        for action in actions:
            self.match.play(*self._addressed(action))
            self._roll()
        return self

    def leave(self, seat: int) -> Self:
        """Have a seat leave the match."""
        self.match.leave(seat)
        self._roll()
        return self

    def wait(self, seconds: float) -> Self:
        """Let time pass."""
        self.match.advance(self.match.time + seconds)
        self._roll()
        return self

    def refusal(self, action: str) -> str | None:
        """The code of the rule that would refuse the action; None if it is legal."""
        try:
            self.match.copy().play(*self._addressed(action))
        except IllegalAction as error:
            return error.code
        return None

    def legal(self, seat: int | None = None) -> list[str]:
        """The legal actions in notation, of this seat or of the first that may act."""
        seat = self._first_active() if seat is None else seat
        return [str(action) for action in self.match.legal_actions(seat)]

    def sequences(self, length: int) -> int:
        """How many different runs of so many actions could follow, to check against a known count.

        Any luck on the way comes from the seed. A run that ends the match too soon is not counted.
        """
        start = self.match.copy()
        start.auto_chance = True
        return _sequences(start, length)

    def events(self, seat: int | None = None) -> list[str]:
        """All that has happened, in words, as a seat or a spectator was told."""
        return [line for step in self.match.history(seat) for line in step.lines()]

    def _addressed(self, action: str) -> tuple[int, str]:
        if found := re.fullmatch(r"(\d+): *(.*)", action):
            return int(found[1]), found[2]
        return self._first_active(), action

    def _first_active(self) -> int:
        return min(self.match.active_seats, default=0)

    def _roll(self) -> None:
        while luck := waiting_luck(self.table):
            is_fixed = self._rolls and not luck.is_shuffle
            self.match.resolve(self._rolls.pop(0) if is_fixed else None)


def _sequences(match: Match, length: int) -> int:
    plays = [(seat, action) for seat in match.active_seats for action in match.legal_actions(seat)]
    if length <= 1:
        return len(plays) if length == 1 else 1
    total = 0
    for play in plays:
        (twin := match.copy()).play(*play)
        total += _sequences(twin, length - 1)
    return total
