"""Pikemen: a piece charges the way that it points, and is safest standing up."""

from collections.abc import Sequence
from pathlib import Path

import pyramidkit as pk
from pyramidkit import Facing, Pyramid, Square
from pyramidkit.boards import COMPASS, Way

game = pk.Game(
    "pikemen",
    players=(2, 4),
    summary="Lower your pikes and charge, but a piece that lies down is anyone's prey.",
    credits=pk.Credits("Jacob Davenport", 1997, "Published by Looney Labs."),
    facts=pk.Facts(
        kind="strategy",
        minutes=(20, 40),
        trios=lambda players: 5 if players == 2 else 3,
        colors=lambda players: players,
        equipment=["a chessboard"],
    ),
    rules=Path(__file__).with_name("rules.md"),
)

WAYS = Facing.UPRIGHT, *COMPASS
CORNERS = {2: ("h1", "a8"), 4: ("h1", "a1", "a8", "h8")}
START = {
    2: (
        "B3 B3 B3 B2 B1 .  .  . ",
        "B3 B2 B2 B1 .  .  .  . ",
        "B3 B2 B1 .  .  .  .  . ",
        "B2 B1 .  .  .  .  .  R1",
        "B1 .  .  .  .  .  R1 R2",
        ".  .  .  .  .  R1 R2 R3",
        ".  .  .  .  R1 R2 R2 R3",
        ".  .  .  R1 R2 R3 R3 R3",
    ),
    4: (
        "G3 G3 G2 .  .  Y2 Y3 Y3",
        "G3 G2 G1 .  .  Y1 Y2 Y3",
        "G2 G1 G1 .  .  Y1 Y1 Y2",
        ".  .  .  .  .  .  .  . ",
        ".  .  .  .  .  .  .  . ",
        "B2 B1 B1 .  .  R1 R1 R2",
        "B3 B2 B1 .  .  R1 R2 R3",
        "B3 B3 B2 .  .  R2 R3 R3",
    ),
}


class Pointing(pk.ByPiece):
    """A piece goes the way that it points."""

    def rule_for(self, piece: Pyramid) -> pk.Movement:
        is_upright = piece.facing is Facing.UPRIGHT
        return pk.Stay() if is_upright else pk.Slide([piece.facing.direction], blocked=True)

    def describe(self) -> str:
        return "any number of squares the way that it points, over empty squares only"


MOVEMENT = Pointing()


@game.options
class Options(pk.Options):
    target: int = pk.option(12, "The score that wins.", minimum=12)


@game.table
class Field(pk.Table):
    options: Options
    board = pk.depending(lambda players: pk.Grid[Pyramid](8, 8, sides=CORNERS[players]))
    colors = pk.SeatColors(pk.RED, pk.BLUE, pk.GREEN, pk.YELLOW)
    captured = pk.PerSeat(pk.Row[Pyramid](label="captures"))

    def setup(self, chance: pk.Chance) -> None:
        self.board.fill(self.board.read(START[len(self.seats)]))

    def start_turn(self, seat: int) -> None:
        if not self.army(seat):
            self.timing.end_turn()

    def scores(self) -> list[int]:
        return [pk.pips(pyramids) for pyramids in self.captured]

    def army(self, seat: int) -> list[Square]:
        board, color = self.board, self.colors[seat]
        return [square for square in board if board[square].color is color]

    def reach(self, origin: Square) -> Sequence[Square]:
        return MOVEMENT.targets(self.board, origin)

    def is_lying(self, origin: Square) -> bool:
        return self.board[origin].facing is not Facing.UPRIGHT

    def is_enemy(self, origin: Square, target: Square) -> bool:
        return target in self.board and self.board[target].color is not self.board[origin].color

    def overpowers(self, origin: Square, target: Square) -> bool:
        return self.is_lying(target) or self.board[target].size < self.board[origin].size

    def other_ways(self, origin: Square) -> list[Facing]:
        return [way for way in WAYS if way is not self.board[origin].facing]

    def onward(self, origin: Square, target: Square) -> Facing:
        right, up = self.board.direction(origin, target)
        return Facing.toward(((right > 0) - (right < 0), (up > 0) - (up < 0)))

    def march(self, origin: Square, target: Square, way: Facing) -> None:
        self.board.put(target, self.board.take(origin).turned(way))


class Captured(pk.Event):
    wording = "{seat} captures a {pyramid:words} and has {score}"
    seat: int
    pyramid: Pyramid
    score: int


OWN = pk.among(Field.army, "own-piece", "you have no piece on {origin}", ask="Pick a piece")
LYING = OWN.only_if(Field.is_lying, "lying", "the piece on {origin} is upright; turn it first")
REACH = pk.among(
    Field.reach, "charge", "the piece on {origin} has no clear way to {target}", ask="Charge where?"
)
ONWARD = pk.among(
    WAYS, "facing", "no piece can face {way}", ask="Facing which way?", default=Field.onward
)


@game.action("{origin}({way})", says="{seat} turns the piece on {origin} {way}")
class Turn(pk.Action):
    """Turn one of your pieces where it stands: U is upright, and N, NE and so on lie pointing."""

    origin: Square = OWN
    way: Way = pk.among(
        Field.other_ways, "turn", "{origin} faces that way already", ask="Turn it which way?"
    )

    def apply(self, field: Field, seat: int) -> None:
        field.march(self.origin, self.origin, self.way)


@game.action(
    "{origin}-{target}({way})", says="{seat} charges from {origin} to {target}, ending {way}"
)
class Charge(pk.Action):
    """Move a lying piece the way that it points, to an empty square, and then face it any way."""

    origin: Square = LYING
    target: Square = REACH.but_not(Field.board, "charge", "{target} is taken; write x to capture")
    way: Way = ONWARD

    def apply(self, field: Field, seat: int) -> None:
        field.march(self.origin, self.target, self.way)


@game.action("{origin}x{target}({way})", says="{seat} takes {target} from {origin}, ending {way}")
class Capture(pk.Action):
    """Charge an opponent's piece that is lying, or upright and smaller, and score its pips."""

    origin: Square = LYING
    target: Square = REACH.only_if(
        Field.is_enemy, "capture", "there is no opponent's piece on {target}"
    ).only_if(Field.overpowers, "upright", "the piece on {target} is upright, and is not smaller")
    way: Way = ONWARD

    def apply(self, field: Field, seat: int) -> None:
        prize = field.board.take(self.target).turned(Facing.UPRIGHT)
        field.captured[seat].add(prize)
        field.march(self.origin, self.target, self.way)
        field.announce(Captured(seat, prize, field.scores()[seat]))


@game.ending("target", after=Capture)
def target_reached(field: Field, seat: int) -> pk.Verdict | None:
    """A player has reached the target score."""
    return pk.win(seat) if field.scores()[seat] >= field.options.target else None


@game.ending("last-army")
def last_army(field: Field) -> pk.Verdict | None:
    """Only one player has pieces left."""
    armies = [seat for seat in field.seats_in if field.army(seat)]
    return pk.highest(field.scores()) if len(armies) == 1 else None


game.move_limit(
    1000,
    "The scores decide after this many turns in all.",
    verdict=lambda field: pk.highest(field.scores(), tie=pk.draw),
)
