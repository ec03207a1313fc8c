"""A bot that decides where each color is to go, and then how to get it there."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice, permutations
from math import ceil, inf
from operator import itemgetter
from time import perf_counter

import pyramidkit as pk
from pyramidkit import Color, Pyramid

from .game import WHEEL, Exchange

Region = int  # some spaces, as a bit for each
Goal = dict[Color, Region]  # where each color is to end up
Offers = list[list[tuple[int, Region]]]  # by first space: a color's regions, and the moves wasted
Plan = list[tuple[int, int]]  # exchanges, by the numbers of their spaces

# Wedge by wedge, so that a goal is filled in around the Wheel.
SPACES = sorted(WHEEL.places(), key=lambda space: (space[1], "ahpb".index(space[0])))
NEIGHBORS = [sum(1 << SPACES.index(each) for each in WHEEL.neighbors(at)) for at in SPACES]
EVERYWHERE = (1 << len(SPACES)) - 1
USUAL_GOALS, MOST_GOALS = 200, 2000


class Solver(pk.Bot):
    """Tries the goals that leave the most pieces in place, and follows the shortest plan.

    One iteration tries one goal.
    """

    plan: Sequence[tuple[int, int]] = ()
    planned_for: Sequence[Pyramid] = ()

    def choose(self, view: pk.View) -> pk.Action:
        pieces = [view.table.wheel[space] for space in SPACES]
        if pieces != self.planned_for or not self.plan:
            self.plan = self.shortest_plan(pieces)
        if not self.plan:
            return self.pick(view.legal_actions)
        (one, other), *self.plan = self.plan
        pieces[one], pieces[other] = pieces[other], pieces[one]
        self.planned_for = pieces
        return Exchange((SPACES[one], SPACES[other]))

    def shortest_plan(self, pieces: Sequence[Pyramid]) -> Plan:
        deadline = perf_counter() + (self.seconds or inf)
        most = self.iterations or (MOST_GOALS if self.seconds else USUAL_GOALS)
        counts = Counter(piece.color for piece in pieces)
        offers = {color: offers_for(pieces, color) for color in counts}
        plans: list[Plan] = []
        # Each search is four times as wide as the last, so a clock can stop it with a plan in hand.
        for width in (ceil(most / 4**step) for step in (3, 2, 1, 0)):
            began = perf_counter()
            plans += filter(None, (plan_for(pieces, goal) for goal in goals(counts, offers, width)))
            if plans and perf_counter() + 4 * (perf_counter() - began) > deadline:
                break
        return min(plans, key=len, default=[])


def spaces_in(region: Region) -> Iterator[int]:
    while region:
        yield first_in(region)
        region &= region - 1


def first_in(region: Region) -> int:
    return (region & -region).bit_length() - 1


def around(region: Region) -> Region:
    found = 0
    for space in spaces_in(region):
        found |= NEIGHBORS[space]
    return found & ~region


@cache
def regions(size: int) -> list[Region]:
    """Every way to lay so many pieces in one group."""
    if size == 1:
        return [1 << space for space in range(len(SPACES))]
    return sorted({each | 1 << at for each in regions(size - 1) for at in spaces_in(around(each))})


def can_share(free: Region, counts: Iterable[int]) -> bool:
    """Whether each separate part of a region has just the room for some of these groups."""
    totals = {0}
    for count in counts:
        totals |= {total + count for total in totals}
    while free:
        part = edge = 1 << first_in(free)
        while edge := around(edge) & free & ~part:
            part |= edge
        if part.bit_count() not in totals:
            return False
        free ^= part
    return True


def offers_for(pieces: Sequence[Pyramid], color: Color) -> Offers:
    own = sum(1 << at for at, piece in enumerate(pieces) if piece.color is color)
    sized = [sum(1 << at for at, p in enumerate(pieces) if p.size == size) for size in pk.SIZES]
    wanted = [(spaces, (own & spaces).bit_count()) for spaces in sized]

    def moves(region: Region) -> int:
        # A piece comes in by one exchange if a space there holds its size, and otherwise by two.
        misfits = sum(abs((region & spaces).bit_count() - count) for spaces, count in wanted) // 2
        return (own & ~region).bit_count() + misfits

    costs = {region: moves(region) for region in regions(own.bit_count())}
    least = min(costs.values())
    offers: Offers = [[] for _ in SPACES]
    for region, cost in costs.items():
        offers[first_in(region)].append((cost - least, region))
    return offers


def goals(counts: Counter[Color], offers: dict[Color, Offers], width: int) -> list[Goal]:
    """A beam search, in which each step gives the first free space to one more color."""
    beam: list[tuple[int, Region, Goal]] = [(0, EVERYWHERE, {})]
    for _ in counts:
        steps = [
            (cost + more, free ^ region, goal, color, region)
            for cost, free, goal in beam
            for color in counts
            if color not in goal
            for more, region in offers[color][first_in(free)]
            if region & free == region
        ]
        hopeful = (
            (cost, free, goal | {color: region})
            for cost, free, goal, color, region in sorted(steps, key=itemgetter(0))
            if can_share(free, (counts[c] for c in counts if c is not color and c not in goal))
        )
        beam = list(islice(hopeful, width))
    return [goal for _, _, goal in beam]


def plan_for(start: Sequence[Pyramid], goal: Goal) -> Plan | None:
    """Exchanges that reach a goal; None if some piece finds no way in."""
    pieces, plan = list(start), []
    wants = {at: color for color, region in goal.items() for at in spaces_in(region)}
    while astray := [at for at, piece in enumerate(pieces) if piece.color is not wants[at]]:
        if (exchange := next_exchange(pieces, wants, astray)) is None:
            return None
        one, other = exchange
        pieces[one], pieces[other] = pieces[other], pieces[one]
        plan.append(exchange)
    return plan


def next_exchange(
    pieces: Sequence[Pyramid], wants: dict[int, Color], astray: Sequence[int]
) -> tuple[int, int] | None:
    ways = [(at, to) for at, to in permutations(astray, 2) if pieces[at].color is wants[to]]
    ways.sort(
        key=lambda way: pieces[way[1]].color is not wants[way[0]]
    )  # first, any that settle both
    for at, to in ways:
        if pieces[at].size == pieces[to].size:
            return at, to
    # No sizes fit, so one of a pair first changes places with its own color in the other's size.
    for way in ways:
        for one, other in permutations(way):
            if (fitting := Pyramid(pieces[one].color, pieces[other].size)) in pieces:
                return one, pieces.index(fitting)
    return None
