"""Treehouse: roll the die, and rearrange your three pyramids until they match the House."""

from abc import abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import pyramidkit as pk
from pyramidkit import LARGE, MEDIUM, SMALL, Facing, Pyramid

game = pk.Game(
    "treehouse",
    players=(2, 3, 4),
    summary="Roll the die, and rearrange your three pyramids until they match the House.",
    credits=pk.Credits("Andrew Looney", 2006, "Published by Looney Labs."),
    rules=Path(__file__).with_name("rules.md"),
)

UP, LEFT, RIGHT = Facing.UPRIGHT, Facing.WEST, Facing.EAST
COLORS, HOUSE_COLOR = (pk.RED, pk.BLUE, pk.GREEN, pk.YELLOW), pk.BLACK  # only to tell trios apart

Trio = pk.Line[Pyramid]
Size = Annotated[int, pk.OneOf(S=SMALL, M=MEDIUM, L=LARGE, small=SMALL, medium=MEDIUM, large=LARGE)]
Way = Annotated[Facing, pk.OneOf(up=UP, left=LEFT, right=RIGHT, upright=UP)]
Place = Annotated[int, pk.Number(1, 3)]


@game.options
class Options(pk.Options):
    move_limit: int = pk.option(1000, "It is a draw after this many turns in all.", minimum=1)


@game.table
class Yard(pk.Table):
    options: Options
    timing = pk.Turns()
    die = pk.Die("TIP", "HOP", "SWAP", "DIG", "AIM", "WILD")
    house = Trio(label="the House")
    trios = pk.PerSeat(Trio(label="trio"))

    def setup(self, chance: pk.Chance) -> None:
        small, medium, large = pk.trios(HOUSE_COLOR)
        self.house.insert(0, [large.turned(LEFT)], [small], [medium.turned(RIGHT)])
        for trio, color in zip(self.trios, COLORS, strict=False):
            trio.insert(0, pk.trios(color)[::-1])

    def start_turn(self, seat: int) -> None:
        self.roll(self.die, seat, then=roll_again_if_stuck)

    def trio(self, seat: int, house: bool) -> Trio:
        return self.house if house else self.trios[seat]


def roll_again_if_stuck(yard: Yard, seat: int, face: str) -> None:
    if not possible(face, yard.trios[seat]) and not possible(face, yard.house):
        yard.start_turn(seat)


def possible(face: str, trio: Trio) -> bool:
    match face:
        case "TIP" | "HOP":
            return any(place[0].facing is UP for place in trio)
        case "DIG":
            return any(place[0].facing is not UP for place in trio)
        case "AIM":
            return any(len(place) == 1 for place in trio)
    return True


def find(trio: Trio, size: int) -> tuple[int, int]:
    return trio.find(lambda pyramid: pyramid.size == size)


def upright(*pyramids: Pyramid) -> list[Pyramid]:
    return [pyramid.turned(UP) for pyramid in pyramids]


def rolled(face: str) -> pk.Condition:
    @pk.requires("the-die", f"the die does not show {face} or WILD")
    def shows(yard: Yard) -> bool:
        return yard.die.face in (face, "WILD")

    return shows


@pk.offers("house", "own-trio-first", "use your own trio if you can, and only else the House")
def trios(yard: Yard, seat: int) -> Sequence[bool]:
    if yard.die.face == "WILD":
        return False, True
    return (not possible(yard.die.face, yard.trios[seat]),)


@pk.requires("passing", "you may pass only when the roll is impossible on your own trio")
def stuck(yard: Yard, seat: int) -> bool:
    return not possible(yard.die.face, yard.trios[seat])


@pk.offers("size", "tip", "{size} is not upright, alone or at the bottom of a stack")
def standing(yard: Yard, seat: int, house: bool) -> list[int]:
    return [place[0].size for place in yard.trio(seat, house) if place[0].facing is UP]


@pk.offers("way", "tip", "tip to the left or to the right")
def sideways(yard: Yard) -> Sequence[Facing]:
    return LEFT, RIGHT


@pk.offers("size", "aim", "{size} is in a stack")
def alone(yard: Yard, seat: int, house: bool) -> list[int]:
    return [place[0].size for place in yard.trio(seat, house) if len(place) == 1]


@pk.offers("way", "aim", "{size} points {way} already")
def other_ways(yard: Yard, seat: int, house: bool, size: int) -> list[Facing]:
    trio = yard.trio(seat, house)
    return [way for way in (UP, LEFT, RIGHT) if way is not trio[find(trio, size)[0]][0].facing]


@pk.offers("size", "hop", "{size} is lying down, so it cannot hop")
def hoppers(yard: Yard, seat: int, house: bool) -> list[int]:
    return [each.size for each in yard.trio(seat, house).pieces() if each.facing is UP]


@pk.offers("place", "hop", "place {place} would not be a new place for {size}")
def hop_places(yard: Yard, seat: int, house: bool, size: int) -> Sequence[int]:
    trio = yard.trio(seat, house)
    index, level = find(trio, size)
    if level:  # what it stood on keeps its place, so the line grows
        return range(1, len(trio) + 2)
    return [place for place in range(1, len(trio) + 1) if place != index + 1]


@pk.offers("other", "hop", "{other} is not on top of another place")
def tops(yard: Yard, seat: int, house: bool, size: int) -> list[int]:
    trio = yard.trio(seat, house)
    return [place[-1].size for place in trio if all(each.size != size for each in place)]


@pk.offers("size", "dig", "{size} is upright, so it cannot dig")
def diggers(yard: Yard, seat: int, house: bool) -> list[int]:
    return [each.size for each in yard.trio(seat, house).pieces() if each.facing is not UP]


