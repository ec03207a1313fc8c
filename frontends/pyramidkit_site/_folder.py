"""Writes a folder, and replaces or removes only what it wrote there itself."""

from collections.abc import Iterable, Mapping
from hashlib import sha256
from pathlib import Path

import pyramidkit as pk

# A line for each file that we wrote: the hash of what it held, and its name.
_LIST = ".pyramidkit-site"


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    """Refuses, before anything has changed, if someone else's file is in the way."""
    try:
        _write(folder.resolve(), files)
    except OSError as error:
        raise pk.BadInput(f"cannot write {error.filename or folder}: {error.strerror}") from None


def _write(folder: Path, files: Mapping[str, bytes]) -> None:
    listing = folder / _LIST
    before = set(listing.read_text("utf-8", "replace").splitlines()) if listing.is_file() else set()
    after = {_line(name, data) for name, data in files.items()}
    known = before | after

    def is_ours(name: str) -> bool:
        path = folder / name
        return path.is_file() and _line(name, path.read_bytes()) in known

    for name in (_LIST, *files):
        is_taken = name != _LIST and (folder / name).exists() and not is_ours(name)
        if is_taken or not _is_plain(folder, name):
            raise pk.BadInput(
                f"{folder / name} is in the way: pyramidkit did not write it, or it has been "
                "changed since. Move it away, or choose another folder"
            )
    folder.mkdir(parents=True, exist_ok=True)
    _note(listing, known)  # so that a run that is cut short can be run again
    for name, data in files.items():
        path = folder / name
        if not (path.exists() and path.read_bytes() == data):  # or browsers would load it anew
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
    for name in {line.partition("  ")[2] for line in before} - files.keys():
        if _is_plain(folder, name) and is_ours(name):
            (folder / name).unlink()
    _note(listing, after)


def _is_plain(folder: Path, name: str) -> bool:
    """Whether a name stays inside the folder, with no link and no file on the way."""
    path = folder / name
    is_inside = path.resolve() == path and folder in path.parents
    return is_inside and not any(each.is_file() for each in path.parents)


def _line(name: str, data: bytes) -> str:
    return f"{sha256(data).hexdigest()}  {name}"


def _note(listing: Path, lines: Iterable[str]) -> None:
    listing.write_text("".join(f"{line}\n" for line in sorted(lines)), "utf-8")
