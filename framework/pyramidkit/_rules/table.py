"""The table: a game's equipment, and where everything is."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any, ClassVar, Self, TypeVar

import attrs

from .._actions.action import Action
from .._actions.events import Event
from .._equipment.chance import Chance, Randomizer
from .._equipment.component import EVERYONE, OWNER, Audience, Component, Zone
from .._pieces import Piece
from .._timing.turns import Turns
from .luck import Luck, Then, holdings, randomizers_in

T = TypeVar("T")


@attrs.frozen
class Public:
    """The declaration of a public value."""

    default: Any
    label: str


def public(default: T, label: str = "") -> T:
    """Declare a plain, immutable value on a table, which everyone may know.

    With a ``label``, scenes show it whenever it is not None. Secrets belong in zones.
    """
    return Public(default, label)  # type: ignore[return-value]


class _Declaring(type):
    """Turns declared equipment into slots, so that nothing undeclared can be kept."""

    def __new__(cls, name: str, bases: tuple[type, ...], body: dict[str, Any]) -> "_Declaring":
        declared = {
            key: body.pop(key) for key in list(body) if isinstance(body[key], Component | Public)
        }
        inherited = {key: each for base in bases for key, each in vars(base)["_declared"].items()}
        body.setdefault("__slots__", tuple(key for key in declared if key not in inherited))
        for key, each in declared.items():
            if isinstance(each, Component):
                each.name, each.label = key, each.label or key.replace("_", " ")
        body["_declared"] = inherited | declared
        body["_lucky"] = [key for key, each in body["_declared"].items() if randomizers_in(each)]
        body["_copy"] = _copier(body["_declared"])
        return super().__new__(cls, name, bases, body)


def _copier(declared: dict[str, Component | Public]) -> Any:
    """Writes out a table's ``copy`` line by line, which is twice as quick as a loop."""
    lines = ["def copy(self):", " twin = object.__new__(type(self))"]
    for key in (*_OWN, *declared):
        copying = ".copy()" if isinstance(declared.get(key), Component) else ""
        lines.append(f" twin.{key} = self.{key}{copying}")
    names: dict[str, Any] = {}
    exec("\n".join([*lines, " return twin"]), names)
    return names["copy"]


_NOT_AN_EVENT = "only an instance of a subclass of pk.Event can be told"
_OWN = ("options", "seats", "time", "version", "_told", "_luck")


