"""A store such as a host site might write, and a PostgreSQL of the tests' own."""

import os
import secrets
import shutil
import signal
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil


class HostStore:
    """Keeps the contract, until a test tells it to fail."""

    def __init__(self):
        self.entries, self.batches, self.gate = {}, [], threading.Event()
        self.full = False
        self.lost_answers = 0
        self.cursed = None  # a table whose entries it refuses
        self._lock = threading.Lock()
        self.gate.set()

    def append(self, entries):
        self.batches.append(len(entries))
        self.gate.wait(60)
        with self._lock:
            if self.full or any(entry.table == self.cursed for entry in entries):
                raise OSError("No space left on device")
            if any(entry.number != len(self.read(entry.table)) for entry in entries):
                raise KeyError("that number is taken")
            for entry in entries:
                self.entries.setdefault(entry.table, []).append(entry)
        if self.lost_answers:
            self.lost_answers -= 1
            raise ConnectionError("the answer was lost")

    def read(self, table):
        return [entry.data for entry in self.entries.get(table, ())]

    def running(self):
        return [table for table, entries in self.entries.items() if entries[-1].running]


def postgres_programs():
    """The folder of PostgreSQL's programs, which Debian keeps off the path; or None."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    return found and Path(found).resolve().parent


class Postgres:
    """Listens only on a socket in a folder of its own."""

    def __init__(self, folder, durable):
        self._folder, self._durable = Path(folder), durable
        # It refuses to run as root.
        self._as = {"user": "nobody", "cwd": folder} if os.geteuid() == 0 else {}
        if self._as:
            shutil.chown(folder, "nobody")
        command = [
            postgres_programs() / "initdb",
            "-N",
            "-Atrust",
            "-Utest",
            "-EUTF8",
            "--no-locale",
        ]
        subprocess.run(
            [*command, self._folder / "data"], check=True, capture_output=True, **self._as
        )
        self._process = None

    def url(self, database):
        return f"postgresql://test@/{database}?host={self._folder}"

    def new_database(self):
        self.run(f"CREATE DATABASE {(name := f'db_{secrets.token_hex(6)}')}")
        return self.url(name)

    def run(self, sql, url=None):
        import psycopg

        with psycopg.connect(url or self.url("postgres"), autocommit=True) as db:
            cursor = db.execute(sql)
            return cursor.fetchall() if cursor.description else None

    def start(self):
        import psycopg

        command = [
            postgres_programs() / "postgres",
            "-D",
            self._folder / "data",
            "-k",
            self._folder,
        ]
        command += ["-h", "", *([] if self._durable else ["-F"])]
        give_up = time.monotonic() + 120
        while True:
            if self._process is None or self._process.poll() is not None:
                with (self._folder / "log").open("a") as log:
                    self._process = subprocess.Popen(command, stdout=log, stderr=log, **self._as)
            with suppress(psycopg.OperationalError):
                return self.run("SELECT 1")
            assert time.monotonic() < give_up, (self._folder / "log").read_text()
            time.sleep(0.05)

    def kill(self):
        """End it and all its backends at once, as a crash would."""
        self._process.send_signal(signal.SIGSTOP)  # so that it starts no more of them
        for backend in psutil.Process(self._process.pid).children():
            with suppress(psutil.NoSuchProcess):
                backend.kill()
        self._process.kill()
        self._process.wait()

    def stop(self):
        self._process.send_signal(signal.SIGQUIT)
        self._process.wait()


@contextmanager
def running_postgres(durable=False):
    # Not under pytest's folder: a socket's path must be short, and open to another user.
    with tempfile.TemporaryDirectory(prefix="pg") as folder:
        postgres = Postgres(folder, durable)
        try:
            postgres.start()
            yield postgres
        finally:
            postgres.stop()
