import pytest

import pyramidkit as pk
from pyramidkit.testing import Scenario


class Clockwork(pk.Bot):
    """Makes its first legal action at each of some times."""

    def __init__(self, *times):
        super().__init__()
        self.times = list(times)

    def when(self, view):
        return self.times[0] if self.times else None

    def choose(self, view):
        self.times[:1] = []
        return view.legal_actions[0]


def test_in_turns_bots_play_until_a_person_must():
    match = pk.new_match("pyramaze", players=3, seed=1)
    driver = pk.Driver(match, {0: Clockwork(), 1: Clockwork()})
    assert driver.tick() is None
    assert (match.steps, match.active_seats, match.time) == (2, (2,), 0)


def test_it_says_when_to_call_and_dates_plays_rightly_if_called_late():
    match = Scenario("hivemind", hands=["W2 K1", "W1 W3"]).start().match
    driver = pk.Driver(match, {0: Clockwork(5, 30), 1: Clockwork(4, 6)})
    assert (driver.tick(1), match.steps) == (4, 2)
    assert driver.tick(20) == 30
    assert [(step.seat, step.time) for step in match.history(None, 2)] == [(1, 4), (0, 5), (1, 6)]
    driver.run()
    assert (match.outcome.winners, match.time, driver.tick(99)) == ((0, 1), 30, None)


def test_deadlines_pass_with_no_bot():
    match = Scenario("hivemind", knock=True).start().play("0: knock").match
    driver = pk.Driver(match, {})
    assert driver.tick(1) == 2
    assert (driver.tick(2), match.active_seats) == (None, (0, 1))


@pytest.mark.parametrize("choose", [lambda view: "pass", lambda view: 1 / 0])
def test_a_faulty_bot_is_named_and_changes_nothing(choose):
    match, bot = pk.new_match("pyramaze"), Clockwork()
    bot.choose = choose
    with pytest.raises(pk.PluginError, match="the bot in seat 0"):
        pk.Driver(match, {0: bot}).run()
    assert match.steps == 0
