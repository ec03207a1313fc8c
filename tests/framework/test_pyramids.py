"""Stashes, and counting trios."""

import pytest

import pyramidkit as pk
from pyramidkit.encoding import Encoding
from pyramidkit.pyramids import Stashes, count_one_color_trios, count_trios, trio_points
from pyramidkit.testing import Scenario, check

game = pk.Game("discard", players=(2, 3))


@game.table
class Heap(pk.Table):
    stashes = Stashes(pk.RED, pk.BLUE, pk.GREEN, trios=2)
    heap = pk.Row()


@game.action("drop {size}")
class Drop(pk.Action):
    size: pk.Size = pk.within(Heap.stashes, "own-pyramid", "you have none left")

    def apply(self, table, seat):
        table.heap.add(table.stashes[seat].take(self.size))


game.move_limit(12)


def test_each_seat_starts_with_trios_of_its_color():
    match = pk.new_match(game)
    assert match.view(0).to_dict()["table"]["stashes"] == [
        ["R1", "R1", "R2", "R2", "R3", "R3"],
        ["B1", "B1", "B2", "B2", "B3", "B3"],
    ]
    assert [player.badges for player in match.view(0).scene().players] == [("red",), ("blue",)]
    assert match.table.stashes.owner_of(pk.Pyramid(pk.BLUE, pk.LARGE, pk.Facing.EAST)) == 1


def test_too_few_colors_are_refused():
    with pytest.raises(ValueError, match="each of 3 seats"):
        Stashes(pk.RED, pk.BLUE).prepare(3)


def test_a_size_within_a_zone_is_that_of_a_pyramid_there():
    played = Scenario(game).play("drop M", "drop large", "drop M", "drop S")
    assert list(map(str, played.table.heap)) == ["R2", "B3", "R2", "B1"]
    assert (played.legal(), played.refusal("drop M")) == (["drop S", "drop L"], "own-pyramid")
    scene = played.match.view(0).scene()
    assert [choice.picks for choice in scene.choices] == [
        (spot.key,) for spot in scene.areas[0].spots
    ]


def test_stashes_pass_the_kit_and_have_a_form_in_numbers():
    assert "copies" in check(game, matches=2).passed
    assert "stashes.1" in Encoding(game).parts


@pytest.mark.parametrize(
    ("held", "every", "pure", "points"),
    [
        ("", 0, 0, 0),
        ("R1 R1 G2 G2", 0, 0, 4),
        ("R1 G2 B3", 1, 0, 5),
        ("R1 R2 R3 R1 R2 R3", 2, 2, 14),
        ("G1 R2 R3 R1 B2 B3 Y3", 2, 1, 13),
    ],
)
def test_trios(held, every, pure, points):
    pyramids = [pk.Pyramid.parse(each) for each in held.split()]
    assert (count_trios(pyramids), count_one_color_trios(pyramids)) == (every, pure)
    assert trio_points(iter(pyramids)) == points
