"""Actions: what a player can do."""

import re
from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, lru_cache
from string import Formatter
from typing import Any, ClassVar, Self, TypeVar, get_origin

import attrs

from .._basics.errors import BadInput, IllegalAction, quoted
from .._basics.mistakes import mistake
from .._basics.values import Value, define_late, own_types
from .._equipment.audience import EVERYONE, Audience, includes
from .conditions import Condition
from .fields import Field
from .notation import Notation
from .picking import Picking
from .words import OneOf, Several, Spelled, Word, said, seat_name, word_for

A = TypeVar("A", bound="Action")


class Action(Value):
    """Something that a player can do. A subclass's annotations are its fields.

    Declare it with :meth:`Game.action`, and each field with :func:`among` or :func:`within`.
    Its docstring is its help, and ``str(action)`` its notation.
    """

    is_move: ClassVar[bool] = True
    """In real time, whether it counts toward a move limit. Clear it for a mere declaration."""

    _notation: ClassVar[Notation]
    _conditions: ClassVar[tuple[Condition, ...]]
    _seen_by: ClassVar[Audience | None]
    _declared_fields: ClassVar[Mapping[str, Field]] = {}
    _picking: ClassVar[Picking]
    _says: ClassVar[str]
    _others_see: ClassVar[str]
    _blank_table: ClassVar[Callable[[], Any] | None] = None

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        own = {name: each for name, each in vars(cls).items() if isinstance(each, Field)}
        for name in own:
            delattr(cls, name)  # or attrs would take it for a default
        cls._declared_fields = {**cls._declared_fields, **own}

    def __attrs_post_init__(self) -> None:
        # Passing each field through its notation gives it the exact type, and ensures that
        # whatever is played can be recorded.
        for name, word in self._notation.words.items():
            value = getattr(self, name)
            try:
                text = word.write(value)
                if not re.fullmatch(word.pattern, text, re.IGNORECASE):
                    raise BadInput(f"{quoted(value)} cannot be written in notation")
                vars(self)[name] = (
                    word.exact(text) if isinstance(word, Spelled) else word.read(text)
                )
            except BadInput as error:
                message = f"{type(self).__name__}.{name}: {error}"
                raise IllegalAction(message, "unreadable") from None

    @abstractmethod
    def apply(self, table: Any, seat: int) -> None:
        """Change the table. The action has already been found legal."""

    def picks(self, seat: int) -> Sequence[str]:
        """What a pointer picks to make this action: keys in the scene, or words for buttons.

        They follow from its fields and their zones. A scene's choices have the same, but with
        the players' names, the places of a field that is ``tapped``, and told apart wherever
        two would be alike.
        """
        blank = type(self)._blank_table
        table = blank() if blank and self._picking.needs_table else None
        return tuple(pick.text for pick in self._picking.of(self, table, seat, None, None))

    def spare_repeats(self, table: Any) -> int:
        """How often players may write it again, under another of its verbs, and mean nothing more.

        ``table`` is as it was before the action. Where people type one after another, those
        lines are then not taken for the next player's.
        """
        return 0

    def is_seen_by(self, reader: int | None, actor: int) -> bool:
        """Whether ``reader`` learns what it was when ``actor`` makes this action, teams aside."""
        return includes(self._seen_by or EVERYONE, reader, actor)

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

    @classmethod
    def _made_of(cls, values: Mapping[str, Any]) -> Self:
        if "__attrs_attrs__" not in vars(cls):
            define_late(cls, Value, frozen=True, eq=False)
        return cls(*[values[each.name] for each in attrs.fields(cls)])  # type: ignore[arg-type]

    @classmethod
    def _with_default(cls, values: dict[str, Any]) -> dict[str, Any]:
        """The fields as they were read, with any that was left out."""
        for name, field in cls._declared_fields.items():
            if name not in values and field._default and cls._blank_table:
                try:
                    values[name] = field._default._given(cls._blank_table(), values)
                except LookupError:  # the other fields make no sense
                    raise BadInput(f"write {cls.usage()}") from None
        return values

    def _in_words(self, sentence: str, seat: int, names: Sequence[str] | None) -> str:
        """One of its sentences, as it goes when this seat makes it."""
        return _remembered_words(self, sentence, seat, None if names is None else tuple(names))

    def _worded(self, sentence: str, seat: int, names: Sequence[str] | None) -> str:
        words, parts = self._notation.words, []
        for text, name, _, _ in Formatter().parse(sentence):
            parts.append(text)
            if name == "seat":
                parts.append(seat_name(seat, names))
            elif name and name in words:
                parts.append(said(words[name], getattr(self, name), names))
            elif name:
                parts.append(f"{{0.{name}}}".format(self))
        return " ".join("".join(parts).split())


