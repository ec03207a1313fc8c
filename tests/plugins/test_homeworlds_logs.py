import json
import re
from pathlib import Path

import pytest

import pyramidkit as pk
from pyramidkit.logs import read_log

DATA = Path(__file__).parents[3] / "shared" / "data"
needs_archive = pytest.mark.skipif(
    not (DATA / "homeworlds-logs").exists(), reason="the archive of real games is not at hand"
)

# The whole game of the rules text, with a turn passed on each side.
LOG = """\
Homeworlds Online (SDG# 1)
Variants: "Unrated"
Started: 2020.1.2, Ended: 2020.1.3
Participants: bob_7 (S), AnnMarie (N)
Winner: AnnMarie

1) AnnMarie: Homeworld Y1 B2 G3
\tAnnMarie: Viel Glück, señor!

2) bob_7: H B3 Y3 G3 *

3) AnnMarie: Build G1 Annmarie

4) bob_7: B G1 BOB_7
\tbob_7: I could have played
Sacrifice G3 Bob_7

3) AnnMarie: Build G1 Annmarie
5) AnnMarie: is yours to find

5) My advice: wait

5) AnnMarie: Pass

6) bob_7: Pass

7) AnnMarie: Build G1 Annmarie

8) bob_7: Build G2 Bob_7

9) AnnMarie: Move G1 Annmarie Bob_7
Pass
Catastrophe Bob_7 G
\tbob_7: Ouch.
"""
TURNS = """\
Homeworld Y1 B2 G3 Ann
H B3 Y3 G3 Bob
Build G1 Ann
B G1 bob
Pass
pass
Build G1 Ann; end
Build G2 Bob, end
Move G1 Ann Bob;Catastrophe Bob G
"""
ACTIONS = [
    *("homeworld Y1 B2 G3", "end", "homeworld B3 Y3 G3", "end"),
    *("build G1 Seat0", "end", "build G1 Seat1", "end", "end", "end"),
    *("build G1 Seat0", "end", "build G2 Seat1", "end"),
    *("move G1 Seat0 Seat1", "catastrophe Seat1 green", "end"),
]


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (path := tmp_path / "match.txt").write_bytes(text.encode(encoding))
        return read_log(path)

    return read


def actions(log):
    return [step["action"] for step in log.record["steps"]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_log_gives_the_match_the_names_and_the_chat(read, encoding, newline):
    log = read(LOG.replace("\n", newline), encoding)
    assert actions(log) == ACTIONS
    assert pk.load_match(log.record).outcome.winners == (0,)
    assert log.names == ["AnnMarie", "bob_7"]
    assert log.remarks == {
        2: ["AnnMarie: Viel Glück, señor!"],
        8: [
            *("bob_7: I could have played", "Sacrifice G3 Bob_7"),
            *("3) AnnMarie: Build G1 Annmarie", "5) AnnMarie: is yours to find"),
            "5) My advice: wait",
        ],
        17: ["bob_7: Ouch."],
    }


@pytest.mark.parametrize("indent", ["    ", ""])
def test_chat_is_chat_without_its_tab(read, indent):
    assert actions(read(LOG.replace("\t", indent))) == ACTIONS


def test_chat_may_come_before_the_first_turn_or_with_no_turn_at_all(read):
    header = LOG.partition("Winner")[0] + "\n\tbob_7: Hello?\nWinner: not you\n\n"
    for text in header, header + LOG[LOG.index("1) Ann") :]:
        assert read(text).remarks[0] == ["bob_7: Hello?", "Winner: not you"]


def test_a_log_that_stops_early_is_unfinished_and_tells_who_was_given_the_win(read):
    log = read(LOG.partition("7) ")[0])
    assert (actions(log), log.record["outcome"]) == (ACTIONS[:10], None)
    assert log.remarks[10] == ["The log stops here, and gives the win to AnnMarie."]


@pytest.mark.parametrize("name", ["Seat1", "G3", "Vega;end", "Hello,", "x" * 60])
def test_a_system_may_have_any_name(read, name):
    opening = LOG.partition("3) ")[0].replace("B3 Y3", "B1 Y2")
    turns = "B G1 Annmarie", f"D G3 Annmarie G3 {name}", f"B G1 {name}"
    lines = (
        f"{n}) AnnMarie: {turn}\n{n + 1}) bob_7: P\n"
        for n, turn in zip((3, 5, 7), turns, strict=True)
    )
    log = read(opening + "".join(lines))
    *_, system = (table := pk.load_match(log.record).table).systems
    assert (len(list(table.systems)), list(map(str, table.ships(system, 0)))) == (3, ["G1", "G3"])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Build G2", "Build G3", r"line 29: Build G3 Bob_7: build the bank's smallest.*\[build\]"),
        ("Build G2 Bob_7", "Build G2 Bob_8", "line 29: .*no ship in a system called Bob_8"),
        ("Catastrophe", "Catastrofe", "line 33: cannot read .* did you mean catastrophe"),
        ("6) bob_7: Pass\n", "", "line 26: this is turn 7, but turn 6 comes next"),
        ("2) bob_7: H B3 Y3 G3 *\n", "", "line 11: this is turn 3, but turn 2 comes next"),
        ("6) bob_7", "6) AnnMarie", "line 25: turn 6 is for bob_7, not for AnnMarie"),
        ("H B3 Y3 G3 *", "Pass", "line 10: your first turn is for choosing a homeworld"),
        ("H B3 Y3", "H B3 -", "line 10: a home with one star"),
        ("(N)", "(N), Cy (E)", "line 4: this is a match of 3"),
        ("Participants", "Players", "line 1: the header needs a line like: Participants"),
        ("Winner: AnnMarie", "Winner: bob_7", "line 5: .*given as bob_7, but .* to AnnMarie"),
        ("Ouch.\n", "Ouch.\n\n10) bob_7: Pass\n", "line 36: the match has ended"),
    ],
)
def test_what_cannot_be_read_gets_the_line_and_the_cause(read, old, new, message):
    with pytest.raises(pk.BadRecord, match=rf"match\.txt, {message}"):
        read(LOG.replace(old, new))


