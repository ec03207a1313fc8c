from functools import cache
from itertools import count

import pytest

import pyramidkit as pk
from pyramidkit.testing import Scenario

WAYS = {"^": pk.Facing.UPRIGHT, "<": pk.Facing.WEST, ">": pk.Facing.EAST}
SIGNS = {way: sign for sign, way in WAYS.items()}
FACES = ("TIP", "AIM", "HOP", "SWAP", "DIG")
TREE, HOUSE = "LMS^", "L< S^ M>"


def lay(line, text):
    color = line[0][0].color
    line.places = tuple(
        tuple(pk.Pyramid(color, " SML".index(size), WAYS[place[-1]]) for size in place[:-1])
        for place in text.split()
    )


def written(line):
    assert all(len(place) == 1 or {p.facing for p in place} == {WAYS["^"]} for place in line)
    return " ".join(
        "".join(" SML"[p.size] for p in place) + SIGNS[place[0].facing] for place in line
    )


def yard(*trios, house=HOUSE, rolls=("WILD",)):
    def arrange(table):
        for line, text in zip((table.house, *table.trios), (house, *trios), strict=False):
            lay(line, text)

    return Scenario("treehouse", players=max(2, len(trios)), arrange=arrange, rolls=rolls)


@cache
def results(before):
    """For each face of the die, what it can make of an arrangement."""
    # The House is out of the way in another arrangement, so that the match has not ended.
    house, other = [each for each in (HOUSE, TREE, "SML^") if each != before][:2]
    match, found = yard(before, other, house=house).match, {face: set() for face in FACES}
    for action in match.legal_actions(0):
        if not action.house:
            twin = match.copy()
            twin.play(0, action)
            found[str(action).split()[0].upper()].add(written(twin.table.trios[0]))
    return found


def reachable(arrangements):
    return {after for each in arrangements for found in results(each).values() for after in found}


@cache
def arrangements():
    found = {TREE}
    while new := reachable(found) - found:
        found |= new
    return found


def test_there_are_204_arrangements():
    assert len(arrangements()) == 204


@pytest.mark.parametrize(
    ("face", "pairs", "impossible"),
    [("TIP", 432, 48), ("AIM", 1044, 6), ("HOP", 864, 48), ("SWAP", 612, 0), ("DIG", 1020, 24)],
)
def test_the_table_of_counts(face, pairs, impossible):
    assert not [each for each in arrangements() if each in results(each)[face]]
    assert sum(len(results(each)[face]) for each in arrangements()) == pairs
    assert sum(not results(each)[face] for each in arrangements()) == impossible


def test_the_count_for_wild():
    assert sum(len(reachable([each])) for each in arrangements()) == 3012


@pytest.mark.parametrize(("start", "goal", "steps"), [(TREE, HOUSE, 4), (HOUSE, TREE, 2)])
def test_the_shortest_routes(start, goal, steps):
    found = {start}
    assert next(n for n in count(1) if goal in (found := reachable(found))) == steps


@pytest.mark.parametrize(
    ("before", "face", "after"),
    [
        (TREE, "TIP", "L> M> S>, S< M< L<"),
        (TREE, "HOP", "LM^ S^, S^ LM^, L^ MS^, MS^ L^"),
        (TREE, "SWAP", "LSM^, MLS^, SML^"),
        ("L> MS^", "SWAP", "S^ ML^, M^ LS^, L> SM^"),
    ],
)
def test_examples_on_the_rules_page(before, face, after):
    assert results(before)[face] == set(after.split(", "))


@pytest.mark.parametrize(
    ("before", "action", "after"),
    [
        ("LS^ M^", "tip L right", "L> S> M^"),
        (HOUSE, "swap l m", "M> S^ L<"),
        ("S> M< L^", "dig S to 1", "S^ M< L^"),
        ("S> M< L^", "dig S under M", "SM^ L^"),
        ("S> M< L^", "dig S to 2", "M< S^ L^"),
        ("S> M< L^", "dig small under large", "M< SL^"),
        ("S> M< L^", "dig S to 3", "M< L^ S^"),
        ("LM^ S>", "hop L onto S", "SLM^"),
        ("LM^ S>", "aim S left", "LM^ S<"),
    ],
)
def test_notation(before, action, after):
    assert written(yard(before, house="SML^").play(action).table.trios[0]) == after


def test_the_setup():
    table = pk.new_match("treehouse", 4).table
    assert [written(line) for line in (table.house, *table.trios)] == [HOUSE, *[TREE] * 4]


def test_a_roll_must_be_used_on_your_own_trio_if_it_can():
    match = yard(rolls=["TIP"])
    assert match.legal() == ["tip L left", "tip L right"]
    assert match.refusal("tip house S left") == "own-trio-first"
    assert match.refusal("swap L M") == "the-die"
    assert match.refusal("pass") == "passing"


def test_otherwise_it_is_the_house_or_a_pass():
    match = yard(rolls=["DIG"])
    assert match.legal() == ["dig house L to 1", "dig house M to 3", "pass"]
    assert match.play("pass").match.active_seats == (1,)


def test_wild_is_any_action_on_either_but_no_pass():
    match = yard()
    assert match.refusal("swap house L M") is match.refusal("tip L left") is None
    assert match.refusal("pass") == "passing"


def test_a_roll_that_is_possible_nowhere_is_rolled_again():
    match = yard(house="SML^", rolls=["DIG", "AIM", "HOP"])
    assert match.events() == ["seat 0 rolls DIG", "seat 0 rolls AIM", "seat 0 rolls HOP"]


@pytest.mark.parametrize(
    ("trios", "results"),
    [
        (("L< S> M>", "L< S> M>", TREE), ("win", "loss", "loss")),
        ((TREE, TREE, "L< S> M>"), ("loss", "loss", "win")),
        ((TREE, "L< S> M>", "L< S> M>"), ("loss", "draw", "draw")),
    ],
)
def test_who_wins_when_the_house_changes(trios, results):
    def arrange(table):
        for line, text in zip(table.trios, trios, strict=True):
            lay(line, text)

    match = Scenario("treehouse", players=3, arrange=arrange, rolls=["WILD"])
    assert match.play("aim house S right").outcome.results == results


def test_a_mirror_image_does_not_match():
    assert yard("M< S< L>").play("aim S up").outcome is None
    assert yard("L< S< M>").play("aim S up").outcome.winners == (0,)
