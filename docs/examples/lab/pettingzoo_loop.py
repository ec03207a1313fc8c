import pyramidkit_pettingzoo

env = pyramidkit_pettingzoo.env("pyramaze", players=2, options={"double_goals": False})
env.reset(seed=7)
for agent in env.agent_iter():
    observation, reward, terminated, truncated, info = env.last()
    if terminated or truncated:
        print(agent, info["outcome"]["reason"], reward)
        env.step(None)
    else:
        env.step(env.action_space(agent).sample(observation["action_mask"]))
