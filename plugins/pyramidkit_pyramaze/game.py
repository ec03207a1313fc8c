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
    rules=Path(__file__).with_name("rules.md"),
)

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


def read_layout(rows: Sequence[str]) -> list[Pyramid]:
    if [len(row.split()) for row in rows] != [8] * 8:
        raise pk.BadInput("a layout is eight rows of eight pyramids")
    terrain = [Pyramid.parse(word) for row in rows for word in row.split()]
    if strays := [each for each in terrain if each not in (*TERRAIN, GOAL)]:
        raise pk.BadInput(f"terrain is red, blue, green or yellow, or a goal (K3); not {strays[0]}")
    if terrain.count(GOAL) != 4 or GOAL in (terrain[0], terrain[7], terrain[-8], terrain[-1]):
        raise pk.BadInput("a layout needs exactly four goals (K3), none on a corner")
    return terrain


@game.options
class Options(pk.Options):
    card: Literal["random", "green-orthogonal", "green-diagonal"] = pk.option(
        "random", "The side of the card that starts face up."
    )
    double_goals: bool = pk.option(False, "Let a runner join another of yours on a goal.")
    move_limit: int = pk.option(1000, "It is a draw after this many moves in all.", minimum=1)
    layout: tuple[str, ...] | None = pk.option(
        None,
        "A fixed board: eight rows like 'R1 B2 G3 Y1 K3 R2 R3 B1', rank 8 first.",
        check=read_layout,
    )


@game.table
class Maze(pk.Table):
    options: Options
    timing = pk.Turns()
    board = pk.Grid[Pyramid](8, 8)
    runners = pk.Runners(on=board, looks=RUNNERS)
    card = pk.FlipCard(*MOVEMENT)
    goals: frozenset[Square] = pk.public(frozenset(), "goals")
    passes: int = pk.public(0)  # one after another

    def setup(self, chance: pk.Chance) -> None:
        board, layout, side = self.board, self.options.layout, self.options.card
        board.fill(read_layout(layout) if layout else self.random_terrain(chance))
        self.card.face = chance.choice(self.card.sides) if side == "random" else side
        self.goals = frozenset(board.squares_of(GOAL))
        self.runners.race_to(self.goals)
        for seat in self.seats:
            self.runners.add(seat, *board.corners)

    def random_terrain(self, chance: pk.Chance) -> list[Pyramid]:
        squares, corners = self.board.squares, self.board.corners
        goals = set(chance.sample([square for square in squares if square not in corners], 4))
        terrain = chance.shuffled(TERRAIN)
        return [GOAL if square in goals else terrain.pop() for square in squares]


@pk.offers("origin", "own-runner", "you have no runner on {origin} that is still racing")
def own_runners(maze: Maze, seat: int) -> Collection[Square]:
    return maze.runners.racing[seat]


@pk.offers("target", "terrain", "the terrain on {origin} does not lead to {target}")
def reach(maze: Maze, origin: Square) -> Sequence[Square]:
    return MOVEMENT[maze.card.face].targets(maze.board, origin)


@pk.forbids("target", "double-goals", "you already have a runner on the goal {target}")
def goals_held(maze: Maze, seat: int) -> Collection[Square]:
    return () if maze.options.double_goals else maze.runners.reached[seat]


class CardTurned(pk.Event):
    wording = "{seat} lands on blue; the card turns over to {side}"
    seat: int
    side: str


class GoalReached(pk.Event):
    wording = "{seat} reaches the goal on {square}"
    seat: int
    square: Square


@game.action("{origin}-{target}", own_runners, reach, goals_held)
class Run(pk.Action):
    """Move one of your runners, as the terrain that it stands on allows."""

    origin: Square
    target: Square

    def apply(self, maze: Maze, seat: int) -> None:
        maze.runners.move(seat, self.origin, self.target)
        maze.passes = 0
        terrain = maze.board[self.target]
        if terrain.color is BLUE:
            maze.card.turn_over()
            maze.announce(CardTurned(seat, maze.card.face))
        elif terrain is GOAL:
            maze.announce(GoalReached(seat, self.target))


@game.action("pass", pk.last_resort("must-move", "you may pass only when you have no move"))
class Pass(pk.Action):
    """Give up your turn, because you have no move."""

    def apply(self, maze: Maze, seat: int) -> None:
        maze.passes += 1


@game.ending("all-goals", after=GoalReached)
def all_goals(maze: Maze, seat: int) -> pk.Verdict | None:
    """A player has a runner on every goal."""
    return pk.win(seat) if maze.runners.reached[seat] == maze.goals else None


@game.ending("all-passed", after=Pass)
def all_passed(maze: Maze) -> pk.Verdict | None:
    """Every player has passed in a row."""
    return pk.draw() if maze.passes == len(maze.seats) else None


@game.ending("all-doubled", after=GoalReached, option="double_goals")
def all_doubled(maze: Maze) -> pk.Verdict | None:
    """Every player has two runners on one goal, so nobody can win."""
    doubled = (any(maze.runners.count(s, goal) > 1 for goal in maze.goals) for s in maze.seats)
    return pk.draw() if all(doubled) else None


game.ends(pk.MoveLimit())
