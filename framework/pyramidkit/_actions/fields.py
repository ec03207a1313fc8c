"""The fields of an action, each with the values that it may take."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, combinations
from types import MemberDescriptorType
from typing import Any, Self

import attrs

from .._basics.mistakes import mistake_here
from .._boards.stacks import Stacks
from .._equipment.seats import PerSeat
from .._pieces import SIZES, Pyramid
from .conditions import Condition, Kind
from .words import OneOf, Several

Values = Callable[..., Iterable[Any]] | Iterable[Any]
"""A function of the table, equipment named on the table's class, or the values themselves."""
Ask = str | Sequence[str] | Callable[..., str]
Count = int | range | Callable[..., int] | None

_is_a = type.__instancecheck__  # isinstance() is slow for abstract classes, to allow for register()


@attrs.frozen
class Field:
    """What :func:`among` and :func:`within` give. Its methods make a narrower field of it."""

    _conditions: tuple[Condition, ...]
    _ask: tuple[str, ...]
    _zone: Condition | None
    _counts: Sequence[int] | None
    _constant: tuple[Any, ...] | None = None
    _count: Condition | None = None  # a function that says how many, if that depends
    _joined: str = " "
    _default: Condition | None = None
    _asking: Condition | None = None  # a function that gives the words of ``ask``
    _taps: Condition | None = None
    _is_within: bool = False

    def tapped(self, places: Callable[..., Sequence[str] | None]) -> Any:
        """A pointer picks the field by tapping places, such as the one that a direction leads to.

        ``places`` gets the table and the fields of a legal action by name. It gives no places if
        the field needs no pick, and None if it is to be picked as usual.
        """
        return attrs.evolve(self, taps=_condition("offers", places, "", ""))

    def only(self, values: Values, rule: str, refusal: str) -> Any:
        """The field may take only those of its values that are among these too."""
        return self._with(_condition("offers", values, rule, refusal))

    def but_not(self, values: Values, rule: str, refusal: str) -> Any:
        """The field may take none of these values."""
        return self._with(_condition("forbids", values, rule, refusal))

    def only_if(self, test: Callable[..., object], rule: str, refusal: str) -> Any:
        """The field may take a value only if ``test`` passes, which gets fields by name."""
        return self._with(_condition("requires", test, rule, refusal))

    @property
    def _is_suggested(self) -> bool:
        return self._conditions[0]._kind == "suggests"

    def _with(self, condition: Condition) -> Self:
        return attrs.evolve(self, conditions=(*self._conditions, condition))

    def _bound(self, name: str, word: object) -> Iterator[Condition]:
        """Its conditions, for the field of this name."""
        for index, each in enumerate(self._conditions):
            if each._kind != "requires":
                each = attrs.evolve(each, field=name)
                if isinstance(word, Several) and word.counts:
                    each = _grouped(each, word, self._count, is_source=not index)
                elif self._is_within and not index and _is_size(word):
                    each = _by_size(each)
            yield each


def among(
    values: Values,
    rule: str = "",
    refusal: str = "",
    *,
    ask: Ask = "",
    zone: object = None,
    count: Count = None,
    joined: str = " ",
    default: Callable[..., object] | None = None,
) -> Any:
    """Declare a field of an action, with the values that it may take.

    Args:
        values: a function that gives them, each once and in a steady order. It gets the table,
            and then by name ``seat`` and other fields. Or the values themselves.
        rule: the name of the rule that refuses any other. Without one, the values are only
            suggestions: a pointer takes them unasked, and a player who types may choose another.
        refusal: that rule's sentence, which may mention ``{fields}``.
        ask: the words that ask a player to pick it; for several values, perhaps one for each.
            Or a function like ``values`` that gives them.
        zone: where the value lies on the table, as for :func:`within`.
        count: for a field of the type ``tuple[..., ...]``, how many of the values it holds: a
            number, a range, or a function like ``values`` that gives a number.
        joined: what is written between those values.
        default: for the last field in the notation, what it is if a player leaves it out. The
            function gets a table as some match begins, and other fields by name.
    """
    source = _condition("offers" if rule else "suggests", values, rule, refusal)
    constant = None if _is_function(values) else tuple(values)  # type: ignore[arg-type]
    where = None if zone is None else _zone(zone)
    return Field(
        (source,),
        _asks(ask),
        where,
        _counts(count),
        constant if rule else None,
        _if_function(count),
        joined,
        _if_function(default),
        _if_function(ask),
    )


def within(
    zone: object,
    rule: str,
    refusal: str,
    *,
    ask: Ask = "",
    count: Count = None,
    joined: str = " ",
) -> Any:
    """Declare a field that is one of the pieces in a zone, or a board's occupied place.

    ``zone`` is named on the table's class, as in ``Pool.bank``; of one that every seat has, it
    means the player's own. Or it is a function that chooses a zone by ``seat`` and other fields,
    whatever lies on the table. One pick in that zone then stands for those fields too.

    A field of the type :data:`Size` is the size of one of the pyramids there.
    """
    where = _zone(zone)
    find = where._function

    def values(*arguments: Any) -> Iterable[Any]:
        found: Iterable[Any] = find(*arguments)._field_values()
        return found if count else dict.fromkeys(found)

    source = attrs.evolve(where, rule=rule, refusal=refusal, function=values)
    how_many, asking = _if_function(count), _if_function(ask)
    details = _counts(count), None, how_many, joined
    return Field((source,), _asks(ask), where, *details, asking=asking, is_within=True)


