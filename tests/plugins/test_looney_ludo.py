from collections import Counter

import pytest

import pyramidkit as pk
from pyramidkit.testing import Scenario
from pyramidkit_looney_ludo.game import Climb, Move
from tests.benchmarks.opponents import named, results


def turn(face="SWAP", numbers="6/1", *later, players=2, **board):
    """Seat 0's turn with these dice, from the setup or with these stacks."""
    position = {"board": board} if board else None
    rolls = [face, numbers, *later]
    return Scenario("looney-ludo", players=players, position=position, rolls=rolls)


def stacks(table):
    return {at: " ".join(map(str, table.board.stack(at))) for at in table.board}


def verbs(scenario):
    return Counter(text.split()[0] for text in scenario.legal() if text.islower() or " " in text)


def test_the_arrows_of_four_tiles():
    match = turn().match
    (area,) = (each for each in match.view(None).scene().areas if each.name == "board")
    assert Counter(spot.key[0] for spot in area.spots for _ in spot.arrows) == dict.fromkeys(
        "ABCD", 28
    )
    board = match.table.board
    links = [f"{at}-{to}" for at in board.places() for to in board.neighbors(at)]
    shifts = [str.maketrans("ABCD", to) for to in ("ABCD", "BCDA", "CDAB", "DABC")]
    crossing = [
        each for shift in shifts for each in "A1-D1 A3-D7 A4-B2 A7-B3".translate(shift).split()
    ]
    assert len(links) == 92
    assert sorted(link for link in links if link[0] != link[3]) == sorted(crossing)


def test_the_ways_to_and_from_a_center():
    board = turn().table.board
    assert sorted(board.neighbors("A5")) == ["A2", "A6", "A8"]
    assert [at for at in board.places() if "A5" in board.neighbors(at)] == ["A2", "A4", "A8"]
    assert [board.distances("A5")[at] for at in ("B5", "D5", "C5")] == [5, 5, 6]


@pytest.mark.parametrize(
    ("players", "expected"),
    [
        (2, {"A5": "B2", "B5": "B3 R1", "C5": "R2", "D5": "R3 B1"}),
        (3, {"A5": "B3 G1", "B5": "G3 R1", "C5": "R3 B1", "D5": "R2 B2 G2"}),
        (4, {"A5": "B3 G2 Y1", "B5": "G3 Y2 R1", "C5": "Y3 R2 B1", "D5": "R3 B2 G1"}),
    ],
)
def test_the_stacks_at_the_start(players, expected):
    assert stacks(turn(players=players).table) == expected


@pytest.mark.parametrize(
    ("players", "cells"), [(5, "0,0 1,-1 0,-2 -1,-1 0,-1"), (6, "0,0 1,0 2,0 2,-1 1,-1 0,-1")]
)
def test_five_and_six_tiles(players, cells):
    board = turn(players=players).table.board
    assert [board.where(tile) for tile in board.regions()] == [(at, 0) for at in cells.split()]
    assert board.marked("goal") == [f"{tile}5" for tile in "ABCDEF"[:players]]


@pytest.mark.parametrize(
    ("face", "counts"),
    [
        ("SWAP", {"swap": 6}),
        ("AIM", {"aim": 255}),
        ("HOP", {"hop": 108}),
        ("WILD", {"swap": 6, "aim": 255, "hop": 108, "wild": 2}),
        ("TIP", {}),
        ("DIG", {}),
    ],
)
def test_what_each_face_offers(face, counts):
    assert verbs(turn(face)) == counts | {"end": 1}


def test_each_tile_has_27_hops():
    hops = [text.split()[1] for text in turn("HOP").legal() if text.startswith("hop")]
    assert Counter(hops) == dict.fromkeys("ABCD", 27)


@pytest.mark.parametrize(
    ("numbers", "steps"),
    [
        ("1/1", "B5-B2 B5-B6 B5-B8"),
        ("1/2", "B5-B2 B5-B6 B5-B8 C5-C2 C5-C6 C5-C8"),
        ("3/2", "B5-B2 B5-B6 B5-B8 C5-C2 C5-C6 C5-C8 D5^1"),
    ],
)
def test_the_first_steps(numbers, steps):
    assert (
        sorted(text for text in turn("SWAP", numbers).legal() if text[0].isupper()) == steps.split()
    )


@pytest.mark.parametrize(
    ("face", "numbers", "count"),
    [
        *(("SWAP", f"{n}/1", count) for n, count in enumerate([4, 11, 25, 49, 87, 146], 1)),
        ("TIP", "2/1", 231),
        *(("DIG", f"{n}/1", count) for n, count in enumerate([7, 30, 100, 293, 773, 1873], 1)),
    ],
)
def test_the_arrangements_within_reach(face, numbers, count):
    reached, seen = [start := turn(face, numbers).match], {(str(stacks(start.table)), 0)}
    for match in reached:
        for step in match.legal_actions(0):
            if isinstance(step, Move | Climb):
                (moved := match.copy()).play(0, step)
                if (key := (str(stacks(moved.table)), moved.table.spent)) not in seen:
                    seen.add(key)
                    reached.append(moved)
    assert len({arrangement for arrangement, _ in seen}) == count


