"""A bot that takes the towers it can hope to keep, at about a person's pace."""

from collections.abc import Iterator, Sequence

import pyramidkit as pk

from .game import Cap, Done, Ice

PAUSE = (3, 6)  # seconds between its plays, at least and at most
IN_RESERVE = {pk.SMALL: 3.0, pk.MEDIUM: 1.5, pk.LARGE: 0.5}  # the pips that each may yet win
AT_RISK = 0.5  # what a pip is worth while someone could cap its tower
STAMINA = 7  # plays each, after which it asks twice as much of a mine or a split


class Stacker(pk.Bot):
    """Makes the play that promises most, and says that it is done when none is worth it."""

    next_play = 0.0

    def choose(self, view: pk.View) -> pk.Action:
        ice: Ice = view.table
        if ice.timing.started_at is None or view.seat is None:
            return pk.Ready()
        # Mining could go round for ever, so it asks more and more of that.
        enough = outlook(ice, view.seat) + 2 ** (ice.timing.moves / len(ice.seats) / STAMINA) - 1
        plays = {}
        for play in distinct(ice, view.legal_actions):
            play.apply(after := ice.copy(), view.seat)
            if (hope := outlook(after, view.seat)) > enough or isinstance(play, Cap):
                plays[play] = hope
        if not plays and Done() in view.legal_actions:
            return Done()
        best = max(plays.values(), default=0)
        return self.pick([play for play in plays if plays[play] == best] or view.legal_actions)

    def when(self, view: pk.View) -> float | None:
        ice: Ice = view.table
        if ice.timing.started_at is None:
            return view.time + 0.5
        if view.seat in ice.done:
            return None
        if self.next_play <= view.time:
            self.next_play = view.time + self.random.uniform(*PAUSE)
        return self.next_play


def distinct(ice: Ice, actions: Sequence[pk.Action]) -> Iterator[pk.Action]:
    """The plays, with only one of all the caps that look alike."""
    caps = [each for each in actions if isinstance(each, Cap)]
    yield from {(ice.towers[cap.pyramid], ice.towers[cap.tower]): cap for cap in caps}.values()
    yield from (each for each in actions if not isinstance(each, Cap | Done))


def outlook(ice: Ice, seat: int) -> float:
    """How far a seat can expect to finish ahead of the others, on average."""
    towers = [tower for _, tower in ice.towers.items()]
    free = {tower[0] for tower in towers if len(tower) == 1}
    lead = 0.0
    for tower in towers:
        top = tower[-1]
        exposed = any(each.color is not top.color and each.size <= top.size for each in free)
        worth = pk.pips(tower) * (AT_RISK if exposed else 1)
        worth += IN_RESERVE[top.size] if len(tower) == 1 else 0
        lead += worth if top.color is ice.colors[seat] else -worth / (len(ice.seats) - 1)
    return lead
