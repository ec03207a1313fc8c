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
    name: str | None


class Keyring(ExitStack):
    """The keys to one table. One that is in use is locked, so each terminal gets its own seat."""

    def __init__(self, table_id: str) -> None:
        super().__init__()
        self._folder = user_state_path("pyramidkit") / "seats"
        self._stem = hashlib.sha256(table_id.encode(errors="replace")).hexdigest()[:24]

    def idle(self, seat: int | None, name: str | None) -> Iterator[Key]:
        """The keys, for this seat and name if given, that no other terminal is using.

        Each one that is yielded is locked until the keyring is closed.
        """
        for path in sorted(self._folder.glob(f"{self._stem}-*.json")):
            try:
                key = Key(**json.loads(path.read_text("utf-8")))
                if seat not in (None, key.seat) or name not in (None, key.name):
                    continue
                self.enter_context(FileLock(path.with_suffix(".lock"), blocking=False))
            except (OSError, ValueError, TypeError):  # in use, or damaged
                continue
            yield key

    def add(self, key: Key) -> None:
        """Keep a key, and lock it. Raises OSError if that cannot be done."""
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        path = self._path(key)
        self.enter_context(FileLock(path.with_suffix(".lock"), blocking=False))
        with open(
            os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w", encoding="utf-8"
        ) as file:
            json.dump(key._asdict(), file)

    def drop(self, key: Key) -> None:
        with suppress(OSError):
            self._path(key).unlink()

    def _path(self, key: Key) -> Path:
        digest = hashlib.sha256(key.token.encode()).hexdigest()[:8]
        return self._folder / f"{self._stem}-{key.seat}-{digest}.json"
