import pytest

import pyramidkit as pk
from pyramidkit.testing import Scenario
from tests.benchmarks.opponents import named, results

COLORS = "WROYGCBPKL"
FACES = ("deposit", "withdraw", "dispense", "transfer", "exchange", "wild")


def market(*collections, rolls):
    """Seat 0's first turn."""
    position = {f"collections.{seat}": held for seat, held in enumerate(collections)}
    return Scenario("nomids", players=len(collections), position=position, rolls=rolls.split())


def held(zone):
    return " ".join(map(str, zone))


def verbs(scenario):
    return {action.split()[0] for action in scenario.legal()}


def ten_players(picks, rolls=()):
    """The first nine have picked, by the colors of their small, medium and large."""
    match = Scenario("nomids", players=10, rolls=rolls)
    return match.play(*(f"pick {s}1 {m}2 {big}3" for s, m, big in picks.split()))


def test_the_first_player_has_720_starting_collections():
    match = Scenario("nomids")
    assert held(match.table.bank) == " ".join(color + size for color in COLORS for size in "123")
    assert len(match.legal()) == 720


def test_the_first_roll_comes_when_everyone_has_picked():
    match = Scenario("nomids", players=3, rolls=["deposit"]).play("pick B3 G2 R1", "pick Y1 R2 P3")
    assert (match.table.die.face, match.outcome) == (None, None)
    assert match.play("pick K1 W2 L3").legal(0) == ["deposit R1", "deposit G2", "deposit B3"]


def test_the_last_of_ten_takes_what_is_left_and_cannot_liquidate_before_acting():
    match = ten_players("WRO ROY OYG YGC GCB CBP BPK PKW KWR", rolls=["exchange"])
    assert match.legal() == ["pick L1 L2 L3"]
    assert match.play("pick L1 L2 L3").match.active_seats == (0,)
    assert verbs(match) == {"exchange"}


@pytest.mark.parametrize(("face", "count"), list(zip(FACES, [3, 24, 24, 6, 9, 66], strict=True)))
def test_the_choices_on_the_first_turn(face, count):
    match = Scenario("nomids", rolls=[face]).play("pick R1 G2 B3", "pick Y1 R2 P3")
    assert len(match.legal()) == count
    assert len({choice.picks for choice in match.match.view(0).scene().choices}) == count


@pytest.mark.parametrize(
    ("action", "collections"),
    [
        ("deposit R1", ["G2", "Y1 B3", "P1 K2"]),
        ("withdraw O3", ["R1 O3 G2", "Y1 B3", "P1 K2"]),
        ("dispense O3 to seat2", ["R1 G2", "Y1 B3", "O3 P1 K2"]),
        ("transfer Y1 from seat1 to seat2", ["R1 G2", "B3", "Y1 P1 K2"]),
        ("transfer Y1 from seat1 to seat0", ["R1 Y1 G2", "B3", "P1 K2"]),
        ("exchange K2 Y1", ["R1 G2", "B3 K2", "Y1 P1"]),
    ],
)
def test_each_action(action, collections):
    match = market("R1 G2", "Y1 B3", "P1 K2", rolls=action.split()[0]).play(action)
    assert [held(each) for each in match.table.collections] == collections
    assert len(set(match.table.pieces())) == len(list(match.table.pieces())) == 30
    assert match.match.active_seats == (1,)


@pytest.mark.parametrize("face", ["withdraw", "dispense", "wild"])
def test_with_an_empty_bank_withdraw_and_dispense_are_wild(face):
    rest = " ".join(color + size for color in COLORS for size in "23")
    match = market(" ".join(f"{color}1" for color in COLORS), rest, rolls=face)
    assert verbs(match) == {"deposit", "transfer", "exchange"}


def test_an_exchange_can_complete_a_color_and_liquidating_it_wins():
    match = market("R1 R2 B3", "R3 G1", rolls="exchange").play("exchange B3 R3")
    assert (match.legal(0), match.outcome) == (["liquidate red", "keep"], None)
    match.play("liquidate red")
    assert (match.outcome.winners, match.outcome.reason) == ((0,), "no-pyramids")


