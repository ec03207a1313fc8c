import random

import pytest

import pyramidkit as pk
from pyramidkit.testing import Scenario

SIZES = {"P": 1, "D": 2, "Q": 3}


def position(pieces, scores=(0, 0), **options):
    """A match with pieces written like "Qa1 Pb7"."""

    def arrange(mars):
        mars.board.fill({each[1:]: pk.Pyramid(pk.RED, SIZES[each[0]]) for each in pieces.split()})
        for captured, score in zip(mars.captured, scores, strict=True):
            captured.add(*[pk.Pyramid(pk.RED, 1)] * score)

    return Scenario("martian-chess", arrange=arrange, **options)


def sequences(match, depth):
    """How many ways there are to make so many moves, with the clock never called."""
    if not match.active_seats:
        return 0
    (seat,) = match.active_seats
    moves = [action for action in match.legal_actions(seat) if not str(action).endswith("*")]
    if depth == 1:
        return len(moves)
    total = 0
    for move in moves:
        twin = match.copy()
        twin.play(seat, move)
        total += sequences(twin, depth - 1)
    return total


@pytest.mark.parametrize(("depth", "count"), [(1, 10), (2, 104), (3, 1328), (4, 17428)])
def test_move_tree_counts(depth, count):
    assert sequences(pk.new_match("martian-chess"), depth) == count


def test_the_opening_moves():
    moves = "b1-a1 b2-a1 b2-a3 b3-a2 b3-a4 b3-c4 c3-b4 c3-d4 d3-d4 d3-d5"
    assert sorted(Scenario("martian-chess").legal()) == sorted(
        move + call for move in moves.split() for call in ("", "*")
    )


def test_a_capture_scores_and_hands_over_the_piece():
    match = position("Dd3 Pa1 Qd5 Pa8").play("d3xd5")
    assert match.match.view(None).scores == (3, 0)
    assert match.refusal("d5-d6") is None


def test_refusals():
    match = position("Qa1 Pa3 Dd4 Pb2 Pd5 Pa8")
    assert match.refusal("a8-b7") == match.refusal("c1-c2") == "own-zone"
    assert match.refusal("a1-a4") == match.refusal("d4-d6") == "movement"
    assert match.refusal("d4-d5") == match.refusal("a1-a3") == "plain-move"
    assert match.refusal("a1xa3") == match.refusal("d4xd3") == "capture"
    assert match.refusal("a1+a3") == match.refusal("d4+d5") == "promotion"
    assert match.refusal("b2+a3") == "promotion"  # the zone has a drone


@pytest.mark.parametrize(
    ("pieces", "move", "made"),
    [("Pa1 Pb2 Qd1", "a1+b2", 2), ("Pa1 Db2", "a1+b2", 3), ("Db1 Pb2", "b1+b2", 3)],
)
def test_field_promotion(pieces, move, made):
    match = position(f"{pieces} Qa8 Db8").play(move)
    assert (match.table.board["b2"].size, match.table.board.get(move[:2])) == (made, None)
    assert match.match.view(None).scores == (0, 0)


def test_no_queen_is_made_beside_a_queen_and_drones_do_not_merge():
    assert position("Pa1 Db2 Qd1 Pa8").refusal("a1+b2") == "promotion"
    assert position("Db1 Db2 Pa8").refusal("b1+b2") == "promotion"


def test_the_sign_may_be_left_to_the_referee():
    match = position("Dd3 Pa1 Qd5 Pa8").match
    assert str(match.play(0, "D3 d5")) == "d3xd5"


@pytest.mark.parametrize("move", ["d3-d5", "d3xd5"])
def test_no_undoing(move):
    match = position("Qd3 Pa1 Pa8" + " Pd5" * ("x" in move)).play(move)
    assert match.refusal("d5-d3") == "no-undoing"
    assert match.refusal("d5-d2") is match.refusal("d5-d4") is None
    assert match.play("a8-b7", "a1-b2").refusal("d5-d3") is None


@pytest.mark.parametrize(("scores", "winner"), [((0, 0), 0), ((0, 1), 0), ((0, 2), 1)])
def test_an_empty_zone_ends_it_and_the_mover_wins_a_tie(scores, winner):
    outcome = position("Dd4 Pd5", scores).play("d4xd5").outcome
    assert (outcome.reason, outcome.winners) == ("empty-zone", (winner,))
    assert outcome.scores == (1, scores[1])


SHUFFLE = ["a8-b7", "b2-a1", "b7-a8", "a1-b2"] * 2


def test_the_clock_ends_it_on_the_seventh_quiet_move():
    match = position("Pa1 Pa8").play("a1-b2*", *SHUFFLE[:6])
    assert (match.outcome, match.refusal("b7-a8*")) == (None, "clock")
    assert match.play("b7-a8").outcome.results == ("draw", "draw")


def test_a_capture_resets_the_clock_but_leaves_it_running():
    match = position("Pa1 Dd4 Pd5 Pa8").play("a1-b2*", *SHUFFLE[:5], "d4xd5", "b7-a8")
    assert match.play("b2-a1", "a8-b7", "a1-b2", "b7-a8", "b2-a1").outcome is None
    outcome = match.play("a8-b7").outcome
    assert (outcome.reason, outcome.winners) == ("deadlock", (0,))


def test_a_seventh_move_that_empties_a_zone_takes_that_tie_rule():
    moves = ["a8-b7", "b2-a1", "b7-c6", "a1-b2", "c6-b5", "b2-a1", "b5-a4"]
    outcome = position("Pa1 Pa8").play("a1-b2*", *moves).outcome
    assert (outcome.reason, outcome.winners) == ("empty-zone", (1,))


def test_scores_and_board_always_total_36():
    choose = random.Random(1).choice
    for _ in range(5):
        match = pk.new_match("martian-chess")
        while match.active_seats:
            (seat,) = match.active_seats
            match.play(seat, choose([each for each in match.legal_actions(seat) if not each.call]))
            assert sum(match.table.scores()) + pk.pips(match.table.board.pieces()) == 36
