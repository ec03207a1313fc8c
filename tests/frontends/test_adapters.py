"""Every installed game of turns or sealed choices works in both adapters."""

from random import Random

import pytest

import pyramidkit as pk
from tests.extras import need

STEPS = 40
every_game = pytest.mark.parametrize(
    ("name", "players"),
    [
        (name, players)
        for name, game in pk.games().items()
        if not game.timing.real_time
        for players in sorted({game.players[0], max(game.players)})
    ],
)


@every_game
def test_pettingzoo_plays_the_match_that_the_rules_do(name, players):
    need("pettingzoo")
    env = need("pyramidkit_pettingzoo").env(name, players)
    env.reset(seed=1)
    match, random = pk.new_match(name, players, 1), Random(1)
    while match.outcome is None and match.steps < STEPS:
        seat, agent, observation = match.active_seats[0], env.agent_selection, env.last()[0]
        assert agent == f"player_{seat}"
        assert env.observation_space(agent).contains(observation)
        legal, (numbers,) = match.legal_actions(seat), observation["action_mask"].nonzero()
        assert len(numbers) == len(legal)
        action = random.choice(legal)
        number = env.encoding.number(action, legal)
        assert number in numbers
        env.step(number)
        match.play(seat, action)
    assert env.match.to_record() == match.to_record()


@every_game
def test_openspiel_plays_it_and_resamples_it(name, players):
    pyspiel = need("pyspiel")
    need("pyramidkit_openspiel")
    game = pyspiel.load_game(f"pyramidkit_{name.replace('-', '_')}(players={players})")
    state, random = game.new_initial_state(), Random(1)
    while not state.is_terminal() and state.move_number() < STEPS:
        number = random.choice(state.legal_actions())
        if not state.is_chance_node():
            seat, match = state.current_player(), state.match
            assert len(set(state.legal_actions())) == len(match.legal_actions(seat))
            assert state.action_to_string(number) in map(str, match.legal_actions(seat))
        state.apply_action(number)
        if state.move_number() % 8 == 0:
            seat = random.randrange(players)
            twin = state.resample_from_infostate(seat, random.random)
            assert twin.current_player() == state.current_player()
            assert twin.information_state_string(seat) == state.information_state_string(seat)
            assert twin.observation_tensor(seat) == state.observation_tensor(seat)
            assert twin.legal_actions(seat) == state.legal_actions(seat)
