import tomllib

import pytest
from click.testing import CliRunner

import pyramidkit as pk
from pyramidkit.cli import find_game, main
from tests.frontends.author.environment import ROOT

TIC_TAC_TOE = ROOT / "docs/examples/tic_tac_toe.py"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments):
    return CliRunner().invoke(main, [str(each) for each in arguments], catch_exceptions=False)


@pytest.mark.parametrize(
    ("typed", "name", "title"),
    [
        ("tower-race", "tower-race", "Tower Race"),
        ("tower_race", "tower_race", "Tower Race"),
        ("TowerRace", "towerrace", "TowerRace"),
        ("King's Hill", "kings-hill", "King's Hill"),
        ("café", "cafe", "Café"),
        ("3d-chess", "3d-chess", "3d Chess"),
        ("class", "class", "Class"),
        ("random", "random", "Random"),
        ("not-my-game-2", "not-my-game-2", "Not My Game 2"),
        ("games/race/", "race", "Race"),
    ],
)
def test_a_sensible_name_makes_a_game_for_two(typed, name, title, tmp_path):
    result = run("new", typed)
    assert result.exit_code == 0
    assert f"pyramidkit play {name}\n" in result.output
    project = tomllib.loads((tmp_path / typed / "pyproject.toml").read_text("utf-8"))["project"]
    module = project["entry-points"]["pyramidkit"][name]
    game = find_game(str(tmp_path / typed / module / "game.py"))
    assert (game.name, game.title) == (name, title)
    assert pk.new_match(game, players=2).active_seats == (0,)
    assert project["dependencies"] == [], "pip must not look for pyramidkit in an index"


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        *(
            (bad, "cannot be a game's name")
            for bad in ["", ".", "..", "a.py", 'a"b', "a--b", "囲碁"]
        ),
        ("x" * 300, "up to 60"),
        ("Pyramaze", "a game called pyramaze is installed already"),
        ("martian_chess", "is installed already"),
        ("text", "a package pyramidkit_text is installed already"),
    ],
)
def test_a_bad_or_taken_name_is_refused(typed, words, tmp_path):
    result = run("new", typed)
    assert (result.exit_code, result.stdout) == (1, "")
    assert words in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_nothing_is_written_over(tmp_path):
    for name in ("empty", "used"):
        (tmp_path / name).mkdir()
    for name in ("used/README.md", "file"):
        (tmp_path / name).write_text("mine")
    assert run("new", "empty").exit_code == 0
    assert "exists already" in run("new", "used").stderr
    assert "exists already" in run("new", "file").stderr
    assert "cannot write" in run("new", "file/race").stderr
    assert [(tmp_path / name).read_text() for name in ("used/README.md", "file")] == ["mine"] * 2


def test_check_passes_a_draft():
    result = run("check", TIC_TAC_TOE, "--matches", 2)
    assert result.exit_code == 0
    assert "ok    play is the same in another process" in result.stdout
    assert "tic-tac-toe passes: 2 matches" in result.stdout


def test_check_fails_a_faulty_draft_with_a_way_to_see_why(tmp_path):
    source = TIC_TAC_TOE.read_text().replace("sheet.marks[seat].take(MARKS[seat])", "MARKS[seat]")
    (tmp_path / "my draft.py").write_text(source)
    result = run("check", "my draft.py", "--seed", 7)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "X appeared from nowhere" in result.stderr
    assert 'Scenario(game, players=2, seed=7).play("0: ' in result.stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["hivemnd"], "did you mean 'hivemind'"),
        (["missing.py"], "no Python file"),
        (["hivemind", "--players", 7], "not 7"),
        (["hivemind", "--option", "knock=maybe"], "true or false"),
        (["hivemind", "--matches", 0], "1 or more"),
    ],
)
def test_check_explains_bad_arguments(arguments, words):
    result = run("check", *arguments)
    assert result.exit_code == 1
    assert words in result.stderr
