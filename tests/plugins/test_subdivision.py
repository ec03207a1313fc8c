import pytest

import pyramidkit as pk
from pyramidkit.testing import Scenario
from tests.plugins.playing import board, taps


def position(pieces, *stashes, **options):
    zones = {"board": board(pieces)} | {f"stashes.{seat}": s for seat, s in enumerate(stashes)}
    return Scenario("subdivision", position=zones, **options)


@pytest.mark.parametrize(
    ("players", "counts"), [(2, [60, 3_646]), (3, [90, 8_208]), (4, [120, 14_556])]
)
def test_the_first_moves(players, counts):
    assert [Scenario("subdivision", players=players).sequences(n) for n in (1, 2)] == counts


@pytest.mark.parametrize("smalls_near", ["any", "rival"])
def test_the_sample_opening(smalls_near):
    played = Scenario("subdivision", smalls_near=smalls_near)
    for each in "L on b2", "S on b1", "M on a2", "S on c2", "S on b3", "M on c1":
        played.play(f"place {each}")
    assert played.table.scores() == [3, 3]


@pytest.mark.parametrize(
    ("near", "allowed_by"),
    [
        ("R1", ["any"]),
        ("R3", ["any"]),
        ("B1", ["any", "rival"]),
        ("B3", ["any", "rival"]),
        ("B2", []),
    ],
)
def test_what_a_small_may_go_near(near, allowed_by):
    for rule in "any", "rival":
        played = position(f"e2={near}", smalls_near=rule)
        assert played.refusal("place S on d3") == (None if rule in allowed_by else "smalls-near")
        assert played.refusal("place S on e4") == "smalls-near"


def test_only_your_own_larges_keep_a_large_away():
    played = position("b5=R3 e2=B3")
    assert (played.refusal("place L on c4"), played.refusal("place L on e3")) == (
        "larges-apart",
        None,
    )
    assert {played.refusal(f"place M on {at}") for at in ("b5", "c3", "g1")} == {"empty-square"}


@pytest.mark.parametrize(("smalls", "cost"), [(0, 0), (1, 0), (2, 1), (4, 3), (5, 3)])
def test_smalls_crowd_a_large(smalls, cost):
    around = " ".join(f"{at}=B1" for at in ["d1", "e1", "d2", "d3", "e3"][:smalls])
    assert position(f"e2=R3 {around}").table.scores()[0] == 3 - 1 - cost


def test_groups_join_by_sides_only():
    assert position("b4=R2 c5=R2 c6=R2 b5=B2").table.scores() == [6 - 2, 2 - 1]


@pytest.mark.parametrize(
    ("pieces", "parks", "score"),
    [
        ("a2=R2 b2=R2 b1=R2", "a1 a6 f1 f6 c3 d4", 6 - 1 + 3),
        ("a2=R2 b2=B2 b1=R2", "a1 a6 f1 f6 c3 d4", 4 - 2),
        ("a2=R2 b1=R2", "a1 b2 f1 f6 c3 d4", 4 - 2),  # all round a1, but in two groups
        ("a2=R2 b2=R2", "a1 b1 f1 f6 c3 d4", 4 - 1 + 3),  # the park b1 is left out
        ("e5=R2", "a1 a2 b1 b2 f1 a6", 2 - 1),  # a1 has only parks near it
    ],
)
def test_private_parks(pieces, parks, score):
    assert position(pieces, parks=parks.split(), private_parks=True).table.scores()[0] == score


@pytest.mark.parametrize("parks", ["a1 a2 a3", "a1 a1 a2 a3", "a1 a2 a3 h8", "a1 a2 a3 a4 a5", ""])
def test_parks_that_will_not_do(parks):
    with pytest.raises(pk.BadInput, match="4 different squares"):
        pk.new_match("subdivision", 3, options={"parks": parks.split()})


def test_one_who_passes_must_build_again_when_that_is_possible():
    played = position("", "R1", "B3 B2")
    assert played.legal() == ["pass"]
    assert played.play("pass", "place L on e2").refusal("pass") == "must-place"


def test_the_game_ends_as_soon_as_nobody_can_build():
    outcome = position("e5=B2", "R2 R1", "B1").play("place M on b2").outcome
    assert (outcome.reason, outcome.scores, outcome.winners) == ("built-up", (1, 1), (0, 1))


def test_building_is_two_taps():
    assert taps(Scenario("subdivision"))["place L on b2"] == ("R3", "b2")
