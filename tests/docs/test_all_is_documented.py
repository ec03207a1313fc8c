"""Fails when a public name, a hook, a command, an option or an action lacks documentation."""

import doctest
import inspect
import re
from pathlib import Path

import click
import pytest

import pyramidkit as pk
from pyramidkit._plugins import hooks

pytest.importorskip("sphinx")
from docs._ext.api_reference import exports, is_defined, public_modules

DOCS = Path(__file__).parents[2] / "docs"
REFERENCE = "".join(page.read_text("utf-8") for page in DOCS.glob("reference/*.md"))


def undocumented(name, value):
    """A class needs its own docstring; a method may inherit one."""
    if not (value.__doc__ or "").strip():
        yield name
    if inspect.isclass(value):
        for key, member in inspect.getmembers_static(value):
            function = getattr(member, "fget", None) or getattr(member, "func", None)
            function = function or getattr(member, "__func__", member)
            ours = inspect.isfunction(function) and "pyramidkit" in str(function.__module__)
            if ours and key[0] != "_" and not inspect.getdoc(function):
                yield f"{name}.{key}"


def test_a_missing_docstring_is_found():
    class Bare(pk.Row):
        def add(self, *pieces): ...

        def shake(self): ...

    Bare.shake.__module__ = "pyramidkit"
    assert list(undocumented("Bare", Bare)) == ["Bare", "Bare.shake"]


def test_the_public_modules_are_found():
    assert {"pyramidkit", "pyramidkit.scene", "pyramidkit_api.client"} <= set(public_modules())


@pytest.mark.parametrize("module", list(public_modules()))
def test_every_public_name_has_a_docstring(module):
    defined = {name: value for name, value in exports(module).items() if is_defined(value)}
    assert [gap for each in defined.items() for gap in undocumented(*each)] == []


@pytest.mark.parametrize("module", list(public_modules()))
def test_the_examples_in_the_reference_hold(module):
    runner, report = doctest.DocTestRunner(), []
    for name, value in exports(module).items():
        for example in doctest.DocTestFinder().find(value, name) if is_defined(value) else ():
            runner.run(example, out=report.append)
    assert not report, "".join(report)


def test_the_reference_covers_the_whole_core():
    listed = " ".join(re.findall(r"api-core::(.*)", REFERENCE)).split()
    packages = tuple(f"pyramidkit.{package}" for package in listed)
    defined = [value for value in exports("pyramidkit").values() if is_defined(value)]
    assert [value for value in defined if not value.__module__.startswith(packages)] == []


@pytest.mark.parametrize("hook", [name for name in vars(hooks) if name.startswith("pyramidkit_")])
def test_every_hook_is_in_the_reference(hook):
    assert getattr(hooks, hook).__doc__
    assert f"autofunction:: {hooks.__name__}.{hook}\n" in REFERENCE


@pytest.mark.parametrize("name", sorted(pk.installed().commands))
def test_every_command_and_its_options_have_help(name):
    command = pk.installed().commands[name]
    assert command.help
    options = [each for each in command.params if isinstance(each, click.Option)]
    assert [each.name for each in options if not each.help] == []


@pytest.mark.parametrize("name", pk.games())
def test_every_option_action_and_ending_of_a_game_is_explained(name):
    game = pk.games()[name]
    options = game.options_class.schema()["properties"]
    assert [key for key, schema in options.items() if not schema["description"]] == []
    assert [kind for kind in game.actions if not kind.describe()] == []
    assert [each.reason for each in game.endings if each.describe() == each.reason] == []
    assert game.summary
    assert game.credits


def test_every_example_is_shown_in_the_manual():
    pages = "".join(page.read_text("utf-8") for page in DOCS.glob("*.md"))
    assert [each.name for each in DOCS.glob("examples/*.py") if each.name not in pages] == []
