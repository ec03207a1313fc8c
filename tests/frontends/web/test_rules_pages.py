"""The rulebook's HTML in a browser, in a site made without Sphinx."""

from itertools import product

import pytest

import pyramidkit as pk
from pyramidkit import rulebook


@pytest.fixture
def show(chromium, tmp_path):
    page = chromium.new_page()

    def show(fragment):
        static = rulebook.STATIC.as_uri()
        (file := tmp_path / "page.html").write_text(
            f'<!doctype html><meta charset="utf-8"><script src="{static}/pyramidkit.js"></script>'
            f'<link rel="stylesheet" href="{static}/pyramidkit.css">'
            f"<nav>Skip to content</nav><main>{fragment}</main>",
            "utf-8",
        )
        page.goto(file.as_uri())
        return page

    yield show
    page.close()


def test_the_gallery_picks_the_games_that_the_terminal_does(show):
    games = [*pk.games().values()]
    page = show(rulebook.gallery({game: f"{game.name}.html" for game in games}))
    for values in product((None, 3), (None, 2, 5), (None, 3), (None, 10)):
        table = dict(zip(("players", "colors", "trios", "minutes"), values, strict=True))
        for name, value in table.items():
            page.fill(f"[name={name}]", str(value or ""))
        expected = [game.title for game in games if game.facts.fit(**table)]
        assert page.locator("li:visible a").all_inner_texts() == expected


def test_on_paper_there_are_the_rules_and_the_equipment_that_is_open(show):
    page = show(rulebook.html(pk.games()["pyramaze"], equipment=True))
    page.emulate_media(media="print")
    text = page.inner_text("body")
    assert "What you need" in text
    assert not [each for each in ("Skip to content", "Reference", "Trim its") if each in text]
    (card,) = page.locator(".pk-paper:visible").all()
    assert card.bounding_box()["height"] == pytest.approx(88 / 25.4 * 96, abs=1)
