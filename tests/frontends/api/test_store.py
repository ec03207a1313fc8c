"""Nothing lost."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import pyramidkit as pk
from pyramidkit_api import Entry, create_app
from pyramidkit_api._store import sqlite_file
from tests.frontends.api.games import GAMES, counting
from tests.frontends.api.hosting import DEAL, Api, Table, eventually, hosted, refusal
from tests.frontends.api.serving import serving
from tests.frontends.api.stores import HostStore

pytestmark = pytest.mark.anyio


@pytest.fixture
def store(tmp_path):
    return tmp_path / "new folder" / "tables.sqlite"


async def test_kill_9_under_load_loses_nothing_and_bots_resume(tmp_path):
    acknowledged = {}

    async def keep_playing(table):
        acknowledged[table] = []
        async with table.player(0) as one, table.player(1) as other:
            while True:
                seat = len(acknowledged[table]) % 2
                player = (one, other)[seat]
                state = await player.until(lambda s: s["view"]["steps"] == len(acknowledged[table]))
                if state["outcome"]:
                    return
                await player.play(action := state["legal_actions"][-1]["text"])
                acknowledged[table].append(action)

    def entries(table):
        with closing(sqlite3.connect(server.store)) as db:
            query = "SELECT count(*) FROM entries WHERE table_id = ?"
            return db.execute(query, [table.id]).fetchone()[0]

    with serving(tmp_path / "tables.sqlite", "--limit", "bot_seconds=0.2") as server:
        async with Api(server.url) as api:
            tables = [await api.table(seed=seed) for seed in range(12)]
            once = await api.table()
            seat, action = await once.move(id="once")
            load = [asyncio.create_task(keep_playing(table)) for table in tables]
            await eventually(lambda: sum(map(len, acknowledged.values())) > 200)
            bots = await api.table(seats=["mcts", "mcts"])
            server.kill()
            for task in load:
                task.cancel()
            await asyncio.wait(load)
        before = entries(bots)
        server.start()
        await eventually(lambda: entries(bots) > before)  # with no request to prompt them
        async with Api(server.url) as api:
            for table in (*tables, once):
                table.api = api
            for table in tables:
                stored = [s["action"] for s in (await table.state(0, include="history"))["history"]]
                assert stored[: len(acknowledged[table])] == acknowledged[table]
                assert len(stored) - len(acknowledged[table]) in (0, 1)
            assert (await once.play(seat, action, "once")).is_success
            assert refusal(await once.play(seat, "pass", "once")) == (409, "id-used")
            assert (await once.state())["view"]["steps"] == 1


async def test_nothing_is_shown_before_it_is_stored_and_one_commit_serves_many():
    async with hosted(store=(store := HostStore()), games=GAMES) as api:
        tables = [await api.table("turns") for _ in range(5)]
        async with tables[0].player() as watcher:
            store.gate.clear()
            store.batches.clear()
            plays = [asyncio.create_task(table.play(0, "count")) for table in tables]
            served = api.app._service.cache.tables.values()
            await eventually(lambda: store.batches and all(table.jobs.busy for table in served))
            assert (await tables[0].state())["view"]["steps"] == watcher.state["view"]["steps"] == 0
            assert not any(play.done() for play in plays)
            store.gate.set()
            assert all(answer.is_success for answer in await asyncio.gather(*plays))
        assert sum(store.batches) == 5
        assert len(store.batches) <= 2


async def test_what_cannot_be_stored_is_refused_and_changes_nothing():
    async with hosted(store=(store := HostStore()), games=GAMES) as api:
        table, empty = await api.table("turns"), await api.table("turns", [])
        before = [await table.state(0), await empty.state()]
        store.full = True
        for answer in (
            await table.play(0, "count", "id"),
            await table.post("/resignation", 0),
            await table.post("/abandonment", table.maker),
            await table.request("DELETE", "/seats/0", 0),
            await empty.post("/seats"),
            await api.post("/tables", json={"game": "turns"}),
        ):
            assert refusal(answer) == (503, "store-failed")
        assert [await table.state(0), await empty.state()] == before
        store.full = False
        assert (await table.play(0, "count", "id")).is_success
        assert (await table.state())["view"]["steps"] == 1


async def test_idle_tables_leave_memory_and_come_back():
    async with hosted({"idle_seconds": 0.02}) as api:
        idle, watched = await api.table("treehouse", seed=1), await api.table()
        for _ in range(5):
            await idle.move()
        before = await idle.state(0, include="history")
        async with watched.player():
            await eventually(lambda: set(api.app._service.cache.tables) == {watched.id})
        states = await asyncio.gather(*(idle.state(0, include="history") for _ in range(5)))
        assert states == [before] * 5
        await idle.move()


async def test_after_a_restart_only_a_table_with_live_seats_is_paused(store):
    async with hosted(store=store) as api:
        live, plain = [await api.table("hivemind", options=DEAL) for _ in range(2)]
        async with live.player(0):
            await live.start()
            await plain.start()
    async with hosted(store=store) as live.api:
        plain.api = live.api
        assert [(await table.state())["status"] for table in (live, plain)] == ["paused", "playing"]


async def test_a_table_is_kept_while_its_game_is_missing_or_has_other_rules(store):
    async with hosted(store=store, games=GAMES) as api:
        table = await api.table("turns")
        await table.play(0, "count")
    async with hosted(store=store) as table.api:
        answer = await table.get()
        assert refusal(answer) == (503, "game-missing")
        assert "turns" in answer.text
    async with hosted(store=store, games=[counting("turns", pk.Turns(), version=2)]) as table.api:
        answer = await table.get()
        assert refusal(answer) == (503, "unreadable-table")
        assert "version 1" in answer.text
        assert "version 2" in answer.text
    async with hosted(store=store, games=GAMES) as table.api:
        assert (await table.play(1, "count")).is_success


async def test_a_damaged_table_spoils_no_other():
    async with hosted(store=(store := HostStore())) as api:
        for id, data in enumerate(["{", "[]", "{}", '{"record": {"steps": 5}}']):
            store.append([Entry(str(id), 0, data, False)])
            assert refusal(await api.get(f"/tables/{id}")) == (503, "unreadable-table")
        await (await api.table()).move()


async def test_a_store_is_claimed_at_the_start_and_a_second_server_is_refused(store, tmp_path):
    first = create_app(store=store)
    (alias := tmp_path / "alias").symlink_to(store)
    async with first.lifespan():
        for path in (store, alias):
            second = create_app(store=path)
            with pytest.raises(pk.BadInput, match="in use by another server"):
                async with second.lifespan():
                    pass
    async with second.lifespan():
        assert await second.list() == []


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (None, "not a database"),
        ("CREATE TABLE recipes (name)", "not a pyramidkit store"),
        (
            f"PRAGMA application_id = {sqlite_file.APPLICATION_ID}; PRAGMA user_version = 99",
            "version 99",
        ),
    ],
)
def test_a_file_that_is_not_ours_or_too_new_is_left_untouched(tmp_path, script, cause):
    file = tmp_path / "file"
    if script is None:
        file.write_text("a letter " * 100)
    else:
        with closing(sqlite3.connect(file)) as db:
            db.executescript(script)
    before = file.read_bytes()
    with pytest.raises(pk.BadInput, match=cause):
        create_app(store=file)
    assert file.read_bytes() == before


async def test_a_migration_is_made_once_and_whole_or_not_at_all(store, monkeypatch):
    async with hosted(store=store) as api:
        table = await api.table(seats=[])
        await table.post("/seats", name="Ann")
    known, change = sqlite_file.MIGRATIONS, "UPDATE entries SET data = replace(data, 'Ann', 'Anna')"
    monkeypatch.setattr(sqlite_file, "MIGRATIONS", [*known, f"{change}; NONSENSE"])
    with pytest.raises(pk.BadInput):
        create_app(store=store)
    monkeypatch.setattr(sqlite_file, "MIGRATIONS", [*known, change])
    for _ in range(2):
        async with hosted(store=store) as table.api:
            assert (await table.state())["seats"][0]["name"] == "Anna"


async def test_a_store_of_version_1_still_opens(tmp_path):
    """Never rewrite the sample: people have stores like it. For a new version, add another."""
    with closing(sqlite3.connect(store := tmp_path / "tables.sqlite")) as db:
        db.executescript(Path(__file__).with_name("store-version-1.sql").read_text())
    async with hosted(store=store) as api:
        hive = Table(api, {"id": "sample1", "link": "", "maker_token": "maker"})
        hive.tokens = ["ann", "bo"]
        state = await hive.state(0)
        assert (state["match"], state["status"], state["maker"]) == (2, "paused", True)
        assert [(seat["name"], seat["wins"]) for seat in state["seats"]] == [("Ann", 1), ("Bo", 1)]
        assert (state["fixed"], state["view"]["table"]["hands"][0]) == (["hands"], ["K1"])
        assert refusal(await hive.play(0, "play K1", "first")) == (409, "id-used")
        assert pk.load_match((await hive.get("/record", match=1)).json()).outcome.winners == (0, 1)

        maze = Table(api, {"id": "sample2", "link": "", "maker_token": "maker"})
        state = await maze.until(lambda state: state["view"]["steps"] == 2)
        assert [seat["kind"] for seat in state["seats"]] == ["human", "bot"]
