import pytest

from pyramidkit.testing import Scenario
from tests.plugins.playing import board, choices_before_each, stacks, taps

TREES = {"1": "G3", "2": "G3+G2", "3": "G3+G2+G1", "P": "G3+G2+G1+K1"}


def spelled(pieces):
    """A tree is its stage, or ``P`` with a protester; the loggers are ``R3``, ``B3`` and ``Y3``."""
    pairs = (each.split("=") for each in pieces.split())
    return {f"{at}={TREES.get(what, what)}" for at, what in pairs}


def position(pieces, protesters=0, scores=(0, 0), **options):
    def arrange(forest):
        for seat, score in enumerate(scores):
            forest.felled[seat] = score

    zones = {f"hands.{seat}": "K1 " * protesters for seat in range(len(scores))}
    zones["board"] = board(" ".join(spelled(pieces)))
    return Scenario("logger", players=len(scores), position=zones, arrange=arrange, **options)


def test_the_first_moves():
    counts = [Scenario("logger").sequences(length) for length in range(1, 8)]
    assert counts == [4, 12, 72, 216, 1_256, 3_792, 23_856]


def test_the_sample_opening():
    opening = (
        "start a1/start e5/move to c1/plant b1/move to c5/protest c3/"
        "move to c2/seed c3-d3/plant d2/move to d4/plant c4"
    )
    played = Scenario("logger")
    assert choices_before_each(played, *opening.split("/")) == [4, 3, 6, 3, 6, 4, 6, 3, 3, 8, 3]
    assert stacks(played) == spelled("c2=R3 d4=B3 c3=P d2=2 d3=2 b1=1 c4=1")


@pytest.mark.parametrize(("players", "protesters"), [(2, 2), (3, 1), (4, 1)])
def test_the_protesters_that_each_starts_with(players, protesters):
    hands = Scenario("logger", players=players).table.hands
    assert [list(map(str, hand)).count("K1") for hand in hands] == [protesters] * players


def test_refusals():
    played = Scenario("logger").play("start a1")
    assert played.refusal("start a1") == played.refusal("start b2") == "start"
    played = position("a1=R3 e5=B3 b1=1 a3=3 c2=3")
    assert {played.refusal(f"move to {at}") for at in ("a1", "c1", "a3", "b3")} == {"move"}
    assert played.refusal("plant a2") == played.refusal("end") == "steps"
    played.play("stay")
    assert played.refusal("plant a2") == "steps"
    assert played.refusal("seed c2-c3") == played.refusal("seed a3-b4") == "seed"
    played.play("seed a3-a4")
    assert played.refusal("plant b2") == played.refusal("plant b1") == "plant"
    assert played.refusal("chop b1") == played.refusal("chop a3") == "chop"
    assert played.refusal("protest a3") == "protest"


def test_only_a_tree_that_was_mature_seeds_and_its_seedling_does_not_grow():
    played = position("a1=R3 c1=B3 d1=2 e1=1 a4=P b2=1").play("stay")
    assert sorted(played.legal()) == ["seed a4-a3", "seed a4-a5", "seed a4-b4"]
    assert stacks(played.play("seed a4-a3")) == spelled("a1=R3 c1=B3 d1=3 e1=2 a4=P a3=1 b2=1")


def test_one_tree_may_use_up_the_room_of_another():
    played = position("a1=R3 e5=B3 c1=3 e1=3 e2=1").play("stay", "seed c1-d1")
    assert sorted(played.legal()) == ["plant a2", "plant b1"]


@pytest.mark.parametrize(
    ("line", "left", "score", "protesters"),
    [
        ("c1=P d1=3 e1=P", "", 4, 2),
        ("c1=3 d1=1 e1=3", "d1=2 e1=3", 2, 0),
        ("c1=B3 d1=3", "c1=B3 d1=3", 1, 0),
    ],
)
def test_a_tree_fells_the_line_behind_it(line, left, score, protesters):
    rest = "a1=R3 b2=1 c2=1 d2=1 e2=1" + " e1=1" * ("e1" not in line)
    played = position(f"{rest} b1=2 {line}").play("stay", "chop b1")
    assert {each for each in stacks(played) if each[:2] in line + " b1"} == spelled(left)
    assert (played.table.scores(), len(played.table.hands[0])) == ([score, 0], protesters)


def test_a_protester_stops_a_chop_and_a_turn_with_nothing_to_do_ends():
    played = position("a1=R3 a2=B3 b1=P b2=1 c1=1").play("stay")
    assert played.match.active_seats == (1,)


def test_protesting_goes_on_only_while_it_can():
    forest = "a1=R3 e5=B3 c3=3 d3=3 d2=3"
    played = position(forest, protesters=2).play("stay", "protest c3")
    assert sorted(played.legal()) == ["end", "protest d2", "protest d3"]
    assert played.play("protest d2").match.active_seats == (1,)
    assert played.play("stay", "protest d3").match.active_seats == (0,)
    assert position(forest, protesters=2).play("stay", "protest c3", "end").legal()[-1] == "stay"


@pytest.mark.parametrize(("score", "winners"), [(8, (0,)), (9, (0, 1)), (10, (1,))])
def test_the_round_is_finished(score, winners):
    played = position("a1=R3 b1=2 e5=B3 d5=2", scores=(9, 0)).play("stay", "chop b1", "stay")
    assert played.outcome is None
    played.table.felled[1] = score
    outcome = played.play("chop d5").outcome
    assert (outcome.reason, outcome.winners) == ("ten-trees", winners)


def test_the_round_ends_without_one_who_has_left():
    played = position("a1=R3 b1=2 e5=B3 a5=Y3", scores=(9, 0, 0)).leave(2)
    assert played.play("stay", "chop b1", "stay", "plant d5").outcome.winners == (0,)


def test_the_scores_decide_at_the_move_limit():
    outcome = position("a1=R3 b1=2 e5=B3", move_limit=1).play("stay", "chop b1").outcome
    assert (outcome.reason, outcome.winners) == ("move-limit", (0,))


def test_a_chop_is_one_tap_and_a_protest_begins_with_a_button():
    assert taps(position("a1=R3 b1=2 e5=B3", protesters=1).play("stay")) == {
        "plant a2": ("a2",),
        "chop b1": ("b1",),
        "protest b1": ("protest", "b1"),
    }
