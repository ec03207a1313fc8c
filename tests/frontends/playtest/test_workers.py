import json
import os
import pickle
import re
import signal
import socket
import subprocess
import sys
import time

import attrs
import pytest

from pyramidkit_playtest import _spreading
from pyramidkit_playtest._plan import Draft, Plan
from pyramidkit_playtest._playing import play_batch
from tests.extras import need, run_without
from tests.frontends.playtest.playtesting import DRAFT, playtest, report

COMMAND = [sys.executable, "-m", "pyramidkit", "playtest", DRAFT, "--seats=random", "--json"]
DICE = "--matches 12 --seats mcts,random --iterations 2 --compare move_limit=6,12"


def faulty(folder):
    return DRAFT, "--matches 300 --compare fault=none,apply,listing --crashes", folder


def test_a_seed_gives_one_report_for_any_number_of_workers(tmp_path):
    alone = report("treehouse", DICE)
    assert report("treehouse", f"{DICE} --workers 2") == alone
    assert report("treehouse", f"{DICE} --seed 2")["actions"] != alone["actions"]
    alone = report(*faulty(tmp_path), status=1)
    assert report(*faulty(tmp_path), "--workers", 3, status=1) == alone


# No match gets going on one worker until the other has begun one too.
MEETING = """
import contextlib, pathlib, time
import distributed
import pyramidkit as pk

game = pk.Game("meeting")
folder = pathlib.Path(FOLDER)

@game.table
class Table(pk.Table):
    def setup(self, chance):
        with contextlib.suppress(ValueError):  # raised outside a worker
            (folder / f"{distributed.get_worker().name}.here").touch()
            while len([*folder.glob("*.here")]) < 2 and time.time() < DEADLINE:
                time.sleep(0.01)

game.passing()
game.move_limit(2)
"""


def test_a_seed_gives_the_same_report_on_dask(tmp_path):
    cluster = need("distributed").LocalCluster(
        n_workers=2,
        threads_per_worker=2,
        processes=False,
        protocol="tcp",
        host="127.0.0.1",
        scheduler_port=0,
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
        worker_dashboard_address=None,
        local_directory=str(tmp_path),
    )
    with cluster:
        on_dask = f"--dask {cluster.scheduler_address}"
        assert report("treehouse", f"{DICE} {on_dask}") == report("treehouse", DICE)
        game, flags, folder = faulty(tmp_path)
        alone = report(game, flags, folder, status=1)
        assert report(game, f"{on_dask} {flags}", folder, status=1) == alone
        given = f"FOLDER, DEADLINE = {str(tmp_path)!r}, {time.time() + 60}"
        (meeting := tmp_path / "meeting.py").write_text(given + MEETING, "utf-8")
        report(str(meeting), f"--seats random,random --matches 40 {on_dask}")
        assert {path.stem for path in tmp_path.glob("*.here")} == set(map(str, cluster.workers))


def test_a_draft_plays_where_its_file_is_not():
    draft = attrs.evolve(Draft.at(DRAFT), path=r"C:\Users\Ann\count_up.py")
    plan = Plan(draft, ("random", "random"), 1, 100, 1, {"goal": 1}, ({},))
    assert not re.search(b"PosixPath|WindowsPath", pickle.dumps(Draft.at(DRAFT)))
    assert play_batch(plan, range(5)).tallies[0].wins == {0: 5}


def test_a_scheduler_that_is_not_there_is_named(monkeypatch):
    need("distributed")
    monkeypatch.setattr(_spreading, "_SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        result = playtest(DRAFT, f"--dask 127.0.0.1:{closed.getsockname()[1]}")
    assert "cannot reach a Dask scheduler at 127.0.0.1" in result.stderr


def test_without_dask_it_says_what_to_install():
    code = "from pyramidkit.cli import main; main(['playtest', 'treehouse', '--dask', 'x'])"
    assert run_without("distributed", code).stderr.endswith('pip install "pyramidkit[dask]"\n')


def test_what_a_game_prints_stays_out_of_the_report():
    flags = ["--workers=2", "--matches=4", "--option=chatty=true"]
    result = subprocess.run([*COMMAND, *flags], capture_output=True, check=True, timeout=300)
    assert json.loads(result.stdout)["matches"] == 4


def test_a_worker_that_dies_is_reported():
    result = playtest(DRAFT, "--workers 2 --option fault=die --json")
    assert (result.exit_code, json.loads(result.stdout)["interrupted"]) == (1, True)
    assert "a worker failed" in result.stderr


def test_a_rule_that_never_returns_is_given_up_on(tmp_path):
    flags = f"--workers 2 --matches 1000 --patience 0.1 --option stall={tmp_path / 'stalled'}"
    result = playtest(DRAFT, flags)
    assert result.exit_code == 1
    assert "no match has ended within --patience 0.1" in result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="it needs process groups")
@pytest.mark.parametrize("workers", [1, 2])
def test_ctrl_c_reports_what_is_done_without_waiting_for_the_rest(workers, tmp_path):
    sign = tmp_path / "stalled"
    process = subprocess.Popen(
        [*COMMAND, f"--workers={workers}", "--matches=100000", f"--option=stall={sign}"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        # A test run in the background has Ctrl-C ignored, and would pass that on.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        deadline = time.monotonic() + 300
        while not sign.exists() and process.poll() is None and time.monotonic() < deadline:
            time.sleep(0.02)
        os.killpg(process.pid, signal.SIGINT)  # to all, as a terminal does
        out, errors = process.communicate(timeout=300)  # the workers hold these pipes too
    finally:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
    found = json.loads(out)
    assert (process.returncode, errors, found["interrupted"]) == (130, b"", True)
    assert 0 < found["matches"] == sum(found["wins"]) < 20
