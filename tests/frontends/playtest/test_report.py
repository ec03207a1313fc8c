import re
import shlex
import tracemalloc
from collections import Counter
from html.parser import HTMLParser
from pathlib import Path

import pytest

import pyramidkit as pk
from pyramidkit_playtest import _command
from pyramidkit_playtest._statistics import rate, summary
from tests.frontends.playtest.playtesting import DRAFT, CliRunner, main, playtest, report


def test_the_figures_are_those_of_the_game():
    # Only 1, 1 and then anything takes three actions, which has a chance of 1 in 4.
    found = report(DRAFT, "--matches 1000")
    first, second = found["wins"]
    assert (found["matches"], first + second, found["draws"]) == (1000, 1000, 0)
    assert 200 < first < 300
    assert found["length"]["counts"] == [[2, second], [3, first]]
    assert found["endings"] == {"reached": 1000, "below-zero": 0}
    assert found["branching"]["counts"] == [[2, 2000 + first]]
    assert [each["played"] for each in found["actions"]] == [2000 + first, 0]
    assert found["unused_actions"] == ["Cheat"]
    assert found["rates"]["wins"][0] == rate(first, 1000)


@pytest.mark.parametrize(
    ("count", "total", "low", "high"),
    # Newcombe (1998), "Two-sided confidence intervals for the single proportion", method 3.
    [
        (81, 263, 0.2553, 0.3662),
        (15, 148, 0.0624, 0.1605),
        (0, 20, 0, 0.1611),
        (1, 29, 0.0061, 0.1718),
    ],
)
def test_rates_have_wilsons_interval(count, total, low, high):
    assert (rate(count, total)["low"], rate(count, total)["high"]) == (low, high)


def test_means_have_students_interval():
    found = summary(Counter([2, 4, 4, 4, 5, 5, 7, 9]))
    assert (found["mean"], found["median"], found["least"], found["most"]) == (5, 4.5, 2, 9)
    assert found["high"] - 5 == pytest.approx(2.365 * (32 / 7 / 8) ** 0.5, abs=0.002)
    assert "high" not in summary(Counter([3]))


@pytest.mark.parametrize("game", sorted(pk.games()))
def test_it_plays_every_game_with_its_default_bots(game):
    limited = "move_limit" in pk.games()[game].options_class.schema()["properties"]
    found = report(
        game, "--matches 2 --seats bot --iterations 2", *["--option=move_limit=20"] * limited
    )
    assert found["finished"] == sum(found["endings"].values()) == 2
    assert (found["seconds"] is not None) == pk.games()[game].timing.real_time


def test_it_plays_sealed_rounds(tmp_path):
    (draft := tmp_path / "duel.py").write_text("from tests.frontends.openspiel.games import duel")
    found = report(str(draft), "--matches 300")
    assert sum(found["wins"]) + found["draws"] == 300
    assert all(70 < count < 130 for count in (*found["wins"], found["draws"]))


def test_a_loss_for_all_is_no_draw():
    found = report("hivemind", "--matches 10 --players 3")
    assert (found["wins"], found["draws"], found["all_lost"]) == ([0, 0, 0], 0, 10)


def test_each_seat_gets_its_own_bot():
    # From 0, the first player can always reach 4 first.
    flags = "--matches 10 --option goal=4 --seats mcts,random --iterations 200"
    assert report(DRAFT, flags)["wins"] == [10, 0]


def test_settings_are_compared_on_the_same_seeds():
    found = report(DRAFT, "--matches 50 --compare goal=1,3 --compare chatty")
    settings = [tuple(each["options"].values()) for each in found["compared"]]
    assert settings == [(1, False), (1, True), (3, False), (3, True)]
    alone = report(DRAFT, "--matches 50")["wins"]
    assert [each["wins"] for each in found["compared"]] == [[50, 0], [50, 0], alone, alone]
    assert found["matches"] == sum(found["wins"]) == 200


def test_lists_are_compared_one_to_a_flag():
    found = report("hivemind", "--matches 1 --compare hands=W1,W2 --compare hands=W3,W1")
    assert [each["options"]["hands"] for each in found["compared"]] == [["W1", "W2"], ["W3", "W1"]]


