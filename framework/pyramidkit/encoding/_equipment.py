"""The coders for a table's components and public values."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from operator import attrgetter, itemgetter
from typing import Any, get_args, get_origin

from .._actions.action import Action
from .._actions.words import word_for
from .._basics.plain import without_none
from .._boards.board import Board
from .._boards.geometry import Square
from .._boards.graph import Graph, Node
from .._boards.grid import Grid
from .._boards.runners import Runners
from .._boards.tableau import Tableau, cell_named
from .._boards.tiles import Tiles
from .._equipment.aids import ColorStrip, FlipCard
from .._equipment.audience import EVERYONE, Audience
from .._equipment.component import Component
from .._equipment.dice import UNSEEN, Dice, Die
from .._equipment.memory import Memory
from .._equipment.piles import Bag, Bank, Hand
from .._equipment.seats import Flags, PerSeat, Roles, SeatColors, Tally, Teams
from .._equipment.towers import Line, Towers
from .._equipment.zone import Zone
from .._pieces import Color, Piece
from .._rules.table import Table
from .._timing.phases import Phases
from .._timing.sealed import Sealed
from .._timing.turns import Turns
from ._coders import LARGEST, Box, Coder, counted, joined, listed, number, one_of, optional
from ._numbering import Numbering, spellings
from ._refusing import Inexpressible

Coders = dict[str, Coder]
"""By what each adds to the name of the component."""


class Equipment:
    """Finds the coders for one game, from some tables as they are after setup."""

    def __init__(
        self, tables: Sequence[Table], box: Box, numbering: Numbering, move_limit: int | None
    ) -> None:
        self._tables, self._box, self._numbering = tables, box, numbering
        self._players = len(tables[0].seats)
        # A count in the hundreds would drown the zeros and ones around it.
        self._moves = number(0).of(attrgetter("moves"))
        if move_limit:
            self._moves = number(0, 1).of(lambda timing: timing.moves / move_limit)

    def component(self, component: Component) -> Coders:
        if numbers := getattr(component, "numbers", None):
            return {"": listed(number(), len(numbers())).of(lambda each: each.numbers())}
        coders: dict[Any, Callable[[Any], Coders]] = {
            ColorStrip: self._colors,
            Dice: self._dice,
            Die: lambda die: {"": _face(die, die._seen_by)},
            Flags: lambda flags: {"": self.seats.of(Flags.data)},
            FlipCard: lambda card: {"": one_of(card.sides).of(attrgetter("face"))},
            Graph: self._graph,
            Board: self._board,
            Tiles: self._tiles,
            Line: self._line,
            Memory: lambda memory: {},
            PerSeat: self._per_seat,
            Phases: self._phases,
            Roles: lambda roles: {"": listed(optional(one_of(roles._roles)), self._players)},
            Runners: self._runners,
            Sealed: self._sealed,
            SeatColors: self._colors,
            Tally: lambda tally: {"": listed(number(), self._players)},
            Teams: lambda teams: {},  # which are the same in every match
            Towers: self._towers,
            Turns: self._turns,
            Zone: self._pile,
        }
        # A subclass that writes its own data has state that we know nothing of.
        for kind, coder in coders.items():
            if type(component).data is kind.data:
                return coder(component)
        advice = "give it a method numbers(), returning its state as a list of a fixed length"
        raise Inexpressible(f"a {type(component).__name__} has no form in numbers; {advice}")

    def value(self, kind: Any) -> Coder:
        """The coder for a public value of this type."""
        origin, inner = get_origin(kind), get_args(kind)
        if without_none(kind) is not kind:
            return optional(self.value(without_none(kind)))
        if kind in (bool, int, float):
            return number(0, 1) if kind is bool else number()
        if isinstance(kind, type) and issubclass(kind, Piece):
            return self._box.piece
        if origin is tuple and inner and ... not in inner:
            return joined(*(self.value(each).of(itemgetter(n)) for n, each in enumerate(inner)))
        if origin is frozenset:
            return counted(self._choice(inner[0]), 1)
        return self._choice(kind)

    @property
    def seats(self) -> Coder:
        """A 1 for each of some seats."""
        return counted(one_of(range(self._players)), 1)

    def _choice(self, kind: Any) -> Coder:
        if isinstance(kind, type) and issubclass(kind, Piece):
            return self._box.sort
        try:
            word = word_for(kind)
            texts = spellings(word, self._tables)
        except TypeError:
            texts = None
        if texts is None:
            raise Inexpressible(
                "its type has no fixed size; annotate it as a number, a square, a piece or a "
                "Literal, or as a frozenset or a tuple of a fixed length of these"
            )
        return one_of(texts).of(word.write)

    # Zones. Pieces never appear from nowhere, so the size of the box bounds every one.

    def _pile(self, zone: Zone) -> Coders:
        box = self._box
        heap = isinstance(zone, Bag | Bank | Hand)  # these are kept sorted
        coder = counted(box.sort, box.count) if heap else listed(box.piece, box.count)
        return {"": coder.of(lambda zone: zone.pieces())}

    def _board(self, grid: Board[Any]) -> Coders:
        if isinstance(grid, Tableau):
            return self._tableau(grid)
        box, (shape, places) = self._box, _squares(grid)
        area = len(places)

        planes = cache(lambda piece: [plane * area for plane, _ in box.piece.cells(piece)])

        def tops(grid: Board[Any]) -> list[tuple[int, float]]:
            return [
                (plane + places[square], 1)
                for square, piece in grid._top.items()
                for plane in planes(piece)
            ]

        def covered(grid: Board[Any]) -> list[tuple[int, int]]:
            return [
                (places[square] + 1, box.code(piece))
                for square in sorted(grid._covered, key=places.__getitem__)
                for piece in grid.stack(square)[:-1]
            ]

        pair = listed(number(0, max(area, box.sort.size)), 2)
        return {
            "": Coder((box.piece.size, *shape), tops),
            ".covered": listed(pair, box.count).of(covered),
        } | self._marks(grid, shape, places)

    def _marks(
        self, board: Board[Any], shape: tuple[int, ...], places: dict[Square, int]
    ) -> Coders:
        """A plane for the blocked places and for each mark, if a match begins with any."""

        def marks(board: Board[Any]) -> list[tuple[Square, str]]:
            regions, written = board._geometry.regions, board._marks_on_places.items()
            found = [
                (Square(place), repr(mark))
                for at, mark in written
                for place in ([at] if at in places else regions[at])
            ]
            return found + [(place, "blocked") for place in board._geometry.blocked]

        kinds = sorted({mark for t in self._tables for _, mark in marks(t._part(board.name))})

        def cells(board: Board[Any]) -> Iterator[tuple[int, float]]:
            for place, mark in marks(board):
                if mark not in kinds:
                    raise Inexpressible(f"{place} is blocked or marked as no match begins")
                yield kinds.index(mark) * len(places) + places[place], 1

        return {".marks": Coder((len(kinds), *shape), cells)} if kinds else {}

    def _tableau(self, board: Tableau[Any]) -> Coders:
        def rows(board: Tableau[Any]) -> list[tuple[tuple[int, int], Piece]]:
            if board._marks_on_places or board._geometry.blocked:
                raise Inexpressible("a board that grows is marked or blocked")
            cells = sorted((cell_named(place), place) for place in board)
            return [(cell, piece) for cell, place in cells for piece in board.stack(place)]

        return {"": self._marked(listed(number(-999, 999), 2)).of(rows)}

    def _tiles(self, tiles: Tiles[Any]) -> Coders:
        def rows(tiles: Tiles[Any]) -> list[tuple[int, int, int]]:
            return [(*cell, turns) for _, cell, turns in tiles._lying]

        where = listed(listed(number(-999, 999), 3), len(tiles._lying))
        return self._board(tiles) | {".tiles": where.of(rows)}

    def _runners(self, runners: Runners) -> Coders:
        shape, places = _squares(runners._board)
        plane = counted(Coder(shape, lambda square: ((places[square], 1),)), self._box.count)
        return {"": listed(plane, self._players).of(Runners.data)}

    def _line(self, line: Line[Any]) -> Coders:
        def rows(line: Line[Any]) -> list[tuple[bool, Piece]]:
            return [(level > 0, piece) for place in line for level, piece in enumerate(place)]

        return {"": self._marked(number(0, 1)).of(rows)}

    def _towers(self, towers: Towers[Any]) -> Coders:
        def rows(towers: Towers[Any]) -> list[tuple[int, Piece]]:
            return [(key, piece) for key in sorted(towers) for piece in towers[key]]

        return {"": self._marked(number(0, LARGEST)).of(rows)}

    def _graph(self, graph: Graph[Any]) -> Coders:
        """Where all places are made in play, they go by their age and not by their names."""
        names: Sequence[Any] = sorted(graph) or range(self._box.count)
        is_by_age = not graph.items()
        seat = optional(one_of(range(self._players)))
        where = joined(one_of(names).of(itemgetter(0)), seat.of(itemgetter(1)))

        def nodes(graph: Graph[Any]) -> Iterable[tuple[Any, Node[Any]]]:
            return enumerate(graph[name] for name in graph) if is_by_age else graph.items()

        def places(graph: Graph[Any]) -> list[tuple[Any, int | None]]:
            return [(name, node.owner) for name, node in nodes(graph)]

        def rows(graph: Graph[Any]) -> list[tuple[tuple[Any, int | None], Piece]]:
            return [
                ((name, holder), piece)
                for name, node in nodes(graph)
                for holder, held in ((None, node.stack), *enumerate(node.visitors))
                for piece in held
            ]

        return {"": self._marked(where).of(rows), ".places": listed(where, len(names)).of(places)}

    def _marked(self, mark: Coder) -> Coder:
        """A row for each piece, after a mark that says where it is."""
        row = joined(mark.of(itemgetter(0)), self._box.piece.of(itemgetter(1)))
        return listed(row, self._box.count)

    # The rest.

    def _per_seat(self, each: PerSeat[Any]) -> Coders:
        return {
            f".{seat}{suffix}": coder.of(itemgetter(seat))
            for seat, component in enumerate(each)
            for suffix, coder in self.component(component).items()
        }

    def _dice(self, dice: Dice) -> Coders:
        return {f".{n}": _face(die, dice._seen_by).of(itemgetter(n)) for n, die in enumerate(dice)}

    def _phases(self, phases: Phases) -> Coders:
        """Which phase it is, and for each its arbiter's numbers: zeros unless it is that one."""
        coders = {".phase": one_of(phases._arbiters).of(attrgetter("phase"))}
        for name, arbiter in phases._arbiters.items():
            for suffix, coder in self.component(arbiter).items():
                coders[f".{name}{suffix}"] = optional(coder).of(partial(_arbiter_of, name))
        return coders

    def _colors(self, colors: Component) -> Coders:
        return {"": listed(one_of(Color), len(colors.data())).of(lambda each: each.data())}

    def _turns(self, turns: Turns) -> Coders:
        def seats(turns: Turns) -> list[tuple[int, float]]:
            """A 1 for whose turn it is; a quarter for who is named next, and a half for a miss."""
            named = [(turns._next_seat, 0.25)] if turns._next_seat is not None else []
            shares = dict([*((seat, 0.5) for seat in turns._to_skip), *named, (turns.seat, 1)])
            return list(shares.items())

        return {
            ".seat": Coder((self._players,), seats),
            ".steps_left": optional(number()).of(attrgetter("steps_left")),
            ".moves": self._moves,
        }

    def _sealed(self, sealed: Sealed) -> Coders:
        def own_choice(sealed: Sealed) -> list[Action]:
            return [each for each in sealed.data()["choices"].values() if each != "?"]

        return {
            ".chosen": self.seats.of(lambda sealed: sealed.data()["choices"]),
            ".choice": counted(self._numbering.coder(), 1).of(own_choice),
            ".moves": self._moves,
        }


def _face(die: Die, seen_by: Audience) -> Coder:
    faces = (*die.faces, *[UNSEEN] * (seen_by is not EVERYONE))
    return optional(one_of(faces)).of(attrgetter("face"))


def _arbiter_of(phase: str, phases: Phases) -> Any:
    return phases._now if phases.phase == phase else None


def _squares(grid: Board[Any]) -> tuple[tuple[int, ...], dict[Square, int]]:
    """The shape of a plane, and each square's place in it: ``plane[rank][file]`` on a grid."""
    if not isinstance(grid, Grid):
        looks = grid._geometry.looks
        return (len(looks),), {place: index for index, place in enumerate(looks)}
    places = {square: grid.place_of(square) for square in grid.squares}
    files, ranks = (most + 1 for most in max(places.values()))
    return (ranks, files), {square: rank * files + file for square, (file, rank) in places.items()}
