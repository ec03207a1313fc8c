"""Works out which endings are worth trying after a step. After most steps, none is."""

import sys
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from .._actions.events import Event
from .endings import Ending, MoveLimit, Verdict

Panel = tuple[tuple[Callable[[Any, int], Verdict | None], Ending], ...]


class Judges:
    """A game's endings, as they apply with some options."""

    def __init__(self, endings: Sequence[Ending], actions: Iterable[type], options: Any) -> None:
        self.endings = [
            each for each in endings if not each.option or getattr(options, each.option)
        ]
        limits = [each for each in self.endings if type(each) is MoveLimit]
        self.last_move = min(
            (getattr(options, each.option) for each in limits), default=sys.maxsize
        )
        self.watched = {
            kind for each in self.endings for kind in each.after if issubclass(kind, Event)
        }
        self.usual = {
            kind: tuple(pair for pair in self.after(kind, ()) if pair[1] not in limits)
            for kind in (*actions, None)
        }
        """For a step before the last move with no watched event: by its kind of action, if any."""

    def after(self, action: type | None, told: Iterable[tuple[Event, object]]) -> Panel:
        """The endings to try after a step with this kind of action, and these events."""
        causes = {action, *[type(event) for event, _ in told]}
        endings = [
            each for each in self.endings if not each.after or causes.intersection(each.after)
        ]
        return tuple([(each.judge, each) for each in endings])
