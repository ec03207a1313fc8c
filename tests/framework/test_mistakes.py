"""A mistake in a description is reported when the game loads, with its place and a fix."""

import pytest

import pyramidkit as pk

SOURCE = """
import pyramidkit as pk
game = pk.Game("draft")

@game.table
class Table(pk.Table):
    board = pk.Grid(2, 2)

@pk.offers("square", "empty", "{square} is taken")
def empty(table):
    return table.board.empty_squares()

@game.action("put {square}", empty)
class Put(pk.Action):
    square: pk.Square
    def apply(self, table, seat):
        table.board.put(self.square, pk.Marker("x"))

@game.ending("full")
def full(table):
    return None if empty(table) else pk.draw()
"""


def load(tmp_path, source):
    (path := tmp_path / "draft.py").write_text(source)
    return pk.load_game(path)


def test_a_single_file_is_a_game(tmp_path):
    assert len(pk.new_match(load(tmp_path, SOURCE)).legal_actions(0)) == 4


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('{square}", empty', '{place}", empty', r"draft.py:13: Put: .*mention each field"),
        (", empty)", ")", r"draft.py:13: Put: nothing offers values for 'square'"),
        ("def empty(table)", "def empty(table, player)", r"draft.py:9: empty: .*no field 'player'"),
        ("{square} is", "{sq} is", r"draft.py:9: empty: .*no field 'sq'"),
        ("def apply", "def aply", r"draft.py:13: Put: add apply"),
        (": pk.Square", ": list", r"draft.py:13: Put: field 'square': list has no notation"),
        ("@pk.offers", "#", r"draft.py:10: empty: decorate it"),
        ("(2, 2)", "(2, 2)\n    log = []", r"draft.py:5: Table: log is not equipment"),
        ("(2, 2)", "(2, 2)\n    log = pk.public([])", r"draft.py:5: Table: log must be immutable"),
        ("(2, 2)", "(2, 2)\n    hands = pk.Hands()", r"draft.py:5: Table: .*add box"),
        ("(2, 2)", "(2, 2)\n    timing = 3", r"draft.py:5: Table: timing"),
        ("@game.table", "", "it has no table"),
        ('@game.ending("full")', "", "it never ends"),
        ('@game.ending("full")', "@game.ending", r"draft.py:19: full: give the ending a name"),
        ('@game.ending("full")', "game.ends(pk.MoveLimit())", "declare move_limit"),
        ("pk.Grid", "pk.Gird", r"draft.py:7: AttributeError"),
        ("class Table(pk.Table):", "class Table(pk.Table)", r"draft.py, line 6"),
    ],
)
def test_mistakes(tmp_path, right, wrong, message):
    assert right in SOURCE
    with pytest.raises(pk.PluginError, match=message):
        load(tmp_path, SOURCE.replace(right, wrong))
