"""Several dice in one step, secret rolls, and the ready-made dice and cards."""

import pickle
from collections import Counter

import pytest

import pyramidkit as pk
from pyramidkit.cards import PlayingCard, pack
from pyramidkit.dice import Dice, color_die, lightning_die, pyramid_die
from pyramidkit.encoding import Encoding
from pyramidkit.testing import Scenario, check
from tests.framework.small import game_of


def rolling(equipment, roll=lambda table, seat: table.roll(table.die, seat), **verbs):
    class Table(pk.Table):
        die = equipment

    return game_of(Table, roll=roll, **verbs)


def faces(scenario):
    return [scenario.match.view(each).to_dict()["table"]["die"] for each in (0, 1, None)]


def test_two_dice_are_one_step():
    game = rolling(Dice(color_die(), pyramid_die()))
    scenario = Scenario(game, rolls=["G/SM"]).play("roll")
    assert scenario.match.to_record()["steps"][1:] == [{"chance": "G/SM"}]
    assert scenario.events()[-1] == "seat 0 rolls green, small or medium"
    assert [face.allows for face in scenario.table.die.faces] == [(pk.GREEN,), (1, 2)]
    assert pickle.loads(pickle.dumps(scenario.table.die)).faces[1].allows == (1, 2)
    assert "G/SM" in Encoding(game).chance_outcomes


def test_dice_are_independent_of_each_other_and_of_the_next_roll():
    game = rolling(Dice(pk.Die(0, 1), pk.Die(0, 1)))
    found = Counter()
    for seed in range(1600):
        steps = Scenario(game, seed=seed).play("roll", "roll").match.to_record()["steps"]
        found[steps[1]["chance"], steps[3]["chance"]] += 1
    assert len(found) == 16
    assert all(55 < count < 145 for count in found.values())


def test_only_some_of_the_dice_may_be_rolled():
    def roll_two(table, seat):
        table.die.count = 2
        table.roll(table.die, seat)

    match = pk.new_match(rolling(Dice(pk.Die(), pk.Die(1, 1, 2), pk.Die()), roll_two))
    match.auto_chance = False
    match.play(0, "roll")
    assert {str(roll): weight for roll, weight in match.odds} == {
        f"{first}/{second}": 3 - second for first in range(1, 7) for second in (1, 2)
    }
    match.resolve("6/2")
    assert match.table.die.faces == (6, 2)


@pytest.mark.parametrize(
    "game",
    [
        rolling(pk.Die(seen_by=pk.OWNER)),
        rolling(pk.Die(), lambda table, seat: table.roll(table.die, seat, seen_by=pk.OWNER)),
        rolling(pk.Die(), lambda table, seat: table.draw(table.die, seat, lambda *_: None)),
    ],
)
def test_a_secret_roll_is_in_no_other_view(game):
    scenario = Scenario(game, rolls=[5]).play("roll")
    assert faces(scenario) == [5, "?", "?"]
    assert scenario.events(1) == ["seat 0: roll", "seat 0 rolls in secret"]
    assert scenario.events(0)[-1] == "seat 0 rolls 5"
    assert {scenario.match.view(1).imagine(n).table.die.face for n in range(60)} == {*range(1, 7)}
    report = check(game, matches=2)
    assert "secrets" in report.passed
    assert any("does not declare" in note for note in report.notes) == (not game.has_secrets)


def test_secret_dice_can_be_shown():
    dice = Dice(pk.Die(), pk.Die(), seen_by=pk.OWNER)
    game = rolling(dice, call=lambda table, seat: table.show(table.die))
    scenario = Scenario(game, rolls=["2/6"]).play("roll")
    assert faces(scenario) == [[2, 6], ["?", "?"], ["?", "?"]]
    assert Encoding(game).observe(scenario.match.view(1))
    assert faces(scenario.play("call")) == [[2, 6]] * 3
    assert scenario.events()[-1] == "everyone sees 2 and 6 in the die"


def test_the_wild_faces_allow_everything():
    assert [face.allows for face in pyramid_die().faces] == [
        *[(1,), (2,), (3,), (1, 2), (1, 3), (2, 3)]
    ]
    for die in color_die(), lightning_die():
        *plain, wild = die.faces
        assert len(plain) == 5
        assert wild.allows == tuple(each for face in plain for each in face.allows)


def test_a_pack_has_every_card_once_and_each_reads_back():
    cards = pack(jokers=2)
    assert (len(cards), len(set(cards)), sum(bool(card.number) for card in cards)) == (54, 53, 36)
    assert [PlayingCard.parse(str(card).lower()) for card in cards] == cards
    with pytest.raises(pk.BadInput, match="'1H' is not a card"):
        PlayingCard.parse("1h")
