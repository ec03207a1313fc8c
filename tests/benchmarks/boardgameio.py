"""Running the boardgame.io peers, for the two benchmarks of the server."""

import os
import shutil
import subprocess
from pathlib import Path

INSTALL = """\
boardgame.io was not found, so there is nothing to compare with. With Node 20 or later:
    npm install --prefix DIRECTORY boardgame.io@0.50.2 node-persist@4.0.4
    export NODE_PATH=DIRECTORY/node_modules"""


def is_installed():
    probe = ["node", "-e", "require.resolve('boardgame.io/server')"]
    return bool(shutil.which("node")) and not subprocess.run(probe, capture_output=True).returncode


def run(script, *arguments):
    """The lines that a peer's script prints."""
    command = ["node", Path(__file__).with_name("peers") / script, *arguments]
    environment = os.environ | {"NODE_ENV": "production"}
    done = subprocess.run(
        command, env=environment, stdout=subprocess.PIPE, text=True, check=True, timeout=60
    )
    return done.stdout.splitlines()
