"""The two small games in the manual."""

from collections import Counter
from functools import cache
from pathlib import Path

import pyramidkit as pk
from pyramidkit.testing import Scenario, check

EXAMPLES = Path(__file__).parents[3] / "docs" / "examples"


@cache
def example(name):
    return pk.load_game(EXAMPLES / f"{name}.py")


def test_tic_tac_toe_has_the_known_numbers_of_games():
    known = {}

    def results(match):
        if match.outcome:
            return Counter([match.outcome.winners])
        board = tuple(map(match.table.board.get, match.table.board.squares))
        if board not in known:
            known[board] = Counter()
            for action in match.legal_actions(seat := match.active_seats[0]):
                (following := match.copy()).play(seat, action)
                known[board] += results(following)
        return known[board]

    found = results(pk.new_match(example("tic_tac_toe")))
    assert found == {(0,): 131_184, (1,): 77_904, (): 46_080}


def test_standoff_passes_the_kit():
    assert "secrets" in check(example("standoff"), matches=4).passed


def test_a_call_is_sealed_until_both_have_called():
    scenario = Scenario(example("standoff"))
    assert scenario.match.active_seats == (0, 1)
    scenario.play("1: call 3")
    assert scenario.events(0) == ["seat 1 chooses in secret"]
    assert list(scenario.table.calls) == [0, 0]
    assert scenario.refusal("1: call 2") == "already-chosen"
    assert scenario.play("0: call 1").events(0)[-3:] == [
        "seat 0 calls 1",
        "seat 1 calls 3",
        "seat 0 wins the round and scores 1",
    ]


def test_standoff_is_won_with_seven_points():
    scenario = Scenario(example("standoff")).play("call 2", "call 2", *["call 2", "call 3"] * 2)
    assert scenario.outcome is None
    outcome = scenario.play("call 3", "call 1").outcome
    assert (outcome.winners, outcome.scores) == ((1,), (0, 7))
