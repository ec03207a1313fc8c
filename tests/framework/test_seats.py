"""Seats that go out or leave, teams, and questions to another seat."""

import json
from pathlib import Path

import pytest

import pyramidkit as pk
from pyramidkit.bots import MCTS, Minimax
from pyramidkit.encoding import Encoding
from pyramidkit.testing import Scenario
from tests.framework.small import game_of, lines

BRAWL = Path(__file__).parents[2] / "docs" / "examples" / "brawl.py"


def table_with(**equipment):
    return type(pk.Table)("Table", (pk.Table,), {"points": pk.Tally(), **equipment})


def four(**equipment):
    return game_of(
        table_with(scores=lambda table: list(table.points), **equipment),
        players=4,
        ending=lambda table: pk.highest(table.scores()) if max(table.points) > 2 else None,
        oust=lambda table, seat: table.put_out((seat + 1) % 4),
        score=lambda table, seat: table.points.__setitem__(seat, table.points[seat] + 1),
    )


def test_those_who_stay_play_on_and_the_last_wins():
    match = pk.new_match(game := four(), seed=1)
    match.leave(0)
    assert (match.outcome, match.active_seats) == (None, (1,))
    match.leave(2)
    match.play(1, "wait")
    assert match.active_seats == (3,)
    assert match.view(1).to_dict()["out"] == list(match.seats_out) == [0, 2]
    assert "out" in match.view(1).scene().players[2].badges
    for attempt in (lambda: match.play(0, "wait"), lambda: match.leave(0), lambda: match.resign(2)):
        with pytest.raises(pk.IllegalAction, match="you are out"):
            attempt()
    assert [match.view(seat).scene().others_play_on for seat in (0, 1)] == [False, False]
    match.leave(3)
    assert (match.outcome.winners, match.outcome.reason) == ((1,), "resigned")
    record = json.loads(json.dumps(match.to_record()))
    assert record["steps"][0] == {"seat": 0, "resign": True, "play_on": True}
    assert pk.load_match(record, game).outcome == match.outcome
    match.undo()
    assert (match.outcome, match.active_seats) == (None, (3,))


@pytest.mark.parametrize("game", [four(), pk.games()["hivemind"]], ids=["rivals", "partners"])
def test_a_timeout_that_ends_the_match_is_its_reason_and_replays(game):
    match = pk.new_match(game, seed=1)
    for seat in range(match.players):
        if match.outcome is None:
            match.leave(seat, timeout=True)
    assert (match.outcome.reason, match.outcome.results[0]) == ("timeout", "loss")
    assert "seat 0 runs out of time" in lines(match, None)
    record = json.loads(json.dumps(match.to_record()))
    assert pk.load_match(record, game).outcome == match.outcome
    del record["steps"][-1]["play_on"]
    with pytest.raises(pk.BadRecord, match="timeout goes with play_on"):
        pk.load_match(record, game)


def test_resigning_still_ends_the_match_and_whoever_was_out_does_not_win():
    match = Scenario(four()).play("oust").match
    assert lines(match, None)[-1] == "seat 1 is out"
    match.resign(2)
    assert match.outcome.results == ("win", "loss", "loss", "win")


def test_the_best_score_is_of_those_still_in():
    scenario = Scenario(four())
    scenario.table.points[1], scenario.table.points[2] = 9, 1
    assert scenario.leave(1).outcome.winners == (2,)


def test_a_team_resigns_and_wins_together():
    match = pk.new_match(game := four(teams=pk.Teams(2)))
    match.resign(0)
    assert match.outcome.results == ("loss", "win", "loss", "win")
    played = Scenario(game).play(*["score", "wait", "wait", "wait"] * 2, "score")
    assert played.outcome.winners == (0, 2)
    assert (played.table.partners(0), played.table.opponents(0)) == ([2], [1, 3])


def test_a_team_goes_on_without_one_who_left_and_who_then_loses():
    scenario = Scenario(four(teams=pk.Teams([0, 1], [2, 3]))).leave(0).leave(2)
    assert scenario.outcome is None
    assert scenario.leave(3).outcome.results == ("loss", "win", "loss", "loss")


def test_partners_see_each_others_hands():
    def setup(table, chance):
        for hand, pyramid in zip(table.hands, table.box(), strict=True):
            hand.add(pyramid)

    box = [*pk.trios(pk.RED), pk.Pyramid(pk.BLUE, 1)]
    game = four(teams=pk.Teams(2), hands=pk.Hands(seen_by=pk.TEAM), box=lambda _: box, setup=setup)
    seen = [pk.new_match(game).view(reader).to_dict()["table"]["hands"] for reader in (0, 3, None)]
    assert seen == [[["R1"], ["?"], ["R3"], ["?"]], [["?"], ["R2"], ["?"], ["B1"]], [["?"]] * 4]


