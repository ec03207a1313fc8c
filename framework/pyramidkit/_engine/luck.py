"""Carries out the roll, the draw or the shuffle that waits on a table."""

from typing import Any

from .._actions.events import CameUp, Drew, Event, Rolled, RolledInSecret, Shuffled
from .._basics.errors import PluginError
from .._equipment.audience import EVERYONE
from .._equipment.chance import Chance, Odds
from .._equipment.dice import Dice, Die
from .._pieces import Piece
from .._rules.table import Table
from .._rules.waiting import SHUFFLED, Luck, shuffle


def waiting_luck(table: Table) -> Luck | None:
    first = table._waiting[0] if table._waiting else None
    return first if isinstance(first, Luck) else None


def odds_of(luck: Luck, table: Table) -> Odds:
    """A shuffle has one outcome: like a setup's, its order comes from the match's seed."""
    if luck.is_shuffle:
        return ((SHUFFLED, 1),)
    source = table._part(luck.source)
    if not (odds := source.odds()):
        advice = "draws wait until the rule returns, so ask for no more than it holds"
        raise PluginError(f"{table._game.name}: the {source.label} is empty; {advice}")
    return odds  # type: ignore[no-any-return]


def sampled(luck: Luck, source: Any, table: Table, chance: Chance) -> Any:
    if luck.is_shuffle:
        return SHUFFLED
    if type(source) is Die or isinstance(source, Dice):  # which need not list their outcomes
        return source._sample(chance)
    return chance.weighted(odds_of(luck, table))


def happen(luck: Luck, source: Any, outcome: Any, table: Table, chance: Chance) -> None:
    """Let the outcome happen, tell those who may know, and go on with the rule that asked."""
    if luck.is_shuffle:
        shuffle(source, chance)
        table.announce(Shuffled(source.label))
        return
    readers = None if luck.seen_by is EVERYONE else table._readers(luck.seen_by, luck.seat)
    if table._tracker is not None:
        table._tracker.witnesses = table._readers(luck.seen_by, luck.seat)
    source._happen(outcome, readers)
    if luck.seat is None:
        event: Event = CameUp(source.label, outcome)
    else:
        event = (Drew if isinstance(outcome, Piece) else Rolled)(luck.seat, outcome)
        if readers is not None and isinstance(source, Die | Dice):
            table.announce(RolledInSecret(luck.seat))
    if readers is None:
        table._told += ((event, None),)
    else:
        table._told += tuple([(event, seat) for seat in table.seats if seat in readers])
    if luck.then is not None:
        luck.then(table, luck.seat, outcome)
