from collections import Counter
from itertools import permutations, product
from types import SimpleNamespace

import pytest

import pyramidkit as pk
from pyramidkit.testing import Scenario
from pyramidkit_twin_win.game import BOARD, COLORS, GOALS, mixed_colors
from tests.benchmarks.opponents import named, results

START = {"a3": "R3 Y2 G1", "c3": "Y3 G2 C1", "c1": "G3 C2 P1", "a1": "C3 P2 R1", "b2": "P3 R2 Y1"}
TO_THE_RED_TREE = ["a1-a2", "b2-b1", "b2-a2", "a3-b3", "a3-b3", "a2-a3", "a2-a3"]


def deal(*hands, board=START, **options):
    """The goals that nobody holds are in the deck, with the purple nest on top."""
    held = " ".join(hands).split()
    deck = " ".join(str(goal) for goal in GOALS if str(goal) not in held)
    position = {f"hands.{seat}": hand for seat, hand in enumerate(hands)}
    position |= {"board": board, "deck": deck}
    return Scenario("twin-win", players=len(hands), position=position, **options)


def seen(scenario, seat, zone):
    return scenario.match.view(seat).to_dict()["table"][zone]


def test_there_are_66240_setups():
    def is_kept(*orders):
        spare = [COLORS[turn:] + COLORS[:turn] for turn in range(3)]
        shuffles = iter([*orders, *spare])
        chance = SimpleNamespace(shuffled=lambda colors: next(shuffles))
        return mixed_colors(chance) == list(zip(*orders, strict=True))

    orders = list(permutations(COLORS))
    # Every order of the larges allows as many as the first.
    assert len(orders) * sum(is_kept(COLORS, *rest) for rest in product(orders, orders)) == 66_240


@pytest.mark.parametrize("seed", range(10))
def test_a_setup_is_five_mixed_stacks_that_meet_no_goal(seed):
    match = Scenario("twin-win", players=3, seed=seed)
    board = match.table.board
    assert sorted(board) == ["a1", "a3", "b2", "c1", "c3"]
    for stack in map(board.stack, board):
        assert [pyramid.size for pyramid in stack] == [3, 2, 1]
        assert len({pyramid.color for pyramid in stack}) == 3
    assert not any(map(match.table.is_met, GOALS))
    assert [len(zone) for zone in (*match.table.hands, match.table.deck)] == [2, 2, 2, 4]


def test_the_board_has_sixteen_steps():
    steps = {f"{origin}-{target}" for origin in BOARD.squares for target in BOARD.neighbors(origin)}
    rim = "a1-a2 a2-a3 a3-b3 b3-c3 c3-c2 c2-c1 c1-b1 b1-a1"
    spokes = "a2-b2 b2-a2 b3-b2 b2-b3 c2-b2 b2-c2 b1-b2 b2-b1"
    assert steps == set(f"{rim} {spokes}".split())


def test_the_first_action_has_10_choices_and_the_first_turn_116():
    match = pk.new_match("twin-win")
    first = match.legal_actions(0)
    assert Counter(type(action).__name__ for action in first) == {"Move": 8, "Trade": 2}
    assert sum(len(after(match, action).legal_actions(0)) for action in first) == 116


def after(match, action):
    (match := match.copy()).play(match.active_seats[0], action)
    return match


def test_the_move_sequences_and_the_boards_that_they_end_in():
    level, counts = [(pk.new_match("twin-win", seed=1), 1)], []
    for _ in range(4):
        matches, ways = {}, Counter()
        for match, count in level:
            for action in match.legal_actions(match.active_seats[0]):
                if not str(action).startswith("trade"):
                    further = after(match, action)
                    board = tuple(map(further.table.board.stack, BOARD.squares))
                    matches[board] = further
                    ways[board] += count
        level = [(matches[board], count) for board, count in ways.items()]
        counts.append((ways.total(), len(ways)))
    assert counts == [(8, 8), (80, 59), (864, 384), (9724, 2169)]


@pytest.mark.parametrize(
    ("hands", "winner"),
    [(("R-tree G-nest", "Y-nest P-tree"), 0), (("G-nest Y-nest", "R-tree P-tree"), 1)],
)
def test_whoever_holds_a_met_goal_wins_at_once_and_shows_it(hands, winner):
    match = deal(*hands).play(*TO_THE_RED_TREE)
    assert (match.outcome.winners, match.outcome.reason) == ((winner,), "goal-met")
    assert "R-tree" in seen(match, None, "hands")[winner]
    assert seen(match, None, "hands")[1 - winner] == ["?", "?"]


