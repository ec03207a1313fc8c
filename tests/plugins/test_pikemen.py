import random
from collections import Counter

import pytest

import pyramidkit as pk
from pyramidkit.encoding import Encoding
from pyramidkit.testing import Scenario
from tests.benchmarks.opponents import named, results

STEPS = {"^": "d8", "^>": "h8", ">": "h4", "v>": "g1", "v": "d1", "v<": "a1", "<": "a4", "^<": "a7"}
WAYS = dict(zip(STEPS, ["N", "NE", "E", "SE", "S", "SW", "W", "NW"], strict=True))


def position(pieces, scores=(0, 0), **options):
    """A match with pieces written like "d4=R1^ a8=B3"."""
    zones = {"board": dict(each.split("=") for each in pieces.split())}
    zones |= {f"captured.{seat}": "K1 " * score for seat, score in enumerate(scores)}
    return Scenario("pikemen", players=len(scores), position=zones, **options)


def sequences(match, depth):
    (seat,) = match.active_seats
    if depth == 1:
        return len(match.legal_actions(seat))
    total = 0
    for move in match.legal_actions(seat):
        (twin := match.copy()).play(seat, move)
        total += sequences(twin, depth - 1)
    return total


@pytest.mark.parametrize(("depth", "count"), [(1, 120), (2, 14_400), (3, 1_800_216)])
def test_move_tree_counts(depth, count):
    assert sequences(pk.new_match("pikemen"), depth) == count


def test_the_sample_opening():
    played, counts = Scenario("pikemen"), []
    for move in "f3(NW)", "c6(SE)", "f3xc6(U)", "b7(SE)", "h4(W)", "b7xc6(U)":
        counts.append(len(played.legal()))
        played.play(move)
    assert counts == [120, 120, 147, 112, 120, 121]
    assert played.match.view(None).scores == (1, 1)


def test_four_players_sit_clockwise_with_three_of_each_size():
    played = Scenario("pikemen", players=4)
    assert len(played.legal()) == 72
    for seat, corner in enumerate(["h1", "a1", "a8", "h8"]):
        sizes = Counter(played.table.board[at].size for at in played.table.army(seat))
        assert sizes == {1: 3, 2: 3, 3: 3}
        played.play(f"{seat}: {corner}(N)")


@pytest.mark.parametrize("arrow", STEPS)
def test_a_piece_charges_only_the_way_that_it_points(arrow):
    played, edge = position(f"d4=R1{arrow} b8=B1"), STEPS[arrow]
    assert [at for at in STEPS.values() if played.refusal(f"d4-{at}(U)") is None] == [edge]


@pytest.mark.parametrize("arrow", STEPS)
@pytest.mark.parametrize("sign", "-x")
def test_a_charge_that_keeps_its_direction_needs_no_brackets(arrow, sign):
    edge = STEPS[arrow]
    played = position(f"d4=R2{arrow} b8=B1" + f" {edge}=B1" * (sign == "x"))
    assert f"d4{sign}{edge}" not in played.legal()
    assert str(played.match.play(0, f"d4{sign}{edge}")) == f"d4{sign}{edge}({WAYS[arrow]})"
    assert str(played.table.board[edge]) == f"R2{arrow}"


@pytest.mark.parametrize("ours", [1, 2, 3])
@pytest.mark.parametrize("theirs", [1, 2, 3])
def test_what_can_be_captured(ours, theirs):
    upright = position(f"d4=R{ours}^ d7=B{theirs} a8=B1")
    assert upright.refusal("d4xd7(U)") == (None if theirs < ours else "upright")
    lying = position(f"d4=R{ours}^ d7=B{theirs}v a8=B1").play("d4xd7(E)")
    assert (lying.table.scores(), str(lying.table.board["d7"])) == ([theirs, 0], f"R{ours}>")


def test_refusals():
    played = position("d4=R3^ d6=B1 d7=B1 a1=R3> c1=R1< h1=R1")
    assert played.refusal("d6(N)") == played.refusal("e4(N)") == "own-piece"
    assert played.refusal("d4(N)") == played.refusal("h1(U)") == "turn"
    assert played.refusal("h1-h2(N)") == played.refusal("h1-h2") == "lying"
    assert played.refusal("d4xd7(N)") == played.refusal("d4-d6(N)") == "charge"
    assert played.refusal("d4-d4(U)") == played.refusal("d4-e6") == "charge"
    assert played.refusal("a1xc1(U)") == played.refusal("d4xd5(U)") == "capture"
    assert played.refusal("d4") == played.refusal("d4-z9") == played.refusal("pass") == "unreadable"


