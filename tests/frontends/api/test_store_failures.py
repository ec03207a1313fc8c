"""The store is the truth, whatever a server has in memory or was told."""

import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest

from pyramidkit_api import check_store
from tests.frontends.api.games import GAMES
from tests.frontends.api.hosting import eventually, hosted, refusal
from tests.frontends.api.stores import HostStore

pytestmark = pytest.mark.anyio


def test_sqlite_and_postgres_keep_the_contract(sql_store):
    check_store(sql_store)


@pytest.mark.parametrize("store", [HostStore, lambda: ":memory:"])
def test_other_stores_keep_it_too(store):
    check_store(store())


class Unfenced(HostStore):
    def append(self, entries):
        for entry in entries:
            self.entries.setdefault(entry.table, []).append(entry)


class Piecemeal(HostStore):
    def append(self, entries):
        for entry in entries:
            super().append([entry])


class SortedAsText(HostStore):
    def read(self, table):
        return [e.data for e in sorted(self.entries.get(table, ()), key=lambda e: str(e.number))]


class EverRunning(HostStore):
    def running(self):
        return list(self.entries)


@pytest.mark.parametrize(
    ("store", "fault"),
    [
        (Unfenced, "must raise"),
        (Piecemeal, "keep none"),
        (SortedAsText, "in order"),
        (EverRunning, "last entry"),
    ],
)
def test_the_contract_names_what_a_store_does_wrong(store, fault):
    with pytest.raises(AssertionError, match=fault):
        check_store(store())


async def test_a_commit_whose_answer_is_lost_counts_once():
    async with hosted(store=(store := HostStore()), games=GAMES) as api:
        table = await api.table("turns")
        store.lost_answers = 1
        for _ in range(2):
            assert (await table.play(0, "count", "id")).is_success
        assert (await table.play(1, "count")).is_success
        assert (await table.state())["view"]["steps"] == 2


async def test_a_commit_that_cannot_be_confirmed_says_so_and_is_safe_to_send_again(monkeypatch):
    async with hosted(store=(store := HostStore()), games=GAMES) as api:
        table = await api.table("turns")

        def commit_and_vanish(entries):
            HostStore.append(store, entries)
            outage.setattr(store, "read", lambda table: 1 / 0)
            raise ConnectionError

        with monkeypatch.context() as outage:
            outage.setattr(store, "append", commit_and_vanish)
            first, second = [await table.play(0, "count", "id") for _ in range(2)]
        assert refusal(first) == refusal(second) == (503, "store-failed")
        assert "cannot tell" in first.text
        assert (await table.play(0, "count", "id")).is_success
        assert (await table.state())["view"]["steps"] == 1


async def test_a_store_that_hangs_is_given_up_and_its_late_commit_counts():
    async with hosted(store=(store := HostStore()), games=GAMES) as api:
        table, patience = await api.table("turns"), api.app._store
        store.gate.clear()
        usual, patience._seconds = patience._seconds, 0.05
        assert refusal(await table.play(0, "count", "id")) == (503, "store-failed")
        assert refusal(await api.get("/health")) == (503, "store-failed")
        patience._seconds = usual
        store.gate.set()
        assert (await table.play(0, "count", "id")).is_success
        assert (await table.state())["view"]["steps"] == 1


async def test_one_tables_failure_is_not_its_batchs():
    async with hosted(store=(store := HostStore()), games=GAMES) as api:
        first, *tables = [await api.table("turns") for _ in range(4)]
        store.cursed = tables[0].id
        store.gate.clear()
        store.batches.clear()
        holding = asyncio.create_task(first.play(0, "count"))
        await eventually(lambda: store.batches)
        plays = asyncio.gather(*(table.play(0, "count") for table in tables))
        await eventually(lambda: all(t.jobs.busy for t in api.app._service.cache.tables.values()))
        store.gate.set()
        await holding
        assert [answer.status_code for answer in await plays] == [503, 200, 200]
        assert store.batches[:2] == [1, 3]


