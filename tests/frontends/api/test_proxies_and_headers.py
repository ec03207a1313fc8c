"""What proxies, browsers and slow connections need of a server."""

import asyncio
import socket

import httpx
import pytest
from click.testing import CliRunner

import pyramidkit as pk
from pyramidkit_api._command import serve
from tests.frontends.api.hosting import DEAL, Api, eventually, hosted, refusal
from tests.frontends.api.relay import relay
from tests.frontends.api.serving import serving

pytestmark = pytest.mark.anyio

HALF = b"POST /api/tables HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{"


async def test_a_connection_that_sends_too_little_is_closed(tmp_path):
    async def answer_to(port, *parts):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        for part in parts:
            writer.write(part)
        answer = await asyncio.wait_for(reader.read(), 60)
        writer.close()
        return answer

    whole = b"GET /api/health HTTP/1.1\r\nHost: x\r\n\r\n"
    with serving(tmp_path / "tables.sqlite", "--limit", "request_seconds=1") as server:
        sent = [(), (HALF[:20],), (whole, HALF[:20]), (HALF,)]
        async with Api(server.url) as api, (await api.table()).socket({}) as live:
            await live.next()
            *_, half = answers = await asyncio.gather(*(answer_to(server.port, *s) for s in sent))
            await live.send(type="resize", width=300)
            assert (await live.next())["type"] == "state"  # a socket may be quiet for longer
    assert answers[:2] == [b"", b""]
    assert b"too-slow" in half or not half  # a very busy server closes before it has said why


async def test_half_a_body_is_refused_in_a_hosts_server_too():
    async with hosted({"request_seconds": 0.05}) as api:
        reader, writer = await asyncio.open_connection("127.0.0.1", api.port)
        writer.write(HALF)
        assert (await reader.readline()).startswith(b"HTTP/1.1 408")
        writer.close()


@pytest.mark.parametrize(("proxy", "second"), [("127.0.0.0/8", 201), ("192.0.2.9", 429)])
async def test_visitors_behind_a_trusted_proxy_have_their_own_allowances(tmp_path, proxy, second):
    settings = "--trust-proxy", proxy, "--limit", "new_tables_per_hour=1"
    with serving(tmp_path / "tables.sqlite", *settings) as server:
        async with Api(server.url) as api:
            answers = [
                await api.post(
                    "/tables", json={"game": "pyramaze"}, headers={"X-Forwarded-For": by}
                )
                for by in ("192.0.2.1", "192.0.2.2")
            ]
    assert [each.status_code for each in answers] == [201, second]


def test_a_proxy_is_an_address():
    error = CliRunner().invoke(serve, ["--trust-proxy", "nginx"]).exception
    assert isinstance(error, pk.BadInput)
    assert "--trust-proxy takes" in str(error)


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this machine has no IPv6")
def test_every_address_means_ipv4_too(tmp_path):
    with serving(tmp_path / "tables.sqlite", "--host", "::") as server:
        url = f"http://127.0.0.1:{server.port}/api/health"
        assert httpx.get(url, trust_env=False, timeout=60).is_success


async def test_a_prefix_that_only_the_proxy_knows_is_kept():
    async with hosted(public_url="https://example.com/games/") as api:
        servers = (await api.get("/openapi.json")).json()["servers"]
        assert servers == [{"url": "https://example.com/games"}]
        assert (await api.get(f"{api.url}/t/ID/")).headers["location"] == "../ID"


async def test_refusals_say_how_to_sign_in_and_when_to_come_back():
    origin = {"Origin": "https://example.com"}
    async with hosted({"new_tables_per_hour": 1}, origins=origin["Origin"]) as api:
        table = await api.table()
        challenges = [(await table.get("/hint", by)).headers for by in (None, "forged")]
        assert [each["www-authenticate"] for each in challenges] == [
            'Bearer realm="pyramidkit"',
            'Bearer realm="pyramidkit", error="invalid_token"',
        ]
        refused = await api.post("/tables", json={"game": "pyramaze"}, headers=origin)
        assert refusal(refused) == (429, "too-many-tables")
        assert 3400 < int(refused.headers["retry-after"]) <= 3600
        assert "Retry-After" in refused.headers["access-control-expose-headers"]


async def test_others_wait_for_a_seats_slowest_socket_until_it_is_gone(api):
    table = await api.table("hivemind", options=DEAL)
    delays = api.app._service.cache.tables[table.id].jobs.held._delays
    async with relay(api.port, 0.1) as link:
        async with table.player(0, link.url), table.player(0):  # the quick one pongs last
            assert delays[0] >= 0.05
        await eventually(lambda: delays[0] == 0)
