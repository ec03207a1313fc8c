"""Volcano: move the caps until a stack erupts, and capture what lands on its own size."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import pyramidkit as pk
from pyramidkit import BLUE, CLEAR, CYAN, GREEN, ORANGE, PURPLE, RED, YELLOW, Pyramid, Square
from pyramidkit.boards import Volcanoes
from pyramidkit.pyramids import count_one_color_trios, count_trios, trio_points

game = pk.Game(
    "volcano",
    players=range(2, 7),
    summary="Make the stacks erupt, and capture the pieces that land on their own size.",
    credits=pk.Credits("Kristin Looney", 2000, "Published by Looney Labs."),
    facts=pk.Facts(
        kind="strategy",
        minutes=(20, 40),
        trios=3,
        colors=8,
        equipment=["six caps, such as small black pyramids", "a board of 5 by 5 squares"],
    ),
    rules=Path(__file__).with_name("rules.md"),
)

BOARD = Volcanoes(5, 5)
SLOPES = [square for square in BOARD.squares if square != "c3"]
COLORS = RED, ORANGE, YELLOW, GREEN, CYAN, BLUE, PURPLE, CLEAR
NESTS = {color.letter: pk.trios(color) for color in COLORS}
DEALS = {"arcade": [*NESTS.values()] * 3, "caldera": [NESTS[letter] for letter in "RYGB"] * 6}
CLASSIC = "GGGYR", "GYYRB", "GYRBP", "YRBBP", "RBPPP"
LONGEST_TURN = 100  # cap steps


def color_of(nest: Sequence[Pyramid]) -> pk.Color:
    return nest[0].color


def read_layout(rows: Sequence[str]) -> dict[Square, Sequence[Pyramid]]:
    return BOARD.read(rows, NESTS, items=DEALS["arcade"], places=SLOPES, apart=color_of)


@game.options
class Options(pk.Options):
    variant: Literal["arcade", "classic", "caldera"] = pk.option("arcade", "Which rules to play.")
    layout: tuple[str, ...] | None = pk.option(
        None, "A fixed arcade deal: five rows like 'G R . C P', rank 5 first.", check=read_layout
    )


@game.table
class Island(pk.Table):
    options: Options
    timing = pk.Turns(steps=None)
    board = BOARD
    captured = pk.PerSeat(pk.Bank[Pyramid](label="captures"))
    powered = pk.Flags(label="power play made")
    steps: int = pk.public(0)  # of caps, in this turn

    def setup(self, chance: pk.Chance) -> None:
        board, layout, variant = self.board, self.options.layout, self.options.variant
        if layout is not None:
            if variant != "arcade":
                raise pk.BadInput(f"a layout is for arcade, and not for {variant}", "bad-option")
            board.fill(read_layout(layout))
        elif variant == "classic":
            board.fill(board.read(CLASSIC, NESTS))
        else:
            board.scatter(chance, DEALS[variant], places=SLOPES, apart=color_of)
        board.cap(RED, ORANGE)

    def start_turn(self, seat: int) -> None:
        self.powered.clear()
        self.steps = 0

    def scores(self) -> list[int] | None:
        return [trio_points(held) for held in self.captured] if self.is_classic() else None

    def is_classic(self) -> bool:
        return self.options.variant == "classic"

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


@game.action(
    "{pyramid}@{square}",
    pk.requires("classic", "classic has no power play", lambda island: not island.is_classic()),
    pk.requires("once-a-turn", "you have made your power play", lambda island: not island.powered),
    says="{seat} puts a {pyramid} back on {square}",
)
class PowerPlay(pk.Action):
    """Once in a turn, put a piece that you have captured on any square with no cap."""

    pyramid: Pyramid = pk.within(
        Island.captured, "power-play", "you hold no {pyramid}", ask="Pick a piece to put back"
    )
    square: Square = pk.among(
        BOARD.squares, "power-play", "there is no square {square}", ask="Put it where?"
    ).but_not(Island.caps, "no-cap", "there is a cap on {square}")

    def apply(self, island: Island, seat: int) -> None:
        island.board.put(self.square, island.captured[seat].take(self.pyramid))
        island.powered.add(seat)


def on_points(island: Island) -> pk.Verdict:
    scores = island.scores()
    return pk.draw() if scores is None else pk.highest(scores)


@game.ending("three-trios", after=Captured)
def three_trios(island: Island, seat: int) -> pk.Verdict | None:
    """A player holds three one-color trios."""
    has_won = not island.is_classic() and count_one_color_trios(island.captured[seat]) >= 3
    return pk.win(seat) if has_won else None


@game.ending("five-trios", after=Captured)
def five_trios(island: Island, seat: int) -> pk.Verdict | None:
    """A player holds five trios."""
    has_won = island.options.variant == "arcade" and count_trios(island.captured[seat]) >= 5
    return pk.win(seat) if has_won else None


@game.ending("five-colors", after=Captured)
def five_colors(island: Island, seat: int) -> pk.Verdict | None:
    """A player has captured all five colors."""
    colors = {pyramid.color for pyramid in island.captured[seat]}
    return on_points(island) if island.is_classic() and len(colors) == 5 else None


game.move_limit(1000, "The match ends after this many turns in all.", verdict=on_points)
