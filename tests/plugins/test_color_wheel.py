import random
from collections import Counter

import pytest

import pyramidkit as pk
from pyramidkit.encoding import Encoding
from pyramidkit.testing import Scenario

DEAL = [
    "O2 B1 R3 P1 B1 P2 B1 R3 Y1 P2",
    "C1 P3 C2 B2 P1 O3 C2 Y3 G2 C1",
    "R2 G2 O3 O2 Y2 Y3 G1 R2 C3 R1",
    "B3 R1 Y3 O1 G3 Y1 G1 G2 C3 O2",
]
LINE = ["h7-p1", "h2-b0", "p2-b9", "p7-b4", "h0-p3", "h8-p4"]
LINE += ["a1-a7", "p5-b2", "p6-p8", "p0-a9", "h3-h6"]
THERE_AND_BACK = ["h0-h5", "h0-h5"]


def dealt(**options):
    return Scenario("color-wheel", layout=DEAL, **options)


def groups(played):
    return len(played.table.wheel.groups(by=lambda piece: piece.color))


def test_the_wheel():
    wheel = dealt().table.wheel
    assert Counter(len(wheel.neighbors(at)) for at in wheel.places()) == {3: 20, 2: 20}
    for n in range(10):
        before, after = (n - 1) % 10, (n + 1) % 10
        assert set(wheel.neighbors(f"h{n}")) == {f"p{n}", f"h{before}", f"h{after}"}
        assert set(wheel.neighbors(f"p{n}")) == {f"h{n}", f"a{n}", f"b{n}"}
        assert set(wheel.neighbors(f"a{n}")) == {f"p{n}", f"b{before}"}
        assert set(wheel.neighbors(f"b{n}")) == {f"p{n}", f"a{after}"}


def test_random_deals_have_forty_groups():
    deals = [Scenario("color-wheel", seed=seed) for seed in range(50)]
    assert {groups(each) for each in deals} == {40}
    assert max(max(Counter(each.table.wheel.pieces()).values()) for each in deals) == 3
    assert len({tuple(each.table.wheel.pieces()) for each in deals}) == 50


def test_the_test_deal_always_has_297_moves_and_the_same_pieces():
    played = dealt()
    pieces = Counter(played.table.wheel.pieces())
    for move in LINE:
        wheel = played.table.wheel
        pairs = [action.spaces for action in played.match.legal_actions(0)]
        same_color = Counter(wheel[one].color is wheel[other].color for one, other in pairs)
        assert same_color == {True: 72, False: 225}
        assert Counter(played.play(move).table.wheel.pieces()) == pieces


def test_the_winning_line():
    played = dealt()
    assert [groups(played.play(move)) for move in LINE] == [
        39,
        38,
        36,
        34,
        31,
        27,
        23,
        19,
        15,
        11,
        7,
    ]
    outcome = played.outcome
    assert (outcome.reason, outcome.results, outcome.scores) == ("solved", ("win",), (11,))


def test_the_order_of_the_spaces_does_not_matter():
    spellings = "h7-p1", "p1-h7", "P1-H7", "h7 p1"
    assert {str(dealt().match.play(0, text)) for text in spellings} == {"h7-p1"}


def test_refusals():
    played = dealt()
    assert played.refusal("h7-h0") == "size-or-color"
    assert played.refusal("h7-h2") == "not-alike"
    assert played.refusal("h7-h7") == played.refusal("h7-z1") == "exchange"


def test_the_27th_move_may_win():
    outcome = dealt(players=3).play(*THERE_AND_BACK * 8, *LINE).outcome
    assert (outcome.winners, outcome.scores) == ((0, 1, 2), (27, 27, 27))


def test_all_lose_if_the_27th_does_not():
    played = dealt(players=2).play(*THERE_AND_BACK * 13)
    assert played.outcome is None
    outcome = played.play(LINE[0]).outcome
    assert (outcome.reason, outcome.results) == ("out-of-moves", ("loss", "loss"))


@pytest.mark.parametrize(("wasted", "result"), [(16, "win"), (18, "loss")])
def test_playing_on_gives_a_score_but_no_late_win(wasted, result):
    outcome = dealt(play_on=True).play(*THERE_AND_BACK * (wasted // 2), *LINE).outcome
    assert (outcome.results, outcome.scores) == ((result,), (wasted + 11,))


@pytest.mark.parametrize("free_order", [False, True])
def test_playing_on_stops_at_the_move_limit(free_order):
    played = dealt(play_on=True, free_order=free_order, move_limit=30).play(*THERE_AND_BACK * 15)
    assert (played.outcome.reason, played.outcome.results) == ("move-limit", ("loss",))


def test_players_take_turns_unless_the_order_is_free():
    assert dealt(players=3).play("0: h7-p1").match.active_seats == (1,)
    free = dealt(players=3, free_order=True).play(*(f"2: {move}" for move in LINE[:-1]))
    assert free.match.active_seats == (0, 1, 2)
    assert free.play(f"1: {LINE[-1]}").outcome.winners == (0, 1, 2)


def test_a_color_with_one_piece_or_none_is_complete():
    wheel = {f"{letter}{n}": "R1" for letter in "pab" for n in range(10)}
    wheel |= {f"h{n}": "B1" for n in range(10)} | {"a0": "G2"}
    played = Scenario("color-wheel", position={"wheel": wheel | {"h5": "R1", "p2": "B1"}})
    assert played.play("h5-p2").outcome.reason == "solved"


@pytest.mark.parametrize(
    ("last", "words"),
    [("R1", "a0 and b9 touch"), ("K1", "on b9"), (".", "b9 must have"), ("B1", "on b9")],
)
def test_a_bad_layout_is_refused_by_its_place(last, words):
    with pytest.raises(pk.BadInput, match=words):
        Scenario("color-wheel", layout=[*DEAL[:3], DEAL[3].removesuffix("O2") + last])


def test_an_exchange_is_two_taps_in_either_order():
    (choice,) = [each for each in dealt().match.view(0).scene().choices if each.text == "h7-p1"]
    assert (choice.after(["h7"]), choice.after(["p1"])) == (("p1",), ("h7",))


@pytest.mark.parametrize("free_order", [False, True])
def test_its_actions_can_be_numbered(free_order):
    encoding = Encoding("color-wheel", 2, {"free_order": free_order})
    assert str(encoding.action(encoding.number("p1-h7"))) == "h7-p1"


@pytest.mark.parametrize("seed", range(10))
def test_the_bot_solves_a_deal(seed):
    match = pk.new_match("color-wheel", seed=seed)
    pk.Driver(match, {0: pk.new_bot(seed=seed, iterations=20)}).run()
    assert match.outcome.reason == "solved"


def test_the_bot_sees_the_last_moves_of_a_persons_line():
    match = dealt().play(*LINE[:7]).match
    pk.Driver(match, {0: pk.new_bot(seed=1, iterations=20)}).run()
    assert (match.outcome.reason, match.outcome.scores) == ("solved", (11,))


@pytest.mark.parametrize("seed", range(3))
def test_hints_from_a_new_bot_each_time_make_up_for_a_poor_start(seed):
    match, luck = pk.new_match("color-wheel", seed=seed), random.Random(seed)
    for _ in range(4):
        match.play(0, luck.choice(match.legal_actions(0)))
    while match.outcome is None:
        match.play(0, pk.new_bot(seed=match.steps, iterations=20).choose(match.view(0)))
    assert match.outcome.reason == "solved"