def _if_function(given: object) -> Condition | None:
    return _condition("offers", given, "", "") if callable(given) else None


def _is_function(values: object) -> bool:
    is_class = isinstance(values, type)  # an enum, say
    return isinstance(values, MemberDescriptorType) or (callable(values) and not is_class)


def _zone(zone: Any) -> Condition:
    if not _is_function(zone):
        advice = "name it on the table's class, like Pool.bank, or give a function"
        raise mistake_here(f"{zone!r} is not a zone; {advice}")
    if isinstance(zone, MemberDescriptorType):
        return Condition("", "", "offers", _reader_of(zone), origin=None)
    return _condition("offers", zone, "", "")


def _condition(kind: Kind, values: Any, rule: str, refusal: str) -> Condition:
    if not (isinstance(rule, str) and isinstance(refusal, str)) or bool(rule) != bool(refusal):
        advice = 'the rule\'s name and its refusal, as in "own-piece", "you have no {piece}"'
        raise mistake_here(f"after the values, give {advice}")
    if isinstance(values, MemberDescriptorType):
        return Condition(rule, refusal, kind, _contents_of(values), origin=None)
    if _is_function(values):
        return Condition(rule, refusal, kind, values)
    if isinstance(values, str | set | frozenset | Iterator) or not isinstance(values, Iterable):
        advice = "give a function of the table, or a list or a tuple"
        raise mistake_here(f"{values!r} are not values in a steady order; {advice}")
    constant = tuple(values)
    return Condition(rule, refusal, kind, lambda table: constant, origin=None)


def _reader_of(slot: Any) -> Callable[[Any, int], Any]:
    """Reads something that the table declares; of what every seat has, the acting seat's."""
    name = slot.__name__

    def read(table: Any, seat: int) -> Any:
        found = getattr(table, name)
        return found[seat] if _is_a(PerSeat, found) else found

    return read


def _contents_of(slot: Any) -> Callable[[Any, int], Any]:
    read = _reader_of(slot)

    def contents(table: Any, seat: int) -> Any:
        found = read(table, seat)
        return found._field_values() if _is_a(Stacks, found) else found

    return contents


def _asks(ask: Ask) -> tuple[str, ...]:
    return ("",) if callable(ask) else (ask,) if isinstance(ask, str) else tuple(ask)


def _counts(count: Count) -> Sequence[int] | None:
    if callable(count):
        return range(1, 100)
    counts = (count,) if isinstance(count, int) else count
    if counts is not None and not (
        isinstance(counts, tuple | range) and min(counts, default=0) > 0
    ):
        raise mistake_here("count= is a number from 1 up, or a range of them")
    return counts


def _is_size(word: object) -> bool:
    return isinstance(word, OneOf) and set(word.values(None)) <= set(SIZES)


def _by_size(condition: Condition) -> Condition:
    """Turns a condition that gives pyramids into one that gives their sizes."""
    find = condition._function

    def sizes(*arguments: Any) -> Iterable[Any]:
        return {each.size if isinstance(each, Pyramid) else each: 0 for each in find(*arguments)}

    return attrs.evolve(condition, function=sizes)


def _grouped(
    condition: Condition, word: Several, count: Condition | None, *, is_source: bool
) -> Condition:
    """Turns a condition that gives single values into one that speaks of groups of them."""
    groups = _Groups if is_source else _Touching if condition._kind == "forbids" else _Within
    needs = tuple(dict.fromkeys((*condition._needs, *(count._needs if count else ()))))

    def function(table: Any, *arguments: Any) -> _Groups:
        known = dict(zip(needs, arguments, strict=True))
        counts = [count._given(table, known)] if count else word.counts or ()
        return groups(word, counts, Counter(iter(condition._given(table, known))))

    return attrs.evolve(condition, function=function, needs=needs)


@attrs.frozen(eq=False, repr=False)
class _Groups:
    """Every way to take so many of some values."""

    word: Several
    counts: Sequence[int]
    values: Counter[Any]

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        values = self.word.arranged(self.values.elements())
        groups = (combinations(values, count) for count in self.counts if count)
        return iter(dict.fromkeys(chain.from_iterable(groups)))

    def __contains__(self, group: tuple[Any, ...]) -> bool:
        return len(group) in self.counts and Counter(group) <= self.values


class _Within(_Groups):
    """Every group that has only some values in it, however often."""

    def __contains__(self, group: tuple[Any, ...]) -> bool:
        return self.values.keys() >= set(group)


class _Touching(_Groups):
    """Every group that has one of some values in it."""

    def __contains__(self, group: tuple[Any, ...]) -> bool:
        return not self.values.keys().isdisjoint(group)
