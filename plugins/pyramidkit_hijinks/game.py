"""Hijinks: line up three of a size at home, or push all nine pyramids to the other side."""

from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import Annotated

import pyramidkit as pk
from pyramidkit import Pyramid, Square
from pyramidkit.dice import pyramid_die

game = pk.Game(
    "hijinks",
    players=2,
    summary="Line up three of a size at home, or push all nine pyramids to the other side.",
    credits=pk.Credits("Andrew Looney", note="Published by Looney Labs, first as Pink Hijinks."),
    facts=pk.Facts(
        kind="dice",
        minutes=(2, 10),
        trios=3,
        equipment=["a board of 3 by 3 squares", "the pyramid die"],
    ),
    rules=Path(__file__).with_name("rules.md"),
)

STEP = pk.Step(pk.ORTHOGONAL)
LETTERS = dict(zip(pk.trios(pk.PINK), "SML", strict=True))


class Group(pk.Word):
    """The pyramids that move together, from the bottom up: ``MS``."""

    pattern = "[SML]{1,9}"

    def read(self, text: str) -> str:
        return text.upper()

    def in_words(self, group: str) -> str:
        size = {"S": "small", "M": "medium", "L": "large"}[group[0]]
        return f"a {size} with {len(group) - 1} on top" if group[1:] else f"a {size}"

    def values(self, table: pk.Table) -> list[str]:
        counts = product(range(4), repeat=3)
        return ["L" * large + "M" * medium + "S" * small for large, medium, small in counts][1:]


@game.table
class Field(pk.Table):
    board = pk.Grid[Pyramid](3, 3, territory=lambda file, rank: {0: 0, 2: 1}.get(rank))
    die = pyramid_die()

    def setup(self, chance: pk.Chance) -> None:
        for square in "a2", "b2", "c2":
            for pyramid in reversed(pk.trios(pk.PINK)):
                self.board.put(Square(square), pyramid)

    def start_turn(self, seat: int) -> None:
        self.roll(self.die, seat, then=Field.roll_again_if_stuck)

    def roll_again_if_stuck(self, seat: int, face: str) -> None:
        if not self.can(seat):
            self.start_turn(seat)

    def far_row(self, seat: int) -> Sequence[Square]:
        return self.board.held_by(1 - seat)

    def around(self, origin: Square) -> Sequence[Square]:
        return STEP.targets(self.board, origin)

    def groups(self, origin: Square) -> list[str]:
        stack = "".join(LETTERS[pyramid] for pyramid in self.board.stack(origin))
        return [stack[level:] for level in range(len(stack))]

    def carrier(self, origin: Square, group: str) -> Pyramid:
        return self.board.stack(origin)[-len(group)]

    def is_rolled(self, origin: Square, group: str) -> bool:
        return self.carrier(origin, group).size in self.die.face.allows

    def fits(self, origin: Square, group: str, target: Square) -> bool:
        top = self.board.get(target)
        return top is None or top.size >= self.carrier(origin, group).size

    def home_stacks(self, seat: int) -> list[tuple[Pyramid, ...]]:
        return [self.board.stack(square) for square in self.board.held_by(seat)]


@game.action("{group} {origin}-{target}", says="{seat} moves {group} from {origin} to {target}")
class Move(pk.Action):
    """Move a pyramid of a size that the die shows one square, with all that stands on it."""

    origin: Square = pk.within(
        Field.board, "group", "there is no pyramid on {origin}", ask="Pick a stack"
    ).but_not(Field.far_row, "far-row", "{origin} is in your opponent's home row")
    group: Annotated[str, Group()] = pk.among(
        Field.groups, "group", "the stack on {origin} does not end in {group}", ask="Move which?"
    ).only_if(Field.is_rolled, "the-die", "the die does not show the first size of {group}")
    target: Square = pk.among(
        Field.around, "one-step", "{target} is not beside {origin}", ask="Where to?"
    ).only_if(Field.fits, "stacking", "the top pyramid on {target} is too small")

    def apply(self, field: Field, seat: int) -> None:
        field.board.move(self.origin, self.target, len(self.group))


@game.ending("line", after=Move)
def line(field: Field) -> pk.Verdict | None:
    """A home row holds the three pyramids of one size, one on each square, and nothing else."""
    for seat in field.seats:
        if any(field.home_stacks(seat) == [(pyramid,)] * 3 for pyramid in LETTERS):
            return pk.win(seat)
    return None


@game.ending("flood", after=Move)
def flood(field: Field) -> pk.Verdict | None:
    """All nine pyramids are in the loser's home row."""
    for seat in field.seats:
        if set(field.far_row(seat)) == set(field.board):
            return pk.win(seat)
    return None


game.move_limit(1000, "It is a draw after this many turns in all.")
