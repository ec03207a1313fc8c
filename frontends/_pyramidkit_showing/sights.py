"""What one seat is shown of a match at one moment, worked out once for all who see it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import attrs

import pyramidkit as pk
from pyramidkit.scene import Choice, Scene, to_svg

_MOST_WIDTHS = 160  # the page asks for fewer than this


class Halt(NamedTuple):
    """What the match cannot know: that its table is holding it up."""

    status: str
    active_seats: tuple[int, ...] = ()
    actions: tuple[str, ...] = ()
    over: bool = False


class Sight:
    """It is made of one seat's view, so it holds nothing that is secret from that seat."""

    def __init__(
        self,
        view: pk.View,
        names: Sequence[str],
        halt: Halt | None = None,
        *,
        has_choices: bool = True,
    ) -> None:
        self.halt = halt
        self.view: Any = view.to_dict()
        self._staged: Scene | None = None
        self._view, self._names, self._has_choices = view, names, has_choices
        self._scenes: dict[tuple[int, bool], Any] = {}
        self._pictures: dict[int, str] = {}

    def scene(self, format: int, with_areas: bool = True) -> Any:
        if (format, with_areas) not in self._scenes:
            scene = self._scene if with_areas else attrs.evolve(self._scene, areas=())
            self._scenes[format, with_areas] = scene.to_dict(format)
        return self._scenes[format, with_areas]

    def svg(self, width: int) -> str:
        if (picture := self._pictures.get(width)) is None:
            if len(self._pictures) >= _MOST_WIDTHS:
                self._pictures.clear()
            picture = self._pictures[width] = to_svg(self._scene, width=width, caption=False)
        return picture

    @property
    def _scene(self) -> Scene:
        # Before Python 3.12, a cached_property that is stuck in one game would lock out all.
        self._staged = self._staged or self._stage()
        return self._staged

    def _stage(self) -> Scene:
        scene, halt = self._view.scene(self._names), self.halt
        if halt is None:
            return scene if self._has_choices else attrs.evolve(scene, choices=())
        return attrs.evolve(
            scene,
            status=halt.status,
            players=tuple(
                attrs.evolve(p, active=p.seat in halt.active_seats) for p in scene.players
            ),
            choices=tuple(Choice(action, (action,)) for action in halt.actions),
            over=halt.over,
        )


_in_use: WeakValueDictionary[object, Sight] = WeakValueDictionary()


def shared_sight(
    match: pk.Match, seat: int | None, names: Sequence[str], halt: Halt | None
) -> Sight:
    """The same sight for as long as any reader holds on to it. The match must not be played on."""
    key = (match, seat, tuple(names), halt)
    if (sight := _in_use.get(key)) is None:
        sight = _in_use[key] = Sight(match.view(seat), names, halt)
    return sight


def history(
    match: pk.Match, seat: int | None, since: int, names_at: Callable[[int], Sequence[str]]
) -> list[Any]:
    """Each step has the names of those who sat there at the time."""
    return [step.to_dict(names_at(step.number)) for step in match.history(seat, since)]
