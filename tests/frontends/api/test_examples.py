"""The programs in the manual."""

import asyncio
import re
import runpy
import sys

import pytest

from tests.frontends.api.hosting import running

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


async def test_the_client_on_the_api_page(pytestconfig, api):
    page = (pytestconfig.rootpath / "docs" / "api.md").read_text()
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names := {})
    assert len((await names["play_a_bot"](api.url))["results"]) == 2
