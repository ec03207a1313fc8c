"""Any board: its ground, the frames of its places, what stands on them, and the words around it."""

from itertools import repeat
from math import dist
from typing import NamedTuple, cast

import attrs

from ..._basics.memo import Memo
from .._model import WAYS, Area, Scene, Spot, turned_figures, turned_way
from .._plan import Place
from .._plane import Bounds, toward
from .ground import arrow
from .lettering import HEADING, place_name
from .markup import Box, above, line_of_text, moved, outline, padded, tag, text
from .printed import Printed, printed
from .spots import frame, in_words, name_of, outlined
from .standing import Room, standing, underlay


class _Layers(NamedTuple):
    """One place, from the bottom up."""

    card: str
    frame: str
    pieces: str
    name: str


_places: Memo[_Layers] = Memo(20_000)
_pieces: Memo[str] = Memo(4_000)
_names: Memo[str] = Memo(10_000)


def board(scene: Scene, area: Area, room: float, tallest: float, largest: float) -> Box:
    """The board as large as the room allows, with places up to ``largest`` across."""
    empty = printed(area, room, tallest, largest)
    sheet = empty.sheet
    cards, frames, pieces, names = zip(*_every_place(scene, _standing_up(area), empty), strict=True)
    # The regions' frames come first, so that a place is on top of its region.
    regions = [
        outlined(scene, region.key, region.key, sheet.path(*shapes), wash=0)
        for region, shapes in sheet.plan.regions
    ]
    lettering = tag("g", "".join(names) + empty.headings, aria_hidden="true")
    markup = "".join((empty.ground, *cards, *regions, *frames, *pieces, lettering))
    box = Box(empty.left + sheet.width + 1, empty.height, moved(markup, empty.left, 1))
    far, near = (_owners(scene, empty, side) for side in empty.sides)
    return above([far, box, near, _north(scene, area)], 2, align=0)


def _standing_up(area: Area) -> Area:
    """Visitors lie down to show whose they are. Where their colors show that, they stand."""
    if area.layout != "graph":
        return area
    owners = {(each.color, each.owner) for spot in area.spots for each in spot.visitors}
    if not owners or len(dict(owners)) < len(owners):
        return area

    def stood(spot: Spot) -> Spot:
        visitors = (
            each if each.owner is None else attrs.evolve(each, facing="upright")
            for each in spot.visitors
        )
        return attrs.evolve(spot, visitors=tuple(visitors))

    return attrs.evolve(area, spots=tuple(stood(s) if s.visitors else s for s in area.spots))


def _every_place(scene: Scene, area: Area, empty: Printed) -> list[_Layers]:
    """A move changes few places, so each is remembered by all that its drawing depends on."""
    room, marked = Room(*empty.room, area._has_tokens), frozenset(scene.marked)
    sheet, people = (empty, room), repr((scene.seat, [(p.seat, p.name) for p in scene.players]))
    # Most places look the same to every reader, at every table.
    found = list(map(_places.get, zip(repeat(sheet), area._exact_spots)))
    for index, spot in enumerate(area.spots):
        if found[index] is None or not marked.isdisjoint(spot._picks):
            key: tuple[object, ...] = sheet, spot._exact
            if (marks := marked & spot._picks) or spot._is_owned:
                key += marks, people if spot._is_owned else None
            found[index] = _places.get(key) or _places.keep(
                key, _place(scene, empty, index, spot, area.turns, room, people)
            )
    return cast(list[_Layers], found)


def _place(
    scene: Scene, empty: Printed, index: int, spot: Spot, turns: int, room: Room, people: str
) -> _Layers:
    """The same pieces turn up on other places, and a place's name outlasts its pieces."""
    plan = empty.sheet.plan
    place = plan.places[index]
    stack, visitors = (turned_figures(some, turns) for some in (spot.stack, spot.visitors))
    place = Place(attrs.evolve(place.spot, stack=stack, visitors=visitors), *place[1:])
    marks = tuple(key for key in spot._figure_keys if key in scene.marked)
    # A stack or a crowd carries its place's name, for a close-up.
    looks = spot._exact if stack[1:] or visitors[2:] else spot._figures
    key = room, turns, looks, marks, spot._is_owned and people
    pieces = _pieces.get(key) or _pieces.keep(key, standing(scene, place.spot, room))
    if (name := _names.get(named := (empty, index, bool(stack or visitors)))) is None:
        name = _names.keep(named, place_name(empty.sheet, place))
    x, y = empty.sheet.at(place.center)
    left = x - room.width / 2
    top = y - room.height * (0.66 if plan.is_round else 0.5 if plan.is_ruled else 0.57)
    card = moved(underlay(place.spot, room), left, top)
    return _Layers(card, _frame(scene, empty, place), moved(pieces, left, top), name)


def _frame(scene: Scene, empty: Printed, place: Place) -> str:
    sheet, (spot, center, corners) = empty.sheet, place
    label, (x, y) = in_words(scene, spot), sheet.at(center)
    if exits := empty.exits.get(spot.key):
        label += f"; linked to {', '.join(exits)}"
    if not corners:  # wider than the place, for a finger
        size = sheet.scale * 1.04
        return moved(frame(scene, spot.key, label, size, size, size), x - size / 2, y - size / 2)
    if sheet.plan.is_ruled:
        box = Bounds.of(map(sheet.at, corners))
        return moved(frame(scene, spot.key, label, box.width, box.height), box.left, box.top)
    share = min(1.5 / (sheet.plan.reach * sheet.scale), 0.5)
    inner = (toward(at, (x, y), dist(at, (x, y)) * share) for at in map(sheet.at, corners))
    return outlined(scene, spot.key, label, outline(*inner))


def _owners(scene: Scene, empty: Printed, side: dict[int, Bounds]) -> Box:
    """The names of those whose places lie along an edge, each beside its places."""
    markup, height = "", 0.0
    for owner, span in side.items():
        words = "Your side" if owner == scene.seat else name_of(scene, owner)
        name = line_of_text(words, 13, max(span.width, 30), font_weight=600)
        markup += padded(name, span.width, 0).at(empty.left + span.left, 0)
        height = max(height, name.height)
    return Box(empty.left + empty.sheet.width, height, markup)


def _north(scene: Scene, area: Area) -> Box:
    """The log speaks of north, so a board that is turned says where that is."""
    if not _has_bearings(scene, area):
        return Box(0, 0)
    needle = tag("path", d=arrow((22, 7), turned_way(WAYS[0], area.turns), 5, 10))
    return Box(64, 14, tag("g", needle + text("north", 47, 7, HEADING), opacity=0.7))


def _has_bearings(scene: Scene, area: Area) -> bool:
    lying = (each.facing != "upright" for spot in area.spots for each in spot.stack)
    return area.turns % 4 > 0 and (any(lying) or any(b.row is not None for b in scene.buttons))
