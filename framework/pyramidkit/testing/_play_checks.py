"""Checks of one position: that it can be played, copied, saved and drawn."""

import json
from collections import Counter
from typing import Any
from xml.etree import ElementTree

from .._basics.errors import BadInput, BadRecord, IllegalAction, PluginError, quoted
from .._engine.match import Match
from .._engine.records import load_match
from .._equipment.component import Component
from .._pieces import Piece
from .._rules.table import Table
from ..scene import Scene, to_svg
from ._blame import who_changes
from ._comparing import boxed, difference, expect_same, field_of, in_words, listings, state, story
from ._random_steps import STUCK, listed, near_misses, wander
from ._trial import Broken, Doubt, Play, Step, Trial, pick, some, take

READ_ONLY = "conditions must only read the table"
OUTSIDE = "keep all state on the table, and use no clock and no random module"


def goes_on(trial: Trial) -> None:
    match = trial.match
    if match.outcome is not None:
        return
    if match.deadline is None and not match.active_seats:
        raise Broken(STUCK)
    for seat in match.active_seats:
        listed(match, seat)


def goes_on_without_a_seat(trial: Trial) -> None:
    """Only a doubt, as a game may be older than leaving."""
    match, random = trial.match.copy(), trial.random()
    if match.outcome is not None or match.players < 3 or match.game.cooperative:
        return
    try:
        match.leave(pick(random, match.table._seats_in()))
        for _ in wander(match, random, 3 * match.players):
            pass
    except (Broken, PluginError) as error:
        advice = "go by table.seats_in, and clear away in tidy_after"
        raise Doubt(f"after a seat has left, {error}; {advice}") from error


def listed_once(trial: Trial) -> None:
    for seat in trial.match.active_seats:
        actions = trial.match.legal_actions(seat)
        if len(set(actions)) < len(actions):
            twice = Counter(actions).most_common(1)[0][0]
            advice = "offer each value once, as a row's distinct() does"
            raise Broken(f"'{twice}' is listed twice for seat {seat}; {advice}")


def conserved(trial: Trial) -> None:
    before, now = boxed(trial.before.table.pieces()), boxed(trial.match.table.pieces())
    if before != now:
        changes = {"vanished": before - now, "appeared from nowhere": now - before}
        told = (f"{in_words(pieces)} {what}" for what, pieces in changes.items() if pieces)
        advice = "take each piece from a zone and put it in another, such as a bank"
        raise Broken(f"{' and '.join(told)}; {advice}")


def can_be_saved(trial: Trial) -> None:
    table: Table = trial.match.table
    for name, declared in table._declared.items():
        if isinstance(declared, Component) and not isinstance(getattr(table, name), Component):
            raise Broken(f"table.{name} has been replaced; change a component with its methods")
    for zone in table.zones():
        for stray in (each for each in zone.pieces() if not isinstance(each, Piece)):
            raise Broken(f"table.{zone.name} holds {quoted(stray)}, which is not a pk.Piece")
    for name in table._declared:
        try:
            json.dumps(field_of(table, name), allow_nan=False)
        except ValueError as error:
            raise Broken(f"table.{name} cannot be saved or shown: {error}") from None
    for name in table._values():
        try:
            hash(getattr(table, name))
        except TypeError as error:
            advice = "a public value must be immutable, such as a tuple or a frozenset"
            raise Broken(f"table.{name} cannot be copied ({error}); {advice}") from None
    scores = table.scores()
    if scores is not None and [type(each) for each in scores] != [int] * len(table.seats):
        raise Broken(f"scores() must give a whole number for each seat, not {list(scores)}")


def copies_are_independent(trial: Trial) -> None:
    match, random = trial.match, trial.random()
    before, twin = state(match), match.copy()
    expect_same(before, state(twin), "a copy differs from its original")
    steps: list[Step] = []
    try:
        steps.extend(wander(twin, random, 4 if trial.steps else 20))
        after = state(twin)
        _as_json(after, "the state")
    except Exception:  # other checks say this better
        after = None
    complaint = "playing on in a copy changed the original; let copy() share nothing that changes"
    expect_same(before, state(match), complaint, *steps)
    if after is not None:
        again = match.copy()
        complaint = f"two copies went different ways after the same actions; {OUTSIDE}"
        try:
            for step in steps:
                listings(again)  # as the first copy did, so that they are treated alike
                take(again, step)
        except IllegalAction as error:
            raise Broken(f"{complaint} ({error})", *steps) from None
        expect_same(after, state(again), complaint, *steps)


def listed_are_accepted(trial: Trial) -> None:
    for play in _some_plays(trial, 8):
        accepts(play, trial)


def accepts(step: Step, trial: Trial) -> None:
    """This one step can be taken, if it is on offer."""
    match = trial.match.copy()
    if isinstance(step, Play) and step.action not in match.legal_actions(step.seat):
        return
    what = f"'{step.action}'" if isinstance(step, Play) else "waiting"
    try:
        match._open()  # forget the list, so that the conditions are asked again
        take(match, step)
    except IllegalAction as error:
        raise Broken(f"{what} is listed, but refused: {error} [{error.code}]", step) from None
    except PluginError as error:
        raise Broken(f"{what} is legal, but {error}", step) from error


