"""Alien City: build along one unbroken road, and claim the towers with the best trade."""

from collections import Counter
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import Annotated

import pyramidkit as pk
from pyramidkit import BLACK, BLUE, GREEN, RED, Color, Pyramid, Square
from pyramidkit.scene import Figure

game = pk.Game(
    "alien-city",
    players=2,
    summary="Build a city along one road, and claim the towers with customers but no rivals.",
    credits=pk.Credits("Michael Schoessow", 2002, "For pyramids and a piecepack."),
    facts=pk.Facts(
        kind="strategy",
        minutes=(30, 60),
        trios=5,
        colors=(RED, BLUE, GREEN),
        equipment=["a piecepack", "three small pyramids for each player, in a color of their own"],
    ),
    rules=Path(__file__).with_name("rules.md"),
)


class Dome(pk.Piece):
    color: Color

    def __str__(self) -> str:
        return f"{self.color.letter}D"

    def figure(self) -> Figure:
        return Figure("marker", f"{self.color} dome", str(self), self.color.value)


Building = Dome | Pyramid
Tile = tuple[Color, str]  # with the corner that has the icon

COLORS, CORNERS, ICON = (RED, BLUE, GREEN, BLACK), ("NW", "NE", "SW", "SE"), "*"
TILES = {  # each one's lots, in the order of the corners
    str(number): [Square(f"{file}{rank}") for rank in (top, top - 1) for file in files]
    for number, (top, files) in enumerate(product((10, 8, 6, 4, 2), ("ab", "cd", "ef", "gh")), 1)
}
BOARD = pk.Grid[Building](8, 10, regions=TILES)
DOMES = {f"{color} dome": Dome(color) for color in COLORS}
TOWERS = {f"{color} tower": Pyramid(color, pk.LARGE) for color in (RED, BLUE, GREEN)}


def read_layout(rows: Sequence[str]) -> list[Tile]:
    known = {f"{color.letter}:{corner}": (color, corner) for color in COLORS for corner in CORNERS}
    words = " ".join(rows).upper().split()
    if [len(row.split()) for row in rows] != [4] * 5 or not set(words) <= set(known):
        raise pk.BadInput("a layout has five rows like 'R:NW K:SE G:NE B:SW'")
    if set(Counter(known[word][0] for word in words).values()) != {5}:
        raise pk.BadInput("a layout has five tiles of each color")
    return [known[word] for word in words]


@game.options
class Options(pk.Options):
    layout: tuple[str, ...] | None = pk.option(
        None, "A fixed deal: five rows like 'R:NW K:SE G:NE B:SW', from the top.", check=read_layout
    )


