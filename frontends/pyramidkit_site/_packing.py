"""Gathers Python from this environment for a page to run. Nothing is fetched."""

import ast
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from importlib import metadata
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import pyramidkit as pk

_COMPILED = (".so", ".pyd", ".dylib", ".dll")
_NOT_IN_A_BROWSER = {
    *("curses", "dbm", "fcntl", "grp", "multiprocessing", "pwd", "readline", "resource"),
    *("socket", "subprocess", "syslog", "termios", "tkinter", "turtle", "winreg"),
}
_LEFT_OUT = re.compile(r"\..*|__pycache__|tests?|conftest\.py|test_.*\.py|.*\.py[ci]")
_LICENSE = re.compile(r"(?i)\.dist-info/(licen[cs]e|copying|notice|authors)")


class CannotRun(pk.PluginError):
    """Some code needs what a browser does not have."""


class Pack:
    """Files by their names on Python's path. What ``base`` holds is not packed again."""

    def __init__(self, base: "Pack | None" = None) -> None:
        self.files: dict[str, bytes] = {}
        self._modules: set[str] = set(base._modules) if base else set()
        self._libraries: set[str] = set(base._libraries) if base else set()

    def add_module(self, name: str, *, follow: bool = True) -> None:
        """A top-level package with its data, or a module; and whatever that imports."""
        if name in self._modules:
            return
        self._modules.add(name)
        for inside, path in _files_of(name):
            self.add_file(inside, path, follow=follow)

    def add_file(self, name: str, path: Path, *, follow: bool = True) -> None:
        if path.suffix in _COMPILED:
            raise CannotRun(f"{path} is compiled code")
        self.files[name] = path.read_bytes()
        if follow and path.suffix == ".py":
            for line, module in _imports(_parsed(path)):
                try:
                    self._add_import(module)
                except CannotRun as error:
                    raise CannotRun(f"{path}:{line} imports {module}, and {error}") from None

    def add_library(self, library: metadata.Distribution) -> None:
        """An installed distribution, with its license, and those that it requires."""
        if (name := library.name) in self._libraries:
            return
        self._libraries.add(name)
        for file in library.files or ():
            top, inside = file.parts[0], file.as_posix()
            if file.suffix in _COMPILED:
                raise CannotRun(f"{name} holds compiled code")
            if top.endswith(".dist-info"):  # of which the rest may name this machine's paths
                is_wanted = file.name == "METADATA" or bool(_LICENSE.search(inside))
            else:
                is_wanted = top != ".." and file.suffix not in (".pyc", ".pyi", ".pth")
            if is_wanted:
                self.files[inside] = file.read_binary()
        for requirement in library.requires or ():
            if not re.search(r"\bextra\b", requirement.partition(";")[2]):
                with suppress(metadata.PackageNotFoundError):  # it is for another platform
                    self.add_library(metadata.distribution(re.split(r"[^\w.-]", requirement)[0]))

    def add_licenses(self, plugin: metadata.Distribution) -> None:
        for file in plugin.files or ():
            if _LICENSE.search(file.as_posix()):
                self.files[f"licenses/{plugin.name}/{file.name}"] = file.read_binary()

    def _add_import(self, name: str) -> None:
        if name in _NOT_IN_A_BROWSER:
            raise CannotRun("a browser does not have that")
        if name in self._modules or name in sys.stdlib_module_names:
            return
        if library := _library_of(name):
            self.add_library(library)
        else:
            self.add_module(name)


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same files always give the same bytes."""
    with ZipFile(data := BytesIO(), "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(name), files[name], ZIP_DEFLATED)
    return data.getvalue()


def _files_of(module: str) -> Iterator[tuple[str, Path]]:
    if (spec := find_spec(module)) is None:
        raise CannotRun(f"{module} is not installed")
    if spec.submodule_search_locations is None:
        yield (path := Path(str(spec.origin))).name, path
    for folder in map(Path, spec.submodule_search_locations or ()):
        for path in sorted(folder.rglob("*")):
            inside = path.relative_to(folder)
            if path.is_file() and not any(map(_LEFT_OUT.fullmatch, inside.parts)):
                yield f"{module}/{inside.as_posix()}", path


def _parsed(path: Path) -> ast.AST:
    try:
        return ast.parse(path.read_bytes())
    except SyntaxError as error:
        raise CannotRun(f"{path}:{error.lineno}: {error.msg}") from None


def _imports(node: ast.AST) -> Iterator[tuple[int, str]]:
    """Each with its line; but not those that the code can do without."""
    children = list(ast.iter_child_nodes(node))
    match node:
        case ast.Import():
            yield from ((node.lineno, each.name.partition(".")[0]) for each in node.names)
        case ast.ImportFrom(level=0, module=str(module)):
            yield node.lineno, module.partition(".")[0]
        case ast.If() if re.search("TYPE_CHECKING|__main__", ast.unparse(node.test)):
            children = [*node.orelse]
        case ast.Try() if any(map(_catches_import_errors, node.handlers)):
            children = [*node.handlers, *node.finalbody]
    for child in children:
        yield from _imports(child)


def _catches_import_errors(handler: ast.ExceptHandler) -> bool:
    caught = ast.unparse(handler.type) if handler.type else ""
    return "ImportError" in caught or "ModuleNotFoundError" in caught


def _library_of(module: str) -> metadata.Distribution | None:
    """The distribution that installed a module's files; none if it is a game's, or editable."""
    for name in () if module.startswith("pyramidkit") else _owners().get(module, ()):
        library = metadata.distribution(name)
        if any(
            file.parts[0].partition(".")[0] == module and file.suffix in (".py", *_COMPILED)
            for file in library.files or ()
        ):
            return library
    return None


@cache
def _owners() -> Mapping[str, list[str]]:
    return metadata.packages_distributions()
