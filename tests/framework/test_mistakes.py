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
SILENT = """
@game.action("")
class Wait(pk.Action):
    def apply(self, table, seat): ...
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
        ("(2, 2)", "(2, 2)\n    turns = pk.Sealed()", "must be called timing"),
        ("(2, 2)", "(2, 2)\n    hand = pk.Hand()", "no seat owns hand"),
        ("(2, 2)", "(2, 2)\n    die = pk.Die", r"write die = pk.Die\(...\)"),
        ("(2, 2)", "(2, 2)\n    die = pk.Die(6)", "draft.py:8: .*name each face"),
        ("(2, 2)", "(2, 2)\n    def set_up(self, chance): ...", "draft.py:8: .*did you mean setup"),
        ("(2, 2)", "(2, 2)\n    def setup(self): ...", r"write setup\(self, chance\)"),
        ("(2, 2)", "(2, 2, seen_by=True)", "draft.py:7: .*Audience"),
        ("def empty(table)", "def empty(seat)", "first parameter gets the table"),
        ('"empty", "{square} is taken"', '"{square} is taken", "empty"', "cannot be a rule's name"),
        ("@game.ending", f"{SILENT}@game.ending", "Wait: its notation cannot be empty"),
        ('"draft"', '"draft", rules="rules.md"', "write rules=Path"),
        ('"draft"', '"draft", players="2-4"', "write players=2"),
        ("@game.table", "", "it has no table"),
        ('@game.ending("full")', "", "it never ends"),
        ('@game.ending("full")', "@game.ending", r"draft.py:19: full: give the ending a name"),
        ('@game.ending("full")', "game.ends(pk.MoveLimit())", "declare move_limit"),
        ("pk.Grid", "pk.Gird", r"draft.py:7: AttributeError.*did you mean 'Grid'"),
        ("class Table(pk.Table):", "class Table(pk.Table)", r"draft.py, line 6"),
    ],
)
def test_mistakes(tmp_path, right, wrong, message):
    assert right in SOURCE
    with pytest.raises(pk.PluginError, match=message):
        load(tmp_path, SOURCE.replace(right, wrong))


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("return table.board.empty_squares()", "pass", "must return a collection"),
        ("table.board.put(", "table.count = (", "draft.py:17: .*only what its class declares"),
        ("table.board.put(", "table.announce('hi'), (", "draft.py:17: .*pk.Event"),
        ("table.board.put(", "table.roll(pk.Die(), 0), (", "draft.py:17: .*this table declares"),
        ("None if empty(table) else pk.draw()", "pk.win(2)", "not all seats"),
        ("None if empty(table) else pk.draw()", "True", "return pk.win"),
    ],
)
def test_mistakes_that_show_only_in_play(tmp_path, right, wrong, message):
    match = pk.new_match(load(tmp_path, SOURCE.replace(right, wrong)))
    with pytest.raises(pk.PluginError, match=message):
        match.play(0, match.legal_actions(0)[0])


def test_a_draft_brings_its_bots(tmp_path, monkeypatch):
    monkeypatch.setattr(pk.installed(), "bots", pk.installed().bots)  # to be put back
    bots = """
class Last(pk.Bot):
    def choose(self, view):
        return view.legal_actions[-1]

@pk.hookimpl
def pyramidkit_bots():
    return [pk.BotKind("last", Last, "draft")]
"""
    view = pk.new_match(load(tmp_path, SOURCE + bots)).view(0)
    assert str(pk.new_bot("last").choose(view)) == "put b1"
