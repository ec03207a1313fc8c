"""Follows the tutorial as a reader would, and checks the steps that it only shows."""

import ast
import re
import shutil
from types import SimpleNamespace

import pytest
from markdown_it import MarkdownIt

import pyramidkit as pk
from pyramidkit.testing import Fault, Scenario, check
from tests.extras import need
from tests.frontends.author.environment import ROOT, Environment

DOCS = ROOT / "docs"
PAGE = (DOCS / "tutorial.md").read_text("utf-8")
BLOCKS = [token for token in MarkdownIt().parse(PAGE) if token.type == "fence"]


def step(number):
    return DOCS / f"examples/tutorial/step{number}.py"


def block(language):
    (content,) = [each.content for each in BLOCKS if each.info == language]
    return content


def test_the_tutorial_works_in_a_clean_environment(tmp_path):
    for library in ("furo", "hatchling", "editables", "myst_parser", "sphinx_click"):
        need(library)
    shell, output = Environment(tmp_path), {}
    for each in BLOCKS:
        if each.info.startswith("{literalinclude}"):
            source = DOCS / each.info.split()[1]
            if caption := re.search(":caption: (.*)", each.content):
                target = shell.folder / caption[1]
            else:  # a change to the game, all of which the page shows: see the next test
                (target,) = (*tmp_path.glob("skyline.py"), *tmp_path.glob("skyline/*/game.py"))
            shutil.copy(source, target)
        for command in each.content.splitlines() if each.info == "sh" else ():
            if command.startswith("cd "):
                shell.folder /= command.removeprefix("cd ")
            elif ".venv" not in command:  # the environment is made and active
                output[command] = shell.run(command, typed="build R1 a1\nbuild B3 a1\n")
    assert "B3 does not fit on a1" in output["pyramidkit play skyline.py"]
    assert "skyline passes" in output["pyramidkit check skyline.py"]
    assert "Line up three pyramids of your secret color" in output["pyramidkit games"]
    assert "2 passed" in output["pytest"]
    site = (shell.folder / "site/index.html").read_text("utf-8")
    assert 'id="where-to-build"' in site
    assert "<svg" in site.partition("a stack")[2].lower()
    assert str(tmp_path) in shell.run("python -P -c 'import pyramidkit as p; print(p.__file__)'")
    shell.run("pyramidkit play skyline --seats random,random")


@pytest.mark.parametrize("number", [2, 3, 4, 5])
def test_the_page_shows_every_statement_that_a_step_adds_or_changes(number):
    code = need("sphinx.directives.code")
    shown = set()
    for each in BLOCKS:
        if each.info == f"{{literalinclude}} examples/tutorial/step{number}.py":
            settings = dict(re.findall(r":([\w-]+): (.*)", each.content))
            config = SimpleNamespace(source_encoding="utf-8")
            shown |= statements(code.LiteralIncludeReader(step(number), settings, config).read()[0])
    before, after = (statements(step(n).read_text()) for n in (number - 1, number))
    assert after - before
    assert after - before <= shown


def statements(source):
    return set(map(ast.unparse, ast.parse(source).body))


def test_the_second_step_lets_a_pyramid_stand_on_a_larger_one():
    before, after = (Scenario(pk.load_game(step(n))).play("build R2 a1") for n in (1, 2))
    assert before.refusal("build B1 a1") == "where-to-build"
    assert after.refusal("build B1 a1") is None
    assert after.refusal("build B2 a1") == "where-to-build"


def fault_in(source, tmp_path):
    (tmp_path / "skyline.py").write_text(source)
    with pytest.raises(Fault) as caught:
        check(pk.load_game(tmp_path / "skyline.py"))
    return str(caught.value)


def test_check_finds_a_forgotten_pass(tmp_path):
    source = re.sub(r"game.passing.*\n", "", step(3).read_text())
    assert "has no legal action" in fault_in(source, tmp_path)


def test_check_finds_the_leak_as_the_page_says(tmp_path):
    source = step(4).read_text().replace("    def has_line", block("py") + "    def has_line")
    assert f"Error: skyline: {fault_in(source, tmp_path)}\n" == block("text")
