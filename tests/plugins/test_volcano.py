import random
from collections import Counter

import pytest

import pyramidkit as pk
from pyramidkit.encoding import Encoding
from pyramidkit.testing import Scenario
from tests.benchmarks.opponents import named, results

DEAL = ["R Y G B O", "C P O L Y", "G R . C P", "B L Y O G", "P C R B L"]
QUIET = ["b3-a2", "b3-a3", "b3-a4", "c4-b5", "c4-c5", "c4-d5", "d2-d1", "d2-e1", "d2-e2", "d2-e3"]
CAP = pk.Pyramid(pk.BLACK, 1)


def dealt(held="", players=2):
    return Scenario("volcano", players=players, layout=DEAL, position={"captured.0": held})


def about_to_take(piece, *held, variant="arcade"):
    """Seat 0 can capture this piece with a1-b1, and each seat holds some already."""
    position = {"board": {"a1": f"{piece} K1", "c1": piece, "e5": "R1 R2 R3"}}
    position |= {f"captured.{seat}": pieces for seat, pieces in enumerate(held)}
    return Scenario("volcano", players=max(len(held), 2), variant=variant, position=position)


def stacks(scenario, squares):
    return [" ".join(map(str, scenario.table.board.stack(at))) for at in squares.split()]


def held(scenario, seat=0):
    return " ".join(map(str, scenario.table.captured[seat]))


def after(match, action):
    (twin := match.copy()).play(match.active_seats[0], action)
    return twin


def sequences(match, depth):
    actions = match.legal_actions(match.active_seats[0])
    if depth == 1:
        return len(actions)
    return sum(sequences(after(match, action), depth - 1) for action in actions)


@pytest.mark.parametrize(
    ("options", "counts"),
    [({"layout": DEAL}, [31, 939, 33_870]), ({"variant": "classic"}, [22, 516, 12_266, 293_352])],
)
def test_step_tree_counts(options, counts):
    match = pk.new_match("volcano", options=options)
    assert [sequences(match, depth + 1) for depth in range(len(counts))] == counts


def test_the_first_steps_of_the_test_deal():
    match = dealt().match
    further = {str(step): after(match, step) for step in match.legal_actions(0)}
    assert sorted(step for step in further if further[step].active_seats == (0,)) == QUIET
    assert sum(bool(each.table.captured[0]) for each in further.values()) == 18


def test_fourteen_first_steps_erupt_in_classic():
    match = Scenario("volcano", variant="classic").match
    assert sum(after(match, step).active_seats == (1,) for step in match.legal_actions(0)) == 14


def test_an_eruption_captures_and_stops_at_a_cap():
    played = dealt().play("a5-b5")
    assert held(played) == "R3"
    assert stacks(played, "a5 b5 c5 d5") == ["R1", "Y1 Y2 Y3 K1", "G1 G2 G3", "B1 B2 B3 R2"]
    assert played.events()[1:] == ["a5 erupts", "seat 0 captures a large red on c5"]


def test_a_cap_that_leaves_an_empty_square_erupts_nothing():
    played = Scenario("volcano", position={"board": {"a1": "K1", "c1": "R1"}}).play("a1-b1")
    assert played.match.active_seats == (0,)


def test_refusals():
    played = dealt("R3")
    assert played.refusal("a1-a2") == "cap"
    assert played.refusal("a5-c5") == played.refusal("a5-a6") == "one-square"
    assert played.refusal("b3-c4") == played.refusal("R3@a5") == "no-cap"
    assert played.refusal("R2@c3") == played.refusal("R3@f1") == "power-play"
    assert played.refusal("pass") == "unreadable"


def test_a_power_play_captures_nothing_and_comes_once_in_a_turn():
    played = dealt("R3 R3 G1")
    assert len(played.legal()) == 31 + 2 * 19
    played.play("b3-a3", "0: R3@a1")
    assert (held(played), stacks(played, "a1")) == ("R3 G1", ["P1 P2 P3 R3"])
    assert played.refusal("0: G1@c3") == "once-a-turn"
    assert played.play("0: a5-b5", "1: c1-c2").refusal("0: G1@c3") is None


def test_a_turn_with_no_eruption_ends_after_a_hundred_steps():
    played = dealt().play("d2-d1", *["d1-e1", "e1-d1"] * 49)
    assert played.match.active_seats == (0,)
    assert played.play("d1-e1").match.active_seats == (1,)


@pytest.mark.parametrize(
    ("variant", "pieces", "reason"),
    [
        ("arcade", "G1 G2 G3 B1 B2 B3 R1 R2", "three-trios"),
        ("arcade", "R1 R2 R3 R1 R2 R3 R1 R2", "three-trios"),
        ("arcade", "G1 G2 G3 B1 B2 B3 R1 Y2", None),
        ("arcade", "G1 G2 G3 G1 G1 B1 B1 Y2 Y2 Y2 R2 B3 B3 B3", "five-trios"),
        ("caldera", "G1 G2 G3 G1 G1 B1 B1 Y2 Y2 Y2 R2 B3 B3 B3", None),
        ("caldera", "G1 G2 G3 B1 B2 B3 R1 R2", "three-trios"),
        ("classic", "G1 G2 G3 B1 B2 B3 R1 R2", None),
        ("classic", "G1 G2 G3 G1 G1 B1 B1 Y2 Y2 Y2 R2 B3 B3 B3", None),
        ("classic", "G1 B1 Y1 P1", "five-colors"),
        ("arcade", "G1 B1 Y1 P1", None),
    ],
)
def test_what_wins(variant, pieces, reason):
    outcome = about_to_take("R3", pieces, variant=variant).play("a1-b1").outcome
    assert (outcome and (outcome.reason, outcome.winners)) == (reason and (reason, (0,)))


