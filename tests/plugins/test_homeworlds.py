import json
from pathlib import Path

import pytest

import pyramidkit as pk
from pyramidkit.testing import Scenario

ARCHIVE = Path(__file__).parents[3] / "shared" / "data" / "homeworlds-games.jsonl"


def space(home="B2 Y1: G3 /", enemy="G1 B3: / Y3", **others):
    """Seat 0's third turn, with systems written as "STARS: SHIPS OF SEAT 0 / OF SEAT 1"."""

    def arrange(table):
        def taken(text):
            return [table.bank.take(pk.Pyramid.parse(word)) for word in text.split()]

        table.timing.moves = 4
        for name, text in {"Seat0": home, "Seat1": enemy, **others}.items():
            stars, ships = text.split(":")
            table.systems.add(name, *taken(stars), owner={"Seat0": 0, "Seat1": 1}.get(name))
            for seat, fleet in enumerate(ships.split("/")):
                for ship in taken(fleet):
                    table.systems.put(name, seat, ship)

    return Scenario("homeworlds", arrange=arrange)


def ships(match, system, seat=0):
    return " ".join(sorted(map(str, match.table.ships(system, seat))))


@pytest.mark.skipif(not ARCHIVE.exists(), reason="the archive of real games is not at hand")
def test_real_games_replay_to_their_recorded_ends():
    games = [json.loads(line) for line in ARCHIVE.read_text("utf-8").splitlines()]
    assert len(games) == 300
    for game in games:
        match = pk.new_match("homeworlds")
        for number, turn in enumerate(game["turns"]):
            for command in turn:
                if command.split()[0].lower() not in ("pass", "p"):
                    match.play(number % 2, command)
            match.play(number % 2, "end")
        expected = (game["winner"],) if game["ending"] == "played-out" else None
        assert (match.outcome and match.outcome.winners) == expected, game["id"]


def test_setup():
    match = Scenario("homeworlds")
    assert len(match.legal()) == 12**3
    assert match.refusal("end") == match.refusal("build G1 Seat0") == "setup"
    assert match.refusal("homeworld P1 Y1 G3") == "bank"
    assert match.play("homeworld G3 G3 R1").legal() == ["end"]
    assert match.refusal("homeworld B1 B2 B3") == "setup"
    assert match.refusal("build R1 Seat0") == "one-action"
    match.play("end")
    assert match.refusal("homeworld G3 G3 R1") == match.refusal("homeworld G3 R1 G3") == "bank"
    assert match.play("H g3 r1 r1 *", "Pass").outcome is None
    assert match.refusal("homeworld B1 B2 B3") == "setup"


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("Con g1 SEAT0", "build G1 Seat0"),
        ("buil small green seat0", "build G1 Seat0"),
        ("Tr G3 R3x Seat0 North", "trade G3 R3 Seat0"),
        ("D Y1 G3 G2 g2", "discover Y1 G3 G2 G2"),
        ("Discover Y1 Seat0 G2 new york", "discover Y1 Seat0 G2 New"),
        ("A Y1S Grass", "attack Y1 Grass"),
        ("Sac R2 x", "sacrifice R2 X"),
        ("Cat Seat1 Y", "catastrophe Seat1 yellow"),
        ("M Y1 it's 4:20!", "move Y1 It's 4:20!"),
        ("P", "end"),
    ],
)
def test_spellings(text, meaning):
    assert str(pk.games()["homeworlds"].read_action(text)) == meaning


@pytest.mark.parametrize(
    ("before", "action", "rule"),
    [
        ([], "build G2 Seat0", "build"),  # not the smallest
        ([], "build B1 Seat0", "build"),  # a star is no model
        ([], "build R1 Seat0", "build"),  # nor is an enemy ship
        ([], "build Y1 Seat1", "own-ship"),
        ([], "build Y1 Nowhere", "own-ship"),
        ([], "build Y1 Far", "access"),  # the green there is the enemy's
        ([], "trade Y2 B2 Far", "access"),
        ([], "trade G3 G3 Seat0", "trade"),
        ([], "trade G3 R2 Seat0", "trade"),
        ([], "trade R1 B1 Seat0", "own-ship"),
        ([], "move G3 Seat0 Seat1", "connected"),
        ([], "move G3 Seat0 Seat0", "connected"),
        ([], "move G3 Seat0 Nowhere", "connected"),
        ([], "discover G3 Seat0 R2 New", "connected"),
        ([], "discover G3 Seat0 P3 New", "bank"),
        ([], "discover G3 Seat0 R3 far", "names"),
        ([], "discover G3 Seat0 R3 seat1", "names"),
        ([], "attack R1 Seat0", "access"),
        ([], "attack G3 Far", "attack"),  # too large
        ([], "attack Y2 Far", "attack"),  # your own
        ([], "sacrifice Y3 Seat1", "own-ship"),
        ([], "catastrophe Far green", "catastrophe"),
        ([], "catastrophe Nowhere green", "catastrophe"),
        (["build G1 Seat0"], "build G1 Seat0", "one-action"),
        (["build G1 Seat0"], "sacrifice G1 Seat0", "one-action"),
        (["sacrifice Y2 Far"], "sacrifice G3 Seat0", "sacrifice"),
        (["sacrifice Y2 Far"], "build G1 Seat0", "sacrifice"),
        (["sacrifice G3 Seat0"], "build G1 Seat0", "own-ship"),
        (
            ["sacrifice Y2 Far", "move G3 Seat0 Far", "move G3 Far Seat0"],
            "m G3 Seat0 Far",
            "one-action",
        ),
    ],
)
def test_refusals(before, action, rule):
    match = space("B2 Y1: G3 / R1", Far="R3: Y2 / G3 G2").play(*before)
    assert match.refusal(action) == rule


