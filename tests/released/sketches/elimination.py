"""Elimination and a defender's choice in the middle of the attacker's turn."""

import pyramidkit as pk

game = pk.Game("brawl", players=3, summary="Push the others into corners. The last one left wins.")
STEP = pk.Step(pk.ORTHOGONAL)


class Interruptible(pk.Turns):
    def active(self, table):
        return super().active(table) if table.defender is None else (table.defender,)


@game.options
class Options(pk.Options):
    move_limit: int = pk.option(60, "It is a draw after this many turns.", minimum=1)


@game.table
class Table(pk.Table):
    timing = Interruptible(steps=2)
    board = pk.Grid(3, 3)
    colors = pk.SeatColors(pk.RED, pk.BLUE, pk.GREEN)
    fallen = pk.Row()
    out = pk.Flags()
    defender = pk.public(None)

    def setup(self, chance):
        for seat, square in zip(self.seats, ("a1", "c1", "b3")):
            self.board.put(square, pk.Pyramid(self.colors[seat], 3))

    def start_turn(self, seat):
        while self.timing.seat in self.out:  # end_turn() here would still leave it one action
            self.timing.seat = (self.timing.seat + 1) % len(self.seats)

    def place(self, seat):
        return self.board.squares_of(pk.Pyramid(self.colors[seat], 3))[0]

    def eliminate(self, seat):
        self.fallen.add(self.board.take(self.place(seat)))
        self.out.add(seat)


calm = pk.requires("retreat", "you must retreat")(lambda table: table.defender is None)
attacked = pk.requires("attacked", "nobody attacks you")(lambda table: table.defender is not None)


@pk.offers("square", "free", "{square} is not a free neighbor")
def free(table, seat):
    return [
        each for each in STEP.targets(table.board, table.place(seat)) if each not in table.board
    ]


@pk.offers("square", "enemy", "no enemy is next to you on {square}")
def enemies(table, seat):
    return [each for each in STEP.targets(table.board, table.place(seat)) if each in table.board]


@game.action("go {square}", calm, free)
class Go(pk.Action):
    """Take a step."""

    square: pk.Square

    def apply(self, table, seat):
        table.board.move(table.place(seat), self.square)


@game.action("attack {square}", calm, enemies)
class Attack(pk.Action):
    """Make a neighbor retreat. One in a corner falls."""

    square: pk.Square

    def apply(self, table, seat):
        victim = next(s for s in table.seats if table.colors[s] is table.board[self.square].color)
        if self.square in table.board.corners:
            table.eliminate(victim)
        else:
            table.defender = victim
            table.timing.extend_turn()  # or the retreat would use up one of the attacker's steps


@game.action("retreat {square}", attacked, free)
class Retreat(Go):
    """Give way."""

    def apply(self, table, seat):
        super().apply(table, seat)
        table.defender = None


@game.action("concede", calm)
class Concede(pk.Action):
    """Leave, and let the others play on."""

    def apply(self, table, seat):
        table.eliminate(seat)
        table.timing.end_turn()


@game.ending("last")
def last(table):
    """One player is left."""
    left = [seat for seat in table.seats if seat not in table.out]
    return pk.win(*left) if len(left) == 1 else None


game.ends(pk.MoveLimit())
