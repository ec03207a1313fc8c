from collections import Counter

import pytest

import pyramidkit as pk
from pyramidkit.testing import Scenario
from tests.benchmarks.opponents import named, results

FACES = ("S", "M", "L", "SM", "SL", "ML")


def market(*collections, rolls, seat=0):
    def arrange(table):
        table.timing.seat = seat

    position = {
        f"collections.{owner}": " ".join(f"O{'SML'.index(size) + 1}" for size in sizes)
        for owner, sizes in enumerate(collections)
    }
    return Scenario(
        "give-or-take",
        players=len(collections),
        position=position,
        arrange=arrange,
        rolls=rolls.split(),
    )


def sizes(zone):
    return "".join("SML"[pyramid.size - 1] for pyramid in zone)


@pytest.mark.parametrize(("players", "pyramids"), [(2, 9), (3, 9), (4, 12), (10, 30)])
def test_the_setup(players, pyramids):
    matches = [Scenario("give-or-take", players=players, rolls=[face]) for face in FACES]
    assert Counter(sizes(matches[0].table.bank)) == dict.fromkeys("SML", pyramids // 3)
    assert [len(match.legal()) for match in matches] == [players] * 3 + [2 * players] * 3


@pytest.mark.parametrize("seat", range(3))
def test_the_moves_and_swaps_for_each_face(seat):
    legal = [market("SSM", "M", "L", rolls=face, seat=seat).legal() for face in FACES]
    assert [sum(">" in text for text in each) for each in legal] == [6, 9, 6, 15, 12, 15]
    assert [sum("=" in text for text in each) for each in legal] == [0, 0, 0, 4, 3, 5]


def test_every_action_is_two_taps_of_its_own():
    view = market("SSM", "M", "L", rolls="SM").match.view(0)
    picks = [choice.picks for choice in view.scene(["Ann", "Bob", "Cy"]).choices]
    assert {len(each) for each in picks} == {2}
    assert len(set(picks)) == 19


@pytest.mark.parametrize("seat", range(3))
def test_three_of_a_size_win_whoever_acted(seat):
    match = market("SSM", "M", "L", rolls="SM", seat=seat).play("S bank=M seat0")
    assert (match.outcome.winners, match.outcome.reason) == ((0,), "three-of-a-size")


def test_a_fourth_pyramid_spoils_the_win():
    match = market("SSM", "M", "L", rolls="S M").play("S bank>seat0")
    assert (sizes(match.table.collections[0]), match.outcome) == ("SSSM", None)
    assert match.play("M seat0>seat2").outcome.winners == (0,)


def test_four_of_a_size_do_not_win():
    match = market("LLLL", "", "", "", rolls="S L").play("S bank>seat1")
    assert match.outcome is None
    assert match.play("L seat0>bank").outcome.winners == (0,)


@pytest.mark.parametrize(("seat", "winners"), [(0, (0,)), (1, (1,)), (2, (0, 1))])
def test_two_winning_collections(seat, winners):
    match = market("SSM", "SMM", "L", rolls="SM", seat=seat).play("S seat1=M seat0")
    assert match.outcome.winners == winners


def test_the_bank_never_wins():
    match = market("SSM", "SM", "", rolls="M").play("M bank>seat2")
    assert (sizes(match.table.bank), match.outcome) == ("LLL", None)


def test_the_shortest_game_has_three_turns():
    match = Scenario("give-or-take", rolls="SSS")
    assert match.play("S bank>seat1", "S bank>seat1").outcome is None
    assert match.play("S bank>seat1").outcome.winners == (1,)


@pytest.mark.parametrize(
    ("action", "code"),
    [
        ("L bank>seat0", "the-die"),
        ("S seat0=L seat2", "the-die"),
        ("S seat1>seat0", "move"),
        ("S seat0>seat0", "two-places"),
        ("S bank=M bank", "two-places"),
        ("S seat0=M seat2", "swap"),
        ("M seat1=S seat0", "swap"),
        ("S seat0=S bank", "swap"),
        ("S bank>seat3", "places"),
        ("1: S bank>seat0", "not-your-turn"),
    ],
)
def test_refusals(action, code):
    assert market("SSM", "M", "L", rolls="SM").refusal(action) == code


def test_a_leavers_collection_goes_to_the_bank_and_is_a_place_no_more():
    match = market("S", "LL", "", rolls="L S").leave(1)
    assert sizes(match.table.bank) == "SSMMMLLL"
    assert match.legal() == ["L bank>seat0", "L bank>seat2"]
    assert match.refusal("L bank>seat1") == "places"
    assert match.play("L bank>seat0").match.active_seats == (2,)
    assert match.leave(2).outcome.winners == (0,)


def choice(scenario):
    return str(pk.new_bot(seed=1, iterations=40).choose(scenario.match.view(0)))


def test_the_bot_takes_a_win_and_stops_one():
    assert choice(market("SSM", "M", "L", rolls="SM")) == "S bank=M seat0"
    assert "seat1" in choice(market("", "LL", "", rolls="M"))


@pytest.mark.parametrize("players", [2, 4])
def test_the_bot_beats_random(players):
    bot = named("default", iterations=10)
    assert results("give-or-take", bot, named("random"), 8, players)["win"] >= 6
