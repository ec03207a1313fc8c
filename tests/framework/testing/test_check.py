import subprocess
import sys
from pathlib import Path

import pytest

import pyramidkit as pk
from pyramidkit.testing import Fault, Scenario, check
from tests.framework.testing.faulty import FAULTY
from tests.framework.testing.honest import HONEST
from tests.framework.testing.shedding import Shedding, game_on


def fault_of(game, **settings):
    with pytest.raises(Fault) as caught:
        check(game, **settings)
    return caught.value


@pytest.mark.parametrize("name", FAULTY)
def test_a_faulty_game_is_caught_by_the_right_check(name):
    game, code, words = FAULTY[name]
    fault = fault_of(game, matches=2 if code in ("processes", "rules") else 6)
    assert fault.code == code, fault
    assert words in str(fault)
    if code != "rules":
        assert f"seed {fault.seed}" in str(fault)
        assert fault.scenario.count('"') // 2 <= 14, "a short list of actions"


def test_every_check_has_a_faulty_game():
    report = check(game_on_text, matches=2)
    assert set(report.passed) == {code for _, code, _ in FAULTY.values()}
    assert str(report).endswith(f"shedding passes: 2 matches, {report.steps} steps.")


class Documented(Shedding):
    pass


game_on_text = game_on(Documented, rules="Play. {#allowed} {#own-pyramid} Six. {#six-played}")


@pytest.mark.parametrize("name", HONEST)
def test_an_honest_game_raises_no_alarm(name):
    report = check(HONEST[name], matches=5)
    assert "secrets" in report.passed
    assert "processes" not in report.passed
    assert any("not tried in another process" in note for note in report.notes)


def reproduce(name):
    game = FAULTY[name][0]
    return eval(fault_of(game).scenario, {"Scenario": Scenario, "game": game})


def test_the_printed_scenario_shows_the_fault():
    assert len(list(reproduce("LosesPiece").table.pieces())) == 11
    assert "is heard to say" in reproduce("LeaksOnlyThroughAnEvent").events()[-1]
    stalled = reproduce("StallsInRealTime")
    assert (stalled.outcome, stalled.match.active_seats) == (None, ())
    with pytest.raises(pk.PluginError, match="KeyError"):
        reproduce("CrashesLate")


def test_steps_that_do_not_matter_are_left_out():
    class Late(Shedding):
        """The fifth pyramid played is lost, however long anyone waits."""

        timing = pk.RealTime()

        def played(self, seat, pyramid):
            if len(self.pile) == 5:
                self.pile.take(pyramid)

    for seed in range(3):
        scenario = fault_of(game_on(Late), seed=seed).scenario
        assert "wait" not in scenario
        assert scenario.count("play ") == 5


def test_the_printed_scenario_has_the_options_that_show_the_fault():
    assert reproduce("LeaksASecretOption").table.options.trap


def test_the_same_seed_finds_the_same_fault():
    game = FAULTY["LeaksThroughARareEvent"][0]
    assert str(fault_of(game, seed=5)) == str(fault_of(game, seed=5))


def test_every_number_of_players_and_every_choice_of_option_is_tried():
    tried = set()

    class Options(pk.Options):
        fast: bool = pk.option(False, "")
        side: pk.Facing = pk.option(pk.Facing.UPRIGHT, "")

    class Watched(Shedding):
        def played(self, seat, pyramid):
            tried.add((len(self.seats), self.options.fast, self.options.side))

    game = game_on(Watched, players=(2, 3, 4), options=Options)
    assert check(game, matches=1).matches == 8
    assert [set(column) for column in zip(*tried, strict=True)] == [
        {2, 3, 4},
        {False, True},
        set(pk.Facing),
    ]
    tried.clear()
    check(game, players=3, options={"fast": True}, matches=1)
    assert tried == {(3, True, pk.Facing.UPRIGHT)}


def test_options_that_suit_one_number_of_players_are_checked_with_that_number():
    assert check("hivemind", options={"hands": ["W1", "R1", "G1"]}, matches=1).matches == 1


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"players": 9}, "not 9"),
        ({"options": {"knok": True}}, "did you mean 'knock'"),
        ({"matches": 0}, "matches must be 1 or more"),
        ({"seed": "x"}, "a seed is a whole number"),
    ],
)
def test_bad_settings_are_no_fault_of_the_game(settings, words):
    with pytest.raises(pk.BadInput, match=words):
        check("hivemind", **settings)


def test_a_script_may_check_its_own_game_with_no_test_library(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import sys\n"
        "sys.modules.update(pytest=None, hypothesis=None)\n"
        + (Path(__file__).parents[3] / "docs/examples/tic_tac_toe.py").read_text()
        + "from pyramidkit.testing import check\n"
        "print(check(game, matches=1).passed)\n"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    assert "'processes'" in done.stdout
