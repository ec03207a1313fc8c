"""Orchard: a small game with a zone, a movement rule and an arbiter of its own."""

import pyramidkit as pk
from pyramidkit.scene import Spot


class Basket(pk.Zone):
    """Pyramids in three stacks, one for each size."""

    seen_by = pk.EVERYONE

    def __init__(self):
        super().__init__()
        self.stacks = {size: [] for size in pk.SIZES}

    def add(self, pyramid):
        self.stacks[pyramid.size].append(pyramid)

    def pieces(self):
        return [pyramid for stack in self.stacks.values() for pyramid in stack]

    def exchange(self, swap):
        self.stacks = {size: list(map(swap, stack)) for size, stack in self.stacks.items()}

    def draw(self):
        stacks = self.stacks.values()
        yield self.area(Spot(tuple(each.figure() for each in stack)) for stack in stacks)

    def describe(self):
        return "a stack for each size of pyramid"


class Jump(pk.Movement):
    """Over one neighbor, as in peg solitaire."""

    def jumps(self, board, origin):
        """For each square that can be reached, the square that is jumped."""
        found = {}
        for direction in sorted(pk.ORTHOGONAL):
            ray = pk.Step([direction], up_to=2).targets(board, origin)
            if len(ray) == 2 and ray[0] in board and ray[1] not in board:
                found[ray[1]] = ray[0]
        return found

    def targets(self, board, origin):
        return list(self.jumps(board, origin))

    def describe(self):
        return "a jump over a neighbor, along a rank or a file, to an empty square"


class Trailing(pk.Arbiter):
    """Whoever is behind moves next."""

    def active(self, table):
        scores = table.scores()
        return (scores.index(min(scores)),)

    def submit(self, table, seat, action):
        action.apply(table, seat)
        self.moves += 1

    def data(self):
        return {"moves": self.moves}

    def describe(self):
        return "turns, of which the next goes to the lowest score"


game = pk.Game("orchard", summary="Jump pyramids to pick them. The most pips win.")
JUMP = Jump()


@game.table
class Orchard(pk.Table):
    timing = Trailing()
    board = pk.Grid(4, 4)
    basket = pk.PerSeat(Basket())

    def setup(self, chance):
        self.board.fill([None, *chance.shuffled(pk.stashes(pk.GREEN))])

    def reach(self, origin):
        return JUMP.targets(self.board, origin)

    def scores(self):
        return [pk.pips(basket.pieces()) for basket in self.basket]


@game.action("{origin}-{target}", says="{seat} jumps from {origin} to {target}")
class Pick(pk.Action):
    """Jump any pyramid over another, and put that one in your basket."""

    origin: pk.Square = pk.within(Orchard.board, "pyramid", "nothing stands on {origin}")
    target: pk.Square = pk.among(Orchard.reach, "jump", "no jump leads from {origin} to {target}")

    def apply(self, orchard, seat):
        jumped = JUMP.jumps(orchard.board, self.origin)[self.target]
        orchard.basket[seat].add(orchard.board.take(jumped))
        orchard.board.move(self.origin, self.target)


@game.ending("no-jumps")
def no_jumps(orchard, seat):
    """No jump is left."""
    return None if orchard.can(seat) else pk.highest(orchard.scores())
