from collections import Counter

import pytest

import pyramidkit as pk
from pyramidkit.testing import Scenario
from tests.benchmarks.opponents import named, results
from tests.plugins.playing import stacks, taps

LAYOUT = ["R O Y G B P", "L R O Y G B", "P L W O Y G", "B P L R O Y", "G B P L R O", "Y G B P L R"]


def holding(*captures, layout=LAYOUT, **options):
    zones = {f"captured.{seat}": held for seat, held in enumerate(captures)}
    players = max(len(captures), 2)
    return Scenario("mega-volcano", players=players, position=zones, layout=layout, **options)


def test_the_first_steps():
    assert [holding().sequences(length) for length in (1, 2, 3)] == [24, 592, 14_795]


def test_an_eruption():
    played = holding().play("a6-b6")
    assert list(map(str, played.table.captured[0])) == ["R3"]
    assert {"c6=Y1+Y2+Y3", "d6=G1+G2+G3+R2", "e6=B1+B2+B3+R1"} <= stacks(played)
    assert played.match.active_seats == (1,)


def test_refusals():
    played = holding("R3")
    assert [played.refusal(each) for each in ("b6-c6", "a6-c6", "a6-b5", "R3@c3")] == [
        *("cap", "one-square", "no-cap", "unreadable")
    ]


def test_a_deal_has_white_in_the_middle_and_caps_on_red():
    middles = set()
    for seed in range(50):
        board = pk.new_match("mega-volcano", seed=seed).table.board
        nests = {square: board.stack(square)[0].color for square in board.squares}
        assert Counter(c.letter for c in nests.values()) == dict.fromkeys("ROYGBPL", 5) | {"W": 1}
        assert board.caps() == [square for square in nests if nests[square] is pk.RED]
        middles |= {square for square in nests if nests[square] is pk.WHITE}
    assert middles == {"c3", "c4", "d3", "d4"}


@pytest.mark.parametrize("first", ["W O Y G B P", "R R Y G B P", "R O Y G B .", "R O Y G B C", "R"])
def test_a_layout_that_will_not_do(first):
    with pytest.raises(pk.BadInput, match="layout"):
        holding(layout=[first, *LAYOUT[1:]])


@pytest.mark.parametrize(
    ("held", "score"),
    [
        ("R1 R2 W3 G1 B2 B3 Y3", 13),
        ("W1 W2 G3 B3", 8),
        ("W1 R2 G3", 5),
        ("W1 R2 R3 G1 W2 G3", 14),
        ("W1 W2 W3", 7),
        ("W1 W2 W3 R1 R2 G2 G3 B1 B3", 21),
    ],
)
def test_white_is_wild_in_scoring(held, score):
    assert holding(held).table.scores() == [score, 0]


def test_white_is_no_seventh_color():
    assert holding("O1 Y1 G1 B1 P1 W1").play("a6-b6").outcome is None
    assert holding("R1 O1 Y1 G1 B1 P1 W1 L2").table.scores()[0] == 8


@pytest.mark.parametrize(
    ("theirs", "winners"), [("", (0,)), ("G1 G2 G3", (0, 2)), ("G1 G2 G3 B1", (2,))]
)
def test_the_scores_decide_once_somebody_has_seven_colors(theirs, winners):
    outcome = holding("O1 Y1 G1 B1 P1 L1", "", theirs).play("a6-b6").outcome
    assert (outcome.reason, outcome.winners) == ("seven-colors", winners)


def test_three_whites_win_whatever_the_scores():
    played = holding("W1 W2 R1 O1 Y1 G1 B1 P1 L1", "G1 G2 G3 B1 B2 B3")
    played.table.board.put("a6", pk.Pyramid(pk.WHITE, pk.LARGE), 3)
    outcome = played.play("a6-b6").outcome
    assert (outcome.reason, outcome.winners, outcome.scores[1]) == ("three-whites", (0,), 14)


def test_a_turn_ends_after_100_steps_and_the_match_at_the_move_limit():
    played = Scenario("mega-volcano", position={"board": {"a1": "K1"}}, move_limit=1)
    assert played.play(*["a1-a2", "a2-a1"] * 49, "a1-a2").outcome is None
    assert played.play("a2-a1").outcome.reason == "move-limit"


def test_a_step_is_two_taps():
    assert taps(holding())["a6-b6"] == ("a6", "b6")


def test_the_bot_beats_random():
    assert results("mega-volcano", named("default", iterations=3), named("random"), 4) == {"win": 4}
