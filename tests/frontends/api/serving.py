"""A real server on loopback, in a process of its own."""

import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path


class Served:
    def __init__(self, store, arguments, log):
        self.store, self._arguments = store, list(map(str, arguments))
        self._log = log or Path(store).with_suffix(".log")
        self.port = 0
        self.start()

    def start(self):
        """Start it; after a kill, on the port that it had."""
        command = [sys.executable, "-m", "pyramidkit", "serve", "--store", str(self.store)]
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                [*command, "--port", str(self.port), *self._arguments],
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        line = self.process.stdout.readline()
        assert line.startswith("Serving on "), self.log
        self.url = line.split()[-1]
        self.port = int(self.url.rpartition(":")[2])

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    @property
    def log(self):
        return self._log.read_text()


@contextmanager
def serving(store, *arguments, log=None):
    server = Served(store, arguments, log)
    try:
        yield server
    finally:
        server.kill()
