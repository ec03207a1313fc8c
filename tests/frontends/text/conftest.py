import os
import subprocess
import sys
import time

import pexpect
import pyte
import pytest
from click.testing import CliRunner

from pyramidkit.cli import main

PATIENCE = 60
SIDEBAR = 55  # the column in which it begins


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has a folder, a place for what is remembered, and an ordinary terminal."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("PROMPT_TOOLKIT_NO_CPR", "1")
    for name in "NO_COLOR", "FORCE_COLOR", "COLUMNS", "LINES", "PYTHONIOENCODING":
        monkeypatch.delenv(name, raising=False)
    return tmp_path


@pytest.fixture
def command():
    """Runs ``pyramidkit`` in this process, with some lines as its input."""

    def run(arguments, *lines):
        words = arguments.split() if isinstance(arguments, str) else arguments
        text = "".join(f"{line}\n" for line in lines)
        return CliRunner().invoke(main, words, input=text, catch_exceptions=False)

    return run


@pytest.fixture
def process():
    """Runs ``pyramidkit`` in a process of its own, with bytes as its input."""

    def run(*arguments, input=b"", **environment):
        line = [sys.executable, "-m", "pyramidkit", *arguments]
        env = os.environ | environment
        return subprocess.run(line, input=input, env=env, capture_output=True, timeout=PATIENCE)

    return run


class Console:
    """``pyramidkit`` in a terminal of 80 by 24."""

    def __init__(self, arguments, environment):
        self.screen = pyte.Screen(80, 24)
        self.stream = pyte.ByteStream(self.screen)
        self.raw = b""
        self.child = pexpect.spawn(
            sys.executable,
            ["-m", "pyramidkit", *arguments],
            env=os.environ | environment,
            dimensions=(24, 80),
        )
        self.child.delaybeforesend = None

    @property
    def text(self):
        """The screen, and then its sidebar as one line, as sentences wrap there."""
        sidebar = " ".join(word for line in self.screen.display for word in line[SIDEBAR:].split())
        return "\n".join([*self.screen.display, sidebar])

    def press(self, keys):
        self.child.send(keys)

    def enter(self, line=""):
        self.child.send(line + "\r")

    def resign(self):
        self.enter("resign")
        self.sees("You lose this match")
        self.enter()

    def click(self, text, nth=0):
        """Click on the nth place where the screen shows a text."""
        lines = enumerate(self.screen.display, 1)
        row, line = [(row, line) for row, line in lines if text in line][nth]
        column = line.index(text) + 1
        self.press(f"\x1b[<0;{column};{row}M\x1b[<0;{column};{row}m")

    def sees(self, *texts, but_not=()):
        deadline = time.monotonic() + PATIENCE
        while not all(t in self.text for t in texts) or any(t in self.text for t in but_not):
            assert self.read(deadline), f"waiting for {texts} without {but_not}:\n{self.text}"

    def ends(self):
        """The exit status, once the terminal has been left as it was found."""
        deadline = time.monotonic() + PATIENCE
        while self.read(deadline):
            pass
        assert time.monotonic() < deadline, self.text
        self.child.wait()
        assert b"Traceback" not in self.raw
        for mode in b"1049", b"1000":  # the second screen, and the mouse
            assert self.raw.rfind(b"\x1b[?%sh" % mode) <= self.raw.rfind(b"\x1b[?%sl" % mode)
        return self.child.exitstatus

    def read(self, deadline):
        try:
            data = self.child.read_nonblocking(65536, max(deadline - time.monotonic(), 0))
        except (pexpect.EOF, pexpect.TIMEOUT):
            return False
        self.raw += data
        self.stream.feed(data)
        return True


@pytest.fixture
def console():
    consoles = []

    def start(arguments, **environment):
        words = arguments.split() if isinstance(arguments, str) else arguments
        consoles.append(Console(words, environment))
        return consoles[-1]

    yield start
    for each in consoles:
        each.child.close(force=True)
