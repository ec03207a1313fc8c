"""A fresh virtual environment, made in moments and with no network.

It borrows the libraries of the environment that runs the tests, but nothing of pyramidkit:
that is built and installed by pip, as a user's would be.
"""

import os
import subprocess
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).parents[3]
SCRIPTS = {"pip": "pip", "pytest": "pytest", "sphinx-build": "sphinx"}


class Environment:
    def __init__(self, folder):
        self.folder = folder
        home = folder / ".venv"
        venv.create(home, symlinks=True)
        libraries = Path(sysconfig.get_path("purelib", "venv", {"base": home}))
        for each in Path(sysconfig.get_path("purelib")).iterdir():
            if "pyramidkit" not in each.name and each.suffix != ".pth":
                (libraries / each.name).symlink_to(each)
        for script, module in SCRIPTS.items():
            (home / "bin" / script).write_text(f'#!/bin/sh\nexec python -P -m {module} "$@"\n')
            (home / "bin" / script).chmod(0o755)
        (folder / "pyramidkit").symlink_to(ROOT)
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "PYTEST"))}
        self._variables = inherited | {
            "PATH": os.pathsep.join([str(home / "bin"), os.defpath]),
            "PIP_NO_INDEX": "1",
            "PIP_NO_BUILD_ISOLATION": "0",  # pip reads this one backward: 0 means no isolation
            "PIP_DISABLE_PIP_VERSION_CHECK": "1",
            "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        }

    def run(self, command, typed="", status=0):
        """The output of a shell command in the present folder."""
        done = subprocess.run(
            command,
            shell=True,
            cwd=self.folder,
            env=self._variables,
            input=typed,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=600,
        )
        assert done.returncode == status, f"{command}\n{done.stdout}"
        return done.stdout
