import pytest

from pyramidkit.testing import Scenario
from tests.benchmarks.opponents import named, results
from tests.plugins.playing import board, choices_before_each, stacks, taps

GAME = (
    "enter S NE facing NE; enter S SW facing SW; slide c3 NE facing U; slide f6 SW facing U; "
    "slide c3 SW facing U; kick SW; slide a1 N facing N; slide d4 SW facing U; stand a4; kick SW; "
    "enter L N facing N; slide c3 SW facing U; stand a1; kick SW"
)


def position(pieces, **options):
    """The ball is ``Y1``, and a penguin that is not named is on its bench."""
    zones = {"board": board(pieces), "center": "" if "Y1" in pieces else "Y1"}
    return Scenario("penguin-soccer", position=zones, **options)


def endings(played, start):
    return [each.split()[-1] for each in played.legal() if each.startswith(start + " ")]


def test_the_first_moves():
    assert [Scenario("penguin-soccer").sequences(n) for n in (1, 2, 3)] == [45, 2_025, 45_945]


def test_a_whole_game():
    played = Scenario("penguin-soccer")
    counts = choices_before_each(played, *GAME.split("; "))
    assert counts == [45, 45, 26, 26, 26, 32, 15, 26, 32, 32, 55, 26, 32, 32]
    assert (played.outcome.reason, played.outcome.winners) == ("goal", (1,))


@pytest.mark.parametrize(
    ("size", "stop", "facings"),
    [(3, "b3", "NW N NE"), (2, "b4", "W NW N NE E"), (1, "b5", "SW W NW N NE E SE")],
)
def test_a_full_slide_may_end_in_a_spin(size, stop, facings):
    played = position(f"b2=R{size}")
    assert endings(played, "slide b2 N") == facings.split()
    assert played.refusal("slide b2 N facing S") == played.refusal("slide b2 N facing U") == "spin"
    assert stacks(played.play("slide b2 N facing NE")) == {f"{stop}=R{size}^>"}


def test_the_edge_stands_a_penguin_up_only_if_it_cuts_the_slide_short():
    played = position("b6=R1 c6=R2")
    assert (endings(played, "slide b6 N"), len(endings(played, "slide c6 N"))) == (["U"], 5)


def test_the_ball_is_on_four_squares_until_it_is_reached():
    played = position("e7=R1 d2=B2").play("slide e7 S facing U")
    assert played.table.board.marked("ball") == []
    assert stacks(played.play("slide d2 N facing N")) == {"e5=R1+Y1", "d4=B2^"}


def test_refusals():
    played = position("a1=R3< c3=R1+Y1 c1=R2 e1=B1")
    assert played.refusal("slide e1 N facing N") == played.refusal("stand h4") == "own-penguin"
    assert played.refusal("slide a1 N facing N") == played.refusal("slide a1 W facing U") == "slide"
    assert (
        played.refusal("slide c1 N facing U") == played.refusal("slide c1 E facing E") == "blocked"
    )
    assert played.refusal("slide c3 N facing N") == "kick"
    assert played.refusal("stand c1") == played.refusal("stand c3") == "stand"
    assert played.refusal("pass") == "must-move"
    assert position("a1=R3").refusal("enter S N facing N") == "enter"
    assert position("b1=R3").refusal("enter L N facing N") == "enter"
    assert position("b2=B3+Y1").refusal("kick N") == "kick"


def test_a_tackle_pushes_the_line_over_and_the_last_off_the_ice():
    played = position("e3=R3 f3=B1+Y1 g3=R2v h3=B3").play("slide e3 E facing U")
    assert stacks(played) == {"f3=R3+Y1", "g3=B1>", "h3=R2>"}
    assert list(map(str, played.table.benches[1])) == ["B2", "B3"]


@pytest.mark.parametrize(
    ("pieces", "slide", "refusal"),
    [
        ("h6=R1", "h6 N facing U", "homes"),
        ("h5=R3 h6=B1+Y1 h7=R2", "h5 N facing U", "homes"),
        ("h5=R3 h6=B1+Y1 h7=B2", "h5 N facing U", None),
        ("a3=R3 a2=B1+Y1", "a3 S facing U", "homes"),
        ("a4=R3 a3=B1+Y1 a2=R2", "a4 S facing U", None),
    ],
)
def test_no_penguin_may_end_on_its_opponents_home(pieces, slide, refusal):
    assert position(pieces).refusal(f"slide {slide}") == refusal


def test_a_baby_may_enter_onto_a_loose_ball_with_a_penguin_behind_it():
    assert stacks(position("b2=Y1 c3=B3").play("enter S NE facing U")) == {"b2=R1+Y1", "c3=B3"}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("b3=R3+Y1", "b3=R3> e3=Y1"),
        ("b3=R1+Y1", "b3=R1> c3=Y1"),
        ("g3=R3+Y1", "g3=R3> h3=Y1"),
        ("b3=R3+Y1 d3=B2v", "b3=R3> d3=B2+Y1"),
    ],
)
def test_a_kick(before, after):
    assert stacks(position(before).play("kick E")) == set(after.split())


@pytest.mark.parametrize(
    ("pieces", "way", "winner"),
    [("f6=R2+Y1", "NE", 0), ("f6=R3+Y1 h8=B1", "NE", 0), ("b2=R1+Y1", "SW", 1)],
)
def test_a_goal_counts_whoever_kicks_it(pieces, way, winner):
    assert position(pieces).play(f"kick {way}").outcome.winners == (winner,)


def test_a_player_who_is_hemmed_in_passes():
    played = position("a1=R3 a2=B1 b1=B2 b2=B3 h1=Y1")
    assert (played.legal(), played.play("pass").match.active_seats) == (["pass"], (1,))


def test_it_is_a_draw_at_the_move_limit():
    outcome = Scenario("penguin-soccer", move_limit=1).play("enter L N facing N").outcome
    assert (outcome.reason, outcome.results) == ("move-limit", ("draw", "draw"))


def test_a_player_taps_where_a_penguin_or_the_ball_will_stop():
    picks = taps(position("c6=R1^ f3=R2+Y1"))
    assert picks["slide c6 N facing U"] == ("c6", "c8")
    assert picks["stand c6"] == ("c6", "stand up")
    assert picks["kick W"] == ("f3", "d3")
    assert picks["enter L N facing NE"] == ("R3", "north", "northeast")
    opening = taps(Scenario("penguin-soccer"))
    assert opening["enter S NE facing N"] == ("R1", "c3", "north")
    assert len(set(opening.values())) == 45


def test_the_bot_beats_random():
    tally = results("penguin-soccer", named("default", iterations=3), named("random"), 4)
    assert tally == {"win": 4}
