"""Composes a scene from a view, out of the pictures that the components draw."""

from collections.abc import Iterable, Sequence

import attrs

from .._actions.words import seat_name
from .._basics.errors import either
from .._basics.memo import Memo
from .._basics.plain import plain
from .._equipment.memory import Memory
from .._rules.table import Table
from .._timing.arbiter import Arbiter
from .._timing.phases import Phases
from ..scene import Area, Note, Player, Scene, Spot
from .choices import Pointer
from .position import Position
from .secrets import without_memory

_visited: Memo[Spot] = Memo(4_000)
_merges: Memo[Area] = Memo(200)


def stage(view: Position, names: Sequence[str] | None) -> Scene:
    table, seat = view.table, view.seat
    if any(isinstance(each, Memory) and not each._on_screen for each in table.components()):
        table = without_memory(table, seat)
    components = list(table.components())
    players = tuple(
        Player(
            each,
            seat_name(each, names),
            each in view.active_seats,
            view.scores[each] if view.scores else None,
            (
                *(badge for component in components for badge in component.badges(each)),
                *["out"] * (each in table._seats_out),
            ),
            view.outcome.results[each] if view.outcome else None,
            out=each in table._seats_out,
        )
        for each in table.seats
    )
    areas = _merged(area for each in components if each._is_in_picture() for area in each.draw())
    pointer = Pointer(view.table, areas, names)
    choices = () if seat is None else pointer.choices(seat, view.legal_actions)
    marked = pointer.marks(view._last_actions)
    areas = pointer.areas(seat)
    return Scene(
        title=view.game.title,
        status=_status(view, players),
        areas=areas,
        buttons=pointer.buttons(areas),
        seat=seat,
        players=players,
        notes=tuple(_notes(table, is_over=view.outcome is not None)),
        choices=choices,
        marked=marked,
        real_time=table.timing.real_time,
        over=view.outcome is not None,
        others_play_on=view.outcome is None and _would_play_on(table, seat),
    )


def _notes(table: Table, *, is_over: bool) -> Iterable[Note]:
    if isinstance(table.timing, Phases) and not is_over:
        yield Note("phase", table.timing.phase.replace("_", " "))
    for name, declared in table._values().items():
        if declared.label and (value := getattr(table, name)) is not None:
            yield Note(declared.label, _in_words(plain(value)))


def _would_play_on(table: Table, leaver: int | None) -> bool:
    sides = {table._sides[seat] for seat in table._seats_in() if seat != leaver}
    return leaver in table._seats_in() and len(sides) > 1 and not table._game.cooperative


def _in_words(value: object) -> str:
    return " ".join(map(_in_words, value)) if isinstance(value, list) else str(value)


def _merged(areas: Iterable[Area]) -> tuple[Area, ...]:
    """An area with the name of an earlier one adds its visitors to that one's spots."""
    by_name: dict[str, Area] = {}
    for area in areas:
        if (under := by_name.get(area.name)) is not None:
            key = under._ground, under._exact_spots, area._exact_spots  # other seats see the same
            area = _merges.get(key) or _merges.keep(key, _visited_by(under, area))
        by_name[area.name] = area
    return tuple(by_name.values())


def _visited_by(host: Area, guest: Area) -> Area:
    spots = list(host.spots)
    for spot in guest.spots:
        index = host._indexes[spot.key]
        spots[index] = _with_visitors(spots[index], spot)
    return attrs.evolve(host, spots=tuple(spots))


def _with_visitors(host: Spot, guest: Spot) -> Spot:
    key = host._exact, guest._exact
    return _visited.get(key) or _visited.keep(
        key, attrs.evolve(host, visitors=host.visitors + guest.visitors)
    )


def _status(view: Position, players: Sequence[Player]) -> str:
    if view.outcome is not None:
        return f"{view.outcome.text} {_result(players)}".strip()
    timing: Arbiter = view.table.timing
    active = [player for player in players if player.active]
    if active and view.table._waiting:
        return f"To answer: {_all_of(active)}."
    return timing.status(_all_of(active)) if active else "Waiting."


def _result(players: Sequence[Player]) -> str:
    winners = [player for player in players if player.result == "win"]
    level = [player for player in players if player.result == "draw"]
    if len(winners) == len(players):
        return "Everybody wins!"
    if winners:
        return f"{'Winner' if len(winners) == 1 else 'Winners'}: {_all_of(winners)}."
    if level:
        return "A draw." if len(level) == len(players) else f"A draw between {_all_of(level)}."
    return "Everybody loses."


def _all_of(players: Sequence[Player]) -> str:
    return either((player.name for player in players), "and")
