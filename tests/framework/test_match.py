import copy
import json
import pickle
import subprocess
import sys

import pytest

import pyramidkit as pk
from pyramidkit.testing import Scenario
from tests.framework.games import draws, keep, sides


def everything(match):
    seats = (None, *range(match.players))
    return match.to_record(), [match.view(seat).to_dict() for seat in seats]


def played(match, count):
    for _ in range(count):
        seat = match.active_seats[0]
        match.play(seat, match.legal_actions(seat)[0])
    return match


def test_importing_loads_no_frontend():
    code = "import sys, pyramidkit; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not [each for each in modules if each.startswith(("pyramidkit_", "click", "rich"))]


@pytest.mark.parametrize("seat", [-1, 2, True, 0.0, "0"])
def test_a_seat_that_does_not_exist_is_an_error(seat):
    match = pk.new_match("pyramaze", seed=1)
    action = match.legal_actions(0)[0]
    for call in (match.legal_actions, match.view, match.history, match.resign):
        with pytest.raises(pk.PyramidKitError, match="there is no seat"):
            call(seat)
    with pytest.raises(pk.IllegalAction, match="there is no seat"):
        match.play(seat, action)


@pytest.mark.parametrize(
    ("seat", "action", "code"),
    [
        (1, "a1-a2", "not-your-turn"),
        (0, "c3-c4", "own-runner"),
        (0, "", "unreadable"),
        (0, "a1-", "unreadable"),
        (0, "{origin}\x1b[2J\ud800", "unreadable"),
        (0, "a1 " * 10_000, "unreadable"),
        (0, None, "unreadable"),
        (0, ["a1", "a2"], "unreadable"),
        (0, pk.Ready(), "unreadable"),
    ],
)
def test_a_refusal_has_a_code_and_a_sentence_and_changes_nothing(seat, action, code):
    match = pk.new_match("pyramaze", seed=1)
    before = everything(match)
    with pytest.raises(pk.IllegalAction) as refusal:
        match.play(seat, action, at=5)
    assert refusal.value.code == code
    assert str(refusal.value).isprintable()
    assert 10 < len(str(refusal.value)) < 200
    assert everything(match) == before


def test_an_action_listed_earlier_is_checked_again():
    match = pk.new_match("martian-chess")
    match.play(0, stale := match.legal_actions(0)[0])
    played(match, 1)
    with pytest.raises(pk.IllegalAction):
        match.play(0, stale)


def test_after_the_end_nobody_acts():
    match = pk.new_match("pyramaze", players=3)
    match.resign(1)
    assert (match.outcome.results, match.outcome.reason) == (("win", "loss", "win"), "resigned")
    assert (match.active_seats, match.legal_actions(0)) == ((), ())
    with pytest.raises(pk.IllegalAction, match="over"):
        match.play(0, "pass")
    assert pk.load_match(match.to_record()).outcome == match.outcome


@pytest.mark.parametrize(
    "duplicate", [pk.Match.copy, copy.copy, copy.deepcopy, lambda m: pickle.loads(pickle.dumps(m))]
)
def test_a_copy_is_independent_and_rolls_the_same_dice(duplicate):
    match = played(pk.new_match("treehouse", seed=3), 2)
    before, twin = everything(match), duplicate(match)
    played(twin, 4)
    assert everything(match) == before
    assert everything(played(match, 4)) == everything(twin)


def test_a_view_is_detached():
    match = pk.new_match("pyramaze", seed=1)
    view = match.view(0)
    before = json.dumps(view.to_dict())
    played(match, 3)
    assert json.dumps(view.to_dict()) == before


def test_seeds_come_from_the_system_and_fit_javascript():
    seeds = {pk.new_match("pyramaze").to_record()["seed"] for _ in range(20)}
    assert len(seeds) == 20
    assert max(seeds) < 2**53


def test_a_plugin_that_raises_halfway_spoils_only_its_own_action():
    match = pk.new_match(draws, seed=1)
    match.play(0, "roll")
    twin, before = match.copy(), everything(match)
    with pytest.raises(pk.PluginError, match=r"games.py:\d+: ZeroDivisionError: halfway"):
        match.play(1, "crash")
    assert everything(match) == before
    match.play(1, "roll")
    twin.play(1, "roll")
    assert everything(match) == everything(twin)


def test_undo_restores_a_plain_move_exactly():
    match = played(pk.new_match("pyramaze", seed=1), 7)
    before = everything(match)
    action = match.play(1, match.legal_actions(1)[-1])
    assert match.undo().action is action
    assert everything(match) == before


@pytest.mark.parametrize("actions", [[], ["roll"], ["draw"], ["draw", "show", "show"]])
def test_undo_is_refused_across_a_roll_a_draw_or_a_reveal(actions):
    match = Scenario(draws).play(*actions).match
    before = everything(match)
    with pytest.raises(pk.IllegalAction) as refusal:
        match.undo()
    assert (refusal.value.code, everything(match)) == ("cannot-undo", before)


