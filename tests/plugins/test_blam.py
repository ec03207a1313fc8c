import pytest

from pyramidkit.testing import Scenario
from tests.plugins.playing import board, stacks, taps


def position(pieces, *stashes, **options):
    zones = {"board": board(pieces)} | {f"stashes.{seat}": s for seat, s in enumerate(stashes)}
    return Scenario("blam", players=len(stashes) or 2, position=zones, **options)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_first_moves(players):
    played = Scenario("blam", players=players)
    assert [played.sequences(length) for length in (1, 2)] == [192, 36_288]


def test_anothers_pyramid_that_falls_off_is_captured():
    played = Scenario("blam").play("place L on a1", "place S on b2")
    assert (stacks(played), played.table.scores()) == ({"b2=B1"}, [0, 3])


def test_your_own_comes_back():
    played = Scenario("blam").play("place L on a1", "place S on h8", "place M on b1")
    assert (len(played.table.stashes[0]), played.table.scores()) == (14, [0, 0])
    assert stacks(played) == {"h8=B1", "b1=R2"}


def test_only_an_unbroken_line_moves():
    played = Scenario("blam").play("place S on c4", "place M on a4", "place L on d4")
    assert stacks(played) == {"a4=B2", "b4=R1", "d4=R3"}
    assert stacks(played.play("place S on c4")) == {"a4=R1", "c4=B1", "e4=R3"}
    assert played.table.scores() == [0, 0]


def test_a_blast_goes_in_all_eight_directions():
    played = position("c3=B1 c4=B1 c5=B1 d3=B1 d5=B1 e3=B1 e4=B1 e5=B1")
    moved = {f"{at}=B1" for at in ["b2", "b4", "b6", "d2", "d6", "f2", "f4", "f6"]}
    assert stacks(played.play("place L on d4")) == {"d4=R3", *moved}


@pytest.mark.parametrize(
    ("before", "size", "after", "score"),
    [
        ("d4=B1", "L", "a4=B1", 0),
        ("d4=B1", "S", "c4=B1", 0),
        ("c4=B1", "L", "c4=B1", 0),  # no neighbor
        ("d4=B1 b4=B2", "M", "b4=B1 a4=B2", 0),  # the gap closes first
        ("d4=B1 b4=B2", "L", "a4=B1", 2),
        ("f4=B1 g4=B3", "L", "", 4),
    ],
)
def test_overloaded(before, size, after, score):
    played = position(before, overloaded=True).play(f"place {size} on e4")
    assert {each for each in stacks(played) if not each.startswith("e4")} == set(after.split())
    assert played.table.scores() == [score, 0]


def test_refusals():
    played = position("d4=B1", "R1", "B1")
    assert played.refusal("place M on a1") == "own-pyramid"
    assert played.refusal("place S on d4") == played.refusal("place S on i1") == "empty-square"
    assert played.refusal("pass") == "must-place"


def test_an_empty_stash_passes_and_a_pyramid_that_comes_back_keeps_the_game_going():
    played = position("a1=R3", "R1", "").play("place S on b1")
    assert (played.outcome, played.legal()) == (None, ["pass"])
    outcome = played.play("pass", "place L on h8").outcome
    assert (outcome.reason, outcome.winners) == ("all-placed", (0, 1))


def test_the_stash_of_one_who_leaves_does_not_keep_the_game_going():
    outcome = position("a1=B2", "R1", "B1", "").leave(1).play("place S on b1").outcome
    assert (outcome.reason, outcome.winners, outcome.scores) == ("all-placed", (0,), (2, 0, 0))


def test_the_scores_decide_at_the_move_limit():
    outcome = Scenario("blam", move_limit=2).play("place L on a1", "place S on b2").outcome
    assert (outcome.reason, outcome.winners) == ("move-limit", (1,))


def test_placing_is_two_taps():
    assert taps(Scenario("blam"))["place M on d4"] == ("R2", "d4")
