from collections import Counter
from pathlib import Path

import pytest

import pyramidkit as pk
from pyramidkit.testing import Scenario
from tests.framework.testing.shedding import PYRAMIDS, Shedding, game_on

GOALS = [pk.Card("tall tower", "goal"), pk.Card("wall", "goal")]


class Furnished(Shedding):
    board = pk.Grid(2, 2)
    goals = pk.Hands()
    towers = pk.Towers()

    def box(self):
        return PYRAMIDS + GOALS


GAME = game_on(Furnished)


def texts(pieces):
    return " ".join(map(str, pieces))


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("hand", ["R1 B3", "G2", "R1 R2 R3 Y1", ""])
def test_a_fixed_hand_conserves_the_pieces(seed, hand):
    table = Scenario(GAME, seed=seed, position={"hands.0": hand}).table
    assert texts(table.hands[0]) == hand
    assert Counter(table.pieces()) == Counter(PYRAMIDS)
    assert len(table.hands[1]) == 2


def test_a_position_takes_stacks_cards_and_pieces():
    position = {
        "board": {"a1": "b3 r1", "b2": [pk.Pyramid(pk.BLACK, 2)]},
        "goals.0": "Tall Tower",
        "goals.1": ["wall"],
    }
    table = Scenario(GAME, position=position).table
    assert (texts(table.board.stack("a1")), texts(table.board.stack("b2"))) == ("B3 R1", "K2")
    assert [goals[0] for goals in table.goals] == GOALS


@pytest.mark.parametrize(
    ("position", "words"),
    [
        ({"hand.0": "R1"}, "did you mean 'hands.0'"),
        ({"board": {"c9": "R1"}}, "unknown square 'c9'"),
        ({"pile": "wal"}, "did you mean 'wall'"),
        ({"board": "R1"}, "a grid takes squares"),
        ({"towers": "R1"}, "arrange="),
    ],
)
def test_a_mistake_in_a_position_is_named(position, words):
    with pytest.raises(pk.BadInput, match=words):
        Scenario(GAME, position=position)


def test_draws_are_fixed_and_each_seat_is_told_its_own():
    scenario = Scenario(GAME, position={"hands.0": "R1 R2", "hands.1": "Y1 Y2"}, rolls=["B3"])
    assert scenario.play("play R1").legal(0) == []
    assert scenario.events(0) == ["seat 0: play R1", "seat 0 draws B3"]
    assert scenario.events(1) == ["seat 0: play R1"]
    assert scenario.legal() == ["play Y1", "play Y2"]
    assert scenario.refusal("0: play B3") == "not-your-turn"


def test_sequences_are_counted_as_published_for_tic_tac_toe():
    played = Scenario(pk.load_game(Path(__file__).parents[3] / "docs/examples/tic_tac_toe.py"))
    # Of the 15,120 runs of five, 1,440 end the game.
    assert [played.sequences(length) for length in (0, 1, 2, 6)] == [1, 9, 72, (15_120 - 1_440) * 4]
    assert played.match.steps == 0