def test_the_ending_in_the_rules():
    pieces = {"A5": "R1", "A2": "R2", "A4": "R3", "B5": "B1 B2 B3"}
    assert turn("SWAP", "5/1", **pieces).play("A2-A5", "A4-A5").outcome.winners == (0,)
    match = turn("TIP", "5/1", "SWAP", "1/2", "SWAP", "3/1", **pieces).play("A4-A5", "A2-A5")
    assert match.refusal("A5^2") == "points"
    assert match.play("end", "end", "A5^2").outcome.reason == "nest"


def test_a_nest_wins_in_another_turn_whatever_is_above_or_below():
    match = turn(C5="R2 B1 B2 R1 B3", B5="R3").play("C5^4")
    assert match.outcome.winners == (1,)


def test_tiles_carry_their_pyramids_and_arrows():
    board = turn("SWAP").play("swap A C").table.board
    assert (board.where("A"), board.where("C"), str(board["A5"])) == (("1,-1", 2), ("0,0", 0), "B2")
    board = turn("HOP").play("hop B -1,0 around").table.board
    assert board.where("B") == ("-1,0", 1)
    assert "A9" in board.neighbors("B1")
    board = turn("AIM").play("aim right keep left around").table.board
    assert [board.where(tile)[1] for tile in "ABCD"] == [3, 3, 3, 3]


@pytest.mark.parametrize(
    ("face", "before", "action", "rule"),
    [
        ("SWAP", (), "A5-A2", "own-piece"),
        ("DIG", (), "A5-A2", None),
        ("WILD", (), "A5-A2", "own-piece"),
        ("WILD", ("wild dig",), "B5^1", None),
        ("SWAP", (), "B5-B4", "arrows"),
        ("SWAP", (), "C5^1", "climb"),
        ("SWAP", ("D5^1",), "C5-C2", "points"),
        ("SWAP", (), "hop A 2,0 keep", "the-die"),
        ("SWAP", ("swap A B",), "swap A B", "the-die"),
        ("WILD", ("wild tip",), "swap A B", "the-die"),
        ("SWAP", (), "swap A E", "swap"),
        ("HOP", (), "hop A 0,0 keep", "hop"),
        ("HOP", (), "hop A -1,0 keep", "hop"),
        ("AIM", (), "aim keep keep keep keep", "aim"),
        ("AIM", (), "aim left", "aim"),
        ("TIP", (), "reroll", None),
        ("SWAP", ("B5-B2",), "reroll", "doubles"),
        ("SWAP", ("swap A B",), "reroll", "doubles"),
    ],
)
def test_each_refusal_names_its_rule(face, before, action, rule):
    assert turn(face, "4/4").play(*before).refusal(action) == rule


def test_doubles_may_be_rolled_again_and_again():
    match = turn("HOP", "5/5", "1/1", "2/3").play("reroll", "reroll")
    assert (match.table.points, match.table.die.face) == (3, "HOP")
    assert match.refusal("reroll") == "doubles"


def test_wild_as_tip_counts_the_points_spent():
    assert turn("WILD", "3/1").play("C5-C2", "wild tip").table.points == 5


def test_martian_coasters_has_one_number_die():
    match = Scenario("looney-ludo", martian_coasters=True, rolls=["SWAP", 4])
    assert (match.table.numbers.faces, match.table.points) == ((4,), 4)
    assert match.refusal("reroll") == "doubles"


def test_play_goes_on_without_the_pyramids_of_a_player_who_leaves():
    match = turn(players=3).play("B5-B2").leave(0)
    assert stacks(match.table) == {"A5": "B3 G1", "B5": "G3", "C5": "B1", "D5": "B2 G2"}
    assert match.match.active_seats == (1,)
    assert match.play("end", "end").match.active_seats == (1,)


def test_leaving_can_complete_a_nest():
    match = turn(players=3, A5="R1 G1 R2 R3", D5="B1 B2 B3 G2 G3").leave(2)
    assert (match.outcome.winners, match.outcome.reason) == ((0,), "nest")


def test_what_a_pointer_picks():
    choices = {each.text: each for each in turn("WILD").match.view(0).scene().choices}
    assert choices["D5^1"].picks == ("D5", "level 1: large red")
    assert choices["hop A 2,0 left"].picks == ("hop", "A", "2,0", "left")
    prompts = choices["aim keep left keep keep"].prompts
    assert [each for each in prompts if each] == [f"Turn tile {tile}?" for tile in "ABCD"]
    paths = {each.picks for each in choices.values()}
    assert len(paths) == len(choices)
    assert not any(path[:length] in paths for path in paths for length in range(len(path)))


def test_the_bot_nests_in_the_right_order():
    match = turn("SWAP", "5/5", A5="R1", A2="R2", A4="R3", B5="B1 B2 B3").match
    for _ in range(2):
        match.play(0, pk.new_bot(seed=1).choose(match.view(0)))
    assert match.outcome.winners == (0,)


def test_the_bot_beats_random_play():
    assert results("looney-ludo", named("default", iterations=20), named("random"), 6)["win"] == 6


def test_the_bot_finishes_against_itself():
    bot = named("default", iterations=20)
    assert results("looney-ludo", bot, bot, 3, players=3, move_limit=150)["draw"] == 0
