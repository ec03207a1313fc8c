"""A scheduler and workers in processes of their own, on this machine."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

import pyramidkit_treehouse
from pyramidkit_playtest import _spreading
from tests.extras import need
from tests.frontends.playtest.playtesting import DRAFT, playtest, report

distributed = need("distributed")

WORKER = """
import asyncio, sys
from distributed import Worker

async def work():
    async with Worker(sys.argv[1], host="127.0.0.1", nthreads=1, dashboard_address="127.0.0.1:0",
                      dashboard=False, local_directory=sys.argv[2]) as worker:
        print(worker.address, flush=True)
        await worker.finished()

asyncio.run(work())
"""
# The first seat names the winner. With NUMBER at 0, the file has no bot.
WITH_A_BOT = """
import pyramidkit as pk

game = pk.Game("saying")

@game.table
class Table(pk.Table):
    said: int = pk.public(0)

@game.action("say {number}")
class Say(pk.Action):
    number: int = pk.among((1, 2))

    def apply(self, table, seat):
        table.said = self.number

@game.ending("said")
def said(table):
    return pk.win(table.said - 1) if table.said else None

class Sayer(pk.Bot):
    def choose(self, view):
        return Say(NUMBER)

@pk.hookimpl
def pyramidkit_bots():
    return [pk.BotKind("random", Sayer, "saying")] * bool(NUMBER)
"""


class Cluster:
    def __init__(self, stack, folder):
        self.stack, self.folder = stack, folder
        self.local = stack.enter_context(
            distributed.LocalCluster(
                n_workers=0,
                processes=False,
                protocol="tcp",
                host="127.0.0.1",
                scheduler_port=0,
                dashboard_address=None,
                scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
            )
        )
        self.address = self.local.scheduler_address
        self.flag = f"--dask {self.address}"

    def add_worker(self, first=""):
        """Its own folder comes first on its path."""
        command = [sys.executable, "-c", f"import sys\n{first}{WORKER}", self.address, self.folder]
        path = filter(None, [str(self.folder), os.environ.get("PYTHONPATH")])
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(path)}
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment)
        self.stack.enter_context(self.process)
        self.stack.callback(self.process.kill)
        return self.process.stdout.readline().strip()


@pytest.fixture
def cluster(tmp_path):
    with ExitStack() as stack:
        yield Cluster(stack, tmp_path)


def refusal(game, flags):
    result = playtest(game, flags)
    assert (result.exit_code, result.stdout) == (1, "")
    return result.stderr


def test_each_playtest_has_the_bots_of_its_own_file(cluster, tmp_path):
    def wins(number, flag=cluster.flag):
        (path := tmp_path / "saying.py").write_text(WITH_A_BOT.replace("NUMBER", number), "utf-8")
        os.utime(path, (0, 0))  # as for edits within one second
        return report(str(path), f"--matches 20 {flag}")["wins"]

    cluster.add_worker()
    assert [wins(number) for number in "121"] == [[20, 0], [0, 20], [20, 0]]
    at_random = wins("0")
    assert 0 not in at_random
    assert wins("0", "") == at_random


def test_a_worker_with_another_version_is_refused_until_it_is_restarted(cluster, tmp_path):
    original = Path(pyramidkit_treehouse.__file__).parent
    copy = shutil.copytree(original, tmp_path / original.name)
    with (copy / "game.py").open("a") as file:
        file.write("game.version = 2\n")
    where = f"Error: the Dask worker at {cluster.add_worker()} cannot play: "
    other = "it has another version of pyramidkit_treehouse\n"
    assert refusal("treehouse", cluster.flag) == where + other
    shutil.copy(original / "game.py", copy)
    assert refusal("treehouse", cluster.flag).endswith("loaded it; restart it\n")
    assert report(DRAFT, f"--matches 3 {cluster.flag}")["matches"] == 3


@pytest.mark.parametrize("hidden", ["pyramidkit", "pyramidkit_treehouse"])
def test_a_worker_that_lacks_a_package_is_named(cluster, hidden):
    worker = cluster.add_worker(f"sys.modules[{hidden!r}] = None")
    message = f"Error: the Dask worker at {worker} cannot play: {hidden} is not installed there\n"
    assert refusal("treehouse", cluster.flag) == message


def once_under_way(monkeypatch, do):
    """Have something happen after the first batch."""
    spread = _spreading.spread

    def spreading(*arguments):
        batches = spread(*arguments)
        yield next(batches)
        do()
        yield from batches

    monkeypatch.setattr("pyramidkit_playtest._running.spread", spreading)


@pytest.mark.parametrize("mishap", ["workers leave", "scheduler dies", "a stranger joins"])
def test_a_playtest_that_loses_its_cluster_says_so_and_reports(cluster, monkeypatch, mishap):
    def happen():
        if mishap == "scheduler dies":
            cluster.local.close()
        elif mishap == "workers leave":
            monkeypatch.setattr("pyramidkit_playtest._cluster.time", Hurried())
            cluster.process.kill()
        else:
            cluster.add_worker("sys.modules['pyramidkit'] = None")

    cluster.add_worker()
    once_under_way(monkeypatch, happen)
    result = playtest(DRAFT, f"--json --matches 1000000000 {cluster.flag}")
    found = json.loads(result.stdout)
    assert (result.exit_code, found["interrupted"]) == (1, True)
    assert found["matches"] == sum(found["wins"]) > 0
    assert {
        "workers leave": f"scheduler at {cluster.address} has had no worker for 20 seconds",
        "scheduler dies": f"lost the Dask scheduler at {cluster.address}",
        "a stranger joins": "cannot play: pyramidkit is not installed there",
    }[mishap] in result.stderr.splitlines()[-1]


class Hurried:
    """A clock that is ten seconds further on at each look."""

    def __init__(self):
        self.now = time.monotonic()

    def monotonic(self):
        self.now += 10
        return self.now
