"""Events: what happened, as typed values that are put into words only when someone asks."""

import inspect
import re
from collections.abc import Sequence
from string import Formatter
from typing import Any, ClassVar, dataclass_transform

import attrs

from .._basics.mistakes import mistake
from .._basics.plain import plain
from .._basics.values import define_late


def seat_name(seat: int, names: Sequence[str] | None = None) -> str:
    """What to call a seat."""
    return names[seat] if names and seat < len(names) and names[seat] else f"seat {seat}"


@dataclass_transform(frozen_default=True)
class Event:
    """Something that happened. A subclass's annotations are its fields.

    ``wording`` may mention ``{fields}``. One called ``seat``, or ending in ``_seat``, is given
    as the player's name. Tell an event with ``table.announce`` or ``table.whisper``.
    """

    wording: ClassVar[str]
    reveals: ClassVar[bool] = False
    """Set this if the event is meant to tell something of a secret, such as a hit or a miss.
    The conformance kit takes any other event that does so for a leak."""

    def __init_subclass__(cls) -> None:
        fields = {name for each in cls.__mro__ for name in inspect.get_annotations(each)}
        for _, name, _, _ in Formatter().parse(getattr(cls, "wording", "")):
            if name is not None and re.split(r"[.\[]", name)[0] not in fields:
                raise mistake(
                    cls, f"its wording mentions {{{name}}}, which is not one of its fields"
                )
        cls.__init__ = Event._first_init  # type: ignore[method-assign, assignment]

    def _first_init(self, *args: Any, **kwargs: Any) -> None:
        if not hasattr(self, "wording"):
            raise mistake(type(self), 'add its words, like wording = "{seat} scores"')
        # Frozen for type checkers only: enforcing it would double what telling an event costs.
        settings = {"init": True, "unsafe_hash": True, "on_setattr": attrs.setters.NO_OP}
        define_late(type(self), Event, **settings)
        type(self).__init__(self, *args, **kwargs)

    @property
    def code(self) -> str:
        """A name for this kind of event, made from its class's: ``card-turned``."""
        return re.sub(r"(?<!^)(?=[A-Z])", "-", type(self).__name__).lower()

    def text(self, names: Sequence[str] | None = None) -> str:
        """The event in words, with the players called by ``names``."""
        words = {}
        for name, value in self._fields().items():
            if name.rpartition("_")[2] == "seat" and value is not None:
                value = seat_name(value, names)
            words[name] = ", ".join(map(str, value)) if isinstance(value, tuple) else value
        return self.wording.format_map(words)

    def to_dict(self, names: Sequence[str] | None = None) -> dict[str, Any]:
        """The event as JSON-ready data."""
        return {"code": self.code, "text": self.text(names), "fields": plain(self._fields())}

    def _fields(self) -> dict[str, Any]:
        return vars(self)


class Acted(Event):
    """A seat made an action, given in notation."""

    wording = "{seat}: {action}"
    reveals = True
    seat: int
    action: str


class ActedInSecret(Event):
    """A seat made an action that the reader may not see."""

    wording = "{seat} chooses in secret"
    seat: int


class Rolled(Event):
    """A die was rolled."""

    wording = "{seat} rolls {face}"
    seat: int
    face: Any


class Drew(Event):
    """A piece was drawn from a bag."""

    wording = "{seat} draws {piece}"
    seat: int
    piece: Any


class CameUp(Event):
    """A roll or a draw was made for no seat."""

    wording = "the {source} gives {outcome}"
    source: str
    outcome: Any


class Resigned(Event):
    """A seat gave up."""

    wording = "{seat} resigns"
    seat: int
