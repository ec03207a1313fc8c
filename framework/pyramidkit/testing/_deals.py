"""Other deals: matches that differ from a given one only in what a reader cannot see."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Any, TypeVar

from .._engine.imagining import redealt
from .._engine.match import Match
from .._engine.secrets import seen_from
from .._engine.starting import unrolled_match
from .._equipment.chance import Chance
from .._pieces import Piece
from .._rules.table import Table
from ._comparing import boxed, in_words
from ._trial import Start, pick, seed_from

T = TypeVar("T")


def sight(table: Table) -> list[list[Piece]]:
    """The pieces in each zone."""
    return [list(zone.pieces()) for zone in table.zones()]


def ruled_out(seen: Table, full: Table) -> str | None:
    """Why whoever sees the one table would never imagine the other; None if they might."""
    hidden: Counter[Piece] = Counter()
    for zone, true in zip(seen.zones(), full.zones(), strict=True):
        unseen = boxed(true.pieces()) - boxed(zone.pieces())
        hidden += unseen
        for piece in unseen:
            if not seen.could_hold(zone, piece):
                return f"{zone.name} holds {piece}, but could_hold() says that it cannot"
        is_judged = unseen and full.options == seen.options  # a fixed deal may be any
        if is_judged and not seen.could_hold_together(zone, list(true.pieces())):
            held = in_words(boxed(true.pieces()))
            return f"{zone.name} holds {held}, but could_hold_together() says that it cannot"
    if missing := hidden - (Counter(seen.box()) - boxed(seen.pieces())):
        return f"box() lacks {in_words(missing)}; it must give every piece, those in view too"
    return None


def redeal(match: Match, reader: int | None, random: Random) -> Match:
    """The match with the same past, and all that the reader cannot see dealt again."""
    twin = match.copy()
    twin._table = redealt(seen_from(match.table, reader), Chance(seed_from(random)))
    twin._open()
    return twin


def other_deals(start: Start, reader: int | None, random: Random) -> Iterator[tuple[Match, Match]]:
    """Pairs of a match just set up, and one whose setup drew other secrets, if there is any."""
    real = unrolled_match(start.game, start.players, start.seed, start.options)
    plain = _Nudged(start.seed, None, random)
    whole = sight(_set_up(real, plain))
    seen = sight(seen_from(real.table, reader))
    # Where pieces are dealt, any other draw is taken to be in the open: who deals, say.
    draws = [n for n, of_pieces in enumerate(plain.draws) if of_pieces] or range(len(plain.draws))
    found = 0
    for _ in range(20 if draws else 0):
        chance = _Nudged(start.seed, pick(random, draws), random)
        table = _set_up(real, chance)
        if sight(table) != whole and sight(seen_from(table, reader)) == seen:
            yield real.copy(), Match._from_position(table, chance)
            if (found := found + 1) == 2:
                return
    yield real.copy(), real.copy()


def _set_up(like: Match, chance: Chance) -> Table:
    table = like.game.table_class(like.players, like.table.options, like.table.version)
    table.setup(chance)
    table.timing.start(table)
    return table


class _Nudged(Chance):
    """A seed's luck, but for a small change in one draw, so that most of a deal stays."""

    def __init__(self, seed: int, target: int | None, random: Random) -> None:
        super().__init__(seed)
        self._target, self._random = target, random
        self.draws: list[bool] = []
        """For each draw so far, whether it was of pieces."""

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return self._nudge(order := super().shuffled(items), order)

    def sample(self, items: Iterable[T], count: int) -> list[T]:
        return self._nudge(super().sample(items := list(items), count), items)

    def weighted(self, odds: Sequence[tuple[Any, int]]) -> Any:
        return self._nudge([super().weighted(odds)], [each for each, weight in odds if weight])[0]

    def _nudge(self, drawn: list[T], items: Sequence[T]) -> list[T]:
        """Let one of the drawn items change places with any other, drawn or not."""
        self.draws.append(any(isinstance(each, Piece) for each in items))
        if len(self.draws) - 1 != self._target or not drawn:
            return drawn
        left = list(items)
        for each in drawn:
            left.remove(each)
        order = drawn + left
        # A deal comes off one end of a shuffle, so the ends matter most.
        near_end = int(self._random.random() ** 2 * len(drawn))
        one = pick(self._random, (near_end, len(drawn) - 1 - near_end))
        other = pick(self._random, range(len(order)))
        order[one], order[other] = order[other], order[one]
        return order[: len(drawn)]
