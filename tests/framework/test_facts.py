import re

import pytest

import pyramidkit as pk
from pyramidkit.testing import Fault, check


def heap(pieces, *, boxed=False, **facts):
    """A game in which some pyramids lie in a bank, and the first to pass wins."""
    game = pk.Game("heap", players=(2, 3), facts=pk.Facts(**facts))

    @game.table
    class Heap(pk.Table):
        bank = pk.Bank(pieces)

        def box(self):
            return pieces if boxed else ()

    game.passing()
    game.ending("first")(lambda table, seat: pk.win(seat))
    return game


def fitting(**table):
    return {name for name, game in pk.games().items() if game.facts.fit(**table)}


def test_what_three_can_play_with_five_colors_of_three_trios():
    names = fitting(players=3, colors=5, trios=3)
    assert {"treehouse", "ice-dice", "twin-win", "world-war-5"} <= names
    assert not {"hivemind", "icetowers", "homeworlds", "pyramaze"} & names
    in_ten_minutes = fitting(players=3, colors=5, trios=3, minutes=10)
    assert "give-or-take" in in_ten_minutes
    assert "world-war-5" not in in_ten_minutes


def test_needs_go_with_the_number_of_players():
    assert "pikemen" in fitting(players=4, trios=3)
    assert "pikemen" not in fitting(players=2, trios=3)
    assert "pikemen" not in fitting(colors=2, trios=3)


def test_where_color_means_nothing_all_the_trios_count():
    assert "martian-chess" in fitting(colors=2, trios=3)
    assert "martian-chess" not in fitting(colors=5, trios=1)


def test_a_game_that_does_not_say_fits_only_by_its_players():
    facts = heap([]).facts
    assert facts.fit(players=3)
    assert not any(facts.fit(**{limit: 99}) for limit in ("players", "colors", "trios", "minutes"))


def test_a_time_is_an_estimate_unless_it_has_a_source():
    assert pk.Facts(minutes=(5, 5)).time() == "5 minutes (our estimate)"
    assert pk.games()["hivemind"].facts.time() == "1 to 10 minutes (from the rule sheet)"


@pytest.mark.parametrize(
    ("facts", "advice"),
    [
        ({"minutes": 10}, "write minutes=(10, 20)"),
        ({"minutes": (20, 10)}, "write minutes=(10, 20)"),
        ({"minutes_from": "the box"}, "give the minutes"),
        ({"equipment": "a die"}, "write equipment=['a die']"),
        ({"trios": 1, "colors": "red"}, "write colors=4"),
        ({"trios": lambda players: players / 2}, "whole numbers"),
        ({"colors": 2}, "how many trios"),
    ],
)
def test_a_malformed_fact_gets_advice(facts, advice):
    with pytest.raises(pk.PluginError, match=re.escape(advice)):
        heap([], **facts)


@pytest.mark.parametrize(
    ("facts", "message"),
    [
        ({"trios": 1, "colors": 2}, "trios=1 for 2 players, but the game has 2"),
        ({"trios": 2, "colors": 1}, "colors=1 for 2 players, but the game has 2"),
        ({"trios": 3}, "trios=3 for 2 players, but the game has 4"),
        ({"trios": 2, "colors": (pk.RED, pk.GREEN)}, "do not name blue"),
        ({"trios": 2, "colors": lambda n: n, "boxed": True}, "colors=3 for 3 players"),
    ],
)
def test_the_kit_holds_the_facts_against_the_table(facts, message):
    with pytest.raises(Fault, match=message):
        check(heap(pk.trios(pk.RED, pk.BLUE) * 2, **facts), matches=1)


def test_the_kit_allows_odd_pieces_and_those_that_come_later():
    pieces = [*pk.trios(pk.RED), pk.Pyramid(pk.BLACK, pk.SMALL)]
    assert "facts" in check(heap(pieces, trios=2, colors=1), matches=1).passed
