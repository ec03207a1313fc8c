import pyramidkit as pk
from pyramidkit import Pyramid, Square

game = pk.Game("skyline", summary="Line up three pyramids of one color.")

COLORS = (pk.RED, pk.YELLOW, pk.BLUE)
PYRAMIDS = pk.trios(*COLORS) * 2


@game.table
class City(pk.Table):
    board = pk.Grid(3, 3)
    bank = pk.Bank(PYRAMIDS)
    die = pk.Die(*pk.SIZES)

    def start_turn(self, seat):
        self.roll(self.die, seat)

    def has_line(self, color):
        tops = {each for each in self.board if self.board[each].color is color}
        return any(tops.issuperset(line) for line in self.board.lines(3))


@pk.offers("pyramid", "from-the-bank", "the bank has no {pyramid}")
def in_bank(city):
    return city.bank.distinct()


@pk.offers("square", "where-to-build", "{pyramid} does not fit on {square}")
def sites(city, pyramid):
    larger = [each for each in city.board if city.board[each].size > pyramid.size]
    return city.board.empty_squares() + larger


@pk.requires("rolled-size", "{pyramid} is not of the size that you rolled")
def rolled(city, pyramid):
    return pyramid.size == city.die.face


@game.action("build {pyramid} {square}", in_bank, rolled, sites)
class Build(pk.Action):
    """Put a pyramid from the bank on the board."""

    pyramid: Pyramid
    square: Square

    def apply(self, city, seat):
        city.board.put(self.square, city.bank.take(self.pyramid))


@game.action("pass", pk.last_resort("must-build", "you can still build"))
class Pass(pk.Action):
    """Give up your turn, because nothing of that size fits."""

    def apply(self, city, seat):
        pass


@game.ending("line")
def line(city, seat):
    """Three pyramids of one color are in a line."""
    return pk.win(seat) if any(map(city.has_line, COLORS)) else None


@game.ending("no-room")
def no_room(city):
    """Nothing more can be built."""
    return None if any(sites(city, each) for each in city.bank) else pk.draw()
