"""What is printed on a board: its places, regions, links, borders, arrows and marks."""

from collections import defaultdict
from math import cos, dist, pi, sin
from typing import NamedTuple

from .._model import WAYS
from .._plan import RADIUS, Link, Place, Plan
from .._plane import Outline, Point, along, between, toward
from .markup import outline, tag, text, text_width
from .palette import INK, LAND, MAT, paint

_SHADES = 0.04, 0.12, 0.08


class Sheet(NamedTuple):
    """A plan in pixels, with its top left corner at 0, 0."""

    plan: Plan
    scale: float

    @property
    def width(self) -> float:
        return self.plan.bounds.width * self.scale

    @property
    def height(self) -> float:
        return self.plan.bounds.height * self.scale

    def at(self, point: Point) -> Point:
        left, top, _, _ = self.plan.bounds
        return (point[0] - left) * self.scale, (point[1] - top) * self.scale

    def path(self, *shapes: Outline) -> str:
        return "".join(outline(*map(self.at, shape)) for shape in shapes)

    def line(self, *points: Point) -> str:
        return self.path(points).removesuffix("Z")


def ground(sheet: Sheet, region_names: str) -> str:
    plan = sheet.plan
    markup = _floor(sheet) + _regions(sheet) + region_names  # which must hide no link
    markup += "".join(_link(sheet, each) for each in plan.links)
    markup += "".join(_disc(sheet, place) + _marks(sheet, place) for place in plan.places)
    if path := "".join(sheet.line(*edge) for edge in plan.borders):
        markup += tag("path", class_="pk-boundary", d=path, stroke=INK, stroke_width=4)
    if path := "".join(_arrows(sheet, place) for place in plan.places):
        markup += tag("path", class_="pk-arrows", d=path, fill_opacity=0.6)
    return tag("g", markup, aria_hidden="true")


def _arrows(sheet: Sheet, place: Place) -> str:
    center, reach = sheet.at(place.center), sheet.plan.reach * sheet.scale
    return "".join(
        arrow(center, way, reach * (1.25 if WAYS.index(way) % 2 else 0.94), reach * 0.26)
        for way in place.spot.arrows
        if way in WAYS
    )


def arrow(center: Point, way: str, distance: float, size: float) -> str:
    """The path of an arrowhead that has its tip so far from a center."""
    turn = WAYS.index(way) * pi / 4
    tip = center[0] + distance * sin(turn), center[1] - distance * cos(turn)
    return _head(toward(tip, center, size), tip, 0.6)


def _head(base: Point, tip: Point, spread: float) -> str:
    x, y = (tip[1] - base[1]) * spread, (base[0] - tip[0]) * spread
    return outline(tip, (base[0] + x, base[1] + y), (base[0] - x, base[1] - y))


def _floor(sheet: Sheet) -> str:
    """Shaded by turns. Cards lie on the bare table, and the room around them is only hinted at."""
    plan, shaded, hinted = sheet.plan, defaultdict(list), []
    has_cards = any(each.shape == "card" for spot in plan.area.spots for each in spot.stack[:1])
    for (spot, center, corners), shade in zip(plan.places, plan.shades, strict=True):
        if corners and (spot.vacant or (has_cards and not spot.stack)):
            hinted.append(tuple(toward(each, center, 0.1) for each in corners))
        elif corners and not has_cards:
            shaded[shade].append(corners)
    markup = "".join(
        tag(
            "path",
            d=sheet.path(*shapes),
            fill_opacity=_SHADES[shade],
            **_ink(0.3 * (not plan.is_ruled)),
        )
        for shade, shapes in shaded.items()
    )
    if path := sheet.path(*hinted):
        markup += tag(
            "path", class_="pk-vacant", d=path, fill_opacity=0.025, **_ink(0.25, 1, "2 4")
        )
    return markup


def _ink(
    opacity: float, width: float = 1, dashes: str | None = None
) -> dict[str, str | float | None]:
    line: dict[str, str | float | None] = {"stroke_width": width, "stroke_dasharray": dashes}
    return {"stroke": INK, "stroke_opacity": opacity, **line} if opacity else {}


def _regions(sheet: Sheet) -> str:
    tints = rims = ""
    for region, shapes in sheet.plan.regions:
        path, tint = sheet.path(*shapes), paint(region.color).face if region.color else LAND
        tints += tag("path", class_="pk-region", d=path, fill=tint, fill_opacity=0.2)
        if sheet.plan.is_round:
            rims += tag("path", d=path, stroke=tint, stroke_width=2 if region.color else 1)
        else:
            rims += tag("path", d=path, stroke=INK, stroke_width=2)
    return tints + (rims and tag("g", rims, fill="none"))


def _link(sheet: Sheet, link: Link) -> str:
    points, markup = link.points, ""
    if link.one_way:
        reach = RADIUS if link.target else 0
        ahead = [each for each in along(points, 0.02) if dist(each, points[-1]) >= reach]
        tip, before = sheet.at(ahead[-1]), sheet.at(ahead[-4:][0])
        head = _head(toward(tip, before, min(max(sheet.scale * 0.16, 8), 13)), tip, 0.45)
        markup = tag("path", class_="pk-one-way", d=head)
    line = _ink(0.6, 1.5, "5 3" if link.sign else None)
    markup += tag("path", class_="pk-link", d=sheet.line(*points), fill="none", **line)
    if link.sign:
        x, y = sheet.at(points[0] if link.target else points[-1])
        size = min(max(sheet.scale * 0.18, 8), 12)
        half = text_width(link.sign, size) / 2
        inner = sheet.at(points[1] if link.target else points[-2])
        below = inner[1] < y - 0.1  # on the side that the line turns away from
        x = min(max(x, half), sheet.width - half)
        markup += text(link.sign, x, y + size * (0.8 if below else -0.8), size, opacity=0.8)
    return markup


def _disc(sheet: Sheet, place: Place) -> str:
    if place.outline:
        return ""
    x, y = sheet.at(place.center)
    rim = _ink(0.6, 1.2 if place.spot.owner is None else 3)
    return tag("circle", class_="pk-mat", cx=x, cy=y, r=RADIUS * sheet.scale, fill=MAT, **rim)


def _marks(sheet: Sheet, place: Place) -> str:
    spot, markup = place.spot, ""
    if spot.mark or spot.color:
        tint = paint(spot.color).face if spot.color else INK
        path = sheet.path(tuple(between(each, place.center, 0.07) for each in place.shape))
        # A rim in full ink would pass for a region's border.
        rim = {"stroke": tint, "stroke_width": 1.5} if spot.color else _ink(0.3)
        markup += tag("path", d=path, fill=tint, fill_opacity=0.25 if spot.color else 0.05, **rim)
    if spot.blocked:
        (x, y), arm = place.center, sheet.plan.reach * 0.5
        cross = "".join(sheet.line((x - arm, y - dy), (x + arm, y + dy)) for dy in (arm, -arm))
        markup += tag("path", d=sheet.path(place.shape), fill_opacity=0.3)
        markup += tag(
            "path", class_="pk-blocked", d=cross, stroke=INK, stroke_width=2.5, opacity=0.6
        )
    return markup
