"""What all equipment is: a component."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable
from typing import Any, ClassVar, Self

from .._basics.values import annotated_names
from .._pieces import Piece
from ..scene import Area
from .chance import Chance
from .copying import copied, frozen


class Component(ABC):
    """A piece of equipment. A table declares it once, and each match gets a copy.

    Keep its state in attributes: immutable values, collections, dataclasses and components.
    A component that is not a :class:`Zone` is public unless it overrides :meth:`seen_from`.
    For the adapters, give it a method ``numbers()``: its state as a fixed count of floats.
    """

    name: str = ""
    """The attribute under which the table declares it."""
    label: str = ""
    """Its heading in pictures. By default, its name."""
    owner: int | None = None
    """The seat that it belongs to, if any."""
    shown: bool = True
    """Whether scenes draw it. This is no way to keep a secret: views still hold it."""

    _flat_containers: ClassVar[tuple[str, ...]] = ()
    """In our own classes, the lists and dicts of immutable values that a copy must not share."""
    _core_attributes: ClassVar[frozenset[str] | None] = None
    """In another's class, the attributes that our classes annotate, and so look after."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        bases = [each for each in cls.__mro__ if each.__module__.startswith("pyramidkit.")]
        if cls in bases:
            return
        cls._core_attributes = frozenset(name for each in bases for name in annotated_names(each))
        # It may keep more than the quicker keys of our own classes know of.
        cls._contents_key = Component._contents_key  # type: ignore[method-assign]

    def prepare(self, players: int) -> None:  # noqa: B027
        """Get ready for a match of this many players, before the game's own setup."""

    def copy(self) -> Self:
        """A copy that shares nothing that can change."""
        twin = object.__new__(type(self))
        twin.__dict__ = state = {**self.__dict__}
        for name in self._flat_containers:
            state[name] = state[name].copy()
        if self._core_attributes is not None:
            for name in state.keys() - self._core_attributes:
                state[name] = copied(state[name])
        return twin

    def seen_from(self, seat: int | None) -> Self:
        """A copy with everything blanked that this seat, or a spectator, may not see."""
        return self.copy()

    def zones(self) -> Iterable[Any]:
        """The zones that it is made of."""
        return ()

    def pieces(self) -> Iterable[Piece]:
        """Every piece in it. No piece may appear on a table, or vanish from it."""
        return (piece for zone in self.zones() for piece in zone.pieces())

    @abstractmethod
    def data(self) -> Any:
        """Its state for ``view.to_dict()``. Pieces, tuples and enums are written for you."""

    def draw(self) -> Iterable[Area]:
        """Its picture. An area with the name of an earlier one adds its visitors to that."""
        return ()

    def badges(self, seat: int) -> Iterable[str]:
        """A few words to show beside a player's name."""
        return ()

    @abstractmethod
    def describe(self) -> str:
        """What it is, in English, for the rules reference."""

    @property
    def _contents_key(self) -> Hashable:
        """Of two components of one name, equal only if they hold the same. For derived facts."""
        state = vars(self)
        return type(self), *[(n, frozen(state[n])) for n in state if n != "_piece_tracker"]

    @_contents_key.setter
    def _contents_key(self, key: Hashable) -> None:
        """Some of our classes keep a quicker key. In another's subclass it is just more state."""
        vars(self)["_contents_key"] = key

    def _is_in_picture(self) -> bool:
        return self.shown

    def _make_up_secrets(self, chance: Chance) -> None:  # noqa: B027
        """In an imagined match, make up what :meth:`seen_from` blanked, if it is no piece."""
