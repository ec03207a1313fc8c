"""A bot that plans a whole turn, by the points that each player still needs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from time import perf_counter
from typing import NamedTuple

import pyramidkit as pk
from pyramidkit import Pyramid, Square

from .game import Aim, Climb, End, Hop, Ludo, Move, Reroll, Swap, Wild, has_nest

FAR = 12  # moves to a goal that no arrows lead to
NESTED = -100.0  # stands for the points needed once a nest is made
SPITE = 0.6  # what it is worth to cost the leading opponent a point, as against saving one
USUAL_ITERATIONS = 200

Routes = list[dict[Square, int]]  # for each seat, the moves from each square to its goal


class Plan(NamedTuple):
    worth: float
    actions: tuple[pk.Action, ...]


class Navigator(pk.Bot):
    """Tries the most promising uses of the Treehouse die, and the best steps after each."""

    def choose(self, view: pk.View) -> pk.Action:
        ludo: Ludo = view.table
        seat, legal = ludo.timing.seat, view.legal_actions
        effort = self.iterations or USUAL_ITERATIONS
        deadline = perf_counter() + (self.seconds or float("inf"))
        width = 1 + effort // 40
        best = best_steps(ludo, seat, (), width)
        for use in self.uses_of_the_die(ludo, seat, legal, effort, deadline)[:width]:
            if (plan := best_steps(after(ludo, seat, use), seat, (use,), width)).worth > best.worth:
                best = plan
            if perf_counter() > deadline:
                break
        if Reroll() in legal and ludo.points < 5 and best.worth < -NESTED:
            return Reroll()
        return best.actions[0] if best.actions else End()

    def uses_of_the_die(
        self, ludo: Ludo, seat: int, legal: Sequence[pk.Action], effort: int, deadline: float
    ) -> list[pk.Action]:
        """The best first. Of the ways to aim, it tries only as many as it has time for."""
        uses = [each for each in legal if isinstance(each, Swap | Hop | Aim)]
        uses.sort(key=lambda each: self.random.random() + 0.3 * tiles_turned(each))
        worths = {}
        for use in uses[: 2 * effort]:
            changed = after(ludo, seat, use)
            worths[use] = worth(changed, seat, routes(changed))
            if perf_counter() > deadline:
                break
        wilds = [each for each in legal if isinstance(each, Wild)]
        return [*wilds, *sorted(worths, key=worths.__getitem__, reverse=True)]


def tiles_turned(use: pk.Action) -> int:
    return sum(map(bool, use.turns)) if isinstance(use, Aim) else 1


def after(ludo: Ludo, seat: int, action: pk.Action) -> Ludo:
    action.apply(twin := ludo.copy(), seat)
    return twin


def best_steps(ludo: Ludo, seat: int, before: tuple[pk.Action, ...], width: int) -> Plan:
    """A beam search, which keeps the best few positions for each number of points left."""
    ways = routes(ludo)
    best = Plan(worth(ludo, seat, ways), before)
    found: dict[int, dict[object, tuple[Plan, Ludo]]] = defaultdict(dict)
    found[ludo.points][tuple(stacks(ludo))] = best, ludo
    for points in range(ludo.points, 0, -1):
        beam = sorted(found[points].values(), key=lambda each: -each[0].worth)[:width]
        for plan, position in beam:
            for step in position.legal_actions(seat, Move, Climb):
                moved = after(position, seat, step)
                longer = Plan(worth(moved, seat, ways), (*plan.actions, step))
                best = longer if longer.worth > best.worth else best
                if not any(has_nest(moved, each) for each in moved.seats_in):
                    found[moved.points].setdefault(tuple(stacks(moved)), (longer, moved))
    return best


def stacks(ludo: Ludo) -> Iterator[tuple[Square, tuple[Pyramid, ...]]]:
    return ((square, ludo.board.stack(square)) for square in ludo.board)


def routes(ludo: Ludo) -> Routes:
    """Found by walking back from each goal, against the arrows."""
    ways_in = defaultdict(list)
    for square in ludo.board.places():
        for target in ludo.exits(square):
            ways_in[target].append(square)
    found = []
    for seat in ludo.seats:
        reached = [Square(ludo.goal(seat))]
        found.append(moves := {reached[0]: 0})
        for square in reached:  # which grows on the way
            for source in ways_in[square]:
                if source not in moves:
                    moves[source] = moves[square] + 1
                    reached.append(source)
    return found


def worth(ludo: Ludo, seat: int, ways: Routes) -> float:
    needed = points_needed(ludo, ways)
    rival = min(needed[each] for each in ludo.opponents(seat))
    # An opponent who could finish in one turn is worth more trouble than one who is far off.
    return SPITE * (min(rival, 8) + min(rival, 30)) / 2 - needed[seat]


def points_needed(ludo: Ludo, ways: Routes) -> list[float]:
    """What each seat's nest would cost, if nobody got in the way."""
    seat_of = {color: seat for seat, color in enumerate(ludo.colors)}
    needed = [0.0 for _ in ludo.seats]
    for square, stack in stacks(ludo):
        for level, pyramid in enumerate(stack):
            seat, size, above = seat_of[pyramid.color], pyramid.size, stack[level + 1 :]
            if moves := ways[seat].get(square, FAR):
                climbs = sum(each.color is not pyramid.color or each.size > size for each in above)
            else:
                climbs = climbs_on_goal(stack, level)
            needed[seat] += size * (moves + climbs)
    return [each or NESTED for each in needed]


def climbs_on_goal(stack: Sequence[Pyramid], level: int) -> int:
    """A pyramid must get above its smaller fellows, and past strangers that would part them."""
    pyramid = stack[level]
    own = [at for at, each in enumerate(stack) if each.color is pyramid.color]
    top = own[-1] if len(own) == 3 else len(stack)
    strangers = sum(each.color is not pyramid.color for each in stack[level:top])
    under = sum(at < level and stack[at].size < pyramid.size for at in own)
    return strangers + pyramid.size - 1 - under
