"""Records in files."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from .._basics.errors import BadRecord, quoted

LARGEST_RECORD = 16 * 2**20


def read_record(path: str | os.PathLike[str]) -> dict[str, Any]:
    """The record in a file of up to 16 MiB: JSON in UTF-8, UTF-16 or UTF-32, with any BOM.

    Raises:
        BadRecord: if the file cannot be read, is too large, or is not JSON.
    """
    return record_in(content_of(path), path)


def content_of(path: str | os.PathLike[str]) -> bytes:
    try:
        with open(path, "rb") as file:
            content = file.read(LARGEST_RECORD + 1)
    except (OSError, ValueError) as error:
        raise BadRecord(f"cannot read {path}: {_cause(error)}", "unreadable-file") from None
    if len(content) > LARGEST_RECORD:
        message = f"{path} is too large: a record has at most {LARGEST_RECORD >> 20} MiB"
        raise BadRecord(message, "record-too-large")
    return content


def record_in(content: bytes, path: str | os.PathLike[str]) -> dict[str, Any]:
    try:
        record = json.loads(content, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        cause = f"{place}: {error.msg}" if error.doc.strip() else "it is empty"
        raise BadRecord(f"{path} is not a record in JSON: {cause}") from None
    except UnicodeDecodeError as error:
        raise BadRecord(f"{path} is not text in UTF-8 or UTF-16: byte {error.start}") from None
    except RecursionError:
        raise BadRecord(f"{path} is not a record: it is nested too deeply") from None
    except ValueError as error:
        raise BadRecord(f"{path} is not a record: {str(error).partition(';')[0]}") from None
    if not isinstance(record, dict):
        raise BadRecord(f"{path} is not a record: it holds a {type(record).__name__}")
    return record


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise ValueError(f"the key {key[:40]!r} is there twice")
        fields[key] = value
    return fields


def write_record(record: Mapping[str, Any], path: str | os.PathLike[str]) -> None:
    """Write a record to a file, all at once: a failure leaves an earlier file as it was.

    Raises:
        BadRecord: if the file cannot be written.
    """
    if not isinstance(record, Mapping):
        raise BadRecord(f"a record is what match.to_record() gives, not {quoted(record)}")
    text = _formatted(record)
    try:
        if len(text) > LARGEST_RECORD:
            raise ValueError(f"a record has at most {LARGEST_RECORD >> 20} MiB")
        target = Path(os.path.realpath(path))
        draft = target.parent / f".{target.name[:50]}.{os.urandom(4).hex()}"
        if target.exists() and not target.is_file():
            raise ValueError("it is not a regular file")
        try:
            with open(draft, "x", encoding="utf-8") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, ValueError) as error:
        raise BadRecord(f"cannot write {path}: {_cause(error)}", "unwritable-file") from None


def _cause(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)


def _formatted(record: Mapping[str, Any]) -> str:
    """JSON with a line for each step, for people and for diffs."""

    def written(value: Any) -> str:
        if isinstance(value, list) and value:
            return "[\n" + ",\n".join(f"    {json.dumps(each)}" for each in value) + "\n  ]"
        return json.dumps(value)

    fields = (f"  {json.dumps(key)}: {written(value)}" for key, value in record.items())
    return "{\n" + ",\n".join(fields) + "\n}\n"
