"""Checks that secrets are kept, and that a seat can imagine them."""

import re
from collections import Counter

import attrs

from .._actions.events import Event
from .._basics.errors import PluginError
from .._engine import secrets
from .._engine.log import entries
from .._engine.match import Match
from .._engine.secrets import seen_from
from .._pieces import Hidden, Piece
from .._rules.table import Table
from ._blame import who_refuses
from ._comparing import boxed, called, in_words
from ._deals import other_deals, redeal, ruled_out, sight
from ._random_steps import near_misses, wander
from ._trial import Broken, Doubt, Trial, pick, seed_from, some
from ._twins import Twins


def hides_anything(match: Match) -> bool:
    game, table = match.game, match.table
    return (
        game.has_secrets
        or table.options.to_dict() != table.options.to_dict(secrets=True)
        or secrets.hides_anything(table)
    )


def truth_can_be_imagined(trial: Trial) -> None:
    match = trial.match
    if match.outcome is not None:
        return
    for reader in trial.readers if hides_anything(match) else ():
        seen = seen_from(match.table, reader)
        _is_face_down(seen, reader)
        if objection := ruled_out(seen, match.table):
            raise Broken(f"{called(reader)} cannot imagine the truth: {objection}")
    reader = pick(random := trial.random(), trial.readers)
    seen, imagined = (seen_from(m.table, reader) for m in (match, redeal(match, reader, random)))
    if sight(imagined) != sight(seen):
        raise Broken(f"imagine() moves pieces that {called(reader)} can see, or loses some")
    if not trial.steps and not trial.start.options:
        _box_has_no_extras(trial)


def imagined_can_be_played(trial: Trial) -> None:
    match, random = trial.match, trial.random()
    reader = pick(random, trial.readers)
    try:
        for _ in wander(match.view(reader).imagine(seed_from(random)), random, 6):
            pass
    except (Broken, PluginError) as error:
        advice = (
            "if the deal was impossible, say so in could_hold() or mend it in rearrange_unseen()"
        )
        raise Broken(f"in a match that {called(reader)} imagines, {error}; {advice}") from error


def choices_show_nothing(trial: Trial) -> None:
    """Cheap enough for every step, so that it finds what leaks only late or seldom."""
    match = trial.match
    if not (match.game.has_secrets and match.active_seats):
        return
    seat = pick(random := trial.random(), match.active_seats)
    try:
        imagined = set((twin := redeal(match, seat, random)).legal_actions(seat))
    except (Broken, PluginError):
        return  # the checks of imagining say why
    if differing := imagined.symmetric_difference(match.legal_actions(seat)):
        action = min(differing, key=str)
        complaint = f"whether '{action}' is legal for {called(seat)} depends on what it cannot see"
        raise Broken(complaint + who_refuses(action, seat, match, twin))


def peeks_are_whispered(trial: Trial) -> None:
    """An event that reveals may tell anything, so look at who it tells a hidden piece to."""
    match = trial.match
    log = entries(match._log, match.steps - trial.before.steps) if match.outcome is None else []
    for event in (each for entry in log for each, audience in entry.told if audience is None):
        if event.reveals is not True or type(event).__module__.startswith("pyramidkit."):
            continue
        for piece in _hidden_in(event, match):
            told = f"{type(event).__name__} tells everyone of a piece that stays hidden"
            advice = "to tell one seat, use table.show or table.whisper; "
            advice += "if all may know, set reveals = pk.EVERYONE"
            is_one_seats = re.search(r"(?i)\byou\b", event.wording) or any(
                _count(piece, match, seat) > _count(piece, trial.before, seat)
                for seat in match.table.seats
            )
            raise (Broken if is_one_seats else Doubt)(f"{told}; {advice}")


def _hidden_in(event: Event, match: Match) -> list[Piece]:
    fields = event._fields().values()
    values = [each for value in fields for each in (value if isinstance(value, tuple) else [value])]
    pieces = [each.boxed() for each in values if isinstance(each, Piece)]
    on_table = boxed(match.table.pieces())
    return [piece for piece in pieces if on_table[piece] and not _count(piece, match, None)]


def _count(piece: Piece, match: Match, reader: int | None) -> int:
    return boxed(seen_from(match.table, reader).pieces())[piece]


def secrets_are_declared(trial: Trial) -> None:
    if not trial.start.game.has_secrets and secrets.hides_anything(trial.match.table):
        advice = "give seen_by= to the die or the zone where the table declares it"
        raise Doubt(f"something is hidden that the game does not declare as a secret; {advice}")


def redeal_shows_nothing(trial: Trial) -> None:
    """Before the last step, deal again all that a reader cannot see."""
    if not hides_anything(trial.match):
        return
    random, last = trial.random(), trial.steps[-1:]
    attempts = near_misses(attrs.evolve(trial, match=trial.before), random, 8)
    for reader in some(random, trial.readers, 3):
        for _ in range(8):  # look for a deal in which the last step is still possible
            twins = Twins(trial.before.copy(), redeal(trial.before, reader, random), reader, random)
            if not last or twins.counterparts(last[0]):
                break
        twins.compare(attempts)
        if last and twins.follow(last[0]):
            twins.compare([])


def replay_shows_nothing(trial: Trial) -> None:
    """Play again from the start, with other hidden deals, draws and choices."""
    if not hides_anything(trial.match):
        return
    random = trial.random()
    for reader in some(random, trial.readers, 2):
        for one, other in other_deals(trial.start, reader, random):
            twins = Twins(one, other, reader, random)
            for step in (None, *trial.steps[:30]):
                if not twins.follow(step):
                    break
                twins.compare([])


def _is_face_down(seen: Table, reader: int | None) -> None:
    for zone in seen.zones():
        # With a memory or a seen_from of its own, a zone may show some of its pieces on purpose.
        is_own = not type(zone).seen_from.__module__.startswith("pyramidkit.")
        if zone.is_open_to(reader) or zone._knowers or is_own:
            continue
        if showing := Counter(p for p in zone.pieces() if not isinstance(p, Hidden)):
            advice = "its exchange() must replace every piece"
            raise Broken(f"{called(reader)} sees {in_words(showing)} in {zone.name}; {advice}")


def _box_has_no_extras(trial: Trial) -> None:
    """Pieces may stay in the box unseen, but one that no deal ever uses does not belong there."""
    table = trial.match.table
    dealt, seen = boxed(table.pieces()), seen_from(table, None)
    extras = Counter(
        piece
        for piece in (Counter(table.box()) - dealt).elements()
        for zone in seen.zones()
        if piece.back() in zone.pieces() and seen.could_hold(zone, piece)
    )
    starts = (attrs.evolve(trial.start, seed=seed) for seed in range(40))
    if extras and all(boxed(start.match().table.pieces()) == dealt for start in starts):
        advice = "so bots would imagine them; give just the pieces that are used"
        raise Broken(f"box() has {in_words(Counter(set(extras)))}, which no match has, {advice}")
