"""A board of named places, which may come and go."""

from collections.abc import Callable, ItemsView, Iterable, Iterator
from typing import Any, Generic, TypeVar

import attrs

from .._equipment.audience import EVERYONE, Audience
from .._equipment.zone import Zone
from .._pieces import Piece, in_order
from ..scene import Area, Figure, Spot
from . import paths

P = TypeVar("P", bound=Piece)

# A seat's pyramids lie pointing away from it, as they do at a table.
_FACINGS = ("north", "south", "east", "west")


@attrs.frozen
class Node(Generic[P]):
    """One place in a :class:`Graph`."""

    name: str
    stack: tuple[P, ...]
    """The pieces that belong to the place itself."""
    visitors: tuple[tuple[P, ...], ...]
    """Each seat's pieces here, sorted."""
    owner: int | None = None

    def pieces(self) -> list[P]:
        """Everything here."""
        return [*self.stack, *(piece for held in self.visitors for piece in held)]


class Graph(Zone, Generic[P]):
    """Named places, of which two are neighbors while ``linked(one, other)`` says so.

    ``graph[name]`` is a :class:`Node`, and iterating gives the names, oldest first.
    """

    seen_by = EVERYONE

    _linked: Callable[[Node[P], Node[P]], bool]
    _nodes: dict[str, Node[P]]
    _players: int
    _flat_containers = ("_nodes",)

    def __init__(
        self,
        *,
        linked: Callable[[Node[P], Node[P]], bool],
        seen_by: Audience | None = None,
        label: str = "",
    ) -> None:
        super().__init__(seen_by=seen_by, label=label)
        self._linked = linked
        self._nodes = {}
        self._players = 0

    def __getitem__(self, name: str) -> Node[P]:
        return self._nodes[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._nodes)

    def __contains__(self, name: object) -> bool:
        return name in self._nodes

    def items(self) -> ItemsView[str, Node[P]]:
        """Each place's name with its node."""
        return self._nodes.items()

    def neighbors(self, name: str) -> list[str]:
        """The other places that are linked to this one now."""
        here, linked = self._nodes[name], self._linked
        return [
            there.name
            for there in self._nodes.values()
            if there is not here and linked(here, there)
        ]

    def visitors(self, name: str, seat: int) -> "Visitors[P]":
        """A seat's pieces in one place, to go through or to name as a field's zone."""
        return Visitors(self, name, seat)

    def add(self, name: str, *stack: P, owner: int | None = None) -> None:
        """Make a new place."""
        if name in self._nodes:
            raise ValueError(f"there is a place called {name} already")
        self._nodes[name] = Node(name, stack, ((),) * self._players, owner)

    def remove(self, name: str) -> list[P]:
        """Do away with a place, and return all that was there."""
        return self._nodes.pop(name).pieces()

    def put(self, name: str, seat: int, piece: P) -> None:
        """Put a piece in a place as a seat's own."""
        self._hold(name, seat, sorted((*self[name].visitors[seat], piece), key=in_order))

    def take(self, name: str, seat: int, piece: P) -> P:
        """Take one of a seat's pieces out of a place, and return it."""
        held = list(self[name].visitors[seat])
        held.remove(piece)
        self._hold(name, seat, held)
        return piece

    def sweep(self, name: str, test: Callable[[P], bool]) -> list[P]:
        """Take every piece that passes a test out of a place, whoever's it is."""
        node = self[name]
        stack, *visitors = (
            tuple(piece for piece in group if not test(piece))
            for group in (node.stack, *node.visitors)
        )
        self._nodes[name] = Node(name, stack, tuple(visitors), node.owner)
        return list(filter(test, node.pieces()))

    @staticmethod
    def pick(name: str, seat: int | None = None, piece: Piece | None = None) -> str:
        """The pick that chooses a place, or a seat's piece in it."""
        return f"at {name}" if piece is None else f"{piece} of {seat} at {name}"

    def _hold(self, name: str, seat: int, held: list[P]) -> None:
        node = self[name]
        visitors = (*node.visitors[:seat], tuple(held), *node.visitors[seat + 1 :])
        self._nodes[name] = Node(name, node.stack, visitors, node.owner)

    def prepare(self, players: int) -> None:
        self._players = players

    def pieces(self) -> Iterable[P]:
        return (piece for node in self._nodes.values() for piece in node.pieces())

    def exchange(self, swap: Callable[[Any], Any]) -> None:
        for name, node in self.items():
            stack = tuple(map(swap, node.stack))
            visitors = tuple(tuple(sorted(map(swap, held), key=in_order)) for held in node.visitors)
            self._nodes[name] = Node(name, stack, visitors, node.owner)

    def data(self) -> Any:
        return list(self._nodes.values())

    def draw(self) -> Iterable[Area]:
        rows = self._rows()
        spots = (
            Spot(
                tuple(piece.figure() for piece in node.stack),
                tuple(self._figures(node)),
                key=self.pick(name),
                label=name,
                row=rows[name],
                owner=node.owner,
            )
            for name, node in self.items()
        )
        links = tuple(
            (self.pick(name), self.pick(other))
            for name in self
            for other in self.neighbors(name)
            if name < other
        )
        yield self.area(sorted(spots, key=lambda spot: spot.row), layout="graph", links=links)

    def describe(self) -> str:
        return "named places, which come and go, and the links between them"

    def _key_for(self, value: Any) -> str | None:
        return self.pick(value) if isinstance(value, str) else None

    def _field_values(self) -> Iterable[Any]:
        return self._nodes

    def _figures(self, node: Node[P]) -> Iterator[Figure]:
        for seat, held in enumerate(node.visitors):
            for piece in held:
                facing, key = _FACINGS[seat % len(_FACINGS)], self.pick(node.name, seat, piece)
                yield attrs.evolve(piece.figure(), facing=facing, owner=seat, key=key)

    def _rows(self) -> dict[str, int]:
        """Seat 0's places at the bottom, the others' at the top, and the rest by nearness."""
        near = self._distances([name for name, node in self.items() if node.owner == 0])
        far = self._distances([name for name, node in self.items() if node.owner])
        depths = {
            name: max(-1, min(1, far[name] - near[name]))
            if node.owner is None
            else -2
            if node.owner
            else 2
            for name, node in self.items()
        }
        used = sorted(set(depths.values()))
        return {name: used.index(depth) for name, depth in depths.items()}

    def _distances(self, starts: list[str]) -> dict[str, int]:
        found = paths.distances(starts, self.neighbors)
        return {name: found.get(name, len(self._nodes)) for name in self}


class Visitors(Generic[P]):
    """A seat's pieces in one place of a graph, as they are whenever one looks."""

    def __init__(self, graph: Graph[P], place: str, seat: int) -> None:
        self._graph, self._place, self._seat = graph, place, seat
        self.name = graph.name

    def __iter__(self) -> Iterator[P]:
        return iter(self._field_values())

    def _field_values(self) -> tuple[P, ...]:
        return self._graph[self._place].visitors[self._seat]

    def _key_for(self, piece: P) -> str:
        return self._graph.pick(self._place, self._seat, piece)
