import json

import pytest

import pyramidkit as pk
from pyramidkit.testing import Scenario


def dealt(*hands, **options):
    return Scenario("hivemind", players=len(hands), hands=list(hands), **options)


def test_the_example_on_the_rules_page():
    match = dealt("W2 K2", "G1 K3").start().play("0: play W2", "1: play G1")
    assert match.outcome is None
    assert match.play("1: play K3").outcome.results == ("loss", "loss")
    assert match.events()[-1] == "seat 0 still held medium black"
    assert match.match.view(None).to_dict()["table"]["missed"] == ["K2"]


def test_only_the_earlier_pyramids_are_revealed_the_players_own_too():
    match = dealt("W1 G2 K3", "R1 B1").start().play("0: play G2")
    table = match.match.view(None).to_dict()["table"]
    assert (table["missed"], table["hands"]) == (["W1", "R1"], [["?"], ["?"]])
    assert set(table["bag"]) == {"?"}


def test_the_last_screen_to_flip_wins_for_everybody():
    match = dealt("W1", "W2", "W3").start().play("0: play W1")
    assert match.match.active_seats == (1, 2)
    assert match.play("1: play W2", "2: play W3").outcome.winners == (0, 1, 2)


def test_manual_screens():
    match = dealt("W1", "W2", screens="manual").start()
    assert match.refusal("0: flip") == "flip"
    assert match.play("0: play W1", "1: play W2", "1: flip").outcome is None
    assert match.refusal("1: flip") == "flip"
    assert match.play("0: flip").outcome.reason == "all-flipped"


def test_play_starts_when_the_last_is_ready():
    match = dealt("W1", "W2").play("1: ready")
    assert (match.legal(0), match.legal(1)) == (["ready"], [])
    assert match.refusal("1: play W2") == "not-started"
    assert match.refusal("1: ready") == "already-ready"
    assert match.play("0: ready").legal(1) == ["play W2"]
    assert match.refusal("1: play W1") == match.refusal("1: play K3") == "own-pyramid"
    assert match.refusal("1: knock") == "knocking"


@pytest.mark.parametrize(
    ("difficulty", "sizes"), [("easy", (5, 3, 2)), ("normal", (6, 4, 3)), ("hard", (7, 5, 4))]
)
@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_deal(difficulty, sizes, players):
    size, mixes = sizes[players - 2], set()
    for seed in range(40):
        table = pk.new_match("hivemind", players, seed, {"difficulty": difficulty}).table
        assert len(set(table.pieces())) == len(list(table.pieces())) == 27
        for hand in table.hands:
            assert len(hand) == size
            mixes.add(frozenset(pyramid.size for pyramid in hand))
    assert mixes == set(map(frozenset, [(1, 2), (1, 3), (2, 3)] if size == 2 else [(1, 2, 3)]))


def test_the_strip_orders_the_hand_and_the_play():
    colors = ["gray", "pink", "clear", "black", "purple", "blue", "cyan", "green", "red"]
    match = dealt("R1 A3 L1", "K1 I2", colors=colors).start()
    assert match.legal(0) == ["play A3", "play L1", "play R1"]
    assert match.play("0: play A3", "1: play I2", "0: play L1", "1: play K1").outcome is None


def test_a_knock_claims_the_next_play_for_two_seconds():
    match = dealt("W1 K1", "W2 K2", knock=True).start().wait(10)
    assert match.refusal("0: play W1") == "knock-first"
    match.play("0: knock").wait(1.99)
    assert (match.match.deadline, match.match.active_seats) == (12, (0,))
    assert match.refusal("1: knock") == match.refusal("1: play W2") == "knock-claims"
    assert match.refusal("0: knock") == "knock-claims"
    match.match.advance(12)
    assert match.refusal("0: play W1") == "knock-first"
    match.play("0: knock", "0: play W1")
    assert (match.match.deadline, match.legal(1)) == (None, ["knock"])


def test_an_empty_hand_cannot_knock_but_may_flip_during_a_knock():
    match = dealt("W1", "W2", knock=True, screens="manual").start().play("0: knock", "0: play W1")
    assert match.refusal("0: knock") == "knock-to-play"
    assert match.play("1: knock").refusal("0: flip") is None


def test_the_fixed_deal_is_in_no_view():
    match = dealt("W1 G2", "R3 P1").start().match
    for seat in (0, None):
        sent = json.dumps([match.view(seat).to_dict(), match.view(seat).scene().to_dict()])
        assert "R3" not in sent
        assert match.view(seat).table.options.hands is None


def test_display_and_strip_change_only_the_picture():
    def areas(**options):
        match = dealt("W1 W2 K1", "W3", **options).start().play("0: play W1", "0: play W2")
        return {area.name: area for area in match.match.view(0).scene().areas}

    assert [len(spot.stack) for spot in areas()["stack"].spots] == [2]
    assert [len(spot.stack) for spot in areas(display="row")["stack"].spots] == [1, 1]
    assert "strip" in areas()
    assert "strip" not in areas(strip="hidden")


def test_nobody_is_imagined_to_hold_what_would_have_lost_already():
    match = dealt("G1 K3", "P3 K1 K2").start().play("0: play G1").match
    seen = set()
    for seed in range(60):
        table = match.view(0).imagine(seed).table
        assert list(map(str, table.hands[0])) == ["K3"]
        assert len(set(table.pieces())) == 27
        seen.update(map(str, table.hands[1]))
    assert seen == {"G2", "G3", "K1", "K2"} | {c + size for c in "CBP" for size in "123"}


def test_resigning_loses_for_the_whole_team():
    match = dealt("W1", "W2").match
    match.resign(0)
    assert match.outcome.results == ("loss", "loss")


@pytest.mark.parametrize(
    "options",
    [
        {"hands": ["W1", ""]},
        {"hands": ["W1", "W1"]},
        {"hands": ["W1"]},
        {"hands": []},
        {"hands": ["W1", "L1"]},
        {"hands": ["W1", "W9"]},
        {"colors": ["red"] * 9},
        {"colors": ["red", "blue"]},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(pk.BadInput, match=f"option {next(iter(options))}"):
        pk.new_match("hivemind", options=options)
