"""The log of a match."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import attrs

from .._actions.action import Action
from .._actions.events import Event

Link = tuple[Any, int, Any, float, tuple[tuple[Event, int | None], ...], bool]
"""An :class:`Entry` as a bare tuple, which is quicker to make. Copies share their past."""


class Entry(NamedTuple):
    """One step of a match, with all its secrets."""

    before: Link | None
    seat: int
    what: "Action | Chanced | str"
    time: float
    told: tuple[tuple[Event, int | None], ...]
    """Each event, with the one seat that was told of it, or None for everyone."""
    sealed: bool
    """Whether the action was made under seal. Its arbiter tells of it later."""


class Chanced(NamedTuple):
    """The outcome of a roll or a draw."""

    outcome: Any
    for_nobody: bool = False


# The steps that are neither actions nor chance. There is an opening if the setup told events.
OPENING, DEADLINE, RESIGNED, LEFT = "opening", "deadline", "resigned", "left"
TIMED_OUT = "timed-out"


def entries(last: Link | None, count: int) -> list[Entry]:
    """The last ``count`` entries, oldest first."""
    found: list[Entry] = []
    while last is not None and len(found) < count:
        found.append(Entry(*last))
        last = last[0]
    return found[::-1]


@attrs.frozen
class Happening:
    """One step of a match as a seat saw it: an action, a roll, a draw or a deadline."""

    number: int
    """Counted from 0."""
    seat: int | None
    """Who acted or rolled; None for a deadline, for luck that is nobody's, or for the setup."""
    action: Action | None
    """The action, if there was one and the reader may see it."""
    events: tuple[Event, ...]
    """What happened, beginning with the action."""
    time: float

    def lines(self, names: Sequence[str] | None = None) -> list[str]:
        """What happened, in words."""
        return [event.text(names) for event in self.events]

    def to_dict(self, names: Sequence[str] | None = None) -> dict[str, Any]:
        """The step as JSON-ready data. The time is left out, as it is a clock to count by."""
        return {
            "number": self.number,
            "seat": self.seat,
            "action": self.action and str(self.action),
            "events": [event.to_dict(names) for event in self.events],
        }
