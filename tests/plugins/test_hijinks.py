from collections import Counter

import pytest

import pyramidkit as pk
from pyramidkit.testing import Scenario
from pyramidkit_hijinks.game import flood, line
from tests.benchmarks.opponents import named, results

FACES = ("S", "M", "L", "SM", "SL", "ML")
START = "a2=LMS b2=LMS c2=LMS"
MIDDLE = "a3=S b3=SS a2=LMM b2=L c1=LM"


def position(stacks, *rolls, seat=0):
    def pyramids(stack):
        return " ".join(f"I{'SML'.index(size) + 1}" for size in stack)

    def arrange(field):
        field.timing.seat = seat

    board = {each[:2]: pyramids(each[3:]) for each in stacks.split()}
    return Scenario("hijinks", position={"board": board}, arrange=arrange, rolls=rolls)


def played(*moves):
    return Scenario("hijinks", rolls=[move[0] for move in moves]).play(*moves)


@pytest.mark.parametrize(
    ("stacks", "seat", "counts"),
    [
        (START, 0, [10, 6, 6, 16, 16, 12]),
        (START, 1, [10, 6, 6, 16, 16, 12]),
        (MIDDLE, 0, [None, 6, 6, 6, 6, 12]),
        (MIDDLE, 1, [8, 4, 4, 12, 12, 8]),
    ],
)
def test_the_moves_for_each_face(stacks, seat, counts):
    rolled = ((face, position(stacks, face, "L", seat=seat)) for face in FACES)
    assert [len(m.legal()) if m.table.die.face == face else None for face, m in rolled] == counts


def test_a_roll_that_allows_no_move_is_repeated():
    match = position(MIDDLE, "S", "S", "M")
    assert match.events() == [f"seat 0 rolls {size}" for size in ("small", "small", "medium")]


def after_any_move(field, seat):
    for face in field.die.faces[:3]:
        field.die.settle(face)
        for move in field.legal_actions(seat):
            move.apply(moved := field.copy(), seat)
            yield moved


def test_the_move_sequences_and_the_positions_that_they_end_in():
    level, counts = [(Scenario("hijinks").table, 1)], []
    for seat in 0, 1, 0, 1:
        fields, ways = {}, Counter()
        for field, count in level:
            for moved in () if line(field) or flood(field) else after_any_move(field, seat):
                board = tuple(map(moved.board.stack, moved.board.squares))
                fields[board] = moved
                ways[board] += count
        level = [(fields[board], count) for board, count in ways.items()]
        counts.append((ways.total(), len(ways)))
    assert counts == [(22, 22), (458, 291), (8511, 3055), (143_021, 23_238)]


@pytest.mark.parametrize(
    ("moves", "winner", "reason"),
    [
        ("S a2-a1, M a2-a3, S b2-b1, M b2-b3, S c2-c1", 0, "line"),
        ("LMS a2-a3, LMS b2-b3, LMS c2-c3", 0, "flood"),
        ("S a2-a3, S b2-b3, S c2-c3", 1, "line"),
        ("LMS a2-a1, LMS b2-b1, LMS c2-c1", 1, "flood"),
    ],
)
def test_endings(moves, winner, reason):
    outcome = played(*moves.split(", ")).outcome
    assert (outcome.winners, outcome.reason) == ((winner,), reason)


@pytest.mark.parametrize(
    ("stacks", "move"),
    [("a1=S b1=S c1=M c2=LS a2=LLMM", "S c2-c1"), ("a1=SS b2=LS a2=LLMMM", "S b2-b1")],
)
def test_a_line_fills_the_row_and_has_nothing_else(stacks, move):
    assert position(stacks, "S").play(move).outcome is None


def test_the_group_says_where_a_stack_is_split():
    for move, left in ("M a2-a1", 2), ("mm a2-a1", 1):
        board = position(MIDDLE, "M").play(move).table.board
        assert (len(board.stack("a2")), len(board.stack("a1"))) == (left, 3 - left)


def test_a_move_in_words_and_in_taps():
    choices = {each.text: each for each in position(START, "SM").match.view(0).scene().choices}
    assert choices["MS a2-a1"].picks == ("a2", "a medium with 1 on top", "a1")
    assert choices["MS a2-a1"].words == "seat 0 moves a medium with 1 on top from a2 to a1"
    assert choices["S a2-a1"].words == "seat 0 moves a small from a2 to a1"


@pytest.mark.parametrize(
    ("action", "code"),
    [
        ("M a1-b1", "group"),
        ("MS a2-a1", "group"),
        ("S a3-a2", "far-row"),
        ("S a3-b3", "far-row"),
        ("LMM a2-a1", "the-die"),
        ("M a2-b1", "one-step"),
        ("M c1-a1", "one-step"),
        ("M a2-a3", "stacking"),
        ("1: S a3-a2", "not-your-turn"),
    ],
)
def test_refusals(action, code):
    assert position(MIDDLE, "SM").refusal(action) == code


def test_leaving_loses():
    assert Scenario("hijinks").leave(0).outcome.results == ("loss", "win")


def test_the_bot_completes_its_line():
    view = position("a1=S b1=S c2=LMS a2=LM b2=LM", "SM").match.view(0)
    assert str(pk.new_bot(seed=1, iterations=5).choose(view)) == "S c2-c1"


def test_the_bot_beats_random():
    assert results("hijinks", named("default", iterations=15), named("random"), 6)["win"] >= 5
