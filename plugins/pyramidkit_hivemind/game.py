"""Hivemind: play your secret pyramids in order, together, with no turns and no talk."""

from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from typing import Literal

import pyramidkit as pk
from pyramidkit import Color, Pyramid

game = pk.Game(
    "hivemind",
    players=(2, 3, 4),
    cooperative=True,
    summary="Play your secret pyramids in order, together, with no turns and no talk.",
    credits=pk.Credits(
        "J.D. Top",
        2021,
        "After Wolfgang Warsch's The Mind. Rules on the Looney Pyramid Games Wiki.",
    ),
    facts=pk.Facts(
        kind="timing",
        featured=True,
        minutes=(1, 10),
        minutes_from="the rule sheet",
        trios=1,
        colors=9,
        equipment=["an opaque bag", "a screen for each player", "the color strip"],
    ),
    rules=Path(__file__).with_name("rules.md"),
)

COLORS = tuple(map(Color.parse, "WROYGCBPK"))
HAND_SIZES = {"easy": {2: 5, 3: 3, 4: 2}, "normal": {2: 6, 3: 4, 4: 3}, "hard": {2: 7, 3: 5, 4: 4}}
KNOCK_SECONDS = 2


def nine_colors(colors: Sequence[Color]) -> None:
    if len(colors) != 9 or len(set(colors)) != 9:
        raise pk.BadInput("name nine different colors")


def read_hands(texts: Sequence[str]) -> list[list[Pyramid]]:
    hands = [[Pyramid.parse(word) for word in text.split()] for text in texts]
    dealt = [pyramid for hand in hands for pyramid in hand]
    if not all(hands) or len(set(dealt)) < len(dealt):
        raise pk.BadInput("each hand needs a pyramid, and no pyramid may appear twice")
    return hands


@game.options
class Options(pk.Options):
    difficulty: Literal["easy", "normal", "hard"] = pk.option("normal", "How large the hands are.")
    colors: tuple[Color, ...] = pk.option(COLORS, "Nine colors, first to last.", check=nine_colors)
    knock: bool = pk.option(False, "Every play needs a knock, which claims it for two seconds.")
    screens: Literal["auto", "manual"] = pk.option("auto", "Whether an empty hand flips by itself.")
    display: Literal["stack", "row"] = pk.option("stack", "How played pyramids are drawn.")
    strip: Literal["shown", "hidden"] = pk.option("shown", "Hide the strip to play from memory.")
    hands: tuple[str, ...] | None = pk.option(
        None, "A fixed deal, with a text like 'W1 G2' for each seat.", check=read_hands, secret=True
    )


@game.table
class Hive(pk.Table):
    options: Options
    timing = pk.RealTime()
    strip = pk.depending(
        lambda options: pk.ColorStrip(
            *options.colors, label="color strip", aside=options.strip == "hidden"
        )
    )
    stack = pk.depending(lambda options: pk.Stack[Pyramid](spread=options.display == "row"))
    missed = pk.Hand[Pyramid](
        seen_by=pk.EVERYONE, label="should have gone first", aside="while empty"
    )
    hands = pk.Hands[Pyramid]()
    flipped = pk.Flags(label="screen flipped")
    bag = pk.Bag[Pyramid](aside=True)
    played_by: tuple[int, ...] = pk.public(())
    missed_by: int | None = pk.public(None, "places too early")

    def box(self) -> list[Pyramid]:
        return pk.trios(*self.options.colors)

    def setup(self, chance: pk.Chance) -> None:
        self.bag.add(*self.box())
        for hand in (*self.hands, self.missed):
            hand.sort_as(self.box())
        if self.options.hands is None:
            self.deal_at_random(chance)
        else:
            self.hand_out(read_hands(self.options.hands))

    def deal_at_random(self, chance: pk.Chance) -> None:
        full = HAND_SIZES[self.options.difficulty][len(self.seats)]
        for hand in self.hands:  # first one of each size, as far as they fit
            for size in chance.shuffled(pk.SIZES)[:full]:
                hand.add(self.bag.take(chance.choice([p for p in self.bag if p.size == size])))
        for hand in self.hands:
            hand.add(*map(self.bag.take, chance.sample(self.bag, full - len(hand))))

    def hand_out(self, hands: list[list[Pyramid]]) -> None:
        if len(hands) != len(self.seats) or any(p not in self.bag for hand in hands for p in hand):
            advice = f"give {len(self.seats)} hands, one for each player, in the strip's colors"
            raise pk.BadInput(f"option hands: {advice}", "bad-option")
        for hand, pyramids in zip(self.hands, hands, strict=True):
            hand.add(*map(self.bag.take, pyramids))

    def is_unclaimed(self, seat: int) -> bool:
        return self.timing.claimant in (None, seat)

    def has_knocked(self, seat: int) -> bool:
        return not self.options.knock or self.timing.claimant == seat

    def is_finished(self, seat: int) -> bool:
        return not self.hands[seat] and seat not in self.flipped

    def comes_before_top(self, pyramid: Pyramid) -> bool:
        top = self.stack.top
        return top is not None and self.strip.rank(pyramid) < self.strip.rank(top)

    def could_hold(self, zone: pk.Zone, pyramid: Pyramid) -> bool:
        return zone is self.bag or not self.comes_before_top(pyramid)

    def could_hold_together(self, zone: pk.Zone, pyramids: Sequence[Pyramid]) -> float:
        """A hand is as likely as it has ways to begin with different sizes."""
        if zone is self.bag:
            return True
        played = (self.stack[n] for n, seat in enumerate(self.played_by) if seat == zone.owner)
        sizes = [pyramid.size for pyramid in (*pyramids, *played)]
        firsts = [*combinations(sizes, min(3, len(sizes)))]
        return sum(len(set(each)) == len(each) for each in firsts) / len(firsts)


