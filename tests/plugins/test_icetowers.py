import random

import pytest

import pyramidkit as pk
from pyramidkit.testing import Scenario

RED, BLUE, GREEN = range(3)


def table(*towers, players=3, **options):
    """A started match with only these towers, numbered from 1."""

    def arrange(ice):
        ice.towers = pk.Towers()
        for tower in towers:
            ice.towers.build(*map(pk.Pyramid.parse, tower.split()))

    return Scenario("icetowers", players=players, arrange=arrange, **options).start()


def towers(match):
    return {number: " ".join(map(str, tower)) for number, tower in match.table.towers.items()}


def test_capping():
    match = table("R2", "B2", "B1", "R3", "G3 R1", "B3 G3")
    assert match.legal(RED) == [*("cap 1 onto 2", "cap 1 onto 6", "cap 4 onto 6"), "done"]
    assert match.refusal("0: cap 1 3") == match.refusal("0: cap 1 4") == "cap"
    assert match.refusal("0: cap 5 2") == match.refusal("0: cap 2 6") == "free-pyramid"
    assert towers(match.play("0: cap 1 on 2"))[2] == "B2 R2"
    assert 1 not in towers(match)


def test_the_first_example_on_the_rules_page():
    match = table("R3 B3 R2 G2 R1 B1", "R1", "G1", "B3")
    assert match.match.view(None).scores == (1, 15, 1)
    mined = {action.split()[1] for action in match.legal(RED) if action.startswith("mine")}
    assert mined == {"1.1", "1.3", "1.5"}
    assert match.refusal("1: mine 1.2") == match.refusal("2: mine 1.4") == "mine"
    assert match.refusal("0: mine 1.2 onto 4") == "mine"
    assert not [each for seat in range(3) for each in match.legal(seat) if "split" in each]
    assert match.refusal("0: cap 2 1") is match.refusal("2: cap 3 1") is None


def test_the_second_example_on_the_rules_page():
    match = table("R3 B3 R2 B2 R1 G1", "G2")
    assert match.refusal("0: mine 1.3") == "must-cap"
    match.play("0: mine 1.3 onto 2")
    assert towers(match) == {1: "R3 B3 B2 R1 G1", 2: "G2 R2"}
    assert match.refusal("1: split 1.3") == match.refusal("2: split 1.2") == "split"
    assert match.refusal("0: split 1.3") is None
    match.play("2: split 1.3")
    assert towers(match) == {1: "R3 B3", 2: "G2 R2", 3: "B2 R1 G1"}
    assert match.match.view(None).scores == (4, 6, 4)


def test_no_minebacks_but_a_pyramid_set_down_may_return():
    match = table("R3 G2 R1 B1", "R2")
    assert match.refusal("0: mine 1.3 onto 1") == "no-minebacks"
    assert towers(match.play("0: mine 1.3"))[3] == "R1"
    assert towers(match.play("0: cap 3 onto 1"))[1] == "R3 G2 B1 R1"


def test_the_later_of_two_reaching_for_a_tower_is_judged_on_the_table_as_it_stands():
    match = table("B3", "R1", "G2", "G1")
    large, small = (each for each in match.match.legal_actions(GREEN) if "onto 1" in str(each))
    match.match.play(RED, "cap 2 onto 1", at=5.0)
    with pytest.raises(pk.IllegalAction, match="at least as large"):
        match.match.play(GREEN, large, at=5.01)
    match.match.play(GREEN, small, at=5.02)
    assert towers(match) == {1: "B3 R1 G1", 3: "G2"}


def test_it_ends_when_all_are_done_or_have_no_play_and_any_play_cancels_that():
    match = table("R1", "R1", "B1", "B1", "G3 G3").play("0: done")
    assert match.refusal("0: done") == "done"
    match.play("0: cap 1 onto 3", "1: done")
    assert match.outcome is None
    assert match.play("0: done").outcome.reason == "all-done"
    assert (match.outcome.winners, match.outcome.scores) == ((GREEN,), (3, 1, 6))


def test_level_players_share_the_win():
    outcome = Scenario("icetowers").start().play("0: done", "1: done").outcome
    assert (outcome.winners, outcome.scores) == ((0, 1), (30, 30))


def test_the_limits_count_from_the_start_of_play():
    match = Scenario("icetowers", time_limit=60).wait(100).start().play("0: cap 1 30").wait(59)
    assert (match.outcome, match.match.deadline) == (None, 160)
    assert match.wait(500).outcome.reason == "time-limit"
    assert (match.outcome.scores, match.match.time) == ((33, 27), 160)
    match = Scenario("icetowers", move_limit=1).start().play("1: done")
    assert match.play("0: cap 1 30").outcome.winners == (0,)


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_scores_total_30_a_player_and_towers_never_widen(players):
    choose, match = random.Random(players).choice, pk.new_match("icetowers", players)
    while match.active_seats:
        seat = choose(match.active_seats)
        match.play(seat, choose(match.legal_actions(seat)))
        assert sum(match.table.scores()) == 30 * players
    for _, tower in match.table.towers.items():
        assert list(tower) == sorted(tower, key=lambda pyramid: -pyramid.size)
