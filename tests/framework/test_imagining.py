"""Imagined deals are fair. Seeds are fixed, and bounds are some four standard deviations."""

from collections import Counter

import pytest

import pyramidkit as pk
from pyramidkit._engine import dealing
from pyramidkit.testing import Scenario
from tests.framework.small import game_of

A, B, C = CARDS = [pk.Card(text) for text in "ABC"]


class Three(pk.Table):
    """The deals that fit are ABC, BAC and ACB."""

    rows = pk.PerSeat(pk.Row(seen_by=pk.NOBODY))

    def box(self):
        return CARDS

    def setup(self, chance):
        for row, card in zip(self.rows, CARDS, strict=True):
            row.add(card)

    def could_hold(self, zone, card):
        return card in [(A, B), (A, B, C), (B, C)][zone.owner]


def deals(count):
    view = pk.new_match(game_of(Three, players=3)).view(0)
    return Counter("".join(map(str, view.imagine(n).table.pieces())) for n in range(count))


def test_three_possible_deals_are_equally_likely():
    found = deals(1500)
    assert set(found) == {"ABC", "BAC", "ACB"}
    assert all(420 < count < 580 for count in found.values())


def test_past_the_limit_of_counting_a_deal_is_still_possible(monkeypatch):
    monkeypatch.setattr(dealing, "_ways", lambda homes, sizes: None)
    assert set(deals(200)) == {"ABC", "BAC", "ACB"}


def test_no_possible_deal_is_the_games_fault():
    class Stuck(Three):
        def could_hold(self, zone, card):
            return card is A

    with pytest.raises(pk.PluginError, match=r"nothing is left in box\(\)"):
        pk.new_match(game_of(Stuck, players=3)).view(0).imagine(1)


def test_every_imagined_hand_in_hivemind_could_have_been_dealt():
    scenario = Scenario("hivemind", players=4, seed=5).start()
    table = scenario.table
    for _ in range(4):
        for seed in range(25):
            hands = scenario.match.view(0).imagine(seed).table.hands
            for seat, hand in enumerate(hands):
                assert sorted(p.size for p in hand) == sorted(p.size for p in table.hands[seat])
        seat = min(filter(table.hands.__getitem__, table.seats), key=lambda s: _lowest(table, s))
        scenario.play(f"{seat}: play {table.hands[seat][0]}")


def _lowest(table, seat):
    return table.strip.rank(table.hands[seat][0])


def test_hivemind_is_imagined_as_often_as_it_is_dealt():
    """Of a partner's six, the sizes are 2-2-2 as often in imagined deals as in real ones."""

    def is_even(table):
        return set(Counter(pyramid.size for pyramid in table.hands[1]).values()) == {2}

    matches = [pk.new_match("hivemind", seed=seed) for seed in range(1200)]
    real = sum(is_even(match.table) for match in matches)
    imagined = sum(is_even(match.view(0).imagine(n).table) for n, match in enumerate(matches))
    assert abs(real - imagined) < 85


def test_what_is_imagined_under_a_cover_fits_there():
    box = [pk.Pyramid.parse(each) for each in ("R1", "G2", "K2", "K3")]

    class Table(pk.Table):
        board = pk.Grid(2, 1, covers=True)

        def box(self):
            return box

        def setup(self, chance):
            for square, pyramid in zip(("a1", "b1") * 2, box, strict=True):
                self.board.put(square, pyramid)

    view = pk.new_match(game_of(Table)).view(0)
    assert {str(view.imagine(seed).table.board.stack("a1")[0]) for seed in range(20)} == {"R1"}