async def test_a_table_that_is_read_while_it_is_being_made_is_one_table(monkeypatch):
    async with hosted(store=(store := HostStore()), games=GAMES) as api:
        cache, answered = await api.app._runner.start(), asyncio.Event()
        write = cache.shared.batches.write

        async def slow_to_answer(row):
            await write(row)
            if row.number == 0:
                await answered.wait()

        monkeypatch.setattr(cache.shared.batches, "write", slow_to_answer)
        making = asyncio.create_task(api.table("turns", []))
        (id,) = await eventually(lambda: list(store.entries))
        seats = [(await api.find(id).post("/seats")).json()["seat"]]
        answered.set()
        seats.append((await (await making).post("/seats")).json()["seat"])
        assert seats == [0, 1]


async def test_a_gap_in_a_table_spoils_only_that_table(tmp_path):
    async with hosted(store=(file := tmp_path / "tables.sqlite"), games=GAMES) as api:
        damaged, healthy = [await api.table("turns") for _ in range(2)]
        for _ in range(2):
            await damaged.move()
    with closing(sqlite3.connect(file)) as db, db:
        db.execute("DELETE FROM entries WHERE table_id = ? AND number = 4", [damaged.id])
    async with hosted(store=file, games=GAMES) as api:
        assert refusal(await damaged.via(api).get()) == (503, "unreadable-table")
        await healthy.via(api).move()


async def test_a_gap_shows_in_a_hosts_store_too():
    async with hosted(store=(store := HostStore()), games=GAMES) as api:
        table = await api.table("turns")
    del store.entries[table.id][1]
    async with hosted(store=store, games=GAMES) as api:
        assert refusal(await table.via(api).get()) == (503, "unreadable-table")


async def test_a_second_server_on_a_hosts_store_catches_up():
    store = HostStore()
    async with hosted(store=store, games=GAMES) as one, hosted(store=store, games=GAMES) as other:
        here = await one.table("turns", options={"goal": 9})
        there = here.via(other)
        await there.state()
        assert (await here.play(0, "count")).is_success
        assert refusal(await there.play(0, "count")) == (422, "not-your-turn")
        assert (await there.play(1, "count")).is_success
        assert (await here.play(0, "count")).is_success
        await there.until(lambda state: state["view"]["steps"] == 3)


async def test_a_backup_that_is_copied_over_a_crashed_store_is_not_damaged_by_its_log(tmp_path):
    file, backup, crashed = (tmp_path / name for name in ("tables", "backup", "crashed"))
    async with hosted(store=file, games=GAMES) as api:
        table = await api.table("turns")
        with closing(sqlite3.connect(file)) as old, closing(sqlite3.connect(backup)) as new:
            old.backup(new)
        later = [await api.table("turns") for _ in range(5)]
        await table.move()
        log = (tmp_path / "tables-wal").read_bytes()
    shutil.copy(backup, crashed)
    (tmp_path / "crashed-wal").write_bytes(log)
    async with hosted(store=crashed, games=GAMES) as api:
        assert (await table.via(api).state())["view"]["steps"] == 0
        assert refusal(await later[0].via(api).get()) == (404, "unknown-table")
        await table.via(api).move()
    with closing(sqlite3.connect(crashed)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


async def test_a_commit_gets_through_the_disks_cache_on_macos_too(tmp_path):
    async with hosted(store=tmp_path / "tables.sqlite") as api:
        ask = api.app._store.database.run
        assert (ask("PRAGMA synchronous"), ask("PRAGMA fullfsync")) == ([(2,)], [(1,)])


async def test_timed_tables_that_everyone_has_left_make_room_and_still_end(pass_time):
    async with hosted({"tables": 2}, games=GAMES) as api:
        played, timed = await api.table("turns"), []
        for _ in range(3):
            timed.append(await api.table("race", options={"time_limit": 1000}))
            await timed[-1].start()
        await played.move()
        async with played.player():
            await (await api.table("turns")).move()
            assert not {table.id for table in timed} & api.app._service.cache.tables.keys()
            pass_time(1001)

            async def one_has_ended():
                return await api.app.list(finished=True)

            assert (await eventually(one_has_ended))[0].outcome.reason == "time-limit"
