"""Twin Win: move any pyramid, until a stack matches one of your two secret goals."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

import pyramidkit as pk
from pyramidkit import Pyramid, Square
from pyramidkit.cards import Deck

game = pk.Game(
    "twin-win",
    players=(2, 3),
    summary="Move any pyramid, until a stack matches one of your two secret goals.",
    credits=pk.Credits("Andrew Looney", 2007, "Published by Looney Labs."),
    facts=pk.Facts(
        kind="bluffing",
        minutes=(5, 15),
        trios=1,
        colors=5,
        equipment=[
            "a board of 3 by 3 squares, with arrows",
            "ten goal cards: a tree and a nest for each color",
        ],
    ),
    rules=Path(__file__).with_name("rules.md"),
)

COLORS = (pk.RED, pk.YELLOW, pk.GREEN, pk.CYAN, pk.PURPLE)
STARTS = ("a3", "c3", "b2", "a1", "c1")
CORNERS = {"a1": "a2", "a3": "b3", "c3": "c2", "c1": "b1"}
SIDES = {"a2": "a3 b2", "b3": "c3 b2", "c2": "c1 b2", "b1": "a1 b2"}
BOARD = pk.Grid[Pyramid](3, 3, exits=CORNERS | SIDES | {"b2": "a2 b3 c2 b1"})


class Goal(pk.Card):
    @property
    def name(self) -> str:
        return f"{self.pictured[0].color} {self.text.partition('-')[2]}"


GOALS = [
    Goal(f"{color.letter}-{shape}", "goal", tuple(pk.trios(color)[::order]))
    for color in COLORS
    for shape, order in (("tree", -1), ("nest", 1))
]


@game.table
class Wheel(pk.Table):
    timing = pk.Turns(steps=2)
    board = BOARD
    hands = pk.Hands[Goal](label="goals")
    deck = Deck[Goal]()
    memory = pk.Memory(on_screen=False)

    def box(self) -> Iterable[pk.Piece]:
        return [*pk.trios(*COLORS), *GOALS]

    def setup(self, chance: pk.Chance) -> None:
        for square, colors in zip(STARTS, mixed_colors(chance), strict=True):
            for color, size in zip(colors, reversed(pk.SIZES), strict=True):
                self.board.put(Square(square), Pyramid(color, size))
        self.deck.add(*chance.shuffled(GOALS))
        self.deal(self.deck, *self.hands, count=2)

    def exits(self, origin: Square) -> Sequence[Square]:
        return self.board.neighbors(origin)

    def is_met(self, goal: Goal) -> bool:
        stacks = map(self.board.stack, self.board)
        return any(s[i : i + 3] == goal.pictured for s in stacks for i in range(len(s) - 2))

    def could_hold(self, zone: pk.Zone, piece: Goal) -> bool:
        """Whoever held a goal that is met would have won."""
        return zone.owner not in self.seats_in or not self.is_met(piece)


def mixed_colors(chance: pk.Chance) -> list[tuple[pk.Color, ...]]:
    """Three different colors for each stack. Dealing afresh keeps all setups equally likely."""
    while True:
        stacks = list(zip(*(chance.shuffled(COLORS) for _ in pk.SIZES), strict=True))
        if all(len(set(colors)) == len(colors) for colors in stacks):
            return stacks


@game.action(
    "{origin}-{target}",
    says="{seat} moves a pyramid from {origin} to {target}",
    seen_by=pk.EVERYONE,
)
class Move(pk.Action):
    """Move the top pyramid of any stack one step: clockwise, or to or from the center."""

    origin: Square = pk.within(
        Wheel.board, "top-pyramid", "there is no pyramid on {origin}", ask="Pick a stack"
    )
    target: Square = pk.among(
        Wheel.exits, "arrows", "no arrow leads from {origin} to {target}", ask="Where to?"
    )

    def apply(self, wheel: Wheel, seat: int) -> None:
        wheel.board.move(self.origin, self.target)


@game.action(
    "trade {goal}",
    says="{seat} trades the {goal}",
    seen_by=pk.OWNER,
    others_see="{seat} trades a goal",
    button="trade",
)
class Trade(pk.Action):
    """Put one of your goals under the deck, and draw the top one."""

    goal: Annotated[Goal, pk.OneOf(*GOALS)] = pk.within(
        Wheel.hands, "own-goal", "you do not hold {goal}", ask="Pick a goal to trade"
    )

    def apply(self, wheel: Wheel, seat: int) -> None:
        wheel.deck.put_under(wheel.hands[seat].take(self.goal))
        wheel.deal(wheel.deck, wheel.hands[seat])


@game.ending("goal-met")
def goal_met(wheel: Wheel) -> pk.Verdict | None:
    """A stack holds one of a player's goals."""
    for seat in wheel.seats_in:
        if any(map(wheel.is_met, wheel.hands[seat])):
            wheel.hands[seat].seen_by = pk.EVERYONE
            return pk.win(seat)
    return None


game.move_limit(1000, "It is a draw after this many turns in all.")
