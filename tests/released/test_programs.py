"""What was written against the first release, run as it stands on today's code."""

import importlib.util
import os
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

import pyramidkit as pk
from pyramidkit.testing import check
from tests.docs.test_code_in_the_docs import program, run
from tests.transcripts.telling import lasting
from tests.transcripts.test_transcripts import assert_goes_as_written

GAMES = ["hivemind", "homeworlds", "icetowers", "martian-chess", "pyramaze", "treehouse"]
SKETCHES = sorted(Path(__file__).with_name("sketches").glob("*.py"))
PAGES = ["describing", "secrets-and-chance", "bots", "embedding-python", "records", "testing"]


def registry_of(release, name):
    """A game's package as it was, under a name that does not hide today's."""
    module = f"released_{name.replace('-', '_')}"
    if module not in sys.modules:
        file = release / "plugins" / module.replace("released", "pyramidkit") / "__init__.py"
        spec = importlib.util.spec_from_file_location(module, file)
        sys.modules[module] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules[module])
    return pk.Registry([(name, lambda: sys.modules[module])])


@pytest.mark.parametrize("name", GAMES)
def test_a_released_game_plays_as_it_did_with_its_own_bot(release, name):
    registry = registry_of(release, name)
    assert_goes_as_written(game := registry.game(name))
    match = pk.new_match(game, seed=1)
    bots = {s: pk.new_bot(seed=s, iterations=4, registry=registry) for s in range(match.players)}
    driver = pk.Driver(match, bots)
    assert all(driver.step() for _ in range(4))


def answer(match, seat, text):
    try:
        return str(match.copy().play(seat, text))
    except pk.IllegalAction as error:
        return error.code


@pytest.mark.parametrize("name", GAMES)
def test_a_game_accepts_refuses_and_picks_as_its_released_self(release, name):
    games, random = (registry_of(release, name).game(name), pk.games()[name]), Random(1)
    met = set()
    for seed in range(6):
        players = games[0].players[seed % len(games[0].players)]
        old, new = (pk.new_match(game, players, seed) for game in games)
        while old.active_seats and old.steps < 60:
            seat, action = lasting(old, random)
            choices = [
                [(each.text, each.picks) for each in match.view(seat).scene().choices]
                for match in (old, new)
            ]
            assert choices[1] == choices[0]
            met.update(text for text, _ in random.choices(choices[0], k=20))
            for text in random.choices(sorted(met), k=12):
                assert answer(new, seat, text) == answer(old, seat, text), text
            made = [match.play(seat, str(action)) for match in (old, new)]
            assert tuple(made[1].picks(seat)) == tuple(made[0].picks(seat))
        assert new.to_record() == old.to_record()


@pytest.mark.parametrize("file", SKETCHES, ids=lambda file: file.stem)
def test_a_game_built_on_a_workaround_passes_the_kit(file):
    assert "records" in check(pk.load_game(file), matches=3).passed


@pytest.mark.parametrize("name", ["orchard", "standoff", "tic_tac_toe", "tutorial/step3"])
def test_a_released_example_passes_the_kit(release, name):
    game = pk.load_game(release / "docs" / "examples" / f"{name}.py")
    assert "records" in check(game, matches=3).passed


@pytest.mark.parametrize("page", PAGES)
def test_a_released_page_of_the_manual_runs(release, page, tmp_path):
    (script := tmp_path / "page.py").write_text(program(release / "docs" / f"{page}.md"), "utf-8")
    assert script.read_text("utf-8")
    run(script, cwd=tmp_path)


@pytest.mark.parametrize("name", pk.games())
def test_the_released_reader_of_scenes_reads_todays(release, name):
    """It refuses what it does not know, and the released terminal reads a server's with it."""
    match = pk.new_match(name, seed=1)
    code = "import sys; from pyramidkit.scene import Scene; Scene.from_dict(eval(sys.stdin.read()))"
    done = subprocess.run(
        [sys.executable, "-c", code],
        input=ascii(match.view(match.active_seats[0]).scene().to_dict()),
        env=os.environ | {"PYTHONPATH": str(release / "framework")},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
