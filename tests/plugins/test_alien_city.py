from collections import Counter

import pytest

import pyramidkit as pk
from pyramidkit.testing import Scenario
from tests.plugins.playing import board, choices_before_each, taps

LAYOUT = [
    "R:NW K:SE G:NE B:SW",
    "B:NE G:SW R:SE K:NW",
    "K:SW R:NE B:NW G:SE",
    "G:SE B:NW K:NE R:SW",
    "R:NE G:NW K:SW B:SE",
]


def position(pieces="", *supplies):
    """Domes are ``RD`` and so on, and the caps ``Y1`` and ``P1``."""
    zones = {"board": board(pieces)} | {f"supply.{seat}": s for seat, s in enumerate(supplies)}
    return Scenario("alien-city", position=zones, layout=LAYOUT)


def domes(lots):
    return " ".join(f"{lot}=KD" for lot in lots.split())


def test_the_first_moves():
    assert [position().sequences(length) for length in (1, 2)] == [150, 9_014]


@pytest.mark.parametrize("seed", range(3))
def test_every_deal_has_the_same_number_of_first_builds(seed):
    builds = Counter(each.split(" on ")[0] for each in Scenario("alien-city", seed=seed).legal())
    assert builds == {f"build {color} dome": 15 for color in ("red", "blue", "green", "black")} | {
        f"build {color} tower": 30 for color in ("red", "blue", "green")
    }


def test_the_sample_opening():
    opening = (
        "build red tower on c5/claim c5/build blue dome on e5/build green dome on d7/"
        "build red tower on e8/end/build green tower on e3/end/build black dome on b5/end"
    )
    played = position()
    assert choices_before_each(played, *opening.split("/")) == [
        150,
        2,
        148,
        146,
        144,
        2,
        142,
        3,
        138,
        3,
    ]
    assert played.table.scores() == [16, 0]


def test_the_supplies():
    supplies = [Counter(map(str, supply)) for supply in Scenario("alien-city").table.supply]
    alike = {"RD": 3, "BD": 3, "GD": 3, "KD": 3, "G3": 2}
    assert supplies == [alike | {"R3": 3, "B3": 2}, alike | {"R3": 2, "B3": 3}]


def test_a_layout_says_where_the_icons_are():
    assert set(position().table.board.marked("*")[:4]) == {"a10", "d9", "f10", "g9"}


@pytest.mark.parametrize("first", ["R:NW K:SE G:NE", "R:NW K:SE G:NE B:S", "R:NW K:SE G:NE R:SW"])
def test_a_layout_that_will_not_do(first):
    with pytest.raises(pk.BadInput, match="layout"):
        Scenario("alien-city", layout=[first, *LAYOUT[1:]])


@pytest.mark.parametrize(
    ("built", "lot"),
    [
        ("a2", "b1"),  # would cut a1 off
        ("a1 a2", "b1"),  # would take a1 off the road
        ("b1", "b1"),
    ],
)
def test_the_road(built, lot):
    assert position(domes(built)).refusal(f"build red dome on {lot}") == "road"


def test_the_icon_waits_until_no_other_lot_of_its_tile_is_free():
    assert position(domes("e8 f8")).refusal("build red dome on f7") == "icon"
    assert position(domes("e8 f8 e7")).refusal("build red dome on f7") is None
    assert position(domes("a1 a2")).refusal("build red dome on b2") is None  # b1 is not free


def test_where_a_tower_may_go():
    played = position(domes("c7 d7 e5"))
    lots = "e8", "e3", "c8", "f5"  # red, black, green with two buildings, and blue with one
    assert [played.refusal(f"build red tower on {lot}") for lot in lots] == [None] * 3 + ["zoning"]
    assert (
        played.refusal("build red dome on c8") == played.refusal("build red dome on e3") == "zoning"
    )
    assert position("", "RD", "RD").refusal("build red tower on e8") == "supply"


def test_a_dome_goes_anywhere_once_no_lot_of_its_color_is_free():
    red = "a10 b10 b9 e8 f8 e7 f7 c6 d6 c5 d5 g4 h4 g3 h3 a1 a2 b2"  # a9 and b1 cannot be spared
    assert position(domes(red)).refusal("build red dome on g1") is None
    assert position(domes(red.replace("d5", ""))).refusal("build red dome on g1") == "zoning"


def test_a_claim_follows_a_build_and_may_be_of_any_tower_without_a_cap():
    played = position("c5=R3+P1 e3=G3 e5=BD")
    assert played.refusal("claim e3") == played.refusal("end") == "claim"
    played.play("build red tower on e8")
    assert sorted(played.legal()) == ["claim e3", "claim e8", "end"]
    assert played.refusal("build red dome on d5") == "claim"


def test_with_no_cap_left_the_turn_ends_by_itself():
    played = position()
    played.table.caps[0].take_all()
    assert played.play("build red tower on c5").match.active_seats == (1,)


def test_one_who_cannot_build_passes_and_no_claim_follows_the_last_build():
    played = position("", "", "R3")
    assert played.legal() == ["pass"]
    assert played.play("pass").refusal("pass") == "must-build"
    outcome = played.play("1: build red tower on c5").outcome
    assert (outcome.reason, outcome.results) == ("finished", ("draw", "draw"))


@pytest.mark.parametrize(
    ("pieces", "scores"),
    [
        ("c5=R3+Y1 e5=BD", [0, 0]),  # with no rival
        ("c5=R3+Y1 e5=BD c9=R3", [1 * 3, 0]),
        ("c5=R3+Y1 e5=RD c9=R3", [0, 0]),  # of its own color
        ("c5=R3+Y1 d5=BD c9=R3", [1 * 3, 0]),  # a neighbor, round the corner at 2
        ("c5=R3+Y1 g5=BD c9=R3", [0, 0]),  # at 3
        ("c5=R3+Y1 c9=R3+P1 c7=BD", [1 * 5, 1 * 5]),  # the road bends round the dome
        ("c5=R3+Y1 g5=G3 g7=B3+P1", [10 - 2 * 3, 10 - 2 * 1]),
        ("c5=R3+Y1 g5=G3+P1", [0, 0]),  # a green with a cap gives no bonus
        ("c5=R3+Y1 g5=G3 g1=R3", [0, 0]),  # two are nearest
        ("a1=R3+Y1 h10=G3", [0, 0]),  # too far, but never below 0
    ],
)
def test_scoring(pieces, scores):
    assert position(pieces).table.scores() == scores


def test_a_build_is_two_taps_and_a_claim_one():
    played = position()
    assert taps(played)["build red tower on c5"][1:] == ("c5",)
    assert taps(played.play("build red tower on c5")) == {"claim c5": ("c5",), "end": ("end",)}
