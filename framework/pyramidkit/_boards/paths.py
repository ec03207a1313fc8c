"""What follows from which places are linked, on a board of any kind."""

from collections.abc import Callable, Collection, Container, Iterable, Mapping
from typing import TypeVar

T = TypeVar("T")


def distances(
    starts: Iterable[T], exits: Callable[[T], Iterable[T]], stops: Container[T] = ()
) -> dict[T, int]:
    """The fewest steps to each place that can be reached, nearest first. None passes a stop."""
    found = dict.fromkeys(starts, 0)
    reached = list(found)
    for place in reached:  # which grows on the way
        if place in stops and found[place]:
            continue
        for other in exits(place):
            if other not in found:
                found[other] = found[place] + 1
                reached.append(other)
    return found


def groups(
    places: Collection[T],
    exits: Callable[[T], Iterable[T]],
    kinds: Mapping[T, object] | None = None,
) -> list[list[T]]:
    """The places, parted into those that are joined through each other, and are of one kind."""
    left, found = dict.fromkeys(places), []
    while left:
        group = [next(iter(left))]
        del left[group[0]]
        for place in group:  # which grows on the way
            for other in exits(place):
                if other in left and (kinds is None or kinds[other] == kinds[place]):
                    del left[other]
                    group.append(other)
        found.append(group)
    return found


def bottlenecks(places: Iterable[T], exits: Callable[[T], Iterable[T]]) -> set[T]:
    """The places without any one of which their group would fall apart. Links go both ways.

    In a walk that goes deep first, those are where a branch has no link back to an earlier place.
    """
    depths, found = dict.fromkeys(places, 0), set()

    def earliest_from(place: T, depth: int) -> int:
        depths[place] = earliest = depth
        hanging = 0
        for other in exits(place):
            if (reached := depths.get(other, depth)) == 0:
                reached = earliest_from(other, depth + 1)
                hanging += reached >= depth
            if reached < earliest:
                earliest = reached
        if hanging > (depth == 1):  # from the first place, one branch must hang
            found.add(place)
        return earliest

    for place, depth in depths.items():
        if not depth:
            earliest_from(place, 1)
    return found
