"""Any board: its ground, the frames of its places, what stands on them, and the words around it."""

from collections import defaultdict
from math import dist

import attrs

from .._model import WAYS, Area, Scene, Spot, turned_way
from .._plan import Plan
from .._plane import Bounds, Point, toward
from .ground import Sheet, arrow, ground
from .lettering import HEADING, headings, place_names
from .markup import Box, above, line_of_text, moved, outline, padded, tag, text, text_width
from .regions import names
from .spots import frame, in_words, name_of, outlined
from .standing import Room, standing, underlay

_SMALLEST = 40  # a place shrinks below this to fit the width, but not the height


def board(scene: Scene, area: Area, room: float, tallest: float, largest: float) -> Box:
    """The board as large as the room allows, with places up to ``largest`` across."""
    plan = _stretched(_standing_up(area), tallest / room)
    columns, rows = plan.headings
    left = min(max((text_width(each, HEADING) + 7 for each in rows.values()), default=1), 60)
    across = 2 * plan.reach / (0.7 if plan.is_round else 1)
    scale = min(
        (room - left - 1) / plan.bounds.width,
        max(tallest / plan.bounds.height, _SMALLEST / across),
        largest / across,
    )
    sheet = Sheet(plan, scale)
    cards, pieces = _contents(scene, sheet)
    markup = ground(sheet, names(sheet)) + cards + _frames(scene, sheet) + pieces
    markup += tag("g", place_names(sheet) + headings(sheet, left), aria_hidden="true")
    height = sheet.height + 2 + (HEADING + 6) * bool(columns)
    box = Box(left + sheet.width + 1, height, moved(markup, left, 1))
    far, near = (_owners(scene, sheet, y, left) for y in (plan.bounds.top, plan.bounds.bottom))
    return above([far, box, near, _north(scene, area)], 2, align=0)


def is_wide(area: Area) -> bool:
    """Whether it is a map that would be small with anything beside it."""
    plan = Plan(area)
    return plan.is_round and plan.bounds.width > 1.4 * plan.bounds.height


def _stretched(area: Area, most: float) -> Plan:
    """Cards are higher than wide. A wide map is drawn higher on a phone, for larger places."""
    if any(spot.stack[0].shape == "card" for spot in area.spots if spot.stack):
        return Plan(area, 1.2 if area.layout == "grid" else 1)
    plan = Plan(area)
    if plan.is_round and most > 1 and (stretch := plan.bounds.width / plan.bounds.height) > 1.2:
        return Plan(area, min(stretch, 1.65))
    return plan


def _standing_up(area: Area) -> Area:
    """Visitors lie down to show whose they are. Where their colors show that, they stand."""
    owners = {(each.color, each.owner) for spot in area.spots for each in spot.visitors}
    if area.layout != "graph" or len(dict(owners)) < len(owners):
        return area

    def stood(spot: Spot) -> Spot:
        visitors = (
            each if each.owner is None else attrs.evolve(each, facing="upright")
            for each in spot.visitors
        )
        return attrs.evolve(spot, visitors=tuple(visitors))

    return attrs.evolve(area, spots=tuple(map(stood, area.spots))) if owners else area


def _frames(scene: Scene, sheet: Sheet) -> str:
    """The regions' come first, so that a place is on top of its region."""
    plan, markup = sheet.plan, ""
    for region, shapes in plan.regions:
        markup += outlined(scene, region.key, region.key, sheet.path(*shapes), wash=0)
    labels = {place.spot.key: place.spot.label for place in plan.places}
    exits: dict[str | None, list[str]] = defaultdict(list)
    for link in plan.area.links:
        for origin in link[: 1 if link in plan.area.one_way else 2]:
            exits[origin] += [labels[key] for key in link if key != origin and key in labels]
    for spot, center, corners in plan.places:
        label = in_words(scene, spot)
        label += f"; linked to {', '.join(exits[spot.key])}" if exits[spot.key] else ""
        x, y = sheet.at(center)
        if not corners:  # wider than the place, for a finger
            size = sheet.scale * 1.04
            markup += moved(
                frame(scene, spot.key, label, size, size, size), x - size / 2, y - size / 2
            )
        elif plan.is_ruled:
            box = Bounds.of(map(sheet.at, corners))
            markup += moved(frame(scene, spot.key, label, box.width, box.height), box.left, box.top)
        else:
            share = min(1.5 / (plan.reach * sheet.scale), 0.5)
            inner = (toward(at, (x, y), dist(at, (x, y)) * share) for at in map(sheet.at, corners))
            markup += outlined(scene, spot.key, label, outline(*inner))
    return markup


def _contents(scene: Scene, sheet: Sheet) -> tuple[str, str]:
    """What lies under the frames, and what stands over them."""
    plan = sheet.plan
    width = height = 2 * plan.reach * sheet.scale
    if plan.is_ruled:
        bounds = [Bounds.of(p.outline) for p in plan.places if not p.spot.vacant]
        height = min((each.height for each in bounds), default=1) * sheet.scale
    has_arrows = any(place.spot.arrows for place in plan.places)
    share = 1.12 if plan.is_round else 1  # the name is across the foot, and the tip may stick out
    share *= 0.84 if has_arrows else 1
    has_tokens = any(each.shape != "card" for spot in plan.area.spots for each in spot.stack)
    room = Room(width * share, height * share, has_tokens)
    under = over = ""
    for place in plan.places:
        x, y = sheet.at(place.center)
        left, top = (
            x - room.width / 2,
            y - room.height * (0.66 if plan.is_round else 0.5 if plan.is_ruled else 0.57),
        )
        under += moved(underlay(place.spot, room), left, top)
        over += moved(standing(scene, place.spot, room), left, top)
    return under, over


def _owners(scene: Scene, sheet: Sheet, y: float, left: float) -> Box:
    """The names of those whose places lie along this edge, each beside its places."""
    ends: dict[int, list[Point]] = defaultdict(list)
    for spot, _, corners in sheet.plan.places:
        if spot.owner is not None:
            ends[spot.owner] += [sheet.at(each) for each in corners if each[1] == y]
    markup, height = "", 0.0
    for owner, span in ((owner, Bounds.of(some)) for owner, some in ends.items() if some):
        words = "Your side" if owner == scene.seat else name_of(scene, owner)
        name = line_of_text(words, 13, max(span.width, 30), font_weight=600)
        markup += padded(name, span.width, 0).at(left + span.left, 0)
        height = max(height, name.height)
    return Box(left + sheet.width, height, markup)


def _north(scene: Scene, area: Area) -> Box:
    """The log speaks of north, so a board that is turned says where that is."""
    if not _has_bearings(scene, area):
        return Box(0, 0)
    needle = tag("path", d=arrow((22, 7), turned_way(WAYS[0], area.turns), 5, 10))
    return Box(64, 14, tag("g", needle + text("north", 47, 7, HEADING), opacity=0.7))


def _has_bearings(scene: Scene, area: Area) -> bool:
    lying = (each.facing != "upright" for spot in area.spots for each in spot.stack)
    return area.turns % 4 > 0 and (any(lying) or any(b.row is not None for b in scene.buttons))
