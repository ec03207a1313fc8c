"""Runs the Python in the manual and the README. A page's blocks make one program, in order."""

import re
import runpy
import subprocess
import sys
from pathlib import Path

import click
import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt

import pyramidkit as pk
from pyramidkit.testing import check

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "docs" / "examples"
EXTRAS = ("dask", "fastapi", "numpy", "open_spiel", "pettingzoo", "pyspiel")


def program(page):
    """The page's Python blocks, each on the lines that it has in the page."""
    lines = []
    for token in MarkdownIt().parse(page.read_text("utf-8")):
        if token.type == "fence" and token.info.strip() in ("python", "{code-block} python"):
            lines += [""] * (token.map[0] + 1 - len(lines)) + token.content.splitlines()
    return "\n".join(lines)


def run(script, *arguments, cwd):
    command = [sys.executable, str(script), *arguments]
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=300)
    missing = re.search(r"No module named '(\w+)", done.stderr)
    if missing and missing[1] in EXTRAS:
        pytest.skip(f"{missing[1]} is not installed")
    assert done.returncode == 0, done.stderr
    return done.stdout


PAGES = [page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))] if program(page)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_a_page_runs(page, tmp_path):
    script = tmp_path / "page.py"
    script.write_text(program(page), "utf-8")
    run(script, cwd=tmp_path)


@pytest.mark.parametrize(
    "name",
    [
        "describing.md",
        "secrets-and-chance.md",
        *(f"examples/{name}.py" for name in ("orchard", "auction", "brawl", "shells")),
    ],
)
def test_a_game_in_the_manual_passes_the_kit(name, tmp_path):
    source, draft = ROOT / "docs" / name, tmp_path / "draft.py"
    draft.write_text(program(source) or source.read_text("utf-8"), "utf-8")
    check(pk.load_game(draft), matches=4)


@pytest.mark.parametrize("name", ["hivemind_asyncio.py", "hivemind_frames.py"])
def test_hivemind_is_saved_mid_round_and_resumed(name, tmp_path):
    output = run(EXAMPLES / name, "1000", cwd=tmp_path)
    saved = pk.load_match(pk.read_record(tmp_path / "round.json"))
    assert saved.outcome is None
    assert len(saved.table.stack) > 0
    assert "Saved at 20 seconds." in output
    assert output.endswith("Everybody wins!\n")


@pytest.fixture(scope="module")
def menu():
    """The third frontend's command, found through its hook."""
    plugin = type(sys)("menu_frontend")
    vars(plugin).update(runpy.run_path(str(EXAMPLES / "menu_frontend.py")))
    command = pk.Registry([("menu", lambda: plugin)]).commands["menu"]
    assert isinstance(command, click.Command)
    return command


@pytest.mark.parametrize("name", [*pk.games(), str(EXAMPLES / "orchard.py")], ids=lambda n: n[-13:])
def test_the_third_frontend_plays_any_game_to_its_end(menu, name):
    game = pk.games().get(name) or pk.load_game(name)
    limited = "move_limit" in game.options_class.schema()["properties"]
    arguments = [name, "--seed", "1", *["--option", "move_limit=6"] * limited]
    # A number that is not on the menu is asked for again.
    result = CliRunner().invoke(menu, arguments, input="1\n2\n" * 200)
    assert result.exit_code == 0, result.output[-500:]
    assert any(ending.describe() in result.output.splitlines()[-1] for ending in game.endings)
