"""Treehouse: roll the die, and rearrange your three pyramids until they match the House."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Any

import pyramidkit as pk
from pyramidkit import Facing, Pyramid, Size

game = pk.Game(
    "treehouse",
    players=(2, 3, 4),
    summary="Roll the die, and rearrange your three pyramids until they match the House.",
    credits=pk.Credits("Andrew Looney", 2006, "Published by Looney Labs."),
    facts=pk.Facts(
        kind="dice",
        minutes=(5, 15),
        trios=lambda players: players + 1,
        equipment=["the Treehouse die, or an ordinary one"],
    ),
    rules=Path(__file__).with_name("rules.md"),
)

UP, LEFT, RIGHT = Facing.UPRIGHT, Facing.WEST, Facing.EAST
COLORS, HOUSE_COLOR = (pk.RED, pk.BLUE, pk.GREEN, pk.YELLOW), pk.BLACK  # only to tell trios apart

Trio = pk.Line[Pyramid]
Way = Annotated[Facing, pk.OneOf(up=UP, left=LEFT, right=RIGHT, upright=UP)]
Place = Annotated[int, pk.Number(1, 3)]


@game.table
class Yard(pk.Table):
    die = pk.Die("TIP", "HOP", "SWAP", "DIG", "AIM", "WILD")
    house = Trio(label="the House")
    trios = pk.PerSeat(Trio(label="trio"))

    def setup(self, chance: pk.Chance) -> None:
        small, medium, large = pk.trios(HOUSE_COLOR)
        self.house.insert(0, [large.turned(LEFT)], [small], [medium.turned(RIGHT)])
        for trio, color in zip(self.trios, COLORS, strict=False):
            trio.insert(0, pk.trios(color)[::-1])

    def start_turn(self, seat: int) -> None:
        self.roll(self.die, seat, then=Yard.roll_again_if_stuck)

    def roll_again_if_stuck(self, seat: int, face: str) -> None:
        if self.is_stuck(seat) and not able(self.house, face):
            self.start_turn(seat)

    def is_stuck(self, seat: int) -> bool:
        return not able(self.trios[seat], self.die.face)

    def usable(self, seat: int) -> Sequence[bool]:
        """Whether the trio to act on may be the House, and whether it may be one's own."""
        return (False, True) if self.die.face == "WILD" else (self.is_stuck(seat),)

    def trio(self, seat: int, house: bool) -> Trio:
        return self.house if house else self.trios[seat]


@pk.derived
def able(trio: Trio, face: str) -> Sequence[int]:
    """The sizes that can do what a face says."""
    match face:
        case "TIP":
            return [place[0].size for place in trio if place[0].facing is UP]
        case "AIM":
            return [place[0].size for place in trio if len(place) == 1]
        case "HOP" | "DIG":
            return [p.size for p in trio.pieces() if (p.facing is UP) == (face == "HOP")]
    return pk.SIZES


def new_ways(trio: Trio, index: int, level: int) -> list[Facing]:
    return [way for way in (UP, LEFT, RIGHT) if way is not trio[index][0].facing]


def hop_places(trio: Trio, index: int, level: int) -> Sequence[int]:
    if level:  # what it stood on keeps its place, so the line grows
        return range(1, len(trio) + 2)
    return [place for place in range(1, len(trio) + 1) if place != index + 1]


def tops(trio: Trio, index: int, level: int) -> list[int]:
    return [place[-1].size for other, place in enumerate(trio) if other != index]


def dig_places(trio: Trio, index: int, level: int) -> range:
    """Its own place, and then those that it points at."""
    is_leftward = trio[index][0].facing is LEFT
    return range(index + 1, 0, -1) if is_leftward else range(index + 1, len(trio) + 1)


def bottoms(trio: Trio, index: int, level: int) -> list[int]:
    return [trio[place - 1][0].size for place in dig_places(trio, index, level)[1:]]


def others(trio: Trio, index: int, level: int) -> list[int]:
    return [size for size in pk.SIZES if size != trio[index][level].size]


def find(trio: Trio, size: int) -> tuple[int, int]:
    return trio.find(lambda pyramid: pyramid.size == size)


def upright(*pyramids: Pyramid) -> list[Pyramid]:
    return [pyramid.turned(UP) for pyramid in pyramids]


def actor(face: str, refusal: str) -> Any:
    """The field for the pyramid that acts."""

    def sizes(yard: Yard, seat: int, house: bool) -> Sequence[int]:
        return able(yard.trio(seat, house), face)

    return pk.among(sizes, face.lower(), refusal, ask="Pick a pyramid", zone=Yard.trio)


def choice(rule: str, values: Callable[..., Sequence[Any]], refusal: str, ask: str = "") -> Any:
    """A field whose values follow from where the acting pyramid is."""

    @pk.derived
    def from_there(trio: Trio, size: int) -> Sequence[Any]:
        return values(trio, *find(trio, size))

    def offered(yard: Yard, seat: int, house: bool, size: int) -> Sequence[Any]:
        return from_there(yard.trio(seat, house), size)

    return pk.among(offered, rule, refusal, ask=ask, zone=Yard.trio)


def action(notation: str, says: str, button: str) -> Any:
    face = notation.split()[0].upper()
    refusal = f"the die does not show {face} or WILD"
    rolled = pk.requires("the-die", refusal, lambda yard: yard.die.face in (face, "WILD"))
    return game.action(notation, rolled, says=says, button=button)


