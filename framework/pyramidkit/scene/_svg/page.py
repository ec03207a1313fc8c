"""The whole picture: the caption and the table, on a mat."""

from math import ceil

from .._model import Scene
from . import caption as words
from .buttons import buttons
from .markup import above, padded, tag
from .palette import DARK, INK, LIGHT, MAT
from .seating import table

FONTS = (
    "system-ui, -apple-system, 'Segoe UI', Roboto, 'Helvetica Neue', Arial, "
    "'Liberation Sans', 'DejaVu Sans', sans-serif"
)


def page(scene: Scene, width: int, *, caption: bool, dark: bool) -> str:
    margin = 14 if caption else 4
    box = table(scene, width - 2 * margin)
    if caption:
        box = above([words.caption(scene, width - 2 * margin), box], 14)
    box = padded(box, ceil(box.width + 2 * margin), ceil(box.height + 2 * margin))
    mat = tag("rect", class_="pk-mat", width=box.width, height=box.height, rx=12, fill=MAT)
    markup = mat + box.markup + buttons(scene)
    return tag(
        "svg",
        markup.replace(f' fill="{MAT}"', f' fill="{DARK if dark else LIGHT}"'),
        xmlns="http://www.w3.org/2000/svg",
        class_="pk-scene",
        role="group",
        aria_label=". ".join(filter(None, (scene.title, scene.status))),
        viewBox=f"0 0 {box.width:.0f} {box.height:.0f}",
        width=box.width,
        height=box.height,
        color="#e9ebf2" if dark else DARK,
        fill=INK,
        font_family=FONTS,
        text_anchor="middle",
        stroke_linejoin="round",
    )
