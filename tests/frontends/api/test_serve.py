"""The command, and the app inside someone else's site."""

import re
import signal
import socket
import subprocess
import sys
from types import SimpleNamespace

import attrs
import httpx
import pytest
from click.testing import CliRunner
from starlette.applications import Starlette
from starlette.responses import PlainTextResponse
from starlette.routing import Mount
from starlette.testclient import TestClient

import pyramidkit as pk
from pyramidkit.cli import main
from pyramidkit_api import Limits, _serving, create_app
from tests.frontends.api.hosting import Api, hosted, refusal, running
from tests.frontends.api.serving import serving

pytestmark = pytest.mark.anyio

DRAFT = """
import pyramidkit as pk
from tests.frontends.api.games import counting
game = counting("draft", pk.Turns())
"""


def test_serve_takes_drafts_refuses_a_second_server_and_stops_cleanly(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", __file__.partition("tests")[0])
    (draft := tmp_path / "draft.py").write_text(DRAFT)
    with serving(tmp_path / "tables.sqlite", draft, "hivemind") as server:
        games = httpx.get(f"{server.url}/api/games", trust_env=False, timeout=60).json()["games"]
        assert [game["name"] for game in games] == ["draft", "hivemind"]
        second = CliRunner().invoke(main, ["serve", "--port", "0", "--store", str(server.store)])
        assert (second.exit_code, "in use by another server" in second.stderr) == (1, True)
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 0
        assert "Traceback" not in server.log


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--limit", "tablets=5"], "unknown limit"),
        (["--limit", "tables=many"], "whole number"),
        (["--limit", "idle-seconds=nan"], "idle_seconds must be a positive"),
        (["--allow-origin", "example.com"], "https://example.com"),
        (["pyramace"], "did you mean"),
        (["--port", "TAKEN"], "another --port"),
    ],
)
def test_mistakes_get_a_short_message(tmp_path, arguments, cause):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        arguments = [each.replace("TAKEN", str(taken.getsockname()[1])) for each in arguments]
        store = str(tmp_path / "tables.sqlite")
        result = CliRunner().invoke(main, ["serve", "--port", "0", "--store", store, *arguments])
    assert result.exit_code == 1
    assert cause in result.stderr


def test_the_plugin_and_the_client_import_no_server():
    code = "import sys, pyramidkit_api.client; print({'starlette', 'msgspec'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_the_manual_states_every_limit(pytestconfig):
    manual = (pytestconfig.rootpath / "docs" / "api.md").read_text()
    stated = {k: float(v.replace(",", "")) for k, v in re.findall(r"`(\w+)` \| ([\d,.]+) ", manual)}
    assert stated | {"bot_seconds": None} == attrs.asdict(Limits())


def test_the_address_for_other_devices_is_a_real_adapters(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "en1": "169.254.3.3", "en0": "10.0.0.7"}
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in found.items()
    ]
    monkeypatch.setattr(_serving.ifaddr, "get_adapters", lambda: adapters)
    assert _serving.lan_address() == "10.0.0.7"


async def test_links_are_ones_that_others_can_open(api):
    api.app._service.lan_url = "http://10.0.0.7:8000"
    table = await api.table(seats=[])
    assert table.link == f"http://10.0.0.7:8000/t/{table.id}"
    named = await api.get(f"/tables/{table.id}?include=link", headers={"Host": "den.test:81"})
    assert named.json()["link"] == f"http://den.test:81/t/{table.id}"
    for host in ("[", "a:b:c", ""):
        assert (await api.get(f"/tables/{table.id}", headers={"Host": host})).is_success
    async with hosted(public_url="https://example.test/games/") as behind:
        assert (await behind.table(seats=[])).link.startswith("https://example.test/games/t/")


async def test_mounted_under_a_prefix():
    site = Starlette(routes=[Mount("/my/api", create_app(games=["pyramaze"]))])
    async with running(site) as url, Api(f"{url}/my/api") as api:
        table = await api.table(seats=[None, "random"])
        assert table.link == f"{url}/my/api/t/{table.id}"
        assert (await api.get("/openapi.json")).json()["servers"] == [{"url": "/my/api"}]
        assert refusal(await api.post("/tables", json={"game": "hivemind"})) == (
            404,
            "unknown-game",
        )
        async with table.player(0, include=["link"]) as player:
            await player.play(player.state["legal_actions"][0]["text"])
            state = await player.until(lambda state: state["view"]["steps"] == 2)
            assert state["link"] == table.link


def test_a_test_client_with_a_new_event_loop_for_each_request():
    client = TestClient(create_app())
    table = f"/api/tables/{client.post('/api/tables', json={'game': 'pyramaze'}).json()['id']}"
    assert [client.post(f"{table}/seats").json()["seat"] for _ in range(2)] == [0, 1]
    assert client.get(table).json()["status"] == "playing"


@pytest.mark.parametrize("in_file", [False, True])
def test_an_app_can_be_started_again(tmp_path, in_file):
    app = create_app(store=tmp_path / "tables.sqlite" if in_file else None)
    with TestClient(app) as client:
        made = client.post("/api/tables", json={"game": "pyramaze"}).json()
    with TestClient(app) as client:
        assert client.post(f"/api/tables/{made['id']}/seats").status_code == 201


async def test_only_allowed_sites_may_use_it():
    async with hosted(origins=["https://Friend.test/"]) as api:
        table, friend, foe = await api.table(), "https://friend.test", "https://foe.test"
        asking = {"Access-Control-Request-Method": "POST"}
        asking["Access-Control-Request-Headers"] = "authorization, content-type"
        for answer in (
            await api.options("/tables", headers={"Origin": friend, **asking}),
            await api.get("/tables/nothing", headers={"Origin": friend}),
        ):
            assert answer.headers["access-control-allow-origin"] == friend
        answer = await api.post("/tables", json={"game": "pyramaze"}, headers={"Origin": foe})
        assert refusal(answer) == (403, "origin-refused")
        for origin in (friend, api.url):
            async with table.socket({}, origin=origin) as live:
                assert (await live.next())["type"] == "state"
        async with table.socket(origin=foe) as live:
            assert await live.closed() == (4403, "origin-refused", ["closing"])


async def test_the_front_page_is_the_first_web_app(monkeypatch):
    monkeypatch.setattr(pk.installed(), "web_apps", [PlainTextResponse(text) for text in "ab"])
    async with hosted() as api, hosted(front_page=False) as bare:
        assert (await api.get(f"{api.url}/t/anything")).text == "a"
        assert refusal(await api.get("/nothing")) == (404, "not-found")
        assert refusal(await bare.get(f"{bare.url}/")) == (404, "not-found")
