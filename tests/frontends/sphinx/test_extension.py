"""The extension, as an author uses it in a site of their own."""

import io
import json
import re
from xml.etree import ElementTree

import pytest

import pyramidkit as pk
from tests.extras import need

application = need("sphinx.application")
docutils = need("sphinx.util.docutils")

GAME = '''
from pathlib import Path

import pyramidkit as pk

game = pk.Game("count", rules=Path(__file__).with_name("rules.md"))


@game.table
class Counter(pk.Table):
    count = pk.public(0, "count")


@game.action("up")
class Up(pk.Action):
    """Count one up."""

    def apply(self, table, seat):
        table.count += 1


@game.ending("two")
def two(table, seat):
    """The count is two."""
    return pk.win(seat) if table.count == 2 else None
'''
RULES = """## Winning {#two}

Say two, and win.

```example
play: up; up
result: loss, win by two
show:
```
"""


class Site:
    def __init__(self, folder):
        self.folder = folder
        self.write("conf.py", "extensions = ['pyramidkit_sphinx']\nhtml_theme = 'basic'\n")
        self.write("count.py", GAME)
        self.write("rules.md", RULES)

    def write(self, name, text):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text(text, "utf-8")

    def build(self, builder="html", jobs=1, **settings):
        """Its status, and its warnings. Warnings alone do not fail this build."""
        out, warnings = self.folder / "_build", io.StringIO()
        with docutils.docutils_namespace():
            app = application.Sphinx(
                *(self.folder, self.folder, out / builder, out / ".doctrees", builder, settings),
                status=None,
                warning=warnings,
                parallel=jobs,
            )
            app.build()
        return app.statuscode, warnings.getvalue()

    def page(self, name):
        return (self.folder / "_build/html" / f"{name}.html").read_text("utf-8")


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path)


def test_a_drafts_page_and_a_link_to_its_rule(site):
    site.write("index.rst", "Home\n====\n\nSee :ref:`count:two`.\n\n.. toctree::\n\n   count\n")
    site.write("count.rst", ".. pyramidkit-rules:: count.py\n")
    assert site.build() == (0, "")
    page, index = site.page("count"), site.page("index")
    for expected in ("<title>Count", 'id="two"', "<svg", "Count one up.", "pyramidkit.css"):
        assert expected in page
    assert 'href="count.html#two"' in index
    assert 'href="count.html#winning"' in index
    assert (site.folder / "_build/html/_static/pyramidkit.css").exists()


def test_a_change_in_the_code_alone_fails_the_next_build(site):
    site.write("index.rst", ".. pyramidkit-rules:: count.py\n")
    assert site.build() == (0, "")

    site.write("count.py", GAME.replace("== 2", "== 300"))
    status, warnings = site.build()
    assert status == 1
    assert "rules.md:7: the text gives a result, but the match is not over" in warnings

    site.write("count.py", GAME)
    assert site.build() == (0, "")


def test_single_examples_and_two_games_on_a_page(site):
    site.write(
        "index.rst",
        "Home\n====\n\n.. pyramidkit-example:: count.py\n   :title: once\n\n   play: up\n\n"
        ".. pyramidkit-rules:: count.py\n   :prefix: a-\n\n"
        ".. pyramidkit-rules:: count.py\n   :prefix: b-\n",
    )
    assert site.build() == (0, "")
    for expected in ("Example: once", 'id="a-two"', 'id="b-two"'):
        assert expected in site.page("index")


@pytest.mark.parametrize(
    ("directive", "message"),
    [
        (".. pyramidkit-rules:: pyramase", "did you mean 'pyramaze'?"),
        (".. pyramidkit-example:: count.py\n\n   check: table.count == 1", "does not hold"),
    ],
)
def test_a_mistake_fails_the_build_with_its_place(site, directive, message):
    site.write("index.rst", f"Home\n====\n\n{directive}\n")
    status, warnings = site.build()
    assert status == 1
    assert "index.rst:4" in warnings
    assert message in warnings


