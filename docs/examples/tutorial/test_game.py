from pyramidkit_skyline.game import game

from pyramidkit.testing import Scenario, check


def test_what_holds_for_any_game():
    check(game)


def test_a_line_wins_for_the_player_whose_goal_it_is():
    position = {"board": {"a1": "R1", "b1": "B3 R2"}, "goals.0": "blue", "goals.1": "red"}
    scenario = Scenario(game, position=position, rolls=[3])
    assert scenario.refusal("build R1 c1") == "rolled-size"
    assert scenario.play("build R3 c1").outcome.winners == (1,)
