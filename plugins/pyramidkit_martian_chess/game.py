"""Martian Chess: a piece is yours for as long as it stands on your side of the canal."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import pyramidkit as pk
from pyramidkit import DIAGONAL, ORTHOGONAL, Pyramid, Square

game = pk.Game(
    "martian-chess",
    summary="Capture across the canal, and the piece that you sent becomes your opponent's.",
    credits=pk.Credits("Andrew Looney", note="Published by Looney Labs."),
    rules=Path(__file__).with_name("rules.md"),
)

PAWN, DRONE, QUEEN = pk.trios(pk.RED)  # color means nothing
MOVEMENT = pk.BySize(
    small=pk.Step(DIAGONAL),
    medium=pk.Step(ORTHOGONAL, up_to=2, blocked=True),
    large=pk.Slide(ORTHOGONAL | DIAGONAL, blocked=True),
)
START = {QUEEN: "c1 d1 d2 a7 a8 b8", DRONE: "b1 c2 d3 a6 b7 c8", PAWN: "b2 b3 c3 b6 c6 c7"}
PROMOTIONS = {(PAWN, PAWN): DRONE, (PAWN, DRONE): QUEEN, (DRONE, PAWN): QUEEN}
QUIET_MOVES = 7


@game.options
class Options(pk.Options):
    move_limit: int = pk.option(1000, "The scores decide after this many moves in all.", minimum=1)


@game.table
class Mars(pk.Table):
    options: Options
    timing = pk.Turns()
    board = pk.Grid[Pyramid](4, 8, territory=lambda file, rank: rank // 4)
    captured = pk.PerSeat(pk.Row[Pyramid](label="captures"))
    spares = pk.Bank([DRONE] * 3 + [QUEEN] * 6)  # enough for every promotion there can be
    clock: int | None = pk.public(None, "clock (ends at 7)")
    crossing: tuple[Square, Square] | None = pk.public(None)  # the last move, if over the canal

    def setup(self, chance: pk.Chance) -> None:
        self.board.fill({Square(at): piece for piece in START for at in START[piece].split()})
        self.spares.shown = False

    def scores(self) -> list[int]:
        return [pk.pips(pyramids) for pyramids in self.captured]


@pk.offers("origin", "own-zone", "there is no piece of yours on {origin}")
def own_pieces(mars: Mars, seat: int) -> list[Square]:
    return mars.board.held_by(seat)


@pk.offers("target", "movement", "the piece on {origin} cannot reach {target}")
def reach(mars: Mars, origin: Square) -> Sequence[Square]:
    return MOVEMENT.targets(mars.board, origin)


@pk.offers("call", "clock", "the clock has been called already")
def clock_calls(mars: Mars) -> Sequence[bool]:
    return (False, True) if mars.clock is None else (False,)


@pk.forbids("target", "plain-move", "{target} is occupied; write x to capture or + to promote")
def occupied(mars: Mars) -> pk.Grid[Pyramid]:
    return mars.board


@pk.requires("no-undoing", "you may not send a piece straight back over the canal")
def not_undoing(mars: Mars, origin: Square, target: Square) -> bool:
    return mars.crossing != (target, origin)


@pk.offers("target", "capture", "there is no piece in the other zone on {target}")
def other_pieces(mars: Mars, seat: int) -> list[Square]:
    return mars.board.held_by(1 - seat)


@pk.offers("target", "promotion", "there is no piece of yours on {target}")
def partners(mars: Mars, seat: int) -> list[Square]:
    return mars.board.held_by(seat)


@pk.requires("promotion", "a pawn and a pawn or drone merge only into a size that your zone lacks")
def merges(mars: Mars, seat: int, origin: Square, target: Square) -> bool:
    made = PROMOTIONS.get((mars.board[origin], mars.board[target]))
    return made is not None and all(mars.board[at] is not made for at in own_pieces(mars, seat))


class Captured(pk.Event):
    wording = "{seat} captures for {points} and has {score}"
    seat: int
    points: int
    score: int


class ClockCalled(pk.Event):
    wording = "{seat} calls the clock: seven moves with no capture will end the game"
    seat: int


class Turn(pk.Action):
    """What the three kinds of move have in common."""

    origin: Square
    target: Square
    call: Annotated[bool, pk.Mark("*", "call the clock")] = False

    def finish(self, mars: Mars, seat: int, *, quiet: bool) -> None:
        crossed = mars.board.owner_of(self.target) != seat
        mars.crossing = (self.origin, self.target) if crossed else None
        if self.call:
            mars.clock = 0
            mars.announce(ClockCalled(seat))
        elif mars.clock is not None:
            mars.clock = mars.clock + 1 if quiet else 0


@game.action("{origin}-{target}{call}", own_pieces, reach, occupied, not_undoing, clock_calls)
class Move(Turn):
    """Move a piece in your zone to an empty square. A final * calls the clock."""

    def apply(self, mars: Mars, seat: int) -> None:
        mars.board.move(self.origin, self.target)
        self.finish(mars, seat, quiet=True)


@game.action("{origin}x{target}{call}", own_pieces, reach, other_pieces, clock_calls)
class Capture(Turn):
    """Move onto a piece in the other zone, and score its pips."""

    def apply(self, mars: Mars, seat: int) -> None:
        mars.captured[seat].add(prize := mars.board.take(self.target))
        mars.board.move(self.origin, self.target)
        mars.announce(Captured(seat, prize.size, mars.scores()[seat]))
        self.finish(mars, seat, quiet=False)


@game.action("{origin}+{target}{call}", own_pieces, reach, partners, merges, clock_calls)
class Promote(Turn):
    """Merge two of your pieces into a drone or a queen, if your zone has none."""

    def apply(self, mars: Mars, seat: int) -> None:
        pair = mars.board.take(self.origin), mars.board.take(self.target)
        mars.spares.add(*pair)
        mars.board.put(self.target, mars.spares.take(PROMOTIONS[pair]))
        self.finish(mars, seat, quiet=True)


def on_points(mars: Mars) -> pk.Verdict:
    return pk.highest(mars.scores(), tie=pk.draw)


@game.ending("empty-zone")
def empty_zone(mars: Mars, seat: int) -> pk.Verdict | None:
    """A zone is empty."""
    if mars.board.held_by(seat):
        return None
    return pk.highest(mars.scores(), tie=lambda *level: pk.win(seat))


@game.ending("deadlock")
def deadlock(mars: Mars) -> pk.Verdict | None:
    """Seven moves have passed on the clock with no capture."""
    return on_points(mars) if mars.clock == QUIET_MOVES else None


game.ends(pk.MoveLimit(verdict=on_points))
