import json
import os
import re
import subprocess
import sys
from random import Random
from typing import Annotated

import pytest

import pyramidkit as pk
from pyramidkit.encoding import Encoding
from tests.frontends.openspiel.games import (
    EXPRESSIBLE,
    NAMES,
    REFUSED,
    blind,
    duel,
    from_template,
    jumble,
)

every_game = pytest.mark.parametrize("arguments", EXPRESSIBLE, ids=NAMES)


def successors(match, some=list):
    for outcome, _ in match.odds:
        (after := match.copy()).resolve(outcome)
        yield after
    for seat in match.active_seats:
        for action in some(match.legal_actions(seat)):
            (after := match.copy()).play(seat, action)
            yield after


def neighboring_positions(encoding, most, some=list):
    """All successors along random matches: the same count of moves, and little else different."""
    random, seed = Random(1), 0
    while most > 0:
        match, seed = encoding.new_match(seed), seed + 1
        while most > 0 and match.steps < 30 and (found := list(successors(match, some))):
            yield from found
            match, most = random.choice(found), most - len(found)


def part(encoding, view, name):
    return list(encoding.observe(view)[encoding.parts[name].span])


def assert_one_to_one(encoding):
    pairs = set()
    for match in neighboring_positions(encoding, 1000):
        view = match.view(1)
        numbers, data = encoding.observe(view), view.to_dict()
        assert len(numbers) == encoding.size
        pairs.add((json.dumps([data["table"], data["active_seats"]]), numbers.tobytes()))
    positions, observations = zip(*pairs, strict=True)
    assert len(set(positions)) == len(set(observations)) == len(pairs) > 10


@every_game
def test_observations_differ_exactly_when_the_positions_do(arguments):
    assert_one_to_one(Encoding(*arguments))


@pytest.mark.parametrize("template", ["turns", "simultaneous"])
def test_so_do_those_of_a_new_game(template, tmp_path):
    assert_one_to_one(Encoding(from_template(template, tmp_path)))


@every_game
def test_the_parts_fill_an_observation_and_bound_it(arguments):
    encoding = Encoding(*arguments)
    spans = [each.span for each in encoding.parts.values()]
    assert [0, *(span.stop for span in spans)] == [*(span.start for span in spans), encoding.size]
    for match in neighboring_positions(encoding, 60):
        numbers = encoding.observe(match.view(0))
        for each in encoding.parts.values():
            assert each.low <= min(numbers[each.span]) <= max(numbers[each.span]) <= each.high


def test_a_board_can_be_read_back_from_its_planes():
    encoding = Encoding("martian-chess")
    assert encoding.pieces == ("R1", "R2", "R3")
    assert encoding.parts["board"].shape == (3 + 4, 8, 4)
    planes = part(encoding, encoding.new_match(0).view(0), "board")
    pawns, drones, queens, *lying = (
        {f"{'abcd'[n % 4]}{n // 4 + 1}" for n in range(32) if planes[32 * plane + n]}
        for plane in range(7)
    )
    assert pawns == {"b2", "b3", "c3", "b6", "c6", "c7"}
    assert drones == {"b1", "c2", "d3", "a6", "b7", "c8"}
    assert queens == {"c1", "d1", "d2", "a7", "a8", "b8"}
    assert not any(lying)


def test_each_seat_knows_which_it_is():
    encoding = Encoding("pyramaze", 3)
    views = map(encoding.new_match(0).view, (0, 2, None))
    assert [part(encoding, view, "view.seat") for view in views] == [[1, 0, 0], [0, 0, 1], [0] * 3]


def test_an_observation_holds_no_secret():
    encoding = Encoding(duel)
    chosen = list(successors(encoding.new_match(0)))[:3]  # seat 0's three signs
    assert len({encoding.observe(match.view(0)).tobytes() for match in chosen}) == 3
    assert len({encoding.observe(match.view(1)).tobytes() for match in chosen}) == 1
    encoding = Encoding(blind)
    deals = [encoding.new_match(seed) for seed in range(60)]
    assert len({encoding.observe(match.view(None)).tobytes() for match in deals}) == 1
    assert len({encoding.observe(match.view(0)).tobytes() for match in deals}) == 7


@pytest.mark.parametrize(
    ("game", "count", "known"),
    [
        ("pyramaze", 64 * 64 + 1, {0: "a1-a1", 10: "a1-b3", 4095: "h8-h8", 4096: "pass"}),
        ("martian-chess", 3 * 32 * 32 * 2, {3: "a1-a2*", 2048: "a1xa1", 6143: "d8+d8*"}),
        ("treehouse", 7 * 2 * 3 * 3 + 1, {0: "tip L up", 126: "pass"}),
    ],
)
def test_action_numbers_are_the_documented_ones(game, count, known):
    encoding = Encoding(game)
    assert encoding.action_count == count
    assert {number: str(encoding.action(number)) for number in known} == known
    texts = [str(encoding.action(number)) for number in range(count)]
    assert list(map(Encoding(game).number, texts)) == list(range(count))


def test_numbers_do_not_depend_on_players_or_options():
    usual, other = Encoding("treehouse"), Encoding("treehouse", 4, {"move_limit": 5})
    assert all(usual.action(n) is other.action(n) for n in range(usual.action_count))


