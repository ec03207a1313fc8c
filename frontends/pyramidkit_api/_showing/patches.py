"""The difference between two states, for a client that asks for only what has changed."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

# A picture is cut before each group. Pieces are counted, as languages count characters differently.
_CUT = "<g "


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
    """The pieces of the new picture: each as text, or as a slice of those of the old one."""
    before = old.split(_CUT)
    found: list[str | tuple[int, int]] = []
    places: dict[str, int] = {}
    start = end = 0
    for piece in new.split(_CUT):
        if end < len(before) and before[end] == piece:
            end += 1
            continue
        if start < end:
            found.append((start, end))
        places = places or {each: index for index, each in enumerate(before)}
        if piece in places:
            start = places[piece]
        else:
            found.append(piece)
            start = end + 1  # most likely it took the place of one piece
        end = start + (piece in places)
    return [*found, (start, end)] if start < end else found
