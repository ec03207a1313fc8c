"""Penguin Soccer: slide on your belly, tackle, and kick the ball into the far corner."""

from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path

import pyramidkit as pk
from pyramidkit import Facing, Pyramid, Square
from pyramidkit.boards import COMPASS, Way
from pyramidkit.pyramids import Stashes

game = pk.Game(
    "penguin-soccer",
    players=2,
    summary="Slide three penguins over the ice, and kick the ball into the far corner.",
    credits=pk.Credits("Avri Klemer", 2007),
    facts=pk.Facts(
        kind="strategy",
        minutes=(15, 30),
        trios=1,
        colors=2,
        equipment=["a chessboard", "a small pyramid of a third color for the ball"],
    ),
    rules=Path(__file__).with_name("rules.md"),
)

UP = Facing.UPRIGHT
BALL = Pyramid(pk.YELLOW, pk.SMALL)
HOMES, CENTER = ("a1", "h8"), ("d4", "d5", "e4", "e5")
INWARD = COMPASS[:3], COMPASS[4:7]
SPEED = {pk.LARGE: 1, pk.MEDIUM: 2, pk.SMALL: 3}  # in squares, and in eighths of a spin

Penguin = Square | int  # its square, or on the bench its size


@game.table
class Rink(pk.Table):
    board = pk.Grid[Pyramid](8, 8)  # the ball lies on top of a penguin that has it
    benches = Stashes(pk.RED, pk.BLUE, trios=1, label="bench")
    center = pk.Row([BALL], label="center point", aside="while empty")

    def setup(self, chance: pk.Chance) -> None:
        for home, bench in zip(HOMES, self.benches, strict=True):
            self.board.mark(home, "home", bench.color)
        for square in CENTER:
            self.board.mark(square, "ball", BALL.color)

    def has_ball(self, square: str) -> bool:
        return square in CENTER if self.center else self.board.get(square) is BALL

    def team_on(self, square: str) -> int | None:
        bottom = (*self.board.stack(square), BALL)[0]
        return None if bottom is BALL else self.benches.owner_of(bottom)

    def team(self, seat: int) -> list[Square]:
        return [square for square in self.board if self.team_on(square) == seat]

    def ways(self, seat: int, penguin: Penguin) -> Sequence[Facing]:
        if isinstance(penguin, int):
            return INWARD[seat]
        facing = self.board[penguin].facing
        ways = COMPASS if facing is UP else [facing]
        return [way for way in ways if self.board.ahead(penguin, way.direction)]

    def speed(self, penguin: Penguin) -> int:
        return SPEED[penguin if isinstance(penguin, int) else self.board[penguin].size]

    def path(self, seat: int, penguin: Penguin, way: Facing) -> Sequence[str]:
        if isinstance(penguin, int):
            return (HOMES[seat], *self.board.ray(HOMES[seat], way.direction))[: SPEED[penguin]]
        return self.board.ray(penguin, way.direction)[: self.speed(penguin)]

    def end_of(self, path: Sequence[str]) -> str:
        """A slide or a kick goes as far as the ball, a penguin, or the end of its path."""
        return next((at for at in path if at in self.board or self.has_ball(at)), path[-1])

    def stop(self, seat: int, penguin: Penguin, way: Facing) -> str:
        return self.end_of(self.path(seat, penguin, way))

    def is_clear(self, seat: int, penguin: Penguin, way: Facing) -> bool:
        stop = self.stop(seat, penguin, way)
        return self.team_on(stop) != seat if self.has_ball(stop) else stop not in self.board

    def tackled(self, stop: str, way: Facing) -> list[str]:
        """The line of penguins that a slide pushes over."""
        return [*takewhile(self.is_penguin, (stop, *self.board.ray(stop, way.direction)))]

    def is_penguin(self, square: str) -> bool:
        return self.team_on(square) is not None

    def spares_homes(self, seat: int, penguin: Penguin, way: Facing) -> bool:
        stop = self.stop(seat, penguin, way)
        pushed = [
            (self.board.ahead(at, way.direction), self.team_on(at))
            for at in self.tackled(stop, way)
        ]
        return {(HOMES[0], 1), (HOMES[1], 0)}.isdisjoint([(stop, seat), *pushed])

    def facings(self, seat: int, penguin: Penguin, way: Facing) -> list[Facing]:
        path, speed = self.path(seat, penguin, way), self.speed(penguin)
        if len(path) < speed or self.has_ball(self.end_of(path)):
            return [UP]
        return [COMPASS[(COMPASS.index(way) + spin) % 8] for spin in range(-speed, speed + 1)]

    def kicks(self, seat: int) -> dict[Facing, tuple[Square, str]]:
        """For each way that a seat can kick, where the ball is and where it will stop."""
        return {
            way: (ball, self.end_of(ray[: self.board.stack(ball)[0].size]))
            for ball in self.board.squares_of(BALL)
            if self.team_on(ball) == seat
            for way in COMPASS
            if (ray := self.board.ray(ball, way.direction))
        }

    def turn(self, square: str, facing: Facing) -> None:
        self.board.put(square, self.board.take(square, 0).turned(facing), 0)

    def slide(self, seat: int, penguin: Penguin, way: Facing, facing: Facing) -> None:
        board, stop = self.board, self.stop(seat, penguin, way)
        if self.center and self.has_ball(stop):
            board.put(stop, self.center.take(BALL))
            for square in CENTER:
                board.mark(square)
        elif line := self.tackled(stop, way):
            ball = board.take(stop)
            for square in line:
                self.turn(square, way)
            for fallen in board.push(stop, way.direction) or ():
                self.benches[self.benches.owner_of(fallen)].add(fallen.boxed())
            board.put(stop, ball)
        slider = (
            self.benches[seat].take(penguin) if isinstance(penguin, int) else board.take(penguin)
        )
        board.put(stop, slider.turned(facing), 0)


