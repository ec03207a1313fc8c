from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import dist

import pytest

import pyramidkit as pk
from pyramidkit.encoding import Encoding
from pyramidkit.testing import Scenario
from pyramidkit_world_war_5.world import CONTINENTS, MAP, TERRITORIES
from tests.benchmarks.opponents import named, results

ABROAD = """NA1: AS1 AS3; NA2: EU1 EU2 SA2; NA3: AF1 EU1 SA1; SA1: AU1 AU3 NA3; SA2: AF1 AF3 NA2;
SA3: AF3 AU2 AU3; EU1: AF1 NA2 NA3; EU2: AS1 NA2; EU3: AF2 AS1 AS2; AF1: EU1 NA3 SA2;
AF2: AS2 AU2 EU3; AF3: AU2 SA2 SA3; AS1: EU2 EU3 NA1; AS2: AF2 AU1 EU3; AS3: AU1 AU3 NA1;
AU1: AS2 AS3 SA1; AU2: AF2 AF3 SA3; AU3: AS3 SA1 SA3"""
LINKS = {tuple(sorted((place, other))) for place in MAP.places() for other in MAP.neighbors(place)}
OPENING = ("home NA", "home AS", "@NA1", "@AS1", "@NA2", "@AS2", "@NA3", "@AS3")


def war(homes, first=0, rolls=(), **board):
    """A match past its setup, with the seats' homes and each territory's piece."""

    def arrange(world):
        for seat, code in enumerate(homes.split()):
            world.homes[seat] = CONTINENTS[code]
        world.timing.begin("war", first=first)

    position, players = {"board": board}, len(homes.split())
    return Scenario("world-war-5", players=players, position=position, arrange=arrange, rolls=rolls)


def pieces(scenario):
    board = scenario.table.board
    return {territory: str(board[territory]) for territory in board}


def test_the_map_has_the_links_in_the_rules():
    assert len(MAP.places()) == 18
    assert Counter(one[:2] == other[:2] for one, other in LINKS) == {True: 18, False: 26}
    for entry in ABROAD.split(";"):
        place, *others = entry.replace(":", "").split()
        assert sorted(each for each in MAP.neighbors(place) if each[:2] != place[:2]) == others


def test_no_link_runs_through_a_territory():
    width = max(x for x, _ in TERRITORIES.values()) + 1
    assert min(dist(*pair) for pair in combinations(TERRITORIES.values(), 2)) >= 1
    for link in LINKS:
        (x, y), (to_x, to_y) = sorted(TERRITORIES[each] for each in link)
        to_x -= width * (to_x - x > width / 2)
        points = [((x + (to_x - x) * n / 40) % width, y + (to_y - y) * n / 40) for n in range(41)]
        others = [at for name, at in TERRITORIES.items() if name not in link]
        assert min(dist(point, at) for point in points for at in others) > 0.75, link


def test_the_setup_goes_round_by_round():
    match = Scenario("world-war-5", players=3).play("home EU")
    assert match.refusal("home EU") == "home"
    match.play("home AU", "home NA")
    assert match.refusal("@AU1") == "at-home"
    match.play("@EU2", "@AU3", "@NA1")
    assert match.legal() == ["@EU1", "@EU3"]
    match.play("@EU1", "@AU1", "@NA2", "@EU3", "@AU2", "@NA3")
    assert [pieces(match)[each] for each in ("EU2", "AU1", "NA3")] == ["R1", "B2", "G3"]
    assert (match.table.timing.phase, match.match.active_seats) == ("war", (0,))


def test_the_ten_opening_actions_and_the_two_retreats():
    match = Scenario("world-war-5", rolls=[2, 1]).play(*OPENING)
    expected = "+NA1 +NA2 NA2-EU1 NA2-EU2 NA2-SA2 NA3-AF1 NA3-EU1 NA3-SA1 NA1xAS1 NA1xAS3"
    assert sorted(match.legal()) == sorted(expected.split())
    match.play("NA1xAS1")
    assert (match.match.active_seats, sorted(match.legal())) == ((1,), [">EU2", ">EU3"])
    match.play(">EU2")
    assert [pieces(match).get(each) for each in ("NA1", "AS1", "EU2")] == [None, "R1", "B1"]
    assert match.match.active_seats == (1,)


