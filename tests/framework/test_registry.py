import json
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

import pyramidkit as pk
from tests.framework.games import draws, sides
from tests.framework.small import game_of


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


def test_a_hook_that_is_not_marked_is_reported():
    registry = pk.Registry([("plain", lambda: SimpleNamespace(pyramidkit_games=lambda: [sides]))])
    assert list(map(str, registry.failures)) == [
        "plain: its pyramidkit_games is not a hook yet; put @pk.hookimpl above it"
    ]


def apps(*items, **options):
    return lambda: SimpleNamespace(pyramidkit_web_apps=pk.hookimpl(**options)(lambda: items))


def test_tryfirst_and_trylast_do_as_pluggy_says():
    plugins = [apps("last", trylast=True), apps("one"), apps("two"), apps("first", tryfirst=True)]
    registry = pk.Registry((str(n), each) for n, each in enumerate(plugins))
    assert registry.web_apps == ["first", "one", "two", "last"]


@pytest.mark.parametrize("style", ["wrapper", "hookwrapper"])
def test_a_wrapper_changes_the_answers_and_one_that_fails_spoils_nothing(style):
    def keeps_only_sides():
        answers = yield
        if style == "hookwrapper":
            return answers.force_result([[sides]])
        return [[game for game in answer if game is sides] for answer in answers]

    def fails_late():
        yield
        raise KeyError("late")

    def wrapping(function):
        return lambda: SimpleNamespace(pyramidkit_games=pk.hookimpl(**{style: True})(function))

    plugins = [("games", offering(draws, sides)), ("bad", wrapping(fails_late))]
    assert list(pk.Registry(plugins).games) == ["draws", "sides"]
    registry = pk.Registry([*plugins, ("filter", wrapping(keeps_only_sides))])
    assert list(registry.games) == ["sides"]
    assert list(map(str, registry.failures)) == ["bad: KeyError: 'late'"]


FIRST_RELEASE = {"hivemind", "homeworlds", "icetowers", "martian-chess", "pyramaze", "treehouse"}


@pytest.mark.parametrize("name", pk.games())
def test_a_game_that_we_bundle_later_leaves_anothers_its_name_and_records(name):
    class Table(pk.Table):
        pass

    theirs = game_of(Table)
    theirs.name = name
    ours = sys.modules[pk.games()[name].table_class.__module__.partition(".")[0]]
    registry = pk.Registry([("pyramidkit", lambda: ours), ("theirs", offering(theirs))])
    assert (registry.game(name) is theirs) == (name not in FIRST_RELEASE)
    if name not in FIRST_RELEASE:
        assert list(registry.bots) == []
