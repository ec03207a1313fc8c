"""Pyramaze: a race in which the terrain decides how a runner moves."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Literal

import pyramidkit as pk
from pyramidkit import BLACK, BLUE, CLEAR, DIAGONAL, GREEN, ORTHOGONAL, RED, YELLOW, Pyramid, Square

game = pk.Game(
    "pyramaze",
    players=(2, 3, 4),
    summary="A race to four goals, over terrain that decides how you move.",
    credits=pk.Credits("Ross Andrews", 2001, "Rules on the Looney Pyramid Games Wiki."),
    facts=pk.Facts(
        kind="race",
        minutes=(10, 30),
        trios=5,
        colors=(pk.RED, pk.YELLOW, pk.GREEN, pk.BLUE),
        equipment=[
            "four large black pyramids as goals",
            "four runners for each player: small or medium pyramids, black or clear",
            "a chessboard",
            "the two-sided card",
        ],
    ),
    rules=Path(__file__).with_name("rules.md"),
)

BOARD = pk.Grid[Pyramid](8, 8)
INSIDE = [square for square in BOARD.squares if square not in BOARD.corners]
TERRAIN = pk.stashes(RED, BLUE, GREEN, YELLOW)
GOAL = Pyramid(BLACK, pk.LARGE)
RUNNERS = [Pyramid(color, size) for size in (pk.SMALL, pk.MEDIUM) for color in (BLACK, CLEAR)]


def along(lines: Collection[tuple[int, int]]) -> pk.Movement:
    return pk.BySize(small=pk.Step(lines), medium=pk.Step(lines, exactly=2), large=pk.Slide(lines))


ALWAYS = {RED: pk.Leap(pk.KNIGHT), BLUE: pk.Step(ORTHOGONAL | DIAGONAL)}
MOVEMENT = {
    "green-orthogonal": pk.ByColor({**ALWAYS, GREEN: along(ORTHOGONAL), YELLOW: along(DIAGONAL)}),
    "green-diagonal": pk.ByColor({**ALWAYS, GREEN: along(DIAGONAL), YELLOW: along(ORTHOGONAL)}),
}


def check_layout(rows: Sequence[str]) -> None:
    terrain = BOARD.read(rows, places=BOARD.squares)
    if strays := [f"{p} on {at}" for at, p in terrain.items() if p not in (*TERRAIN, GOAL)]:
        raise pk.BadInput(f"terrain is red, blue, green or yellow, or a goal (K3); not {strays[0]}")
    if [*terrain.values()].count(GOAL) != 4 or GOAL in map(terrain.get, BOARD.corners):
        raise pk.BadInput("a layout needs exactly four goals (K3), none on a corner")


@game.options
class Options(pk.Options):
    card: Literal["random", "green-orthogonal", "green-diagonal"] = pk.option(
        "random", "The side of the card that starts face up."
    )
    double_goals: bool = pk.option(False, "Let a runner join another of yours on a goal.")
    layout: tuple[str, ...] | None = pk.option(
        None, "A fixed board: eight rows like 'R1 B2 G3 K3 ...', rank 8 first.", check=check_layout
    )


@game.table
class Maze(pk.Table):
    options: Options
    board = BOARD
    runners = pk.Runners(on=board, looks=RUNNERS)
    card = pk.FlipCard(*MOVEMENT)
    goals: frozenset[Square] = pk.public(frozenset(), "goals")

    def setup(self, chance: pk.Chance) -> None:
        board, layout, side = self.board, self.options.layout, self.options.card
        board.fill(board.read(layout) if layout else random_terrain(chance))
        self.card.face = chance.choice(self.card.sides) if side == "random" else side
        self.goals = frozenset(board.squares_of(GOAL))
        self.runners.race_to(self.goals)
        for seat in self.seats:
            self.runners.add(seat, *board.corners)

    def racing(self, seat: int) -> Collection[Square]:
        return self.runners.racing[seat]

    def reach(self, origin: Square) -> Sequence[Square]:
        return MOVEMENT[self.card.face].targets(self.board, origin)

    def goals_held(self, seat: int) -> Collection[Square]:
        return () if self.options.double_goals else self.runners.reached[seat]


def random_terrain(chance: pk.Chance) -> list[Pyramid]:
    goals = set(chance.sample(INSIDE, 4))
    terrain = chance.shuffled(TERRAIN)
    return [GOAL if square in goals else terrain.pop() for square in BOARD.squares]


class CardTurned(pk.Event):
    wording = "{seat} lands on blue; the card turns over to {side}"
    seat: int
    side: str


class GoalReached(pk.Event):
    wording = "{seat} reaches the goal on {square}"
    seat: int
    square: Square


@game.action("{origin}-{target}", says="{seat} runs from {origin} to {target}")
class Run(pk.Action):
    """Move one of your runners, as the terrain that it stands on allows."""

    origin: Square = pk.among(
        Maze.racing, "own-runner", "you have no runner racing on {origin}", ask="Pick a runner"
    )
    target: Square = pk.among(
        Maze.reach, "terrain", "the terrain on {origin} does not lead to {target}", ask="Where to?"
    ).but_not(Maze.goals_held, "double-goals", "you already have a runner on the goal {target}")

    def apply(self, maze: Maze, seat: int) -> None:
        maze.runners.move(seat, self.origin, self.target)
        terrain = maze.board[self.target]
        if terrain.color is BLUE:
            maze.card.turn_over()
            maze.announce(CardTurned(seat, maze.card.face))
        elif terrain is GOAL:
            maze.announce(GoalReached(seat, self.target))


@game.ending("all-goals", after=GoalReached)
def all_goals(maze: Maze, seat: int) -> pk.Verdict | None:
    """A player has a runner on every goal."""
    return pk.win(seat) if maze.runners.reached[seat] == maze.goals else None


@game.ending("all-doubled", option="double_goals")
def all_doubled(maze: Maze) -> pk.Verdict | None:
    """Every player has two runners on one goal, so nobody can win."""
    doubled = (any(maze.runners.count(s, goal) > 1 for goal in maze.goals) for s in maze.seats_in)
    return pk.draw() if all(doubled) else None


game.passing("must-move", all_pass="all-passed")
game.move_limit(1000)
