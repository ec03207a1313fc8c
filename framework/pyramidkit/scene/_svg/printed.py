"""A board with nothing on it. It is laid out and drawn once, however many moves are made on it."""

from collections import defaultdict
from functools import cached_property

import attrs

from ..._basics.memo import Memo
from .._model import Area, Figure, Spot
from .._plan import Plan
from .._plane import Bounds, Point
from .ground import Sheet, ground
from .lettering import HEADING, headings
from .markup import text_width
from .regions import names

_SMALLEST = 40  # a place shrinks below this to fit the width, but not the height
_CARD, _PIECE = Figure("card", ""), Figure("marker", "")


class Printed:
    def __init__(self, area: Area, room: float, tallest: float, largest: float) -> None:
        plan = _stretched(area, tallest / room)
        columns, rows = plan.headings
        left = min(max((text_width(each, HEADING) + 7 for each in rows.values()), default=1), 60)
        across = 2 * plan.reach / (0.7 if plan.is_round else 1)
        scale = min(
            (room - left - 1) / plan.bounds.width,
            max(tallest / plan.bounds.height, _SMALLEST / across),
            largest / across,
        )
        self.sheet = sheet = Sheet(plan, scale)
        self.left = left
        self.height = sheet.height + 2 + (HEADING + 6) * bool(columns)
        self.ground = ground(sheet, names(sheet))
        self.headings = headings(sheet, left)

    @cached_property
    def exits(self) -> dict[str | None, list[str]]:
        """For each place's key, the names of those that it is linked to."""
        plan = self.sheet.plan
        labels = {place.spot.key: place.spot.label for place in plan.places}
        exits: dict[str | None, list[str]] = defaultdict(list)
        for link in plan.area.links:
            for origin in link[: 1 if link in plan.area.one_way else 2]:
                exits[origin] += [labels[key] for key in link if key != origin and key in labels]
        return exits

    @cached_property
    def room(self) -> Point:
        """The width and the height for what stands on a place."""
        plan, scale = self.sheet
        width = height = 2 * plan.reach * scale
        if plan.is_ruled:
            bounds = [Bounds.of(p.outline) for p in plan.places if not p.spot.vacant]
            height = min((each.height for each in bounds), default=1) * scale
        share = (
            1.12 if plan.is_round else 1
        )  # the name is across the foot, and the tip may stick out
        share *= 0.84 if any(place.spot.arrows for place in plan.places) else 1
        return width * share, height * share

    @cached_property
    def sides(self) -> list[dict[int, Bounds]]:
        """Along the far edge and the near one, where the places of each owner lie."""
        sheet, found = self.sheet, []
        for y in (sheet.plan.bounds.top, sheet.plan.bounds.bottom):
            ends: dict[int, list[Point]] = defaultdict(list)
            for spot, _, corners in sheet.plan.places:
                if spot.owner is not None:
                    ends[spot.owner] += [sheet.at(each) for each in corners if each[1] == y]
            found.append({owner: Bounds.of(some) for owner, some in ends.items() if some})
        return found


_printed: Memo[Printed] = Memo(200)
_are_wide: Memo[bool] = Memo(200)


def printed(area: Area, room: float, tallest: float, largest: float) -> Printed:
    # Cards change how a board is printed, and nothing else that lies on it does.
    bottoms: tuple[tuple[str, ...], ...] = ()
    if any(shapes[:1] == ("card",) for shapes in {spot._shapes for spot in area.spots}):
        bottoms = tuple(spot._shapes[:1] for spot in area.spots)
    key = _key(area), bottoms, room, tallest, largest
    if (found := _printed.get(key)) is None:
        empty = attrs.evolve(area, spots=tuple(_emptied(s, bool(bottoms)) for s in area.spots))
        found = _printed.keep(key, Printed(empty, room, tallest, largest))
    return found


def is_wide(area: Area) -> bool:
    """Whether it is a map that would be small with anything beside it."""
    if area.layout == "grid":
        return False
    if (found := _are_wide.get(key := _key(area))) is None:
        plan = Plan(area)
        found = _are_wide.keep(key, plan.is_round and plan.bounds.width > 1.4 * plan.bounds.height)
    return found


def is_tall(area: Area) -> bool:
    """Whether it is a grid that leaves room beside it, even on a phone."""
    has_cards = any(spot._shapes[:1] == ("card",) for spot in area.spots)  # they spread in play
    across, down = (area.rows, area.columns) if area.turns % 2 else (area.columns, area.rows)
    return area.is_board and 0 < 1.2 * len(across) < len(down) and not has_cards


def _key(area: Area) -> object:
    return area._ground, tuple([spot._ground for spot in area.spots])


def _emptied(spot: Spot, has_cards: bool) -> Spot:
    bottom = (_CARD if shape == "card" else _PIECE for shape in spot._shapes[:1] if has_cards)
    return attrs.evolve(spot, stack=tuple(bottom), visitors=())


def _stretched(area: Area, most: float) -> Plan:
    """Cards are higher than wide. A wide map is drawn higher on a phone, for larger places."""
    if any(spot.stack[0].shape == "card" for spot in area.spots if spot.stack):
        return Plan(area, 1.2 if area.layout == "grid" else 1)
    plan = Plan(area)
    if plan.is_round and most > 1 and (stretch := plan.bounds.width / plan.bounds.height) > 1.2:
        return Plan(area, min(stretch, 1.65))
    return plan