@pytest.mark.parametrize(
    ("answers", "left"),
    [
        (["keep"], "R1 R2 R3 G1 G2 G3 B1"),
        (["liquidate green", "keep"], "R1 R2 R3 B1"),
        (["liquidate green", "liquidate red"], "B1"),
    ],
)
def test_any_or_all_whole_colors_may_be_liquidated(answers, left):
    match = market("R1 R2 R3 G1 G2 G3", "Y1", rolls="withdraw").play("withdraw B1", *answers)
    assert (held(match.table.collections[0]), match.match.active_seats) == (left, (1,))


@pytest.mark.parametrize(("action", "to_act"), [("deposit B1", 1), ("deposit R1", 0)])
def test_a_color_completed_by_another_must_outlast_your_next_action(action, to_act):
    match = market("Y1", "R1 R2 B1", rolls="dispense deposit").play("dispense R3 to seat1")
    assert verbs(match) == {"deposit"}
    assert match.play(action).match.active_seats == (to_act,)


def test_taking_a_last_pyramid_loses_before_you_can_liquidate():
    match = market("R1 R2", "R3", rolls="transfer").play("transfer R3 from seat1 to seat0")
    assert match.outcome.winners == (1,)


@pytest.mark.parametrize(
    ("action", "code"),
    [
        ("pick R1 G2", "bank"),
        ("pick R1 G2 Y1", "bank"),
        ("pick R1 G1 B3", "three-sizes"),
        ("pick R1 R2 B3", "three-colors"),
        ("deposit Y1", "phase"),
    ],
)
def test_refusals_of_a_pick(action, code):
    assert Scenario("nomids").play("pick Y1 K2 P3").refusal(action) == code


@pytest.mark.parametrize(
    ("face", "action", "code"),
    [
        ("withdraw", "deposit R1", "the-die"),
        ("wild", "deposit Y1", "deposit"),
        ("wild", "withdraw Y1", "bank"),
        ("wild", "dispense K1 to seat0", "dispense"),
        ("wild", "transfer R1 from seat1 to seat0", "transfer"),
        ("wild", "transfer R1 from seat0 to seat0", "transfer"),
        ("wild", "exchange R1 R2", "exchange"),
        ("wild", "exchange R1 K1", "exchange"),
        ("wild", "liquidate red", "not-asked"),
        ("wild", "1: deposit Y1", "not-your-turn"),
    ],
)
def test_refusals_in_play(face, action, code):
    assert market("R1 R2 R3", "Y1 G2", rolls=face).refusal(action) == code


def test_only_a_whole_color_can_be_liquidated():
    match = market("R1 R2 R3", "Y1", rolls="withdraw").play("withdraw G1")
    assert match.refusal("liquidate green") == "liquidate"


def test_a_leaver_has_no_pyramids_but_neither_wins_nor_is_given_any():
    match = market("R1 G2", "Y1 B3", "P1 K2", rolls="wild").leave(1)
    assert (match.outcome, len(match.table.bank)) == (None, 26)
    assert not [action for action in match.legal() if "seat1" in action]
    assert match.play("deposit R1").match.active_seats == (2,)


@pytest.mark.parametrize(("leaver", "first"), [(0, 1), (2, 0)])
def test_play_begins_though_someone_leaves_during_the_picks(leaver, first):
    match = Scenario("nomids", players=3, rolls=["deposit"]).play("pick R1 G2 B3", "pick Y1 R2 P3")
    match.leave(leaver).play(*["pick K1 W2 L3"] * (leaver == 0))
    assert (match.outcome, match.match.active_seats, verbs(match)) == (None, (first,), {"deposit"})


def test_leaving_instead_of_liquidating_passes_the_turn():
    match = market("R1 R2", "Y1", "B1", rolls="withdraw deposit").play("withdraw R3").leave(0)
    assert (match.outcome, match.legal(1)) == (None, ["deposit Y1"])


def test_the_bot_sees_a_win_by_liquidation():
    view = market("R1 R2 B3", "R3 G1 Y2", rolls="wild").match.view(0)
    assert str(pk.new_bot(seed=1, iterations=20).choose(view)) == "exchange R3 B3"


def test_the_bot_beats_random():
    assert results("nomids", named("default", iterations=10), named("random"), 8)["win"] >= 7
