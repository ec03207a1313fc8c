"""Logger: walk through the forest as it grows, and fell the trees before the others do."""

from itertools import takewhile
from pathlib import Path
from typing import Literal

import pyramidkit as pk
from pyramidkit import Pyramid, Square

game = pk.Game(
    "logger",
    players=(2, 3, 4),
    summary="Grow a forest and fell it, and send protesters to save it from the others.",
    credits=pk.Credits("Erik Dresner", 2008),
    facts=pk.Facts(
        kind="strategy",
        minutes=(15, 30),
        trios=23,
        equipment=["a board of 5 by 5 squares", "a pawn for each player", "four protesters"],
    ),
    rules=Path(__file__).with_name("rules.md"),
)

BOARD = pk.Grid[Pyramid](5, 5)
MATURE, SAPLING, SEEDLING = pk.trios(pk.GREEN)  # what is on top of such a tree
GROWTH = {SEEDLING: SAPLING, SAPLING: MATURE}
PROTESTER = Pyramid(pk.BLACK, pk.SMALL)
MOST_TREES = 23
ENOUGH_POINTS = 10

Step = Literal["start", "move", "seed", "act", "protest"]


@game.table
class Forest(pk.Table):
    timing = pk.Turns(steps=None)
    board = BOARD
    colors = pk.SeatColors(pk.RED, pk.BLUE, pk.YELLOW, pk.PURPLE)
    hands = pk.PerSeat(pk.Bank[Pyramid](label="hand"))
    nursery = pk.Bank(pk.trios(pk.GREEN) * MOST_TREES, aside=True)
    felled = pk.Tally(aside=True)
    step: Step = pk.public("start", "step")
    seeding: frozenset[Square] = pk.public(frozenset())  # the trees that have yet to seed

    def setup(self, chance: pk.Chance) -> None:
        self.board.put("c3", self.nursery.take(SEEDLING))
        for seat in self.seats:
            self.hands[seat].add(self.logger(seat), *[PROTESTER] * (1 + (len(self.seats) == 2)))

    def start_turn(self, seat: int) -> None:
        self.step = "start" if self.logger(seat) in self.hands[seat] else "move"

    def scores(self) -> list[int]:
        return list(self.felled)

    def logger(self, seat: int) -> Pyramid:
        return Pyramid(self.colors[seat], pk.LARGE)

    def here(self, seat: int) -> Square:
        return self.board.squares_of(self.logger(seat))[0]

    def room_by(self, tree: Square) -> list[Square]:
        return [square for square in self.board.neighbors(tree) if square not in self.board]

    def room(self, seat: int) -> list[Square]:
        return self.room_by(self.here(seat))

    def reach(self, seat: int) -> list[Square]:
        return sorted({end for near in self.room(seat) for end in (near, *self.room_by(near))})

    def is_mature(self, square: Square) -> bool:
        return self.board.get(square) in (MATURE, PROTESTER)

    def unguarded(self) -> list[Square]:
        return self.board.squares_of(MATURE)

    def grow(self, seat: int) -> None:
        board, here = self.board, self.here(seat)
        lined_up = [at for direction in pk.ORTHOGONAL for at in board.ray(here, direction)]
        self.seeding = frozenset(filter(self.is_mature, lined_up))
        for square in lined_up:
            if square in board and board[square] in GROWTH:
                board.put(square, self.nursery.take(GROWTH[board[square]]))
        self.seed_or_act(seat)

    def seed_or_act(self, seat: int) -> None:
        self.seeding = frozenset(filter(self.room_by, self.seeding))
        self.step = "seed" if self.seeding else "act"
        if not self.can(seat):
            self.timing.end_turn()


class Felled(pk.Event):
    wording = "the tree on {square} falls"
    square: Square


def when(*steps: Step) -> pk.Condition:
    refusal = "that is not the next step: move, then seed, then plant, chop or protest"
    return pk.requires("steps", refusal, lambda forest: forest.step in steps)


@game.action("start {square}", when("start"), says="{seat} starts on {square}")
class Start(pk.Action):
    """Put your logger on an empty corner."""

    square: Square = pk.among(
        BOARD.corners, "start", "{square} is no corner", ask="Pick a corner to start on"
    ).but_not(Forest.board, "start", "{square} is taken")

    def apply(self, forest: Forest, seat: int) -> None:
        forest.board.put(self.square, forest.hands[seat].take(forest.logger(seat)))
        forest.timing.end_turn()


