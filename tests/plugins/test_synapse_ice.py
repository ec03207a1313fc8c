from pyramidkit.testing import Scenario
from tests.plugins.playing import choices_before_each, taps


def test_the_first_moves():
    played = Scenario("synapse-ice")
    assert [played.sequences(length) for length in (1, 2, 3, 4)] == [228, 1_532, 9_798, 60_968]


def test_a_whole_game():
    turns = "S d1 W", "S c1 W", "S b1 N", "S b2 W", "S a2 N", "S a3 N", "L a4 S"
    actions = ["place {} on {} facing {}".format(*turn.split()) for turn in turns]
    played = Scenario("synapse-ice")
    assert choices_before_each(played, *actions) == [228, 7, 5, 7, 6, 6, 5]
    outcome = played.outcome
    assert (outcome.reason, outcome.winners, outcome.scores) == ("stuck", (0,), None)


def test_refusals():
    played = Scenario("synapse-ice", position={"stashes.1": "B2 B3"}).play("place M on c3 facing E")
    assert played.refusal("place M on d3 facing N") == "on-the-target"
    assert played.refusal("place S on e3 facing N") == "own-pyramid"
    assert played.refusal("place M on e3 facing W") == "empty-target"
    assert played.refusal("place M on e3 facing E") == "empty-target"
    assert played.refusal("place M on e3 facing NW") == "straight"
    assert played.refusal("place L on e3 facing W") is None  # over the pyramid on c3


def test_a_player_loses_who_has_no_size_that_fits():
    played = Scenario("synapse-ice", position={"stashes.1": "B3"})
    assert played.play("place L on f3 facing W").outcome.winners == (0,)


def test_after_the_first_turn_one_tap_is_enough():
    played = Scenario("synapse-ice")
    assert taps(played)["place M on c3 facing E"] == ("R2", "c3", "e3")
    assert taps(played.play("place M on c3 facing E"))["place L on e3 facing W"] == ("b3",)
    assert played.play("place L on e3 facing W").table.board.marked("next") == ["b3"]
