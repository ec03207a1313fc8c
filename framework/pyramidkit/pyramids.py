"""What many pyramid games share: a stash for each player, and collecting trios."""

from collections import Counter
from collections.abc import Iterable

from ._equipment.stashes import Stash, Stashes
from ._pieces import SIZES, Pyramid, trios

__all__ = ["Stash", "Stashes", "count_one_color_trios", "count_trios", "trio_points"]


def count_trios(pyramids: Iterable[Pyramid]) -> int:
    """How many trios the pyramids make at once: a small, a medium and a large, of any colors."""
    return min(map([pyramid.size for pyramid in pyramids].count, SIZES))


def count_one_color_trios(pyramids: Iterable[Pyramid]) -> int:
    """How many trios the pyramids make at once, if each must be of one color."""
    held = Counter(pyramid.boxed() for pyramid in pyramids)
    return sum(min(held[each] for each in trios(color)) for color in {p.color for p in held})


def trio_points(pyramids: Iterable[Pyramid]) -> int:
    """The most that the pyramids score: 7 for a one-color trio, 5 for another, 1 for a spare.

    >>> trio_points(map(Pyramid.parse, "R1 R2 R3 G1 B2 B3 Y3".split()))
    13
    """
    held = list(pyramids)
    pure, every = count_one_color_trios(held), count_trios(held)
    return 7 * pure + 5 * (every - pure) + len(held) - 3 * every