HOPPER = actor("HOP", "{size} is lying down, so it cannot hop")
DIGGER = actor("DIG", "{size} is upright, so it cannot dig")
WHERE = "To which place, counted from the left?"


class Rearrange(pk.Action):
    """What the five actions have in common: a trio, and the pyramid that acts."""

    house: Annotated[bool, pk.Mark("house")] = pk.among(
        Yard.usable, "own-trio-first", "use your own trio if you can, and only else the House"
    )
    size: Size = actor("SWAP", "there is no such pyramid")  # any, unless a subclass says

    @property
    def whose(self) -> str:
        return "the House's" if self.house else "their"

    def apply(self, yard: Yard, seat: int) -> None:
        trio = yard.trio(seat, self.house)
        self.rearrange(trio, *find(trio, self.size))

    @abstractmethod
    def rearrange(self, trio: Trio, index: int, level: int) -> None:
        """Act with the pyramid at this level of this place."""


@action("tip {house} {size} {way}", "{seat} tips {whose} {size} to the {way}", "tip {way}")
class Tip(Rearrange):
    """Tip an upright pyramid, or the whole stack that it carries, to the left or right."""

    size = actor("TIP", "{size} is not upright, alone or at the bottom of a stack")
    way: Way = pk.among([LEFT, RIGHT], "tip", "tip to the left or to the right")

    def rearrange(self, trio: Trio, index: int, level: int) -> None:
        fallen = [[pyramid.turned(self.way)] for pyramid in trio[index]]
        trio.replace(index, *(fallen if self.way is RIGHT else fallen[::-1]))


@action("aim {house} {size} {way}", "{seat} aims {whose} {size} {way}", "aim {way}")
class Aim(Rearrange):
    """Point a lone pyramid up, left or right."""

    size = actor("AIM", "{size} is in a stack")
    way: Way = choice("aim", new_ways, "{size} points {way} already")

    def rearrange(self, trio: Trio, index: int, level: int) -> None:
        trio.replace(index, [trio[index][0].turned(self.way)])


@action(
    "hop {house} {size} to {place}", "{seat} hops {whose} {size} to place {place}", "hop to {place}"
)
class HopTo(Rearrange):
    """Hop an upright pyramid, with all above it, to be place 1, 2 or 3 from the left."""

    size = HOPPER
    place: Place = choice(
        "hop", hop_places, "place {place} would not be a new place for {size}", WHERE
    )

    def rearrange(self, trio: Trio, index: int, level: int) -> None:
        trio.insert(self.place - 1, trio.lift(index, level))


@action(
    "hop {house} {size} onto|on {other}", "{seat} hops {whose} {size} onto the {other}", "hop onto"
)
class HopOnto(Rearrange):
    """Hop an upright pyramid, with all above it, onto the top of another place."""

    size = HOPPER
    other: Size = choice("hop", tops, "{other} is not on top of another place", "Onto which?")

    def rearrange(self, trio: Trio, index: int, level: int) -> None:
        lifted = trio.lift(index, level)
        landing, _ = find(trio, self.other)
        trio.replace(landing, upright(*trio[landing], *lifted))


@action(
    "dig {house} {size} to {place}", "{seat} digs {whose} {size} to place {place}", "dig to {place}"
)
class DigTo(Rearrange):
    """Dig a lying pyramid forward, or not at all, to stand as place 1, 2 or 3 from the left."""

    size = DIGGER
    place: Place = choice("dig", dig_places, "{size} does not point toward place {place}", WHERE)

    def rearrange(self, trio: Trio, index: int, level: int) -> None:
        trio.insert(self.place - 1, upright(*trio.lift(index)))


@action(
    "dig {house} {size} under {other}", "{seat} digs {whose} {size} under the {other}", "dig under"
)
class DigUnder(Rearrange):
    """Dig a lying pyramid forward, to stand at the bottom of another place."""

    size = DIGGER
    other: Size = choice("dig", bottoms, "{size} does not point toward {other}", "Under which?")

    def rearrange(self, trio: Trio, index: int, level: int) -> None:
        digger = trio.lift(index)
        landing, _ = find(trio, self.other)
        trio.replace(landing, upright(*digger, *trio[landing]))


@action("swap {house} {size} with {other}", "{seat} swaps {whose} {size} and {other}", "swap with")
class Swap(Rearrange):
    """Exchange two pyramids. Each keeps its way, unless it enters a stack."""

    other: Size = choice("swap", others, "swap two different pyramids", "Which other pyramid?")

    def rearrange(self, trio: Trio, index: int, level: int) -> None:
        one, other = (each for each in trio.pieces() if each.size in (self.size, self.other))
        trio.exchange(lambda each: {one: other, other: one}.get(each, each))
        trio.places = tuple(tuple(upright(*place)) if place[1:] else place for place in trio)


@pk.derived
def shape(trio: Trio) -> list[list[tuple[int, Facing]]]:
    return [[(pyramid.size, pyramid.facing) for pyramid in place] for place in trio]


@game.ending("match", after=Rearrange)
def matching(yard: Yard, seat: int) -> pk.Verdict | None:
    """A trio matches the House."""
    house = shape(yard.house)
    matches = [each for each in yard.seats_in if shape(yard.trios[each]) == house]
    if seat in matches:
        return pk.win(seat)
    if len(matches) > 1:
        return pk.draw(*matches)
    return pk.win(*matches) if matches else None


game.passing(pk.requires("passing", "you may pass only if your trio cannot act", Yard.is_stuck))
game.move_limit(1000, "It is a draw after this many turns in all.")