@game.action("move to {square}", when("move"), says="{seat} walks to {square}")
class Move(pk.Action):
    """Walk one or two steps over empty squares. The trees in your new rank and file grow."""

    square: Square = pk.among(Forest.reach, "move", "you cannot reach {square}", ask="Walk where?")

    def apply(self, forest: Forest, seat: int) -> None:
        forest.board.move(forest.here(seat), self.square)
        forest.grow(seat)


@game.action("stay", when("move"), says="{seat} stays")
class Stay(pk.Action):
    """Stay where you are. The trees in your rank and file grow."""

    def apply(self, forest: Forest, seat: int) -> None:
        forest.grow(seat)


@game.action("seed {tree}-{square}", when("seed"), says="{seat} seeds {square} from {tree}")
class Seed(pk.Action):
    """Have a mature tree in your rank or file put a seedling beside itself."""

    tree: Square = pk.among(
        lambda forest: sorted(forest.seeding),
        "seed",
        "{tree} is not to seed",
        ask="Pick a tree to seed",
    )
    square: Square = pk.among(
        Forest.room_by, "seed", "{square} is no empty neighbor of {tree}", ask="Seed where?"
    )

    def apply(self, forest: Forest, seat: int) -> None:
        forest.board.put(self.square, forest.nursery.take(SEEDLING))
        forest.seeding -= {self.tree}
        forest.seed_or_act(seat)


@game.action("plant {square}", when("act"), says="{seat} plants a seedling on {square}")
class Plant(pk.Action):
    """Put a seedling beside your logger."""

    square: Square = pk.among(
        Forest.room, "plant", "{square} is no empty neighbor of yours", ask="Plant where?"
    )

    def apply(self, forest: Forest, seat: int) -> None:
        forest.board.put(self.square, forest.nursery.take(SEEDLING))
        forest.timing.end_turn()


@game.action("chop {square}", when("act"), says="{seat} chops the tree on {square}")
class Chop(pk.Action):
    """Fell a mature tree beside your logger, and with it the line of mature trees behind it."""

    square: Square = pk.among(
        Forest.unguarded,
        "chop",
        "{square} has no mature tree without a protester",
        ask="Chop which?",
    ).only(
        lambda forest, seat: forest.board.neighbors(forest.here(seat)), "chop", "that is too far"
    )

    def apply(self, forest: Forest, seat: int) -> None:
        board, here = forest.board, forest.here(seat)
        line = board.ray(here, board.direction(here, self.square))
        for tree in takewhile(forest.is_mature, line):
            for pyramid in board.stack(tree):
                heap = forest.hands[seat] if pyramid is PROTESTER else forest.nursery
                heap.add(board.take(tree, pyramid))
            forest.felled[seat] += 1
            forest.announce(Felled(tree))
        forest.timing.end_turn()


@game.action(
    "protest {square}",
    when("act", "protest"),
    pk.requires("protest", "you have no protester", lambda forest, seat: forest.hands[seat]),
    says="{seat} sends a protester to {square}",
    opens_with="protest",
)
class Protest(pk.Action):
    """Put a protester on any mature tree that has none. You may go on to place another."""

    square: Square = pk.among(
        Forest.unguarded, "protest", "{square} has no mature tree without a protester", ask="Where?"
    )

    def apply(self, forest: Forest, seat: int) -> None:
        forest.board.put(self.square, forest.hands[seat].take(PROTESTER))
        forest.step = "protest"
        if not forest.can(seat, Protest):
            forest.timing.end_turn()


@game.action("end", when("protest"), says="{seat} places no more protesters")
class End(pk.Action):
    """Keep the rest of your protesters."""

    def apply(self, forest: Forest, seat: int) -> None:
        forest.timing.end_turn()


def on_points(forest: Forest) -> pk.Verdict:
    return pk.highest(forest.scores())


@game.ending("ten-trees")
def ten_trees(forest: Forest) -> pk.Verdict | None:
    """A round has ended in which somebody has 10 points."""
    seats = forest.seats_in
    is_new_round = forest.step == "move" and forest.timing.seat == seats[0]
    has_enough = any(forest.felled[seat] >= ENOUGH_POINTS for seat in seats)
    return on_points(forest) if is_new_round and has_enough else None


game.move_limit(1000, "The scores decide after this many turns in all.", verdict=on_points)
