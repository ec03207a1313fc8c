"""The whole picture: the caption and the table, on a mat."""

import re
from math import ceil

from .._model import Scene
from . import caption as words
from .buttons import buttons
from .markup import above, padded, tag
from .palette import DARK, INK, LIGHT
from .seating import table

_FONTS = "system-ui, -apple-system, 'Segoe UI', Roboto, 'Helvetica Neue', Arial, sans-serif"


def page(scene: Scene, width: int, *, caption: bool, dark: bool) -> str:
    margin = 14 if caption else 4
    box = table(scene, width - 2 * margin)
    if caption:
        box = above([words.caption(scene, width - 2 * margin), box], 14)
    box = padded(box, ceil(box.width + 2 * margin), ceil(box.height + 2 * margin))
    mat = tag("rect", class_="pk-mat", width=box.width, height=box.height, rx=12, fill=LIGHT)
    markup = mat + box.markup + buttons(scene)
    if dark:  # escaped text has no quotation marks, so only our own attributes can match
        markup = re.sub(f'(class="pk-mat"[^>]* fill="){LIGHT}', rf"\g<1>{DARK}", markup)
    return tag(
        "svg",
        markup,
        xmlns="http://www.w3.org/2000/svg",
        class_="pk-scene",
        role="group",
        aria_label=". ".join(filter(None, (scene.title, scene.status))),
        viewBox=f"0 0 {box.width:.0f} {box.height:.0f}",
        width=box.width,
        height=box.height,
        color="#e9ebf2" if dark else DARK,
        fill=INK,
        font_family=_FONTS,
        text_anchor="middle",
        text_rendering="geometricPrecision",
        stroke_linejoin="round",
    )
