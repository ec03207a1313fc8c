"""Zark City: build a city of cards, and control three of them that belong together."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import combinations
from pathlib import Path
from typing import Annotated, Any

import pyramidkit as pk
from pyramidkit import Pyramid
from pyramidkit.boards import Place, Tableau
from pyramidkit.cards import Deck, PlayingCard

from .cards import ACES, NUMBERS, PACK, SETS, STRENGTHS, strength

game = pk.Game(
    "zark-city",
    players=(2, 3, 4, 5),
    summary="Build a city of cards, and control a block of three that belong together.",
    credits=pk.Credits("Andrew Looney", 2008, "Published by Looney Labs."),
    facts=pk.Facts(
        kind="card",
        minutes=(15, 40),
        trios=3,
        colors=lambda players: players,
        equipment=["a deck of playing cards, with two jokers"],
    ),
    rules=Path(__file__).with_name("rules.md"),
)

AROUND = pk.ORTHOGONAL | pk.DIAGONAL
WINNING = frozenset(map(frozenset, SETS))
Cards = tuple[PlayingCard, ...]
Replacement = Annotated[int, pk.OneOf(nothing=0, small=1, medium=2, large=3, S=1, M=2, L=3)]


@game.options
class Options(pk.Options):
    hand_limit: int = pk.option(6, "How many cards you may keep.", minimum=1)
    first_edition: bool = pk.option(False, "Play with no free card at the start of a turn.")


class BidWon(pk.Event):
    wording = "{seat} wins the bid, and starts on 0,0"
    seat: int


@game.table
class City(pk.Table):
    options: Options
    timing = pk.Phases(bid=pk.Sealed(), found=pk.Turns(), play=pk.Turns(judge_first=True))
    board = Tableau[Any](label="city")
    colors = pk.SeatColors(pk.RED, pk.BLUE, pk.GREEN, pk.YELLOW, pk.PURPLE)
    hands = pk.Hands[PlayingCard]()
    bids = pk.PerSeat(pk.Row[PlayingCard](label="bid", aside="while empty"))
    supply = pk.PerSeat(pk.Bank[Pyramid]())
    deck = Deck[PlayingCard]()
    discards = pk.Stack[PlayingCard]()
    memory = pk.Memory()

    def box(self) -> list[pk.Piece]:
        return [*PACK, *pk.trios(*self.colors) * 3]

    def could_hold_together(self, zone: pk.Zone, pieces: Sequence[Any]) -> bool:
        must_bid = self.timing.phase == "bid" and zone.owner in self.seats_in
        return not must_bid or any(card in NUMBERS for card in pieces)

    def setup(self, chance: pk.Chance) -> None:
        for seat in self.seats:
            self.supply[seat].add(*pk.trios(self.colors[seat]) * 3)
        self.deck.add(*chance.shuffled(PACK))
        self.deal(self.deck, *self.hands, count=3)
        while lacking := [hand for hand in self.hands if NUMBERS.keys().isdisjoint(hand)]:
            for hand in lacking:
                self.show(hand)
            self.deal(self.deck, *self.hands)

    def end_round(self) -> None:
        winner = max(self.seats_in, key=lambda seat: NUMBERS[self.bids[seat][0]])
        self.announce(BidWon(winner))
        self.found(winner, "0,0", self.bids[winner].take_all()[0])
        self.timing.begin("found", first=(winner + 1) % len(self.seats))

    def start_turn(self, seat: int) -> None:
        if self.timing.phase == "found" and not self.bids[seat]:
            self.timing.begin("play", first=seat)
        elif self.timing.phase == "play" and not self.options.first_edition:
            self.deal(self.deck, self.hands[seat], refill=self.discards)

    def keep_to_limit(self, seat: int) -> None:
        if self.excess(seat) > 0:
            self.ask(seat, Discard)

    def tidy_after(self, seat: int) -> None:
        self.discards.add(*self.hands[seat].take_all(), *self.bids[seat].take_all())
        for cell in self.occupied(seat):
            own = [each for each in self.pyramids(cell) if each.color is self.colors[seat]]
            self.supply[seat].add(*(self.board.take(cell, each) for each in own))

    def found(self, seat: int, cell: str, card: PlayingCard) -> None:
        self.board.put(cell, card)
        self.place(seat, cell, pk.SMALL)

    def place(self, seat: int, cell: str, size: int) -> None:
        self.board.put(cell, self.supply[seat].take(Pyramid(self.colors[seat], size)))

    def remove(self, cell: str, pyramid: Pyramid) -> None:
        self.supply[[*self.colors].index(pyramid.color)].add(self.board.take(cell, pyramid))

    def discard(self, seat: int, *cards: PlayingCard) -> None:
        self.discards.add(*map(self.hands[seat].take, cards))

    def excess(self, seat: int) -> int:
        return len(self.hands[seat]) - self.options.hand_limit

    def has_spare(self, seat: int, size: int) -> bool:
        return any(each.size == size for each in self.supply[seat])

    def pyramids(self, cell: str) -> Sequence[Pyramid]:
        return self.board.stack(cell)[1:]

    def own(self, seat: int, cell: Place) -> list[Pyramid]:
        return [p for p in dict.fromkeys(self.pyramids(cell)) if p.color is self.colors[seat]]

    def enemies(self, seat: int, cell: Place) -> list[Pyramid]:
        return [p for p in dict.fromkeys(self.pyramids(cell)) if p.color is not self.colors[seat]]

    @pk.derived("board", "colors")
    def occupied(self, seat: int) -> list[Place]:
        return [cell for cell in self.board if self.pyramids(cell) and self.own(seat, cell)]

    def beside(self, cells: Iterable[Place]) -> list[Place]:
        return list(dict.fromkeys(each for cell in cells for each in self.board.neighbors(cell)))

    def adjacent(self, cell: Place) -> list[Place]:
        return [each for each in self.board.neighbors(cell) if each in self.board]

    def outskirts(self) -> list[Place]:
        return self.board.empty_squares()

    def sites(self, seat: int) -> list[Place]:
        return [each for each in self.beside(self.occupied(seat)) if each not in self.board]

    def landings(self, seat: int, cell: Place) -> list[Place]:
        others = (each for each in self.occupied(seat) if each != cell)
        return [each for each in self.beside(others) if each not in self.board]

    @pk.derived("board")
    def parts_without(self, cell: Place) -> Sequence[Sequence[Place]]:
        return self.board.groups([each for each in self.board if each != cell], directions=AROUND)

    def stays_whole(self, cell: Place, target: Place) -> bool:
        touched = set(self.board.neighbors(target, AROUND))
        return all(touched.intersection(part) for part in self.parts_without(cell))

    def in_range(self, seat: int) -> list[Place]:
        occupied = self.occupied(seat)
        return list(dict.fromkeys([*occupied, *self.beside(occupied)]))

    def replacements(self, seat: int, pyramid: Pyramid) -> list[int]:
        return [0, *(size for size in pk.SIZES[: pyramid.size] if self.has_spare(seat, size))]

    def on(self, cell: Place) -> object:
        return self.board.pieces_on(cell)


def held(ask: str, count: range | None = None) -> Any:
    return pk.within(City.hands, "own-card", "you do not hold that", ask=ask, count=count)


def number_card(ask: str) -> Any:
    return held(ask).only(list(NUMBERS), "number-card", "{card} is not a number card")


def action(notation: str, *conditions: pk.Condition, says: str, button: str = "") -> Any:
    return game.action(
        notation, *conditions, says=says, button=button, seen_by=pk.EVERYONE, phase="play"
    )


IN_CITY = "Pick a card in the city"
OCCUPIED = pk.among(City.occupied, "occupy", "you have no pyramid on {cell}", ask=IN_CITY)
OWN = pk.among(
    City.own, "occupy", "you have no {pyramid} on {cell}", ask="Move or grow which?", zone=City.on
)
OUTSKIRTS = pk.among(
    City.outskirts, "adjacent", "{cell} is not an empty cell beside a card", ask="Lay it where?"
)


@game.action("bid {card}", says="{seat} bids the {card}", phase="bid")
class Bid(pk.Action):
    """Choose the number card that you will start on. The highest goes first."""

    card: PlayingCard = number_card("Bid a number card")

    def apply(self, city: City, seat: int) -> None:
        city.bids[seat].add(city.hands[seat].take(self.card))


@game.action("lay {cell}", says="{seat} starts on {cell}", seen_by=pk.EVERYONE, phase="found")
class Lay(pk.Action):
    """Lay the card that you bid beside another, with a small on it."""

    cell: Place = OUTSKIRTS

    def apply(self, city: City, seat: int) -> None:
        city.found(seat, self.cell, city.bids[seat].take_all()[0])


class Turn(pk.Action):
    """What the actions of a turn have in common: the hand limit comes after them."""

    @property
    def draws(self) -> int:
        return 0

    def apply(self, city: City, seat: int) -> None:
        self.act(city, seat)
        then = partial(City.keep_to_limit, seat=seat)
        city.deal(city.deck, city.hands[seat], count=self.draws, refill=city.discards, then=then)

    def act(self, city: City, seat: int) -> None:
        """Do all but the drawing."""


@action("draw", says="{seat} draws three more cards")
class Draw(Turn):
    """Draw three more cards."""

    @property
    def draws(self) -> int:
        return 3


@action("grow {cell} {pyramid}", says="{seat} grows the {pyramid} on {cell}", button="grow")
class Grow(Turn):
    """Exchange one of your pyramids for one a size larger."""

    cell: Place = OCCUPIED
    pyramid: Pyramid = OWN.only_if(
        lambda city, seat, pyramid: city.has_spare(seat, pyramid.size + 1),
        "supply",
        "your supply has nothing a size larger than {pyramid}",
    )

    def act(self, city: City, seat: int) -> None:
        city.remove(self.cell, self.pyramid)
        city.place(seat, self.cell, self.pyramid.size + 1)


@action("spawn {cell}", says="{seat} spawns a small on {cell}", button="spawn")
class Spawn(Turn):
    """Put a new small on a card that you occupy."""

    cell: Place = OCCUPIED.only_if(
        lambda city, seat: city.has_spare(seat, pk.SMALL), "supply", "you have no small left"
    )

    def act(self, city: City, seat: int) -> None:
        city.place(seat, self.cell, pk.SMALL)


@action("move {cell} {pyramid} {target}", says="{seat} moves a {pyramid} from {cell} to {target}")
class Move(Turn):
    """Move one of your pyramids to an adjacent card."""

    cell: Place = OCCUPIED
    pyramid: Pyramid = OWN
    target: Place = pk.among(
        City.adjacent, "adjacent", "{target} is not a card beside {cell}", ask="Where to?"
    )

    def act(self, city: City, seat: int) -> None:
        city.board.put(self.target, city.board.take(self.cell, self.pyramid))


@action("build {card} {cell}", says="{seat} builds the {card} on {cell}")
class Build(Turn):
    """Lay a number card beside a card that you occupy."""

    card: PlayingCard = number_card("Pick a card to play")
    cell: Place = pk.among(
        City.sites,
        "build",
        "{cell} is not an empty cell beside a card of yours",
        ask="Build where?",
    )

    def act(self, city: City, seat: int) -> None:
        city.board.put(self.cell, city.hands[seat].take(self.card))


@action(
    "hatch {card} {cell}",
    pk.requires("hatch", "you have a pyramid in the city", lambda c, seat: not c.occupied(seat)),
    says="{seat} hatches on the {card} at {cell}",
)
class Hatch(Turn):
    """If you have no pyramid in the city, lay a number card with a small on it."""

    card: PlayingCard = number_card("Pick a card to play")
    cell: Place = OUTSKIRTS

    def act(self, city: City, seat: int) -> None:
        city.found(seat, self.cell, city.hands[seat].take(self.card))


@action("fly {ace} {cell} {target}", says="{seat} flies {cell} to {target} with the {ace}")
class Fly(Turn):
    """Discard an ace, and move a card that you occupy to beside another that you occupy."""

    ace: PlayingCard = held("Pick a card to play").only(ACES, "fly", "{ace} is not an ace")
    cell: Place = OCCUPIED
    target: Place = pk.among(
        City.landings,
        "fly",
        "{target} is not empty and beside another card of yours",
        ask="Fly where?",
    ).only_if(City.stays_whole, "one-city", "that would split the city")

    def act(self, city: City, seat: int) -> None:
        city.discard(seat, self.ace)
        city.board.move(self.cell, self.target, None)


def pays(city: City, pyramid: Pyramid, cards: Cards) -> bool:
    return 0 <= strength(cards) - pyramid.size < min(STRENGTHS[card] for card in cards)


@action(
    "attack {cell} {pyramid} {cards} ={size}",
    says="{seat} attacks the {pyramid} on {cell} with the {cards}{sequel}",
)
class Attack(Turn):
    """Pay attack cards to send a pyramid home, and put nothing, or one no larger, in its place."""

    cell: Place = pk.among(City.in_range, "attack", "{cell} is out of reach", ask=IN_CITY)
    pyramid: Pyramid = pk.among(
        City.enemies,
        "attack",
        "no opponent has {pyramid} on {cell}",
        ask="Attack which?",
        zone=City.on,
    )
    cards: Cards = (
        held("Pay with which cards?", range(1, 4))
        .only(list(STRENGTHS), "payment", "pay with jacks, jokers, queens or kings")
        .only_if(pays, "payment", "pay at least the size of {pyramid}, with no card to spare")
    )
    size: Replacement = pk.among(
        City.replacements, "replace", "you have no {size} that fits", ask="Put what in its place?"
    )

    @property
    def draws(self) -> int:
        return strength(self.cards) - self.pyramid.size

    @property
    def sequel(self) -> str:
        return ", and takes its place" if self.size else ""

    def act(self, city: City, seat: int) -> None:
        city.discard(seat, *self.cards)
        city.remove(self.cell, self.pyramid)
        if self.size:
            city.place(seat, self.cell, self.size)


@game.action(
    "discard {cards}", says="{seat} discards the {cards}", seen_by=pk.EVERYONE, when_asked=True
)
class Discard(pk.Action):
    """Discard down to the hand limit."""

    cards: Cards = pk.within(
        City.hands,
        "hand-limit",
        "discard just enough of your cards to reach the hand limit",
        ask="Discard down to the hand limit",
        count=City.excess,
    )

    def apply(self, city: City, seat: int) -> None:
        city.discard(seat, *self.cards)


def has_block(city: City, seat: int) -> bool:
    cards = {
        at: city.board.stack(at)[0] for at in city.occupied(seat) if not city.enemies(seat, at)
    }
    return any(
        frozenset(cards[cell] for cell in (middle, *ends)) in WINNING
        for middle in cards
        for ends in combinations([cell for cell in city.adjacent(middle) if cell in cards], 2)
    )


@game.ending("block")
def block(city: City) -> pk.Verdict | None:
    """A player controls a block of three cards that belong together."""
    if not (winners := [seat for seat in city.seats_in if has_block(city, seat)]):
        return None
    return pk.win(city.timing.seat) if city.timing.seat in winners else pk.win(*winners)


game.move_limit(500, "It is a draw after this many turns in all.")