class Table(metaclass=_Declaring):
    """Everything that the rules read and change.

    A subclass declares its equipment as class attributes: components, and values made with
    :func:`public`. Each match gets its own copy. ``timing`` is :class:`Turns` unless declared.
    """

    __slots__ = (*_OWN, "timing")

    options: Any
    """The game's options. Annotate this with your class, for your type checker."""
    seats: range
    time: float
    """The match's time, in seconds."""
    version: int
    """The version of the rules that this match follows."""
    timing: Any = Turns()

    _told: tuple[tuple[Event, int | None], ...]
    _luck: tuple[Luck, ...]
    _declared: ClassVar[dict[str, Component | Public]]
    _lucky: ClassVar[list[str]]  # the equipment with dice or bags in it
    _game: ClassVar[Any]  # the game that it belongs to, which is built on top of it
    _copy: ClassVar[Callable[[Any], Any]]

    def __init__(self, players: int, options: Any, version: int) -> None:
        self.options, self.seats, self.time, self.version = options, range(players), 0.0, version
        self._told = self._luck = ()
        for key, declared in self._declared.items():
            if isinstance(declared, Public):
                setattr(self, key, declared.default)
            else:
                setattr(self, key, component := declared.copy())
                component.prepare(players)

    # What a game may override.

    def setup(self, chance: Chance) -> None:
        """Put the pieces where they start."""

    def start_turn(self, seat: int) -> None:
        """Do what happens by itself at the start of a turn, such as rolling a die."""

    def end_round(self) -> None:
        """Settle a round of sealed choices, once all have been applied."""

    def scores(self) -> Sequence[int] | None:
        """Each seat's score as things stand, in a game that has scores. They are public."""
        return None

    def box(self) -> Iterable[Piece]:
        """All the pieces that the game comes with. A game with hidden pieces must say.

        A seat imagines the hidden ones from what it knows to be in the box and cannot see.
        """
        return ()

    def could_hold(self, zone: Zone, piece: Any) -> bool:
        """Whether, for all that is public, a hidden piece of this zone could be this one."""
        return True

    def rearrange_unseen(self, zones: Sequence[Zone], chance: Chance) -> None:
        """Rearrange these freshly redealt zones to fit what :meth:`could_hold` cannot say.

        Use it when hidden pieces depend on each other, or on where in a zone they lie.
        """

    # What rules may call.

    def announce(self, event: Event) -> None:
        """Tell everyone that something happened."""
        if not isinstance(event, Event):
            raise TypeError(_NOT_AN_EVENT)
        self._told += ((event, None),)

    def whisper(self, seat: int, event: Event) -> None:
        """Tell one seat that something happened."""
        if not isinstance(event, Event):
            raise TypeError(_NOT_AN_EVENT)
        self._told += ((event, seat),)

    def roll(self, die: Randomizer, seat: int | None, then: Then | None = None) -> None:
        """Roll in the open, for a seat or for nobody, once the present step is done.

        After that comes ``then(table, seat, face)``, which may roll again. It must change only
        the table that it is given, which may be a copy of this one.
        """
        self._ask(die, seat, then, EVERYONE)

    def draw(
        self, bag: Randomizer, seat: int | None, then: Then, *, seen_by: Audience = OWNER
    ) -> None:
        """Draw a piece, for a seat or for nobody, once the present step is done.

        ``then(table, seat, piece)`` must put the piece somewhere on the table that it is given.
        ``seen_by`` says who is told which piece it was: that seat, everyone or nobody.
        """
        self._ask(bag, seat, then, Audience(seen_by))

    def can(self, seat: int, *kinds: type[Action]) -> bool:
        """Whether the conditions allow a seat any action, or any of these kinds."""
        return bool(self._game._referee.lister(kinds, first=True)(self, seat))

    def legal_actions(self, seat: int, *kinds: type[Action]) -> Sequence[Action]:
        """The actions, or those of these kinds, that the conditions allow a seat."""
        found: Sequence[Action] = self._game._referee.lister(kinds, first=False)(self, seat)
        return found

    def components(self) -> Iterator[Component]:
        """The equipment, in the order declared."""
        for key, declared in self._declared.items():
            if isinstance(declared, Component):
                yield getattr(self, key)

    def zones(self) -> Iterator[Zone]:
        """Every zone on the table."""
        return (zone for component in self.components() for zone in component.zones())

    def pieces(self) -> Iterator[Piece]:
        """Every piece on the table."""
        return (piece for component in self.components() for piece in component.pieces())

    def copy(self) -> Self:
        """An independent copy."""
        twin: Self = self._copy()
        return twin

    def _ask(
        self, source: Randomizer, seat: int | None, then: Then | None, seen_by: Audience
    ) -> None:
        if source not in (sources := self._randomizers()):
            raise TypeError("only a pk.Die or a pk.Bag that this table declares can give luck")
        for held in holdings(then):
            if isinstance(held, Table | Component):
                raise TypeError(
                    "then= holds on to this table or a part of it, but may have to act on a copy; "
                    "use its own first argument, or name a method on the class, like Table.keep"
                )
        self._luck += (Luck(sources.index(source), seat, then, seen_by),)

    def _randomizers(self) -> list[Randomizer]:
        return [part for name in self._lucky for part in randomizers_in(getattr(self, name))]

    @classmethod
    @cache
    def _values(cls) -> dict[str, Public]:
        return {key: each for key, each in cls._declared.items() if isinstance(each, Public)}
