"""Keeping a crowded row still in real time, so that what a player aims at does not move."""

import attrs

from pyramidkit.scene import Area, Scene, Spot

HOLE = "\0"
"""The key of a spot that has gone, and whose place is kept empty."""

_CROWD = 12


class Steady:
    """Splits each crowded row in two: lone pieces keep their places, and stacks gather below."""

    def __init__(self) -> None:
        self._places: dict[tuple[str, bool], dict[str | None, Spot]] = {}

    def arrange(self, scene: Scene) -> Scene:
        areas = (part for area in scene.areas for part in self._parts(area))
        return attrs.evolve(scene, areas=tuple(areas))

    @property
    def has_holes(self) -> bool:
        return any(spot.key == HOLE for places in self._places.values() for spot in places.values())

    def _parts(self, area: Area) -> list[Area]:
        crowded = len(area.spots) > _CROWD or (area.name, False) in self._places
        named = all(spot.label and spot.key for spot in area.spots)
        if not (area.layout == "row" and crowded and named and area.spots):
            return [area]
        lone, stacked = (self._placed(area, tall) for tall in (False, True))
        first, *rest = (spots for spots in (lone, stacked) if any(s.key != HOLE for s in spots))
        return [
            attrs.evolve(area, spots=first),
            *(attrs.evolve(area, label="", spots=spots) for spots in rest),
        ]

    def _placed(self, area: Area, tall: bool) -> tuple[Spot, ...]:
        before = self._places.get((area.name, tall), {})
        places = {key: attrs.evolve(spot, key=HOLE) for key, spot in before.items()}
        places |= {spot.key: spot for spot in area.spots if (len(spot.stack) > 1) == tall}
        self._places[area.name, tall] = places
        return tuple(places.values())
