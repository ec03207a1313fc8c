"""The commands with piped input, or with none."""

import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

import pyramidkit as pk

SHOWDOWN = str(Path(__file__).with_name("games.py"))
CHESS = "play martian-chess --seats human,human --record match.json"
HIVEMIND = ["play", "hivemind", "--seed", "1", "--record", "match.json", "-o", "hands=W1 K3,G2"]


def actions(path="match.json"):
    return [step["action"] for step in pk.read_record(path)["steps"] if "action" in step]


def saved(path="match.json"):
    return pk.load_match(pk.read_record(path))


def test_a_place_can_be_looked_at(command):
    told = command("play volcano -o variant=classic", "look E5", "look z9").output
    assert "e5, from the bottom up: small red, medium red, large red, small black." in told
    assert "nothing is called 'z9'" in told


def test_games_are_listed(command):
    assert "Pyramaze: 2 to 4 players, in turns" in command("games").stdout
    listed = {game["name"]: game for game in json.loads(command("games --json").stdout)["games"]}
    assert list(listed) == list(pk.games())
    assert (listed["hivemind"]["players"], listed["hivemind"]["real_time"]) == ([2, 3, 4], True)


def test_games_are_picked_by_their_facts(command):
    listed = {game["name"]: game for game in json.loads(command("games --json").stdout)["games"]}
    assert listed["hivemind"]["playing_minutes"] == [1, 10]
    picked = command("games --players 3 --colors 5 --trios 3 --minutes 10").stdout
    assert "Give or Take" in picked
    assert "(our estimate)" in picked
    assert "Hivemind" not in picked
    assert command("games --players 99").stdout == "No game fits.\n"


def test_a_broken_plugin_is_listed_with_its_reason(command, monkeypatch):
    monkeypatch.setattr(pk, "installed", lambda: pk.Registry([("wobbly", lambda: 1 / 0)]))
    assert "wobbly: ZeroDivisionError" in command("games").stdout
    assert json.loads(command("games --json").stdout)["failures"][0]["package"] == "wobbly"


def test_rules_are_printed_as_text(command):
    text = command("rules Hivemind").stdout
    assert "J.D. Top" in text
    assert "**" not in text


@pytest.mark.parametrize("name", pk.games())
def test_bots_play_to_the_end(command, name):
    options = pk.games()[name].options_class.schema()["properties"]
    limit = "-o move_limit=30" * ("move_limit" in options)
    result = command(f"play {name} --seats random,random --seed 1 --record match.json {limit}")
    assert result.exit_code == 0
    assert saved().outcome.text[:30] in result.stdout


def test_a_seed_repeats_a_match_between_bots(command):
    runs = [
        command(f"play treehouse --seats bot,easy --seed {seed} -o move_limit=8") for seed in "778"
    ]
    assert runs[0].stdout == runs[1].stdout != runs[2].stdout


def test_the_seed_is_the_matchs_own(command):
    command("play pyramaze --seed 7 --record match.json")
    assert saved().view(0).to_dict() == pk.new_match("pyramaze", seed=7).view(0).to_dict()


def test_a_refused_line_names_its_rule_and_the_next_is_read(command):
    result = command(CHESS, "# opening", "", "d3-d8", "nonsense", "x" * 10_000, "D3 D5", "hlep")
    assert actions() == ["d3-d5"]
    with pytest.raises(pk.IllegalAction) as refusal:
        pk.new_match("martian-chess").play(0, "d3-d8")
    illegal, unreadable, too_long, slip = result.stderr.splitlines()
    assert f"{refusal.value} [{refusal.value.code}]" in illegal
    assert "cannot read 'nonsense'" in unreadable
    assert "at most 200 characters" in too_long
    assert "did you mean help?" in slip


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_script_from_windows_plays_in_an_ascii_terminal(process, encoding):
    script = "d3-d5\r\nmoves\r\nhelp\r\nc6-d7".encode(encoding)
    result = process(*CHESS.split(), input=script, PYTHONIOENCODING="ascii")
    assert (result.returncode, result.stderr, actions()) == (0, b"", ["d3-d5", "c6-d7"])
    assert result.stdout.isascii()
    assert b"\x1b" not in result.stdout


def test_undo_goes_back_past_the_bots_reply(command):
    result = command("play martian-chess --record match.json", "undo", "d3-d5", "undo")
    assert "nothing to undo" in result.stderr
    assert "Took back d3-d5: Player moves from d3 to d5." in result.stdout
    assert actions() == []


def test_undo_does_not_stop_at_a_step_that_was_forced(command):
    command("play homeworlds --seats human,random --record match.json", "h b2 y1 g3", "end", "undo")
    assert actions() == []


def test_undo_across_a_roll_changes_nothing(command):
    first = str(pk.new_match("treehouse", seed=1).legal_actions(0)[0])
    result = command("play treehouse --seed 1 --record match.json", first, "undo")
    assert "cannot be undone" in result.stderr
    assert actions()[0] == first


def test_a_hint_is_a_legal_action_and_is_not_played(command):
    said = command(CHESS, "hint").stdout
    origin, target, hint = re.search(
        r"Hint: Player 1 moves from (..) to (..) \[(.+)]", said
    ).groups()
    assert hint == f"{origin}-{target}"
    assert hint in map(str, saved().legal_actions(0))
    assert actions() == []


def test_resigning_loses(command):
    command(CHESS, "d3-d5", "resign")
    assert saved().outcome.results == ("win", "loss")


def test_save_and_resume(command):
    command("play martian-chess --seats human,human", "d3-d5", "save", "save my game.json", "quit")
    assert actions("martian-chess.json") == actions("my game.json") == ["d3-d5"]
    command("play --resume martian-chess.json --seats human,human", "c6-d7", "save")
    assert actions("martian-chess.json") == ["d3-d5", "c6-d7"]


