"""Where luck comes from: a seed."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache, partial
from operator import itemgetter
from struct import Struct
from typing import Any, TypeVar

from .._basics.errors import BadInput, quoted

T = TypeVar("T")

Odds = Sequence[tuple[Any, int]]
"""What can happen: each outcome with its weight."""


def fresh_seed() -> int:
    """A seed from the operating system, small enough to survive JavaScript's numbers."""
    return int.from_bytes(os.urandom(7)) >> 3


def checked_seed(seed: Any) -> int:
    """The seed that was given, or a fresh one for None."""
    if seed.__class__ is int and seed.bit_length() <= 256:
        return seed
    if seed is None:
        return fresh_seed()
    if not hasattr(seed, "__index__") or isinstance(seed, bool) or abs(seed) >= 2**256:
        raise BadInput(
            f"a seed is a whole number of up to 256 bits, not {quoted(seed)}", "bad-seed"
        )
    return int(seed)


class Chance:
    """The luck of one match, as a game's ``setup`` receives it.

    Each use hashes the seed with a counter. So results are the same on every Python, a copy
    is two numbers, and seeing some results does not help to guess the others.
    """

    __slots__ = ("_seed", "_uses")

    def __init__(self, seed: int, uses: int = 0) -> None:
        self._seed = seed
        self._uses = uses

    def choice(self, items: Iterable[T]) -> T:
        """One of the items, each as likely as the others."""
        if not (items := list(items)):
            raise ValueError("cannot draw 1 from 0")
        return items[self._numbers(1)[0] % len(items)]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """The items in a random order."""
        items = list(items)
        # Sorting asks for the key of each item once, in order.
        items.sort(key=partial(next, iter(self._numbers(len(items)))))
        return items

    def sample(self, items: Iterable[T], count: int) -> list[T]:
        """``count`` of the items, drawn without putting any back."""
        left = list(items)
        if count > len(left):
            raise ValueError(f"cannot draw {count} from {len(left)}")
        return [left.pop(number % len(left)) for number in self._numbers(count)]

    def weighted(self, odds: Odds) -> Any:
        """One of the outcomes, as likely as its weight says."""
        return _outcome(odds, self._numbers(1)[0])

    def _one_of_each(self, several: Sequence[Odds]) -> list[Any]:
        """An outcome for each of the odds, from a single use of the seed."""
        return list(map(_outcome, several, self._numbers(len(several))))

    def _numbers(self, count: int) -> tuple[int, ...]:
        """Numbers of 64 bits, so that neither ties nor remainders favor anything measurably."""
        self._uses += 1
        return _reader(count)(_hasher()(b"%x/%x" % (self._seed, self._uses)).digest(8 * count))


@lru_cache(maxsize=256)
def _reader(count: int) -> Callable[[bytes], tuple[int, ...]]:
    return Struct(f">{count}Q").unpack


@cache
def _hasher() -> Any:
    from hashlib import shake_128  # which loads OpenSSL

    return shake_128


def _outcome(odds: Odds, number: int) -> Any:
    number %= sum(map(itemgetter(1), odds))
    for outcome, weight in odds:
        if (number := number - weight) < 0:
            return outcome
    raise ValueError("a weight is negative")
