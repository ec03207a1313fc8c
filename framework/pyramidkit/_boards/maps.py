"""A board of named places, wherever they lie."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from math import dist
from typing import Any, TypeVar

from .._basics.errors import unknown
from .._basics.mistakes import mistake_here
from .._pieces import Piece
from .board import Board
from .geometry import Geometry, Point, Square, named
from .shapes import looks_at

P = TypeVar("P", bound=Piece)


class Map(Board[P]):
    """Named places at positions of your choosing, with links drawn between them.

    Args:
        places: each name, of letters and digits, with its x and y: to the right and down, in
            any unit.
        links: words like ``Spain-France``, or ``Spain>France`` for one way. A word may chain
            several: ``a-b-c-a``.
        regions: each region's name, with its places parted by spaces.
        wraps: whether the left edge meets the right, as on a map of the world.
    """

    _wraps: bool

    def __init__(
        self,
        places: Mapping[str, Point],
        links: str | Iterable[str],
        *,
        regions: Mapping[str, str | Iterable[str]] | None = None,
        wraps: bool = False,
        **details: Any,
    ) -> None:
        members = {
            region: [_known(name, places, f"the region {region}") for name in _words(names)]
            for region, names in (regions or {}).items()
        }
        geometry = Geometry(_looks(places), links=_exits(_words(links), places), regions=members)
        super().__init__(geometry, **details)
        self._wraps = wraps

    def describe(self) -> str:
        regions = f" in {len(self._geometry.regions)} regions" if self._geometry.regions else ""
        return f"a map of {len(self._geometry.looks)} places{regions}"

    def _board_details(self) -> dict[str, Any]:
        exits = self._geometry.exits
        pairs = [(place, other) for place in exits for other in exits[place]]
        one_way = tuple(pair for pair in pairs if pair[0] not in exits[pair[1]])
        links = tuple(pair for pair in pairs if pair in one_way or pair[0] < pair[1])
        return super()._board_details() | {"links": links, "one_way": one_way, "wraps": self._wraps}

    def _rows_of_places(self) -> Sequence[Sequence[Square]]:
        return [list(self._geometry.looks)]


def _words(text: str | Iterable[str]) -> list[str]:
    return (text if isinstance(text, str) else " ".join(text)).split()


def _known(name: str, places: Mapping[str, Point], where: str) -> Square:
    if name not in places:
        raise mistake_here(f"in {where}: {unknown('place', name, places)}")
    return named(name)


def _looks(places: Mapping[str, Point]) -> Mapping[Square, Any]:
    for name, position in places.items():
        if not re.fullmatch(r"[^\W_]+", name):
            raise mistake_here(f"write the place {name!r} with letters and digits alone")
        if len(position) != 2 or not all(isinstance(each, int | float) for each in position):
            raise mistake_here(f"give the place {name} a position like (2, 0.5), not {position!r}")
    if len(places) < 2:
        raise mistake_here("a map needs two places or more")
    one, other = min(combinations(places, 2), key=lambda pair: dist(*map(places.__getitem__, pair)))
    if not (unit := dist(places[one], places[other])):
        raise mistake_here(f"the places {one} and {other} lie on each other")
    return looks_at({named(name): ((x / unit, y / unit), ()) for name, (x, y) in places.items()})


def _exits(links: Sequence[str], places: Mapping[str, Point]) -> dict[Square, list[Square]]:
    exits: dict[Square, dict[Square, None]] = {named(name): {} for name in places}
    for link in links:
        parts = re.split(r"([->])", link)
        names = [_known(name, places, f"the link {link}") for name in parts[::2]]
        if len(names) < 2:
            raise mistake_here(f"the link {link} has one end; write it like {link}-OTHER")
        for origin, sign, target in zip(names, parts[1::2], names[1:], strict=False):
            if origin == target:
                raise mistake_here(f"the link {link} leads from {origin} to itself")
            exits[origin][target] = None
            if sign == "-":
                exits[target][origin] = None
    return {place: list(others) for place, others in exits.items()}
