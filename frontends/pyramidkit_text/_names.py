"""Notation says ``seat1``, where a person reads and types that player's name."""

import re
from collections.abc import Iterable

from pyramidkit.scene import Scene

_SEAT = re.compile(r"\bseat[0-9]+\b")
_ANY_SEAT = re.compile(r"(?i)\bseat ?[0-9]")


class Names:
    """What to call each seat in notation.

    A name that could mean something else has its seat beside it, as in ``Kim (seat2)``: one that
    two players share, and one that is also a word of the scene's choices or of ``others``.
    """

    def __init__(self, scene: Scene, others: Iterable[str] = ()) -> None:
        notation = _SEAT.sub("\n", "\n".join([*(each.text for each in scene.choices), *others]))
        self._names = {f"seat{each.seat}": " ".join(each.name.split()) for each in scene.players}
        self._labels = {
            seat: f"{name} ({seat})" if self._is_unclear(name, notation) else name
            for seat, name in self._names.items()
            if name and name.replace(" ", "") != seat
        }
        longest_first = sorted(self._labels.items(), key=lambda each: -len(each[1]))
        groups = (f"(?P<{seat}>{_pattern(label)})" for seat, label in longest_first)
        self._any_label = re.compile("|".join(groups) or "(?!)", re.IGNORECASE)

    def written(self, notation: str) -> str:
        """An action with names in it, unless that could be read as another."""
        named = self.told(notation)
        return named if named != notation and self.read(named) == notation else notation

    def told(self, text: str, but_not: str = "") -> str:
        """Any text with names in it, except for the seats that ``but_not`` mentions."""
        kept = _SEAT.findall(but_not)
        return _SEAT.sub(lambda s: s[0] if s[0] in kept else self._labels.get(s[0], s[0]), text)

    def read(self, line: str) -> str:
        """A line as it was typed, with seats for the names."""
        return self._any_label.sub(lambda found: found.lastgroup or "", line)

    def doubt(self, line: str) -> str:
        """What to say if a line has a name that several players share."""
        for name in self._names.values():
            if len(seats := self._called(name)) > 1 and _is_in(name, self.read(line)):
                return f"more than one player is called {name}; write {' or '.join(seats)}"
        return ""

    def caption(self, words: str, notation: str) -> str:
        """An action in words, and beside them what to type for it."""
        return f"{words} [{self.written(notation)}]" if words else self.written(notation)

    def _called(self, name: str) -> list[str]:
        return [seat for seat, each in self._names.items() if each.casefold() == name.casefold()]

    def _is_unclear(self, name: str, notation: str) -> bool:
        return len(self._called(name)) > 1 or _is_in(name, notation) or bool(_ANY_SEAT.search(name))


def _pattern(name: str) -> str:
    return r"(?<!\w)" + " +".join(map(re.escape, name.split())) + r"(?!\w)"


def _is_in(name: str, text: str) -> bool:
    return bool(re.search(_pattern(name), text, re.IGNORECASE))
