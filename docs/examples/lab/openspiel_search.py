import numpy as np
from open_spiel.python.algorithms import mcts

import pyramidkit_openspiel

game = pyramidkit_openspiel.load_game("treehouse", options={"move_limit": 20})
random = np.random.RandomState(1)
bot = mcts.MCTSBot(game, 2, 20, mcts.RandomRolloutEvaluator(1, random), random_state=random)

state = game.new_initial_state()
while not state.is_terminal():
    if state.is_chance_node():
        faces, chances = zip(*state.chance_outcomes(), strict=True)
        action = random.choice(faces, p=chances)
    else:
        action = bot.step(state)
    print(state.action_to_string(action))
    state.apply_action(action)
print(state.returns())
