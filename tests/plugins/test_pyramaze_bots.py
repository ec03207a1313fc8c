import pyramidkit as pk
from tests.benchmarks.opponents import ShortestRoute, named, results
from tests.plugins.test_pyramaze import layout, race


def choices(scenario):
    return {str(pk.new_bot(seed=seed).choose(scenario.match.view(0))) for seed in range(3)}


def test_it_finds_the_way_across_the_board():
    # Only by b1, a large green, can it slide up the file to the last goal.
    board = layout(goals={"b8": "K3", "e5": "K3", "d5": "K3", "e4": "K3"}, b1="G3")
    assert choices(race("a1 e5 d5 e4", "h1 h1 h8 h8", board=board)) == {"a1-b1"}


def test_it_turns_the_card_to_stop_a_win():
    # Seat 1 is about to step from d3 to d4, as green goes while the card stays as it is.
    assert choices(race("b2 h8 h8 h8", "d3 e5 d5 e4", board=layout(a2="B1"))) == {"b2-a2"}


def test_it_beats_the_shortest_route():
    assert results("pyramaze", named("default", iterations=20), ShortestRoute, 12)["win"] >= 8


def test_it_does_not_double_a_goal_when_it_may():
    bot = named("default", iterations=5)
    assert results("pyramaze", bot, named("random"), 4, players=4, double_goals=True)["win"] == 4
