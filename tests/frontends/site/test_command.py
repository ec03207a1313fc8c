"""What ``pyramidkit site`` writes, and what it refuses."""

import json
import os
import re
import subprocess
import sys
from zipfile import ZipFile

import pytest
from click.testing import CliRunner

from pyramidkit.cli import main

GAME = '''
import pyramidkit as pk

game = pk.Game("count", title="<b>Count</b>")


@game.table
class Counter(pk.Table):
    count = pk.public(0, "count")


@game.action("up")
class Up(pk.Action):
    """Count one up."""

    def apply(self, table, seat):
        table.count += 1
        pass


@game.ending("two")
def two(table, seat):
    """The count is two."""
    return pk.win(seat) if table.count == 2 else None
'''


@pytest.fixture
def site(tmp_path):
    return lambda *words: CliRunner().invoke(
        main, ["site", str(tmp_path / "out"), *map(str, words)]
    )


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def draft(tmp_path, line="pass"):
    (path := tmp_path / "count.py").write_text(GAME.replace("pass", line))
    return path


def names_in(archive):
    with ZipFile(archive) as opened:
        return opened.namelist()


def test_a_page_has_its_buttons_and_the_site_names_one_pinned_pyodide(site, out):
    assert site("pyramaze").exit_code == 0
    page = (out / "games/pyramaze.html").read_text("utf-8")
    assert page.count(">Play</button>") == 1
    assert page.count(">Play from here<") == page.count('<div class="example">') > 0
    for text in (page, (out / "index.html").read_text("utf-8")):
        assert not re.findall(r'(?:src=|action=|<link [^>]*href=)"(?:/|http)', text)
    launch = json.loads((out / "play/games/pyramaze.json").read_text())["launch"]
    assert launch["pyodide"] == "https://cdn.jsdelivr.net/pyodide/v314.0.8/full/"
    assert {*launch["examples"]} == {*re.findall(r'name="example" value="(\w+)"', page)}
    names = names_in(out / "play/engine.zip")
    licensed = {name.split("-")[0] for name in names if "LICENSE" in name}
    assert licensed >= {"attrs", "cattrs", "pluggy", "markdown_it_py", "mdurl"}
    assert not [name for name in names if re.search("RECORD|direct_url|pyc$", name)]


def test_only_its_own_files_are_replaced_or_removed(site, out):
    site("pyramaze", "hivemind", "treehouse")
    (out / "CNAME").write_text("mine")
    (out / "games/treehouse.html").write_text("mine now")
    assert site("pyramaze").exit_code == 0
    assert sorted(path.name for path in out.glob("games/*")) == ["pyramaze.html", "treehouse.html"]
    assert (out / "CNAME").read_text() == "mine"
    refused = site("treehouse")
    assert (refused.exit_code, "treehouse.html is in the way" in refused.output) == (1, True)
    assert (out / "games/treehouse.html").read_text() == "mine now"
    assert (out / "games/pyramaze.html").exists()


@pytest.mark.parametrize("name", ["index.html", "play"])
def test_a_file_in_the_way_stops_everything(site, out, name):
    out.mkdir()
    (out / name).write_text("mine")
    assert "is in the way" in site("hivemind").output
    assert [(path.name, path.read_text()) for path in out.iterdir()] == [(name, "mine")]


def test_it_does_not_write_through_a_link(site, out, tmp_path):
    out.mkdir()
    (elsewhere := tmp_path / "elsewhere").mkdir()
    (out / "games").symlink_to(elsewhere)
    assert "is in the way" in site("hivemind").output
    assert list(elsewhere.iterdir()) == []


def test_bad_input_is_named(site, out, tmp_path):
    assert "pyramaze" in site("pyramase").output
    assert "it has no pyodide.mjs" in site("hivemind", "--pyodide", tmp_path).output
    assert "two of the games are called hivemind" in site("hivemind", "Hivemind").output
    assert not out.exists()


def test_a_lone_file_brings_its_libraries_and_nothing_that_lies_beside_it(site, out, tmp_path):
    (tmp_path / "diary.md").write_text("private")
    optional = "\n        try:\n            import msgspec\n        except ImportError: ..."
    assert site(draft(tmp_path, f"import segno{optional}")).exit_code == 0
    names = names_in(out / "play/games/count.zip")
    assert [name for name in names if name.startswith("draft/")] == ["draft/count.py"]
    assert "segno/__init__.py" in names
    assert any(re.match("segno-.*LICENSE", name) for name in names)
    assert "<b>Count" not in (out / "games/count.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("import msgspec", "count.py:18 imports msgspec, and msgspec holds compiled code"),
        ("import subprocess", "imports subprocess, and a browser does not have that"),
        ("import not_there", "not_there is not installed"),
        ("open(__file__ + '.txt').close()", "only the files that a site would hold.*count.py.txt"),
    ],
)
def test_a_game_that_cannot_run_there_is_refused_with_the_cause(site, out, tmp_path, line, cause):
    (tmp_path / "count.py.txt").touch()
    result = site(draft(tmp_path, line))
    assert result.exit_code == 1
    assert re.search(f"count cannot be played in a browser: .*{cause}", result.output)
    assert not out.exists()


def test_installed_plugins_are_packed_and_one_that_cannot_run_spoils_no_other(out, tmp_path):
    hooks = "\npyramidkit_games, pyramidkit_bots = pk.hooks_for(game)\n"
    (tmp_path / "good.py").write_text(GAME + hooks)
    bad = GAME.replace('Game("count"', 'Game("bad"').replace("pass", "import socket")
    (tmp_path / "bad.py").write_text(bad + hooks)
    (info := tmp_path / "theirs-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: theirs\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[pyramidkit]\ngood = good\nbad = bad\n")
    # With no game named it takes all, so the bundled ones are kept out for speed.
    program = (
        "import pyramidkit as pk; from pyramidkit.cli import main; registry = pk.installed();"
        "registry.games = {name: registry.games[name] for name in ('bad', 'count')}; main()"
    )
    done = subprocess.run(
        [sys.executable, "-c", program, "site", out],
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
        check=True,
    )
    assert re.search("bad cannot be played .* socket.* the rules alone", done.stderr)
    assert "<button" not in (out / "games/bad.html").read_text("utf-8")
    assert "good.py" in names_in(out / "play/games/count.zip")
