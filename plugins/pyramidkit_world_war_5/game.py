"""World War 5: hold a whole continent abroad, and keep a piece at home."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import pyramidkit as pk
from pyramidkit import Pyramid
from pyramidkit.boards import Place
from pyramidkit.dice import Dice

from .world import CONTINENTS, MAP

game = pk.Game(
    "world-war-5",
    players=(2, 3, 4),
    summary="Take all three territories of a continent abroad, and keep a piece at home.",
    credits=pk.Credits("Andrew Looney", 2008, "Published by Looney Labs. The map is ours."),
    facts=pk.Facts(
        kind="war",
        minutes=(20, 45),
        trios=3,
        colors=lambda players: players,
        equipment=["the map", "six ordinary dice"],
    ),
    rules=Path(__file__).with_name("rules.md"),
)


class Repelled(pk.Event):
    wording = "the attack fails, {attack} against {defense}"
    attack: int
    defense: int


class Shrunk(pk.Event):
    wording = "{seat} has no retreat from {territory}, and shrinks to a {pyramid:words}"
    seat: int
    territory: Place
    pyramid: Pyramid


class Destroyed(pk.Event):
    wording = "{seat} has no retreat from {territory}, and loses the piece"
    seat: int
    territory: Place


@game.table
class World(pk.Table):
    timing = pk.Phases(homes=pk.Turns(), deploy=pk.Turns(), war=pk.Turns())
    board = MAP
    colors = pk.SeatColors(pk.RED, pk.BLUE, pk.GREEN, pk.YELLOW)
    supply = pk.PerSeat(pk.Bank[Pyramid]())
    attack = Dice(pk.Die(), pk.Die(), pk.Die())
    defense = Dice(pk.Die(), pk.Die(), pk.Die())
    homes = pk.Roles(*CONTINENTS.values(), label="home")
    fight: tuple[Place, Place] | None = pk.public(None, "fight")  # from where, and for where

    def setup(self, chance: pk.Chance) -> None:
        for seat in self.seats:
            self.supply[seat].add(*pk.trios(self.colors[seat]) * 3)

    def start_turn(self, seat: int) -> None:
        if self.timing.phase == "homes" and self.homes[seat]:
            self.timing.begin("deploy", first=seat)
        elif self.timing.phase == "deploy" and len(self.at_home(seat)) == 3:
            self.timing.begin("war", first=seat)

    def tidy_after(self, seat: int) -> None:
        self.supply[seat].add(*map(self.board.take, self.held(seat)))
        if self.fight and self.front() not in self.board:  # the defender has left the match
            self.end_fight()

    def owner(self, territory: Place) -> int:
        return [*self.colors].index(self.board[territory].color)

    def held(self, seat: int) -> list[Place]:
        color = self.colors[seat]
        return [each for each in self.board if self.board[each].color is color]

    def unclaimed(self) -> list[str]:
        return self.homes.free()

    def home(self, seat: int) -> Sequence[Place]:
        return self.board.places(self.homes[seat])

    def at_home(self, seat: int) -> list[Place]:
        home = self.home(seat)
        return [each for each in self.held(seat) if each in home]

    def linked(self, origin: Place) -> Sequence[Place]:
        return self.board.neighbors(origin)

    def keeps_home(self, seat: int, origin: Place, target: Place) -> bool:
        return target in self.home(seat) or self.at_home(seat) != [origin]

    def has_spare(self, seat: int, size: int) -> bool:
        return any(each.size == size for each in self.supply[seat])

    def size_to_build(self, seat: int) -> int:
        return len(self.held(seat)) + 1 if self.timing.phase == "deploy" else pk.SMALL

    def can_build(self, seat: int) -> bool:
        return self.has_spare(seat, self.size_to_build(seat))

    def can_grow(self, seat: int, origin: Place) -> bool:
        return self.has_spare(seat, self.board[origin].size + 1)

    def station(self, seat: int, territory: Place, size: int) -> None:
        """Put a piece from the supply on a territory, in exchange for any that is there."""
        if territory in self.board:
            self.supply[seat].add(self.board.take(territory))
        self.board.put(territory, self.supply[seat].take(Pyramid(self.colors[seat], size)))

    def front(self) -> Place:
        assert self.fight is not None
        return self.fight[1]

    def retreats(self) -> list[Place]:
        return [each for each in self.linked(self.front()) if each not in self.board]

    def compare(self, defender: int, defense: Sequence[int]) -> None:
        target, size = self.front(), len(defense)
        if sum(self.attack.faces) <= sum(defense):
            self.announce(Repelled(sum(self.attack.faces), sum(defense)))
        elif self.retreats():
            self.ask(defender, Retreat)
            return
        elif smaller := [each for each in range(1, size) if self.has_spare(defender, each)]:
            self.station(defender, target, max(smaller))
            self.announce(Shrunk(defender, target, self.board[target]))
        else:
            self.supply[defender].add(self.board.take(target))
            self.announce(Destroyed(defender, target))
        self.end_fight()

    def end_fight(self) -> None:
        assert self.fight is not None
        (origin, target), self.fight = self.fight, None
        if origin in self.board and target not in self.board:
            self.board.move(origin, target)
        for seat in self.seats_in:
            if not self.at_home(seat):
                self.put_out(seat)


@game.action("home {continent}", says="{seat} is at home in {name}", phase="homes")
class Home(pk.Action):
    """Choose your home continent."""

    continent: Annotated[str, pk.OneOf(**CONTINENTS)] = pk.among(
        World.unclaimed, "home", "{continent} is taken", ask="Pick your home", zone=World.board
    )

    @property
    def name(self) -> str:
        return self.continent

    def apply(self, world: World, seat: int) -> None:
        world.homes[seat] = self.continent
        world.board.mark(self.continent, color=world.colors[seat])


OWN = pk.among(World.held, "own-piece", "you have no piece on {origin}", ask="Pick a piece")
LINKED = pk.among(
    World.linked, "links", "no link leads from {origin} to {target}", ask="Where to?"
).only_if(World.keeps_home, "last-at-home", "your only piece at home may not leave it")


@game.action("@{territory}", says="{seat} builds on {territory}", phase=("deploy", "war"))
class Build(pk.Action):
    """Put a small in your home. The first three are a small, a medium and a large."""

    territory: Place = (
        pk.among(World.home, "at-home", "{territory} is not in your home", ask="Build where?")
        .but_not(World.board, "one-piece", "{territory} is occupied")
        .only_if(World.can_build, "supply", "you have no small left")
    )

    def apply(self, world: World, seat: int) -> None:
        world.station(seat, self.territory, world.size_to_build(seat))


@game.action("+{origin}", says="{seat} grows the piece on {origin}", button="grow", phase="war")
class Grow(pk.Action):
    """Exchange a piece in your home for one a size larger."""

    origin: Place = OWN.only(World.home, "at-home", "{origin} is not in your home").only_if(
        World.can_grow, "supply", "your supply has no piece a size larger than the one on {origin}"
    )

    def apply(self, world: World, seat: int) -> None:
        world.station(seat, self.origin, world.board[self.origin].size + 1)


@game.action("{origin}-{target}", says="{seat} moves from {origin} to {target}", phase="war")
class Move(pk.Action):
    """Move a piece along a link to an empty territory."""

    origin: Place = OWN
    target: Place = LINKED.but_not(World.board, "one-piece", "{target} is occupied")

    def apply(self, world: World, seat: int) -> None:
        world.board.move(self.origin, self.target)


@game.action("{origin}x{target}", says="{seat} invades {target} from {origin}", phase="war")
class Invade(pk.Action):
    """Attack an opponent's piece along a link. Each side rolls a die for each pip."""

    origin: Place = OWN
    target: Place = LINKED.only(World.board, "invade", "nobody is on {target}").but_not(
        World.held, "invade", "the piece on {target} is your own"
    )

    def apply(self, world: World, seat: int) -> None:
        world.fight = self.origin, self.target
        world.attack.count, world.defense.count = (world.board[at].size for at in world.fight)
        world.roll(world.attack, seat)
        world.roll(world.defense, world.owner(self.target), then=World.compare)


@game.action(">{territory}", says="{seat} retreats to {territory}", when_asked=True)
class Retreat(pk.Action):
    """Move your beaten piece along a link to an empty territory."""

    territory: Place = pk.among(
        World.retreats, "retreat", "{territory} is not linked and empty", ask="Retreat where?"
    )

    def apply(self, world: World, seat: int) -> None:
        world.board.move(world.front(), self.territory)
        world.end_fight()


def has_conquered(world: World, seat: int) -> bool:
    held, board = set(world.held(seat)), world.board
    abroad = (each for each in board.regions() if each != world.homes[seat])
    return any(held.issuperset(board.places(each)) for each in abroad)


@game.ending("conquest")
def conquest(world: World) -> pk.Verdict | None:
    """A player holds a whole continent abroad."""
    winners = [seat for seat in world.seats_in if has_conquered(world, seat)]
    return pk.win(*winners) if winners else None


game.move_limit(1000, "It is a draw after this many turns in all.")
