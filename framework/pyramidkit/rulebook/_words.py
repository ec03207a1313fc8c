"""An example in a player's words: names for seats, and sizes and colors for notation."""

import re
from collections.abc import Sequence

import attrs

from .._actions.action import Action
from .._actions.events import Event
from .._pieces import Pyramid
from ..scene import Scene, Spot
from ._source import code, escaped

NAMES = ("Ann", "Ben", "Cleo", "Dev", "Eve", "Finn", "Gia", "Hal", "Ivy", "Jo")


def name_of(seat: int) -> str:
    return NAMES[seat] if seat < len(NAMES) else f"Player {seat + 1}"


def in_examples() -> str:
    return f"In the examples, the first player is {NAMES[0]} and the second {NAMES[1]}."


def named(text: str) -> str:
    """With a name for each "seat 0". A place that is called ``Seat0`` is that player's home."""
    text = re.sub(r"\bSeat(\d+)\b", lambda found: f"{name_of(int(found[1]))}'s home", text)
    return re.sub(r"\bseat (\d+)\b", lambda found: name_of(int(found[1])), text)


def with_named_places(scene: Scene) -> Scene:
    areas = (attrs.evolve(area, spots=tuple(map(_named, area.spots))) for area in scene.areas)
    return attrs.evolve(scene, areas=tuple(areas))


def _named(spot: Spot) -> Spot:
    """A place that has its owner's name in its own need not say again whose it is."""
    label = named(spot.label)
    return spot if label == spot.label else attrs.evolve(spot, label=label, owner=None)


def action_in_words(action: Action, seat: int, names: Sequence[str]) -> str:
    """In Markdown. An action with no words of its own is given in notation."""
    words = action._in_words(action._says, seat, names)
    return escaped(named(words)) if words else f"{names[seat]} plays {code(action)}"


def event_in_words(event: Event, names: Sequence[str]) -> str:
    """In Markdown. A log's "captures R3" is here "captures a large red"."""
    text = event.text(names)
    fields = [f if isinstance(f, tuple) else (f,) for f in event._fields().values()]
    for pyramid in (each for field in fields for each in field if isinstance(each, Pyramid)):
        written = re.escape(str(pyramid))
        text = re.sub(rf"\b(an?|the) {written}(?!\w)", rf"\1 {pyramid.name}", text, count=1)
        text = re.sub(rf"(?<!\bon )\b{written}(?!\w)", f"a {pyramid.name}", text)
    return escaped(named(text))
