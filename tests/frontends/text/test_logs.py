from pathlib import Path

import pytest

import pyramidkit as pk
from tests.plugins.test_homeworlds_logs import LOG

SETUP = "h b2 y1 g3", "end", "h b1 y3 g3", "end", "build G1 Seat0", "end", "end"


def test_replay_shows_a_log_with_its_names_and_its_chat_as_text(command):
    Path("1.raw").write_text(LOG.replace("Ouch.", "\x1b[2J[bold]Ouch."), "utf-8")
    shown = command("replay 1.raw").stdout
    assert "   5  AnnMarie builds a small green" in shown
    assert "| bob_7: ?[2J[bold]Ouch." in shown
    assert "AnnMarie WIN" in shown
    assert "Ouch" not in command("replay 1.raw --at 16").stdout
    assert "bob_7" in command("replay 1.raw --svg").stdout


def test_a_log_is_resumed_and_never_saved_over(command):
    Path("1.raw").write_text(start := LOG.partition("7) ")[0], "utf-8")
    result = command("play --resume 1.raw --seats human,human", "b G1 Seat0", "save", "save 1.json")
    assert "choose another name" in result.stderr
    assert Path("1.raw").read_text("utf-8") == start
    assert len(pk.read_record("1.json")["steps"]) == 11


@pytest.mark.parametrize(
    ("lines", "turns"),
    [
        (["sacrifice G3 Seat0", "build G1 Seat0", "pass", "pass"], 1),
        (["sacrifice G3 Seat0", "pass", "Pass", "pass"], 1),
        (["sacrifice G3 Seat0", "build G1 Seat0", "pass", "pass", "pass"], 2),
        (["sacrifice G3 Seat0", "build G1 Seat0", "pass", "end"], 2),
        (["sacrifice G3 Seat0", "build G1 Seat0", "end", "end"], 2),
        (["sacrifice G3 Seat0", "pass", "build G1 Seat1", "pass"], 2),
        (["build G1 Seat0", "pass", "pass"], 2),
        (["pass", "pass"], 2),
    ],
)
def test_each_unused_action_of_a_sacrifice_may_have_its_pass(command, lines, turns):
    result = command("play homeworlds --seats human,human --record match.json", *SETUP, *lines)
    assert result.stderr == ""
    assert pk.load_match(pk.read_record("match.json")).table.timing.moves == 4 + turns
