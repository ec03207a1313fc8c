"""A site with no server, in a browser. Each load of a table starts Pyodide, so they are few."""

import json
import os
import re
import subprocess
import sys
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

import pyramidkit as pk
from pyramidkit.cli import find_game
from pyramidkit_site._playing import PYODIDE_VERSION, Runtime
from tests.frontends.site.hosting import PYODIDE, hosting
from tests.frontends.web.conftest import missing

LOADING = 300_000  # milliseconds; only a failing test waits so long


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    if not PYODIDE.exists():
        missing("a static site needs pyodide: run `npm install` in tests/frontends/web")
    home = tmp_path_factory.mktemp("static")
    draft = home / "lines" / "pyramidkit_lines" / "game.py"
    for command in (["new", "lines"], ["site", "public", draft, "hivemind", "--pyodide", PYODIDE]):
        subprocess.run([sys.executable, "-m", "pyramidkit", *command], cwd=home, check=True)
    with hosting(home / "public") as server:
        server.draft, server.folder = draft, home / "public"
        yield server


def visit(device, host, title, **details):
    visitor = device(**details)
    visitor.asked = []
    visitor.context.on("request", lambda request: visitor.asked.append(request.url))
    visitor.page.goto(f"{host.base}/index.html")
    visitor.page.get_by_role("link", name=title).click()
    expect(visitor.button("Play")).to_be_visible()
    return visitor


def loads(visitor, text):
    expect(visitor.banner).to_contain_text(text, timeout=LOADING)


def test_the_pinned_pyodide_is_the_one_that_is_tested(host):
    assert json.loads((PYODIDE / "package.json").read_text())["version"] == PYODIDE_VERSION
    assert Runtime(None).size == Runtime(PYODIDE).size


def test_a_scaffolded_game_is_played_to_its_end_on_a_phone(device, host):
    ann = visit(device, host, "Lines", phone=True)
    assert not [url for url in ann.asked if re.search(r"pyodide|\.zip|\.json", url)]
    ann.press("Play")
    expect(ann.page.get_by_role("progressbar")).to_be_visible()
    loads(ann, "Your turn")
    ann.press("More")
    expect(ann.page.get_by_role("dialog")).not_to_contain_text(re.compile("Invite|Leave my seat"))
    ann.page.get_by_label("Type a move").fill("place R1 b2")
    ann.press("Play")
    expect(ann.page.get_by_role("dialog")).to_contain_text("can only be reached by a step")
    ann.page.get_by_label("Type a move").fill("place R1 a1")
    ann.press("Play")
    expect(ann.log).to_contain_text("Bot 2 puts")
    told = ann.log.inner_text()

    ann.page.reload()
    loads(ann, "Your turn")
    assert ann.log.inner_text() == told

    ann.press("New match")
    ann.page.get_by_label("Name of player 1").fill("<i>Ann</i>")
    ann.page.get_by_label("Player 2", exact=True).select_option("A person")
    ann.press("Start")
    expect(ann.page.get_by_role("dialog")).to_have_count(0)
    match = pk.new_match(find_game(str(host.draft)))
    for number, action in enumerate(["R1 a1", "B1 a3", "R2 b1", "B2 b3", "R3 c1"]):
        seat = number % 2
        you = ann.page.locator(".players li", has_text="you")
        expect(you).to_contain_text(["<i>Ann</i>", "Player 2"][seat])
        choices = match.view(seat).scene().choices
        ann.pick(*next(each.picks for each in choices if each.text == f"place {action}"))
        match.play(seat, f"place {action}")
    ann.sees("You win!")
    ann.sees("<i>Ann</i>")
    expect(ann.page.locator(".stepper")).to_contain_text("5/5")
    ann.press("More")
    link = ann.page.get_by_role("link", name="Download the record").get_attribute("href")
    record = json.loads(unquote(link.partition(",")[2]))
    assert pk.load_match(record, match.game).outcome == match.outcome
    assert {url.split("/")[2] for url in ann.asked} == {host.base.split("/")[2]}


def test_an_example_opens_at_its_position(device, host):
    ann = visit(device, host, "Lines")
    example = ann.page.locator(".example", has_text="a costly move")
    example.get_by_role("button", name="Play from here").click()
    loads(ann, "Your turn")
    ann.pick("a1", "b2")
    ann.press("Do it anyway")
    ann.sees("You lose")
    ann.press("Play again")
    ann.sees("Your turn")
    expect(ann.log.locator("li")).to_have_count(6)


def test_real_time_goes_on_by_itself(device, host):
    ann = visit(device, host, "Hivemind")
    ann.press("Set up a match")
    partner = ann.page.get_by_label("Player 2", exact=True)
    expect(partner).not_to_contain_text("A person")
    partner.select_option("Random bot")
    ann.press("Start")
    loads(ann, "Get ready")
    ann.press("I’m ready")  # noqa: RUF001
    expect(ann.log).to_contain_text("Bot 2 plays")


def test_a_download_that_fails_is_named(device, host):
    file = host.folder / "play" / "pyodide" / "pyodide.asm.wasm"
    os.rename(file, hidden := file.with_suffix(".hidden"))
    try:
        ann = visit(device, host, "Lines")
        ann.press("Play")
        expect(ann.page.get_by_role("alert")).to_contain_text(
            "pyodide.asm.wasm could not be loaded"
        )
        expect(ann.button("Try again")).to_be_visible()
    finally:
        os.rename(hidden, file)