@pytest.mark.parametrize("search", [MCTS, Minimax])
def test_a_search_helps_its_partner(search):
    """Seat 0 can only give a point to seat 1 or to seat 2, who is its partner."""

    class Counting(search):
        def evaluate(self, table, seat):
            return table.points[seat]

    def give(to):
        return lambda table, seat: table.points.__setitem__(to, table.points[to] + (seat == 0))

    game = game_of(table_with(teams=pk.Teams(2)), players=4, rival=give(1), partner=give(2))
    view = pk.new_match(game).view(0)
    assert {str(Counting(seed, iterations=3).choose(view)) for seed in range(8)} == {"partner"}


def test_leaving_a_cooperative_game_loses_it_for_all():
    match = pk.new_match("hivemind", players=3)
    assert not match.view(0).scene().others_play_on
    match.leave(1)
    assert (match.outcome.results, match.outcome.reason) == (("loss",) * 3, "resigned")


def test_a_sealed_round_is_revealed_when_the_last_to_choose_leaves():
    scenario = Scenario(four(timing=pk.Sealed())).play("0: score", "1: score", "2: wait")
    assert list(scenario.leave(1).table.points) == [0, 0, 0, 0]
    assert list(scenario.leave(3).table.points) == [1, 0, 0, 0]
    assert scenario.match.active_seats == (0, 2)


def test_real_time_starts_without_one_who_left():
    scenario = Scenario("icetowers", players=3).play("0: ready", "1: ready").leave(2)
    assert scenario.match.active_seats == (0, 1)
    assert scenario.play("0: done", "1: done").outcome.winners == (0, 1)


def test_an_arbiter_that_cannot_do_without_the_leaver_ends_the_match():
    class OnlyFirst(pk.Arbiter):
        def active(self, table):
            return (0,)

        def submit(self, table, seat, action):
            action.apply(table, seat)

        data = describe = lambda self: ""

    outcome = Scenario(four(timing=OnlyFirst())).leave(0).outcome
    assert (outcome.winners, outcome.reason) == ((1, 2, 3), "resigned")


@pytest.mark.parametrize("name", [n for n, game in pk.games().items() if max(game.players) > 2])
def test_in_every_game_a_leaver_acts_no_more_and_loses(name):
    game = pk.games()[name]
    players = min(count for count in game.players if count > 2)
    limit = {"move_limit": 40} if "move_limit" in game.options_class.schema()["properties"] else {}
    match = pk.new_match(game, players, seed=3, options=limit)
    match.leave(1)
    assert (match.outcome is None) == (not game.cooperative)
    pk.Driver(match, {seat: pk.new_bot("random", seat) for seat in range(players)}).run()
    assert match.outcome.results[1] == "loss"
    assert [step for step in match.to_record()["steps"] if step.get("seat") == 1] == [
        {"seat": 1, "resign": True, "play_on": True}
    ]


def test_a_defender_answers_in_the_middle_of_a_turn():
    scenario = Scenario(pk.load_game(BRAWL)).play("go a2", "go b2", "go b1")
    assert scenario.refusal("retreat a1") == "not-asked"
    match = scenario.play("attack b2").match
    assert (match.active_seats, scenario.legal()) == ((0,), ["retreat a2", "retreat c2"])
    assert match.view(1).scene().status == "To answer: seat 0."
    assert [scenario.refusal(each) for each in ("0: go a2", "1: go a1")] == [
        "answer-first",
        "not-your-turn",
    ]
    assert scenario.play("retreat a2").match.active_seats == (2,)
    match.undo()
    assert match.active_seats == (0,)
    assert match.view(0).imagine(1).legal_actions(0) == match.legal_actions(0)


def test_an_answer_uses_no_step_and_is_dropped_if_its_seat_leaves():
    scenario = Scenario(pk.load_game(BRAWL)).play("go b1", "go b2", "go c2", "go c1")
    scenario.play("attack b2")
    (answered := scenario.match.copy()).play(0, "retreat a2")
    assert (answered.active_seats, answered.table.timing.steps_left) == ((2,), 1)
    assert scenario.leave(0).match.active_seats == (2,)
    assert (scenario.table.timing.steps_left, len(scenario.table.fallen)) == (1, 1)


def test_the_last_one_in_wins_with_no_ending_of_the_games():
    two = game_of(table_with(), oust=lambda table, seat: table.put_out(1))
    assert Scenario(two).play("oust").outcome.reason == "last-left"


def test_observations_tell_who_is_out_and_what_is_asked():
    encoding = Encoding(game := pk.load_game(BRAWL))
    asked = Scenario(game).play("go a2", "go b2", "go b1", "attack b2").leave(2).match
    numbers = encoding.observe(asked.view(0))
    assert list(numbers[encoding.parts["view.active_seats"].span]) == [1, 0, 0.5]
    assert list(numbers[encoding.parts["view.asked"].span]) == [1]


def test_a_tally_that_is_aside_gives_no_badge():
    class Purses(pk.Table):
        coins = pk.Tally(2)
        points = pk.Tally(5, aside=True)

    view = pk.new_match(game_of(Purses)).view(0)
    assert (view.scene().players[0].badges, view.table.points[0]) == (("coins 2",), 5)
