"""A bot that counts the turns to each winning block, for itself and for the others."""

from collections.abc import Collection, Sequence
from itertools import combinations
from math import exp, log
from time import perf_counter

import pyramidkit as pk
from pyramidkit import Square
from pyramidkit.cards import PlayingCard

from .cards import ACES, NUMBERS, SETS, STRENGTHS, strength
from .game import Attack, Bid, City, Discard, Draw, Move

FAR = 8  # moves to a card that cannot be walked to
TO_DRAW = 5.0  # turns to come by a card that is wanted
TO_FLY = 2.0  # turns to put a card in its right place, given an ace
SPITE = 0.3  # what it is worth to cost the leading opponent a turn, as against saving one
USUAL_ITERATIONS = 200


class Planner(pk.Bot):
    """Tries each action once, and takes the one after which it is furthest ahead."""

    def choose(self, view: pk.View) -> pk.Action:
        assert view.seat is not None
        city: City = view.table
        seat, actions = view.seat, sorted(view.legal_actions, key=lambda _: self.random.random())
        if isinstance(actions[0], Bid):
            hand = list(city.hands[seat])
            return max(actions, key=lambda bid: promise(bid, hand))
        deadline = perf_counter() + (self.seconds or float("inf"))
        # With little time, what comes first is drawing, and what may stop a win.
        actions.sort(key=lambda each: not isinstance(each, Draw | Attack | Move))
        deals = [view.imagine(int(self.random.random() * 2**53)) for _ in range(3)]
        worths = {}
        for action in actions[: max(40, self.iterations or USUAL_ITERATIONS)]:
            tries = deals if getattr(action, "draws", 0) else deals[:1]
            worths[action] = sum(worth(deal, seat, action) for deal in tries) / len(tries)
            if perf_counter() > deadline:
                break
        return max(worths, key=worths.__getitem__)


def promise(bid: pk.Action, hand: Sequence[PlayingCard]) -> tuple[int, int]:
    """A card that goes with others in the hand, and then a high one."""
    assert isinstance(bid, Bid)
    fellows = max(sum(card in hand for card in three) for three in SETS if bid.card in three)
    return fellows, NUMBERS[bid.card]


def worth(deal: pk.Match, seat: int, action: pk.Action) -> float:
    (match := deal.copy()).play(seat, action)
    if match.outcome is not None:
        return {"win": 1000, "draw": 0, "loss": -1000}[match.outcome.results[seat]]
    city: City = match.table
    hand = list(city.hands[seat])
    kept = sum(0.04 * STRENGTHS.get(card, 0) + 0.1 * (card in ACES) for card in hand)
    own = kept - 0.05 * max(0, city.excess(seat)) - Outlook(city, seat, hand).turns_to_win()
    if isinstance(action, Discard):
        return own
    rival = min(Outlook(city, each, None).turns_to_win() for each in city.opponents(seat))
    danger = 12 * exp(1.5 * (1 - max(rival, 1)))  # which soars as a rival gets within one turn
    return own + SPITE * min(rival, 8) - danger


class Outlook:
    """What one seat has to work with. Of an opponent, the hand is None: it is not known."""

    def __init__(self, city: City, seat: int, hand: Collection[PlayingCard] | None) -> None:
        self.city, self.seat, self.hand = city, seat, hand
        self.cells = {city.board.stack(cell)[0]: cell for cell in city.board}
        self.army: list[Square] = []
        self.enemies: dict[Square, list[int]] = {}
        for cell in self.cells.values():
            for pyramid in city.pyramids(cell):
                if pyramid.color is city.colors[seat]:
                    self.army.append(cell)
                else:
                    self.enemies.setdefault(cell, []).append(pyramid.size)
        self.walks = {cell: walks_from(city, cell) for cell in dict.fromkeys(self.army)}
        self.to_spawn = 1 if city.has_spare(seat, pk.SMALL) else 2
        self.strength = 1 if hand is None else strength(c for c in hand if c in STRENGTHS)
        self.has_ace = any(card in ACES for card in hand or ())

    def turns_to_win(self) -> float:
        """What the quickest block takes, less a little for each that is nearly as quick."""
        known = {*self.cells, *(self.hand or ())}
        near = [three for three in SETS if sum(card in known for card in three) > 1]
        turns = map(self.turns_for, near or [three for three in SETS if known.intersection(three)])
        return -log(sum(exp(-2 * each) for each in turns)) / 2

    def turns_for(self, three: Sequence[PlayingCard]) -> float:
        laid = [self.cells[card] for card in three if card in self.cells]
        to_lay = [card for card in three if card not in self.cells]
        to_draw = sum(self.hand is None or card not in self.hand for card in to_lay)
        drawing = to_draw * (TO_DRAW if self.hand is not None else TO_DRAW / 3)
        return drawing + len(to_lay) + self.joining(laid) + self.clearing(laid) + self.manning(laid)

    def joining(self, laid: Sequence[Square]) -> float:
        """Cards that lie apart must fly, unless the last one can be built between them."""
        board = self.city.board
        touching = sum(one in board.neighbors(other) for one, other in combinations(laid, 2))
        flights = max(0, len(laid) - 1 - touching)
        if 0 < len(laid) < 3:
            first, last = (set(board.neighbors(laid[end])) for end in (0, -1))
            sites = first & last if flights else first | last
            flights = int(all(site in board for site in sites))
        return flights * TO_FLY + max(0, flights - self.has_ace) * TO_DRAW

    def clearing(self, laid: Sequence[Square]) -> float:
        sizes = [size for cell in laid for size in self.enemies.get(cell, ())]
        return 1.2 * len(sizes) + 0.8 * max(0, sum(sizes) - self.strength)

    def manning(self, laid: Sequence[Square]) -> float:
        """The spawns and moves that put a pyramid on each of the three cards."""
        if not self.army:
            return 2 * FAR
        spare, turns = list(self.army), 0
        held = [cell for cell in laid if cell in spare]
        for cell in held:
            spare.remove(cell)
        walks = [{at: way.get(cell, FAR) for at, way in self.walks.items()} for cell in laid]
        # A card that is yet to be laid will lie beside one that is.
        beside = {at: 1 + min((walk[at] for walk in walks), default=0) for at in self.walks}
        wanted = [walk for cell, walk in zip(laid, walks, strict=True) if cell not in held]
        for walk in sorted(wanted + [beside] * (3 - len(laid)), key=lambda w: min(w.values())):
            spawning = self.to_spawn + (min(2, *walk.values()) if held else min(walk.values()))
            walker = min(spare, key=walk.__getitem__, default=None)
            if walker is not None and walk[walker] < spawning:
                spare.remove(walker)
                turns += walk[walker]
            else:
                turns += spawning
            held = list(laid)
        return turns


def walks_from(city: City, origin: Square) -> dict[Square, int]:
    moves, reached = {origin: 0}, [origin]
    for cell in reached:  # which grows on the way
        for other in city.adjacent(cell):
            if other not in moves:
                moves[other] = moves[cell] + 1
                reached.append(other)
    return moves
