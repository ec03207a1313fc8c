import copy
import pickle
import runpy
import subprocess
import sys
from random import Random

import pytest

import pyramidkit as pk
from tests.extras import need
from tests.frontends.openspiel.games import (
    CARDS,
    EXPRESSIBLE,
    NAMES,
    REFUSED,
    blind,
    duel,
    from_template,
    jumble,
)

pyspiel = need("pyspiel")

import numpy as np  # noqa: E402
from open_spiel.python import observation, policy, rl_environment  # noqa: E402
from open_spiel.python.algorithms import exploitability, ismcts, mcts  # noqa: E402

from pyramidkit_openspiel import load_game  # noqa: E402
from pyramidkit_openspiel._game import register_installed  # noqa: E402


def after(game, *texts):
    state = game.new_initial_state()
    for text in texts:
        state.apply_action(state.string_to_action(text))
    return state


@pytest.mark.parametrize("arguments", EXPRESSIBLE, ids=NAMES)
def test_openspiel_accepts_it(arguments):
    pyspiel.random_sim_test(load_game(*arguments), num_sims=2, serialize=True, verbose=False)


@pytest.mark.parametrize("template", ["turns", "simultaneous"])
def test_openspiel_accepts_a_new_game(template, tmp_path):
    game = load_game(from_template(template, tmp_path))
    pyspiel.random_sim_test(game, num_sims=3, serialize=True, verbose=False)


@pytest.mark.parametrize(("game", "reason"), REFUSED)
def test_a_game_that_it_cannot_express_is_refused(game, reason):
    with pytest.raises(pk.BadInput, match=reason):
        load_game(game)


@pytest.mark.parametrize("wrong", [{"seed": 2**31}, {"seed": "1"}, {"setups": 0}, {"players": 9}])
def test_bad_arguments_are_named(wrong):
    with pytest.raises(pk.BadInput, match=next(iter(wrong))):
        load_game("pyramaze", **wrong)


def test_traits():
    kind = pyspiel.GameType
    maze, house, secret, together = (
        load_game(game).get_type() for game in ("pyramaze", "treehouse", blind, jumble)
    )
    assert maze.chance_mode == kind.ChanceMode.DETERMINISTIC
    assert house.chance_mode == kind.ChanceMode.EXPLICIT_STOCHASTIC
    assert house.information == kind.Information.PERFECT_INFORMATION
    assert secret.information == kind.Information.IMPERFECT_INFORMATION
    assert (maze.utility, together.utility) == (kind.Utility.ZERO_SUM, kind.Utility.IDENTICAL)


def test_every_roll_is_a_chance_node_and_the_first_too():
    game = load_game("treehouse")
    for state in (after(game), after(game, "SWAP", "swap S with L")):
        odds = {state.action_to_string(n): chance for n, chance in state.chance_outcomes()}
        assert state.is_chance_node()
        assert odds == dict.fromkeys(("TIP", "HOP", "SWAP", "DIG", "AIM", "WILD"), 1 / 6)
    state = after(game, "TIP")
    assert set(map(state.action_to_string, state.legal_actions())) == {"tip L left", "tip L right"}


def test_the_seed_gives_the_setup_and_chance_may_pick_among_several():
    expected = pk.new_match("pyramaze", seed=8).view(0).to_dict()
    assert after(load_game("pyramaze", seed=8)).match.view(0).to_dict() == expected
    game = load_game("pyramaze", seed=7, setups=4)
    assert after(game).chance_outcomes() == [(number, 0.25) for number in range(4)]
    assert after(game, "seed 8").match.view(0).to_dict() == expected


def test_a_secret_deal_varies_and_a_draw_comes_from_what_is_left():
    game = load_game(blind)
    assert len(after(game).chance_outcomes()) == 1000
    state = after(game, "seed 3")
    left = {state.action_to_string(n): chance for n, chance in state.chance_outcomes()}
    assert left == dict.fromkeys(map(str, state.match.table.bag), 1 / 5)


def test_a_player_recalls_its_own_secrets_and_learns_no_others():
    game = load_game(blind)
    table = after(game, "seed 3").match.table
    (own,), (one, other, *_) = table.hands[0], table.bag
    states = [after(game, "seed 3", str(card), f"drop {card}") for card in (one, other)]
    assert all(list(state.match.table.hands[0]) == [own] for state in states)
    assert len({state.observation_string(0) for state in states}) == 1
    assert len({state.information_state_string(0) for state in states}) == 2
    assert len({state.information_state_string(1) for state in states}) == 1
    assert len({tuple(state.observation_tensor(1)) for state in states}) == 1


def test_recall_does_not_depend_on_when_it_was_asked_for():
    state = after(load_game(blind))
    while not state.is_terminal():
        state.information_state_string(0)
        state = state.child(state.legal_actions()[0])
    fresh = pickle.loads(pickle.dumps(state))
    assert fresh.information_state_string(0) == state.information_state_string(0)


