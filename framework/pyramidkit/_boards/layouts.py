"""Setting a board up: from a layout that a person has written, or at random."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from .._basics.errors import BadInput, either, quoted
from .._equipment.chance import Chance
from .._pieces import Piece, Pyramid
from .geometry import Geometry, Square

Item = Piece | Sequence[Piece]
"""What goes on one place: a piece, or a stack from the bottom up."""
Apart = Callable[[Any], Hashable]

_MOST_SWAPS = 200  # for each place


def read(
    rows: Sequence[str], places: Sequence[Sequence[Square]], legend: Mapping[str, Item] | None
) -> dict[Square, Any]:
    if isinstance(rows, str) or len(rows) != len(places):
        raise BadInput(
            f"a layout has {len(places)} rows, not {1 if isinstance(rows, str) else len(rows)}"
        )
    known = legend and {word.casefold(): item for word, item in legend.items()}
    layout: dict[Square, Any] = {}
    for row, line in zip(rows, places, strict=True):
        words = row.replace(",", " ").split()
        if known and len(words) == 1 and all(len(word) == 1 for word in known):
            words = list(words[0])
        if len(words) != len(line):
            span = f"{line[0]} to {line[-1]}"
            raise BadInput(f"the row for {span} needs {len(line)} places, not {len(words)}")
        for place, word in zip(line, words, strict=True):
            if word == ".":
                continue
            if known and word.casefold() not in known:
                raise BadInput(
                    f"on {place}, {quoted(word)} is not {either([*(legend or ()), '.'])}"
                )
            try:
                layout[place] = known[word.casefold()] if known else Pyramid.parse(word)
            except BadInput as error:
                raise BadInput(f"on {place}, {error}") from None
    return layout


def check(
    layout: Mapping[Square, Any],
    geometry: Geometry,
    items: Iterable[Item] | None,
    places: Sequence[str] | None,
    apart: Apart | None,
) -> None:
    """Refuse a layout that :func:`scattered` could not have given."""
    for place in geometry.looks if items is not None or places is not None else ():
        if (place in layout) != (place in (geometry.places if places is None else places)):
            raise BadInput(f"{place} must {'be empty' if place in layout else 'have a piece'}")
    left = Counter(map(_stack, items or ()))
    for place, item in layout.items():
        if place in geometry.blocked:
            raise BadInput(f"{place} must be empty")
        if items is not None and left[_stack(item)] < 1:
            raise BadInput(f"on {place}, there is no {' '.join(map(str, _stack(item)))} to put")
        left[_stack(item)] -= 1
        for other in geometry.touching[place] if apart else ():
            if apart and other in layout and apart(layout[other]) == apart(item):
                raise BadInput(f"{place} and {other} touch, so they must differ")


def scattered(
    chance: Chance,
    items: Iterable[Item],
    geometry: Geometry,
    places: Sequence[str],
    apart: Apart | None,
) -> dict[Any, Any]:
    """Shuffles, swaps until no two alike touch, and then swaps on to forget how it got there.

    Records hold only the seed, so what this draws from chance must never change.
    """
    order = chance.shuffled(items)
    if len(order) < len(places):
        raise ValueError(f"there are {len(order)} pieces for {len(places)} places")
    if apart is None:
        return dict(zip(places, order, strict=False))
    kinds, index_of = list(map(apart, order)), {place: n for n, place in enumerate(places)}
    near = [[index_of[o] for o in geometry.touching[p] if o in index_of] for p in places]
    near += [[]] * (len(order) - len(places))  # those left in the box touch nothing

    def clashes(index: int) -> int:
        return [kinds[other] for other in near[index]].count(kinds[index])

    def try_to_swap(one: int, other: int, *, rashly: bool = False) -> None:
        before = clashes(one) + clashes(other)
        kinds[one], kinds[other] = kinds[other], kinds[one]
        if rashly or clashes(one) + clashes(other) <= before:
            order[one], order[other] = order[other], order[one]
        else:
            kinds[one], kinds[other] = kinds[other], kinds[one]

    numbers = _numbers(chance)
    for _ in range(_MOST_SWAPS):
        if not (clashing := [index for index in range(len(places)) if clashes(index)]):
            break
        for index in clashing * 4:
            if clashes(index):  # a rash swap now and then gets it out of a dead end
                try_to_swap(index, next(numbers) % len(order), rashly=next(numbers) % 50 == 0)
    else:
        raise ValueError("found no way to keep alike pieces apart")
    for index in [*range(len(places))] * 2:
        try_to_swap(index, next(numbers) % len(order))
    return dict(zip(places, order, strict=False))


def _numbers(chance: Chance) -> Iterator[int]:
    while True:
        yield from chance._numbers(128)


def _stack(item: Any) -> tuple[Piece, ...]:
    return (item,) if isinstance(item, Piece) else tuple(item)
