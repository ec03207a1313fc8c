import random

import pytest

from pyramidkit.testing import Scenario
from tests.plugins.playing import board, stacks, taps


def stacking(pieces):
    return Scenario(
        "pylon", position={"board": board(pieces)}, arrange=lambda t: t.timing.begin("stacking")
    )


def test_the_first_moves():
    assert [Scenario("pylon").sequences(length) for length in (1, 2)] == [90, 90 * 87]


def test_refusals_while_placing():
    played = Scenario("pylon").play(*(f"1{file}{rank}" for file in "ab" for rank in range(1, 6)))
    assert played.refusal("1c1") == "own-pyramid"
    assert played.refusal("2a1") == played.refusal("2g1") == "empty-square"
    assert played.refusal("a1-a2") == "phase"
    assert played.refusal("4c1") == played.refusal("pass") == "unreadable"


@pytest.mark.parametrize("seed", range(3))
def test_whoever_places_last_stacks_first_and_the_scores_total_30(seed):
    played, luck = Scenario("pylon"), random.Random(seed)
    for turn in range(30):
        played.play(f"{turn % 2}: {luck.choice(played.legal())}")
    assert (played.match.active_seats, played.table.scores()) == ((1,), [15, 15])
    while played.outcome is None:
        assert sum(played.play(luck.choice(played.legal())).table.scores()) == 30
    assert 31 <= played.match.steps <= 59


def test_a_stack_moves_whole_and_counts_for_its_top():
    played = stacking("a1=R2+B1 b1=B3+B2 a2=R1")
    assert sorted(played.legal()) == ["a1-b1", "a2-a1"]
    assert played.refusal("b1-a1") == played.refusal("a1-a2") == "fits"
    assert stacks(played.play("a1-b1")) == {"b1=B3+B2+R2+B1", "a2=R1"}
    assert (played.outcome.scores, played.outcome.winners) == ((1, 4), (1,))


def test_a_stack_goes_only_onto_a_neighbor():
    played = stacking("a1=R1 b2=B3 c1=B3 f1=B3 e5=R1 f5=R1")
    assert {played.refusal(f"a1-{at}") for at in ("b2", "c1", "f1", "b1", "a1")} == {"neighbor"}
    assert played.refusal("b1-c1") == "whole-stack"


def test_level_scores_are_a_draw():
    outcome = stacking("a1=R1 b1=B1 f5=R3+B3").play("a1-b1").outcome
    assert (outcome.reason, outcome.results) == ("no-moves", ("draw", "draw"))


def test_each_action_is_two_taps():
    assert taps(Scenario("pylon"))["2c3"] == ("R2", "c3")
    assert taps(stacking("a1=R1 b1=B2")) == {"a1-b1": ("a1", "b1")}