@pytest.mark.parametrize(
    ("score", "target", "won"), [(8, 12, False), (9, 12, True), (11, 15, False), (13, 15, True)]
)
def test_the_target_wins_at_once(score, target, won):
    outcome = position("d4=R1^ d7=B3v a8=B1", (score, 0), target=target).play("d4xd7(U)").outcome
    assert (outcome and (outcome.reason, outcome.winners)) == (("target", (0,)) if won else None)


def test_a_player_with_no_pieces_is_skipped():
    played = position("d4=R2^ d7=B1 a8=G1 h8=Y1", (0, 0, 0, 0)).play("d4xd7(U)")
    assert played.match.active_seats == (2,)


@pytest.mark.parametrize(
    ("scores", "winners"), [((3, 2, 0, 0), (0,)), ((3, 0, 5, 0), (2,)), ((3, 4, 0, 4), (0, 1, 3))]
)
def test_the_highest_score_wins_when_one_army_is_left(scores, winners):
    outcome = position("d4=R2^ d7=B1", scores).play("d4xd7(U)").outcome
    assert (outcome.reason, outcome.winners) == ("last-army", winners)


def test_the_pieces_of_one_who_leaves_can_still_be_captured():
    played = position("d4=R2^ d7=B1 d8=B1 a8=G1 h8=Y1", (0, 0, 0, 0)).leave(1).play("d4xd7(U)")
    assert (played.table.scores()[0], played.match.active_seats) == (1, (2,))


@pytest.mark.parametrize(("leaver", "winner"), [(0, 2), (1, 0)])
def test_the_pieces_of_one_who_leaves_are_no_army(leaver, winner):
    outcome = position("d4=R2 d7=B1", (9, 1, 5, 0)).leave(leaver).outcome
    assert (outcome.reason, outcome.winners) == ("last-army", (winner,))


@pytest.mark.parametrize(("scores", "expected"), [((0, 1), "loss win"), ((1, 1), "draw draw")])
def test_the_scores_decide_at_the_move_limit(scores, expected):
    outcome = position("h1=R1 a8=B1", scores, move_limit=2).play("h1(N)", "a8(S)").outcome
    assert (outcome.reason, " ".join(outcome.results)) == ("move-limit", expected)


@pytest.mark.parametrize(("players", "total"), [(2, 60), (4, 72)])
def test_the_scores_and_the_board_add_up(players, total):
    match, luck = pk.new_match("pikemen", players), random.Random(1)
    while match.outcome is None:
        (seat,) = match.active_seats
        match.play(seat, luck.choice(match.legal_actions(seat)))
        assert sum(match.table.scores()) + pk.pips(match.table.board.pieces()) == total


def test_a_turn_is_two_taps_and_a_charge_three():
    scene = position("d4=R2^ d7=B1").match.view(0).scene()
    picks = {each.text: each.picks for each in scene.choices}
    assert picks["d4(U)"] == ("d4", "upright")
    assert picks["d4-d6(NE)"] == ("d4", "d6", "northeast")
    assert picks["d4xd7(N)"] == ("d4", "d7", "north")


def test_the_board_turns_to_each_player():
    match = pk.new_match("pikemen", 4)
    assert sorted(match.view(seat).scene().areas[0].turns for seat in range(4)) == [0, 1, 2, 3]


def test_its_actions_can_be_numbered():
    encoding = Encoding("pikemen")
    assert str(encoding.action(encoding.number("f3xc6(NW)"))) == "f3xc6(NW)"


def choice(played):
    return str(pk.new_bot(seed=1, iterations=20).choose(played.match.view(0)))


def test_the_bot_takes_a_large_that_lies_in_its_way():
    assert choice(position("d4=R1^ h1=R1 d7=B3> a8=B1")).startswith("d4xd7")


def test_the_bot_stands_a_threatened_large_up():
    assert choice(position("a1=R3< h1=R1 g1=R2 a7=B1v b8=B3")) == "a1(U)"


def test_the_bot_beats_random():
    assert results("pikemen", named("default", iterations=10), named("random"), 6)["win"] >= 5
