"""What an operator uses: health, metrics, the log, and the store command."""

import asyncio
import logging
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import httpx
import pytest
from click.testing import CliRunner

from pyramidkit.cli import main
from tests.extras import need, run_without
from tests.frontends.api.hosting import ANN, BO, eventually, hosted, identify, lenient_app, refusal
from tests.frontends.api.serving import serving

pytestmark = pytest.mark.anyio


async def store_command(*arguments):
    """What it printed, and its status."""
    result = await asyncio.to_thread(CliRunner().invoke, main, ["store", *map(str, arguments)])
    assert isinstance(result.exception, SystemExit | None), result.exception
    return result.output.strip(), result.exit_code


def sample(version, folder):
    with closing(sqlite3.connect(file := folder / "sample.sqlite")) as db:
        db.executescript(Path(__file__).with_name(f"store-version-{version}.sql").read_text())
    return file


async def test_health_is_there_and_metrics_only_if_asked_for(api):
    assert (await api.get("/health")).json() == {"status": "ok"}
    assert refusal(await api.get("/metrics")) == (404, "not-found")


async def test_metrics_count_requests_moves_tables_and_sockets():
    parse = need("prometheus_client.parser").text_string_to_metric_families
    async with hosted(metrics=True) as api:
        table = await api.table()
        await table.move()
        async with table.player():
            page = (await api.get("/metrics")).text
    found = {(s.name, *s.labels.values()): s.value for each in parse(page) for s in each.samples}
    assert found["pyramidkit_moves_total", "pyramaze"] == 1
    assert found["pyramidkit_requests_total", "take_seat", "201"] == 2
    assert found["pyramidkit_store_write_seconds_count",] == 4
    assert found["pyramidkit_tables",] == found["pyramidkit_sockets",] == 1
    assert table.id not in page


@pytest.mark.parametrize(
    ("module", "argument", "extra"),
    [
        ("prometheus_client", "metrics=True", "metrics"),
        ("psycopg", "store='postgresql:///club'", "postgres"),
    ],
)
def test_a_missing_extra_is_named(module, argument, extra):
    run = run_without(module, f"import pyramidkit_api; pyramidkit_api.create_app({argument})")
    assert f'pip install "pyramidkit[{extra}]"' in run.stderr


async def test_the_log_tells_of_tables_without_their_links_or_people(caplog):
    caplog.set_level(logging.INFO, "pyramidkit_api")
    async with hosted(identify=identify) as api:
        table = await api.table(seats=[None])
        await table.post("/seats", ANN)
        await table.post("/resignation", ANN)
    lines = [line for *of, line in caplog.record_tuples if of == ["pyramidkit_api", logging.INFO]]
    told = ["made for pyramaze", "seat (0)", "seat (1)", "result (resigned)"]
    assert lines[1:] == [f"Table {table.id[:8]}: {each}" for each in told]


def test_serve_logs_with_the_time_and_hides_a_password(database, tmp_path):
    store, log = database.replace("test@", "test:hunter2@"), tmp_path / "log"
    with serving(store, "--log-level", "info", log=log) as server:
        assert httpx.get(f"{server.url}/api/health", trust_env=False, timeout=60).is_success
        printed = server.process.stdout.readline()
    assert re.match(r"\d{4}-\d\d-\d\dT\S+ INFO \[\d+\] Serving the store postgresql:", server.log)
    assert "postgresql:" in printed
    assert "hunter2" not in printed + server.log