def test_classic_scores_and_has_no_power_play():
    played = about_to_take("R3", "R1 R2 G1 B2 B3 Y3", variant="classic")
    assert played.refusal("R1@c3") == "classic"
    assert played.play("a1-b1").outcome is None
    assert played.match.view(None).scores == (13, 0)


@pytest.mark.parametrize(("rival", "winners"), [("R1 R2 R3", (1,)), ("R1 G2 R3", (0, 1))])
def test_the_highest_score_wins_classic_whoever_ends_it(rival, winners):
    played = about_to_take("R1", "G1 B1 Y1 P1", rival, "", variant="classic").play("a1-b1")
    assert played.outcome.winners == winners


def test_one_who_has_left_cannot_win_classic():
    played = about_to_take("R1", "G1 B1 Y1 P1", "R1 R2 R3", "", variant="classic").leave(1)
    assert played.play("a1-b1").outcome.winners == (0,)


def test_the_others_play_on_when_one_leaves_in_mid_turn():
    played = dealt(players=3).play("a5-b5", "c1-c2", "b3-a3").leave(2)
    assert played.match.active_seats == (0,)
    assert played.play("R3@c3", "a3-b3", "1: e5-d4").match.active_seats == (0,)


@pytest.mark.parametrize(("variant", "result"), [("arcade", "draw"), ("classic", "win")])
def test_the_move_limit(variant, result):
    played = Scenario("volcano", variant=variant, move_limit=1, position={"captured.0": "R1"})
    while played.outcome is None:
        played.play(played.legal()[0])
    assert (played.outcome.reason, played.outcome.results[0]) == ("move-limit", result)


@pytest.mark.parametrize(
    ("variant", "colors", "nests", "capped"),
    [("arcade", 8, 3, {pk.RED, pk.ORANGE}), ("caldera", 4, 6, {pk.RED})],
)
def test_random_deals(variant, colors, nests, capped):
    deals = set()
    for seed in range(30):
        board = Scenario("volcano", seed=seed, variant=variant).table.board
        color = {at: board.stack(at)[0].color for at in board}
        assert "c3" not in board
        assert list(Counter(color.values()).values()) == [nests] * colors
        for at in board:
            assert list(board.stack(at)) == pk.trios(color[at]) + [CAP] * (color[at] in capped)
            assert color[at] not in map(color.get, board.neighbors(at))
        deals.add(tuple(color.values()))
    assert len(deals) == 30


@pytest.mark.parametrize(
    ("last_row", "words"),
    [
        ("P C R B X", "on e1, 'X'"),
        ("P C R B .", "e1 must have"),
        ("P L R B C", "b2 and b1 touch"),
        ("P C R B Y", "on e1, there is no"),
        ("P C R B", "a1 to e1"),
    ],
)
def test_a_bad_layout_is_refused_by_its_place(last_row, words):
    with pytest.raises(pk.BadInput, match=words):
        Scenario("volcano", layout=[*DEAL[:4], last_row])


def test_a_layout_is_for_the_arcade_rules():
    with pytest.raises(pk.BadInput, match="not for classic"):
        Scenario("volcano", layout=DEAL, variant="classic")


@pytest.mark.parametrize(("variant", "total"), [("arcade", 72), ("caldera", 72), ("classic", 75)])
def test_every_piece_is_kept_and_every_size_stays_on_the_board(variant, total):
    match, luck = Scenario("volcano", players=3, variant=variant).match, random.Random(1)
    while match.outcome is None and match.steps < 300:
        (seat,) = match.active_seats
        match.play(seat, luck.choice(match.legal_actions(seat)))
        on_board = [each for each in match.table.board.pieces() if each is not CAP]
        assert len(on_board) + sum(map(len, match.table.captured)) == total
        assert {each.size for each in on_board} == {1, 2, 3}


def test_every_action_is_two_taps():
    choices = {each.text: each for each in dealt("R3").match.view(0).scene().choices}
    assert {len(each.picks) for each in choices.values()} == {2}
    assert choices["a5-b5"].prompts == ("Pick a cap", "Where to?")
    assert choices["R3@c3"].picks == ("R3", "c3")


def test_its_actions_can_be_numbered():
    encoding = Encoding("volcano")
    assert str(encoding.action(encoding.number("R3@c3"))) == "R3@c3"


def bots_turn(played):
    pk.Driver(played.match, {0: pk.new_bot(seed=1, iterations=30)}).run()
    return played


def test_the_bot_walks_a_cap_to_the_piece_that_wins():
    position = {"board": {"e5": "K1", "c3": "R3", "a1": "G3"}}
    position["captured.0"] = "G1 G2 G3 B1 B2 B3 R1 R2"
    assert bots_turn(Scenario("volcano", position=position)).outcome.winners == (0,)


def test_the_bot_trades_a_spare_piece_by_a_power_play():
    position = {"board": {"a1": "R3 K1"}, "captured.0": "G1 G2 G3 B1 B2 B3 R1 R2 Y3"}
    assert bots_turn(Scenario("volcano", position=position)).outcome.winners == (0,)


@pytest.mark.parametrize("variant", ["arcade", "classic", "caldera"])
def test_the_bot_beats_random(variant):
    ours = named("default", iterations=3)
    assert results("volcano", ours, named("random"), 4, variant=variant)["win"] == 4