@game.table
class City(pk.Table):
    options: Options
    timing = pk.Turns(steps=None)
    board = BOARD
    colors = pk.SeatColors(pk.YELLOW, pk.PURPLE)
    supply = pk.PerSeat(pk.Bank[Building]([*DOMES.values()] * 3 + [*TOWERS.values()] * 2))
    caps = pk.PerSeat(pk.Bank[Pyramid](aside="while empty"))
    has_built: bool = pk.public(False)  # in this turn

    def setup(self, chance: pk.Chance) -> None:
        deal = [(color, chance.choice(CORNERS)) for color in chance.shuffled(COLORS * 5)]
        layout = deal if self.options.layout is None else read_layout(self.options.layout)
        for tile, (color, corner) in zip(TILES, layout, strict=True):
            self.board.mark(tile, color=color)
            self.board.mark(TILES[tile][CORNERS.index(corner)], ICON)
        for seat, third_tower in enumerate(["red tower", "blue tower"]):
            self.supply[seat].add(TOWERS[third_tower])
            self.caps[seat].add(*[self.cap(seat)] * 3)

    def start_turn(self, seat: int) -> None:
        self.has_built = False

    def cap(self, seat: int) -> Pyramid:
        return Pyramid(self.colors[seat], pk.SMALL)

    @pk.derived("board")
    def free(self) -> Sequence[Square]:
        """The lots that the road can spare: it stays whole, and every building stays beside it."""
        board, road = self.board, self.board.empty_squares()
        empty = set(road)
        doors = {lot: empty.intersection(board.neighbors(lot)) for lot in board.squares}
        only_doors = [doors[lot] for lot in board if len(doors[lot]) == 1]
        needed = set(board.bottlenecks(road)).union(*only_doors)
        return [lot for lot in road if doors[lot] and lot not in needed]

    def early_icons(self) -> list[Square]:
        icons = set(self.board.marked(ICON))
        plain = set(self.free()) - icons
        return [lot for lots in TILES.values() if plain & {*lots} for lot in icons & {*lots}]

    def zoned_for(self, building: Building) -> Sequence[Square]:
        tiles = (tile for tile in TILES if self.suits(building, tile))
        lots = [lot for tile in tiles for lot in TILES[tile]]
        has_no_room = isinstance(building, Dome) and set(lots).isdisjoint(self.free())
        return BOARD.squares if has_no_room else lots

    def suits(self, building: Building, tile: str) -> bool:
        color = self.board.tint_of(tile)
        if isinstance(building, Dome):
            return color is building.color
        return color in (building.color, BLACK) or sum(at in self.board for at in TILES[tile]) >= 2

    def is_finished(self) -> bool:
        return not any(self.can(seat, Build) for seat in self.seats)

    def unclaimed(self) -> list[Square]:
        return [lot for lot in self.board if self.board[lot] in TOWERS.values()]

    def around(self, tower: Square) -> list[tuple[int, Building, Square]]:
        """Every other building with its distance along the road, the nearest first."""
        board = self.board
        doors = [lot for lot in board.neighbors(tower) if lot not in board]
        far = board.distances(*doors, blocked=True)
        return [(far[at], board.stack(at)[0], at) for at in far if at in board and at != tower]

    def trade(self, tower: Square) -> int:
        own, others = self.board.stack(tower)[0], self.around(tower)
        customers = sum(far <= 2 and other.color is not own.color for far, other, _ in others)
        return customers * next((far for far, other, _ in others if other is own), 0)

    def bonuses(self) -> Counter[Square]:
        """What towers earn as the one nearest of their color to a green tower with no cap."""
        earned = Counter[Square]()
        for others in map(self.around, self.board.squares_of(TOWERS["green tower"])):
            for kind in TOWERS["red tower"], TOWERS["blue tower"]:
                towers = {at: far for far, other, at in others if other is kind}
                nearest = [at for at in towers if towers[at] == min(towers.values())]
                if len(nearest) == 1:
                    earned[nearest[0]] += max(10 - 2 * towers[nearest[0]], 0)
        return earned

    def scores(self) -> list[int]:
        bonuses, claims = self.bonuses(), map(self.board.squares_of, map(self.cap, self.seats))
        return [sum(self.trade(tower) + bonuses[tower] for tower in towers) for towers in claims]


BUILT = pk.requires("claim", "a claim follows your build", lambda city: city.has_built)


@game.action(
    "build {building} on {square}",
    pk.requires("claim", "you have built; now claim or end", lambda city: not city.has_built),
    says="{seat} builds a {building} on {square}",
)
class Build(pk.Action):
    """Put a building from your supply, such as a red tower or a black dome, on an empty lot."""

    building: Annotated[Building, pk.OneOf(**DOMES, **TOWERS)] = pk.within(
        City.supply, "supply", "you have no {building} left", ask="Pick a building"
    )
    square: Square = (
        pk.among(City.free, "road", "the road cannot spare a lot on {square}", ask="Build where?")
        .but_not(City.early_icons, "icon", "the lot with the icon is its tile's last")
        .only(City.zoned_for, "zoning", "the tile of {square} does not allow a {building}")
    )

    def apply(self, city: City, seat: int) -> None:
        city.board.put(self.square, city.supply[seat].take(self.building))
        if city.caps[seat] and city.unclaimed() and not city.is_finished():
            city.has_built = True
        else:
            city.timing.end_turn()


@game.action("claim {square}", BUILT, says="{seat} claims the tower on {square}")
class Claim(pk.Action):
    """Put one of your three caps on any tower that has none."""

    square: Square = pk.among(
        City.unclaimed, "claim", "{square} has no tower without a cap", ask="Claim a tower, or end"
    )

    def apply(self, city: City, seat: int) -> None:
        city.board.put(self.square, city.caps[seat].take(city.cap(seat)))
        city.timing.end_turn()


@game.action("end", BUILT, says="{seat} claims nothing")
class End(pk.Action):
    """End your turn without a claim."""

    def apply(self, city: City, seat: int) -> None:
        city.timing.end_turn()


game.passing("must-build")


@game.ending("finished", after=Build)
def finished(city: City) -> pk.Verdict | None:
    """Neither player can build."""
    is_over = not city.has_built and city.is_finished()
    return pk.highest(city.scores(), tie=pk.draw) if is_over else None
