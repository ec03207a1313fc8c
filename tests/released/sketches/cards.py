"""Playing cards: hands, draw, discard, reshuffle, and a layout that grows in any direction."""

from typing import Annotated

import pyramidkit as pk
from pyramidkit.scene import Figure, Spot

game = pk.Game("sprawl", players=(2, 3, 4), summary="Lay cards next to their suit or rank.")


class Playing(pk.Piece):
    rank: str
    suit: str

    def __str__(self):
        return self.rank + self.suit

    def figure(self):
        text = self.rank + "♠♥♦♣"["SHDC".index(self.suit)]
        return Figure("card", str(self), text, "red" if self.suit in "HD" else "black")


DECK = [Playing(rank, suit) for suit in "SHDC" for rank in "A 2 3 4 5 6 7 8 9 10 J Q K".split()]
Card = Annotated[Playing, pk.OneOf(*DECK)]


class Layout(pk.Zone):
    seen_by = pk.EVERYONE

    def __init__(self):
        super().__init__()
        self.cards = {}

    def pieces(self):
        return list(self.cards.values())

    def exchange(self, swap):
        self.cards = {at: swap(card) for at, card in self.cards.items()}

    def data(self):
        return {f"{x},{y}": card for (x, y), card in self.cards.items()}

    def edge(self, card=None):
        return sorted(
            {
                (x + dx, y + dy)
                for (x, y), old in self.cards.items()
                for dx, dy in pk.ORTHOGONAL
                if card is None or card.rank == old.rank or card.suit == old.suit
            }
            - set(self.cards)
        )

    def draw(self):
        places = [*self.cards, *self.edge()] or [(0, 0)]
        xs, ys = (range(min(each), max(each) + 1) for each in zip(*places))
        spots = (
            Spot(
                (self.cards[x, y].figure(),) if (x, y) in self.cards else (),
                key=f"{x},{y}",
                column=x - xs[0],
                row=y - ys[0],
            )
            for x, y in places
        )
        yield self.area(spots, layout="grid", columns=tuple(map(str, xs)), rows=tuple(map(str, ys)))

    def describe(self):
        return "cards side by side, with no edge"


class Reshuffled(pk.Event):
    wording = "the discards are shuffled into a new deck"


@game.table
class Table(pk.Table):
    layout = Layout()
    deck = pk.Bag()  # not a face-down Stack: nothing can shuffle one after the setup
    discards = pk.Stack()
    hands = pk.Hands()
    points = pk.Tally()

    def box(self):
        return DECK

    def setup(self, chance):
        cards = chance.shuffled(DECK)
        self.layout.cards[0, 0] = cards.pop()
        for hand in self.hands:
            hand.add(*(cards.pop() for _ in range(5)))
        self.deck.add(*cards)

    def refill(self, seat):
        if not self.deck:
            self.deck.add(*self.discards.take_all())
            self.announce(Reshuffled())
        if self.deck:
            self.draw(self.deck, seat, then=lambda table, seat, card: table.hands[seat].add(card))

    def scores(self):
        return list(self.points)


@pk.offers("card", "own-card", "you do not hold {card}")
def held(table, seat):
    return table.hands[seat].distinct()


@pk.offers("at", "match", "{card} matches nothing next to {at}")
def fits(table, card):
    return [f"{x},{y}" for x, y in table.layout.edge(card)]


class Point(pk.Word):
    pattern = r"-?\d+,-?\d+"

    def read(self, text):
        return text


@game.action("lay {card} {at}", held, fits, seen_by=pk.EVERYONE)
class Lay(pk.Action):
    """Lay a card next to one of its suit or rank, and draw."""

    card: Card
    at: Annotated[str, Point()]

    def apply(self, table, seat):
        table.layout.cards[tuple(map(int, self.at.split(",")))] = table.hands[seat].take(self.card)
        table.points[seat] += DECK.index(self.card) % 13 + 1
        table.refill(seat)


@game.action("discard {card}", held, seen_by=pk.EVERYONE)
class Discard(pk.Action):
    """Discard a card, and draw."""

    card: Card

    def apply(self, table, seat):
        table.discards.add(table.hands[seat].take(self.card))
        table.refill(seat)


@game.ending("thirty")
def thirty(table):
    """Thirty cards are laid."""
    return pk.highest(table.scores()) if len(table.layout.cards) >= 30 else None
