"""The first release's own files, out of the repository's history."""

import io
import subprocess
import tarfile
from pathlib import Path

import pytest

RELEASE = "1e7aa8d"


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    """A folder with the tree of the first release."""
    command = ["git", "-C", Path(__file__).parents[2], "archive", RELEASE]
    try:
        archive = subprocess.run(command, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        pytest.skip(f"this needs git, and a clone whose history has {RELEASE}")
    folder = tmp_path_factory.mktemp("release")
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return folder
