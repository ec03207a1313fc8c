"""Turn control, from every kind of rule."""

import pytest

import pyramidkit as pk
from pyramidkit.testing import Scenario, check
from tests.framework.small import game_of


def rolling(timing_, then, **details):
    class Table(pk.Table):
        timing = timing_
        die = pk.Die()
        opened = pk.public(())

        def start_turn(self, seat):
            self.opened += (seat,)

    return game_of(Table, roll=lambda table, seat: table.roll(table.die, seat, then), **details)


def bust_on_one(table, seat, face):
    if face == 1:
        table.timing.end_turn()


def again_on_six(table, seat, face):
    if face == 6:
        table.timing.extend_turn()


def actors(scenario, *actions):
    """Who is to act after each action."""
    return [scenario.play(action).match.active_seats[0] for action in actions]


@pytest.mark.parametrize("judge_first", [False, True])
def test_a_bust_ends_the_turn(judge_first):
    game = rolling(pk.Turns(steps=None, judge_first=judge_first), bust_on_one)
    scenario = Scenario(game, rolls=[3, 1, 1])
    assert actors(scenario, "roll", "roll", "roll") == [0, 1, 0]
    assert scenario.table.opened == (0, 1, 0)
    assert "records" in check(game, matches=2).passed


@pytest.mark.parametrize("judge_first", [False, True])
def test_a_roll_gives_the_roller_another_action(judge_first):
    scenario = Scenario(rolling(pk.Turns(judge_first=judge_first), again_on_six), rolls=[6, 2, 2])
    assert actors(scenario, "roll", "roll", "roll") == [0, 1, 0]
    assert scenario.table.opened == (0, 1, 0)


def test_a_roll_may_set_the_steps_that_are_left():
    def move_so_often(table, seat, face):
        table.timing.steps_left = face

    scenario = Scenario(rolling(pk.Turns(steps=None), move_so_often), rolls=[2])
    assert actors(scenario, "roll", "wait", "wait") == [0, 0, 1]


@pytest.mark.parametrize(("skipped", "order"), [(1, [0, 2, 0]), (0, [1, 2, 1])])
def test_start_turn_skips_a_seat(skipped, order):
    class Table(pk.Table):
        def start_turn(self, seat):
            if seat == skipped:
                self.timing.end_turn()

    scenario = Scenario(game_of(Table, players=3))
    assert [*scenario.match.active_seats, *actors(scenario, "wait", "wait")] == order


def test_a_game_that_skips_every_turn_is_told_so():
    class Table(pk.Table):
        def start_turn(self, seat):
            self.timing.end_turn()

    with pytest.raises(pk.PluginError, match="start_turn ends every turn"):
        pk.new_match(game_of(Table))


def test_a_seat_misses_one_turn_or_is_named_to_go_next():
    class Table(pk.Table):
        pass

    game = game_of(
        Table,
        players=3,
        trip=lambda table, seat: table.timing.skip(1),
        again=lambda table, seat: table.timing.end_turn(next_seat=seat),
    )
    assert actors(Scenario(game), "trip", "wait", "wait", "again", "wait") == [2, 0, 1, 1, 2]


@pytest.mark.parametrize(("judge_first", "winners"), [(False, (0, 1)), (True, (0,))])
def test_endings_are_tried_after_the_turn_passes_or_by_choice_before(judge_first, winners):
    class Table(pk.Table):
        timing = pk.Turns(judge_first=judge_first)
        points = pk.Tally()

        def start_turn(self, seat):
            self.points[seat] += 1

    game = game_of(Table, ending=lambda table: pk.highest(list(table.points)))
    assert Scenario(game).play("wait").outcome.winners == winners


def test_an_ending_sees_the_turn_passed_even_while_a_roll_waits():
    game = rolling(pk.Turns(), None, ending=lambda table: pk.win(table.timing.seat))
    match = Scenario(game).play("roll").match
    assert (match.outcome.winners, match.table.opened, match.steps) == ((1,), (0, 1), 1)


def test_a_record_in_which_a_bust_came_too_late_still_opens():
    """In the first release, the seat that went bust acted once more."""
    steps = [{"seat": 0, "action": "roll"}, {"chance": "1"}]
    steps += [{"seat": 0, "action": "wait"}, {"seat": 1, "action": "wait"}]
    game = rolling(pk.Turns(steps=None), bust_on_one)
    record = pk.new_match(game, seed=1).to_record() | {"steps": steps}
    assert pk.load_match(record, game).to_record() == record
    assert len(list(pk.replay(record, game))) == 4
    with pytest.raises(pk.BadRecord, match=r"steps\[0\]"):
        pk.load_match(record | {"steps": steps[-1:]}, game)


def test_turns_inside_an_arbiter_of_a_games_own_pass_at_once():
    class Wrapping(pk.Arbiter):
        def __init__(self):
            self.inner = pk.Turns()

        def prepare(self, players):
            self.inner.prepare(players)

        def active(self, table):
            return self.inner.active(table)

        def submit(self, table, seat, action):
            self.inner.submit(table, seat, action)

        data = describe = lambda self: ""

    assert actors(Scenario(rolling(Wrapping(), None)), "roll", "roll") == [1, 0]