def test_undo_is_allowed_among_secrets_if_it_showed_none():
    assert Scenario(draws).play("draw", "show").match.undo().seat == 1


def test_a_draw_is_told_only_to_its_seat():
    match = Scenario(draws, rolls=["queen"]).play("draw")
    assert match.events(0) == ["seat 0: draw", "seat 0 draws queen"]
    assert match.events(1) == match.events(None) == ["seat 0: draw"]
    assert match.match.view(1).to_dict()["table"]["hands"] == [["?"], []]
    assert b"queen" not in pickle.dumps(list(match.match.view(1).table.components()))


def test_chance_can_be_left_to_the_caller():
    match = pk.new_match(draws)
    match.auto_chance = False
    match.play(0, "roll")
    assert (match.odds, match.active_seats) == (((1, 2), (2, 1)), ())
    with pytest.raises(pk.IllegalAction, match="not a possible outcome"):
        match.resolve(3)
    match.resolve(1)
    assert match.odds
    match.resolve("2")
    assert (match.table.points[0], match.active_seats) == (3, (1,))
    assert pk.load_match(match.to_record(), draws).table.points[0] == 3


def test_dice_follow_their_weights():
    firsts = [Scenario(draws, seed=seed).play("roll").events()[1] for seed in range(900)]
    assert 550 < firsts.count("seat 0 rolls 1") < 650  # 600, give or take 3.5 sigma


def test_an_imagined_match_redeals_the_unseen_and_has_no_record():
    view = Scenario(draws, rolls=["ace", "king"]).play("draw", "draw").match.view(0)
    imagined = [view.imagine(seed) for seed in range(30)]
    assert {str(each.table.hands[0][0]) for each in imagined} == {"ace"}
    assert {str(each.table.hands[1][0]) for each in imagined} == {"king", "queen", "jack"}
    assert imagined[0].view(0).to_dict()["table"] == view.to_dict()["table"]
    with pytest.raises(pk.BadRecord):
        imagined[0].to_record()


def test_a_game_may_rearrange_what_is_imagined(monkeypatch):
    def kings_only(table, zones, chance):
        assert zones == [table.bag, table.hands[1]]
        table.bag.add(*table.hands[1].take_all())
        table.hands[1].add(table.bag.take(pk.Card("king")))

    monkeypatch.setattr(draws.table_class, "rearrange_unseen", kings_only)
    view = Scenario(draws, rolls=["ace", "jack"]).play("draw", "draw").match.view(0)
    assert {str(view.imagine(seed).table.hands[1][0]) for seed in range(9)} == {"king"}


def test_sealed_choices_stay_secret_until_the_last():
    left, right = (Scenario(sides, players=3).play(f"2: go {side}") for side in ("left", "right"))
    assert left.match.active_seats == (0, 1)
    assert left.refusal("2: go left") == "already-chosen"
    for seat in (0, None):
        assert left.match.view(seat).to_dict() == right.match.view(seat).to_dict()
        assert left.match.view(seat).scene() == right.match.view(seat).scene()
        assert left.match.history(seat) == right.match.history(seat)
    left.play("0: go left", "1: go right")
    assert left.events()[-3:] == ["seat 0: go left", "seat 1: go right", "seat 2: go left"]
    assert left.outcome.winners == (0, 2)


def test_a_sealed_choice_is_made_up_in_an_imagined_match():
    view, winners = Scenario(sides).play("1: go left").match.view(0), set()
    for seed in range(20):
        imagined = view.imagine(seed)
        imagined.play(0, "go left")
        winners.add(imagined.outcome.winners)
    assert winners == {(0,), (0, 1)}


def test_what_the_setup_tells_is_a_step_of_its_own():
    match = Scenario(sides)
    assert (match.events(1), match.events(0)) == (["welcome, seat 1"], [])
    record = match.play("go left").match.to_record()
    assert pk.load_match(record, sides).to_record() == record


def test_history_can_be_read_from_a_step_and_calls_players_by_name():
    match = played(pk.new_match("martian-chess"), 5)
    assert [step.number for step in match.history(None, since=3)] == [3, 4]
    assert match.history(0, since=9) == []
    assert match.history(0, since=4)[0].lines(["{Ann}", "Bo"])[0].startswith("{Ann} moves from ")


def test_time_stands_still_and_never_runs_back():
    match = Scenario("hivemind", knock=True, hands=["W1", "W2"]).start().match
    match.play(0, "knock", at=10)
    with pytest.raises(pk.IllegalAction, match="knock before"):
        match.play(0, "play W1", at=12.5)
    assert (match.time, match.deadline) == (10, 12)
    match.play(0, "play W1", at=3)
    assert match.time == 10


