"""Small games with what ours lack, for the tests of the encoding and of both adapters."""

from contextlib import chdir
from typing import Annotated, Literal

from click.testing import CliRunner

import pyramidkit as pk
from pyramidkit import Facing, Pyramid, Square
from pyramidkit.cli import main

# Secrets: a deal, a draw from a bag, and a discard that only its maker sees.

blind = pk.Game("blind", players=(2, 3))
CARDS = [pk.Card(str(number)) for number in range(1, 8)]


@blind.table
class Blind(pk.Table):
    timing = pk.Turns()
    hands = pk.Hands[pk.Card]()
    bag = pk.Bag[pk.Card]()
    discards = pk.Stack[pk.Card](seen_by=pk.NOBODY)

    def box(self):
        return CARDS

    def setup(self, chance):
        self.bag.add(*CARDS)
        for hand in self.hands:
            hand.add(self.bag.take(chance.choice(self.bag)))

    def start_turn(self, seat):
        if len(self.discards) < len(self.seats):
            self.draw(self.bag, seat, lambda table, seat, card: table.hands[seat].add(card))


@pk.offers("card", "own-card", "you do not hold {card}")
def held(table, seat):
    return table.hands[seat]


@blind.action("drop {card}", held, seen_by=pk.OWNER)
class Drop(pk.Action):
    card: Annotated[pk.Card, pk.OneOf(*CARDS)]

    def apply(self, table, seat):
        table.discards.add(table.hands[seat].take(self.card))


@blind.ending("showdown")
def showdown(table):
    if len(table.discards) == len(table.seats):
        return pk.highest([int(hand[0].text) for hand in table.hands])
    return None


# Sealed choices: rock, paper, scissors, played once.

duel = pk.Game("duel")


@duel.table
class Duel(pk.Table):
    timing = pk.Sealed()
    shown = pk.Tally()


@pk.offers("sign", "signs", "there is no sign {sign}")
def signs(table):
    return range(3)


@duel.action("show {sign}", signs)
class Show(pk.Action):
    sign: Annotated[int, pk.OneOf(rock=0, paper=1, scissors=2)]

    def apply(self, table, seat):
        table.shown[seat] = self.sign


@duel.ending("shown")
def revealed(table):
    if table.timing.moves:
        return [pk.draw(), pk.win(0), pk.win(1)][(table.shown[0] - table.shown[1]) % 3]
    return None


# Every other kind of equipment. Each action changes one thing, and all win after three turns.

jumble = pk.Game("jumble", cooperative=True)
RED, BLUE = Pyramid(pk.RED, 1), Pyramid(pk.BLUE, 2)


class Dial(pk.Component):
    angle = 0

    def data(self):
        return self.angle

    def numbers(self):
        return [self.angle]

    def describe(self):
        return "a dial"


@jumble.table
class Jumble(pk.Table):
    timing = pk.Turns(steps=2)
    board = pk.Grid[Pyramid](2, 1)
    towers = pk.Towers[Pyramid]()
    line = pk.Line[Pyramid]()
    row = pk.Row([RED, BLUE])
    bank = pk.Bank([RED, BLUE])
    roads = pk.Graph[Pyramid](linked=lambda one, other: True)
    colors = pk.SeatColors(pk.RED, pk.BLUE)
    strip = pk.ColorStrip(pk.RED, pk.BLUE)
    flags = pk.Flags()
    dial = Dial()
    mood: Literal["calm", "wild"] = pk.public("calm")
    count: int | None = pk.public(None)
    marked: frozenset[Square] = pk.public(frozenset())
    last: tuple[Pyramid, pk.Color] | None = pk.public(None)
    lit = pk.public(False)

    def setup(self, chance):
        for piece in (RED, BLUE, RED):
            self.board.put("a1", piece)
            self.towers.build(piece)
        self.line.insert(0, [RED], [BLUE])
        self.roads.add("here", BLUE)
        self.roads.add("there")
        self.roads.put("here", 0, RED)


def tipped(piece):
    return piece.turned(Facing.EAST if piece.facing is Facing.UPRIGHT else Facing.NORTH)


def tip_bottom(table):
    stack = [table.board.take("a1") for _ in table.board.stack("a1")][::-1]
    for level, piece in enumerate(stack):
        table.board.put("a1", piece if level else tipped(piece))


def hand_over(table, name, seat):
    for place, node in list(table.roads.items()):
        for holder, pieces in enumerate(node.visitors):
            if pieces:
                return table.roads.put(name, seat, table.roads.take(place, holder, RED))
    return None


CHANGES = [
    tip_bottom,
    lambda t: "a1" in t.board and t.board.move("a1", "b1"),
    lambda t: t.towers.put(max(t.towers), t.towers.take(min(t.towers))) if 1 in t.towers else None,
    lambda t: t.towers.build(t.towers.take(max(t.towers))),
    lambda t: setattr(t.line, "places", (tuple(t.line.pieces()),)),
    lambda t: t.line.exchange(tipped),
    lambda t: t.row.add(*t.row.take_all()[::-1]),
    lambda t: t.bank.exchange(tipped),
    lambda t: t.row.add(*t.bank.take_all()),
    lambda t: hand_over(t, "here", 1),
    lambda t: hand_over(t, "there", 0),
    lambda t: setattr(t.strip, "colors", t.strip.colors[::-1]),
    lambda t: t.flags.add(0),
    lambda t: t.flags.add(1),
    lambda t: setattr(t.dial, "angle", t.dial.angle - 90),
    lambda t: setattr(t, "mood", "wild"),
    lambda t: setattr(t, "count", 0 if t.count is None else t.count + 1),
    lambda t: setattr(t, "marked", t.marked | {"b1"}),
    lambda t: setattr(t, "last", (RED, pk.GREEN)),
    lambda t: setattr(t, "last", (tipped(RED), pk.GREEN)),
    lambda t: setattr(t, "lit", True),
    lambda t: t.timing.extend_turn() if t.timing.steps_left == 2 else None,
    lambda t: None,
]


@pk.offers("which", "changes", "there is no change {which}")
def changes(table):
    return range(len(CHANGES))


@jumble.action("change {which}", changes)
class Change(pk.Action):
    which: Annotated[int, pk.Number(0, len(CHANGES) - 1)]

    def apply(self, table, seat):
        CHANGES[self.which](table)


@jumble.ending("done")
def done(table):
    return pk.all_win() if table.timing.moves == 3 else None


def from_template(template, folder):
    """The game that ``pyramidkit new`` writes."""
    with chdir(folder):
        CliRunner().invoke(main, ["new", "fresh", "--template", template])
    return pk.load_game(*folder.glob("fresh/*/game.py"))


EXPRESSIBLE = [
    ("pyramaze", 2, {"move_limit": 120}),
    ("pyramaze", 4, {"move_limit": 40, "card": "green-diagonal", "double_goals": True}),
    ("martian-chess", 2, None),
    ("treehouse", 2, {"move_limit": 100}),
    ("treehouse", 3, {"move_limit": 30}),
    (blind, 3, None),
    (duel, 2, None),
    (jumble, 2, None),
]
NAMES = [f"{getattr(game, 'name', game)}-{players}" for game, players, _ in EXPRESSIBLE]
REFUSED = [("hivemind", "real time"), ("icetowers", "real time")]