def notation_round_trips(trial: Trial) -> None:
    for play in _some_plays(trial, 30):
        seat, action = play
        try:
            _, read = trial.match._checked(seat, str(action))
        except IllegalAction as error:
            raise Broken(f"{action!r} is written '{action}', which is refused: {error}") from None
        if read is not action:
            raise Broken(f"{action!r} is written '{action}', which is read as {read!r}")
        for name, word in action._notation.words.items():
            values = word.values(trial.match.table)
            if values is not None and getattr(action, name) not in values:
                raise Broken(f"'{action}' is legal, but its {name} is outside the field's range")


def listing_changes_nothing(trial: Trial) -> None:
    match = trial.match.copy()
    before = state(match)
    if match.outcome is None:
        match._open()  # forget the list, so that the conditions are asked again
    listings(match)
    if found := difference(before, state(match)):
        who = who_changes(trial.match, match.table.seats)
        raise Broken(f"listing the legal actions changed the match; {READ_ONLY} ({found}){who}")


def refusals_change_nothing(trial: Trial) -> None:
    match, random = trial.match.copy(), trial.random()
    legal = [match.legal_actions(seat) for seat in match.table.seats]
    before, refused = state(match), []
    for action in near_misses(trial, random, 5):
        for seat in dict.fromkeys((*match.active_seats[:1], pick(random, (*match.table.seats,)))):
            if action in legal[seat]:
                continue
            try:
                match._checked(seat, action)
            except IllegalAction:
                refused.append(Play(seat, action))
            except PluginError as error:
                raise Broken(
                    f"'{action}' should be refused, but {error}", Play(seat, action)
                ) from error
            else:
                if not any(each._kind == "suggests" for each in action._conditions):
                    raise Broken(f"'{action}' is accepted, but not listed", Play(seat, action))
    if state(match) != before:
        for play in refused:
            _refuse(trial.match.copy(), play)
        expect_same(before, state(match), f"refused actions changed the match; {READ_ONLY}")


def _refuse(match: Match, play: Play) -> None:
    tried = match.copy()
    try:
        take(tried, play)
    except IllegalAction:
        if found := difference(state(match), state(tried)):
            complaint = f"'{play.action}' was refused, but changed the match; {READ_ONLY}"
            who = who_changes(match, [play.seat], play.action)
            raise Broken(f"{complaint} ({found}){who}", play) from None


def record_round_trips(trial: Trial) -> None:
    match = trial.match
    if len(trial.steps) > 50 and match.outcome is None:  # slow, and the end will show it
        return
    record = json.loads(json.dumps(match.to_record(), allow_nan=False))
    try:
        loaded = load_match(record, match.game)
    except BadRecord as error:
        raise Broken(f"the match's own record does not load: {error}; {OUTSIDE}") from None
    complaint = f"the record replays to another match; {OUTSIDE}"
    expect_same(state(match), state(loaded), complaint)
    expect_same(listings(match), listings(loaded), complaint)
    expect_same(record, loaded.to_record(), complaint)
    reader = pick(trial.random(), trial.readers)
    since = max(0, match.steps - 50)
    expect_same(story(match, reader, since), story(loaded, reader, since), complaint)


def scene_draws(trial: Trial) -> None:
    match = trial.match
    for reader in trial.readers:
        for step in match.history(reader, trial.before.steps if trial.steps else 0):
            for event in step.events:
                try:
                    _as_json(event.to_dict(), "an event")
                except (AttributeError, LookupError, TypeError) as error:
                    advice = (
                        "an event needs a wording that mentions only its fields, of plain types"
                    )
                    raise Broken(f"{event!r} cannot be told ({error}); {advice}") from error
    view = match.view(pick(trial.random(), (*match.active_seats, *trial.readers)))
    _as_json(view.to_dict(), "the view")
    scene = view.scene()
    try:
        Scene.from_dict(_as_json(scene.to_dict(), "the scene"))
    except BadInput as error:
        raise Broken(f"the scene does not survive JSON: {error}") from None
    ElementTree.fromstring(to_svg(scene))


def _as_json(data: Any, what: str) -> Any:
    try:
        return json.loads(json.dumps(data, allow_nan=False))
    except ValueError as error:
        raise Broken(f"{what} cannot be written as JSON: {error}") from None


def _some_plays(trial: Trial, count: int) -> list[Play]:
    """Up to so many listed actions, and besides them one of every kind."""
    match = trial.match
    plays = [Play(seat, each) for seat in match.active_seats for each in match.legal_actions(seat)]
    plays = some(trial.random(), plays, len(plays))
    return list(dict.fromkeys([*plays[:count], *{type(p.action): p for p in plays}.values()]))