def test_the_table_marks_clear_differences_and_what_was_never_used():
    text = playtest(DRAFT, "--matches 100 --compare goal=1,3").stdout
    assert re.search(r"goal=1 +goal=3", text)
    assert re.search(r"seat 0 \(random\) wins +100.0% +\[96.3%, 100.0%\] +\d\d.0%\*", text)
    assert re.search(r"draws +0.0%  \[0.0%, 3.7%\] +0.0%  \[", text)
    assert "Never used: Cheat (<cheat>).\nNever ended by: below-zero." in text
    assert text.startswith("Count <i>[red]Up?[2J: 100 matches for each of 2 settings")


def test_the_page_is_whole_in_itself_and_keeps_text_as_text(tmp_path):
    found = report(DRAFT, "--matches 40 --compare goal=3,9 --report", tmp_path / "report.html")
    tags, texts, parser = [], [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.handle_data = texts.append
    parser.feed(html := (tmp_path / "report.html").read_text("utf-8"))
    assert not {tag for tag, _ in tags} & {"script", "i", "cheat", "img"}
    assert not re.search(r"https?:|src=|url\(|@import", html)
    assert sum(attributes.get("class") == "plot" for _, attributes in tags) == 4
    assert "Never used: Cheat (<cheat>)." in texts
    assert f"3 actions: {found['compared'][0]['wins'][0] / 40:.1%} of matches" in texts


def test_a_match_that_never_ends_is_given_up():
    found = report(DRAFT, "--matches 3 --option fault=endless --max-steps 50")
    assert (found["unfinished"], found["finished"], found["rates"]["wins"]) == (3, 0, [None, None])
    text = playtest(DRAFT, "--matches 3 --option fault=endless --max-steps 50").stdout
    assert "3 matches did not end within 50 steps" in " ".join(text.split())


def test_only_a_playtest_without_a_seed_stops_by_the_clock(monkeypatch):
    monkeypatch.setattr(_command, "USUAL_SECONDS", 0)
    assert report(DRAFT)["matches"] == 200
    text = CliRunner().invoke(main, ["playtest", DRAFT, "--workers", "1"]).stdout
    table, _, again = text.partition("Stopped after 0 seconds. To repeat this, add ")
    assert ": 1 match\n" in table
    assert playtest(DRAFT, f"--seats bot {again.strip().rstrip('.')}").stdout == table


def test_memory_does_not_grow_with_the_matches(tmp_path):
    def peak(matches):
        tracemalloc.start()
        try:
            report(DRAFT, f"--matches {matches}")
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(1)
    assert peak(1000) < peak(50) + 300_000  # one match's tally alone takes over 1,000 bytes


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--seats human,bot", "a bot in every seat"),
        ("--seats randon", "did you mean 'random'"),
        ("--seats bot,bot,bot", "is for 2 players"),
        ("--players 99999999999", "is for 2 players"),
        ("--seats bot,bot --players 3", "--players is 3"),
        ("--matches 0", "--matches"),
        ("--option goal=0", "at least 1"),
        ("--compare gaol", "did you mean 'goal'"),
        ("--compare goal", "goal=A,B"),
        ("--compare goal=2,2", "goal=A,B"),
        ("--compare goal=2,x", "whole number"),
        ("--compare goal=1,2 --option goal=3", "both"),
        ("--compare fault --compare chatty", "limit is 12"),
        ("--report missing/report.html", "cannot write"),
        ("--dask nowhere --workers 2", "leave out --workers"),
    ],
)
def test_a_mistake_is_named_before_anything_is_played(flags, words):
    result = playtest(DRAFT, flags)
    assert result.exit_code in (1, 2)
    assert words in result.stderr
    assert not result.stdout


def test_the_commands_in_the_manual(tmp_path, monkeypatch):
    lines = Path("docs/examples/lab/playtest.sh").read_text().splitlines()
    monkeypatch.chdir(tmp_path)
    for line in lines:
        _, *arguments = shlex.split(line, comments=True)
        brief = ["--matches", "1", "--workers", "1", "--iterations", "1", "--max-steps", "10"]
        result = CliRunner().invoke(main, arguments + brief)
        assert result.exit_code == 0, result.output
    assert (tmp_path / "goals.html").exists()
