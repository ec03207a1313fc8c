"""Why a tap leads nowhere: the action that it could be meant for, and the rule against that."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from .._actions.action import Action
from .._actions.words import Several, Word, said
from .._basics.errors import BadInput, IllegalAction
from .._rules.referee import ASKING
from ..scene import Scene
from .choices import Pointer


class _Attempt(NamedTuple):
    kind: type[Action]
    field: str
    """The one that the tap is for."""
    known: dict[str, Any]
    """The seat, and the fields that are picked already."""
    earlier: Sequence[str] = ()
    """The taps so far, if the field holds several values."""


def refusal(
    match: Any, seat: int, scene: Scene, picks: Sequence[str], names: Sequence[str] | None
) -> IllegalAction | None:
    """An action that is possible now is likelier meant, and then the one that gets furthest."""
    if not picks or any(choice.after(picks) is not None for choice in scene.choices):
        return None
    *made, tapped = picks
    possible, found = set(map(type, match.legal_actions(seat))), []
    for attempt in _further(match, seat, scene, made, names) if made else _afresh(match, seat):
        kind, known = attempt.kind, _with_tap(attempt, _spellings(scene, tapped))
        if attempt.field not in known:
            continue
        conditions = match._referee.conditions[kind]
        testable = [c for c in conditions if known.keys() >= {*c._needs, c._field or "seat"}]
        if not any(attempt.field in (c._field, *c._needs) for c in testable):
            continue
        unmet = next((c for c in testable if not match._referee.holds(c, match.table, known)), None)
        if unmet is None and kind in possible:
            return None
        if unmet is not None and unmet.rule not in ("phase", *ASKING):
            words = kind._notation.words
            told = {name: said(words[name], known[name], names) for name in words.keys() & known}
            with suppress(KeyError):  # it speaks of a field that is yet to be picked
                error = IllegalAction(unmet.refusal.format_map(known | told), unmet.rule)
                found.append((kind in possible, conditions.index(unmet), error))
    return max(found, key=lambda each: each[:2])[2] if found else None


def _afresh(match: Any, seat: int) -> Iterator[_Attempt]:
    for kind in match._referee.conditions:
        field = kind._picking.first_field()
        if field and not isinstance(kind._notation.words[field], Several):
            yield _Attempt(kind, field, {"seat": seat})


def _further(
    match: Any, seat: int, scene: Scene, made: Sequence[str], names: Sequence[str] | None
) -> Iterator[_Attempt]:
    """One legal action of each kind that begins with these picks stands for them all."""
    pointer = Pointer(match.table, scene.areas, names)
    pairs = zip(match.legal_actions(seat), scene.choices, strict=True)
    for kind, action in {type(each): each for each, choice in pairs if choice.after(made)}.items():
        fields = [pick.field for pick in pointer.picks(seat, action, is_legal=True)]
        field, *later = fields[len(made) :]
        if field and field not in later and kind._picking.is_tapped_as_spelled(field):
            known = {name: value for name, value in vars(action).items() if name not in later}
            del known[field]
            earlier = [key for key, name in zip(made, fields, strict=False) if name == field]
            yield _Attempt(kind, field, known | {"seat": seat}, earlier)


def _spellings(scene: Scene, key: str) -> list[str]:
    """What a tap could spell: the piece there, its key, and last the place."""
    for spot in (spot for area in scene.areas for spot in area.spots):
        for figure in (*spot.stack, *spot.visitors):
            if key == figure.key or (key == spot.key and not spot.label):
                return [figure.text, key, spot.label]
        if key == spot.key:
            return [spot.label or key]
    return [key]


def _with_tap(attempt: _Attempt, texts: Sequence[str]) -> dict[str, Any]:
    """A tap on a piece also tells the fields that choose its zone, such as a ship's system."""
    kind, field, known, earlier = attempt
    words, declared = kind._notation.words, kind._declared_fields.get(field)
    known = known | _read(field, words[field], [" ".join((*earlier, each)) for each in texts])
    for name in declared._zone._needs if declared and declared._zone else ():
        if name not in known:
            known |= _read(name, words[name], texts[-1:])
    return known


def _read(name: str, word: Word, texts: Sequence[str]) -> dict[str, Any]:
    for text in texts:
        if text and re.fullmatch(word.pattern, text, re.IGNORECASE):
            with suppress(BadInput):
                return {name: getattr(word, "exact", word.read)(text)}
    return {}
