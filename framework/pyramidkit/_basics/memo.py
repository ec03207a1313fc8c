"""Remembering what is dear to work out, where ``lru_cache`` cannot make the key."""

from collections.abc import Hashable
from typing import TypeVar

T = TypeVar("T")


class Memo(dict[Hashable, T]):
    """Use it as ``memo.get(key) or memo.keep(key, work())``. When it is full, it begins afresh."""

    def __init__(self, most: int) -> None:
        self._most = most

    def keep(self, key: Hashable, value: T) -> T:
        if len(self) >= self._most:
            self.clear()
        self[key] = value
        return value
