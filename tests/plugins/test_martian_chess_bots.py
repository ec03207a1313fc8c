import pytest

import pyramidkit as pk
from tests.benchmarks.opponents import named, result, results
from tests.plugins.test_martian_chess import position


def choice(scenario):
    return str(pk.new_bot(seed=1).choose(scenario.match.view(0)))


def test_it_takes_a_free_queen():
    assert choice(position("Pb4 Pa1 Pd1 Qc5 Pa8")) == "b4xc5"


def test_it_does_not_send_off_its_last_piece_to_lose():
    assert "x" not in choice(position("Qa1 Pa8 Pd7 Pc8", scores=(0, 5)))


@pytest.mark.parametrize(("scores", "calls"), [((2, 1), True), ((1, 1), False), ((1, 2), False)])
def test_it_calls_the_clock_when_it_leads(scores, calls):
    assert choice(position("Pa1 Pd1 Pa8 Pd8", scores)).endswith("*") == calls


def test_a_level_game_that_goes_nowhere_ends_by_the_clock():
    match = position("Pa1 Pa8").match
    pk.Driver(match, {seat: pk.new_bot(seed=seat, iterations=3) for seat in (0, 1)}).run()
    assert match.outcome.reason != "move-limit"


@pytest.mark.parametrize("number", [1017, 1020])
def test_it_finds_a_capture_when_the_clock_is_called_at_once(number):
    bot = named("default", iterations=100)
    assert result("martian-chess", bot, named("random"), number) == "win"


def test_it_beats_random():
    assert (
        results("martian-chess", named("default", iterations=20), named("random"), 10)["win"] >= 7
    )