class Missed(pk.Event):
    wording = "{seat} still held {pyramids:words}"
    seat: int
    pyramids: tuple[Pyramid, ...]


class Flipped(pk.Event):
    wording = "{seat} has played every pyramid, and the screen flips"
    seat: int


@game.action("play {pyramid}", says="{seat} plays {pyramid}", seen_by=pk.EVERYONE)
class Play(pk.Action):
    """Put a pyramid from your hand on the stack. If anyone holds an earlier one, all lose."""

    pyramid: Pyramid = (
        pk.within(
            Hive.hands, "own-pyramid", "you do not hold {pyramid}", ask="Play when it is time"
        )
        .only_if(Hive.is_unclaimed, "knock-claims", "another player has knocked, and plays next")
        .only_if(Hive.has_knocked, "knock-first", "knock before you play")
    )

    def apply(self, hive: Hive, seat: int) -> None:
        hive.stack.add(hive.hands[seat].take(self.pyramid))
        hive.played_by += (seat,)
        hive.timing.release()
        for holder, hand in enumerate(hive.hands):
            if earlier := tuple(filter(hive.comes_before_top, hand)):
                hive.missed.add(*map(hand.take, earlier))
                hive.announce(Missed(holder, earlier))
        if hive.missed:
            hive.missed_by = hive.strip.rank(self.pyramid) - hive.strip.rank(hive.missed[0])
        elif hive.options.screens == "auto" and hive.is_finished(seat):
            hive.flipped.add(seat)
            hive.announce(Flipped(seat))


@game.action(
    "knock",
    pk.requires("knocking", "this round has no knocking", lambda hive: hive.options.knock),
    pk.requires("knock-to-play", "you have nothing to play", lambda hive, seat: hive.hands[seat]),
    pk.requires(
        "knock-claims", "a knock stands already", lambda hive: hive.timing.claimant is None
    ),
    says="{seat} knocks",
)
class Knock(pk.Action):
    """Claim the next play, for two seconds."""

    def apply(self, hive: Hive, seat: int) -> None:
        hive.timing.claim(seat, until=hive.time + KNOCK_SECONDS)


@game.action(
    "flip",
    pk.requires("flip", "you flip your screen once, when your hand is empty", Hive.is_finished),
    says="{seat} flips the screen",
)
class Flip(pk.Action):
    """Flip your screen, to show that your hand is empty."""

    def apply(self, hive: Hive, seat: int) -> None:
        hive.flipped.add(seat)


@game.ending("out-of-order")
def out_of_order(hive: Hive) -> pk.Verdict | None:
    """A pyramid was played too early."""
    return pk.all_lose() if hive.missed else None


@game.ending("all-flipped")
def all_flipped(hive: Hive) -> pk.Verdict | None:
    """Every pyramid was played in order."""
    return pk.all_win() if len(hive.flipped) == len(hive.seats) else None