def where_it_stops(rink: Rink, seat: int, penguin: Penguin, way: Facing) -> list[str] | None:
    # A Mama enters on her home whichever way she goes, so that square would not tell.
    return None if penguin == pk.LARGE else [rink.stop(seat, penguin, way)]


OWN = pk.among(Rink.team, "own-penguin", "you have no penguin on {penguin}", ask="Pick a penguin")
WAY = (
    pk.among(Rink.ways, "slide", "it cannot slide {way}", ask="Slide where?")
    .only_if(Rink.is_clear, "blocked", "a penguin is in the way")
    .only_if(Rink.spares_homes, "homes", "that would leave a penguin on its opponent's home")
    .tapped(where_it_stops)
)
FACING = pk.among(
    Rink.facings, "spin", "that slide cannot end facing {facing}", ask="Facing which way?"
).tapped(lambda rink, facing: () if facing is UP else None)


@game.action(
    "enter {penguin} {way} facing {facing}",
    pk.requires("enter", "your home is taken", lambda rink, seat: HOMES[seat] not in rink.board),
    says="{seat} brings the {penguin} on, sliding {way} and ending {facing}",
)
class Enter(pk.Action):
    """Slide your S, M or L penguin on from the bench. Your home is its first square."""

    penguin: pk.Size = pk.within(Rink.benches, "enter", "it is on the ice", ask="Pick a penguin")
    way: Way = WAY
    facing: Way = FACING

    def apply(self, rink: Rink, seat: int) -> None:
        rink.slide(seat, self.penguin, self.way, self.facing)


@game.action(
    "slide {penguin} {way} facing {facing}",
    says="{seat} slides {way} from {penguin}, ending {facing}",
)
class Slide(pk.Action):
    """Slide the penguin on a square as far as it goes. It ends facing a way, or U for upright."""

    penguin: Square = OWN.only_if(
        lambda rink, penguin: not rink.has_ball(penguin), "kick", "it has the ball, and must kick"
    )
    way: Way = WAY
    facing: Way = FACING

    def apply(self, rink: Rink, seat: int) -> None:
        rink.slide(seat, self.penguin, self.way, self.facing)


@game.action("stand {penguin}", says="{seat} stands up on {penguin}", button="stand up")
class Stand(pk.Action):
    """Stand up the penguin that lies on a square."""

    penguin: Square = OWN.only_if(
        lambda rink, penguin: rink.board[penguin].facing is not UP, "stand", "it is standing"
    )

    def apply(self, rink: Rink, seat: int) -> None:
        rink.turn(self.penguin, UP)


@game.action("kick {way}", says="{seat} kicks the ball {way}")
class Kick(pk.Action):
    """Kick the ball as many squares as the kicker has pips. The kicker falls over."""

    way: Way = pk.among(
        Rink.kicks, "kick", "you have no ball to kick {way}", ask=["Pick a penguin", "Kick where?"]
    ).tapped(lambda rink, seat, way: rink.kicks(seat)[way])

    def apply(self, rink: Rink, seat: int) -> None:
        origin, stop = rink.kicks(seat)[self.way]
        if rink.is_penguin(stop):
            rink.turn(stop, UP)
        rink.board.move(origin, stop)
        rink.turn(origin, self.way)


game.passing("must-move")


@game.ending("goal", after=Kick)
def goal(rink: Rink) -> pk.Verdict | None:
    """The ball has stopped on a home."""
    return next((pk.win(1 - seat) for seat in rink.seats if rink.has_ball(HOMES[seat])), None)


game.move_limit(2000, "It is a draw after this many turns in all.")
