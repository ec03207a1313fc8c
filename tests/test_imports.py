"""Every bundled game is a plugin like anyone's. The other contracts are in pyproject.toml."""

import re
from pathlib import Path

import grimp
import pytest

import pyramidkit as pk

PACKAGES = sorted(
    path.name for path in (Path(__file__).parents[1] / "plugins").glob("pyramidkit_*")
)


def test_every_game_in_the_tree_is_installed():
    modules = {game.table_class.__module__.partition(".")[0] for game in pk.games().values()}
    assert set(PACKAGES) <= modules, "add it to the entry points in pyproject.toml, and reinstall"


@pytest.fixture(scope="module")
def imports():
    return grimp.build_graph(
        "pyramidkit", *PACKAGES, include_external_packages=True, cache_dir=None
    )


@pytest.mark.parametrize("package", PACKAGES)
def test_a_game_imports_only_itself_and_the_cores_public_modules(imports, package):
    own = {package, *imports.find_descendants(package)}
    used = {name for module in own for name in imports.find_modules_directly_imported_by(module)}
    assert "pyramidkit" in used
    assert [name for name in used - own if re.match(r"pyramidkit(_|.*\._)", name)] == []


def test_neither_the_core_nor_a_frontend_imports_a_game():
    root = Path(__file__).parents[1]
    sources = [path for part in ("framework", "frontends") for path in root.glob(f"{part}/**/*.py")]
    pattern = re.compile(rf"\b({'|'.join(PACKAGES)})\b")
    assert [path for path in sources if pattern.search(path.read_text("utf-8"))] == []
