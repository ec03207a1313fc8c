import pyramidkit as pk
from pyramidkit import Pyramid, Square

game = pk.Game("skyline", summary="Line up three pyramids of one color.")

COLORS = (pk.RED, pk.YELLOW, pk.BLUE)
PYRAMIDS = pk.trios(*COLORS) * 2


@game.table
class City(pk.Table):
    board = pk.Grid(3, 3)
    bank = pk.Bank(PYRAMIDS)

    def has_line(self, color):
        tops = {each for each in self.board if self.board[each].color is color}
        return any(tops.issuperset(line) for line in self.board.lines(3))

    def sites(self, pyramid):
        larger = [each for each in self.board if self.board[each].size > pyramid.size]
        return self.board.empty_squares() + larger


@game.action("build {pyramid} {square}", says="{seat} builds a {pyramid} on {square}")
class Build(pk.Action):
    """Put a pyramid from the bank on the board."""

    pyramid: Pyramid = pk.within(City.bank, "from-the-bank", "the bank has no {pyramid}")
    square: Square = pk.among(City.sites, "where-to-build", "{pyramid} does not fit on {square}")

    def apply(self, city, seat):
        city.board.put(self.square, city.bank.take(self.pyramid))


@game.ending("line")
def line(city, seat):
    """Three pyramids of one color are in a line."""
    return pk.win(seat) if any(map(city.has_line, COLORS)) else None


@game.ending("no-room")
def no_room(city):
    """Nothing more can be built."""
    return None if any(city.sites(each) for each in city.bank) else pk.draw()
