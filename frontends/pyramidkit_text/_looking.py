"""A place in words, with all that its picture may have no room for."""

from collections.abc import Iterator
from itertools import groupby

import pyramidkit as pk
from pyramidkit.scene import Area, Figure, Scene, Spot


def looked_at(scene: Scene, name: str) -> str:
    """The place with this label, or the pile."""
    for area in scene.areas:
        for spot in area.spots:
            if name and name.strip().casefold() == _name(area, spot).casefold():
                return _in_words(scene, area, spot)
    names = (_name(area, spot) for area in scene.areas for spot in area.spots if spot.stack)
    example = next(filter(None, names), None)
    advice = f"name a place, as in: look {example}" if example else "there is no place to look at"
    raise pk.BadInput(f"nothing is called {name[:40]!r}; {advice}" if name else advice)


def described(scene: Scene, key: str) -> str:
    """The place with this key, if there is one and it has a name."""
    found = ((area, spot) for area in scene.areas for spot in area.spots if spot.key == key)
    return next((_in_words(scene, *each) for each in found if _name(*each)), "")


def _name(area: Area, spot: Spot) -> str:
    return spot.label or (area.label if spot.key == area.name else "")


def _in_words(scene: Scene, area: Area, spot: Spot) -> str:
    order = ", from the bottom up" if len(spot.stack) > 1 else ""
    stack = ", ".join(_figures(scene, spot.stack))
    visitors = ", ".join(_figures(scene, spot.visitors))
    contents = "; with ".join(filter(None, (stack, visitors)))
    labels = {each.key: each.label for each in area.spots}
    links = (link for link in area.links if spot.key in link[: 1 if link in area.one_way else 2])
    regions = (region for region in area.regions if spot.key in region.spots)
    facts = {
        "marked": filter(None, (spot.color, spot.mark)),
        "arrows": spot.arrows,
        "in": (each.key + (f" ({each.color})" if each.color else "") for each in regions),
        "linked to": (labels.get(key, key) for link in links for key in link if key != spot.key),
    }
    told = (f"; {fact} {words}" for fact in facts if (words := ", ".join(facts[fact])))
    contents = contents or ("blocked" if spot.blocked else "empty")
    return f"{_name(area, spot)}{order}: {contents}{''.join(told)}."


def _figures(scene: Scene, figures: tuple[Figure, ...]) -> Iterator[str]:
    names = {player.seat: f" ({player.name})" for player in scene.players}
    for (label, owner), run in groupby(figures, lambda each: (each.label, each.owner)):
        count = sum(each.count for each in run)
        yield f"{count} of " * (count > 1) + label + ("" if owner is None else names.get(owner, ""))
