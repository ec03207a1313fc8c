"""Actions: what a player can do."""

import re
from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, ClassVar, TypeVar, get_origin, get_type_hints

from .._basics.errors import BadInput, IllegalAction, quoted
from .._basics.mistakes import mistake
from .._basics.values import Value
from .._equipment.component import EVERYONE, OWNER, Audience
from .conditions import Condition
from .notation import Notation
from .words import Mark, word_for

A = TypeVar("A", bound="Action")


class Action(Value):
    """Something that a player can do. A subclass's annotations are its fields.

    Declare it with :meth:`Game.action`. Its docstring is its help, and ``str(action)`` its
    notation.
    """

    is_move: ClassVar[bool] = True
    """In real time, whether it counts toward a move limit. Clear it for a mere declaration."""

    _notation: ClassVar[Notation]
    _conditions: ClassVar[tuple[Condition, ...]]
    _seen_by: ClassVar[Audience | None]

    def __attrs_post_init__(self) -> None:
        # Passing each field through its notation gives it the exact type, and ensures that
        # whatever is played can be recorded.
        for name, word in self._notation.words.items():
            value = getattr(self, name)
            try:
                text = word.write(value)
                if not re.fullmatch(word.pattern, text, re.IGNORECASE):
                    raise BadInput(f"{quoted(value)} cannot be written in notation")
                vars(self)[name] = word.read(text)
            except BadInput as error:
                message = f"{type(self).__name__}.{name}: {error}"
                raise IllegalAction(message, "unreadable") from None

    @abstractmethod
    def apply(self, table: Any, seat: int) -> None:
        """Change the table. The action has already been found legal."""

    def picks(self, seat: int) -> Sequence[str]:
        """What a pointer picks to make this action: keys in the scene, or words for buttons.

        By default these are its fields in notation, or the whole action if it has none.
        """
        picks: list[str] = []
        for name, word in self._notation.words.items():
            if not isinstance(word, Mark):
                picks.append(word.write(getattr(self, name)))
            elif getattr(self, name):
                # First, or the plain action would have to wait to see whether the mark follows.
                picks.insert(0, word._button)
        return tuple(picks) or (str(self),)

    def is_seen_by(self, reader: int | None, actor: int) -> bool:
        """Whether ``reader`` learns what it was when ``actor`` makes this action."""
        return self._seen_by in (None, EVERYONE) or (self._seen_by is OWNER and reader == actor)

    @classmethod
    def usage(cls) -> str:
        """The form of the notation: ``ORIGIN-TARGET``."""
        return cls._notation.usage

    @classmethod
    def describe(cls) -> str:
        """What the action does: the first paragraph of its docstring."""
        return first_paragraph(cls.__doc__ or "")

    def __str__(self) -> str:
        return self._text

    @cached_property
    def _text(self) -> str:
        return self._notation.write(vars(self))


def first_paragraph(docstring: str) -> str:
    return " ".join(docstring.split("\n\n")[0].split())


def declare(
    notation: str, *conditions: Condition, seen_by: Audience | None = None
) -> Callable[[type[A]], type[A]]:
    """Give an action class its notation and conditions, without adding it to a game.

    This is for the actions that an arbiter brings. Games use :meth:`Game.action`.
    """

    def decorate(kind: type[A]) -> type[A]:
        if not (isinstance(kind, type) and issubclass(kind, Action)):
            raise mistake(kind, "an action must be a subclass of pk.Action")
        words = {}
        for name, hint in get_type_hints(kind, include_extras=True).items():
            if get_origin(hint) is ClassVar:
                continue
            try:
                words[name] = word_for(hint)
            except TypeError as error:
                raise mistake(kind, f"field {name!r}: {error}") from None
        kind._notation = Notation(notation, words)
        kind._conditions = conditions
        kind._seen_by = None if seen_by is None else Audience(seen_by)
        return kind

    return decorate
