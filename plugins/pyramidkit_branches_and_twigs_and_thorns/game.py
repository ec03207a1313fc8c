"""Branches and Twigs and Thorns: grow from your own pyramids, or pay to grow from another's."""

from pathlib import Path

import pyramidkit as pk
from pyramidkit import Facing, Marker, Pyramid, Square
from pyramidkit.boards import COMPASS, Way
from pyramidkit.pyramids import Stashes

game = pk.Game(
    "branches-and-twigs-and-thorns",
    title="Branches and Twigs and Thorns",
    players=(2, 4),
    summary="Grow a tree across the board, and make the others pay to branch from you.",
    credits=pk.Credits("Andrew Plotkin", 2002, "Once called Barsoomite Go."),
    facts=pk.Facts(
        kind="strategy",
        minutes=(15, 30),
        trios=5,
        colors=lambda players: players,
        equipment=["a chessboard", "a marker for each player", "tokens for the scores"],
    ),
    rules=Path(__file__).with_name("rules.md"),
)

NULL, ROOT = Marker("null", pk.BLACK), Marker("root", pk.ORANGE)
WAYS = COMPASS[::2]
FIRST_TOKENS = 5


@game.table
class Garden(pk.Table):
    board = pk.depending(lambda players: pk.Grid[Pyramid | Marker](8, 2 * players))
    markers = pk.Row[Marker](aside="while empty")  # in the order in which they are placed
    stashes = Stashes(pk.RED, pk.BLUE, pk.GREEN, pk.YELLOW)
    tokens = pk.Tally(FIRST_TOKENS, aside=True)

    def setup(self, chance: pk.Chance) -> None:
        each = len(self.seats) // 2
        self.markers.add(*[NULL] * each, *[ROOT] * each)

    def scores(self) -> list[int]:
        return list(self.tokens)

    def is_due(self, marker: Marker) -> bool:
        return bool(self.markers) and self.markers[0] is marker

    def empty(self) -> list[Square]:
        return self.board.empty_squares()

    def bottlenecks(self) -> list[Square]:
        return self.board.bottlenecks(self.empty())

    def parents(self, square: Square) -> dict[Facing, Square]:
        """The roots and pyramids that one on this square could point at, by the way to each."""
        board = self.board
        beside = {way: board.ahead(square, way.direction) for way in WAYS}
        return {way: at for way, at in beside.items() if at and board.get(at) not in (None, NULL)}


class Paid(pk.Event):
    wording = "{seat} loses {loss}, and {owner_seat} gains {gain}"
    seat: int
    loss: int
    owner_seat: int
    gain: int


@game.action(
    "null {square}",
    pk.requires("markers", "no null is to be placed now", lambda garden: garden.is_due(NULL)),
    says="{seat} puts a null on {square}",
)
class PlaceNull(pk.Action):
    """Make a hole in the board, on which nothing grows."""

    square: Square = pk.among(
        Garden.empty, "empty-square", "{square} is not an empty square", ask="Place a null"
    ).but_not(Garden.bottlenecks, "connected", "a null on {square} would cut the board in two")

    def apply(self, garden: Garden, seat: int) -> None:
        garden.board.put(self.square, garden.markers.take(NULL))


@game.action(
    "root {square}",
    pk.requires("markers", "no root is to be placed now", lambda garden: garden.is_due(ROOT)),
    says="{seat} puts a root on {square}",
)
class PlaceRoot(pk.Action):
    """Put down a root, from which anyone may grow for free."""

    square: Square = pk.among(
        Garden.empty, "empty-square", "{square} is not an empty square", ask="Place a root"
    )

    def apply(self, garden: Garden, seat: int) -> None:
        garden.board.put(self.square, garden.markers.take(ROOT))


@game.action(
    "place {size} on {square} facing {way}",
    pk.requires("markers", "the nulls and roots come first", lambda garden: not garden.markers),
    says="{seat} lays a {size} on {square}, pointing {way}",
)
class Grow(pk.Action):
    """Lay a pyramid so that it points at a root or a pyramid. To point at another's costs you."""

    size: pk.Size = pk.within(
        Garden.stashes, "own-pyramid", "you have none of that size left", ask="Pick a pyramid"
    )
    square: Square = pk.among(
        Garden.empty, "empty-square", "{square} is not an empty square", ask="Lay it where?"
    )
    way: Way = pk.among(
        Garden.parents, "pointing", "it must point at a root or a pyramid", ask="Pointing at what?"
    ).tapped(lambda garden, square, way: [garden.parents(square)[way]])

    def apply(self, garden: Garden, seat: int) -> None:
        board, stashes = garden.board, garden.stashes
        board.put(self.square, stashes[seat].take(self.size).turned(self.way))
        parent = board[garden.parents(self.square)[self.way]]
        if isinstance(parent, Pyramid) and (owner := stashes.owner_of(parent)) != seat:
            garden.tokens[seat] -= parent.size
            garden.tokens[owner] += self.size
            garden.announce(Paid(seat, parent.size, owner, self.size))


@game.ending("all-placed")
def all_placed(garden: Garden) -> pk.Verdict | None:
    """Every pyramid has been placed."""
    goes_on = any(garden.stashes[seat] for seat in garden.seats_in)
    return None if goes_on else pk.highest(garden.scores())
