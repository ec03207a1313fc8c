"""The files that are served, without a browser."""

import gzip
import re
from importlib.resources import files
from pathlib import Path

import pytest
from starlette.testclient import TestClient

import pyramidkit as pk
from pyramidkit_web import pyramidkit_web_apps

FILES = [each for each in Path(str(files("pyramidkit_web")), "static").rglob("*") if each.is_file()]


@pytest.fixture
def client():
    (app,) = pyramidkit_web_apps()
    return TestClient(app)


def test_all_of_it_is_under_150_kb_compressed():
    assert 0 < sum(len(gzip.compress(each.read_bytes())) for each in FILES) < 150_000


def test_no_file_names_a_game_or_another_site():
    for each in FILES:
        text = each.read_text(encoding="utf-8").lower()
        assert not [game.name for game in pk.games().values() if game.title.lower() in text]
        assert set(re.findall(r"https?://[\w.]+", text)) <= {"http://www.w3.org"}


@pytest.mark.parametrize("path", ["/", "/t/any"])
def test_pages_allow_nothing_inline_and_nothing_from_elsewhere(client, path):
    policy = client.get(path).headers["content-security-policy"]
    rules = dict(rule.split(" ", 1) for rule in policy.split("; "))
    assert rules["default-src"] == "'none'"
    assert set(rules.values()) == {"'none'", "'self'"}


def test_a_qr_code_is_made_of_a_link_of_sensible_length(client):
    assert client.get("/qr.svg", params={"link": "http://é/" + "x" * 490}).status_code == 200
    for link in ("", "x" * 501):
        answer = client.get("/qr.svg", params={"link": link})
        assert (answer.status_code, answer.text) == (422, "Give a link of 1 to 500 bytes.")


def test_a_file_that_is_not_there(client):
    assert client.get("/static/nothing.js").status_code == 404
