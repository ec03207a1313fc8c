"""The kit says which line of a game is to blame."""

import random
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

import pyramidkit as pk
from pyramidkit import cli
from pyramidkit.testing import Fault, check
from tests.framework.small import game_of
from tests.framework.testing.shedding import Shedding, Told, game_on

HERE = r"test_blame.py:\d+: "
PEEK = Path(__file__).parents[2] / "released" / "sketches" / "peek.py"


def fault_of(game, **settings):
    with pytest.raises(Fault) as caught:
        check(game, **{"matches": 4} | settings)
    return caught.value


def with_condition(table, condition):
    game = pk.Game("guarded")
    game.table(table)
    game.move_limit(5)

    @game.action("go", condition)
    class Go(pk.Action):
        def apply(self, table, seat):
            pass

    return game


class Counting(pk.Table):
    count = pk.public(0)


def test_an_ending_that_drops_its_verdict():
    def forgets(table):
        if table.count > 100:
            return pk.draw()
        pk.win(0)
        return None

    fault = fault_of(game_of(Counting, ending=forgets))
    assert fault.code == "ends"
    assert re.search(HERE + "forgets does not return its verdict", str(fault))


@pytest.mark.parametrize("somewhere", [False, True])
def test_a_test_that_returns_none(somewhere):
    def never(table):
        bool(table.count == 0)

    def seldom(table):
        if table.count:
            return True
        return None

    game = with_condition(Counting, pk.requires("calm", "no", seldom if somewhere else never))
    assert re.search(HERE + r"\w+ \(the rule 'calm' of Go\) return(s|ed) None", str(fault_of(game)))


def test_a_condition_that_changes_the_table():
    def counts(table):
        table.count = min(table.count + 1, 10**6)
        return True

    fault = fault_of(with_condition(Counting, pk.requires("calm", "no", counts)))
    assert re.search(HERE + r"counts \(the rule 'calm' of Go\) changes the table", str(fault))


def test_a_condition_that_looks_at_a_secret():
    class Nosy(Shedding):
        def allows(self, seat, pyramid):
            return pyramid is self.hands[seat][0] or self.next_hand(seat)[0].size > 1

    text = str(fault_of(game_on(Nosy)))
    assert re.search(r"shedding.py:\d+: allowed \(the rule 'allowed' of Play\) looks at a", text)


def test_a_field_that_offers_a_set(tmp_path):
    (file := tmp_path / "sets.py").write_text(
        "import pyramidkit as pk\n"
        "game = pk.Game('sets')\n"
        "@game.table\n"
        "class Table(pk.Table):\n"
        "    def words(self): return set('abcdefgh')\n"
        "@game.action('{word}')\n"
        "class Say(pk.Action):\n"
        "    word: str = pk.among(Table.words, 'known', 'no')\n"
        "    def apply(self, table, seat): pass\n"
        "game.move_limit(2)\n"
    )
    assert "sets.py:5: words (the rule 'known' of Say) offers a set" in str(
        fault_of(pk.load_game(file))
    )


@pytest.mark.parametrize("roll", [lambda: random.randint(1, 10**9), lambda: random.random()])
def test_the_line_that_uses_random(roll):
    game = game_of(Counting, roll=lambda table, seat: setattr(table, "count", roll()))
    line = roll.__code__.co_firstlineno
    assert f"test_blame.py:{line} uses the random module" in str(fault_of(game))


def test_a_leak_through_an_event_may_be_whispered():
    class Blabs(Shedding):
        def played(self, seat, pyramid):
            self.announce(Told(seat, pk.pips(self.hands[seat])))

    assert "to tell one seat, use table.whisper" in str(fault_of(game_on(Blabs)))


def test_a_peek_that_is_announced(tmp_path):
    source = PEEK.read_text("utf-8").replace("whisper(seat, ", "announce(")
    (file := tmp_path / "loud.py").write_text(source.replace("you see", "there is"), "utf-8")
    fault = fault_of(pk.load_game(file))
    assert fault.code == "secrets"
    assert "Saw tells everyone of a piece that stays hidden" in str(fault)


@pytest.mark.parametrize(("meant", "notes"), [(True, 1), (pk.EVERYONE, 0)])
def test_a_hidden_piece_that_may_be_announced_on_purpose_is_noted(meant, notes):
    class Boast(Told):
        reveals = meant

    class Boasts(Shedding):
        def played(self, seat, pyramid):
            self.announce(Boast(seat, self.next_hand(seat)[0]))

    report = check(game_on(Boasts), matches=3)
    assert sum("Boast tells everyone" in note for note in report.notes) == notes


def test_a_long_game_is_not_endless_unless_it_is_too_long_for_the_limit():
    game = pk.Game("long")
    game.table(type(Counting)("Table", (Counting,), {}))
    game.passing()
    game.move_limit(12_000)
    assert check(game, matches=1).steps == 12_000
    assert "raise --max-steps" in str(fault_of(game, max_steps=100))
    result = CliRunner().invoke(cli.main, ["check", "pyramaze", "--max-steps", "3"])
    assert "random play goes on after 3 steps" in result.output


def test_a_game_that_breaks_when_a_seat_leaves_is_noted():
    class Counted(Counting):
        def tidy_after(self, seat):
            self.count = None

    game = game_of(Counted, players=3, add=lambda t, seat: setattr(t, "count", t.count + 1))
    assert any(note.startswith("after a seat has left") for note in check(game, matches=2).notes)


def test_a_hand_that_is_dealt_but_called_impossible():
    class Picky(Shedding):
        def could_hold_together(self, zone, pyramids):
            return zone is self.bag or len({each.color for each in pyramids}) < 2

    assert "could_hold_together() says that it cannot" in str(fault_of(game_on(Picky)))
