"""One table never spoils another."""

import asyncio
import os
import pickle
import signal
import threading
import time
from importlib import import_module
from pathlib import Path

import psutil
import pytest

import pyramidkit as pk
from docs.examples import tic_tac_toe
from pyramidkit_api._isolation import processes, rules
from pyramidkit_api._isolation.watchdog import watched
from pyramidkit_api._isolation.worker import Code, Question
from tests.frontends.api.games import GAMES
from tests.frontends.api.hosting import DEAL, Api, eventually, hosted, refusal
from tests.frontends.api.serving import serving

pytestmark = pytest.mark.anyio

CLUMSY = Path(__file__).with_name("clumsy.py")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    store = tmp_path_factory.mktemp("clumsy") / "tables.sqlite"
    with serving(store, CLUMSY, "--limit", "stuck_seconds=2") as server:
        yield server


async def test_a_bot_from_a_file_thinks_in_another_process_and_keeps_its_memory(server):
    async with Api(server.url) as api:
        table = await api.table("clumsy", ["teller", None])
        await table.until(lambda state: state["active_seats"] == [1])
        await table.play(1, "do nothing")
        await table.until(lambda state: state["view"]["steps"] == 3)
    assert f"turn 2 under process {server.process.pid}" in server.log


async def test_bots_that_hang_spin_or_exit_stop_only_their_own_tables(server):
    async with Api(server.url) as api:
        broken = [await api.table("clumsy", [b, None]) for b in ("hang", "spin", "exit", "die")]
        sound = await api.table("clumsy", ["nothing", None])
        assert (await sound.until(lambda state: state["view"]["steps"]))["problem"] is None
        for table in broken:
            assert (await table.until(lambda state: state["problem"]))["view"]["steps"] == 0
            await table.post("/abandonment", table.maker)
    for words in ("bot spin of clumsy was stopped after 2 seconds", "in spin", "with status 7"):
        assert words in server.log


async def test_rules_that_hang_spin_or_exit_are_refused_and_logged(server):
    async with Api(server.url) as api:
        mistakes = ("exit", "hang", "spin")
        tables = [await api.table("clumsy") for _ in mistakes]
        plays = (table.play(0, f"do {what}") for table, what in zip(tables, mistakes, strict=True))
        assert set(map(refusal, await asyncio.gather(*plays))) == {(503, "plugin-error")}
        for table in tables:
            assert (await table.play(0, "do nothing")).is_success
    assert "the game clumsy called sys.exit" in server.log
    assert "Interrupting the game clumsy" in server.log
    assert "time.sleep(3600)" in server.log


async def test_a_rule_that_cannot_be_stopped_fails_the_health_check(monkeypatch):
    game, free = GAMES[0], threading.Event()
    async with hosted(games=[game]) as api:
        monkeypatch.setitem(rules._slow_until, game, float("inf"))
        stuck = asyncio.create_task(rules.run_rules(game, free.wait, 0.1))

        async def health_is(status):
            return (await api.get("/health")).status_code == status

        await eventually(lambda: health_is(503))
        with pytest.raises(pk.PluginError, match="the game turns did not answer"):
            await stuck
        free.set()
        await eventually(lambda: health_is(200))


async def test_a_slow_rule_is_begun_again_in_a_thread_and_counts(monkeypatch):
    monkeypatch.setattr(rules, "_ON_THE_LOOP", 0.1)
    monkeypatch.setattr(rules, "_slow_until", {})
    loop = threading.get_ident()

    def slow_on_the_loop():
        while threading.get_ident() == loop:
            pass
        time.sleep(0.1)
        return "done"

    assert await rules.run_rules(GAMES[0], slow_on_the_loop, 60) == "done"
    assert await rules.run_rules(GAMES[0], threading.get_ident, 60) != loop


def test_an_import_is_never_left_half_done(tmp_path, monkeypatch):
    (tmp_path / "slow_to_import.py").write_text("import time\ntime.sleep(0.5)\nwhole = True")
    monkeypatch.syspath_prepend(tmp_path)
    assert watched("a game", lambda: import_module("slow_to_import"), 0.3).whole


async def test_the_servers_own_stall_does_not_make_a_play_late():
    async with hosted({"late_seconds": 1}) as api:
        table = await api.table("hivemind", options=DEAL)
        async with table.player(0) as player:
            await table.start()
            play = asyncio.create_task(player.play("play W1"))
            await asyncio.sleep(0)  # it is sent, and not yet read
            time.sleep(1.2)
            await play
            assert player.state["view"]["table"]["stack"] == ["W1"]


async def test_ctrl_c_ends_a_server_and_its_spinning_bot(tmp_path, monkeypatch):
    monkeypatch.setenv("CLUMSY_NOTE", str(note := tmp_path / "spinning"))
    with serving(tmp_path / "tables.sqlite", CLUMSY, "--limit", "stuck_seconds=600") as server:
        async with Api(server.url) as api:
            await api.table("clumsy", ["spin", None])
        bot = int(await eventually(lambda: note.exists() and note.read_text()))
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 0
        assert not psutil.pid_exists(bot)


async def test_a_hosts_own_game_is_played_by_a_bot_in_a_thread():
    async with hosted(games=[tic_tac_toe.game]) as api:
        table = await api.table(tic_tac_toe.game.name)
        hint = (await table.get("/hint", 0)).json()["action"]
        assert (await table.play(0, hint)).is_success
        assert api.app._service.cache.bots._in_threads == {(tic_tac_toe.game, "default")}


@pytest.mark.parametrize("name", [n for n, game in pk.games().items() if not game.timing.real_time])
async def test_every_bundled_bot_of_turns_goes_to_another_process_and_back(name):
    match, bot = pk.new_match(name, seed=1), pk.new_bot(iterations=1)
    seat, packed = match.active_seats[0], pickle.dumps((match, bot))
    answer = await processes.ask(Question(Code.of(match.game), packed, seat, 60))
    assert answer.action == str(bot.choose(match.view(seat)))
    assert pickle.loads(answer.bot).random.getstate() == bot.random.getstate()


async def test_a_file_that_has_been_edited_is_not_played_by_other_rules(tmp_path, monkeypatch):
    monkeypatch.setattr(pk.installed(), "bots", pk.installed().bots)
    (file := tmp_path / "edited.py").write_text(CLUMSY.read_text())
    match = pk.new_match(pk.load_game(file))
    question = Question(Code.of(match.game), pickle.dumps((match, pk.new_bot("nothing"))), 0, 60)
    os.utime(file, (1, 1))
    assert await processes.ask(question) is None
