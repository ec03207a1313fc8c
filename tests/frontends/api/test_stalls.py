"""A bad link never costs a real-time round."""

import asyncio
from contextlib import AsyncExitStack
from time import monotonic

import pytest

import pyramidkit as pk
from pyramidkit_api._http import pings
from tests.frontends.api.hosting import DEAL, eventually, hosted, refusal
from tests.frontends.api.relay import relay

pytestmark = pytest.mark.anyio


@pytest.fixture(params=["one server", "two servers"])
def servers(request):
    """The settings of each."""
    if request.param == "one server":
        return [{}]
    return [{"store": request.getfixturevalue("database")}] * 2


async def test_a_losing_play_pauses_the_table_while_a_partners_link_stalls(servers):
    async with AsyncExitStack() as stack:
        limits = {"late_seconds": 0.3}
        apis = [await stack.enter_async_context(hosted(limits, **each)) for each in servers]
        table = await apis[0].table("hivemind", options=DEAL)
        await table.start()
        async with relay(apis[-1].port) as link, table.player(0, link.url) as ann:
            link.freeze()
            stuck = asyncio.create_task(ann.play("play W1"))
            assert refusal(await table.play(1, "play W2")) == (409, "paused")
            link.thaw()
            with pytest.raises(pk.IllegalAction):
                await stuck
            await table.start()
            for seat, pyramid in ((0, "W1"), (1, "W2"), (0, "K1"), (1, "K2")):
                await table.play(seat, f"play {pyramid}")
            assert (await table.state())["outcome"]["winners"] == [0, 1]


async def test_so_does_a_stuck_play_that_arrives_just_after_it(api, monkeypatch):
    table = await api.table("hivemind", options=DEAL)
    async with relay(api.port) as link, table.player(0, link.url) as ann:
        await table.start()
        link.freeze()
        stuck = asyncio.create_task(ann.play("play W1"))
        losing = asyncio.create_task(table.play(1, "play W2"))
        (follower,) = api.app._service.cache.tables[table.id].followers
        await eventually(lambda: follower._pings._awaited)
        monkeypatch.setattr(pings, "monotonic", lambda: monotonic() + 300)  # too soon for `late`
        link.thaw()
        assert refusal(await losing) == (409, "paused")
        with pytest.raises(pk.IllegalAction):
            await stuck
        assert (await table.state())["view"]["table"]["stack"] == []


async def test_over_good_links_a_mistake_still_loses(servers):
    async with AsyncExitStack() as stack:
        apis = [await stack.enter_async_context(hosted(**each)) for each in servers]
        table = await apis[0].table("hivemind", options=DEAL)
        await table.start()
        async with table.player(0, apis[-1].url):
            assert (await table.play(1, "play W2")).is_success
        assert (await table.state())["outcome"]["results"] == ["loss", "loss"]
