"""IceTowers: everyone stacks at once, and a tower belongs to whoever is on top."""

from pathlib import Path

import pyramidkit as pk
from pyramidkit import Pyramid

game = pk.Game(
    "icetowers",
    title="IceTowers",
    players=(2, 3, 4, 5),
    summary="Everyone stacks at once, and a tower belongs to whoever is on top.",
    credits=pk.Credits("Andrew Looney", 1999, "Published by Looney Labs."),
    rules=Path(__file__).with_name("rules.md"),
)


@game.options
class Options(pk.Options):
    move_limit: int = pk.option(1000, "The table is scored after this many plays.", minimum=1)
    time_limit: int | None = pk.option(
        None, "The table is scored after this many seconds.", minimum=1
    )


@game.table
class Ice(pk.Table):
    options: Options
    timing = pk.RealTime()
    colors = pk.SeatColors(pk.RED, pk.BLUE, pk.GREEN, pk.YELLOW, pk.PURPLE)
    towers = pk.Towers[Pyramid]()
    done = pk.Flags()

    def setup(self, chance: pk.Chance) -> None:
        for color in self.colors:
            for pyramid in sorted(pk.stashes(color), key=lambda pyramid: pyramid.size):
                self.towers.build(pyramid)

    def scores(self) -> list[int]:
        towers = [tower for _, tower in self.towers.items()]
        return [sum(pk.pips(t) for t in towers if t[-1].color is color) for color in self.colors]

    def open_to(self, pyramid: Pyramid) -> list[int]:
        """The towers that a pyramid may cap."""
        color, size = pyramid.color, pyramid.size
        return [
            n for n, t in self.towers.items() if t[-1].color is not color and t[-1].size >= size
        ]


@pk.offers("pyramid", "free-pyramid", "{pyramid} is not a pyramid of yours standing alone")
def free_pyramids(ice: Ice, seat: int) -> list[int]:
    mine = ice.colors[seat]
    return [n for n, tower in ice.towers.items() if len(tower) == 1 and tower[0].color is mine]


@pk.offers("tower", "cap", "{tower} is not a tower topped by another's pyramid at least as large")
def cappable(ice: Ice, pyramid: int) -> list[int]:
    return ice.open_to(ice.towers[pyramid][0])


@pk.offers("tower", "mine", "{tower} is not another's tower with two or more of your pyramids")
def mines(ice: Ice, seat: int) -> list[int]:
    mine = ice.colors[seat]
    return [
        number
        for number, tower in ice.towers.items()
        if len(tower) > 2
        and tower[-1].color is not mine
        and sum(p.color is mine for p in tower) > 1
    ]


@pk.offers("level", "mine", "level {level} of tower {tower} is not a pyramid of yours")
def own_levels(ice: Ice, seat: int, tower: int) -> list[int]:
    return [n for n, each in enumerate(ice.towers[tower], 1) if each.color is ice.colors[seat]]


@pk.offers("target", "cap", "{target} is not a tower that the mined pyramid may cap")
def recappable(ice: Ice, tower: int, level: int) -> list[int]:
    return ice.open_to(ice.towers[tower][level - 1])


@pk.requires("no-minebacks", "a mined pyramid may not go back on its tower")
def no_mineback(ice: Ice, tower: int, target: int) -> bool:
    return target != tower


@pk.requires("must-cap", "the mined pyramid can cap another tower, so it must; add 'onto TOWER'")
def nowhere_to_go(ice: Ice, tower: int, level: int) -> bool:
    return all(target == tower for target in recappable(ice, tower, level))


@pk.offers("tower", "split", "{tower} is not a tower of two or more pyramids")
def tall_towers(ice: Ice) -> list[int]:
    return [number for number, tower in ice.towers.items() if len(tower) > 1]


@pk.offers("level", "split", "level {level} and the one below are not a pair in another's color")
def pairs(ice: Ice, seat: int, tower: int) -> list[int]:
    colors, mine = [each.color for each in ice.towers[tower]], ice.colors[seat]
    return [n + 1 for n in range(1, len(colors)) if colors[n - 1] is colors[n] is not mine]


@pk.requires("done", "you have said that you are done")
def not_done(ice: Ice, seat: int) -> bool:
    return seat not in ice.done


@game.action("cap|c {pyramid} onto|on {tower}", free_pyramids, cappable)
class Cap(pk.Action):
    """Put a free pyramid of yours on another's tower whose top is at least as large."""

    pyramid: int
    tower: int

    def apply(self, ice: Ice, seat: int) -> None:
        ice.towers.put(self.tower, ice.towers.take(self.pyramid))
        ice.done.clear()


@game.action("mine|m {tower}.{level} onto|on {target}", mines, own_levels, recappable, no_mineback)
class Mine(pk.Action):
    """Take one of two or more of your pyramids out of another's tower, and cap with it.
    Levels count from 1 at the bottom."""

    tower: int
    level: int
    target: int

    def apply(self, ice: Ice, seat: int) -> None:
        ice.towers.put(self.target, ice.towers.take(self.tower, self.level - 1))
        ice.done.clear()

    def picks(self, seat: int) -> list[str]:
        return [str(self.tower), f"mine level {self.level}", str(self.target)]


@game.action("mine|m {tower}.{level}", mines, own_levels, nowhere_to_go)
class MineAndSetDown(pk.Action):
    """Mine a pyramid that has no other tower to cap, and set it down free."""

    tower: int
    level: int

    def apply(self, ice: Ice, seat: int) -> None:
        ice.towers.build(ice.towers.take(self.tower, self.level - 1))
        ice.done.clear()

    def picks(self, seat: int) -> list[str]:
        return [str(self.tower), f"mine level {self.level}"]


@game.action("split|s {tower}.{level}", tall_towers, pairs)
class Split(pk.Action):
    """Part a tower between two pyramids of one other player. Name the upper one's level."""

    tower: int
    level: int

    def apply(self, ice: Ice, seat: int) -> None:
        ice.towers.build(*ice.towers.lift(self.tower, self.level - 1))
        ice.done.clear()

    def picks(self, seat: int) -> list[str]:
        return [str(self.tower), f"split below level {self.level}"]


@game.action("done", not_done)
class Done(pk.Action):
    """Say that you want no more plays. Any cap, mine or split cancels this."""

    is_move = False

    def apply(self, ice: Ice, seat: int) -> None:
        ice.done.add(seat)


def on_points(ice: Ice) -> pk.Verdict:
    return pk.highest(ice.scores())


@game.ending("all-done", after=(Cap, Mine, MineAndSetDown, Split, Done))
def all_done(ice: Ice) -> pk.Verdict | None:
    """Every player is done, or has no play left."""
    playing = (seat for seat in ice.seats if seat not in ice.done)
    if any(ice.can(seat, Cap, Mine, MineAndSetDown, Split) for seat in playing):
        return None
    return on_points(ice)


game.ends(pk.MoveLimit(verdict=on_points), pk.TimeLimit(verdict=on_points))
