from collections import Counter

import pytest

import pyramidkit as pk
from pyramidkit.testing import Scenario
from tests.plugins.playing import board, taps

CAPS = [f"cap {square}" for square in ("b2", "g7", "d4", "e5", "a2", "h7")]


def position(pieces, players=2, collection="", **options):
    """The caps are ``K1``, ``W1`` and ``P1``."""
    zones = {f"caps.{seat}": "" for seat in range(players)}
    zones |= {"board": board(pieces), "collections.0": collection}
    return Scenario("stawvs", players=players, position=zones, **options)


def test_the_first_moves():
    assert [Scenario("stawvs").sequences(length) for length in (1, 2)] == [60, 60 * 59]
    played = Scenario("stawvs").play(*CAPS)
    assert [played.sequences(length) for length in (1, 2, 3)] == [49, 913, 42_475]


def test_a_cap_may_take_what_it_left_or_look_past_that():
    legal = Scenario("stawvs").play(*CAPS, "move d4-d6").legal()
    assert (len(legal), {"take d4", "take d1"} <= set(legal)) == (21, True)
    assert Scenario("stawvs", take_origin=True).play(*CAPS, "move d4-d6").legal() == ["take d4"]


@pytest.mark.parametrize(
    ("holes", "squares"), [("corners", "a1 a8 h1 h8"), ("center", "d4 d5 e4 e5")]
)
def test_the_holes(holes, squares):
    table = Scenario("stawvs", holes=holes).table
    assert sorted(table.board.empty_squares()) == squares.split()
    assert Counter(map(str, table.board.pieces())) == {c + n: 5 for c in "RBGY" for n in "123"}


def test_random_holes_are_any_four():
    deals = [
        Scenario("stawvs", seed=s, holes="random").table.board.empty_squares() for s in range(5)
    ]
    assert [len(holes) for holes in deals] == [4] * 5
    assert len({square for holes in deals for square in holes}) > 8


def rows(words):
    return [" ".join(words[start : start + 8]) for start in range(0, len(words), 8)]


def test_a_layout_has_its_own_holes_and_just_the_60_pyramids():
    words = [*"....", *[color + size for color in "RBGY" for size in "123"] * 5]
    table = Scenario("stawvs", layout=rows(words), holes="center").table
    assert (table.board.empty_squares(), str(table.board["e8"])) == (["a8", "b8", "c8", "d8"], "R1")
    for wrong in [*words[:-1], "R1"], [*words[:-1], "."], [*words[:-1], "K1"], words[:-8]:
        with pytest.raises(pk.BadInput, match="layout"):
            Scenario("stawvs", layout=rows(wrong))


def test_refusals():
    played = Scenario("stawvs").play("cap b2", "cap g7")
    assert played.refusal("cap a1") == played.refusal("cap g7") == "open"
    assert played.refusal("move b2-b3") == "caps-first"
    played.play(*CAPS[2:])
    assert (played.refusal("cap c3"), played.refusal("move g7-g6")) == ("caps-first", "own-cap")
    assert {played.refusal(f"move b2-{at}") for at in ("a1", "d4", "f6", "c4")} == {"reach"}
    assert (played.refusal("take b3"), played.refusal("pass")) == ("take", "must-move")
    played.play("move b2-b3")
    assert played.refusal("move b3-b4") == played.refusal("take h6") == "take"


def test_a_hole_blocks_the_way():
    assert position("a1=R1+K1 b1=R2 d1=R3 h8=G1+W1").legal() == ["move a1-b1"]


def test_one_who_has_passed_is_skipped_even_if_a_way_opens():
    played = position("a1=R1+K1 b1=R2+W1 c1=R3 d1=G1 e1=G2")
    played.play("0: pass", "1: move b1-d1", "1: take c1")
    assert played.match.active_seats == (1,)
    assert played.play("move d1-e1", "take d1").outcome is None
    outcome = played.play("1: pass").outcome
    assert (outcome.reason, outcome.scores, outcome.winners) == ("all-passed", (1, 5), (1,))


@pytest.mark.parametrize(
    ("collection", "final_take", "score"),
    [
        ("R1 R2 G1 B2 B3 Y3", True, 13),
        ("R1 R2 R3 G1 B2 B3 Y3", False, 13),
        ("R1 R1 G2 G2", False, 4),
    ],
)
def test_scoring(collection, final_take, score):
    played = position("a1=R3+K1 h8=G1+W1", collection=collection, final_take=final_take)
    assert played.play("pass", "pass").outcome.scores == (score, int(final_take))


def test_the_game_ends_when_the_last_who_has_not_passed_leaves():
    played = position("a1=R3+K1 h8=G1+W1 d4=B1+P1 d5=B1", players=3).play("pass", "pass")
    assert played.leave(2).outcome.winners == (0, 1)


def test_a_turn_is_three_taps():
    played = Scenario("stawvs").play(*CAPS)
    assert taps(played)["move d4-d6"] + taps(played.play("move d4-d6"))["take d1"] == (
        "d4",
        "d6",
        "d1",
    )
