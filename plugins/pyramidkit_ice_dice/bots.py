"""A bot that takes what its trios need, and rolls again while the odds are worth it."""

from collections import Counter
from functools import lru_cache
from statistics import fmean

import pyramidkit as pk

from .game import COLORS, Roll, Shop, Steal, Take

# What a trio is worth with none, one, two or all three of its pyramids.
WORTH = (0.0, 0.2, 0.5, 1.0)
WIN = 10.0


@lru_cache(maxsize=4096)
def worth(pyramids: tuple[pk.Pyramid, ...], trios: int) -> float:
    """How near the best of the trios are to whole. A spare counts a little, too."""
    held = Counter(pyramids)
    parts = [
        sum(held[pyramid] > copy for pyramid in pk.trios(color))
        for color in COLORS
        for copy in range(trios)
    ]
    return sum(WORTH[count] for count in sorted(parts)[-trios:]) + len(pyramids) / 15


def lead(match: pk.Match, seat: int) -> float:
    """How far a seat would be ahead of the best other if it stopped now."""
    if match.outcome is not None and seat in match.outcome.winners:
        return WIN
    shop: Shop = match.table
    trios, counter = shop.options.trios, shop.counter if seat == shop.timing.seat else ()
    rivals = (worth(tuple(shop.vaults[each]), trios) for each in shop.opponents(seat))
    return worth((*shop.vaults[seat], *counter), trios) - max(rivals)


def lead_after(match: pk.Match, seat: int, action: pk.Action) -> float:
    """For a roll, the average over what may come up."""
    (match := match.copy()).play(seat, action)
    if not isinstance(action, Roll):
        return lead(match, seat)
    return fmean(lead_with(match, seat, roll) for roll, _ in match.odds)


def lead_with(match: pk.Match, seat: int, roll: object) -> float:
    (match := match.copy()).resolve(roll)
    takes = [each for each in match.legal_actions(seat) if isinstance(each, Take | Steal)]
    return max((lead_after(match, seat, each) for each in takes), default=lead(match, seat))


class Gambler(pk.Bot):
    """Looks just one roll ahead, since each further roll is a worse bet."""

    def choose(self, view: pk.View) -> pk.Action:
        match = view.imagine(self.seed)
        match.auto_chance = False
        seat = view.table.timing.seat
        leads = {action: lead_after(match, seat, action) for action in view.legal_actions}
        return self.pick([action for action in leads if leads[action] == max(leads.values())])
