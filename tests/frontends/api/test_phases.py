"""A table follows the timing of the present phase."""

import pytest

from tests.frontends.api.hosting import eventually, hosted, refusal
from tests.frontends.text.drafts.triathlon import game

pytestmark = pytest.mark.anyio


@pytest.fixture
async def api():
    async with hosted(games=[game]) as api:
        yield api


async def test_hints_and_pauses_go_by_the_phase(api):
    assert (await api.get("/games")).json()["games"][0]["real_time"]
    table = await api.table("triathlon", players=2)
    async with table.player(0) as player:
        await player.play("bid 1")
    await eventually(lambda: not api.app._service.cache.tables[table.id].followers)
    assert (await table.get("/hint", 1)).json()["action"] in ("bid 0", "bid 1")
    await table.play(1, "bid 0")

    async with table.player(0) as player:
        await player.play("offer seat1")
        state = await table.state(1)
        assert (state["status"], state["real_time"]) == ("playing", False)
        assert state["legal_actions"] == [{"text": "accept"}, {"text": "decline"}]
        await table.play(1, "decline")
        await player.play("go")
        await table.start()
        assert (await table.state())["real_time"]
        assert refusal(await table.get("/hint", 1)) == (409, "no-hint")
    await table.until(lambda state: state["status"] == "paused")


async def test_a_bot_bids_answers_and_races(api):
    table = await api.table("triathlon", [None, "random"], players=2)
    for action in "bid 0", "offer seat1", "go", "ready":
        await table.until(lambda state: state["active_seats"] == [0])
        (await table.play(0, action)).raise_for_status()
    assert (await table.until(lambda state: state["outcome"]))["outcome"]["winners"] == [1]
