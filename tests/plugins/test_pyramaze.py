from collections import Counter

import pytest

import pyramidkit as pk
from pyramidkit.testing import Scenario

GOALS = {"d4": "K3", "e5": "K3", "d5": "K3", "e4": "K3"}
CORNERS = ("a1", "h1", "a8", "h8")


def layout(everywhere="G1", goals=GOALS, **squares):
    terrain = goals | squares
    return [" ".join(terrain.get(f + r, everywhere) for f in "abcdefgh") for r in "87654321"]


def race(*runners, card="green-orthogonal", board=None, **options):
    """A match in which each seat's runners stand on the given squares."""

    def arrange(maze):
        for seat, squares in enumerate(runners):
            maze.runners.clear(seat)
            maze.runners.add(seat, *squares.split())

    players = max(2, len(runners))
    return Scenario(
        "pyramaze", players=players, arrange=arrange, card=card, layout=board or layout(), **options
    )


@pytest.mark.parametrize(
    ("terrain", "card", "targets"),
    [
        ("R1", "green-orthogonal", "a1 a3 b4 d4 e3 e1"),
        ("R3", "green-diagonal", "a1 a3 b4 d4 e3 e1"),
        ("B2", "green-orthogonal", "b1 b2 b3 c1 c3 d1 d2 d3"),
        ("G1", "green-orthogonal", "b2 d2 c1 c3"),
        ("G2", "green-orthogonal", "a2 e2 c4"),
        ("G3", "green-orthogonal", "a2 b2 d2 e2 f2 g2 h2 c1 c3 c4 c5 c6 c7 c8"),
        ("G1", "green-diagonal", "b1 b3 d1 d3"),
        ("Y1", "green-diagonal", "b2 d2 c1 c3"),
        ("Y2", "green-orthogonal", "a4 e4"),
        ("Y3", "green-orthogonal", "b1 d1 b3 a4 d3 e4 f5 g6 h7"),  # over the goal on e4
    ],
)
def test_the_terrain_under_a_runner_decides_its_move(terrain, card, targets):
    match = race("c2", "d3 c3", card=card, board=layout(c2=terrain))
    assert sorted(match.legal()) == sorted(f"c2-{target}" for target in targets.split())


def test_the_example_on_the_rules_page():
    board = layout(a1="Y3", h8="R1", g6="B1")
    match = Scenario("pyramaze", layout=board, card="green-orthogonal")
    assert match.refusal("a1-d4") is None
    match.play("h1-h2", "h8-g6")
    assert match.refusal("a1-d4") == "terrain"
    assert match.refusal("a1-a8") is None
    assert match.events()[-1] == "seat 1 lands on blue, and the card turns over"


@pytest.mark.parametrize(
    ("start", "move", "turned"),
    [("b1", "b1-b2", True), ("b1", "b1-a1", False), ("b8", "b8-b3", False), ("b8", "b8-b1", True)],
)
def test_only_landing_on_blue_turns_the_card(start, move, turned):
    match = race(start, "h8", board=layout(b1="B1", b2="B3", b5="B1", b8="G3")).play(move)
    assert (match.table.card.face == "green-diagonal") == turned


def test_each_refusal_names_its_rule():
    match = race("d4 d3 a1", "h8")
    assert match.refusal("b2-b3") == "own-runner"
    assert match.refusal("h8-h7") == "own-runner"
    assert match.refusal("d4-d3") == "own-runner"
    assert match.refusal("a1-a3") == "terrain"
    assert match.refusal("a1-z9") == "terrain"
    assert match.refusal("d3-d4") == "double-goals"
    assert match.refusal("pass") == "must-move"
    assert match.refusal("1: h8-h7") == "not-your-turn"


def test_a_goal_can_be_shared_with_another_player():
    assert race("d3", "d4").refusal("d3-d4") is None


def test_runners_on_one_square_are_one_action():
    match = race("a1 a1 a1", "h8")
    assert sorted(match.legal()) == ["a1-a2", "a1-b1"]
    assert match.play("a1-a2").match.view(0).to_dict()["table"]["runners"][0] == ["a1", "a1", "a2"]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_runner_on_each_goal_wins_even_on_the_last_move(players):
    match = race(*["a1"] * (players - 1), "d4 d5 e5 e3", move_limit=players)
    outcome = match.play(*["a1-a2"] * (players - 1), "e3-e4").outcome
    assert (outcome.winners, outcome.reason, outcome.scores) == ((players - 1,), "all-goals", None)


def test_the_move_limit_counts_everyone_and_passes():
    match = race("a1", "d4 d4", move_limit=3).play("a1-a2", "pass")
    assert match.outcome is None
    assert match.play("a2-a3").outcome.results == ("draw", "draw")
    assert match.outcome.reason == "move-limit"


def test_it_is_a_draw_when_all_have_passed_in_a_row():
    match = race("d4", "d4", "d3")
    assert match.legal() == ["pass"]
    assert match.play("pass", "pass", "d3-d4", "pass", "pass").outcome is None
    assert match.play("pass").outcome.reason == "all-passed"


def test_double_goals_is_a_draw_only_when_nobody_can_win():
    match = race("d4 d3 a1", "e5 e6 h8", double_goals=True).play("d3-d4", "h8-h7", "a1-a2")
    assert match.outcome is None
    assert match.play("e6-e5").outcome.reason == "all-doubled"


def test_random_boards_use_the_whole_set_evenly():
    goals, sides = Counter(), Counter()
    wanted = Counter({f"{c}{size}": 5 for c in "RBGY" for size in (1, 2, 3)}, K3=4)
    for seed in range(1500):
        table = pk.new_match("pyramaze", seed=seed).table
        assert Counter(map(str, table.board.pieces())) == wanted
        assert all(sorted(table.runners[seat]) == sorted(CORNERS) for seat in table.seats)
        goals.update(table.goals)
        sides[table.card.face] += 1
    assert len(goals) == 60
    assert not set(goals) & set(CORNERS)
    assert sum((count - 100) ** 2 / 100 for count in goals.values()) < 98  # chi-square, p = 0.001
    assert 675 < sides["green-diagonal"] < 825


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (layout()[:7], "has 8 rows"),
        ([], "has 8 rows"),
        (layout(a1="K3", d4="G1"), "none on a corner"),
        (layout(b2="K3"), "exactly four"),
        (layout(b2="K1"), "not K1"),
        (layout(b2="P1"), "not P1"),
        (layout(b2="G4"), "not a pyramid"),
    ],
)
def test_a_bad_layout_is_refused(rows, cause):
    with pytest.raises(pk.BadInput, match=f"option layout: .*{cause}"):
        pk.new_match("pyramaze", options={"layout": rows})
