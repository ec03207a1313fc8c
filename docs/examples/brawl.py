"""Brawl: a defender's choice in the middle of a turn, and players who go out."""

import pyramidkit as pk

game = pk.Game("brawl", players=3, summary="Push the others into corners. The last one left wins.")
STEP = pk.Step(pk.ORTHOGONAL)
FIGHTERS = [pk.Pyramid(color, pk.LARGE) for color in (pk.RED, pk.BLUE, pk.GREEN)]


@game.table
class Ring(pk.Table):
    timing = pk.Turns(steps=2)
    board = pk.Grid(3, 3)
    colors = pk.SeatColors(*(each.color for each in FIGHTERS))
    fallen = pk.Row()

    def setup(self, chance):
        self.board.fill(dict(zip(("a1", "c1", "b3"), FIGHTERS, strict=True)))

    def tidy_after(self, seat):
        self.fallen.add(self.board.take(self.place(seat)))

    def place(self, seat):
        return self.board.squares_of(FIGHTERS[seat])[0]

    def around(self, seat):
        return STEP.targets(self.board, self.place(seat))


AROUND = pk.among(Ring.around, "neighbor", "{square} is not next to you", ask="Pick a square")


@game.action("go {square}", says="{seat} steps to {square}")
class Go(pk.Action):
    """Step to a free square."""

    square: pk.Square = AROUND.but_not(Ring.board, "free", "{square} is taken")

    def apply(self, ring, seat):
        ring.board.move(ring.place(seat), self.square)


@game.action("retreat {square}", says="{seat} retreats to {square}", when_asked=True)
class Retreat(Go):
    """Give way to an attack."""


@game.action("attack {square}", says="{seat} attacks {square}")
class Attack(pk.Action):
    """Make a neighbor retreat. One in a corner is out."""

    square: pk.Square = AROUND.only(Ring.board, "enemy", "nobody is on {square}")

    def apply(self, ring, seat):
        victim = FIGHTERS.index(ring.board[self.square])
        if self.square in ring.board.corners:
            ring.put_out(victim)
        else:
            ring.ask(victim, Retreat)


game.move_limit(60)
