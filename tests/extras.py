"""For tests that need an extra."""

import importlib
import os
import subprocess
import sys

import pytest


def need(module):
    """The module. Without it the test is skipped, unless all tests have been asked for."""
    if os.environ.get("PYRAMIDKIT_ALL_TESTS") == "1":
        return importlib.import_module(module)
    return pytest.importorskip(module, reason=f"{module} is an extra, and is not installed")


def run_without(module, code):
    """Run Python code in a process to which the module seems not to be installed."""
    command = [sys.executable, "-c", f"import sys; sys.modules[{module!r}] = None\n{code}"]
    return subprocess.run(command, capture_output=True, text=True, timeout=300)
