"""Each kind of board has its own shape, in a picture and in characters."""

from itertools import combinations
from math import dist
from statistics import fmean

import pytest

import pyramidkit as pk
from pyramidkit import boards
from pyramidkit.scene import Chart, Figure, Scene
from tests.framework.scene.reading import box_of, figures, frames, outlines, placed, points, read
from tests.framework.test_boards import KINDS, coast

R1, R2, R3 = pk.trios(pk.RED)


def picture(board, width=360):
    return read(Scene("", "", tuple(board.draw())), width=width, caption=False)


def middles(board):
    found = outlines(picture(board)).items()
    return {key: tuple(map(fmean, zip(*corners, strict=True))) for key, corners in found}


def widths(board):
    """Of each figure as it is drawn, from the bottom up."""
    root = picture(board)
    bodies = [figure.find(".//path") for figure in figures(root)]
    return [box_of(points(*at))[2] for at in placed(root) if at[0] in bodies]


@pytest.mark.parametrize("kind", KINDS)
def test_each_place_has_room_for_a_finger_on_a_phone(kind):
    board = KINDS[kind][0]()
    found, at = frames(picture(board)), middles(board)
    for place in board.places():
        x, _, across, down = found[place]
        assert 0 <= x <= 360 - across
        assert min(across, down) >= 30
    assert min(dist(at[one], at[other]) for one, other in combinations(board.places(), 2)) >= 30


@pytest.mark.parametrize(("board", "corners"), [(boards.Hexes(3), 6), (boards.Wheel(), 3)])
def test_a_place_has_its_shape(board, corners):
    assert {len(each) for each in outlines(picture(board)).values()} == {corners}


def test_all_neighbors_of_a_hexagon_are_equally_far():
    board = boards.Hexes(3)
    at = middles(board)
    far = [dist(at[place], at[each]) for place in at for each in board.neighbors(place)]
    assert max(far) == pytest.approx(min(far), rel=0.02)


def test_a_map_keeps_its_positions():
    at = middles(coast())
    assert at["Port"][0] < at["Farm"][0] < at["Fort"][0] == pytest.approx(at["Mine"][0])
    assert at["Port"][1] == at["Farm"][1] == at["Fort"][1] < at["Mine"][1]


@pytest.mark.parametrize("height", [4, 12])
def test_a_pyramid_is_as_wide_in_a_stack_as_alone(height):
    board = pk.Grid(3, 1)
    board.fill({"a1": [R3] * height, "b1": R2, "c1": R3})
    *stacked, medium, large = widths(board)
    assert len(stacked) == height
    assert all(medium < each == pytest.approx(large, rel=0.1) for each in stacked)


def test_a_way_that_cannot_be_drawn_is_an_error():
    with pytest.raises(pk.BadInput, match="nothing can be drawn facing 'NNE'"):
        Figure("pyramid", "small red", facing="NNE")


@pytest.mark.parametrize("ascii", [False, True])
@pytest.mark.parametrize("kind", KINDS)
def test_in_characters_no_place_hides_another(kind, ascii):
    (area,) = KINDS[kind][0]().draw()
    words = [f"x{number:02}" for number in range(len(area.spots))]
    chart = Chart(area, [[word] for word in words], (80, 19), least=(3, 1), ascii=ascii)
    lines = ["".join(run.text for run in row) for row in chart.rows()]
    assert len(lines) <= 19
    assert max(map(len, lines)) <= 80
    assert ["".join(lines).count(word) for word in words] == [1] * len(words)
    assert "".join(lines).isascii() or not ascii
