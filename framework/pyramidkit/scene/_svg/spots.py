"""What stands on a spot, and the frames by which spots and figures are named and picked."""

from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise
from math import inf

import attrs

from .._model import Figure, Scene, Spot
from .cards import is_card
from .figures import drawn
from .markup import Box, moved, tag
from .palette import MARK
from .pyramids import BAND

_FANNED = 8  # of a taller pile of cards, the lower ones show only their edges


def name_of(scene: Scene, seat: int) -> str:
    return next((each.name for each in scene.players if each.seat == seat), f"seat {seat}")


def in_words(scene: Scene, spot: Spot) -> str:
    """A spot for a screen reader: "b2: large red, under small blue; with small black (Ann)"."""
    stack = ", under ".join(_figure_in_words(scene, figure) for figure in _folded(spot.stack))
    visitors = ", ".join(_figure_in_words(scene, figure) for figure in spot.visitors)
    contents = "; with ".join(filter(None, (stack, visitors))) or "empty"
    owner = "" if spot.owner is None else f" ({name_of(scene, spot.owner)})"
    return f"{spot.label}{owner}: {contents}" if spot.label else contents + owner


def _figure_in_words(scene: Scene, figure: Figure) -> str:
    count = "" if figure.count == 1 else f"{figure.count} of "
    owner = "" if figure.owner is None else f" ({name_of(scene, figure.owner)})"
    return count + figure.label + owner


def frame(scene: Scene, key: str | None, label: str, width: float, height: float) -> str:
    """An outline that is unseen unless marked. A page can make it a button."""
    marked = key is not None and key in scene.marked
    inset = min(width, height, 70) / 30
    return tag(
        "rect",
        class_="pk-pick pk-marked" if marked else "pk-pick",
        data_key=key,
        role="img",
        aria_label=label,
        x=inset,
        y=inset,
        width=max(width - 2 * inset, 1),
        height=max(height - 2 * inset, 1),
        rx=min(width, height, 60) * 0.13,
        fill=MARK if marked else "none",
        fill_opacity=0.28 if marked else None,
        stroke=MARK if marked else None,
        stroke_width=2 if marked else None,
    )


def framed(scene: Scene, spot: Spot, box: Box) -> Box:
    markup = frame(scene, spot.key, in_words(scene, spot), box.width, box.height) + box.markup
    return Box(box.width, box.height, markup)


def pickable(scene: Scene, figure: Figure, box: Box, margin: float = 0) -> Box:
    """A figure with room around it, and its own frame if it has a key."""
    width, height = box.width + 2 * margin, box.height + 2 * margin
    markup = box.at(margin, margin)
    if figure.key is not None:
        markup = frame(scene, figure.key, _figure_in_words(scene, figure), width, height) + markup
    return Box(width, height, markup)


def stack(scene: Scene, figures: Sequence[Figure], unit: float, tallest: float = inf) -> Box:
    """Figures one on the other. Each leaves a band of the one below in sight, as in life.

    If it would be taller than ``tallest``, its lowest bands are squeezed, but never the top two.
    """
    if not figures:
        return Box(0, 0)
    figures = _folded(figures)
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
            band_frame = frame(scene, figure.key, _figure_in_words(scene, figure), across, tall)
            frames += moved(band_frame, (width - across) / 2, height - base + foot - tall)
    return Box(width, height, frames + markup)


def _folded(figures: Sequence[Figure]) -> list[Figure]:
    """Pieces that lie face down on each other are one figure with a count."""
    folded = []
    for back, run in groupby(
        figures, lambda each: each.shape == "hidden" and not each.key and each
    ):
        alike = list(run)
        folded += [attrs.evolve(back, count=sum(each.count for each in alike))] if back else alike
    return folded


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