@pytest.mark.parametrize("text", ["", "Dear Bob,\n1) milk: two\n", '{"format": 1,'])
def test_another_file_is_no_log(read, text):
    with pytest.raises(pk.BadRecord, match=r"not a record in JSON.*nor is it a log"):
        read(text)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (TURNS, ["Ann", "Bob"]),
        (TURNS.replace("G3 Ann", "G3").replace("G3 Bob", "G3"), ["Ann", "Bob"]),
        (re.sub("(?i)bob", "Seat1", TURNS.replace("Ann", "Seat0")), ["", ""]),
        ("".join(f"{n}. {t}\n\n" for n, t in enumerate(TURNS.splitlines(), 1)), ["Ann", "Bob"]),
    ],
)
def test_a_turn_on_each_line(read, text, names):
    log = read(text)
    assert (actions(log), log.names) == (ACTIONS, names)


@pytest.mark.parametrize("home", ["Ann", "Seat0"])
def test_a_misspelled_home_is_not_guessed(read, home):
    text = TURNS.replace("G3 Ann", "G3").replace("Ann;", "Anne;").replace("Ann ", f"{home} ")
    with pytest.raises(pk.BadRecord, match=r"line 7: .*called Anne"):
        read(text.replace("Ann\n", f"{home}\n"))


@pytest.fixture(scope="module")
def archive():
    lines = (DATA / "homeworlds-games.jsonl").read_text("utf-8").splitlines()
    return {game["id"]: game for game in map(json.loads, lines)}


def assert_as_archived(log, game):
    commands = [each for turn in game["turns"] for each in turn if each[0] not in "Pp"]
    rules = pk.games()["homeworlds"]
    played = [action for action in actions(log) if action != "end"]
    assert played == [str(rules.read_action(each)) for each in commands], game["id"]
    assert actions(log).count("end") == len(game["turns"])
    results = log.record["outcome"] and log.record["outcome"]["results"]
    expected = game["winner"] if game["ending"] == "played-out" else None
    assert (results and results.index("win")) == expected


@needs_archive
def test_real_logs_give_the_archived_games(archive):
    paths = sorted((DATA / "homeworlds-logs").glob("*.raw"))
    assert len(paths) == 10
    for path in paths:
        log = read_log(path)
        assert log.names == ["PlayerOne", "player_2"]
        assert_as_archived(log, archive[int(path.stem)])


@needs_archive
def test_real_games_read_with_a_turn_on_each_line(archive, read):
    for game in list(archive.values())[::10]:
        text = "\n".join(map("; ".join, game["turns"]))
        assert_as_archived(read(text.replace("Seat0", "Ann").replace("Seat1", "Bob")), game)
