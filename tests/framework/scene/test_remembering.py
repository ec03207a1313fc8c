"""What is remembered from earlier pictures never shows in a later one."""

import gc
from random import Random

import pytest

import pyramidkit as pk
from pyramidkit._basics.memo import Memo
from pyramidkit.scene import Area, Figure, Scene, Spot, to_svg


@pytest.fixture(scope="module")
def memos():
    to_svg(pk.new_match("pyramaze").view(0).scene())
    return [each for each in gc.get_objects() if type(each) is Memo]


@pytest.mark.parametrize("name", pk.games())
def test_a_picture_is_the_same_with_nothing_remembered(name, memos):
    match, random, views = pk.new_match(name, seed=2), Random(2), []
    for turn in range(4):
        if match.active_seats:
            seat = random.choice(match.active_seats)
            match.play(seat, random.choice(match.legal_actions(seat)))
        names = [f"{'AB'[turn // 2]}{seat}" for seat in range(match.players)]
        views += [(match.view(seat), names) for seat in (0, match.players - 1, None)]
    pictures = [to_svg(view.scene(names)) for view, names in views]
    for (view, names), picture in list(zip(views, pictures, strict=True))[-5:]:
        for memo in memos:
            memo.clear()
        assert to_svg(view.scene(names)) == picture


def test_a_dark_picture_keeps_nothing_of_a_light_one(memos):
    scene = pk.new_match("world-war-5", seed=2).view(0).scene()
    to_svg(scene)
    dark = to_svg(scene, dark=True)
    for memo in memos:
        memo.clear()
    assert to_svg(scene, dark=True) == dark


@pytest.mark.parametrize("layout", ["row", "grid"])
def test_figures_that_are_equal_in_the_first_format_are_told_apart(layout):
    backs = [Figure("hidden", "hidden", symbol=symbol) for symbol in ("die", "pyramid")]
    areas = [Area("a", "a", layout, (Spot((each,)),), columns=("a",)) for each in backs]
    assert areas[0] == areas[1]
    assert len({to_svg(Scene("", "", (area,))) for area in areas}) == 2
