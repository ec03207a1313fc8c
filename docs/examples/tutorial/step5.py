from pathlib import Path

import pyramidkit as pk
from pyramidkit import Pyramid, Square

game = pk.Game(
    "skyline",
    summary="Line up three pyramids of your secret color.",
    credits=pk.Credits("you"),
    facts=pk.Facts(
        kind="bluffing", minutes=(5, 10), trios=2, colors=3, equipment=["a die", "three goal cards"]
    ),
    rules=Path(__file__).with_name("rules.md"),
)

COLORS = (pk.RED, pk.YELLOW, pk.BLUE)
PYRAMIDS = pk.trios(*COLORS) * 2
GOALS = {pk.Card(color.value, "goal"): color for color in COLORS}


@game.table
class City(pk.Table):
    board = pk.Grid(3, 3)
    bank = pk.Bank(PYRAMIDS)
    die = pk.Die(*pk.SIZES)
    goals = pk.Hands(label="goal")

    def box(self):
        return [*PYRAMIDS, *GOALS]

    def setup(self, chance):
        for hand, card in zip(self.goals, chance.sample(GOALS, 2), strict=True):
            hand.add(card)

    def start_turn(self, seat):
        self.roll(self.die, seat)

    def is_rolled(self, pyramid):
        return pyramid.size == self.die.face

    def has_line(self, color):
        tops = {each for each in self.board if self.board[each].color is color}
        return any(tops.issuperset(line) for line in self.board.lines(3))

    def sites(self, pyramid):
        larger = [each for each in self.board if self.board[each].size > pyramid.size]
        return self.board.empty_squares() + larger


@game.action(
    "build {pyramid} {square}", says="{seat} builds a {pyramid} on {square}", seen_by=pk.EVERYONE
)
class Build(pk.Action):
    """Put a pyramid from the bank on the board."""

    pyramid: Pyramid = pk.within(City.bank, "from-the-bank", "the bank has no {pyramid}").only_if(
        City.is_rolled, "rolled-size", "{pyramid} is not of the size that you rolled"
    )
    square: Square = pk.among(City.sites, "where-to-build", "{pyramid} does not fit on {square}")

    def apply(self, city, seat):
        city.board.put(self.square, city.bank.take(self.pyramid))


game.passing("must-build")


@game.ending("line")
def line(city):
    """Three pyramids in the color of a player's goal are in a line."""
    for seat, (card,) in enumerate(city.goals):
        if city.has_line(GOALS[card]):
            return pk.win(seat)
    return None


@game.ending("no-room")
def no_room(city):
    """Nothing more can be built."""
    return None if any(city.sites(each) for each in city.bank) else pk.draw()
