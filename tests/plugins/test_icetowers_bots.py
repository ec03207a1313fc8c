from itertools import pairwise

import pytest

import pyramidkit as pk
from tests.benchmarks.opponents import named, results
from tests.plugins.test_icetowers import table


def choice(scenario):
    return str(pk.new_bot(seed=1).choose(scenario.match.view(0)))


def test_it_caps_the_richest_tower():
    assert choice(table("R1", "G2 B1", "G3 B3 G3 B2")) == "cap 1 onto 3"


def test_it_says_done_and_then_keeps_still():
    scenario = table("B3 B2 R1", "G1", "B1")  # its only play is a split that gives Blue points
    assert choice(scenario) == "done"
    assert pk.new_bot(seed=1).when(scenario.play("0: done").match.view(0)) is None


def test_it_gives_a_person_time():
    match = pk.new_match("icetowers")
    match.play(1, "ready")
    driver, times = pk.Driver(match, {0: pk.new_bot(seed=1)}), []
    while driver.step():
        times.append(match.time)
    assert len(times) > 10
    assert min(later - time for time, later in pairwise(times)) > 2


@pytest.mark.parametrize("players", [2, 3, 5])
def test_bots_agree_to_stop_without_piling_all_on_one_tower(players):
    match = pk.new_match("icetowers", players=players)
    pk.Driver(match, {seat: pk.new_bot(seed=seat) for seat in range(players)}).run()
    assert match.outcome.reason == "all-done"
    assert max(len(tower) for _, tower in match.table.towers.items()) < 7 * players


def test_it_beats_random():
    assert results("icetowers", named("default"), named("random"), 30)["win"] >= 18


def test_even_easy_beats_random():
    assert results("icetowers", named("easy"), named("random"), 20)["win"] > 10


def test_easy_is_too_slow_for_normal():
    assert results("icetowers", named("normal"), named("easy"), 20)["win"] >= 17


def test_two_bots_do_more_than_cap():
    match = pk.new_match("icetowers")
    pk.Driver(match, {seat: pk.new_bot(seed=seat) for seat in (0, 1)}).run()
    assert any("mine" in line for step in match.history(None) for line in step.lines())
