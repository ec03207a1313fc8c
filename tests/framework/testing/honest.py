"""Games that keep their secrets, or reveal them on purpose, and must raise no alarm."""

import pyramidkit as pk
from tests.framework.testing.shedding import PYRAMIDS, Shedding, Told, game_on

HONEST = {}


def honest(**details):
    def decorate(table):
        # With no global name, a game is not tried in other processes, which saves time.
        HONEST[table.__name__] = game_on(table, **details)
        return table

    return decorate


class Revealed(Told):
    reveals = True


@honest(players=(2, 3))
class DrawsInMidGame(Shedding):
    def drawn(self, seat, pyramid):
        self.hands[seat].add(pyramid)
        self.whisper(seat, Told(seat, pk.pips(self.hands[seat])))


@honest()
class ForcesAPieceIntoView(Shedding):
    """What comes into view may be told, and may have any public effect."""

    shown = pk.Row()
    points = pk.Tally()

    def played(self, seat, pyramid):
        hand = self.next_hand(seat)
        if len(hand) > 1 and hand[0].size < pyramid.size:
            self.shown.add(hand.take(hand[0]))
            self.points[seat] += self.shown[-1].size
            self.announce(Told(seat, self.shown[-1]))


@honest()
class AnswersAQuestion(Shedding):
    def played(self, seat, pyramid):
        self.note = any(each.color is pyramid.color for each in self.next_hand(seat))
        self.announce(Revealed(seat, self.note))


@honest()
class LetsOneSeatPeek(Shedding):
    def played(self, seat, pyramid):
        self.whisper(seat, Revealed(seat, self.next_hand(seat)[0]))


@honest(players=(2, 3))
class ChoosesUnderSeal(Shedding):
    timing = pk.Sealed()
    points = pk.Tally()

    def played(self, seat, pyramid):
        self.points[seat] += pyramid.size


@honest(seen_by=pk.OWNER)
class PlaysFaceDown(Shedding):
    pile = pk.Row(seen_by=pk.NOBODY)


@honest()
class EndsByASecret(Shedding):
    """Scores and events may tell all once it is over."""

    def winner(self):
        return next((s for s in self.seats if self.pile and pk.pips(self.hands[s]) > 4), None)

    def verdict(self):
        return super().verdict() if (seat := self.winner()) is None else pk.win(seat)

    def drawn(self, seat, pyramid):
        self.hands[seat].add(pyramid)
        if self.verdict():
            self.note = tuple(pk.pips(hand) for hand in self.hands)
            self.announce(Told(seat, self.note))

    def scores(self):
        return self.note or (0, 0)


@honest()
class HasOpenLuckToo(Shedding):
    """A random dealer, a die and a draw in the open."""

    die = pk.Die()

    def setup(self, chance):
        self.note = chance.choice(self.seats)
        deck = chance.shuffled(PYRAMIDS)
        for seat in (self.note, 1 - self.note):
            self.hands[seat].add(deck.pop(), deck.pop())
        self.bag.add(*deck)

    def play(self, seat, pyramid):
        self.pile.add(self.hands[seat].take(pyramid))
        self.roll(self.die, seat)
        self.draw(self.bag, seat, Shedding.drawn, seen_by=pk.EVERYONE)


@honest()
class LeavesPiecesInTheBox(Shedding):
    def setup(self, chance):
        deck = chance.shuffled(PYRAMIDS)
        for hand in self.hands:
            hand.add(deck.pop(), deck.pop(), deck.pop())


@honest()
class MakesAHintPublic(Shedding):
    """That the deck has only one color is public, and could_hold says so."""

    deck = pk.Stack(seen_by=pk.NOBODY)

    def setup(self, chance):
        self.note = chance.choice(PYRAMIDS).color
        self.deck.add(*pk.trios(self.note))
        others = chance.shuffled(each for each in PYRAMIDS if each.color is not self.note)
        for hand in self.hands:
            hand.add(others.pop(), others.pop(), others.pop())

    def could_hold(self, zone, piece):
        return (zone is self.deck) == (piece.color is self.note)


@honest()
class DealsOneOfEachSize(Shedding):
    """The rules count on something that could_hold cannot say, so imagine sees to it."""

    def setup(self, chance):
        self.bag.add(*PYRAMIDS)
        for hand in self.hands:
            self.deal(hand, pk.SIZES, chance)

    def deal(self, hand, sizes, chance):
        for size in sizes:
            hand.add(self.bag.take(chance.choice([p for p in self.bag if p.size == size])))

    def sizes_left(self, seat):
        return [size for size in pk.SIZES if size not in [p.size for p in list(self.pile)[seat::2]]]

    def rearrange_unseen(self, zones, chance):
        hands = [hand for hand in self.hands if hand in zones]
        for hand in hands:
            self.bag.add(*hand.take_all())
        for hand in hands:
            self.deal(hand, self.sizes_left(hand.owner), chance)

    def play(self, seat, pyramid):
        assert pyramid.size in self.sizes_left(seat)
        self.pile.add(self.hands[seat].take(pyramid))


class Limited(pk.Options):
    time_limit: int = pk.option(600, "The most seconds.")


@honest(options=Limited)
class CoolsDown(Shedding):
    """At times nobody may act, until a second has passed."""

    timing = pk.RealTime()
    last = pk.public(-1.0)

    def allows(self, seat, pyramid):
        return self.time >= self.last + 1

    def played(self, seat, pyramid):
        self.last = self.time


HONEST["CoolsDown"].ends(pk.TimeLimit())


@honest()
class RacesInRealTime(Shedding):
    timing = pk.RealTime()
