"""Events: what happened, as typed values that are put into words only when someone asks."""

import re
from collections.abc import Sequence
from functools import cache
from string import Formatter
from typing import Any, ClassVar, dataclass_transform

import attrs

from .._basics.errors import either
from .._basics.mistakes import mistake
from .._basics.plain import plain
from .._basics.values import annotated_names, define_late
from .._equipment.audience import Audience
from .._equipment.dice import Face, Roll
from .action import Action
from .words import seat_name


class _Speaker(Formatter):
    def format_field(self, value: Any, format_spec: str) -> Any:
        several = value if isinstance(value, tuple) else None
        if format_spec == "words":
            return either([getattr(each, "name", each) for each in several or [value]], "and")
        return format(value if several is None else ", ".join(map(str, several)), format_spec)


@cache
def _hyphenated(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "-", name).lower()


@dataclass_transform(frozen_default=True)
class Event:
    """Something that happened. A subclass's annotations are its fields.

    ``wording`` may mention ``{fields}``. One called ``seat``, or ending in ``_seat``, is given
    as the player's name. ``{pieces:words}`` says "small red and large blue", and not ``R1, B3``.
    Tell an event with ``table.announce`` or ``table.whisper``.
    """

    wording: ClassVar[str]
    reveals: ClassVar[bool | Audience] = False
    """Set this if the event is meant to tell something of a secret, such as a hit or a miss.
    The conformance kit takes any other event that does so for a leak. To announce a piece that
    stays hidden, set it to ``pk.EVERYONE``."""

    def __init_subclass__(cls) -> None:
        fields = {name for each in cls.__mro__ for name in annotated_names(each)}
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
        return _hyphenated(type(self).__name__)

    def text(self, names: Sequence[str] | None = None) -> str:
        """The event in words, with the players called by ``names``."""
        words = dict(self._fields())
        for name, value in words.items():
            if name.rpartition("_")[2] == "seat" and value is not None:
                words[name] = seat_name(value, names)
        return _Speaker().vformat(self.wording, (), words)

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
    made: Action

    def text(self, names: Sequence[str] | None = None) -> str:
        return self.made._in_words(self.made._says, self.seat, names) or super().text(names)

    def _fields(self) -> dict[str, Any]:
        return {"seat": self.seat, "action": self.action}


class ActedInSecret(Event):
    """A seat made an action that the reader may not see."""

    wording = "{seat} chooses in secret"
    seat: int


class ActedUnseen(ActedInSecret):
    """A seat made an action of which the reader sees only so much."""

    seen: tuple[str, ...]
    """What there is to see, with each seat's name between the parts as its number."""

    def text(self, names: Sequence[str] | None = None) -> str:
        parts = enumerate(self.seen)
        return "".join(seat_name(int(part), names) if n % 2 else part for n, part in parts)

    @classmethod
    def of(cls, seat: int, action: Action, players: int) -> "ActedUnseen":
        # The event must not hold the action, which a reader could get at.
        stand_ins = [f"\0{each}\0" for each in range(players)]
        return cls(seat, tuple(action._in_words(action._others_see, seat, stand_ins).split("\0")))

    def _fields(self) -> dict[str, Any]:
        return {"seat": self.seat}


class Rolled(Event):
    """A die was rolled."""

    wording = "{seat} rolls {face}"
    seat: int
    face: Any

    def text(self, names: Sequence[str] | None = None) -> str:
        faces = self.face if isinstance(self.face, Roll) else [self.face]
        words = [each.words if isinstance(each, Face) else each for each in faces]
        return f"{seat_name(self.seat, names)} rolls {', '.join(map(str, words))}"


class RolledInSecret(Event):
    """A die was rolled where the reader could not see it."""

    wording = "{seat} rolls in secret"
    seat: int


class Shuffled(Event):
    """A zone was shuffled."""

    wording = "the {zone} is shuffled"
    zone: str


class Shown(Event):
    """The reader was shown what is otherwise hidden."""

    wording = "{seat} sees {pieces}"
    reveals = True
    seat: int | None
    """None if it was shown to everyone."""
    pieces: tuple[Any, ...]
    zone: str
    place: str
    owner_seat: int | None

    def text(self, names: Sequence[str] | None = None) -> str:
        who = "everyone" if self.seat is None else seat_name(self.seat, names)
        whose = "the" if self.owner_seat is None else f"{seat_name(self.owner_seat, names)}'s"
        where = f"on {self.place}" if self.place else f"in {whose} {self.zone}"
        things = [
            getattr(each, "name", None) or getattr(each, "words", each) for each in self.pieces
        ]
        return f"{who} sees {either(things, 'and') if things else 'nothing'} {where}"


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


class Left(Event):
    """A seat gave up, and left the others to play on."""

    wording = "{seat} resigns"
    seat: int


class TimedOut(Event):
    """A seat's clock ran out."""

    wording = "{seat} runs out of time"
    seat: int


class WentOut(Event):
    """A rule put a seat out."""

    wording = "{seat} is out"
    seat: int
