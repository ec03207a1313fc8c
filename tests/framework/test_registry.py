import json
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

import pyramidkit as pk
from tests.framework.games import draws, sides


def offering(*games, hook="pyramidkit_games"):
    return lambda: SimpleNamespace(**{hook: pk.hookimpl(lambda: games)})


def raising():
    return SimpleNamespace(pyramidkit_games=pk.hookimpl(lambda: 1 / 0))


@pytest.mark.parametrize(
    ("load", "reason"),
    [
        (lambda: __import__("no_such_module"), "No module named"),
        (lambda: sys.exit(3), "SystemExit"),
        (raising, "ZeroDivisionError"),
        (offering(sides, hook="pyramidkit_gamez"), "unknown hook 'pyramidkit_gamez'"),
        (offering("sides"), "not a Game"),
        (offering(pk.Game("empty")), "it has no table"),
        (offering(draws), "'draws' clashes with the one from first"),
    ],
)
def test_a_bad_plugin_is_reported_and_spoils_nothing(load, reason):
    registry = pk.Registry([("first", offering(draws)), ("bad", load), ("last", offering(sides))])
    assert dict(registry.games) == {"draws": draws, "sides": sides}
    ((package, said),) = [(each.package, each.reason) for each in registry.failures]
    assert package == "bad"
    assert reason in said


def test_all_our_own_plugins_load():
    assert pk.installed().failures == ()


def test_installed_packages_that_break_or_clash_are_named(tmp_path):
    sources = {
        "a_broken": "raise ImportError('needs frobnicate')",
        "a_clashing": "from pyramidkit_pyramaze import pyramidkit_games",
    }
    for name, source in sources.items():
        (tmp_path / f"{name}.py").write_text(source)
        (info := tmp_path / f"{name}-1.0.dist-info").mkdir()
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text(f"[pyramidkit]\npyramaze = {name}\n")
    code = """
import json, pyramidkit as pk
print(json.dumps([pk.new_match("pyramaze").active_seats, *map(str, pk.installed().failures)]))
"""
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    seats, broken, clash = json.loads(
        subprocess.check_output([sys.executable, "-c", code], env=environment)
    )
    assert seats == [0]
    assert broken == "a_broken (a_broken): ImportError: needs frobnicate"
    assert clash.startswith("a_clashing")
    assert "from pyramidkit (pyramidkit_pyramaze)" in clash
