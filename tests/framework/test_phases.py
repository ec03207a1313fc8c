from pathlib import Path

import pytest

import pyramidkit as pk
from pyramidkit import rulebook
from pyramidkit.encoding import Encoding
from pyramidkit.scene import Note
from pyramidkit.testing import Scenario, check
from tests.framework.small import game_of, lines

AUCTION = Path(__file__).parents[2] / "docs" / "examples" / "auction.py"


def test_a_bid_is_sealed_and_the_moves_after_it_are_open():
    scenario = Scenario(game := pk.load_game(AUCTION)).play("1: bid 2")
    assert scenario.events(0) == ["seat 1 chooses in secret"]
    assert scenario.refusal("0: take R3") == "phase"
    assert scenario.play("0: bid 1").match.active_seats == (1,)
    assert scenario.refusal("bid 1") == "phase"
    with pytest.raises(pk.IllegalAction, match="only games played in turns"):
        scenario.match.undo()
    assert scenario.play("take R3").events() == [
        *("seat 1 chooses in secret", "seat 0 chooses in secret"),
        *("seat 0 bids 1", "seat 1 bids 2", "seat 1 takes the large red"),
    ]
    timing = scenario.match.view(0).to_dict()["table"]["timing"]
    assert timing == {"phase": "pick", "seat": 0, "moves": 2, "steps_left": 1}
    assert str(scenario.match.undo().action) == "take R3"
    assert (game.timing.sealed, scenario.table.timing.sealed) == (True, False)
    assert "phases: bid (rounds in which" in rulebook.markdown(game)


def test_a_scene_names_the_phase_only_while_the_match_lasts():
    match = pk.new_match(pk.load_game(AUCTION))
    assert Note("phase", "bid") in match.view(0).scene().notes
    match.resign(0)
    assert Note("phase", "bid") not in match.view(0).scene().notes


def test_each_phase_has_its_own_numbers():
    encoding = Encoding(game := pk.load_game(AUCTION))
    for actions, expected in ((), [1, 0]), (("0: bid 0", "1: bid 0"), [0, 1]):
        numbers = encoding.observe(Scenario(game).play(*actions).match.view(0))
        assert list(numbers[encoding.parts["timing.phase"].span]) == expected


def test_an_arbiter_of_a_games_own_may_be_sealed_for_a_while():
    class Changing(pk.Turns):
        @property
        def sealed(self):
            return self.moves == 1

    class Table(pk.Table):
        timing = Changing()

    scenario = Scenario(game_of(Table)).play("wait")
    assert lines(scenario.match, None) == ["seat 0: wait"]
    assert lines(scenario.play("wait", "wait").match, None) == [
        *("seat 0: wait", "seat 1 chooses in secret", "seat 0: wait")
    ]


def three_phases():
    class Table(pk.Table):
        timing = pk.Phases(plan=pk.Turns(), race=pk.RealTime(), count=pk.Turns(steps=2))
        die = pk.Die()
        opened = pk.public(())

        def start_turn(self, seat):
            self.opened += ((self.timing.phase, seat),)

    def go(table, seat):
        if table.timing.phase == "plan":
            table.timing.begin("race")
            table.roll(table.die, seat)
        else:
            table.timing.begin("count", first=seat)

    return game_of(Table, go=go)


def test_a_phase_begins_after_the_rolls_of_the_last_and_may_be_in_real_time():
    match = pk.new_match(three_phases())
    match.auto_chance = False
    match.play(0, "go")
    assert match.table.timing.phase == "plan"
    match.resolve()
    assert (match.active_seats, match.view(0).scene().real_time) == ((0, 1), True)
    assert [str(each) for each in match.legal_actions(1)] == ["ready"]
    for seat, action in (0, "ready"), (1, "ready"), (1, "go"), (1, "wait"):
        match.play(seat, action)
    assert (match.active_seats, match.table.opened) == ((1,), (("plan", 0), ("count", 1)))
    assert [str(each) for each in match.legal_actions(1)] == ["wait", "go"]


def test_a_turn_that_only_begins_a_phase_is_no_move():
    class Table(pk.Table):
        timing = pk.Phases(choose=pk.Turns(), play=pk.Turns())
        homes = pk.Roles("north", "south", "east")

        def start_turn(self, seat):
            if self.timing.phase == "choose" and None not in self.homes:
                self.timing.begin("play")

    game = game_of(Table, settle=lambda t, seat: t.homes.__setitem__(seat, t.homes.free()[0]))
    view = Scenario(game).play("settle", "settle").match.view(0)
    assert (view.table.timing.phase, view.table.timing.moves) == ("play", 2)
    assert view.scene().players[1].badges == ("homes south",)
    assert Encoding(game).parts["homes"].shape == (2, 4)


def test_bots_and_the_kit_get_through_every_kind_of_phase():
    match = pk.new_match(game := three_phases(), seed=1)
    pk.Driver(match, {seat: pk.new_bot("mcts", seat, iterations=2) for seat in (0, 1)}).run()
    assert match.outcome.reason == "move-limit"
    assert "records" in check(game, matches=2).passed


def test_a_phase_that_does_not_exist_is_named_with_its_line():
    class Table(pk.Table):
        timing = pk.Phases(one=pk.Turns(), two=pk.Turns())

    match = pk.new_match(game_of(Table, go=lambda table, seat: table.timing.begin("tow")))
    with pytest.raises(pk.PluginError, match=r"test_phases.py:\d+: .*'tow'; choose one or two"):
        match.play(0, "go")