async def test_back_up_while_serving_and_restore_when_stopped(sql_store, tmp_path):
    backup, store = tmp_path / "backup.sqlite", ("--store", sql_store)
    async with hosted(store=sql_store) as api:
        table = await api.table()
        await table.move()
        before = await table.state(0)
        assert await store_command("backup", backup, *store) == (
            f"Backed up 1 table to {backup}.",
            0,
        )
        assert "exists already" in (await store_command("backup", backup, *store))[0]
        await table.move()
        await api.table()
        last_event = "SELECT max(event) FROM entries"
        heard = api.app._store.database.run(last_event)
        assert "in use by another server" in (await store_command("restore", backup, *store))[0]
    (letter := tmp_path / "letter").write_text("not a store " * 100)
    assert (await store_command("restore", letter, *store))[1] == 1
    printed, _ = await store_command("restore", backup, *store)
    kept = re.fullmatch(r"Restored 1 table\. What the store held is in (.*)\.", printed)[1]
    assert len(await lenient_app(store=kept).list()) == 2
    assert backup.stat().st_mode & 0o077 == 0
    async with hosted(store=sql_store) as table.api:
        assert await table.state(0) == before
        await table.move()
        assert table.api.app._store.database.run(last_event) > heard


async def test_a_damaged_file_can_be_restored(tmp_path):
    (file := tmp_path / "tables.sqlite").write_bytes(b"\xff" * 9000)
    printed, _ = await store_command("restore", sample(1, tmp_path), "--store", file)
    assert printed.startswith("Restored 2 tables.")
    assert len(await lenient_app(store=file).list()) == 2


async def test_a_store_of_version_1_is_copied_whole_and_left_as_it_was(database, tmp_path):
    before = (file := sample(1, tmp_path)).read_bytes()
    assert await store_command("copy", file, database) == ("Copied 2 tables.", 0)
    assert "has tables already" in (await store_command("copy", file, database))[0]
    assert file.read_bytes() == before
    async with hosted(store=database) as api:
        assert {table.game for table in await api.app.list()} == {"hivemind", "pyramaze"}
        hive = api.find("sample1", ["ann", "bo"])
        assert (await hive.state(0))["view"]["table"]["hands"][0] == ["K1"]
        assert refusal(await hive.play(0, "play K1", "first")) == (409, "id-used")
        await api.find("sample2").until(lambda state: state["view"]["steps"] == 2)


async def test_a_store_of_version_2_still_opens(sql_store, tmp_path):
    """Never rewrite the sample: people have stores like it. For a new version, add another."""
    assert (await store_command("copy", sample(2, tmp_path), sql_store))[1] == 0
    app, heard = lenient_app(store=sql_store, identify=identify), []
    app.listen("ladder")(heard.append)
    async with hosted(app=app) as api:
        (timed,) = await eventually(lambda: app.list(BO.id, finished=True))
        assert (timed.serious, timed.spectators, timed.maker) == (True, False, ANN.id)
        assert (timed.outcome.reason, timed.outcome.winners) == ("timeout", (0,))
        await eventually(lambda: any(event.kind == "result" for event in heard))
        assert (heard[0].kind, heard[0].user) == ("seat", ANN.id)

        state = await api.find("sample2").state(ANN)
        assert (state["seat"], state["status"], state["active_seats"]) == (1, "paused", [1])
        assert [change["what"] for change in state["seat_changes"]] == ["left", "taken"]


async def test_delete_erase_and_expire_from_the_command_line(tmp_path):
    store = ("--store", sample(1, tmp_path))
    for arguments, printed in [
        (["erase", "--guest", "sample1", "Ann"], "Erased from 1 table."),
        (["erase", "--user", "nobody"], "Erased from 0 tables."),
        (["expire", "--unplayed", "0", "--finished", "0"], "Deleted 0 tables."),
        (["delete", "sample2"], "Deleted 1 table."),
    ]:
        assert await store_command(*arguments, *store) == (printed, 0)
    assert b'"Ann"' not in store[1].read_bytes()
    for arguments, cause in [
        (["delete", "sample2", *store], "no such table"),
        (["expire", *store], "--unplayed"),
        (["erase", *store], "--user"),
        (["delete", "x", "--store", tmp_path / "typo"], "there is no store"),
        (["backup", tmp_path / "new", "--store", "mysql://club"], "postgresql://"),
    ]:
        printed, status = await store_command(*arguments)
        assert cause in printed
        assert status != 0
