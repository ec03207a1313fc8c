"""A scene for a notebook or a chat."""

import struct

import attrs

import pyramidkit as pk
from pyramidkit.scene import to_png, to_svg
from tests.extras import need, run_without

SCENE = pk.new_match("hijinks", seed=1).view(0).scene()


def test_a_scene_has_a_picture_in_jupyter():
    assert SCENE._repr_svg_() == to_svg(SCENE)


def test_a_png_has_two_dots_to_a_pixel_and_shows_its_words():
    need("resvg_py")
    picture = to_png(SCENE, width=400)
    width, _ = struct.unpack(">II", picture[16:24])
    assert picture.startswith(b"\x89PNG")
    assert f'viewBox="0 0 {width // 2} ' in to_svg(SCENE, width=400)
    assert picture != to_png(attrs.evolve(SCENE, title="Hijinxs"), width=400)


def test_without_the_extra_a_png_says_what_to_install():
    code = "from pyramidkit.scene import *; to_png(Scene('', '', ()))"
    assert "pip install 'pyramidkit[png]'" in run_without("resvg_py", code).stderr
