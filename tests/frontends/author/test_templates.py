"""What ``pyramidkit new`` writes can be installed, played, tested and documented."""

import json

import pytest

import pyramidkit as pk
from tests.extras import need
from tests.frontends.author.environment import ROOT, Environment

GAMES = {"turns": "cover-up", "simultaneous": "high_bid", "real-time": "3-2-1"}
TURNS = ROOT / "frontends/pyramidkit_author/_templates/turns/game.py"


def test_each_template_is_listed_plays_and_passes_its_tests_once_installed(tmp_path):
    for library in ("furo", "hatchling"):
        need(library)
    shell = Environment(tmp_path)
    shell.run("pip install --no-deps ./pyramidkit")
    for template, name in GAMES.items():
        shell.run(f"pyramidkit new {name} --template {template}")
    shell.run("pip install " + " ".join(f"./{name}" for name in GAMES.values()))
    listing = shell.run("pyramidkit games --json")
    for name in GAMES.values():
        assert f'"{name}"' in listing
        shell.run(f"pyramidkit play {name} --seats random,random --seed 1 --record {name}.json")
        assert json.loads((tmp_path / f"{name}.json").read_text())["outcome"]
        assert " passed" in shell.run(f"cd {name} && pytest")
    assert "installed already" in shell.run("cd high_bid && pyramidkit new high-bid", status=1)
    shell.run("cd 3-2-1 && sphinx-build -W docs site")
    assert 'id="hand-empty"' in (tmp_path / "3-2-1/site/index.html").read_text("utf-8")
    shell.run("cd 3-2-1 && pyramidkit site public 3-2-1")
    assert ">Play<" in (tmp_path / "3-2-1/public/games/3-2-1.html").read_text("utf-8")


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_the_turns_template_passes_the_api_test_of_pettingzoo():
    api_test = need("pettingzoo.test").api_test
    import pyramidkit_pettingzoo

    api_test(pyramidkit_pettingzoo.env(pk.load_game(TURNS)), num_cycles=20)


def test_the_turns_template_passes_the_simulation_test_of_openspiel():
    pyspiel = need("pyspiel")
    import pyramidkit_openspiel

    game = pyramidkit_openspiel.load_game(pk.load_game(TURNS))
    pyspiel.random_sim_test(game, num_sims=2, serialize=False, verbose=False)
