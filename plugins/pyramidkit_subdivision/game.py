"""Subdivision: build in few groups, and crowd the others' larges with smalls."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import pyramidkit as pk
from pyramidkit import LARGE, MEDIUM, SMALL, Pyramid, Square
from pyramidkit.pyramids import Stashes

game = pk.Game(
    "subdivision",
    players=(2, 3, 4),
    summary="Build your houses in few groups, and crowd the others' mansions with shacks.",
    credits=pk.Credits("Carlton Noles", 2007),
    facts=pk.Facts(
        kind="strategy",
        minutes=(15, 30),
        trios=5,
        colors=lambda players: players,
        equipment=["a chessboard", "up to six markers for the parks"],
    ),
    rules=Path(__file__).with_name("rules.md"),
)

PARKS = {2: "a1 a6 f1 f6 c3 d4", 3: "a1 a7 g1 g7", 4: "a1 a8 h1 h8"}
AROUND = pk.ORTHOGONAL | pk.DIAGONAL
WORST_CROWDING = PRIVATE_PARK = 3  # points


@game.options
class Options(pk.Options):
    parks: tuple[str, ...] | None = pk.option(
        None, "Where the parks are: six squares for two players, and otherwise four."
    )
    smalls_near: Literal["any", "rival"] = pk.option(
        "any", "Whose large or small a new small must be near."
    )
    private_parks: bool = pk.option(False, "A park that one group surrounds scores 3.")


@game.table
class Suburb(pk.Table):
    options: Options
    board = pk.depending(lambda players: pk.Grid[Pyramid](players + 4, players + 4))
    stashes = Stashes(pk.RED, pk.BLUE, pk.YELLOW, pk.PURPLE)

    def setup(self, chance: pk.Chance) -> None:
        usual, chosen = PARKS[len(self.seats)].split(), self.options.parks
        parks = usual if chosen is None else [park.strip().lower() for park in chosen]
        if not len(usual) == len(parks) == len(set(parks).intersection(self.board.squares)):
            advice = f"name {len(usual)} different squares of the board, like {', '.join(usual)}"
            raise pk.BadInput(f"option parks: {advice}", "bad-option")
        self.board.block(*parks)
        for park in parks:
            self.board.mark(park, "park", pk.GREEN)

    def empty(self) -> list[Square]:
        return self.board.empty_squares()

    def near(self, square: Square) -> list[Pyramid]:
        return [*filter(None, map(self.board.get, self.board.neighbors(square, AROUND)))]

    def keeps_larges_apart(self, seat: int, size: int, square: Square) -> bool:
        return size != LARGE or Pyramid(self.stashes[seat].color, LARGE) not in self.near(square)

    def gives_small_company(self, seat: int, size: int, square: Square) -> bool:
        barred = self.stashes[seat].color if self.options.smalls_near == "rival" else None
        return size != SMALL or any(
            pyramid.size != MEDIUM and pyramid.color is not barred for pyramid in self.near(square)
        )

    def scores(self) -> list[int]:
        scores = [0 for _ in self.seats]
        for group in self.board.groups(by=lambda pyramid: pyramid.color):
            owner = self.stashes.owner_of(self.board[group[0]])
            scores[owner] += sum(map(self.worth, group)) - 1
            if self.options.private_parks:
                scores[owner] += PRIVATE_PARK * self.parks_within(group)
        return scores

    def worth(self, square: Square) -> int:
        """A pyramid's pips, less what the smalls near a large cost it."""
        if (size := self.board[square].size) != LARGE:
            return size
        smalls = sum(pyramid.size == SMALL for pyramid in self.near(square))
        return size - min(max(smalls - 1, 0), WORST_CROWDING)

    def parks_within(self, group: Sequence[Square]) -> int:
        rings = (self.board.neighbors(park, AROUND) for park in self.board.marked("park"))
        return sum(set(ring) <= set(group) for ring in rings if ring)


@game.action("place {size} on {square}", says="{seat} builds a {size} on {square}")
class Place(pk.Action):
    """Build on an empty square: a large not near one of yours, a small near a large or a small."""

    size: pk.Size = pk.within(
        Suburb.stashes, "own-pyramid", "you have none of that size left", ask="Pick a pyramid"
    )
    square: Square = (
        pk.among(Suburb.empty, "empty-square", "{square} is no empty lot", ask="Build it where?")
        .only_if(Suburb.keeps_larges_apart, "larges-apart", "you have a large near {square}")
        .only_if(Suburb.gives_small_company, "smalls-near", "nothing near {square} allows a small")
    )

    def apply(self, suburb: Suburb, seat: int) -> None:
        suburb.board.put(self.square, suburb.stashes[seat].take(self.size))


game.passing("must-place")


@game.ending("built-up")
def built_up(suburb: Suburb) -> pk.Verdict | None:
    """Nobody can build any more."""
    goes_on = any(suburb.can(seat, Place) for seat in suburb.seats_in)
    return None if goes_on else pk.highest(suburb.scores())
