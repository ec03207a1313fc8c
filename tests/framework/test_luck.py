"""Who is told of a draw, and what may follow it."""

from functools import partial

import pytest

import pyramidkit as pk
from pyramidkit.testing import Scenario, check

CARDS = [pk.Card(text) for text in ("ace", "king", "queen", "jack")]


def lay(table, seat, card, zone="face_down"):
    getattr(table, zone).add(card)


def game_that(asks):
    game = pk.Game("luck")

    @game.table
    class Table(pk.Table):
        bag = pk.Bag(CARDS)
        face_down = pk.Row(seen_by=pk.NOBODY)
        face_up = pk.Row()

        def box(self):
            return CARDS

        def keep(self, seat, card):
            self.face_up.add(card)

    @game.action("draw")
    class Draw(pk.Action):
        """Draw a card."""

        def apply(self, table, seat):
            asks(table, seat)

    @game.ending("empty")
    def empty(table, seat):
        """The bag is empty."""
        return None if table.bag else pk.win(seat)

    return game


@pytest.mark.parametrize(
    ("seat", "seen_by", "told"),
    [
        (1, pk.OWNER, {1: ["seat 1 draws king"]}),
        (1, pk.EVERYONE, {reader: ["seat 1 draws king"] for reader in (0, 1, None)}),
        (1, pk.NOBODY, {}),
        (None, pk.OWNER, {}),
        (None, pk.EVERYONE, {reader: ["the bag gives king"] for reader in (0, 1, None)}),
    ],
)
def test_who_is_told_of_a_draw(seat, seen_by, told):
    game = game_that(lambda table, _: table.draw(table.bag, seat, lay, seen_by=seen_by))
    match = Scenario(game, rolls=["king"]).play("draw").match
    for reader in (0, 1, None):
        step = match.history(reader)[-1]
        assert (step.seat, step.lines()) == (seat, told.get(reader, []))
    check(game, matches=3)


def test_after_nobodys_draw_an_ending_gets_the_seat_that_acted_last():
    game = game_that(lambda table, seat: table.draw(table.bag, None, lay))
    assert Scenario(game).play(*["draw"] * 4).outcome.winners == (1,)


def test_what_follows_a_draw_acts_on_the_copy_that_makes_it():
    then = partial(lay, zone="face_up")
    match = pk.new_match(game_that(lambda table, seat: table.draw(table.bag, seat, then)))
    match.auto_chance = False
    match.play(0, "draw")
    (twin := match.copy()).resolve("ace")
    assert (list(match.table.face_up), list(twin.table.face_up)) == ([], [pk.Card("ace")])


@pytest.mark.parametrize(
    "then_for",
    [
        lambda table: table.keep,
        lambda table: lambda _, seat, card: table.face_up.add(card),
        lambda table: lambda _, seat, card, row=table.face_up: row.add(card),
        lambda table: partial(lambda row, _, seat, card: row.add(card), table.face_up),
    ],
)
def test_what_follows_a_draw_may_not_hold_on_to_the_table(then_for):
    match = pk.new_match(game_that(lambda table, seat: table.draw(table.bag, 0, then_for(table))))
    with pytest.raises(pk.PluginError, match="holds on to this table"):
        match.play(0, "draw")
