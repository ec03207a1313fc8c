"""The compiled listing gives just what the conditions allow, whatever collections they return."""

import pytest

import pyramidkit as pk


@pytest.mark.parametrize(
    ("offered", "listed"),
    [
        ((5, 1, 2, 3, 4), [5, 3]),
        ([5, 1, 2, 3, 4], [5, 3]),
        (range(1, 6), [3, 5]),
        ((1, 3, 1), [3]),
        ((7, 5), [7, 5]),
    ],
)
def test_what_any_condition_forbids_is_left_out(offered, listed):
    game = pk.Game("numbers")
    game.table(type("Empty", (pk.Table,), {}))
    game.ending("never")(lambda table: None)
    numbers = pk.offers("number", "offered", "not offered")(lambda table: offered)
    rows = pk.offers("row", "row", "no such row")(lambda table: (0, 1))
    even = pk.forbids("number", "even", "it is even")(lambda table: [2, 4, 6])
    small = pk.forbids("number", "small", "it is small")(lambda table: {1, 2})

    @game.action("say {number}", numbers, even, small)
    class Say(pk.Action):
        number: int

        def apply(self, table, seat): ...

    @game.action("write {row} {number}", rows, numbers, even, small)
    class Write(pk.Action):
        row: int
        number: int

        def apply(self, table, seat): ...

    expected = [f"{verb} {n}" for verb in ("say", "write 0", "write 1") for n in listed]
    assert list(map(str, pk.new_match(game).legal_actions(0))) == expected


def test_a_condition_is_asked_once_for_the_same_arguments():
    game, asked = pk.Game("sums"), []
    game.table(type("Empty", (pk.Table,), {}))
    game.ending("never")(lambda table: None)

    def digits(table):
        asked.append("digits")
        yield from (1, 2)

    def is_odd(table, last):
        asked.append(last)
        return last % 2

    class Sum(pk.Action):
        first: int = pk.among(digits, "digit", "no digit")
        last: int = pk.among(digits, "digit", "no digit").only_if(is_odd, "odd", "it is even")

        def apply(self, table, seat): ...

    for sign in "+-":
        game.action(f"{{first}}{sign}{{last}}")(type("Kind", (Sum,), {}))
    assert list(map(str, pk.new_match(game).legal_actions(0))) == ["1+1", "2+1", "1-1", "2-1"]
    assert asked == ["digits", 1, 2]
