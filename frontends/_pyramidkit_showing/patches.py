"""The difference between two states, for a client that asks for only what has changed."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

# After a difference, the pictures are matched up again at a group, by this many characters.
_GROUP, _ENOUGH = "<g ", 80


def changes(old: Any, new: Any, path: str = "") -> Iterator[tuple[Any, ...]]:
    """A JSON Patch (RFC 6902) that turns one value into another: ops, paths and any values."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in new.items():
            if key not in old:
                yield "add", _inside(path, key), value
            elif old[key] != value:
                yield from changes(old[key], value, _inside(path, key))
        for key in old.keys() - new.keys():
            yield "remove", _inside(path, key)
        return
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        changed = [index for index, each in enumerate(new) if each != old[index]]
        if 2 * len(changed) <= len(new):
            for index in changed:
                yield from changes(old[index], new[index], f"{path}/{index}")
            return
    yield "replace", path, new


def _inside(path: str, key: str) -> str:
    return f"{path}/{key.replace('~', '~0').replace('/', '~1')}"


@lru_cache(maxsize=64)
def picture_changes(old: str, new: str) -> list[str | tuple[int, int]]:
    """The pieces of the new picture: each as text, or as a slice of the old one.

    This is for pictures that are mostly alike, on which ``difflib`` takes far too long.
    """
    pieces: list[str | tuple[int, int]] = []
    start = at = 0
    while at < len(new):
        if alike := _alike(old, start, new, at):
            pieces.append((start, start + alike))
        differs = at + alike
        start, at = _alike_again(old, start + alike, new, differs)
        if differs < at:
            pieces.append(new[differs:at])
    return pieces


def _alike(old: str, start: int, new: str, at: int) -> int:
    """Nearly as many characters as are the same from these two places on."""
    count, most = 0, len(new) - at
    for step in (2048, 256, 32):
        while count < most and old.startswith(new[at + count : at + count + step], start + count):
            count += step
    return min(count, most)


def _alike_again(old: str, start: int, new: str, differs: int) -> tuple[int, int]:
    """The longer the search, the further it looks and the more it skips, so it is never long."""
    at = differs
    while (at := new.find(_GROUP, at + 1 + (at - differs) // 8)) >= 0:
        probe, reach = new[at : at + _ENOUGH], 1500 + 4 * (at - differs)
        if (found := old.find(probe, max(start - reach // 4, 0), start + reach)) >= 0:
            return found, at
    return start, len(new)