@pytest.mark.parametrize(
    ("attacker", "defender", "chance"),
    [
        *[(1, 1, "15/36"), (1, 2, "20/216"), (1, 3, "15/1296")],
        *[(2, 1, "181/216"), (2, 2, "575/1296"), (2, 3, "1182/7776")],
        *[(3, 1, "1261/1296"), (3, 2, "6054/7776"), (3, 3, "21162/46656")],
    ],
)
def test_the_chance_that_an_attack_succeeds(attacker, defender, chance):
    def totals(match):
        """The match after one roll of each total, and how likely that total is."""
        counts = Counter(sum(roll) for roll, _ in match.odds)
        for total, roll in {sum(roll): roll for roll, _ in match.odds}.items():
            (rolled := match.copy()).resolve(roll)
            yield rolled, Fraction(counts[total], counts.total())

    match = war("NA AS", NA1=f"R{attacker}", NA2="R1", AS1=f"B{defender}").match
    match.play(0, "NA1xAS1")
    fights = [(end, p * q) for rolled, p in totals(match) for end, q in totals(rolled)]
    assert sum(p for end, p in fights if end.table.fight) == Fraction(chance)


@pytest.mark.parametrize(
    ("others", "left"),
    [
        ({"NA2": "R1", "NA3": "R1"}, {"NA1": "R2", "AS1": "B3"}),
        ({"NA2": "R2", "NA3": "R2", "SA1": "R2"}, {"NA1": "R1", "AS1": "B3"}),
        (
            {"NA2": "R2", "NA3": "R2", "SA1": "R2", "EU1": "R1", "AF1": "R1", "AU1": "R1"},
            {"NA1": "B3"},
        ),
    ],
)
def test_a_large_with_no_retreat_shrinks_as_far_as_it_must(others, left):
    match = war("NA AS", 1, ["6/6/6", "1/1/1"], NA1="R3", AS1="B3", AS3="B1", **others)
    assert pieces(match.play("AS1xNA1")) == others | left | {"AS3": "B1"}
    assert match.match.active_seats == (0,)


@pytest.mark.parametrize(("retreat", "winners"), [(">SA1", (1,)), (">AS3", (0, 1))])
def test_a_retreat_can_share_the_win(retreat, winners):
    red = {"EU1": "R1", "AS1": "R1", "AS2": "R1", "AU3": "R2"}
    blue = {"AF1": "B1", "AU1": "B1", "AU2": "B1", "SA3": "B2"}
    outcome = war("EU AF", 1, ["6/6", "1/1"], **red, **blue).play("SA3xAU3", retreat).outcome
    assert (outcome.winners, outcome.reason) == (winners, "conquest")


@pytest.mark.parametrize(
    ("action", "rule"),
    [
        ("NA1-NA2", None),
        ("NA1-AS3", "last-at-home"),
        ("NA1xAS1", "last-at-home"),
        ("NA1-EU1", "links"),
        ("AS1-AS2", "own-piece"),
        ("EU2-AS1", "one-piece"),
        ("EU2xEU3", "invade"),
        ("EU2xEU1", "invade"),
        ("@NA2", "supply"),
        ("@SA1", "at-home"),
        ("+EU2", "at-home"),
        ("+NA1", "supply"),
    ],
)
def test_each_refusal_names_its_rule(action, rule):
    match = war("NA AS", NA1="R3", EU1="R1", EU2="R1", AF1="R1", AS1="B1")
    assert match.refusal(action) == rule


def three_at_war():
    board = {"NA1": "R1", "NA2": "R1", "AS1": "B1", "AU1": "B1", "SA1": "G1"}
    return war("NA AS SA", 0, [6, 1], **board).play("NA1xAS1")


