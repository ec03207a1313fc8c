import pickle

import pytest

import pyramidkit as pk
from pyramidkit.cli import read_options


@pytest.mark.parametrize(
    ("game", "typed", "meaning"),
    [
        *(("pyramaze", each, "a1-b3") for each in ("A1-B3", " a1  b3\r\n", "a1b3", "a1 \u2013 b3")),
        ("pyramaze", "\ufeffPASS", "pass"),
        *(("hivemind", each, "play R1") for each in ("PLAY r1", "play small red", "play red 1")),
        ("hivemind", "play Grey large", "play A3"),
        ("martian-chess", "D3 X D5 *", "d3xd5*"),
        ("icetowers", "c 3 17", "cap 3 onto 17"),
        ("icetowers", "mine 12 3", "mine 12.3"),
        ("icetowers", "mine 12.3 4", "mine 12.3 onto 4"),
        ("treehouse", "Swap HOUSE small l", "swap house S with L"),
    ],
)
def test_typed_text_is_read_kindly(game, typed, meaning):
    assert str(pk.games()[game].read_action(typed)) == meaning


@pytest.mark.parametrize(
    ("game", "typed", "advice"),
    [
        ("pyramaze", "a1", "write ORIGIN-TARGET or pass"),
        ("hivemind", "plya R1", "did you mean play PYRAMID"),
        ("hivemind", "play", "write play PYRAMID"),
        ("hivemind", "play R4", "'R4' is not a pyramid"),
        ("icetowers", "split 123", "write split TOWER.LEVEL"),
        ("treehouse", "tip L sideways", "'sideways' is not up, left or right"),
        ("homeworlds", "d Y1 Seat0 G2 \x1b[31m", "printable"),
    ],
)
def test_unreadable_text_gets_advice(game, typed, advice):
    with pytest.raises(pk.IllegalAction, match=advice):
        pk.games()[game].read_action(typed)


def test_equal_actions_are_one_value_and_look_alikes_differ():
    read = pk.games()["martian-chess"].read_action
    move = read("d3-d5")
    assert type(move)("D3", target="d5", call=False) is move is pickle.loads(pickle.dumps(move))
    assert move != read("d3xd5")
    with pytest.raises(pk.IllegalAction, match="cannot be written"):
        type(move)("d3", "over there", False)


@pytest.mark.parametrize(
    ("game", "setting", "value"),
    [
        ("pyramaze", "double-goals=Yes", True),
        ("pyramaze", "double_goals=false", False),
        ("pyramaze", "CARD = Green Diagonal", "green-diagonal"),
        ("pyramaze", "move_limit=40", 40),
        ("icetowers", "time_limit=none", None),
        ("hivemind", "hands=W1 G2, R3", ["W1 G2", "R3"]),
        ("hivemind", 'hands=["W1 G2", "R3"]', ["W1 G2", "R3"]),
        ("hivemind", "colors=W,grey", ["white", "gray"]),
        ("hivemind", "colors=Red blue,green", ["red", "blue", "green"]),
    ],
)
def test_typed_options_are_read_kindly(game, setting, value):
    assert list(read_options(pk.games()[game], [setting]).values()) == [value]


@pytest.mark.parametrize(
    ("name", "kept"),
    [
        ("a\u2013b", "A-b"),
        ("\U0001fa77", "\U0001fa77"),
        ("\u0645\u200c\u06cc", "\u0645\u200c\u06cc"),
    ],
)
def test_a_name_is_the_same_typed_or_given_and_on_every_python(name, kept):
    typed = pk.games()["homeworlds"].read_action(f"move Y1 Seat0 {name}")
    assert typed.target == kept
    assert type(typed)(typed.ship, "Seat0", name) is typed
