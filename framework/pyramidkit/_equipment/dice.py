"""Equipment that chance acts on during play."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from math import prod
from typing import Any, Self

from .._basics.mistakes import mistake_here
from .._pieces import Hidden
from ..scene import Area, Figure, Spot
from .audience import EVERYONE, Audience, Readers
from .chance import Chance, Odds
from .component import Component

UNSEEN = Hidden("die")


class Randomizer(Component):
    """Equipment that chance acts on during play. Outcomes differ in their ``str``."""

    @abstractmethod
    def odds(self) -> Odds:
        """The outcomes that are possible now, with their weights."""

    @abstractmethod
    def settle(self, outcome: Any) -> None:
        """Let this outcome happen."""

    def _happen(self, outcome: Any, readers: Readers | None) -> None:
        """Let an outcome happen before some readers, or with None before everyone."""
        self.settle(outcome)


class Die(Randomizer):
    """A die with any faces; by default 1 to 6. Roll it with ``table.roll``.

    With ``seen_by``, its rolls are secret: the owner is the seat that rolls.
    """

    faces: tuple[Any, ...]
    face: Any
    """What the last roll showed; None before the first."""
    _seen_by: Audience = EVERYONE
    _face_readers: Readers | None = None  # of the present face, if it is a secret
    _odds_of_faces: tuple[object, Odds] = (None, ())  # those that it was made with

    def __init__(self, *faces: Any, label: str = "", seen_by: Audience = EVERYONE) -> None:
        if len(faces) == 1:
            raise ValueError("name each face, as in pk.Die(1, 2, 3); pk.Die() has 1 to 6")
        self.label, self._seen_by = label, Audience(seen_by)
        self.faces, self.face = faces or (1, 2, 3, 4, 5, 6), None
        self._odds_of_faces = self.faces, Die.odds(self)

    def odds(self) -> Odds:
        faces, odds = self._odds_of_faces
        return odds if faces is self.faces else tuple(Counter(self.faces).items())

    def settle(self, outcome: Any) -> None:
        self.face = outcome

    def seen_from(self, seat: int | None) -> Self:
        twin = self.copy()
        if (
            self._face_readers is not None
            and self.face is not None
            and seat not in self._face_readers
        ):
            twin.face = UNSEEN
        return twin

    def data(self) -> Any:
        return self.face

    def draw(self) -> Iterable[Area]:
        yield Area(self.name, self.label, "row", (Spot((self._face_figure(),)),), self.owner)

    def describe(self) -> str:
        secret = "" if self._seen_by is EVERYONE else ", rolled in secret"
        return f"a die with the faces {', '.join(map(str, self.faces))}{secret}"

    def _sample(self, chance: Chance) -> Any:
        odds = self.odds()
        if odds is not self._odds_of_faces[1] or len(odds) < len(self.faces):
            return chance.weighted(odds)
        return self.faces[chance._numbers(1)[0] % len(odds)]  # as each is as likely as the others

    def _face_figure(self) -> Figure:
        if isinstance(self.face, Face) or self.face is UNSEEN:
            return self.face.figure()
        text = "" if self.face is None else str(self.face)
        return Figure("die", f"die showing {text or 'nothing yet'}", text)

    def _happen(self, outcome: Any, readers: Readers | None) -> None:
        self.settle(outcome)
        self._face_readers = readers

    def _make_up_secrets(self, chance: Chance) -> None:
        if self.face is UNSEEN:
            self.face = chance.weighted(self.odds())


class Face(str):
    """A side of a ready-made die. It is its notation, such as ``SM``, and knows what it allows."""

    words: str
    """What it is called: "small or medium"."""
    allows: tuple[Any, ...]
    """The sizes, colors or names of actions that it stands for: all of them, if it is wild."""
    _figure: Figure

    @classmethod
    def _of(cls, text: str, words: str, allows: Iterable[Any], **looks: Any) -> Self:
        face = cls(text)
        face.words, face.allows = words, tuple(allows)
        face._figure = Figure("die", f"die showing {words}", text, **looks)
        return face

    def figure(self) -> Figure:
        """How to draw it."""
        return self._figure


class Roll(tuple[Any, ...]):
    """The faces of several dice, written as ``G/SM``."""

    def __str__(self) -> str:
        return "/".join(map(str, self))


class Dice(Randomizer):
    """Dice that are rolled together, in one step. The outcome is a tuple of their faces.

    ``dice[0]`` is the first die. With ``seen_by``, their rolls are secret.
    """

    count: int
    """How many of them the next roll uses, from the first. The others then show nothing."""
    _dice: list[Die]
    _seen_by: Audience

    def __init__(self, *dice: Die, label: str = "", seen_by: Audience = EVERYONE) -> None:
        if not dice or not all(isinstance(each, Die) for each in dice):
            raise mistake_here("give each of the dice, as in Dice(pk.Die(), pk.Die())")
        self.label, self._seen_by, self.count = label, Audience(seen_by), len(dice)
        self._dice = [each.copy() for each in dice]

    def __getitem__(self, index: int) -> Die:
        return self._dice[index]

    def __iter__(self) -> Iterator[Die]:
        return iter(self._dice)

    @property
    def faces(self) -> tuple[Any, ...]:
        """What the last roll showed."""
        return tuple([die.face for die in self._dice if die.face is not None])

    def odds(self) -> Odds:
        rolls = (zip(*each, strict=True) for each in product(*self._odds()))
        return [(Roll(faces), prod(weights)) for faces, weights in rolls]

    def settle(self, outcome: Sequence[Any]) -> None:
        for index, die in enumerate(self):
            die.settle(outcome[index] if index < len(outcome) else None)

    def copy(self) -> Self:
        twin = super().copy()
        twin._dice = [die.copy() for die in self]
        return twin

    def seen_from(self, seat: int | None) -> Self:
        twin = super().copy()
        twin._dice = [die.seen_from(seat) for die in self]
        return twin

    def data(self) -> Any:
        return [die.data() for die in self]

    def draw(self) -> Iterable[Area]:
        dice = [die for die in self if die.face is not None] or self._dice
        spots = tuple(Spot((die._face_figure(),)) for die in dice)
        yield Area(self.name, self.label, "row", spots, self.owner)

    def describe(self) -> str:
        kinds = Counter(die.describe() for die in self)
        each = (text if count == 1 else f"{count} of {text}" for text, count in kinds.items())
        return (
            f"rolled together{'' if self._seen_by is EVERYONE else ' in secret'}: {'; '.join(each)}"
        )

    def _odds(self) -> list[Odds]:
        return [die.odds() for die in self._dice[: self.count]]

    def _sample(self, chance: Chance) -> Roll:
        return Roll(chance._one_of_each(self._odds()))

    def _happen(self, outcome: Any, readers: Readers | None) -> None:
        self.settle(outcome)
        for die in self:
            die._face_readers = readers

    def _make_up_secrets(self, chance: Chance) -> None:
        for die in self:
            die._make_up_secrets(chance)
