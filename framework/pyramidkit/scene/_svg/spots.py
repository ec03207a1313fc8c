"""What stands on a spot, and the frames by which spots and figures are named and picked."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import inf

from .._model import Figure, Scene, Spot, folded
from .cards import is_card
from .figures import drawn
from .markup import Box, moved, tag
from .palette import MARK
from .pyramids import BAND

_WASH = 0.28  # how strongly what is marked is filled
_FANNED = 8  # of a taller pile of cards, the lower ones show only their edges


def name_of(scene: Scene, seat: int) -> str:
    return next((each.name for each in scene.players if each.seat == seat), f"seat {seat}")


def in_words(scene: Scene, spot: Spot) -> str:
    """A spot for a screen reader: "b2: large red, under small blue; with small black (Ann)"."""
    stack = ", under ".join(_figure_in_words(scene, figure) for figure in folded(spot.stack))
    visitors = ", ".join(_figure_in_words(scene, figure) for figure in spot.visitors)
    contents = "; with ".join(filter(None, (stack, visitors)))
    contents = contents or ("blocked" if spot.blocked else "empty")
    if mark := " ".join(filter(None, (spot.color, spot.mark))):
        contents += f"; marked {mark}"
    if spot.arrows:
        contents += f"; arrows {', '.join(spot.arrows)}"
    owner = "" if spot.owner is None else f" ({name_of(scene, spot.owner)})"
    return f"{spot.label}{owner}: {contents}" if spot.label else contents + owner


def _figure_in_words(scene: Scene, figure: Figure) -> str:
    count = "" if figure.count == 1 else f"{figure.count} of "
    owner = "" if figure.owner is None else f" ({name_of(scene, figure.owner)})"
    return count + figure.label + owner


def frame(
    scene: Scene, key: str | None, label: str, width: float, height: float, corner: float = 0
) -> str:
    """An outline that is unseen unless marked. A page can make it a button."""
    inset = min(width, height, 70) / 30
    size = {"width": max(width - 2 * inset, 1), "height": max(height - 2 * inset, 1)}
    corner = corner or min(width, height, 60) * 0.13
    return _pick("rect", scene, key, label, _WASH, x=inset, y=inset, **size, rx=corner)


def outlined(scene: Scene, key: str | None, label: str, path: str, wash: float = _WASH) -> str:
    """A frame of any shape."""
    return _pick("path", scene, key, label, wash, d=path)


def _pick(
    name: str, scene: Scene, key: str | None, label: str, wash: float, **shape: str | float
) -> str:
    marked = key is not None and key in scene.marked
    return tag(
        name,
        class_="pk-pick pk-marked" if marked else "pk-pick",
        data_key=key,
        role="img",
        aria_label=label,
        **shape,
        fill=MARK if marked else "none",
        fill_opacity=wash if marked else None,
        stroke=MARK if marked else None,
        stroke_width=2 if marked else None,
    )


def figure_frame(scene: Scene, figure: Figure, width: float, height: float) -> str:
    """A figure's own frame, if it has a key."""
    if figure.key is None:
        return ""
    return frame(scene, figure.key, _figure_in_words(scene, figure), width, height)


def framed(scene: Scene, spot: Spot, box: Box) -> Box:
    markup = frame(scene, spot.key, in_words(scene, spot), box.width, box.height) + box.markup
    return Box(box.width, box.height, markup)


def pickable(scene: Scene, figure: Figure, box: Box, margin: float = 0) -> Box:
    """A figure with room around it, and its own frame if it has a key."""
    width, height = box.width + 2 * margin, box.height + 2 * margin
    return Box(width, height, figure_frame(scene, figure, width, height) + box.at(margin, margin))


def enlargeable(spot: Spot, markup: str) -> str:
    """The figures of a stack or a crowd in one group, which a page can show enlarged."""
    if spot.key is None or (len(folded(spot.stack)) < 2 and len(spot.visitors) < 3):
        return markup
    return tag("g", markup, data_stack=spot.key, data_label=spot.label)


def stack(scene: Scene, figures: Sequence[Figure], unit: float, tallest: float = inf) -> Box:
    """Figures one on the other. Each leaves a band of the one below in sight, as in life.

    If it would be taller than ``tallest``, its lowest bands are squeezed, but never the top two.
    """
    if not figures:
        return Box(0, 0)
    figures = folded(figures)
    if len(figures) > 1 and all(map(is_card, figures)):
        return _fan(scene, figures, unit)
    band = BAND * 1.4 if any(each.key for each in figures) else BAND  # wider, for a finger
    heights = [drawn(each, unit).height for each in figures] if len(figures) > 1 else [0.0]
    steps = [max(unit * band, under - over + unit * 0.13) for under, over in pairwise(heights)]
    squeezed, thin = 0, unit * 0.06
    while squeezed < len(steps) - 1 and sum(steps) + heights[-1] > tallest:
        steps[squeezed] = max(thin, heights[squeezed] - heights[squeezed + 1])
        squeezed += 1
    boxes = [drawn(each, unit, shown) for each, shown in zip(figures, [*steps, inf], strict=True)]
    bases = [0.0, *accumulate(steps)]
    width, height = max(box.width for box in boxes), bases[-1] + boxes[-1].height
    frames = markup = ""
    for figure, box, base, top in zip(figures, boxes, bases, [*bases[1:], height], strict=True):
        markup += box.at((width - box.width) / 2, height - base - box.height)
        if figure.key is not None:
            across = max(width + unit * 0.12, unit)
            foot = unit * 0.08 if base == 0 else 0
            tall = max(top - base, unit if len(boxes) == 1 else 0) + foot
            band_frame = figure_frame(scene, figure, across, tall)
            frames += moved(band_frame, (width - across) / 2, height - base + foot - tall)
    return Box(width, height, frames + markup)


def _fan(scene: Scene, cards: Sequence[Figure], unit: float) -> Box:
    """A pile of cards, spread from its bottom on the left to its top on the right."""
    boxes = [pickable(scene, each, drawn(each, unit)) for each in cards]
    height, x, markup = max(box.height for box in boxes), 0.0, ""
    for level, (card, box) in enumerate(zip(cards, boxes, strict=True), 1):
        markup += box.at(x, height - box.height)
        if card.key or level == len(cards):
            x += box.width
        elif level <= len(cards) - _FANNED:
            x += unit * 0.04
        else:
            x += unit * 0.34 if card.symbol == "playing-card" else box.width + unit * 0.06
    return Box(x, height, markup)
