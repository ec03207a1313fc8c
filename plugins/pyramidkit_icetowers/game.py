"""IceTowers: everyone stacks at once, and a tower belongs to whoever is on top."""

from abc import abstractmethod
from pathlib import Path

import pyramidkit as pk
from pyramidkit import Pyramid

game = pk.Game(
    "icetowers",
    title="IceTowers",
    players=(2, 3, 4, 5),
    summary="Everyone stacks at once, and a tower belongs to whoever is on top.",
    credits=pk.Credits("Andrew Looney", 1999, "Published by Looney Labs."),
    facts=pk.Facts(
        kind="real-time stacking", minutes=(5, 15), trios=5, colors=lambda players: players
    ),
    rules=Path(__file__).with_name("rules.md"),
)


@game.options
class Options(pk.Options):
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

    @pk.derived("towers", "colors")
    def free_pyramids(self, seat: int) -> list[int]:
        mine = self.colors[seat]
        return [n for n, tower in self.towers.items() if len(tower) == 1 and tower[0].color is mine]

    @pk.derived("towers")
    def open_to(self, pyramid: Pyramid) -> list[int]:
        """The towers that a pyramid may cap."""
        color, size = pyramid.color, pyramid.size
        return [
            n for n, t in self.towers.items() if t[-1].color is not color and t[-1].size >= size
        ]

    def mines(self, seat: int) -> list[int]:
        mine = self.colors[seat]
        others = ((n, t) for n, t in self.towers.items() if len(t) > 2 and t[-1].color is not mine)
        return [number for number, tower in others if sum(p.color is mine for p in tower) > 1]

    def own_levels(self, seat: int, tower: int) -> list[int]:
        return [n for n, p in enumerate(self.towers[tower], 1) if p.color is self.colors[seat]]

    def open_to_mined(self, tower: int, level: int) -> list[int]:
        return self.open_to(self.towers[tower][level - 1])

    def tall_towers(self) -> list[int]:
        return [number for number, tower in self.towers.items() if len(tower) > 1]

    def pairs(self, seat: int, tower: int) -> list[int]:
        stack, mine = self.towers[tower], self.colors[seat]
        levels = range(1, len(stack))
        return [n + 1 for n in levels if stack[n - 1].color is stack[n].color is not mine]


class Play(pk.Action):
    """A cap, a mine or a split, after which nobody is done any more."""

    def apply(self, ice: Ice, seat: int) -> None:
        self.rebuild(ice.towers)
        ice.done.clear()

    @abstractmethod
    def rebuild(self, towers: pk.Towers[Pyramid]) -> None: ...


@game.action("cap|c {pyramid} onto|on {tower}", says="{seat} caps tower {tower} with {pyramid}")
class Cap(Play):
    """Put a free pyramid of yours on another's tower whose top is at least as large."""

    pyramid: int = pk.among(
        Ice.free_pyramids,
        "free-pyramid",
        "{pyramid} is not a pyramid of yours standing alone",
        ask="Pick a free pyramid",
    )
    tower: int = pk.among(
        lambda ice, pyramid: ice.open_to(ice.towers[pyramid][0]),
        "cap",
        "{tower} is not a tower topped by another's pyramid at least as large",
        ask="Pick a tower to cap",
    )

    def rebuild(self, towers: pk.Towers[Pyramid]) -> None:
        towers.put(self.tower, towers.take(self.pyramid))


MINE = pk.among(
    Ice.mines,
    "mine",
    "{tower} is not another's tower with two or more of your pyramids",
    ask="Pick a tower",
)
LEVEL = pk.among(Ice.own_levels, "mine", "level {level} of tower {tower} is not a pyramid of yours")


@game.action(
    "mine|m {tower}.{level} onto|on {target}",
    says="{seat} mines level {level} of tower {tower}, and caps tower {target}",
    button="mine level {level}",
)
class Mine(Play):
    """Take one of two or more of your pyramids out of another's tower, and cap with it.
    Levels count from 1 at the bottom."""

    tower: int = MINE
    level: int = LEVEL
    target: int = pk.among(
        Ice.open_to_mined,
        "cap",
        "{target} is not a tower that the mined pyramid may cap",
        ask="Pick a tower to cap",
    ).but_not(
        lambda ice, tower: [tower], "no-minebacks", "a mined pyramid may not go back on its tower"
    )

    def rebuild(self, towers: pk.Towers[Pyramid]) -> None:
        towers.put(self.target, towers.take(self.tower, self.level - 1))


@game.action(
    "mine|m {tower}.{level}",
    says="{seat} mines level {level} of tower {tower}, and sets it down",
    button="mine level {level}",
)
class MineAndSetDown(Play):
    """Mine a pyramid that has no other tower to cap, and set it down free."""

    tower: int = MINE
    level: int = LEVEL.only_if(
        lambda ice, tower, level: set(ice.open_to_mined(tower, level)) <= {tower},
        "must-cap",
        "the mined pyramid can cap another tower, so it must; add 'onto TOWER'",
    )

    def rebuild(self, towers: pk.Towers[Pyramid]) -> None:
        towers.build(towers.take(self.tower, self.level - 1))


@game.action(
    "split|s {tower}.{level}",
    says="{seat} splits tower {tower} below level {level}",
    button="split below level {level}",
)
class Split(Play):
    """Part a tower between two pyramids of one other player. Name the upper one's level."""

    tower: int = pk.among(
        Ice.tall_towers, "split", "{tower} is not a tower of two or more", ask="Pick a tower"
    )
    level: int = pk.among(
        Ice.pairs, "split", "level {level} and the one below are not a pair in another's color"
    )

    def rebuild(self, towers: pk.Towers[Pyramid]) -> None:
        towers.build(*towers.lift(self.tower, self.level - 1))


@game.action(
    "done",
    pk.requires("done", "you have said that you are done", lambda ice, seat: seat not in ice.done),
    says="{seat} is done",
)
class Done(pk.Action):
    """Say that you want no more plays. Any cap, mine or split cancels this."""

    is_move = False

    def apply(self, ice: Ice, seat: int) -> None:
        ice.done.add(seat)


def on_points(ice: Ice) -> pk.Verdict:
    return pk.highest(ice.scores())


@game.ending("all-done")
def all_done(ice: Ice) -> pk.Verdict | None:
    """Every player is done, or has no play left."""
    playing = (seat for seat in ice.seats if seat not in ice.done)
    goes_on = any(ice.can(seat, Cap, Mine, MineAndSetDown, Split) for seat in playing)
    return None if goes_on or ice.timing.started_at is None else on_points(ice)


game.move_limit(1000, "The table is scored after this many plays.", verdict=on_points)
game.ends(pk.TimeLimit(verdict=on_points))