@pk.offers("place", "dig", "{size} does not point toward place {place}")
def dig_places(yard: Yard, seat: int, house: bool, size: int) -> range:
    """Its own place, and then those that it points at."""
    trio = yard.trio(seat, house)
    index, _ = find(trio, size)
    return (
        range(index + 1, 0, -1)
        if trio[index][0].facing is LEFT
        else range(index + 1, len(trio) + 1)
    )


@pk.offers("other", "dig", "{other} is not the bottom of a place that {size} points toward")
def bottoms(yard: Yard, seat: int, house: bool, size: int) -> list[int]:
    trio = yard.trio(seat, house)
    return [trio[place - 1][0].size for place in dig_places(yard, seat, house, size)[1:]]


@pk.offers("size", "swap", "there is no such pyramid")
def any_size(yard: Yard) -> Sequence[int]:
    return pk.SIZES


@pk.offers("other", "swap", "swap two different pyramids")
def other_sizes(yard: Yard, size: int) -> list[int]:
    return [other for other in pk.SIZES if other != size]


class Rearrange(pk.Action):
    """What the five actions have in common: a trio, and the pyramid that acts."""

    house: Annotated[bool, pk.Mark("house")]
    size: Size

    def apply(self, yard: Yard, seat: int) -> None:
        trio = yard.trio(seat, self.house)
        self.rearrange(trio, *find(trio, self.size))

    @abstractmethod
    def rearrange(self, trio: Trio, index: int, level: int) -> None:
        """Act with the pyramid at this level of this place."""

    def picks(self, seat: int) -> list[str]:
        """The pyramid, a button such as "hop onto", and any other pyramid."""
        color = HOUSE_COLOR if self.house else COLORS[seat]
        keys = dict(zip("SML", map(str, pk.trios(color)), strict=True))
        verb, size, *rest = (word for word in str(self).split() if word != "house")
        other = [keys[rest.pop()]] if rest[-1] in keys else []
        return [keys[size], " ".join([verb, *rest]), *other]


@game.action("tip {house} {size} {way}", rolled("TIP"), trios, standing, sideways)
class Tip(Rearrange):
    """Tip an upright pyramid, or the whole stack that it carries, to the left or right."""

    way: Way

    def rearrange(self, trio: Trio, index: int, level: int) -> None:
        fallen = [[pyramid.turned(self.way)] for pyramid in trio[index]]
        trio.replace(index, *(fallen if self.way is RIGHT else fallen[::-1]))


@game.action("aim {house} {size} {way}", rolled("AIM"), trios, alone, other_ways)
class Aim(Rearrange):
    """Point a lone pyramid up, left or right."""

    way: Way

    def rearrange(self, trio: Trio, index: int, level: int) -> None:
        trio.replace(index, [trio[index][0].turned(self.way)])


@game.action("hop {house} {size} to {place}", rolled("HOP"), trios, hoppers, hop_places)
class HopTo(Rearrange):
    """Hop an upright pyramid, with all above it, to be place 1, 2 or 3 from the left."""

    place: Place

    def rearrange(self, trio: Trio, index: int, level: int) -> None:
        trio.insert(self.place - 1, trio.lift(index, level))


@game.action("hop {house} {size} onto|on {other}", rolled("HOP"), trios, hoppers, tops)
class HopOnto(Rearrange):
    """Hop an upright pyramid, with all above it, onto the top of another place."""

    other: Size

    def rearrange(self, trio: Trio, index: int, level: int) -> None:
        lifted = trio.lift(index, level)
        landing, _ = find(trio, self.other)
        trio.replace(landing, upright(*trio[landing], *lifted))


@game.action("dig {house} {size} to {place}", rolled("DIG"), trios, diggers, dig_places)
class DigTo(Rearrange):
    """Dig a lying pyramid forward, or not at all, to stand as place 1, 2 or 3 from the left."""

    place: Place

    def rearrange(self, trio: Trio, index: int, level: int) -> None:
        trio.insert(self.place - 1, upright(*trio.lift(index)))


@game.action("dig {house} {size} under {other}", rolled("DIG"), trios, diggers, bottoms)
class DigUnder(Rearrange):
    """Dig a lying pyramid forward, to stand at the bottom of another place."""

    other: Size

    def rearrange(self, trio: Trio, index: int, level: int) -> None:
        digger = trio.lift(index)
        landing, _ = find(trio, self.other)
        trio.replace(landing, upright(*digger, *trio[landing]))


@game.action("swap {house} {size} with {other}", rolled("SWAP"), trios, any_size, other_sizes)
class Swap(Rearrange):
    """Exchange two pyramids. Each keeps its way, unless it enters a stack."""

    other: Size

    def rearrange(self, trio: Trio, index: int, level: int) -> None:
        one, other = (each for each in trio.pieces() if each.size in (self.size, self.other))
        trio.exchange(lambda each: {one: other, other: one}.get(each, each))
        trio.places = tuple(tuple(upright(*place)) if place[1:] else place for place in trio)


@game.action("pass", stuck)
class Pass(pk.Action):
    """Leave the House alone, when the roll is impossible on your own trio."""

    def apply(self, yard: Yard, seat: int) -> None:
        """Nothing changes."""


def shape(trio: Trio) -> list[list[tuple[int, Facing]]]:
    return [[(pyramid.size, pyramid.facing) for pyramid in place] for place in trio]


@game.ending("match")
def matching(yard: Yard, seat: int) -> pk.Verdict | None:
    """A trio matches the House."""
    house = shape(yard.house)
    matches = [each for each in yard.seats if shape(yard.trios[each]) == house]
    if seat in matches:
        return pk.win(seat)
    if len(matches) > 1:
        return pk.draw(*matches)
    return pk.win(*matches) if matches else None


game.ends(pk.MoveLimit())