@pytest.mark.parametrize("time", [float("nan"), float("inf"), "3", True])
def test_a_time_must_be_a_number(time):
    with pytest.raises(pk.BadInput, match="seconds"):
        pk.new_match("hivemind").play(0, "ready", at=time)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"game": "pyramze"}, "did you mean 'pyramaze'"),
        ({"game": "draft.py"}, "unknown game"),
        ({"game": ["pyramaze"]}, "unknown game"),
        ({"players": 5}, "is for 2, 3 or 4 players, not 5"),
        ({"players": "2"}, "players"),
        ({"seed": "7"}, "a seed is a whole number"),
        ({"seed": 10**5000}, "a seed is a whole number"),
        ({"options": {"double_goal": True}}, "did you mean 'double_goals'"),
        ({"options": {"double_goals": "false"}}, "double_goals: expected true or false"),
        ({"options": {"double_goals": 0}}, "double_goals: expected true or false"),
        ({"options": {"move_limit": 2.7}}, "move_limit: expected a whole number"),
        ({"options": {"move_limit": True}}, "move_limit: expected a whole number"),
        ({"options": {"move_limit": 0}}, "move_limit: must be at least 1"),
        ({"options": {"card": "green-diagonl"}}, "card: .* did you mean 'green-diagonal'"),
        ({"options": {"card": None}}, "card: expected"),
        ({"options": {"layout": "R1 R1"}}, "layout: expected a list"),
        ({"options": {"layout": ["R1", 2]}}, r"layout\[1\]: expected text"),
        ({"options": [1]}, "options are names with values"),
    ],
)
def test_bad_arguments_are_refused_with_the_cause(arguments, message):
    with pytest.raises(pk.BadInput, match=message):
        pk.new_match(**{"game": "pyramaze", **arguments})


def test_a_match_shows_itself_in_jupyter_without_its_secrets():
    match = Scenario("hivemind", hands=["W1", "P2"]).match
    assert match._repr_svg_().startswith("<svg")
    assert "medium purple" not in match._repr_svg_()
    assert "medium purple" in match.view(1)._repr_svg_()


def test_a_resignation_in_which_the_game_raises_changes_nothing(monkeypatch):
    match = pk.new_match(draws, seed=1)
    with monkeypatch.context() as patch:
        patch.setattr(draws.table_class, "scores", lambda table: 1 / 0)
        with pytest.raises(pk.PluginError):
            match.resign(0)
    match.play(0, "show")
    assert (match.steps, match.outcome) == (1, None)


def test_a_resignation_while_a_roll_waits_replays():
    match = pk.new_match(draws)
    match.auto_chance = False
    match.play(0, "roll")
    match.resign(1)
    assert pk.load_match(match.to_record(), draws).to_record() == match.to_record()


@pytest.mark.parametrize("game", pk.games())
def test_a_view_can_be_sent_to_another_process(game):
    view = played(pk.new_match(game, seed=1), 2).view(0)
    sent = pickle.loads(pickle.dumps(view))
    assert (sent.game, sent.to_dict()) == (view.game, view.to_dict())


@pytest.mark.parametrize(
    "call",
    [
        lambda match: match.view(0).imagine("x"),
        lambda match: match.history(0, None),
        lambda match: match.to_record(since="1"),
        lambda match: match.game.read_action(None),
        lambda match: pk.Driver(match, {}).tick("1"),
        lambda match: pk.load_match(match.to_record(), "pyramaze"),
        lambda match: pk.write_record(match, "never-written.json"),
        lambda match: pk.write_record(match.to_record(), "a\0"),
        lambda match: pk.read_record("a\0"),
        lambda match: pk.new_bot("random").choose(match),
        lambda match: pk.new_bot("easy").choose(match),
        lambda match: pk.Driver(match, [pk.new_bot(), pk.new_bot()]),
        lambda match: pk.new_match(match.game, options={"hands": ["R1 " * 10**6] * 2}),
    ],
)
def test_other_bad_arguments_get_our_own_errors(call):
    with pytest.raises(pk.PyramidKitError):
        call(pk.new_match("hivemind"))


def test_a_draw_from_an_empty_bag_is_named():
    def draw_five(table):
        for _ in range(5):
            table.draw(table.bag, 0, then=keep)

    with pytest.raises(pk.PluginError, match="the bag is empty"):
        Scenario(draws, arrange=draw_five)


def test_the_scores_that_decide_a_match_are_its_final_scores(monkeypatch):
    match = pk.new_match("martian-chess", options={"move_limit": 1})
    monkeypatch.setattr(match.game.endings[-1], "_verdict", lambda table: pk.highest([2, 5]))
    match.play(0, "d3-d4")
    assert (match.outcome.winners, match.outcome.scores, match.view(0).scores) == (
        (1,),
        (2, 5),
        (2, 5),
    )
