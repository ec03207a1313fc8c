"""The table: a game's equipment, and where everything is."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain
from typing import Any, ClassVar, Self

from .._actions.action import Action
from .._actions.events import Acted, Event, WentOut
from .._basics.mistakes import mistake_here
from .._equipment.audience import (
    EVERYONE,
    OWNER,
    TEAM,
    Audience,
    Readers,
    everyone,
    includes,
)
from .._equipment.chance import Chance
from .._equipment.component import Component
from .._equipment.dice import Dice, Die, Randomizer
from .._equipment.memory import Memory, Tracker
from .._equipment.piles import Row, Stack
from .._equipment.seats import PerSeat, Teams
from .._equipment.zone import Placed, Zone
from .._pieces import Piece
from .._timing.turns import Turns
from .declaring import Declared, Declaring, Depending, Public
from .showing import shown
from .waiting import Later, Luck, Question, Then, Waiting, deal, detached, shuffling

_NOT_AN_EVENT = "only an instance of a subclass of pk.Event can be told"


class Table(metaclass=Declaring):
    """Everything that the rules read and change.

    A subclass declares its equipment as class attributes: components, and values made with
    :func:`public`. Each match gets its own copy. ``timing`` is :class:`Turns` unless declared.
    """

    # A game may use the name of any public method here for something of its own, so the engine
    # calls none of them but those that a game is meant to override.

    _OWN = (
        *("options", "seats", "time", "version", "_told", "_waiting", "_tracker"),
        *("_sides", "_seats_out", "_seats_gone", "_passes"),
    )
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
    _waiting: tuple[Waiting, ...]
    _tracker: Tracker | None
    _sides: Sequence[int]  # each seat's team, or else its own number
    _seats_out: tuple[int, ...]
    _seats_gone: tuple[int, ...]  # those of them that left of their own accord
    _passes: int  # one after another
    _declared: ClassVar[dict[str, Declared]]
    _game: ClassVar[Any]  # the game that it belongs to, which is built on top of it
    _copy: ClassVar[Callable[[Any], Any]]

    def __init__(self, players: int, options: Any, version: int) -> None:
        self.options, self.seats, self.time, self.version = options, range(players), 0.0, version
        self._told = self._waiting = self._seats_out = self._seats_gone = ()
        self._sides, self._passes, self._tracker = self.seats, 0, None
        arranging = []
        for key, declared in self._declared.items():
            if isinstance(declared, Public):
                setattr(self, key, declared.default)
                continue
            if isinstance(declared, Depending):
                declared = declared.made(key, options, players)
            setattr(self, key, component := declared.copy())
            component.prepare(players)
            if type(component) in (Teams, Memory):
                arranging.append(component)
        for component in arranging:
            if isinstance(component, Memory):
                self._follow_pieces()
                continue
            self._sides = component.data()
            for zone in self.zones():
                zone._sides_of_seats = self._sides

    # What a game may override.

    def setup(self, chance: Chance) -> None:
        """Put the pieces where they start."""

    def start_turn(self, seat: int) -> None:
        """Do what happens by itself at the start of a turn, such as rolling a die."""

    def end_round(self) -> None:
        """Settle a round of sealed choices, once all have been applied."""

    def tidy_after(self, seat: int) -> None:
        """Clear away after a seat that has gone out, by a rule or by leaving."""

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

    def could_hold_together(self, zone: Zone, pieces: Sequence[Any]) -> float:
        """Whether a zone with hidden pieces could hold just these; or how likely, from 0 to 1."""
        return True

    def rearrange_unseen(self, zones: Sequence[Zone], chance: Chance) -> None:
        """Rearrange these freshly redealt zones to fit what the two methods above cannot say.

        Use it when it matters where in a zone the hidden pieces lie.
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

    def roll(
        self,
        die: Randomizer,
        seat: int | None,
        then: Then | None = None,
        *,
        seen_by: Audience | None = None,
    ) -> None:
        """Roll a die or some dice, for a seat or for nobody, once the present step is done.

        After that comes ``then(table, seat, face)``, which may roll again. It must change only
        the table that it is given, which may be a copy of this one. The roll is seen by those
        that the die was declared with, unless ``seen_by`` says otherwise.
        """
        seen_by = Audience(seen_by) if seen_by else getattr(die, "_seen_by", EVERYONE)
        self._waiting += (Luck(self._name_of(die, Randomizer), seat, detached(then), seen_by),)

    def draw(
        self, bag: Randomizer, seat: int | None, then: Then, *, seen_by: Audience = OWNER
    ) -> None:
        """Draw a piece, for a seat or for nobody, once the present step is done.

        ``then(table, seat, piece)`` must put the piece somewhere on the table that it is given.
        ``seen_by`` says who is told which piece it was: that seat, its team, everyone or nobody.
        """
        name = self._name_of(bag, Randomizer)
        self._waiting += (Luck(name, seat, detached(then), Audience(seen_by)),)

    def shuffle(self, zone: Zone, then: Callable[[Any], object] | None = None) -> None:
        """Shuffle a zone once the present step is done, and go on with ``then(table)``.

        Nobody knows its pieces afterward. Where there are covers, only what they hide is moved.
        """
        self._waiting += (shuffling(self._name_of(zone, Zone)),)
        if then is not None:
            self._waiting += (Later(detached(then)),)

    def deal(
        self,
        deck: Stack[Any],
        *hands: Row[Any],
        count: int = 1,
        refill: Row[Any] | None = None,
        then: Callable[[Any], object] | None = None,
    ) -> None:
        """Give each hand so many pieces from the top of a deck, one at a time, while any are left.

        If the deck runs out, the pieces in ``refill`` are shuffled to make a new one. The rest
        of the deal then waits for that shuffle, so put what must follow it in ``then(table)``.
        """
        names = [self._name_of(each, Row) for each in hands] * count
        pile = None if refill is None else self._name_of(refill, Row)
        deal(self._name_of(deck, Stack), names, pile, detached(then), self)

    def show(self, what: Zone | Placed | Die | Dice, *, to: int | None = None) -> None:
        """Show hidden pieces, or secret dice, to one seat; or with no ``to``, to everyone.

        ``what`` is a whole zone, or some of it, as in ``board.at("a1")`` or ``deck.at(-1)``.
        For pieces, the table needs a :class:`Memory`.
        """
        readers = everyone(len(self.seats)) if to is None else frozenset([self._a_seat(to)])
        self._told += ((shown(self, what, readers, to), to),)

    def ask(self, seat: int, *answers: type[Action]) -> None:
        """Have a seat make one of these kinds of action next, before the turn goes on.

        They are declared with ``when_asked=True``. An answer uses up no step of the turn.
        """
        if not answers or not all(each in self._game._answers for each in answers):
            advice = "name kinds of action that are declared with when_asked=True"
            raise mistake_here(f"to ask a seat, {advice}")
        if self._a_seat(seat) not in self._seats_out:
            self._waiting += (Question(seat, answers),)

    def put_out(self, seat: int) -> None:
        """Put a seat out of the match. It acts no more, and the last side left wins."""
        if self._a_seat(seat) not in self._seats_out:
            self._take_out(seat, WentOut(seat))

    @property
    def seats_in(self) -> Sequence[int]:
        """The seats that have not gone out."""
        return self._seats_in()

    def opponents(self, seat: int) -> list[int]:
        """The seats that are still in, on any other side than this seat's."""
        return [each for each in self._seats_in() if self._sides[each] != self._sides[seat]]

    def partners(self, seat: int) -> list[int]:
        """The other seats that are still in, on this seat's side."""
        side = self._sides[seat]
        return [each for each in self._seats_in() if self._sides[each] == side and each != seat]

    def can(self, seat: int, *kinds: type[Action]) -> bool:
        """Whether the conditions allow a seat any action; or any of these kinds, asked or not."""
        return seat not in self._seats_out and self._game._referee.finder(kinds)(self, seat) != ()

    def legal_actions(self, seat: int, *kinds: type[Action]) -> Sequence[Action]:
        """The actions, or those of these kinds, that the conditions allow a seat."""
        found: Sequence[Action] = self._game._referee.lister(kinds)(self, seat)
        return found

    def components(self) -> Iterator[Component]:
        """The equipment, in the order declared."""
        for key, declared in self._declared.items():
            if not isinstance(declared, Public):
                yield getattr(self, key)

    def zones(self) -> Iterator[Zone]:
        """Every zone on the table."""
        return (zone for component in self.components() for zone in component.zones())

    def pieces(self) -> Iterator[Piece]:
        """Every piece on the table."""
        return chain.from_iterable(component.pieces() for component in self.components())

    def copy(self) -> Self:
        """An independent copy."""
        twin: Self = self._copy()
        if twin._tracker is not None:
            twin._follow_pieces()
        return twin

    # For the engine.

    def _starts_turns(self) -> bool:
        return type(self).start_turn is not Table.start_turn

    def _seats_in(self) -> Sequence[int]:
        if not self._seats_out:
            return [*self.seats]
        return [seat for seat in self.seats if seat not in self._seats_out]

    def _take_out(self, seat: int, event: Event) -> None:
        self._seats_out += (seat,)
        self._waiting = tuple(
            each for each in self._waiting if not (isinstance(each, Question) and each.seat == seat)
        )
        self._told += ((event, None),)
        self.tidy_after(seat)

    def _readers(self, audience: Audience, owner: int | None) -> Readers:
        readers = everyone(len(self.seats))
        return frozenset(each for each in readers if includes(audience, each, owner, self._sides))

    def _sees(self, reader: int | None, actor: int, action: Action) -> bool:
        """Whether a reader may learn which action a seat has made."""
        as_partner = action._seen_by is TEAM and includes(TEAM, reader, actor, self._sides)
        return as_partner or action.is_seen_by(reader, actor)

    def _reveal(self, actor: int, action: Action) -> None:
        """Tell of a choice that was sealed."""
        event = Acted(actor, str(action), action)
        if self._sees(None, actor, action):
            self._told += ((event, None),)
        else:
            partners = (s for s in self.seats if s != actor and self._sees(s, actor, action))
            self._told += tuple((event, seat) for seat in partners)
            self._look_away(actor, action)

    def _look_away(self, actor: int, action: Action) -> None:
        """Whoever sees nothing of an action cannot follow any piece through it."""
        if self._tracker is not None and not action._others_see:
            readers = everyone(len(self.seats))
            self._tracker.forget(frozenset(r for r in readers if not self._sees(r, actor, action)))

    def _follow_pieces(self) -> None:
        self._tracker = Tracker(self.zones(), len(self.seats))

    def _parts(self) -> Iterator[Component]:
        """The equipment, with each seat's in the place of what every seat has."""
        waiting = list(self.components())
        while waiting:
            if isinstance(part := waiting.pop(0), PerSeat):
                waiting[:0] = part
            else:
                yield part

    def _part(self, name: str) -> Any:
        """The equipment with a name such as ``bank`` or ``hands.1``."""
        if "." not in name:
            return getattr(self, name, None)
        key, *seats = name.split(".")
        part = getattr(self, key, None)
        for seat in seats:
            part = part[int(seat)] if isinstance(part, PerSeat) else None
        return part

    def _name_of(self, part: object, kind: Any) -> str:
        name: str = getattr(part, "name", "")
        if not isinstance(part, kind) or self._part(name) is not part:
            wanted = "pk.Die or a pk.Bag" if kind is Randomizer else f"pk.{kind.__name__}"
            raise TypeError(f"this takes a {wanted} that this table declares")
        return name

    def _a_seat(self, seat: int) -> int:
        if seat not in self.seats:
            raise mistake_here(f"there is no seat {seat!r}")
        return seat

    @classmethod
    @cache
    def _values(cls) -> dict[str, Public]:
        return {key: each for key, each in cls._declared.items() if isinstance(each, Public)}