_remembered_words = lru_cache(maxsize=4096)(Action._worded)


def first_paragraph(docstring: str) -> str:
    return " ".join(docstring.split("\n\n")[0].split())


def declare(
    notation: str,
    *conditions: Condition,
    seen_by: Audience | None = None,
    says: str = "",
    others_see: str = "",
    button: str = "",
    opens_with: str = "",
) -> Callable[[type[A]], type[A]]:
    """Give an action class its notation, words and conditions, without adding it to a game.

    This is for the actions that an arbiter brings. Games use :meth:`Game.action`.
    """

    def decorate(kind: type[A]) -> type[A]:
        if not (isinstance(kind, type) and issubclass(kind, Action)):
            raise mistake(kind, "an action must be a subclass of pk.Action")
        words = _words_of(kind)
        optional = [name for name, field in kind._declared_fields.items() if field._default]
        kind._notation = Notation(notation, words, bool(optional))
        if optional not in ([], kind._notation.fields[1:][-1:]):
            raise mistake(
                kind, "only the last of several fields in the notation can have a default"
            )
        late = [each for each in conditions if _concerns(each, kind._declared_fields)]
        early = [each for each in conditions if each not in late]
        kind._conditions = (*early, *_conditions_on_fields(kind, words), *late)
        kind._seen_by = None if seen_by is None else Audience(seen_by)
        kind._says, kind._others_see = says, others_see
        kind._picking = Picking(kind._notation, kind._declared_fields, opens_with, button)
        return kind

    return decorate


def _concerns(condition: object, fields: Mapping[str, Field]) -> bool:
    return isinstance(condition, Condition) and not fields.keys().isdisjoint(
        (condition._field, *condition._needs)
    )


def _words_of(kind: type[Action]) -> dict[str, Word]:
    words = {}
    bases = [base for base in reversed(kind.__mro__) if base not in Action.__mro__]
    hints = {name: hint for base in bases for name, hint in own_types(base).items()}
    for name, hint in hints.items():
        if get_origin(hint) is ClassVar:
            continue
        try:
            word = word_for(hint)
        except TypeError as error:
            raise mistake(kind, f"field {name!r}: {error}") from None
        field = kind._declared_fields.get(name)
        if field and field._counts:
            if not isinstance(word, Several):
                raise mistake(kind, f"{name!r} has a count, so write {name}: tuple[TYPE, ...]")
            word = Several(word.each, field._counts, field._joined)
        elif field and field._constant and type(word) is Spelled:
            word = OneOf(*field._constant)
        words[name] = word
    for name in kind._declared_fields.keys() - words.keys():
        raise mistake(kind, f"give {name!r} a type, as in {name}: pk.Square = pk.among(...)")
    return words


def _conditions_on_fields(kind: type[Action], words: Mapping[str, Word]) -> list[Condition]:
    """Field by field as declared, except that each comes after those that it asks for."""
    fields = kind._declared_fields
    waiting = {name: [*fields[name]._bound(name, words[name])] for name in words if name in fields}
    found: list[Condition] = []
    while waiting:
        for name, conditions in waiting.items():
            needs = {need for each in conditions for need in each._needs} - {name}
            if needs.isdisjoint(waiting):
                found += waiting.pop(name)
                break
        else:
            raise mistake(kind, f"the fields {' and '.join(waiting)} each need another of them")
    return found