def test_resampling_deals_anew_all_that_a_player_cannot_know():
    state, random = after(load_game(blind, 3), "seed 3"), Random(0)
    state.apply_action(state.legal_actions()[0])
    twins = [state.resample_from_infostate(0, random.random) for _ in range(60)]
    own = set(state.match.table.hands[0])
    assert {each.information_state_string(0) for each in twins} == {
        state.information_state_string(0)
    }
    assert {each.match.table.hands[1][0] for each in twins} == set(CARDS) - own
    assert len({each.information_state_string(1) for each in twins}) == len(CARDS) - len(own)
    (twin := twins[0]).apply_action(twin.legal_actions()[0])
    assert twin.is_chance_node()
    stored = pyspiel.deserialize_game_and_state(
        pyspiel.serialize_game_and_state(twin.get_game(), twin)
    )[1]
    for again in stored, pickle.loads(pickle.dumps(twin)), twin.clone():
        assert again.information_state_string(1) == twin.information_state_string(1)
        assert again.chance_outcomes() == twin.chance_outcomes()


def test_a_sealed_choice_is_resampled():
    state, random = after(load_game(duel), "show rock"), Random(0)
    paper = state.string_to_action("show paper")
    twins = (state.resample_from_infostate(1, random.random) for _ in range(30))
    assert {each.child(paper).returns()[1] for each in twins} == {-1, 0, 1}


@pytest.mark.parametrize("game", ["twin-win", "zark-city"])
def test_openspiels_search_of_information_sets_plays_it(game):
    game, random = load_game(game, options={"move_limit": 6}), np.random.RandomState(0)
    state = after(game, "seed 1")
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, random), 2, 10, random_state=random)
    for _ in range(3):
        action = bot.step(state)
        assert action in state.legal_actions()
        state.apply_action(action)


@pytest.mark.parametrize("game", ["homeworlds", "looney-ludo", "zark-city"])
def test_openspiel_accepts_actions_that_are_numbered_as_listed(game):
    game = load_game(game, options={"move_limit": 4})
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


def test_a_game_that_fails_to_register_is_named(monkeypatch):
    broken = pk.Game("broken")
    broken.table(type("Table", (pk.Table,), {"box": lambda table: 1 / 0}))
    broken.passing()
    broken.move_limit(2)
    monkeypatch.setattr(pk, "games", lambda: {"broken": broken})
    with pytest.warns(RuntimeWarning, match="broken is not registered.*ZeroDivisionError"):
        register_installed()


def test_sealed_choices_are_secret_to_a_solver():
    # If the second player saw the first one's sign, playing at random could be exploited.
    game = load_game(duel)
    assert exploitability.nash_conv(game, policy.UniformRandomPolicy(game)) == pytest.approx(0)
    assert after(game, "show rock", "show paper").returns() == [-1, 1]


def test_an_illegal_action_is_refused_and_changes_nothing():
    for state, wrong in ((after(load_game("pyramaze")), 4096), (after(load_game("treehouse")), 6)):
        before = str(state)
        with pytest.raises(pk.IllegalAction):
            state.apply_action(wrong)
        assert (str(state), state.history()) == (before, [])


def test_a_clone_goes_its_own_way():
    state = after(load_game("treehouse"), "WILD")
    before = str(state)
    for twin in (state.clone(), copy.deepcopy(state)):
        twin.apply_action(twin.legal_actions()[0])
        assert str(twin) != str(state) == before


def test_a_game_is_loaded_by_its_text_with_any_options():
    rows = ["R1 K3 K3 K3 K3 B1 G1 Y1", *["R1 R2 R3 B1 B2 B3 G1 Y2"] * 7]
    game = load_game("pyramaze", 3, {"layout": rows, "double_goals": True})
    again = pyspiel.load_game(str(game))
    assert again.encoding.options == {"layout": rows, "double_goals": True}
    assert again.num_players() == 3


def test_a_state_opens_in_a_new_process_which_then_exits_cleanly():
    state = after(load_game("treehouse", 3), "SWAP", "swap S with L")
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer), end='')"
    shown = subprocess.check_output([sys.executable, "-c", code], input=pickle.dumps(state))
    assert shown.decode() == str(state)


def test_observers():
    game = load_game("pyramaze")
    sight = observation.make_observation(game)
    sight.set_from(after(game), 0)
    assert sight.dict["runners"][1].nonzero()[0].tolist() == [0, 0, 7, 7]  # on the corners
    assert sight.tensor.tolist() == after(game).observation_tensor(0)
    step = rl_environment.Environment(load_game("treehouse")).reset()
    assert step.observations["legal_actions"][0]


@pytest.mark.parametrize("game", ["pyramaze", "martian-chess", "treehouse"])
def test_openspiels_search_plays_it(game):
    game, random = load_game(game, options={"move_limit": 30}), np.random.RandomState(0)
    state = after(game, *["WILD"] * after(game).is_chance_node())
    in_python = mcts.MCTSBot(game, 2, 20, mcts.RandomRolloutEvaluator(1, random), True, random)
    in_cpp = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(1, 0), 2, 20, 10, True, 0, False)
    assert in_python.step(state) in state.legal_actions()
    assert in_cpp.mcts_search(state).best_child().action in state.legal_actions()


def test_the_example_in_the_manual(capsys):
    runpy.run_path("docs/examples/lab/openspiel_search.py")
    assert capsys.readouterr().out.splitlines()[-1] in ("[1.0, -1.0]", "[-1.0, 1.0]", "[0.0, 0.0]")
