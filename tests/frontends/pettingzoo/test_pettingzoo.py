import copy
import pickle
import runpy

import pytest

import pyramidkit as pk
from tests.extras import need
from tests.frontends.openspiel.games import EXPRESSIBLE, NAMES, REFUSED, duel, from_template

need("pettingzoo")

from pettingzoo.test import api_test, parallel_api_test, render_test, seed_test  # noqa: E402
from pettingzoo.utils.wrappers import TerminateIllegalWrapper  # noqa: E402

from pyramidkit_pettingzoo import env, parallel_env  # noqa: E402

# As it should be, once the match is over.
pytestmark = pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")


def started(*arguments, seed=0):
    environment = env(*arguments)
    environment.reset(seed=seed)
    return environment


def passes_its_own_tests(*arguments):
    api_test(env(*arguments), num_cycles=150)
    seed_test(lambda: env(*arguments), num_cycles=30)


@pytest.mark.parametrize("arguments", EXPRESSIBLE, ids=NAMES)
def test_pettingzoo_accepts_it(arguments):
    passes_its_own_tests(*arguments)


@pytest.mark.parametrize("template", ["turns", "simultaneous"])
def test_pettingzoo_accepts_a_new_game(template, tmp_path):
    passes_its_own_tests(from_template(template, tmp_path))


@pytest.mark.parametrize(("game", "reason"), REFUSED)
def test_a_game_that_it_cannot_express_is_refused(game, reason):
    with pytest.raises(pk.BadInput, match=reason):
        env(game)


@pytest.mark.parametrize("game", ["pyramaze", "martian-chess", "treehouse"])
def test_it_plays_the_match_of_that_seed(game):
    options = {"move_limit": 60}
    environment, match = started(game, 2, options, seed=5), pk.new_match(game, 2, 5, options)
    while match.outcome is None:
        (seat,) = match.active_seats
        assert environment.agent_selection == f"player_{seat}"
        assert not environment.observe(f"player_{1 - seat}")["action_mask"].any()
        (numbers,) = environment.last()[0]["action_mask"].nonzero()
        assert set(map(environment.encoding.action, numbers)) == set(match.legal_actions(seat))
        number = numbers[match.steps * 7 % len(numbers)]
        environment.step(number)
        match.play(seat, environment.encoding.action(number))
    assert environment.match.to_record() == match.to_record()
    assert environment.infos["player_0"]["outcome"]["reason"] == match.outcome.reason


def test_one_seed_leads_to_a_series_of_different_matches():
    def series(seed):
        environment = started("pyramaze", seed=seed)
        for _ in range(3):
            environment.reset()
            yield environment.last()[0]["observation"].tobytes()

    assert list(series(1)) == list(series(1))
    assert len({*series(1), *series(2)}) == 6


def test_rewards_reach_every_agent():
    environment, rewards = started(duel), {}
    for text in ("show rock", "show paper"):
        environment.step(environment.encoding.number(text))
    for agent in environment.agent_iter():
        _, rewards[agent], terminated, truncated, _ = environment.last()
        assert (terminated, truncated) == (True, False)
        environment.step(None)
    assert rewards == {"player_0": -1, "player_1": 1}


@pytest.mark.parametrize(
    ("action", "code"), [(4096, "must-move"), (-1, "unreadable"), (None, "unreadable")]
)
def test_an_illegal_action_is_refused_and_changes_nothing(action, code):
    environment = started("pyramaze")
    with pytest.raises(pk.IllegalAction) as refusal:
        environment.step(action)
    assert refusal.value.code == code
    assert (environment.match.steps, environment.agent_selection) == (0, "player_0")


def test_the_usual_wrapper_makes_an_illegal_action_lose():
    environment = TerminateIllegalWrapper(env("pyramaze"), illegal_reward=-1)
    environment.reset(seed=0)
    environment.last()
    environment.step(4096)
    assert environment.rewards["player_0"] == -1
    assert all(environment.terminations.values())


@pytest.mark.parametrize("twin_of", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_it_can_be_copied_and_sent_to_a_worker(twin_of):
    environment = started("treehouse", 3, {"move_limit": 9})
    twin, number = twin_of(environment), environment.last()[0]["action_mask"].argmax()
    twin.step(number)
    assert environment.agent_selection == "player_0"
    environment.step(number)
    assert (twin.last()[0]["observation"] == environment.last()[0]["observation"]).all()


@pytest.mark.parametrize("game", [duel, "zark-city", "treehouse"])
def test_pettingzoo_accepts_it_in_parallel(game):
    parallel_api_test(parallel_env(game), num_cycles=20)


def test_a_parallel_step_is_a_whole_round_or_nothing():
    environment = parallel_env(duel)
    observations, _ = environment.reset(seed=0)
    assert [list(each["action_mask"]) for each in observations.values()] == [[1, 1, 1]] * 2
    rock, paper = map(environment.encoding.number, ("show rock", "show paper"))
    for wrong in {"player_0": rock}, {"player_0": rock, "player_1": 3}:
        with pytest.raises(pk.IllegalAction):
            environment.step(wrong)
    _, rewards, terminations, _, _ = environment.step({"player_0": rock, "player_1": paper})
    assert rewards == {"player_0": -1, "player_1": 1}
    assert (all(terminations.values()), environment.agents) == (True, [])


def test_a_refused_choice_takes_back_the_others_of_its_round():
    environment = parallel_env("zark-city")
    bid = environment.reset(seed=0)[0]["player_0"]["action_mask"].argmax()
    with pytest.raises(pk.IllegalAction, match="do not hold"):
        environment.step({"player_0": bid, "player_1": bid})
    assert environment.match.active_seats == (0, 1)


def test_rendering(capsys):
    render_test(lambda render_mode: env("martian-chess", render_mode=render_mode))
    assert '"c1": ["R3"]' in capsys.readouterr().out
    with pytest.raises(pk.BadInput, match="render_mode"):
        env("martian-chess", render_mode="rgb_array")


def test_the_example_in_the_manual(capsys):
    runpy.run_path("docs/examples/lab/pettingzoo_loop.py")
    rewards = [float(line.split()[-1]) for line in capsys.readouterr().out.splitlines()]
    assert sorted(rewards) in ([-1, 1], [0, 0])
