"""A view: all that one seat knows of the table at one moment."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import attrs

from .._basics.errors import PluginError
from .._basics.plain import plain
from .._equipment.chance import Chance, checked_seed
from .._rules.endings import Outcome
from .._rules.waiting import Question
from ..scene import Scene, to_svg
from .imagining import redealt
from .position import Position
from .scenes import stage

if TYPE_CHECKING:
    from .match import Match


@attrs.frozen(eq=False)
class View(Position):
    """A detached snapshot for one seat, or for a spectator if ``seat`` is None."""

    _match_from: Callable[[Any, Chance, Outcome | None], "Match"]

    @property
    def time(self) -> float:
        """The match's time."""
        time: float = self.table.time
        return time

    def to_dict(self) -> dict[str, Any]:
        """The view as JSON-ready data. It has no id and no time.

        The keys ``out`` and ``asked`` are there only while some seats are out, or owe an answer.
        """
        waiting = self.table._waiting
        rare = {
            "out": sorted(self.table._seats_out),
            "asked": [each.seat for each in waiting if isinstance(each, Question)],
        }
        return {key: seats for key, seats in rare.items() if seats} | {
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
        chance = Chance(checked_seed(seed))
        match = self._match_from(redealt(self.table, chance), chance, self.outcome)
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
