"""The programs in the manual."""

import asyncio
import re
import runpy
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.extras import need
from tests.frontends.api.hosting import eventually, running

pytestmark = pytest.mark.anyio


async def test_a_guest_plays_at_the_club(pytestconfig, tmp_path, monkeypatch):
    examples = pytestconfig.rootpath / "docs" / "examples" / "http"
    monkeypatch.chdir(tmp_path)
    async with running(runpy.run_path(str(examples / "club.py"))["site"]) as url:
        guest = await asyncio.create_subprocess_exec(
            sys.executable, examples / "guest.py", f"{url}/games", stdout=asyncio.subprocess.PIPE
        )
        printed, _ = await guest.communicate()
    assert re.fullmatch(rf"Watch at {url}/games/t/\w+\nThe move limit.*\n", printed.decode())
    assert (tmp_path / "club.sqlite").exists()


async def test_members_of_the_club_play_for_its_ladder(pytestconfig, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    club = pytestconfig.rootpath / "docs" / "examples" / "http" / "club.py"
    site = runpy.run_path(str(club))["site"]
    runpy.run_path(str(club))  # as "fastapi dev" imports it twice
    settings = {"trust_env": False, "timeout": 60, "verify": False}
    async with (
        running(site) as url,
        httpx.AsyncClient(base_url=url, **settings) as ann,
        httpx.AsyncClient(base_url=url, **settings) as bo,
    ):
        assert (await ann.get("/my-games")).status_code == 401
        await ann.post("/login", json={"name": "ann", "password": "tree"})
        await bo.post("/login", json={"name": "bo", "password": "nest"})
        link = (await ann.post("/challenge/bo")).json()
        assert (await ann.get(link)).is_success
        table = link.replace("/t/", "/api/tables/")
        action = (await ann.get(table)).json()["legal_actions"][0]["text"]
        assert (await bo.post(f"{table}/actions", json={"action": action})).is_error
        assert (await ann.post(f"{table}/actions", json={"action": action})).is_success
        assert (await bo.get("/my-games")).json() == [{"link": link, "my_turn": True}]
        await bo.post(f"{table}/resignation")

        async def ladder():
            return (await ann.get("/ladder")).json()

        assert await eventually(ladder) == {"ann": 1}
    assert re.findall(r"Mail to (\w+)", capsys.readouterr().out) == ["ann", "bo"]


def test_the_recipe_for_django(pytestconfig, tmp_path):
    need("django")
    recipe = pytestconfig.rootpath / "docs" / "examples" / "http" / "django_asgi.py"
    command = [sys.executable, Path(__file__).with_name("django_project.py"), recipe]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
    assert run.stdout == "0 ann ['pyramaze']\nNone\n", run.stderr


async def test_the_client_on_the_api_page(pytestconfig, api):
    page = (pytestconfig.rootpath / "docs" / "api.md").read_text()
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names := {})
    assert len((await names["play_a_bot"](api.url))["results"]) == 2
