"""A derived fact is worked out once for a state, and is never stale, shared wrongly or leaked."""

import random
from dataclasses import dataclass

import pytest

import pyramidkit as pk
from pyramidkit.testing._comparing import insides

SMALL, MEDIUM, LARGE = pk.trios(pk.RED)


def laid_out(asked):
    game = pk.Game("sums")

    @game.table
    class Sums(pk.Table):
        board = pk.Grid(2, 1)
        hands = pk.Hands()
        bonus = pk.public(0)

        def box(self):
            return [SMALL, MEDIUM, LARGE]

        def setup(self, chance):
            self.board.put("a1", SMALL)
            self.hands[0].add(MEDIUM)
            self.hands[1].add(LARGE)

        @pk.derived("board", "bonus")
        def worth(self, times=1):
            asked.append(times)
            return times * pk.pips(self.board.pieces()) + self.bonus

        @pk.derived("hands")
        def held(self, seat):
            return (str(piece) for piece in self.hands[seat])

        @pk.derived("board")
        def careless(self):
            return self.bonus

        @pk.derived("hands")
        def hand(self, seat):
            return self.hands[seat]

    @game.action("say {word}", seen_by=pk.EVERYONE)
    class Say(pk.Action):
        word: str = pk.among(Sums.held, "held", "you do not hold {word}")

        def apply(self, table, seat): ...

    game.move_limit(10)
    return pk.new_match(game)


def test_a_fact_is_worked_out_again_only_when_what_it_rests_on_changes():
    table = laid_out(asked := []).table
    assert [table.worth(), table.worth(2), table.worth(), table.worth(times=2)] == [1, 2, 1, 2]
    table.hands[0].take(MEDIUM)
    assert (table.worth(), table.copy().worth(), asked) == (1, 1, [1, 2])
    table.board.put("b1", MEDIUM)
    assert table.worth() == 3
    table.bonus = 10
    assert table.worth() == 13


def test_a_copy_and_its_original_each_get_their_own_answers():
    table = laid_out([]).table
    assert table.worth() == 1
    twin = table.copy()
    twin.board.put("b1", LARGE)
    table.board.put("b1", MEDIUM)
    assert [table.worth(), twin.worth(), table.worth()] == [3, 4, 3]


def test_no_answer_reaches_a_view():
    match = laid_out([])
    before = [insides(part) for part in match.view(0).table.components()]
    assert [match.table.held(1), match.table.held(1)] == [["R3"], ["R3"]]
    seen = match.view(0).table
    assert [seen.held(0), seen.held(1)] == [["R2"], ["?"]]
    assert [insides(part) for part in seen.components()] == before
    assert list(map(str, match.legal_actions(0))) == ["say R2"]


def test_what_a_row_has_counted_stays_out_of_a_view():
    match = laid_out([])
    assert match.table.hands[1].distinct() == (LARGE,)
    assert repr(LARGE) not in repr(insides(match.view(0).table.hands))


def test_a_fact_that_could_go_stale_is_a_mistake():
    table = laid_out([]).table
    with pytest.raises(pk.PluginError, match=r"test_derived.py:\d+: careless: it reads 'bonus'"):
        table.careless()
    with pytest.raises(pk.PluginError, match="neither give a component"):
        table.hand(0)
    with pytest.raises(pk.PluginError, match="nor take a second"):
        pk.derived(lambda one, other: len(other))(*table.hands)
    with pytest.raises(pk.PluginError, match="plain parameters"):
        pk.derived(lambda *rows: rows)
    with pytest.raises(pk.PluginError, match="name what it rests on"):
        pk.derived()


@dataclass
class Toll:
    coins: int


@pytest.mark.parametrize("base", [pk.Row, pk.Towers, pk.Line])
def test_a_component_of_ones_own_rests_on_all_that_it_keeps(base):
    class Till(base):
        def __init__(self):
            super().__init__()
            self.tips, self.toll = {"today": [1]}, 0

        @pk.derived
        def total(self):
            return sum(self.tips["today"]) + getattr(self.toll, "coins", self.toll)

    till = Till()
    assert till.total() == 1
    till.tips["today"].append(2)
    assert till.total() == 3
    till.toll = Toll(10)
    assert till.total() == 13
    till.toll.coins = 20
    assert till.total() == 23


def test_a_board_is_told_apart_after_each_way_to_change_it():
    shown = pk.derived(lambda board: board.data())
    board = pk.Grid(3, 1)
    for change in (
        lambda: board.put("a1", LARGE),
        lambda: board.put("a1", SMALL),
        lambda: board.move("a1", "b1"),
        lambda: board.take("b1"),
        lambda: board.exchange(lambda piece: MEDIUM),
        lambda: board.block("c1"),
        lambda: board.mark("b1", "goal"),
        lambda: board.fill({"b1": SMALL}),
    ):
        before = shown(board)
        change()
        assert shown(board) == board.data() != before


@pytest.mark.parametrize("name", pk.games())
def test_in_every_game_equipment_that_differs_is_told_apart(name):
    shown = pk.derived(lambda part: repr(part.data()))
    match, rng = pk.new_match(name, seed=1), random.Random(1)
    while match.active_seats and match.steps < 30:
        seat = rng.choice(match.active_seats)
        match.play(seat, rng.choice(match.legal_actions(seat)))
        for table in (match.table, match.view(None).table):
            parts = list(table.components())
            assert list(map(shown, parts)) == [repr(part.data()) for part in parts]


def test_matches_share_no_equipment_with_each_other():
    first = pk.new_match("hivemind", seed=1)
    dealt = first.view(0).to_dict()
    first.play(0, "ready")
    first.table.hands[0].take_all()
    assert pk.new_match("hivemind", seed=1).view(0).to_dict() == dealt


def test_a_component_of_ones_own_is_prepared_for_each_match():
    class Ticket(pk.Flags):
        def prepare(self, players):
            self.stub = object()

    game = pk.Game("tickets")
    game.table(type("Booth", (pk.Table,), {"ticket": Ticket()}))
    game.passing()
    game.move_limit(2)
    assert pk.new_match(game).table.ticket.stub is not pk.new_match(game).table.ticket.stub
