import pyramidkit as pk
from tests.benchmarks.opponents import named, results
from tests.plugins.test_homeworlds import space


def after_its_turn(scenario):
    pk.Driver(scenario.match, {0: pk.new_bot(seed=1)}).run()
    return scenario.match


def test_it_opens_with_a_large_ship_and_the_means_to_build():
    match = pk.new_match("homeworlds")
    pk.Driver(match, {0: pk.new_bot(seed=1)}).run()
    assert [str(ship) for ship in match.table.ships("Seat0", 0)] == ["G3"]


def test_it_wins_by_a_sacrifice_two_moves_and_a_catastrophe():
    scenario = space(home="B2 R1: G3 Y2 /", enemy="R1 B3: / G1 G2", Vega="B2: G1 G1 /")
    assert after_its_turn(scenario).outcome.winners == (0,)


def test_it_captures_an_invader():
    match = after_its_turn(space(home="B2 R1: G3 / Y2"))
    assert match.table.ships("Seat0", 1) == ()


def test_it_beats_random():
    assert results("homeworlds", named("default", iterations=10), named("random"), 6)["win"] == 6
