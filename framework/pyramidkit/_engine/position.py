"""What a view holds, apart from what can be done with it."""

from collections.abc import Sequence
from typing import Any

import attrs

from .._actions.action import Action
from .._rules.endings import Outcome
from .._rules.game import Game


@attrs.frozen(eq=False)
class Position:
    """One moment of a match, for one reader."""

    game: Game
    seat: int | None
    table: Any
    """A copy of the game's table, with :class:`Hidden` in the place of each unseen piece."""
    active_seats: tuple[int, ...]
    legal_actions: Sequence[Action]
    outcome: Outcome | None
    scores: tuple[int, ...] | None
    steps: int
    """How many steps the match has had."""
    _last_actions: Sequence[tuple[int, Action]]
