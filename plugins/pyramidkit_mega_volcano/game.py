"""Mega-Volcano: Volcano in seven colors, with three white pieces that are wild."""

from collections.abc import Collection, Sequence
from itertools import product
from pathlib import Path

import pyramidkit as pk
from pyramidkit import BLUE, CLEAR, GREEN, ORANGE, PURPLE, RED, WHITE, YELLOW, Pyramid, Square
from pyramidkit.boards import Volcanoes
from pyramidkit.pyramids import trio_points

game = pk.Game(
    "mega-volcano",
    title="Mega-Volcano",
    players=(2, 3, 4),
    summary="Make the stacks erupt, and capture all seven colors or the three white pieces.",
    credits=pk.Credits("Kristin Looney", 2002, "Also credited to Andrew Looney."),
    facts=pk.Facts(
        kind="strategy",
        minutes=(20, 45),
        trios=5,
        colors=7,
        equipment=["a white trio", "five small black caps", "a board of 6 by 6 squares"],
    ),
    rules=Path(__file__).with_name("rules.md"),
)

BOARD = Volcanoes(6, 6)
MIDDLE = "c3", "c4", "d3", "d4"
COLORS = RED, ORANGE, YELLOW, GREEN, BLUE, PURPLE, CLEAR
NESTS = {color.letter: pk.trios(color) for color in (*COLORS, WHITE)}
COLORED = [pk.trios(color) for color in COLORS] * 5
LONGEST_TURN = 100  # cap steps


def read_layout(rows: Sequence[str]) -> dict[Square, Sequence[Pyramid]]:
    return BOARD.read(rows, NESTS, items=[*COLORED, NESTS["W"]])


def points(pyramids: Collection[Pyramid]) -> int:
    """Each white piece counts as the color that scores the most."""
    colored = [pyramid for pyramid in pyramids if pyramid.color is not WHITE]
    wild = [pyramid.size for pyramid in pyramids if pyramid.color is WHITE]
    choices = product({RED, *(pyramid.color for pyramid in colored)}, repeat=len(wild))
    return max(trio_points([*colored, *map(Pyramid, colors, wild)]) for colors in choices)


@game.options
class Options(pk.Options):
    layout: tuple[str, ...] | None = pk.option(
        None, "A fixed deal: six rows like 'R O Y G B P', rank 6 first.", check=read_layout
    )


@game.table
class Island(pk.Table):
    options: Options
    timing = pk.Turns(steps=None)
    board = BOARD
    captured = pk.PerSeat(pk.Bank[Pyramid](label="captures"))
    steps: int = pk.public(0)  # of caps, in this turn

    def setup(self, chance: pk.Chance) -> None:
        if self.options.layout is not None:
            self.board.fill(read_layout(self.options.layout))
        else:
            nests = chance.shuffled(COLORED)
            nests.insert(BOARD.squares.index(chance.choice(MIDDLE)), NESTS["W"])
            self.board.fill(nests)
        self.board.cap(RED)

    def start_turn(self, seat: int) -> None:
        self.steps = 0

    def scores(self) -> list[int]:
        return [points(held) for held in self.captured]

    def caps(self) -> list[Square]:
        return self.board.caps()

    def around(self, origin: Square) -> Sequence[Square]:
        return self.board.neighbors(origin, pk.ORTHOGONAL | pk.DIAGONAL)


class Erupted(pk.Event):
    wording = "{square} erupts"
    square: Square


class Captured(pk.Event):
    wording = "{seat} captures a {pyramid:words} on {square}"
    seat: int
    pyramid: Pyramid
    square: Square


@game.action("{origin}-{target}", says="{seat} moves the cap on {origin} to {target}")
class CapStep(pk.Action):
    """Move a cap one square. If the stack that it leaves erupts, your turn is over."""

    origin: Square = pk.among(Island.caps, "cap", "there is no cap on {origin}", ask="Pick a cap")
    target: Square = pk.among(
        Island.around, "one-square", "{target} is not next to {origin}", ask="Where to?"
    ).but_not(Island.caps, "no-cap", "there is a cap on {target}")

    def apply(self, island: Island, seat: int) -> None:
        flow = island.board.flow(self.origin, self.target)
        island.steps += 1
        if flow:
            island.announce(Erupted(self.origin))
        if flow or island.steps == LONGEST_TURN:
            island.timing.end_turn()
        for square, pyramid in island.board.erupt(self.origin, self.target).items():
            island.captured[seat].add(pyramid)
            island.announce(Captured(seat, pyramid, square))


def on_points(island: Island) -> pk.Verdict:
    return pk.highest(island.scores())


@game.ending("three-whites", after=Captured)
def three_whites(island: Island, seat: int) -> pk.Verdict | None:
    """A player holds all three white pieces."""
    return pk.win(seat) if all(white in island.captured[seat] for white in NESTS["W"]) else None


@game.ending("seven-colors", after=Captured)
def seven_colors(island: Island, seat: int) -> pk.Verdict | None:
    """A player has captured all seven colors."""
    colors = {pyramid.color for pyramid in island.captured[seat]}
    return on_points(island) if colors.issuperset(COLORS) else None


game.move_limit(1000, "The scores decide after this many turns in all.", verdict=on_points)