def test_save_spares_other_files(command):
    odd = "save ~no-such-user/x", "save a\0b", "save " + "x" * 300
    Path("notes.txt").write_text("precious")
    Path("pyramaze.json").write_text("precious")
    result = command("play pyramaze", "save notes.txt", "save nowhere/x.json", *odd, "save")
    assert Path("notes.txt").read_text() == Path("pyramaze.json").read_text() == "precious"
    assert "is not a record" in result.stderr
    assert "cannot write nowhere/x.json" in result.stderr
    assert saved("pyramaze-2.json").steps == 0


def test_the_record_is_saved_when_a_bot_fails(command, monkeypatch):
    class Faulty(pk.Bot):
        def choose(self, view):
            raise ValueError("out of ideas")

    monkeypatch.setattr(pk, "new_bot", lambda *arguments, **budget: Faulty())
    result = command("play martian-chess --record match.json", "d3-d5")
    assert result.exit_code == 1
    assert "out of ideas" in result.stderr
    assert actions() == ["d3-d5"]


def test_a_script_in_real_time_acts_at_once_unless_it_waits(command):
    command(HIVEMIND, "ready", "play W1", "play K3")
    assert saved().outcome.reason == "out-of-order"
    for wait in "wait", "wait 300":
        command(HIVEMIND, "ready", "play W1", wait, "play K3")
        assert saved().outcome.winners == (0, 1)


def test_a_script_may_speak_for_several_seats_in_real_time(command):
    line = "play icetowers --seats human,human --record match.json"
    result = command(
        line, "ready", "ready", "wait 2.5", "Player 1: cap 16 onto 1", "seat 1: cap 16 onto 1"
    )
    assert len(result.stderr.splitlines()) == 1
    last = pk.read_record("match.json")["steps"][-1]
    assert last == {"seat": 1, "action": "cap 16 onto 1", "at": 2.5}


def test_a_fault_in_the_game_ends_piped_play_with_an_error(command):
    Path("broken.py").write_text(Path(SHOWDOWN).read_text().replace("laid[seat]", "laid[9]"))
    result = command("play broken.py --seats human,human", "save R1", "save B3")
    assert (result.exit_code, "IndexError" in result.stderr) == (1, True)


def test_a_games_own_verb_comes_before_a_command(command):
    result = command(["play", SHOWDOWN, "--seats", "human,human"], "/save", "save R1", "save B3")
    assert "Winner: Player 2" in result.stdout
    assert pk.read_record("showdown.json")["steps"] == []


def test_with_no_game_and_no_terminal_the_first_line_names_one(command):
    command("play --record match.json --seats human,human", "mart", "d3-d5")
    assert actions() == ["d3-d5"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("play", "name a game"),
        ("play pyramase", "did you mean 'pyramaze'"),
        ("play pyramaze -o crad=random", "did you mean 'card'"),
        ("play pyramaze --seats human,hrad", "did you mean 'hard'"),
        ("play pyramaze --seats human", "2, 3 or 4 players"),
        ("play pyramaze --seats human,bot --players 3", "--players says 3"),
        ("play hivemind --seats human,human", "pyramidkit serve"),
        ("play pyramaze --seats bot,bot --record nowhere/match.json", "cannot write"),
        ("play --resume missing.json", "cannot read missing.json"),
        ("play --resume missing.json --seed 1", "keeps its players, seed and options"),
        ("replay", "name the record"),
        ("replay .", "cannot read"),
        ("rules chess", "unknown game"),
        ("join", "give a table's link"),
        ("join somewhere --players 3", "go with --new"),
    ],
)
def test_mistakes_are_told_before_play_starts(command, line, message):
    result = command(line)
    assert result.exit_code != 0
    assert message in result.stderr
    assert "To move" not in result.stdout


def test_replay_numbers_the_moves_and_stops_where_asked(command):
    command(CHESS, "d3-d5", "c6-d7", "resign")
    whole, part = command("replay match.json").stdout, command("replay match.json --at 1").stdout
    assert "   2  Player 2 moves from c6 to d7 [c6-d7]" in whole
    assert "Winner: Player 2" in whole
    assert "from d3 to d5" in part
    assert "from c6 to d7" not in part
    assert "the last move is 3" in command("replay match.json --at 4").stderr


def test_replay_checks_the_whole_record(command):
    command(CHESS, "d3-d5", "c6-d7")
    Path("match.json").write_text(Path("match.json").read_text().replace("c6-d7", "c6-c1"))
    result = command("replay match.json --at 1")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "steps[1]" in result.stderr


def test_replay_shows_a_hand_only_if_asked(command):
    command(HIVEMIND)
    assert "K3" not in command("replay match.json").stdout
    assert "K3" in command("replay match.json --seat 0").stdout


def test_replay_draws_svg(command):
    command(CHESS, "d3-d5")
    command("replay match.json --svg out.svg")
    picture = Path("out.svg").read_text("utf-8")
    assert ElementTree.fromstring(picture).tag.endswith("svg")
    assert command("replay match.json --svg").stdout == picture
    assert command("replay --svg match.json").stdout == picture
    assert "overwrite" in command("replay match.json --svg match.json").stderr
    assert actions() == ["d3-d5"]


def test_the_log_is_numbered_and_people_have_names(command):
    told = command(f"{CHESS} --names Ann,Bob", "d3-d4", "a6-a5", "log").output
    assert re.search(r"1\. Ann .*\n2\. Bob ", told)
    assert "give 2 names" in command(f"{CHESS} --names Ann").output
    assert "Player 2 moves" in command("replay match.json").output
