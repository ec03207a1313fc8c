"""Scenes: what a seat sees, as plain data that any frontend can draw."""

from ._chart import Chart
from ._chart.canvas import Run
from ._model import (
    Area,
    Button,
    Choice,
    Emblem,
    Figure,
    Layout,
    Note,
    Player,
    Region,
    Scene,
    Shape,
    Spot,
)

__all__ = [
    "Area",
    "Button",
    "Chart",
    "Choice",
    "Emblem",
    "Figure",
    "Layout",
    "Note",
    "Player",
    "Region",
    "Run",
    "Scene",
    "Shape",
    "Spot",
    "to_png",
    "to_svg",
]


def to_svg(scene: Scene, *, width: int = 720, caption: bool = True, dark: bool = False) -> str:
    """The scene as an SVG picture, to save as a file or to put inside a page.

    It is laid out for ``width`` pixels, taken as 240 to 1600, and is narrower if it needs less.
    ``caption`` adds the title, the status, the players and the notes. It has no ids, styles or
    scripts, so any number can share a page under a strict Content-Security-Policy. A page can
    give it other colors with two rules: ``.pk-scene {color: ...}`` and ``.pk-mat {fill: ...}``.
    """
    from ._svg.page import page

    return page(scene, min(max(width, 240), 1600), caption=caption, dark=dark)


def to_png(scene: Scene, *, width: int = 720, caption: bool = True, dark: bool = False) -> bytes:
    """The same picture as a PNG file, with two dots to a pixel. This needs the extra ``png``.

    Its words are set in a font of this machine's, so one must be installed.
    """
    try:
        from resvg_py import svg_to_bytes
    except ImportError as error:
        raise ImportError("to_png needs an extra: pip install 'pyramidkit[png]'") from error
    picture = to_svg(scene, width=width, caption=caption, dark=dark)
    return bytes(svg_to_bytes(picture, zoom=2))


# Jupyter's picture. It is set here, as the data of a scene knows no renderer.
Scene._repr_svg_ = to_svg  # type: ignore[attr-defined]
