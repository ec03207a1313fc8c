"""A bot that takes the towers worth taking, at about a person's pace."""

from collections.abc import Iterator, Sequence
from math import inf

import pyramidkit as pk

from .game import Cap, Done, Ice

IN_A_HURRY = 1.0  # seconds between its plays, roughly
REACTION = 0.4  # seconds
# What a pyramid is worth beyond its pips. A small one can cap anything, so it is kept for last.
FREE = {pk.SMALL: 10, pk.MEDIUM: 7, pk.LARGE: 4}
MINABLE = {pk.SMALL: 6, pk.MEDIUM: 4, pk.LARGE: 2}
FOOTHOLD = 1  # the first in another's tower, which makes the next one minable
HIGH = 6  # it counts only so many levels, or else every fight would be over one tower
STAMINA = 12  # plays each, after which it asks twice as much of a mine or a split
# Two bots that looked at answers from the start would never leave anything to mine.
BOLD = 3  # plays each before it does
FEAR = 0.8  # how sure it is that the best answer will come


class Stacker(pk.Bot):
    """Makes the play that promises most, and says that it is done when none is worth it."""

    at_leisure = 4.0  # seconds between its plays, roughly
    width = 6  # the most plays whose answers it looks at, at fifteen iterations for each
    keeps_up_with = inf  # the slowest pace of the others that makes it hurry
    due = 0.0  # the time of its next play
    made: float | None = None  # how many plays

    def choose(self, view: pk.View) -> pk.Action:
        ice: Ice = view.table
        if ice.timing.started_at is None or view.seat is None:
            return pk.Ready()
        # Mining and splitting could go round for ever, so it slowly tires of them.
        effort = 2 ** (ice.timing.moves / len(ice.seats) / STAMINA) - 1
        enough = outlook(ice, view.seat) + effort
        hopes = {}
        for play in distinct(ice, view.legal_actions):
            hope = outlook(after(ice, view.seat, play), view.seat)
            if hope > enough or isinstance(play, Cap):
                hopes[play] = hope
        if not hopes:
            return Done() if Done() in view.legal_actions else self.pick(view.legal_actions)
        width = min(self.width, (self.iterations or 200) // 15)
        if width > 1 and ice.timing.moves >= BOLD * len(ice.seats):
            hopes = {
                play: (1 - FEAR) * hopes[play] + FEAR * once_answered(ice, view.seat, play)
                for play in sorted(hopes, key=hopes.__getitem__, reverse=True)[:width]
            }
        best = max(hopes.values())
        if self.made is not None:
            self.made += 1
        return self.pick([play for play in hopes if hopes[play] == best])

    def when(self, view: pk.View) -> float | None:
        ice: Ice = view.table
        if ice.timing.started_at is None:
            return view.time + 0.5
        if view.seat in ice.done:
            return None
        if self.made is None:  # it may be taking up a saved match
            self.made = ice.timing.moves / len(ice.seats)
        theirs = (ice.timing.moves - self.made) / (len(ice.seats) - 1)
        if self.due <= view.time:
            self.since = view.time
            self.mood = 0.7 + 0.6 * self.random.random()
            self.due = view.time + self.at_leisure * self.mood
        if theirs > self.made and view.time - ice.timing.started_at < theirs * self.keeps_up_with:
            # Free pyramids get capped while their owner waits, so it keeps up with the others.
            soon = max(self.since + IN_A_HURRY * self.mood, view.time + REACTION * self.mood)
            self.due = min(self.due, soon)
        return self.due


# The general levels slip and rest, and so lose even to quick play at random. These give a calm
# opponent more plays than their own, but do not let themselves be rushed.
class Normal(Stacker):
    at_leisure, width, keeps_up_with = 6.0, 3, 2.5


class Easy(Stacker):
    at_leisure, width, keeps_up_with = 12.0, 2, 2.5


def distinct(ice: Ice, actions: Sequence[pk.Action]) -> Iterator[pk.Action]:
    """The plays, with only one of all the caps that look alike."""
    caps = [each for each in actions if isinstance(each, Cap)]
    yield from {(ice.towers[cap.pyramid], ice.towers[cap.tower]): cap for cap in caps}.values()
    yield from (each for each in actions if not isinstance(each, Cap | Done))


def once_answered(ice: Ice, seat: int, play: pk.Action) -> float:
    """The outlook after a play, and the best answer of the leading opponent."""
    ice = after(ice, seat, play)
    rival = max(ice.opponents(seat), key=ice.scores().__getitem__)
    answers = (after(ice, rival, each) for each in distinct(ice, ice.legal_actions(rival)))
    return min(outlook(each, seat) for each in (ice, *answers))


def after(ice: Ice, seat: int, play: pk.Action) -> Ice:
    play.apply(ice := ice.copy(), seat)
    return ice


def outlook(ice: Ice, seat: int) -> float:
    """How far a seat can expect to finish ahead of the others' average."""
    worth = dict.fromkeys(ice.colors, 0)
    for _, tower in ice.towers.items():
        *below, top = tower
        worth[top.color] += pk.pips(tower[-HIGH:]) + (0 if below else FREE[top.size])
        seen = set()
        for pyramid in below:
            if (color := pyramid.color) is not top.color:
                worth[color] += MINABLE[pyramid.size] if color in seen else FOOTHOLD
                seen.add(color)
    return worth.pop(ice.colors[seat]) - sum(worth.values()) / len(worth)