def test_no_action_takes_what_the_bank_lacks():
    match = space("G2 Y1: G3 G3 G1 B3 /", "G1 G2: / G1 G2 G3")
    assert match.refusal("build G3 Seat0") == "build"
    assert match.refusal("trade B3 G3 Seat0") == "trade"
    assert match.refusal("discover B3 Seat0 G3 New") == "bank"


def test_the_star_being_left_cannot_be_reused_but_goes_back_at_once():
    match = space("Y2 Y1: G3 Y1 /", Far="Y1: G1 /")
    assert match.refusal("discover G1 Far Y1 New") == "bank"
    match.play("sacrifice G1 Far")
    assert "Far" not in match.table.systems
    assert match.refusal("build Y2 Seat0") == "build"
    assert match.refusal("build Y1 Seat0") is None


def test_a_sacrifice_needs_no_access_and_a_captured_ship_is_yours_at_once():
    match = space("B2 Y1: G3 R2 /", Far="G3: Y2 / B2 B1 Y3").play("sacrifice R2 Seat0")
    match.play("attack B2 Far", "attack B1 Far")
    assert (ships(match, "Far"), ships(match, "Far", 1)) == ("B1 B2 Y2", "Y3")
    assert match.legal() == ["end"]


def test_a_discovery_is_listed_with_a_free_name_and_takes_any():
    match = space(Vega="R3: Y2 /")
    assert {each.split()[-1] for each in match.legal() if "discover" in each} == {"Rigel"}
    match.play("discover Y2 Vega B1 ceres", "end", "end")
    assert list(match.table.systems) == ["Seat0", "Seat1", "Ceres"]
    assert match.refusal("discover Y2 Ceres R2 Vega") is None


def test_a_home_that_loses_a_star_gains_connections_in_mid_turn():
    match = space("B2 Y1: G3 / Y2 Y2 Y1", "G1 B3: / R3").play("catastrophe Seat0 yellow")
    assert list(map(str, match.table.systems["Seat0"].stack)) == ["B2"]
    assert match.table.systems.neighbors("Seat0") == ["Seat1"]
    assert match.refusal("build G1 Seat0") is None  # it cost no action


def test_a_catastrophe_that_takes_the_last_star_takes_every_ship():
    match = space(Far="R3: / R1 R1 R2 B1").play("catastrophe Far red")
    assert "Far" not in match.table.systems
    assert len(match.table.bank) == 30


def test_you_may_empty_your_home_and_return_within_a_turn():
    match = space(Far="R3: Y2 / R1").play("sacrifice Y2 Far", "move G3 Seat0 Far")
    assert match.play("move G3 Far Seat0", "end").outcome is None


def test_putting_yourself_out_is_legal_and_loses_at_the_end_of_the_turn():
    match = space().play("discover G3 Seat0 R3 Far")
    assert match.outcome is None
    assert match.play("end").outcome.results == ("loss", "win")


def test_both_out_is_a_draw():
    match = space(enemy="G1 B3: Y2 Y2 Y1 / Y3").play("cat Seat1 y", "sacrifice G3 Seat0", "end")
    assert match.outcome.results == ("draw", "draw")


def test_the_move_limit_counts_turns():
    match = Scenario("homeworlds", move_limit=3).play("h B2 Y1 G3", "end", "h G1 B3 Y3", "end")
    assert match.play("build G1 Seat0").outcome is None
    assert match.play("end").outcome.reason == "move-limit"


def test_the_last_move_is_never_marked_on_a_twin_that_stayed():
    match = pk.new_match("homeworlds")
    for action in "homeworld B2 Y1 G3", "end", "homeworld B3 Y2 G3", "end", "build G1 Seat0":
        match.play(match.active_seats[0], action)
    scene = match.view(1).scene()
    figures = {each.key for area in scene.areas for spot in area.spots for each in spot.visitors}
    (home,) = (spot.key for area in scene.areas for spot in area.spots if spot.label == "Seat0")
    assert "G1" not in scene.marked  # the bank has two more
    assert home in scene.marked
    assert figures.isdisjoint(scene.marked)


@pytest.mark.parametrize(
    "text",
    [
        "discover G3 Seat0 R3 Vega;end",
        "discover G3 Seat0 R3 Vega, end",
        "discover G3 Seat0 R3 Vega,end",
        "build G1 Seat0 ; end",
        "end; build Y1 Seat1",
    ],
)
def test_two_actions_in_one_text_are_refused(text):
    match = space().match
    with pytest.raises(pk.IllegalAction, match="one action at a time"):
        match.play(0, text)
    assert list(match.table.systems) == ["Seat0", "Seat1"]


def test_a_record_with_a_system_of_such_a_name_replays_and_goes_on():
    turns = ["h B2 Y1 G3", "h G2 B3 Y3", "b G1 Seat0", "b Y1 Seat1", "d G1 Seat0 G3 Vega;end"]
    steps = [{"seat": n % 2, "action": a} for n, turn in enumerate(turns) for a in (turn, "end")]
    match = pk.load_match(pk.new_match("homeworlds").to_record() | {"steps": steps})
    match.play(1, "end")
    match.play(0, "build G1 Vega;end")
    assert ships(match, "Vega;end") == "G1 G1"
