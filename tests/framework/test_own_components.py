"""A zone, a movement rule and an arbiter as a stranger's package would write them."""

import dataclasses
import functools
from collections import deque

import pytest

import pyramidkit as pk
from pyramidkit.testing import Scenario, check

PYRAMIDS = pk.trios(pk.RED, pk.BLUE)


class Chute(pk.Zone):
    """Pieces come out in the order that they went in. It says nothing of who may look."""

    def __init__(self):
        super().__init__()
        self.queue = []

    def pieces(self):
        return self.queue

    def exchange(self, swap):
        self.queue = [swap(piece) for piece in self.queue]

    def describe(self):
        return "a chute"


class Snake(pk.Arbiter):
    """Turns go 0, 1, 1, 0, and so on."""

    def active(self, table):
        return ([*table.seats, *reversed(table.seats)][self.moves % (2 * len(table.seats))],)

    def submit(self, table, seat, action):
        action.apply(table, seat)
        self.moves += 1

    def data(self):
        return self.moves

    def describe(self):
        return "a snake draft"


game = pk.Game("chute")


@game.table
class Draft(pk.Table):
    timing = Snake()
    chute = Chute()
    taken = pk.PerSeat(pk.Row())

    def box(self):
        return PYRAMIDS

    def setup(self, chance):
        self.chute.queue = chance.shuffled(PYRAMIDS)

    def scores(self):
        return [pk.pips(row) for row in self.taken]


@game.action("take")
class Take(pk.Action):
    def apply(self, table, seat):
        table.taken[seat].add(table.chute.queue.pop(0))


@game.ending("empty")
def empty(table):
    return None if table.chute.queue else pk.highest(table.scores())


def test_the_arbiter_decides_who_acts():
    match = Scenario(game).play(*["take"] * 6).match
    assert [step.seat for step in match.history(None)] == [0, 1, 1, 0, 0, 1]
    assert sum(match.outcome.scores) == 12


def test_the_zone_is_secret_unless_it_says_otherwise_and_has_a_picture():
    view = Scenario(game).play("take").match.view(0)
    assert view.to_dict()["table"]["chute"] == ["?"] * 5
    assert [spot.stack[0].shape for spot in view.scene().areas[0].spots] == ["hidden"] * 5


def test_the_game_passes_the_conformance_kit():
    assert {"copies", "pieces", "scenes", "secrets"} <= set(check(game, matches=3).passed)


def test_a_subclass_with_more_state_is_copied_whole():
    class Noted(pk.Row):
        def __init__(self):
            super().__init__()
            self.notes = {"seen": []}

    row = Noted()
    row.copy().notes["seen"].append(1)
    assert row.notes == {"seen": []}


def test_part_of_a_stack_moves_in_its_order():
    board = pk.Grid(2, 1)
    for pyramid in PYRAMIDS[:3]:
        board.put("a1", pyramid)
    board.move("a1", "b1", 2)
    assert (board.stack("a1"), board.stack("b1")) == (tuple(PYRAMIDS[:1]), tuple(PYRAMIDS[1:3]))


class Wrap(pk.Movement):
    def targets(self, board, origin):
        return [board.squares[0]]

    def describe(self):
        return "to the first square"


@pytest.mark.parametrize(
    ("rule", "targets"),
    [
        (pk.Slide(pk.ORTHOGONAL), "a2 a3 a4 b1 c1"),
        (pk.Slide(pk.ORTHOGONAL, blocked=True), "a2 b1 c1"),
        (pk.Step(pk.ORTHOGONAL, exactly=2, blocked=True), "c1"),
        (pk.Step(pk.DIAGONAL) | Wrap() | pk.Leap(pk.KNIGHT), "a4 b2 b3 c2"),
    ],
)
def test_movement_rules_combine(rule, targets):
    board = pk.Grid(3, 4)
    board.fill({"a1": PYRAMIDS[0], "a2": PYRAMIDS[1]})
    for each in (rule, pk.ByColor({pk.RED: rule})):
        assert sorted(each.targets(board, "a1")) == targets.split()


@dataclasses.dataclass
class Score:
    points: int = 0


@pytest.mark.parametrize("base", [pk.Tally, pk.Bank, pk.Turns, functools.partial(pk.Grid, 1, 1)])
def test_a_copy_shares_no_dataclass_and_no_list_in_a_tuple(base):
    class Own(getattr(base, "func", base)):
        pass

    original = Own(*getattr(base, "args", ()))
    original.score, original.lists, original.queue = Score(), ([], []), deque([[1]])
    twin = original.copy()
    twin.score.points = 1
    twin.lists[0].append(1)
    twin.queue[0].append(2)
    assert (original.score, original.lists, original.queue) == (Score(), ([], []), deque([[1]]))


def test_a_subclass_of_a_grid_shares_what_a_grid_shares():
    class Own(pk.Grid):
        pass

    def shared(grid):
        return {name for name, value in vars(grid.copy()).items() if value is vars(grid)[name]}

    assert shared(Own(8, 8)) == shared(pk.Grid(8, 8))
