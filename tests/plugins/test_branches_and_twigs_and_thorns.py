from functools import partial

import pytest

import pyramidkit as pk
from pyramidkit.testing import Scenario
from tests.plugins.playing import taps

start = partial(Scenario, "branches-and-twigs-and-thorns")


@pytest.mark.parametrize(("players", "counts"), [(2, [32, 992, 9_360]), (4, [64, 4_024])])
def test_the_first_moves(players, counts):
    played = start(players=players)
    assert [played.sequences(length + 1) for length in range(len(counts))] == counts


def test_nulls_come_first_then_roots_then_pyramids():
    played = start(players=4)
    for action in "null a1", "null a3", "root d4", "root h8", "place S on d5 facing S":
        others = {"null c1", "root c1", "place S on c4 facing E"}
        wrong = [each for each in others if each.split()[0] != action.split()[0]]
        assert [played.refusal(each) for each in wrong] == ["markers", "markers"]
        played.play(action)


def test_a_null_may_not_seal_off_a_corner_but_a_root_may():
    played = start(players=4).play("null a2")
    assert (played.refusal("null b1"), played.refusal("null a2")) == ("connected", "empty-square")
    assert played.play("null h8").refusal("root b1") is None


def test_pointing_at_another_players_pyramid_is_paid_for():
    played = start().play("null a1", "root d2", "place L on d3 facing S", "place S on d4 facing S")
    assert (played.table.scores(), len(played.legal())) == ([6, 2], 21)
    assert played.play("place M on e3 facing W").table.scores() == [6, 2]  # at its own
    assert played.play("place M on c3 facing E").table.scores() == [8, -1]


@pytest.mark.parametrize("way", ["W", "N", "S", "NE", "U"])
def test_a_pyramid_cannot_point_at_a_null_at_nothing_or_aslant(way):
    played = start().play("null a1", "root c2")
    assert played.refusal(f"place S on b1 facing {way}") == "pointing"


@pytest.mark.parametrize("players", [2, 4])
def test_the_game_ends_with_the_board_full(players):
    match = start(players=players).match
    pk.Driver(match, {seat: pk.new_bot("random", seat) for seat in range(players)}).run()
    assert (match.steps, match.table.board.empty_squares()) == (16 * players, [])
    scores = match.outcome.scores
    assert match.outcome.winners == tuple(s for s in range(players) if scores[s] == max(scores))


def test_the_marker_of_one_who_leaves_falls_to_the_next():
    played = start(players=4).leave(1).play("0: null a1", "2: null a3", "3: root d4", "0: root h8")
    assert played.refusal("2: place S on d5 facing S") is None


def test_a_player_taps_what_the_pyramid_points_at():
    assert taps(start())["null a1"] == ("a1",)
    played = start().play("null a1", "root d2")
    assert taps(played)["place L on d3 facing S"] == ("R3", "d3", "d2")
