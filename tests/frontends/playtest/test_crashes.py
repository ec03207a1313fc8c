import shlex

import pytest

import pyramidkit as pk
from pyramidkit._bots.plugin import RandomBot
from pyramidkit_playtest import _crashes
from tests.frontends.playtest.playtesting import DRAFT, CliRunner, main, playtest, report

LAPSE = """
import pyramidkit as pk

game = pk.Game("lapse")

@game.table
class Table(pk.Table):
    timing = pk.RealTime()
    claimed = pk.public(False)

@game.action("claim", pk.requires("once", "only once")(lambda table: not table.claimed))
class Claim(pk.Action):
    def apply(self, table, seat):
        table.claimed = True
        table.timing.claim(seat, until=table.time + 5)

@game.ending("lapsed")
def lapsed(table):
    if table.claimed and table.timing.claimant is None:
        raise KeyError("too late")
"""


def look_at(record, draft=DRAFT):
    match = pk.load_match(record, pk.load_game(draft))
    return [match.legal_actions(seat) for seat in match.active_seats]


@pytest.mark.parametrize("bot", ["random", "mcts"])  # which meets the fault while it imagines
@pytest.mark.parametrize(
    ("fault", "words"),
    [("setup", "no table"), ("apply", "no sum"), ("listing", "no list"), ("ending", "no end")],
)
def test_a_crash_comes_with_a_record_that_reproduces_it(fault, words, bot, tmp_path):
    flags = f"--matches 10 --seats {bot} --option fault={fault} --crashes"
    found = report(DRAFT, flags, tmp_path, status=1)
    assert found["crashed"] + found["finished"] == 10
    assert found["crashed"] == sum(crash["count"] for crash in found["crashes"]) > 0
    for crash in found["crashes"]:
        assert crash["reproduced"]
        assert "count_up.py:" in crash["message"]
        assert pk.read_record(crash["file"]) == crash["record"]
        with pytest.raises(pk.PluginError, match=words):
            look_at(crash["record"])
        replayed = CliRunner().invoke(main, shlex.split(crash["command"])[1:])
        assert words in replayed.stderr


def test_a_crash_at_a_deadline_is_reproduced(tmp_path):
    (draft := tmp_path / "lapse.py").write_text(LAPSE)
    found = report(str(draft), "--matches 3 --crashes", tmp_path, status=1)
    (crash,) = found["crashes"]
    assert (found["finished"], found["unused_actions"]) == (0, [])  # what led to it was used
    with pytest.raises(pk.PluginError, match="too late"):
        look_at(crash["record"], draft)


@pytest.mark.parametrize("bot", ["random", "mcts"])
def test_a_seat_with_nothing_to_do_is_a_crash(bot, tmp_path):
    flags = f"--matches 10 --seats {bot} --option fault=stuck --crashes"
    for crash in (crashes := report(DRAFT, flags, tmp_path, status=1)["crashes"]):
        assert "has no legal action" in crash["message"]
        assert look_at(crash["record"]) == [()]
    assert crashes


@pytest.mark.parametrize(
    ("choose", "words"),
    [
        (lambda bot, view: 1 / 0, "ZeroDivisionError"),
        (lambda bot, view: view.game.read_action("<cheat>"), "chose <cheat>"),
    ],
)
def test_a_bots_own_fault_is_not_said_to_be_reproduced(choose, words, tmp_path, monkeypatch):
    monkeypatch.setattr(RandomBot, "choose", choose)
    monkeypatch.setattr(_crashes, "_STEPS_TO_HUNT", 100)
    (crash,) = report(DRAFT, "--matches 3 --crashes", tmp_path, status=1)["crashes"]
    assert words in crash["message"]
    assert (crash["reproduced"], crash["record"]["steps"]) == (False, [])


def test_a_game_that_exits_does_not_end_the_playtest(tmp_path):
    found = report(DRAFT, "--matches 20 --option fault=exit --crashes", tmp_path, status=1)
    assert found["matches"] == 20
    assert found["crashes"][0]["message"] == "SystemExit(3)"


def test_the_table_names_the_record_and_the_page_holds_it(tmp_path):
    page = tmp_path / "report.html"
    result = playtest(DRAFT, "--option fault=apply --crashes", tmp_path, "--report", page)
    assert (
        f"To reproduce it: pyramidkit replay {tmp_path / 'count-up-crash-1-1.json'}"
        in result.stdout
    )
    assert "of 200 crashed" in result.stderr
    assert "&quot;action&quot;: &quot;add " in page.read_text("utf-8")


def test_a_record_that_cannot_be_written_loses_no_report(tmp_path):
    (tmp_path / "count-up-crash-1-1.json").mkdir()
    (crash,) = report(DRAFT, "--option fault=setup --crashes", tmp_path, status=1)["crashes"]
    assert (crash["file"], crash["record"]["game"]) == (None, "count-up")
