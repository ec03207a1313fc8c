"""Logs: matches as other programs, and people, have written them down."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from ._basics.errors import BadRecord
from ._engine.files import content_of, record_in
from ._plugins.registry import installed

__all__ = ["Log", "read_log"]

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]


@attrs.frozen
class Log:
    """A match, with what a record has no room for."""

    record: dict[str, Any]
    names: Sequence[str] = ()
    """What to call each seat."""
    remarks: Mapping[int, Sequence[str]] = attrs.field(factory=dict)
    """Lines of chat and the like, by how many steps came before them."""


def read_log(path: str | os.PathLike[str]) -> Log:
    """The match in a file: a record, or a log that some plugin has a reader for.

    Raises:
        BadRecord: with the line and the cause, if it cannot be read.
    """
    content = content_of(path)
    try:
        return Log(record_in(content, path))
    except BadRecord as error:
        not_json = error
    lines = _lines(content)
    for reader in installed()._log_readers():
        try:
            log: Log | None = reader(lines)
        except BadRecord as error:
            raise BadRecord(f"{path}, {error}", error.code) from None
        if log is not None:
            return log
    raise BadRecord(f"{not_json}; nor is it a log that an installed game reads")


def _lines(content: bytes) -> list[str]:
    from charset_normalizer import from_bytes

    # Chat may be as messy as it likes.
    text = from_bytes(content, cp_isolation=_ENCODINGS, threshold=100).best() or ""
    return str(text).replace("\r\n", "\n").replace("\r", "\n").split("\n")
