"""Partners, who have only the clock and their own hand to go by."""

import pyramidkit as pk

from .game import Hive, Play

REACTION = 0.4
SECONDS_PER_PLACE = 2.5


class Counter(pk.Bot):
    """Counts steadily from the top of the stack up to its lowest pyramid, and then plays it."""

    played = -1
    since = 0.0

    def choose(self, view: pk.View) -> pk.Action:
        plays = [each for each in view.legal_actions if isinstance(each, Play)]
        if not plays:
            return view.legal_actions[0]  # ready, knock or flip
        return min(plays, key=lambda play: view.table.strip.rank(play.pyramid))

    def when(self, view: pk.View) -> float | None:
        hive: Hive = view.table
        assert view.seat is not None
        hand = hive.hands[view.seat]
        if hive.timing.started_at is None or not hand or hive.timing.claimant == view.seat:
            return view.time + REACTION
        if len(hive.stack) != self.played:
            self.played, self.since = len(hive.stack), view.time
        top = -1 if hive.stack.top is None else hive.strip.rank(hive.stack.top)
        return self.since + (hive.strip.rank(hand[0]) - top) * SECONDS_PER_PLACE