def test_a_goal_that_nobody_holds_does_nothing_and_is_never_imagined_in_a_hand():
    match = deal("G-tree G-nest", "Y-nest P-tree").play(*TO_THE_RED_TREE)
    assert match.match.active_seats == (1,)
    imagined = (match.match.view(1).imagine(seed).table for seed in range(20))
    assert all("R-tree" in map(str, table.deck) for table in imagined)


@pytest.mark.parametrize(
    ("stack", "met"),
    [
        ("Y2 G1 G2 G3 P1", ["G-nest"]),
        ("G3 G2 G1", ["G-tree"]),
        ("G1 G2 Y1 G3", []),
        ("G2 G1 G3", []),
    ],
)
def test_a_goal_is_three_in_a_row_anywhere_in_a_stack(stack, met):
    table = deal("R-tree R-nest", "Y-tree Y-nest", board={"a1": stack}).table
    assert [str(goal) for goal in GOALS if table.is_met(goal)] == met


def test_drawing_a_goal_that_is_met_wins():
    match = deal("R-tree R-nest", "Y-tree Y-nest", board={"a1": "P1 P2 P3"}).play("trade R-nest")
    assert match.outcome.winners == (0,)


def test_the_others_learn_only_that_there_was_a_trade():
    match = deal("R-tree R-nest", "Y-tree Y-nest").play("trade R-nest")
    assert match.events(0) == ["seat 0 trades the red nest"]
    assert match.events(1) == ["seat 0 trades a goal"]
    assert seen(match, 0, "hands") == [["P-nest", "R-tree"], ["?", "?"]]
    assert seen(match, 1, "deck") == ["?"] * 6


def test_a_bot_remembers_its_traded_goal_but_no_screen_shows_it():
    view = deal("R-tree R-nest", "Y-tree Y-nest").play("trade R-nest", "a1-a2").match.view(0)
    assert {str(view.imagine(seed).table.deck[0]) for seed in range(10)} == {"R-nest"}
    assert "R-nest" not in str(view.scene().areas)


@pytest.mark.parametrize(("players", "trades"), [(2, 5), (3, 3)])
def test_a_traded_goal_comes_back_to_the_top(players, trades):
    match = Scenario("twin-win", players=players)
    first = match.legal()[-1]
    match.play(first)
    for _ in range(trades):
        match.play(match.legal()[-1])
    assert f"trade {match.table.deck.top}" == first
    assert seen(match, 0, "deck")[-1] == str(match.table.deck.top)


@pytest.mark.parametrize(
    ("action", "code"),
    [
        ("a2-a3", "top-pyramid"),
        ("a3-a2", "arrows"),
        ("a1-b2", "arrows"),
        ("trade Y-tree", "own-goal"),
        ("1: a1-a2", "not-your-turn"),
    ],
)
def test_refusals(action, code):
    assert deal("R-tree R-nest", "Y-tree Y-nest").refusal(action) == code


def test_a_player_who_has_left_cannot_win():
    match = deal("G-tree G-nest", "Y-tree Y-nest", "R-tree R-nest").leave(2).play(*TO_THE_RED_TREE)
    assert match.outcome is None
    assert match.play("c3-c2").match.active_seats == (0,)
    assert match.leave(0).outcome.winners == (1,)


def test_the_move_limit_counts_turns():
    match = deal("R-tree R-nest", "Y-tree Y-nest", move_limit=1)
    assert match.play("a1-a2").outcome is None
    assert match.play("a2-a3").outcome.results == ("draw", "draw")


def test_the_bot_finds_a_win_in_two_moves():
    match = deal("G-tree G-nest", "R-tree Y-nest").play(*TO_THE_RED_TREE[:5], "c3-c2").match
    bot = pk.new_bot(seed=1)
    assert [str(match.play(1, bot.choose(match.view(1)))) for _ in range(2)] == ["a2-a3"] * 2


def test_the_bot_trades_when_the_same_board_keeps_coming_back():
    view, bot = pk.new_match("twin-win").view(0), pk.new_bot(seed=1, iterations=20)
    assert [str(bot.choose(view)) for _ in range(3)][-1].startswith("trade")


def test_the_bot_beats_random():
    assert results("twin-win", named("default", iterations=40), named("random"), 6)["win"] >= 5
