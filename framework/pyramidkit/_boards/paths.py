"""What follows from which places are linked, on a board of any kind."""

from collections.abc import Callable, Collection, Container, Iterable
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


def groups(places: Collection[T], exits: Callable[[T], Iterable[T]]) -> list[list[T]]:
    """The places, parted into those that are joined through each other."""
    left, found = dict.fromkeys(places), []
    while left:
        group = [next(iter(left))]
        del left[group[0]]
        for place in group:  # which grows on the way
            for other in exits(place):
                if other in left:
                    del left[other]
                    group.append(other)
        found.append(group)
    return found
