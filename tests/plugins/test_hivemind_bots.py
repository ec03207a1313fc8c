import json

import pytest

import pyramidkit as pk
from pyramidkit.testing import Scenario
from tests.benchmarks.opponents import hivemind_evening, hivemind_wins


def played_by(name, match):
    pk.Driver(match, {seat: pk.new_bot(name, seat) for seat in range(match.players)}).run()
    return match


def plan(hands, *plays, name="default"):
    """How long seat 0 means to wait, after seat 1 has made each play after so many seconds."""
    scenario, bot = Scenario("hivemind", hands=hands).start(), pk.new_bot(name, 1)
    due = bot.when(scenario.match.view(0))
    for seconds, pyramid in plays:
        due = bot.when(scenario.wait(seconds).play(f"1: play {pyramid}").match.view(0))
    return due - scenario.match.time


@pytest.mark.parametrize("name", ["default", "simple", "easy"])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"knock": True},
        {"screens": "manual"},
        {"colors": ["black", "pink", "gray", "clear", "blue", "red", "green", "cyan", "white"]},
    ],
    ids=lambda options: "".join(options),
)
def test_a_team_of_bots_wins_in_a_minute_or_two(name, options):
    match = played_by(name, pk.new_match("hivemind", players=3, seed=1, options=options))
    assert match.outcome.reason == "all-flipped"
    assert 15 < match.time / (3 if name == "simple" else 2.5) < 40  # in steps of its count


def test_new_bots_take_up_a_saved_round():
    scenario = Scenario("hivemind", hands=["W2 G1 K3", "R1 B1"]).start()
    scenario.wait(5).play("0: play W2").wait(600)
    match = played_by("default", pk.load_match(scenario.match.to_record()))
    assert match.outcome.reason == "all-flipped"


def test_it_plays_when_a_partners_knock_has_lapsed():
    scenario = Scenario("hivemind", hands=["W1", "K3"], knock=True).start().play("1: knock")
    pk.Driver(scenario.match, {0: pk.new_bot(seed=1)}).run()
    assert [str(each) for each in scenario.table.stack] == ["W1"]


def test_it_does_not_peek():
    theirs = ("W3 R1 R2", "W3 K2 K3", "W3 Y3 G2")
    assert len({plan(["G1 B1", hand], (8, "W3")) for hand in theirs}) == 1


def test_the_simple_bot_waits_in_proportion_to_the_gap():
    assert plan(["O1", "K3"], name="simple") == 7 * plan(["W1", "K3"], name="simple")


@pytest.mark.parametrize("pace", [1, 2, 6])
def test_it_takes_up_its_partners_pace(pace):
    # Three places, twice; and then it is six places from R3 to Y3.
    wait = plan(["Y3", "W3 R3 K3"], (3 * pace, "W3"), (3 * pace, "R3"))
    assert 4.5 * pace < wait < 8 * pace


@pytest.mark.parametrize(("name", "pace"), [("fast", 1), ("medium", 2), ("slow", 3)])
def test_a_player_can_choose_the_pace_at_which_it_starts(name, pace):
    assert 5 * pace < plan(["R3", "K3"], name=name) < 8 * pace  # six places


def test_one_play_shows_it_a_pace():
    assert 5 < plan(["O3", "W3 K3"], (3, "W3")) < 8  # six places


def test_a_play_of_the_very_next_place_shows_a_pace_only_if_it_is_slow():
    assert plan(["O1", "W1 K3"], (6, "W1")) > 30  # six places
    assert 12 < plan(["O1", "W1 K3"], (1, "W1")) < 20


@pytest.mark.parametrize("name", ["default", "easy"])
def test_it_keeps_what_the_losing_play_taught_it(name):
    lost, bot = Scenario("hivemind", hands=["W2", "R1"]).start(), pk.new_bot(name, 1)
    bot.when(lost.match.view(0))
    learned = bot.learned(lost.wait(4).play("1: play R1").match.view(0))
    (successor := pk.new_bot(name, 2)).recall(json.loads(json.dumps(learned)))
    rematch = Scenario("hivemind", hands=["R3", "K3"]).start().match
    assert 5 < successor.when(rematch.view(0)) < 8  # six places


def test_a_play_with_nobody_to_wait_for_shows_no_pace():
    scenario, bot = Scenario("hivemind", hands=["W1", "K3"]).start(), pk.new_bot(seed=1)
    bot.when(scenario.play("0: play W1").match.view(0))
    assert bot.learned(scenario.wait(1).play("1: play K3").match.view(0)) == []


def test_it_wins_most_rounds_of_an_evening_with_a_quick_partner():
    assert hivemind_evening("default", 20, pace=1, together=20) >= 16


@pytest.mark.parametrize("name", ["mcts", "random"])
def test_any_bot_plays_well_before_its_knock_lapses(name):
    knocked = Scenario("hivemind", knock=True).start().play("0: knock").match
    assert max(pk.new_bot(name, seed).when(knocked.view(0)) for seed in range(10)) < 1


def test_it_does_not_wait_when_nobody_can_come_first():
    assert plan(["R1", "W3 K3"], (9, "W3")) < 1
    assert plan(["K3", "W3"], (9, "W3")) < 1


def test_it_wins_more_than_the_simple_bot_with_partners_of_another_pace():
    default, simple = (hivemind_wins(name, 60, 2, alike=True) for name in ("default", "simple"))
    assert default > simple + 5
