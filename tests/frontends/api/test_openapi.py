"""The OpenAPI document is true."""

import subprocess
import sys

import httpx
import pytest

from tests.frontends.api.serving import serving

CONFIG = """
[parameters]
"path.id" = "{table}"
"path.name" = "hivemind"
"""


@pytest.mark.parametrize("finished", [False, True])
def test_schemathesis_finds_no_fault(tmp_path, finished):
    with (
        serving(tmp_path / "tables.sqlite", "--limit", "bot_seconds=0.01") as server,
        httpx.Client(base_url=f"{server.url}/api", trust_env=False, timeout=60) as api,
    ):
        made = api.post("/tables", json={"game": "pyramaze"}).json()
        seats, maker = f"/tables/{made['id']}/seats", f"Bearer {made['maker_token']}"
        token = api.post(seats, headers={"Authorization": maker}).json()["token"]
        api.post(seats)
        if finished:
            token = made["maker_token"]
            api.post(f"/tables/{made['id']}/abandonment", headers={"Authorization": maker})
        (tmp_path / "schemathesis.toml").write_text(CONFIG.format(table=made["id"]))
        command = [
            sys.executable,
            "-m",
            "schemathesis.cli",
            "run",
            f"{server.url}/api/openapi.json",
        ]
        command += ["--seed=1", "--max-examples=10", "--generation-database=none", "--no-color"]
        command += ["--phases=coverage,fuzzing", "--suppress-health-check=all"]
        command += ["--request-timeout=60", f"--header=Authorization: Bearer {token}"]
        # No schema can say which actions are legal.
        command += ["--checks=all", "--exclude-checks=positive_data_acceptance"]
        # Each run leaves out what would end its own footing: the finished match, or the seat.
        command += ["--exclude-operation-id", "rematch" if finished else "open_seat"]
        run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert run.returncode == 0, run.stdout + run.stderr
        assert "401 Unauthorized" not in run.stdout
        assert "Traceback" not in server.log
