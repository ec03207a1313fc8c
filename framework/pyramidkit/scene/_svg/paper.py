"""Equipment at true size, on sheets that fit both A4 and Letter. A pixel is 1/96 of an inch."""

from collections.abc import Sequence
from itertools import product
from math import ceil
from textwrap import wrap

from .._model import Area, Figure
from .._plan import Plan
from .cards import card
from .ground import Sheet, ground
from .lettering import HEADING, headings, place_name
from .markup import Box, above, beside, line_of_text, moved, number, padded, shrunk, tag
from .page import FONTS
from .palette import DARK, INK, paint
from .regions import names

_MM = 96 / 25.4
_SHEET = 180 * _MM, 240 * _MM
_PLACE = 108  # a large pyramid's base is an inch across, and fingers need a little more
_CARD = 63 * _MM, 88 * _MM


def board(area: Area) -> Box:
    plan = Plan(area)
    sheet, margin = (
        Sheet(plan, _PLACE / (2 * plan.reach)),
        1.6 * HEADING if any(plan.headings) else 2,
    )
    lettering = "".join(place_name(sheet, each) for each in plan.places) + headings(sheet, margin)
    markup = ground(sheet, names(sheet)) + lettering
    lines = sheet.path(*(place.outline for place in plan.places if place.outline))
    markup += lines and tag("path", d=lines, fill="none", stroke=INK, stroke_width=0.5)
    return Box(sheet.width + 2 * margin, sheet.height + 2 * margin, moved(markup, margin, margin))


def cards(figures: Sequence[Figure]) -> Box:
    """Side by side, each as large as a playing card."""
    width, height = _CARD
    edge = tag("rect", x=1, y=1, width=width - 1, height=height - 2, fill="none", stroke=INK)
    faces = (padded(shrunk(_face(each), width - 20, height - 20), *_CARD) for each in figures)
    row = beside([Box(width, height, edge + face.markup) for face in faces])
    return row._replace(width=row.width + 1)


def _face(figure: Figure) -> Box:
    if figure.emblems:
        return card(figure, 400)
    return above(line_of_text(word, 30, 400, font_weight=600) for word in wrap(figure.text, 12))


def strip(swatches: Sequence[Figure]) -> Box:
    width = min(_PLACE, (_SHEET[0] - 2) / len(swatches))
    cells = []
    for each in swatches:
        colors = paint(each.color)
        patch = tag("rect", width=width, height=_PLACE, fill=colors.face, stroke=INK)
        name = line_of_text(each.label, 14, width - 6, fill=colors.print, font_weight=600)
        cells.append(Box(width, _PLACE, patch + padded(name, width, _PLACE).markup))
    row = beside(cells)
    return padded(row, row.width + 2, row.height + 2)


def sheets(box: Box, label: str) -> list[str]:
    """An SVG for each sheet that the drawing takes, from the left and then from the top."""
    across, down = (ceil(size / most - 1e-6) for size, most in zip(box[:2], _SHEET, strict=True))
    width, height = box.width / across, box.height / down
    return [
        tag(
            "svg",
            box.markup,
            xmlns="http://www.w3.org/2000/svg",
            class_="pk-paper",
            role="img",
            aria_label=label,
            viewBox=" ".join(map(number, (column * width, row * height, width, height))),
            width=f"{width / _MM:.2f}mm",
            height=f"{height / _MM:.2f}mm",
            color=DARK,
            fill=INK,
            font_family=FONTS,
            text_anchor="middle",
        )
        for row, column in product(range(down), range(across))
    ]
