"""The searches find what is best in games small enough to solve by hand."""

from itertools import count

import pytest

import pyramidkit as pk
from pyramidkit._bots import budget
from pyramidkit.bots import MCTS, Minimax
from pyramidkit.testing import Scenario
from tests.framework.bots import games

SEEDS = range(5)
either_search = pytest.mark.parametrize("kind", [MCTS, Minimax])


def choices(kind, match, iterations=400):
    return {str(kind(seed, None, iterations).choose(match.view(0))) for seed in SEEDS}


@either_search
def test_a_turn_of_several_steps_leaves_a_multiple_of_four(kind):
    six = Scenario(games.nim)
    assert choices(kind, six.play("take").match) == {"take"}
    assert choices(kind, six.play("take").match) == {"stop"}


@either_search
def test_dice_are_weighed_and_not_foreseen(kind):
    for seed in range(8):  # in some of these the match itself is about to roll high
        assert choices(kind, pk.new_match(games.wager, seed=seed), 100) == {"low"}


@either_search
def test_it_counts_on_seeing_a_roll_before_answering_it(kind):
    def offer_only_a_fair_die(felt):
        felt.may_call, felt.die.faces = True, ("low", "high", "edge")

    assert choices(kind, Scenario(games.wager, arrange=offer_only_a_fair_die).match) == {"call"}


def holding(mine, theirs):
    def deal(cards):
        for hand, text in zip(cards.hands, (mine, theirs), strict=True):
            hand.add(cards.bag.take(pk.Card(text)))

    return Scenario(games.guess, arrange=deal).match


@pytest.mark.parametrize("theirs", ["king", "queen"])
def test_mcts_guesses_the_likeliest_card_and_not_the_real_one(theirs):
    assert choices(MCTS, holding("ace", theirs), 100) == {"king"}


@pytest.mark.parametrize("name", ["default", "easy", "normal", "hard", "mcts", "random"])
def test_no_bot_peeks(name):
    for seed in range(10):
        views = (holding("king", theirs).view(0) for theirs in ("ace", "king", "queen"))
        assert len({pk.new_bot(name, seed, iterations=3).choose(view) for view in views}) == 1


def test_mcts_does_not_think_that_its_sealed_choice_can_be_seen():
    chosen = choices(MCTS, pk.new_match(games.duel))
    assert "hide" not in chosen
    assert len(chosen) > 1, "a sealed choice should be hard to predict"


@either_search
def test_in_real_time_it_goes_for_points(kind):
    assert choices(kind, Scenario(games.scramble).start().play("0: grab").match, 100) == {"grab"}


def test_mcts_takes_a_win_that_it_has_no_time_to_search_for():
    one_left = Scenario(games.nim, arrange=lambda heap: setattr(heap, "left", 2)).play("take")
    assert choices(MCTS, one_left.match, 1) == {"take"}


general = pytest.mark.parametrize("name", ["default", "mcts"])


def named_choices(name, match, iterations):
    return {str(pk.new_bot(name, s, iterations=iterations).choose(match.view(0))) for s in SEEDS}


@general
def test_it_finds_a_win_that_takes_several_steps(name):
    assert named_choices(name, pk.new_match(games.safe), 30) == {"2"}


@general
def test_it_stops_a_win_that_would_take_several_steps(name):
    assert named_choices(name, Scenario(games.safe).play("0", "0", "0").match, 30) == {"lock"}


@general
def test_it_stops_a_loss_that_it_has_no_time_to_search_for(name):
    four_left = Scenario(games.nim).play("take", "take")
    assert named_choices(name, four_left.match, 1) == {"stop"}


@pytest.mark.parametrize(("game", "best"), [(games.darts, "take 9"), (games.golf, "take 0")])
def test_the_default_plays_for_points_whether_high_or_low_wins(game, best):
    match = Scenario(game).play("take 5", "take 5", "walk", "walk", "walk").match
    assert named_choices("default", match, 20) == {best}


@general
def test_it_ends_a_turn_that_could_go_on_for_ever_even_to_lose(name):
    def last_turn_far_behind(card):
        card.points[1], card.timing.moves = 50, 999

    match = Scenario(games.darts, arrange=last_turn_far_behind).match
    driver = pk.Driver(match, {0: pk.new_bot(name, 1, iterations=5)})
    while match.steps < 20 and driver.step():
        pass
    assert match.outcome.winners == (1,)


def test_minimax_stops_idling_to_put_off_an_answer():
    match = Scenario(games.darts).play("take 5", "take 5", "walk", "walk", "walk").match
    assert choices(Minimax, match, 20) == {"take 9"}


def test_of_three_draws_minimax_takes_the_one_with_a_trap():
    assert choices(Minimax, pk.new_match(games.tree({"ba": 9}))) == {"b"}


def test_minimax_expects_an_answer_to_an_action_that_it_has_not_looked_into():
    # Every answer takes back 4, and there is time to see that for only two actions.
    firsts = {"a": 3, "b": 2, "c": 1}
    leads = firsts | {first + word: firsts[first] - 4 for first in firsts for word in "abc"}
    assert choices(Minimax, pk.new_match(games.tree(leads)), 1) == {"a"}


def test_minimax_prefers_any_doubt_to_a_sure_loss():
    leads = {"a": 8, "b": 7, "c": -8} | {first + word: -9 for first in "ab" for word in "abc"}
    assert choices(Minimax, pk.new_match(games.tree(leads)), 1) == {"c"}


def test_in_real_time_it_thinks_briefly(monkeypatch):
    ticks = count()
    monkeypatch.setattr(budget, "perf_counter", lambda: next(ticks) / 1000)
    MCTS(1, seconds=5).choose(Scenario(games.scramble).start().match.view(0))
    assert next(ticks) < 300


@either_search
def test_an_evaluation_steers_it(kind):
    class Hoarder(kind):
        def evaluate(self, floor, seat):
            return -floor.points[seat]

    match = Scenario(games.scramble).start().play("0: grab").match
    assert choices(Hoarder, match, 20) == {"drop"}


@either_search
def test_it_keeps_to_its_candidates_unless_there_are_none(kind):
    class Timid(kind):
        def candidates(self, table, seat, actions):
            return [action for action in actions if str(action) in ("out", "high")]

    assert choices(Timid, pk.new_match(games.wager), 100) == {"out"}
    assert choices(Timid, Scenario(games.nim).play("take").match) == {"take"}


@pytest.mark.parametrize("name", ["default", "easy", "normal", "hard", "mcts", "minimax"])
def test_the_time_budget_is_kept_even_within_one_rollout(name, monkeypatch):
    monkeypatch.setattr(budget, "perf_counter", lambda: games.Stopwatch.now)
    bot = Minimax(1, 0.05) if name == "minimax" else pk.new_bot(name, 1, seconds=0.05)
    start = games.Stopwatch.now
    bot.choose(pk.new_match(games.plod).view(0))
    assert 0.049 < games.Stopwatch.now - start < 0.07


@either_search
def test_with_no_time_at_all_it_still_acts(kind):
    view = pk.new_match("pyramaze", seed=1).view(0)
    assert kind(1, 1e-9).choose(view) in view.legal_actions


@either_search
def test_a_seat_that_may_not_act_is_refused(kind):
    with pytest.raises(pk.BadInput, match="may not act"):
        kind().choose(pk.new_match(games.nim).view(1))
