"""The seats that this user has taken at served tables, kept so that they can come back."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock
from platformdirs import user_state_path


class Key(NamedTuple):
    """What lets someone back into a seat."""

    url: str
    seat: int
    token: str


class Keyring(ExitStack):
    """The keys to one table. One that is in use is locked, so each terminal gets its own seat."""

    def __init__(self, table_id: str) -> None:
        super().__init__()
        self._folder = user_state_path("pyramidkit") / "seats"
        self._stem = hashlib.sha256(table_id.encode(errors="replace")).hexdigest()[:24]

    def idle(self) -> Iterator[Key]:
        """The keys that no other terminal is using. The one at which you stop stays yours."""
        for path in sorted(self._folder.glob(f"{self._stem}-*.json")):
            lock = FileLock(path.with_suffix(".lock"), blocking=False)
            try:
                lock.acquire()
                self.callback(lock.release)
                key = Key(**json.loads(path.read_text("utf-8")))
            except (OSError, ValueError, TypeError):  # in use, or damaged
                continue
            yield key
            lock.release()

    def add(self, key: Key) -> None:
        """Keep a key, and lock it. Raises OSError if that cannot be done."""
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        path = self._path(key)
        self.enter_context(FileLock(path.with_suffix(".lock")))
        with open(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600), "w", encoding="utf-8") as file:
            json.dump(key._asdict(), file)

    def drop(self, key: Key) -> None:
        with suppress(OSError):
            self._path(key).unlink()

    def _path(self, key: Key) -> Path:
        digest = hashlib.sha256(key.token.encode()).hexdigest()[:8]
        return self._folder / f"{self._stem}-{key.seat}-{digest}.json"
