"""Fits the picks of actions to one scene, so that a tap never means what it does not show."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, chain, pairwise

import attrs

from .._actions.action import Action
from .._actions.picking import Pick
from .._actions.words import seat_name
from .._boards.board import Board
from .._equipment.piles import Bank
from .._rules.table import Table
from ..scene import Area, Button, Choice, Spot
from ..scene._model import turned_way


class Pointer:
    """Knows what can be tapped in a scene, and gives a piece its own key where it needs one."""

    def __init__(self, table: Table, areas: Sequence[Area], names: Sequence[str] | None) -> None:
        self._table, self._areas = table, areas
        self._names = None if names is None else tuple(names)
        called = [seat_name(seat, names) for seat in table.seats]
        self._buttons = tuple(
            name if called.count(name) == 1 else f"{name} (seat{seat})"
            for seat, name in enumerate(called)
        )
        self._zones = {zone.name: zone for zone in table.zones()}
        self._pieces = set[str]().union(*map(self._piece_keys, areas))
        """The keys that stand for a piece, and not a place."""
        spots = [spot for area in areas for spot in area._with_keyed_pieces if spot.label]
        self._places = {key: spot.key for spot in spots for key in spot._figure_keys}
        """For a figure's key, that of the place under it."""
        self._asked: dict[tuple[object, ...], str] = {}
        self._picked: set[str] = set()
        self._pictures: dict[str, Button] = {}
        self._renamed: dict[str, dict[str | None, str]] = {}

    def choices(self, seat: int, actions: Sequence[Action]) -> tuple[Choice, ...]:
        paths = [self.picks(seat, action, is_legal=True) for action in actions]
        picks = dict.fromkeys(chain.from_iterable(paths))
        self._picked.update([pick.text for pick in picks])
        self._pictures |= {pick.text: pick.button for pick in picks if pick.button}
        # If one button of a field must say more, they all do.
        unclear = set(filter(self._clashes, picks))
        clashing = {
            (type(action), pick.field)
            for action, path in zip(actions, paths, strict=True)
            for pick in unclear.intersection(path)
        }
        found = []
        for action, path in zip(actions, paths, strict=True):
            keys = [self._key(pick, (type(action), pick.field) in clashing) for pick in path]
            found.append(_choice(action, seat, self._names, path, tuple(keys)))
        return tuple(found)

    def marks(self, actions: Iterable[tuple[int, Action]]) -> tuple[str, ...]:
        picks = (pick for seat, action in actions for pick in self.picks(seat, action))
        return tuple(filter(None, (self._mark(pick) for pick in picks if not pick.button)))

    def areas(self, seat: int | None) -> tuple[Area, ...]:
        """The areas as a seat sits at them, with the keys that the choices and marks go by."""
        return tuple(self._fitted(area, seat) for area in self._areas)

    def buttons(self, areas: Sequence[Area]) -> tuple[Button, ...]:
        """The pictures on the choices' buttons. A compass rose turns with the board."""
        turns = next((area.turns for area in areas if area.turns), 0)
        return tuple(_turned(button, turns) for button in self._pictures.values())

    def _mark(self, pick: Pick) -> str | None:
        """Pieces have no identity, so one is marked only where it cannot be a twin that stayed."""
        if self._clashes(pick) or not (pick.text in self._pieces or pick.text in self._places):
            return self._key(pick, self._clashes(pick))
        if pick.text in self._places:
            return self._places[pick.text]
        home, *others = self._homes(pick.text)
        is_unsure = others or home == pick.area or isinstance(self._zones.get(home), Bank)
        return None if is_unsure else pick.text

    def _fitted(self, area: Area, seat: int | None) -> Area:
        if keys := self._renamed.get(area.name):
            area = attrs.evolve(area, spots=tuple(_rekeyed(spot, keys) for spot in area.spots))
        if not isinstance(board := self._zones.get(area.name), Board):
            return area
        if not board._shows_all_room:
            shown = (spot for spot in area.spots if not spot.vacant or spot.key in self._picked)
            area = attrs.evolve(area, spots=tuple(shown))
        turns = 0 if seat is None else board._turns_for(seat)
        return area if turns == area.turns else attrs.evolve(area, turns=turns)

    def picks(self, seat: int, action: Action, *, is_legal: bool = False) -> tuple[Pick, ...]:
        if type(action).picks is not Action.picks:
            return tuple(map(Pick, action.picks(seat)))
        prompts = self._prompts(seat, action) if is_legal else None
        if action._picking.needs_table:
            return action._picking.of(action, self._table, seat, self._buttons, prompts)
        return _own_picks(action, seat, self._buttons, prompts)

    def _prompts(self, seat: int, action: Action) -> tuple[str, ...]:
        known, prompts = {"seat": seat, **vars(action)}, []
        for asking in action._picking.askings.values():
            if (key := (asking, *map(known.get, asking._needs))) not in self._asked:
                self._asked[key] = asking._given(self._table, known)
            prompts.append(self._asked[key])
        return tuple(prompts)

    def _homes(self, key: str) -> set[str]:
        """The areas that have a key."""
        return {area.name for area in self._areas if key in area._picks}

    def _piece_keys(self, area: Area) -> set[str]:
        keys = [spot.key for spot in area._with_keyed_pieces if not spot.label]
        keys += [key for spot in area._with_keyed_pieces for key in spot._figure_keys]
        if not keys or area.name not in self._zones:
            return set()
        return set(map(str, self._zones[area.name].pieces())).intersection(keys)

    def _clashes(self, pick: Pick) -> bool:
        if pick.means == "button":
            return bool(self._homes(pick.text))
        return pick.means == "place" and pick.text in self._pieces

    def _key(self, pick: Pick, clashes: bool) -> str:
        if clashes:
            return pick.fuller
        if pick.area is None or self._homes(pick.text) <= {pick.area}:
            return pick.text
        key = self._renamed.setdefault(pick.area, {})[pick.text] = f"{pick.text} in {pick.area}"
        return key


# Most choices were there a turn ago.
@lru_cache(maxsize=4096)
def _own_picks(
    action: Action, seat: int, names: tuple[str, ...], prompts: tuple[str, ...] | None
) -> tuple[Pick, ...]:
    return action._picking.of(action, None, seat, names, prompts)


@lru_cache(maxsize=4096)
def _choice(
    action: Action,
    seat: int,
    names: tuple[str, ...] | None,
    path: tuple[Pick, ...],
    keys: tuple[str, ...],
) -> Choice:
    prompts = tuple(pick.prompt for pick in path)
    return Choice(
        str(action),
        keys,
        words=action._says and action._in_words(action._says, seat, names),
        prompts=prompts if any(prompts) else (),
        stages=_stages(path),
    )


def _stages(path: Sequence[Pick]) -> tuple[int, ...]:
    if not any(pick.in_any_order for pick in path):
        return ()
    steps = (not (b.in_any_order and a.field == b.field) for a, b in pairwise(path))
    return tuple(accumulate(steps, initial=0))


def _rekeyed(spot: Spot, keys: dict[str | None, str]) -> Spot:
    stack = tuple(attrs.evolve(each, key=keys.get(each.key, each.key)) for each in spot.stack)
    return attrs.evolve(spot, key=keys.get(spot.key, spot.key), stack=stack)


def _turned(button: Button, turns: int) -> Button:
    column, row = button.column, button.row
    if column is not None and row is not None:
        for _ in range(turns):
            column, row = 2 - row, column
    figure = attrs.evolve(button.figure, facing=turned_way(button.figure.facing, turns))
    return Button(button.key, figure, column, row)
