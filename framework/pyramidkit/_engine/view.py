"""A view: all that one seat knows of the table at one moment."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import attrs

from .._components.chance import Chance, checked_seed
from .._components.endings import Outcome
from .._convert import plain
from .._description.actions import Action
from .._description.game import Game
from .._errors import PluginError
from ..scene import Scene, to_svg
from .secrets import redealt
from .staging import stage

if TYPE_CHECKING:
    from .match import Match


@attrs.frozen(eq=False)
class View:
    """A detached snapshot for one seat, or for a spectator if ``seat`` is None."""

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
    _marked: tuple[str, ...] = ()

    @property
    def time(self) -> float:
        """The match's time."""
        time: float = self.table.time
        return time

    def to_dict(self) -> dict[str, Any]:
        """The view as JSON-ready data. It has no id and no time."""
        return {
            "game": self.game.name,
            "players": len(self.table.seats),
            "seat": self.seat,
            "options": self.table.options.to_dict(),
            "steps": self.steps,
            "active_seats": list(self.active_seats),
            "legal_actions": [str(action) for action in self.legal_actions],
            "table": {name: self._data(name) for name in self.table._declared},
            "scores": plain(self.scores),
            "outcome": self.outcome and self.outcome.to_dict(),
        }

    def scene(self, names: Sequence[str] | None = None) -> Scene:
        """The view as something to draw, with the players called by ``names``."""
        return stage(self, names)

    def imagine(self, seed: int | None = None) -> "Match":
        """A playable match that looks like this view: unseen pieces redealt, and fresh dice.

        It has no past, and cannot be recorded.
        """
        from .match import Match

        chance = Chance(checked_seed(seed))
        match = Match._from_position(redealt(self.table, chance), chance, self.outcome)
        if match.odds:
            match.resolve()
        return match

    def _repr_svg_(self) -> str:
        return to_svg(self.scene())

    def _data(self, name: str) -> Any:
        value = getattr(self.table, name)
        try:
            return plain(value if name in self.table._values() else value.data())
        except TypeError as error:
            raise PluginError(f"{self.game.name}: table.{name}: {error}") from error
