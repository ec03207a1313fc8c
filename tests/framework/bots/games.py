"""Tiny games whose best play can be worked out by hand."""

from typing import Literal

import pyramidkit as pk


def words(*names):
    @pk.offers("word", "word", "there is no such word")
    def offered(table):
        return names

    return offered


nim = pk.Game("nim")
"""Take one counter at a time, one to three in a turn. Whoever takes the last wins."""


@nim.table
class Heap(pk.Table):
    timing = pk.Turns(steps=3)
    left: int = pk.public(6)


@pk.requires("take-one", "take at least one")
def has_taken(heap):
    return heap.timing.steps_left < 3


@nim.action("take")
class Take(pk.Action):
    def apply(self, heap, seat):
        heap.left -= 1


@nim.action("stop", has_taken)
class Stop(pk.Action):
    def apply(self, heap, seat):
        heap.timing.end_turn()


@nim.ending("last")
def last(heap, seat):
    return None if heap.left else pk.win(seat)


wager = pk.Game("wager")
"""Stay out for a draw, or bet on the die. After the roll, `call` wins only by naming the face."""


@wager.table
class Felt(pk.Table):
    timing = pk.Turns(steps=None)
    die = pk.Die("low", "low", "low", "low", "high")
    bet: str = pk.public("")
    called: str = pk.public("")
    may_call: bool = pk.public(False)


@pk.offers("word", "word", "not now")
def bets(felt):
    if felt.bet:
        return "low", "high", "edge"
    return ("out", "high", "call") if felt.may_call else ("out", "high", "low")


@wager.action("{word}", bets)
class Bet(pk.Action):
    word: Literal["out", "low", "high", "call", "edge"]

    def apply(self, felt, seat):
        if felt.bet:
            felt.called = self.word
        else:
            felt.bet = self.word
            felt.roll(felt.die, seat)


@wager.ending("settled")
def settled(felt):
    named = felt.called if felt.bet == "call" else felt.bet
    if not (named and felt.die.face):
        return None
    return pk.draw() if named == "out" else pk.win(int(named != felt.die.face))


guess = pk.Game("guess")
"""Each holds one of the cards. Seat 0 wins by naming seat 1's."""
CARDS = [pk.Card(text) for text in ("ace", "king", "king", "king", "queen")]


@guess.table
class Cards(pk.Table):
    hands = pk.Hands()
    bag = pk.Bag(CARDS)
    named: str = pk.public("")

    def box(self):
        return CARDS


@guess.action("{word}", words("ace", "king", "queen"), seen_by=pk.EVERYONE)
class Name(pk.Action):
    word: Literal["ace", "king", "queen"]

    def apply(self, cards, seat):
        cards.named = self.word


@guess.ending("named")
def named(cards):
    return pk.win(int(pk.Card(cards.named) not in cards.hands[1]))


duel = pk.Game("duel")
"""Sealed. Seat 0 may hide, for a draw. If it strikes, it wins unless the way was guessed."""


@duel.table
class Field(pk.Table):
    timing = pk.Sealed()
    ways: tuple[str, ...] = pk.public(())


@duel.action("{word}", words("hide", "left", "middle", "right"))
class Way(pk.Action):
    word: Literal["hide", "left", "middle", "right"]

    def apply(self, field, seat):
        field.ways += (self.word,)


@duel.ending("struck")
def struck(field):
    if not field.ways:
        return None
    return pk.draw() if field.ways[0] == "hide" else pk.win(int(len(set(field.ways)) == 1))


scramble = pk.Game("scramble")
"""In real time, grab a point or drop one for the other. The first to five wins."""


@scramble.table
class Floor(pk.Table):
    timing = pk.RealTime()
    points = pk.Tally()

    def scores(self):
        return list(self.points)


@scramble.action("{word}", words("drop", "grab"))
class Reach(pk.Action):
    word: Literal["drop", "grab"]

    def apply(self, floor, seat):
        floor.points[seat if self.word == "grab" else 1 - seat] += 1


@scramble.ending("five")
def five(floor):
    return pk.highest(floor.scores()) if 5 in floor.points else None


safe = pk.Game("safe")
"""Dial up to four digits in a turn. 201 opens the safe and wins, unless it was locked."""


@safe.table
class Vault(pk.Table):
    timing = pk.Turns(steps=4)
    dialed: str = pk.public("")
    shut_for: tuple[int, ...] = pk.public(())

    def start_turn(self, seat):
        self.dialed = ""


@safe.action("{word}", words("0", "1", "2", "lock"))
class Dial(pk.Action):
    word: Literal["0", "1", "2", "lock"]

    def apply(self, vault, seat):
        vault.dialed += self.word
        if self.word == "lock":
            vault.shut_for += (1 - seat,)


@safe.ending("opened")
def opened(vault, seat):
    return pk.win(seat) if vault.dialed == "201" and seat not in vault.shut_for else None


def counting(name, verdict, turns):
    """In a turn, walk for as long as you like, and then take 0 to 9 points."""
    game = pk.Game(name)

    @game.table
    class Card(pk.Table):
        timing = pk.Turns(steps=None)
        points = pk.Tally()

        def scores(self):
            return list(self.points)

    @game.action("walk")
    class Walk(pk.Action):
        def apply(self, card, seat):
            pass

    @game.action("take {count}")
    class Score(pk.Action):
        count: int = pk.among(lambda card: range(10), "count", "take 0 to 9")

        def apply(self, card, seat):
            card.points[seat] += self.count
            card.timing.end_turn()

    @game.ending("over")
    def over(card):
        return verdict(card.scores()) if card.timing.moves == turns else None

    return game


darts = counting("darts", pk.highest, turns=1000)
golf = counting("golf", lambda scores: pk.highest([-each for each in scores]), turns=60)


def tree(leads):
    """Each says a, b or c in turn. The words so far give seat 0's lead, and 9 or -9 ends it."""
    game = pk.Game("tree")

    @game.table
    class Path(pk.Table):
        said: str = pk.public("")

        def scores(self):
            return [leads.get(self.said, 0), 0]

    @game.action("{word}", words("a", "b", "c"))
    class Say(pk.Action):
        word: Literal["a", "b", "c"]

        def apply(self, path, seat):
            path.said += self.word

    @game.ending("decided")
    def decided(path):
        is_over = abs(path.scores()[0]) == 9 or len(path.said) == 3
        return pk.highest(path.scores(), tie=pk.draw) if is_over else None

    return game


class Stopwatch:
    """A clock that only the game `plod` moves, so that budgets can be tested on a busy machine."""

    now = 0.0


plod = pk.Game("plod")
"""It never ends, and each action takes a millisecond on the stopwatch."""


@plod.table
class Road(pk.Table):
    pass


@plod.action("{word}", words("left", "right"))
class Plod(pk.Action):
    word: Literal["left", "right"]

    def apply(self, road, seat):
        Stopwatch.now += 0.001


@plod.ending("never")
def never(road):
    return None
