"""What someone with a box of pyramids wants to know before choosing a game."""

from collections.abc import Callable, Sequence
from typing import Any

import attrs

from .._basics.errors import either
from .._pieces import Color


@attrs.frozen(kw_only=True)
class Facts:
    """A game's kind, its length, and what it needs at a real table. Each may be left out.

    ``trios`` and ``colors`` may be functions of the number of players.

    >>> print(Facts(trios=3, colors=8).pyramids())
    3 trios in each of 8 colors
    """

    kind: str = ""
    """A word or two that fit "a ... game": ``race``, ``strategy``, ``dice``."""
    minutes: tuple[int, int] | None = None
    """The least and the most that a match between people usually takes."""
    minutes_from: str = ""
    """Who gives that figure, such as "the rule sheet". Without it, it is shown as an estimate."""
    trios: int | Callable[[int], int] = 0
    """How many of each color; or in all, if there are no ``colors``."""
    colors: int | Callable[[int], int] | Sequence[Color] = 0
    """How many must be told apart, or which ones if the rules name them; none if any mix does."""
    equipment: Sequence[str] = ()
    """Everything else, such as "a chessboard"."""
    featured: bool = False
    """Whether lists for choosing a game have it before the others."""
    _players: tuple[int, ...] = attrs.field(default=(1,), init=False, repr=False)

    def fit(
        self,
        *,
        players: int | None = None,
        colors: int | None = None,
        trios: int | None = None,
        minutes: int | None = None,
    ) -> bool:
        """Whether so many can play, with ``trios`` in each of ``colors``, within ``minutes``.

        What is not given is no limit. A game that does not declare what is asked does not fit.
        """

        def have_enough(count: int) -> bool:
            needed, apart = self._needs(count)
            if colors is None and trios is None:
                return True
            if not apart:
                return needed > 0 and (not (colors and trios) or needed <= colors * trios)
            return needed <= (trios or needed) and apart <= (colors or apart)

        in_time = minutes is None or (self.minutes is not None and self.minutes[1] <= minutes)
        counts = (each for each in self._players if players in (None, each))
        return in_time and 0 not in (colors, trios) and any(map(have_enough, counts))

    def players(self) -> str:
        """Who can play, in words: "2 to 4 players"."""
        counts = sorted(self._players)
        is_run = len(counts) > 2 and counts == list(range(counts[0], counts[-1] + 1))
        return f"{_span(counts) if is_run else either(counts)} player{'s' * (counts != [1])}"

    def time(self) -> str:
        """The playing time in words, such as "10 to 20 minutes (our estimate)"; or nothing."""
        if self.minutes is None:
            return ""
        source = f"from {self.minutes_from}" if self.minutes_from else "our estimate"
        return f"{_span(self.minutes)} minute{'s' * (self.minutes[1] > 1)} ({source})"

    def pyramids(self) -> str:
        """The pyramids in words, from the fewest players to the most; or nothing."""
        trios, colors = zip(*map(self._needs, self._players), strict=True)
        if not any(trios):
            return ""
        some = f"{_span(trios)} trio{'s' * (max(trios) > 1)}"
        if max(colors) == 0:
            return f"{some} of any colors"
        if isinstance(self.colors, Sequence):
            return f"{some} {'each ' * (max(colors) > 1)}of {either(self.colors, 'and')}"
        return f"{some} in each of {_span(colors)} colors" if max(colors) > 1 else f"{some} alike"

    def to_dict(self) -> dict[str, Any]:
        """The facts as JSON-ready data."""
        needs = ((count, *self._needs(count)) for count in sorted(self._players))
        return {
            "kind": self.kind or None,
            "playing_minutes": self.minutes and list(self.minutes),
            "playing_minutes_from": self.minutes_from or None,
            "pyramids": [{"players": n, "trios": t, "colors": c} for n, t, c in needs if t],
            "named_colors": [*map(str, self.colors)] if isinstance(self.colors, Sequence) else [],
            "featured": self.featured,
            "equipment": list(self.equipment),
        }

    def _needs(self, players: int) -> tuple[int, int]:
        """The ``trios`` and the number of ``colors`` for so many players."""
        trios = self.trios(players) if callable(self.trios) else self.trios
        colors = self.colors(players) if callable(self.colors) else self.colors
        return trios, len(colors) if isinstance(colors, Sequence) else colors

    def _for(self, players: tuple[int, ...]) -> "Facts":
        """A copy that knows its game's numbers of players."""
        facts = attrs.evolve(self)
        object.__setattr__(facts, "_players", players)
        return facts

    def _mistake(self) -> str:
        """Advice on the first fact that is malformed, or nothing."""
        minutes, named = self.minutes, self.colors if isinstance(self.colors, Sequence) else ()
        is_pair = isinstance(minutes, tuple | list) and [*map(type, minutes)] == [int, int]
        if minutes is not None and not (is_pair and 0 < minutes[0] <= minutes[1]):
            return "write minutes=(10, 20), the least and the most"
        if self.minutes_from and minutes is None:
            return "give the minutes that minutes_from is the source of"
        if isinstance(self.equipment, str):
            return f"write equipment=[{self.equipment!r}]"
        if not all(each in list(Color) for each in named):
            return "write colors=4, or colors=(pk.RED, pk.BLUE)"
        for trios, colors in map(self._needs, self._players):
            if any(type(each) is not int or each < 0 for each in (trios, colors)):
                return "trios and colors are whole numbers, or functions of the players"
            if colors and not trios:
                return "say how many trios there are of each color"
        return ""


def _span(numbers: Sequence[int]) -> str:
    least, most = min(numbers), max(numbers)
    return str(most) if least == most else f"{least} to {most}"