def test_nothing_depends_on_the_process():
    code = """
from pyramidkit.encoding import Encoding
for name in ("pyramaze", "martian-chess", "treehouse"):
    e = Encoding(name)
    print([str(e.action(n)) for n in range(0, e.action_count, 7)], e.chance_outcomes, e.parts)
    print(e.observe(e.new_match(3).view(0)))
"""
    one, other = (
        subprocess.check_output(
            [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": n}
        )
        for n in "12"
    )
    assert one == other


@pytest.mark.parametrize("number", [-1, 4097, 1.0, True, "1", None])
def test_what_is_not_an_action_number_is_refused(number):
    encoding = Encoding("pyramaze")
    encoding.action(1)
    with pytest.raises(pk.IllegalAction, match="from 0 to 4096"):
        encoding.action(number)


def test_even_the_opening_roll_waits():
    encoding = Encoding("treehouse")
    match = encoding.new_match(0)
    assert match.active_seats == ()
    assert set(encoding.chance_outcomes) == {"TIP", "HOP", "SWAP", "DIG", "AIM", "WILD"}
    match.resolve("SWAP")
    assert all(str(action).startswith("swap") for action in match.legal_actions(0))


@pytest.mark.parametrize(
    ("game", "results", "rewards"),
    [
        ("treehouse", ("loss", "win"), [-1, 1]),
        ("treehouse", ("draw", "draw"), [0, 0]),
        ("treehouse", ("win", "loss", "loss"), [1, -0.5, -0.5]),
        ("treehouse", ("draw", "draw", "loss"), [0.5, 0.5, -1]),
        (jumble, ("win", "win"), [1, 1]),
        (jumble, ("loss", "loss"), [-1, -1]),
    ],
)
def test_rewards(game, results, rewards):
    assert Encoding(game, len(results)).rewards(pk.Outcome(results, "any")) == rewards


@pytest.mark.parametrize(("game", "reason"), REFUSED)
def test_our_other_games_are_refused_with_the_reason(game, reason):
    with pytest.raises(pk.BadInput, match=reason) as refusal:
        Encoding(game)
    assert refusal.value.code == "inexpressible"


def sketch(most=9, **equipment):
    game = pk.Game("sketch")
    game.table(type("Sketch", (pk.Table,), equipment))

    @game.action("say {word}", pk.offers("word", "words", "no")(lambda table: range(20)))
    class Say(pk.Action):
        word: Annotated[int, pk.Number(0, most)]

        def apply(self, table, seat):
            table.row.add(pk.Marker("new"))

    game.ending("never")(lambda table: None)
    return game


class Diary(pk.Row):
    def data(self):
        return "anything"


def any_color(table, chance):
    table.row.add(pk.Pyramid(chance.choice(list(pk.Color)), 1))


@pytest.mark.parametrize(
    ("game", "reason"),
    [
        (sketch(note=pk.public("text")), "table.note: its type has no fixed size"),
        (sketch(diary=Diary()), r"table.diary: a Diary has no form in numbers.*numbers\(\)"),
        (sketch(row=pk.Row(), setup=any_color), r"vary with the seed.*box\(\)"),
    ],
)
def test_what_has_no_fixed_size_is_refused_with_advice(game, reason):
    with pytest.raises(pk.BadInput, match=reason):
        Encoding(game)


def test_a_kind_with_too_many_actions_is_numbered_among_the_legal_ones():
    encoding = Encoding(sketch(most=10**8, row=pk.Row()))
    legal = encoding.new_match(0).legal_actions(0)
    assert (encoding.action_count, encoding.numbers(legal)) == (4096, list(range(20)))
    assert (encoding.number("say 7", legal), str(encoding.action(19, legal))) == (7, "say 19")
    with pytest.raises(pk.IllegalAction, match="there are 20"):
        encoding.action(20, legal)
    with pytest.raises(pk.IllegalAction, match="only as one of the legal actions"):
        encoding.number("say 7")
    with pytest.raises(pk.BadInput, match="more than 4,096"):
        encoding.numbers(legal[:1] * 4097)


def test_the_names_of_systems_mean_nothing():
    encoding, seen = Encoding("homeworlds"), set()
    for name in "Aa", "Zz":
        match = encoding.new_match(0)
        for turn in "h B2 Y1 G3", "h G1 B3 Y3", "b G1 Seat0", "end", f"d G1 Seat0 G3 {name}", "end":
            seat = match.active_seats[0]
            for action in dict.fromkeys([turn, "end"]):
                match.play(seat, action)
        view = match.view(0)
        build = encoding.number(f"build G1 {name}", view.legal_actions)
        seen.add((encoding.observe(view).tobytes(), build, *encoding.numbers(view.legal_actions)))
    assert len(seen) == 1


@pytest.mark.parametrize(("game", "part"), [("homeworlds", "systems"), ("zark-city", "board")])
def test_a_board_that_grows_is_observed_in_full(game, part):
    encoding, pairs = Encoding(game), set()
    for match in neighboring_positions(encoding, 400, lambda legal: legal[:: 1 + len(legal) // 9]):
        view = match.view(0)
        board = json.dumps(view.to_dict()["table"][part], sort_keys=True)
        numbers = encoding.observe(view)[encoding.parts[part].span]
        pairs.add((re.sub('"name": "[A-Za-z]+"', "", board), numbers.tobytes()))
    boards, observations = zip(*pairs, strict=True)
    assert len(set(boards)) == len(set(observations)) == len(pairs) > 30


def test_a_game_that_outgrows_its_description_is_never_misreported():
    encoding = Encoding(sketch(row=pk.Row([pk.Marker("old")])))
    with pytest.raises(pk.BadInput, match="outside its declared range"):
        encoding.number("say 10")
    match = encoding.new_match(0)
    match.play(0, "say 1")
    with pytest.raises(pk.BadInput, match=r"table\.row"):
        encoding.observe(match.view(0))
