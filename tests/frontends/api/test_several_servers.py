"""Servers that share a PostgreSQL. How fast and how fair they are is the benchmarks' question."""

import asyncio
from contextlib import AsyncExitStack

import pytest

import pyramidkit as pk
from pyramidkit_api._tables import jobs, playing
from tests.benchmarks import kills
from tests.frontends.api.games import GAMES
from tests.frontends.api.hosting import DEAL, eventually, hosted, lenient_app, refusal

pytestmark = pytest.mark.anyio

SERVED = [*GAMES, "hivemind", "pyramaze"]


@pytest.fixture
async def servers(database):
    settings = {"store": database, "games": SERVED}
    async with hosted(**settings) as one, hosted(**settings) as other:
        yield one, other


def served(api, table):
    return api.app._service.cache.tables[table.id]


async def test_any_server_sees_every_move_and_every_socket(servers):
    here = await servers[0].table("turns", options={"goal": 99})
    there = here.via(servers[1])
    async with here.player(0) as ann, there.player(1) as bo:
        await ann.until(lambda state: state["seats"][1]["connected"])
        assert refusal(await here.request("DELETE", "/seats/1", here.maker))[1] == "seat-connected"
        for steps in range(1, 7):
            await (ann, bo)[(steps - 1) % 2].play("count")
            for table in here, there:
                assert (await table.state())["view"]["steps"] == steps
        await here.request("DELETE", "/seats/1", 1)
        with pytest.raises(pk.PyramidKitError, match="given up"):
            await bo.until(lambda state: False)


async def test_of_racing_moves_and_joiners_one_counts(servers):
    here = await servers[0].table("turns", [], options={"goal": 99})
    tables = [here, here.via(servers[1])] * 2
    answers = await asyncio.gather(*(table.post("/seats") for table in tables))
    taken = sorted((a.json()["seat"], a.json()["token"]) for a in answers if a.is_success)
    assert [seat for seat, _ in taken] == [0, 1]
    here.tokens += [token for _, token in taken]
    for seat in [0, 1] * 3:
        answers = await asyncio.gather(*(table.play(seat, "count") for table in tables))
        assert sorted(answer.status_code for answer in answers) == [200, 422, 422, 422]
    answers = await asyncio.gather(*(table.play(0, "count", "same") for table in tables))
    assert [answer.status_code for answer in answers] == [200] * 4
    assert (await here.state())["view"]["steps"] == 7


async def test_a_forwarded_play_keeps_its_delay_and_overtakes(servers, monkeypatch):
    table = await servers[0].table("hivemind", options=DEAL)
    await table.start()
    await table.via(servers[1]).state()
    owner, other = (served(api, table) for api in servers)
    assert (owner.is_ours, other.is_ours) == (True, False)
    other.sockets.add(0, "a far socket")
    other.sockets.expect(0, "a far socket", 0.1)
    await other.sockets.tell()

    now = jobs.monotonic() + 1  # from here on, the clocks move only when the test says
    monkeypatch.setattr(jobs, "monotonic", lambda: now)
    for each in owner, other:
        monkeypatch.setattr(each.shared.peers, "now", lambda: now)
    near = asyncio.create_task(table.play(1, "play W2"))
    await eventually(lambda: owner.jobs.held.due)
    now += 0.08  # so it was made 20 ms before the other
    far = playing.play(other, 0, "play W1", delay=0.1)
    await far
    assert (other.match.steps, near.done()) == (3, False)
    now += 1
    assert (await near).is_success
    assert (await table.state())["view"]["table"]["stack"] == ["W1", "W2"]


async def test_a_pause_and_a_refusal_reach_across_servers(servers):
    here = await servers[0].table("hivemind", options=DEAL)
    there = here.via(servers[1])
    async with here.player(0) as ann:
        async with there.player(1) as bo:
            await ann.play("ready")
            await bo.play("ready")
            with pytest.raises(pk.IllegalAction) as refused:
                await bo.play("play W1")
            assert refusal(await here.play(1, "play W1")) == (422, refused.value.code)
        state = await ann.until(lambda state: state["status"] == "paused")
        assert [seat["away"] for seat in state["seats"]] == [False, True]
        async with there.player(1) as bo:
            await bo.play("ready")
            await ann.play("ready")
            await ann.play("play W1")
            await bo.until(lambda state: state["view"]["table"]["stack"] == ["W1"])


async def test_bots_plays_and_listeners_pass_to_the_server_that_is_left(database):
    heard, apps = [], [lenient_app(store=database, games=SERVED) for _ in range(2)]
    for app in apps:

        @app.listen("ladder")
        async def ladder(event):
            heard.append(event.number)

    async with AsyncExitStack() as first:
        one = await first.enter_async_context(hosted(app=apps[0]))
        bots, race = await one.table(seats=[None, "random"]), await one.table("race")
        await bots.move()
        await race.start()
        await bots.until(lambda state: state["view"]["steps"] == 2)
        async with hosted(app=apps[1]) as other:
            bots, race = bots.via(other), race.via(other)
            await race.state()
            await first.aclose()
            await eventually(lambda: _succeeds(race.play(0, "count", "once")))
            await bots.move()
            await bots.until(lambda state: state["view"]["steps"] == 4)
            ((last,),) = apps[1]._store.database.run("SELECT max(event) FROM entries")
            await eventually(lambda: last in heard)
    assert sorted(set(heard)) == list(range(1, last + 1))


async def _succeeds(request):
    return (await request).is_success


async def test_an_outage_is_refused_clearly_and_play_resumes(postgres, database):
    async with hosted(store=database, games=SERVED) as api:
        table = await api.table("turns")
        async with table.player(0) as player:
            await asyncio.to_thread(postgres.kill)
            try:
                for answer in await table.play(0, "count", "id"), await api.get("/health"):
                    assert refusal(answer) == (503, "store-failed")
            finally:
                await asyncio.to_thread(postgres.start)
            await eventually(lambda: _succeeds(table.play(0, "count", "id")))
            await player.until(lambda state: state["view"]["steps"] == 1)
            assert (await api.get("/health")).is_success
            await eventually(lambda: postgres.run("TABLE pyramidkit.sockets", database))


async def test_a_few_kills_lose_and_double_nothing(postgres, tmp_path):
    result = await kills.run(postgres, tmp_path, kills=3, tables=4)
    assert (result.lost, result.doubled, result.surprises) == (0, 0, [])
    assert result.acknowledged > 0


async def test_a_database_that_is_too_new_or_absent_is_refused_without_its_password(
    postgres, database
):
    async with lenient_app(store=database).lifespan():
        postgres.run("UPDATE pyramidkit.version SET version = 99", database)
    absent = postgres.url("absent").replace("test@", "test:hunter2@")
    for store, cause in (database, "version 99"), (absent, "does not exist"):
        with pytest.raises(pk.BadInput, match=cause) as refused:
            async with lenient_app(store=store).lifespan():
                pass
        assert "hunter2" not in str(refused.value)


async def test_servers_may_start_together_on_an_empty_database(database):
    apps = [lenient_app(store=database) for _ in range(4)]
    async with AsyncExitStack() as stack:
        await asyncio.gather(*(stack.enter_async_context(app.lifespan()) for app in apps))
        table = await apps[0].create("pyramaze")
        assert await apps[3].get(table.id) == table
