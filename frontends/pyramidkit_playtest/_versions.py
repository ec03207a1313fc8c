"""Tells whether another machine has the same code, so that its matches may be counted."""

import ast
import hashlib
import sys
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path

import pyramidkit as pk

from ._plan import Draft, Plan

Versions = Mapping[str, str | None]
"""A digest of the Python files of each of some packages."""


def versions_for(plan: Plan) -> Versions:
    """Of all the packages whose code the figures depend on."""
    game, registry = plan.loaded()
    names = {*plan.seats, "default"}  # which the levels stand on
    modules = {"pyramidkit", __name__, game.table_class.__module__}
    for make in (registry.bot(name, game.name).make for name in names):
        modules |= {make.__module__, type(make(0, None, 1)).__module__}
    if isinstance(plan.source, Draft):  # which is itself sent along
        modules = {name for name in modules if not name.startswith("_pyramidkit_draft_")}
        modules |= set(filter(_is_authors_own, _imports(plan.source)))
    packages = set(map(_package, modules)) - sys.stdlib_module_names
    return {package: _digest(package) for package in sorted(packages)}


@lru_cache(maxsize=8)
def check_versions(versions: tuple[tuple[str, str | None], ...], playtest: str) -> None:
    """Refuse to play with other code than that. A process does this once for each playtest."""
    for point in entry_points(group="pyramidkit"):  # any one game imports them all
        _first_digest(_package(point.module))
    for package, expected in versions:
        if (found := _digest(package)) is None and expected is not None:
            raise pk.BadInput(f"{package} is not installed there")
        if found != expected:
            raise pk.BadInput(f"it has another version of {package}")
        if found != _first_digest(package):
            raise pk.BadInput(f"{package} has changed since the worker loaded it; restart it")


def _package(module: str) -> str:
    return module.partition(".")[0]


def _imports(draft: Draft) -> Iterator[str]:
    for node in ast.walk(ast.parse(draft.source)):
        if isinstance(node, ast.Import):
            yield from (_package(each.name) for each in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield _package(node.module)


def _is_authors_own(package: str) -> bool:
    """Others' libraries differ from one system to the next, and Dask warns of the main ones."""
    if package in sys.stdlib_module_names or not (spec := find_spec(package)):
        return False
    is_library = {"site-packages", "dist-packages"} & set(Path(spec.origin or "").parts)
    return package.startswith("pyramidkit") or not is_library


def _digest(package: str) -> str | None:
    if (spec := find_spec(package)) is None:
        return None
    folders = spec.submodule_search_locations
    files = (
        [f for e in folders for f in Path(e).rglob("*.py")]
        if folders
        else [Path(spec.origin or "")]
    )
    # The same on Windows, where lines end, and paths sort, in another way.
    texts = sorted(file.read_bytes().replace(b"\r\n", b"\n") for file in files if file.is_file())
    return hashlib.sha256(b"\0".join(texts)).hexdigest()


# A worker outlives a playtest, and goes on running what it imported first.
_first_digest = cache(_digest)
