"""Every name works in every game, and repeats exactly."""

import inspect
import os
import pickle
import runpy
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import pyramidkit as pk
from pyramidkit._bots import plugin
from tests.benchmarks.opponents import named, results
from tests.framework.bots import games

NAMES = ["default", "easy", "normal", "hard", "mcts", "random"]
BRISK = ["hivemind", "homeworlds", "icetowers", "martian-chess", "pyramaze", "treehouse"]
EXAMPLES = Path(__file__).parents[3] / "docs" / "examples"
STRANGERS = [games.nim, games.wager, games.duel, games.scramble]

OPENINGS = f"""
BRISK = {BRISK}
import pyramidkit as pk
for game in pk.games():
    for name in ("default", "easy", "mcts") if game in BRISK else ("default",):
        match = pk.new_match(game, seed=3)
        seats = range(match.players)
        driver = pk.Driver(match, {{s: pk.new_bot(name, s, iterations=4) for s in seats}})
        while match.steps < (10 if game in BRISK else 4) and driver.step():
            pass
        print(match.to_record())
"""


def python(code, **environment):
    command = [sys.executable, "-c", code]
    return subprocess.check_output(command, env=os.environ | environment, text=True)


def test_hard_is_the_default_when_given_a_budget():
    view = pk.new_match("martian-chess").view(0)
    for seed in range(5):
        hard, default = (pk.new_bot(name, seed, iterations=3) for name in ("hard", "default"))
        assert hard.choose(view) == default.choose(view)


@pytest.mark.parametrize("name", [name for name in NAMES if name != "hard"])
@pytest.mark.parametrize("game", [*BRISK, *STRANGERS], ids=str)
def test_every_bot_plays_to_a_proper_end(game, name):
    match = pk.new_match(game, seed=1)
    bots = {seat: pk.new_bot(name, seat, iterations=3) for seat in range(match.players)}
    pk.Driver(match, bots).run()
    assert match.outcome.reason != "move-limit"


@pytest.mark.parametrize("game", sorted(pk.games().keys() - BRISK))
def test_every_bot_can_open_every_other_game(game):
    """In some, aimless play goes on for a thousand turns. Their own tests play them out."""
    match = pk.new_match(game, seed=1)
    for name in NAMES * 2:
        bots = {seat: pk.new_bot(name, seat, iterations=3) for seat in range(match.players)}
        steps = match.steps
        pk.Driver(match, bots).step()
        assert match.steps > steps or match.outcome


def test_bots_repeat_exactly_in_another_process():
    first, second = (python(OPENINGS, PYTHONHASHSEED=seed) for seed in "12")
    assert first.count("\n") == 2 * len(BRISK) + len(pk.games())
    assert first == second


def test_listing_the_bots_does_not_import_them():
    loaded = python(
        "import sys, pyramidkit as pk; pk.installed().bots; print(*sys.modules)"
    ).split()
    assert "pyramidkit_pyramaze" in loaded
    assert [each for each in loaded if each.endswith((".bots", "._bots.search"))] == []


def test_every_bundled_bot_says_what_it_is():
    assert [kind.name for kind in pk.installed().bots if not kind.about.endswith(".")] == []
    assert pk.installed().bot("default", "pyramaze").about == "A bot made for Pyramaze."
    assert "one second" in pk.installed().bot("fast", "hivemind").about


def test_the_levels_rise():
    easy, normal, hard = (named(name, iterations=30) for name in ("easy", "normal", "hard"))
    assert results("pyramaze", easy, named("random"), 6)["win"] == 6
    assert results("pyramaze", normal, easy, 24)["win"] > 12
    assert results("pyramaze", hard, easy, 24)["win"] > 15


def test_the_levels_stand_on_a_games_own_default_bot():
    class Stayer(pk.Bot):
        def choose(self, view):
            return view.game.read_action("out")

    ours = SimpleNamespace(
        pyramidkit_bots=pk.hookimpl(lambda: [pk.BotKind("default", Stayer, "wager")])
    )
    registry = pk.Registry([("core", lambda: plugin), ("ours", lambda: ours)])
    view = pk.new_match(games.wager).view(0)

    def slips(name):
        bots = (pk.new_bot(name, seed, registry=registry) for seed in range(200))
        return sum(str(bot.choose(view)) != "out" for bot in bots)

    assert 0 == slips("hard") < slips("normal") < slips("easy") < 100


def test_an_edited_copy_of_a_game_gets_the_general_bots(tmp_path):
    copy = tmp_path / "my_towers.py"
    copy.write_text(Path(inspect.getfile(pk.games()["icetowers"].table_class)).read_text("utf-8"))
    tally = results(pk.load_game(copy), named("default", iterations=2), named("random"), 1)
    assert tally.total() == 1


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({"name": "mtcs"}, "mcts"),
        ({"seconds": 0}, "seconds"),
        ({"seconds": float("nan")}, "seconds"),
        ({"iterations": 2.5}, "iterations"),
        ({"seed": "1"}, "seed"),
    ],
)
def test_bad_arguments_are_refused(arguments, complaint):
    with pytest.raises(pk.BadInput, match=complaint):
        pk.new_bot(**arguments)


def test_the_manuals_evaluation_wins(capsys):
    runpy.run_path(str(EXAMPLES / "bots" / "evaluation.py"))
    assert capsys.readouterr().out.count("win") >= 5


def test_the_manuals_bot_is_found_and_beats_random():
    example = SimpleNamespace(**runpy.run_path(str(EXAMPLES / "bots" / "grabber.py")))
    registry = pk.Registry([("example", lambda: example)])
    tally = results("martian-chess", named("grabber", registry=registry), named("random"), 20)
    assert tally["win"] > 2 * tally["loss"]


@pytest.mark.parametrize("name", NAMES)
def test_a_bot_can_be_sent_to_another_process(name):
    view, bot = pk.new_match("pyramaze", seed=1).view(0), pk.new_bot(name, 1, iterations=5)
    bot.choose(view)
    sent = pickle.loads(pickle.dumps(bot))
    assert [sent.choose(view) for _ in range(5)] == [bot.choose(view) for _ in range(5)]