def test_a_page_for_every_installed_game(site):
    site.write("index.rst", "Home\n====\n\n.. pyramidkit-games::\n")
    site.write("games/treehouse.rst", "My own\n======\n")
    assert site.build(pyramidkit_pages="games") == (0, "")
    for name, game in pk.games().items():
        assert f'href="games/{name}.html"' in site.page("index")
        assert game.facts.time() in site.page("index")
        assert (game.summary in site.page(f"games/{name}")) == (name != "treehouse")

    # The page of a game that is no longer installed goes.
    (site.folder / "games/hivemind.rst").rename(site.folder / "games/gone.rst")
    site.write("index.rst", "Home\n====\n")
    site.build(pyramidkit_pages="games", exclude_patterns=["games"])
    assert not (site.folder / "games/gone.rst").exists()
    assert (site.folder / "games/treehouse.rst").read_text() == "My own\n======\n"


EVERYTHING = """Home
====

See :ref:`count:two`.

.. pyramidkit-example:: count.py
   :title: once

   play: up

.. pyramidkit-glossary::

.. pyramidkit-rules:: count.py
"""


@pytest.mark.parametrize(
    ("builder", "file"),
    [("text", "index.txt"), ("latex", "*.tex"), ("man", "*.1"), ("epub", "index.xhtml")],
)
def test_other_builders_give_the_rules(site, builder, file):
    site.write("index.rst", EVERYTHING)
    site.write("rules.md", RULES + "\n| a |\n|---|\n| cell |\n\n1. [one](https://example.org)\n")
    assert site.build() == (0, "")  # which must leave nothing behind that is for HTML alone
    assert site.build(builder, version="1", copyright="c") == (0, "")
    (page,) = (site.folder / "_build" / builder).glob(file)
    for expected in ("Say two, and win.", "Example: once", "Count one up.", "Five trios", "cell"):
        assert expected in page.read_text("utf-8")
    if builder == "epub":
        assert ElementTree.parse(page).find(".//{http://www.w3.org/2000/svg}svg") is not None


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_link_leads_to_the_first_page_that_shows_the_game(site, jobs):
    site.write("index.rst", "Home\n====\n\n:ref:`count:two`\n\n.. toctree::\n   :glob:\n\n   *\n")
    for name in "abcdef":
        site.write(f"{name}.rst", ".. pyramidkit-rules:: count.py\n")
    assert site.build(jobs=jobs, html_static_path=()) == (0, "")
    assert 'href="a.html#two"' in site.page("index")


@pytest.mark.parametrize(
    ("builder", "page", "up", "back"),
    [
        ("html", "games/count.html", "../", ""),
        ("dirhtml", "games/count/index.html", "../../", "index.html"),
    ],
)
def test_rules_and_examples_can_be_played(site, builder, page, up, back):
    example = ".. pyramidkit-example:: count.py\n\n   play: up\n   show:\n"
    site.write("index.rst", f"Home\n====\n\n{example}\n.. toctree::\n\n   games/count\n")
    site.write("games/count.rst", ".. pyramidkit-rules:: ../count.py\n")
    assert site.build(builder, pyramidkit_play=True) == (0, "")
    out = site.folder / "_build" / builder
    text = (out / page).read_text("utf-8")
    assert text.count(f'action="{up}_play/index.html"') == 2
    described = json.loads((out / "_play/games/count.json").read_text())
    assert described["page"] + back == f"../{page}"
    key = re.search(r'name="example" value="(\w+)"', (out / "index.html").read_text("utf-8"))[1]
    assert described["launch"]["examples"][key] == "play: up\nshow:"
    assert len(described["launch"]["examples"]) == 2


def test_a_game_that_cannot_run_in_a_page_gets_a_warning_and_no_button(site):
    site.write("count.py", f"import socket\n{GAME}")
    site.write("index.rst", ".. pyramidkit-rules:: count.py\n")
    assert site.build() == (0, "")
    assert not (site.folder / "_build/html/_play").exists()
    status, warnings = site.build(pyramidkit_play=True)
    assert (status, "count.py:1 imports socket" in warnings) == (0, True)
    assert 'class="play"' not in site.page("index")
