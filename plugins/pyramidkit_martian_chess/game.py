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
    facts=pk.Facts(
        kind="strategy",
        minutes=(15, 30),
        trios=6,
        equipment=[
            "half a chessboard, 4 by 8 squares",
            "a few spare mediums and larges, for promotions",
        ],
    ),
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
MERGING = "a pawn and a pawn or drone merge only into a size that you lack"
QUIET_MOVES = 7


@game.table
class Mars(pk.Table):
    board = pk.Grid[Pyramid](4, 8, territory=lambda file, rank: rank // 4)
    captured = pk.PerSeat(pk.Row[Pyramid](label="captures"))
    spares = pk.Bank([DRONE] * 3 + [QUEEN] * 6, aside=True)  # enough for every promotion
    clock: int | None = pk.public(None, "clock (ends at 7)")
    crossing: tuple[Square, Square] | None = pk.public(None)  # the last move, if over the canal

    def setup(self, chance: pk.Chance) -> None:
        self.board.fill({Square(at): piece for piece in START for at in START[piece].split()})

    def scores(self) -> list[int]:
        return [pk.pips(pyramids) for pyramids in self.captured]

    def own(self, seat: int) -> list[Square]:
        return self.board.held_by(seat)

    def others(self, seat: int) -> list[Square]:
        return self.board.held_by(1 - seat)

    def reach(self, origin: Square) -> Sequence[Square]:
        return MOVEMENT.targets(self.board, origin)

    def way_back(self, origin: Square) -> Sequence[Square]:
        return self.crossing[:1] if self.crossing and self.crossing[1] == origin else ()

    def lacks(self, seat: int) -> set[Pyramid]:
        return {DRONE, QUEEN}.difference(map(self.board.get, self.own(seat)))

    def merges(self, seat: int, origin: Square, target: Square) -> bool:
        return PROMOTIONS.get((self.board[origin], self.board[target])) in self.lacks(seat)

    def calls(self) -> Sequence[bool]:
        return (False, True) if self.clock is None else (False,)


class Captured(pk.Event):
    wording = "{seat} captures for {points} and has {score}"
    seat: int
    points: int
    score: int


class ClockCalled(pk.Event):
    wording = "{seat} calls the clock: seven moves with no capture will end the game"
    seat: int


REACH = pk.among(
    Mars.reach, "movement", "the piece on {origin} cannot reach {target}", ask="Where to?"
)


class Turn(pk.Action):
    """What the three kinds of move have in common."""

    origin: Square = pk.among(
        Mars.own, "own-zone", "there is no piece of yours on {origin}", ask="Pick a piece"
    )
    target: Square = REACH
    call: Annotated[bool, pk.Mark("*", "call the clock")] = pk.among(
        Mars.calls, "clock", "the clock has been called already"
    )

    def finish(self, mars: Mars, seat: int, *, quiet: bool) -> None:
        crossed = mars.board.owner_of(self.target) != seat
        mars.crossing = (self.origin, self.target) if crossed else None
        if self.call:
            mars.clock = 0
            mars.announce(ClockCalled(seat))
        elif mars.clock is not None:
            mars.clock = mars.clock + 1 if quiet else 0


@game.action("{origin}-{target}{call}", says="{seat} moves from {origin} to {target}")
class Move(Turn):
    """Move a piece in your zone to an empty square. A final * calls the clock."""

    target = REACH.but_not(
        Mars.board, "plain-move", "{target} is occupied; write x to capture or + to promote"
    ).but_not(Mars.way_back, "no-undoing", "you may not send a piece straight back over the canal")

    def apply(self, mars: Mars, seat: int) -> None:
        mars.board.move(self.origin, self.target)
        self.finish(mars, seat, quiet=True)


@game.action("{origin}x{target}{call}", says="{seat} takes {target} from {origin}")
class Capture(Turn):
    """Move onto a piece in the other zone, and score its pips."""

    target = REACH.only(Mars.others, "capture", "there is no piece in the other zone on {target}")

    def apply(self, mars: Mars, seat: int) -> None:
        mars.captured[seat].add(prize := mars.board.take(self.target))
        mars.board.move(self.origin, self.target)
        mars.announce(Captured(seat, prize.size, mars.scores()[seat]))
        self.finish(mars, seat, quiet=False)


@game.action("{origin}+{target}{call}", says="{seat} merges {origin} into {target}")
class Promote(Turn):
    """Merge two of your pieces into a drone or a queen, if your zone has none."""

    target = (
        REACH.only(Mars.own, "promotion", "there is no piece of yours on {target}")
        .only_if(Mars.lacks, "promotion", MERGING)
        .only_if(Mars.merges, "promotion", MERGING)
    )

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
    if mars.own(seat):
        return None
    return pk.highest(mars.scores(), tie=lambda *level: pk.win(seat))


@game.ending("deadlock")
def deadlock(mars: Mars) -> pk.Verdict | None:
    """Seven moves have passed on the clock with no capture."""
    return on_points(mars) if mars.clock == QUIET_MOVES else None


game.move_limit(1000, "The scores decide after this many moves in all.", verdict=on_points)