def test_a_retreat_from_home_puts_a_player_out():
    match = three_at_war().play(">EU2")
    assert pieces(match) == {"NA2": "R1", "AS1": "R1", "SA1": "G1"}
    assert (match.table.seats_in, match.match.active_seats) == ([0, 2], (2,))


def test_going_out_comes_before_a_conquest():
    blue = {"AS1": "B1", "EU1": "B1", "EU3": "B1"}
    outcome = war("NA AS", 0, [6, 1], NA1="R1", NA2="R1", **blue).play("NA1xAS1", ">EU2").outcome
    assert (outcome.winners, outcome.reason) == ((0,), "last-left")


def test_the_attacker_moves_in_if_the_defender_leaves():
    match = three_at_war().leave(1)
    assert pieces(match) == {"NA2": "R1", "AS1": "R1", "SA1": "G1"}
    assert match.match.active_seats == (2,)


def test_the_defender_still_retreats_if_the_attacker_leaves():
    match = three_at_war().leave(0).play(">AS2")
    assert pieces(match) == {"AS2": "B1", "AU1": "B1", "SA1": "G1"}
    assert match.match.active_seats == (1,)


@pytest.mark.parametrize("leaver", range(3))
@pytest.mark.parametrize("steps", [0, 2, 4, 11])
def test_the_setup_goes_on_after_a_player_leaves(steps, leaver):
    match = Scenario("world-war-5", players=3)
    for _ in range(steps):
        match.play(match.legal()[0])
    match.leave(leaver)
    while match.table.timing.phase != "war":
        match.play(match.legal()[0])
    assert sorted(each.size for each in match.table.board.pieces()) == [1, 1, 2, 2, 3, 3]
    assert match.match.active_seats == (min({0, 1} - {leaver}),)


def test_each_player_keeps_three_of_each_size():
    match, bot = pk.new_match("world-war-5", 4, seed=3), pk.new_bot("random", 3)
    while match.outcome is None:
        match.play(seat := match.active_seats[0], bot.choose(match.view(seat)))
        assert Counter(match.table.pieces()) == Counter(pk.trios(*match.table.colors) * 3)


def test_an_action_takes_two_taps_at_most():
    match = Scenario("world-war-5")
    assert match.match.view(0).scene().choices[0].picks == ("North America",)
    choices = match.play(*OPENING, "NA2-EU1", "AS2-AU1").match.view(0).scene().choices
    picks = {choice.text: choice.picks for choice in choices}
    assert [picks[each] for each in ("@NA2", "+NA1", "NA3-SA1", "NA1xAS1")] == [
        ("NA2",),
        ("NA1", "grow"),
        ("NA3", "SA1"),
        ("NA1", "AS1"),
    ]


def test_it_can_be_put_into_numbers():
    encoding, match = Encoding("world-war-5"), Scenario("world-war-5", rolls=[2, 1])
    seen = set()
    for action in (*OPENING, "NA1xAS1", ">EU2"):
        assert str(encoding.action(encoding.number(action))) == action
        seen.add(tuple(encoding.observe(match.play(action).match.view(0))))
    assert len(seen) == 10


def test_the_bot_blocks_a_conquest():
    blue = {"AS1": "B1", "AU1": "B1", "AU2": "B1", "AS3": "B2"}
    view = war("NA AS", NA1="R1", NA2="R1", SA3="R3", **blue).match.view(0)
    assert {str(pk.new_bot(seed=seed).choose(view)) for seed in range(3)} <= {"SA3-AU3", "SA3xAU2"}


def test_the_bot_beats_random_play():
    assert results("world-war-5", named("default", iterations=50), named("random"), 6)["win"] == 6


def test_the_bot_finishes_against_itself():
    bot = named("default", iterations=50)
    assert results("world-war-5", bot, bot, 2, move_limit=150)["draw"] == 0
