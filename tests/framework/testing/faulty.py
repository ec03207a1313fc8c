"""Games with one fault each, and what the kit has to say about it."""

import copy
import itertools
from typing import Annotated

import pyramidkit as pk
from pyramidkit import Pyramid
from pyramidkit.scene import Area, Figure, Spot
from tests.framework.testing.shedding import PYRAMIDS, Shedding, Told, game_on

FAULTY = {}


def faulty(code, words, **details):
    def decorate(table):
        game = game_on(table, **details)
        FAULTY[table.__name__] = game, code, words
        return game

    return decorate


class Gadget(pk.Component):
    value = 0

    def data(self):
        return self.value

    def describe(self):
        return "a gadget"


# Matches end.


@faulty("ends", "goes on after 100000 steps")
class NeverEnds(Shedding):
    def play(self, seat, pyramid):
        pass


@faulty("actions", "is to act but has no legal action")
class RunsOutOfActions(Shedding):
    def verdict(self):
        return None


@faulty("actions", "nobody may act")
class StallsInRealTime(Shedding):
    timing = pk.RealTime()

    def verdict(self):
        return None


# Listed actions, and only those, are accepted.


@faulty("actions", "is listed twice")
class ListsTwice(Shedding):
    def playable(self, seat):
        return [*self.hands[seat], *self.hands[seat]]


class Fickle(list):
    def __contains__(self, pyramid):
        return pyramid.color is not pk.BLUE and super().__contains__(pyramid)


@faulty("actions", "is listed, but refused")
class RefusesWhatItLists(Shedding):
    def playable(self, seat):
        return Fickle(self.hands[seat])


@faulty("actions", "is legal, but the game shedding failed at faulty.py")
class CrashesLate(Shedding):
    def played(self, seat, pyramid):
        if len(self.pile) > 3 and pyramid is Pyramid(pk.BLUE, 3):
            raise KeyError(pyramid)


class Generous(list):
    def __contains__(self, pyramid):
        return True


@faulty("refusals", "is accepted, but not listed")
class AcceptsWhatItDoesNotList(Shedding):
    def playable(self, seat):
        return Generous(self.hands[seat])


@faulty("refusals", "should be refused, but")
class CrashesOnBadAction(Shedding):
    def allows(self, seat, pyramid):
        return list(self.hands[seat]).index(pyramid) >= 0


@faulty("refusals", "was refused, but changed the match")
class RefusalLeavesMark(Shedding):
    def allows(self, seat, pyramid):
        if pyramid not in self.hands[seat]:
            self.note = "tried"
        return True


@faulty("actions", "listing the legal actions changed the match")
class ListingLeavesMark(Shedding):
    def playable(self, seat):
        self.note = (self.note or 0) + 1
        return self.hands[seat]


# Pieces are conserved.


@faulty("pieces", "vanished")
class LosesPiece(Shedding):
    def drawn(self, seat, pyramid):
        if len(self.pile) != 4:
            self.hands[seat].add(pyramid)


@faulty("pieces", "K1 appeared from nowhere")
class MakesPiece(Shedding):
    def played(self, seat, pyramid):
        if len(self.pile) == 3:
            self.pile.add(Pyramid(pk.BLACK, 1))


# Notation, actions and records round-trip.


class Spelled(pk.Word):
    def read(self, text):
        return Pyramid.parse(text)


class Dashed(Spelled):
    """Two spaces, of which a reader keeps one."""

    pattern = r"\w  \d"

    def write(self, pyramid):
        return f"{pyramid.color.letter}  {pyramid.size}"


@faulty("notation", "which is refused", field=Annotated[Pyramid, Dashed()])
class WritesWhatItCannotRead(Shedding):
    pass


class Narrow(Spelled):
    def values(self, table):
        return PYRAMIDS[:-1]


@faulty("notation", "outside the field's range", field=Annotated[Pyramid, Narrow()])
class HasWrongRange(Shedding):
    pass


MATCHES = itertools.count()


@faulty("records", "the record replays to another match")
class CountsMatchesOutside(Shedding):
    def setup(self, chance):
        super().setup(chance)
        self.note = next(MATCHES)


@faulty("state", "table.note cannot be saved or shown")
class KeepsAnObject(Shedding):
    def played(self, seat, pyramid):
        if len(self.pile) == 2:
            self.note = object()


@faulty("state", "table.note cannot be copied")
class KeepsAList(Shedding):
    def setup(self, chance):
        super().setup(chance)
        self.note = []


@faulty("state", "table.gadget cannot be saved or shown")
class KeepsNotANumber(Shedding):
    gadget = Gadget()

    def played(self, seat, pyramid):
        self.gadget.value = float("nan")


@faulty("state", "table.board holds 'X', which is not a pk.Piece")
class PlaysAText(Shedding):
    board = pk.Grid(1, 1)

    def setup(self, chance):
        super().setup(chance)
        self.board.put("a1", "X")


@faulty("state", "table.pile has been replaced")
class ReplacesAZone(Shedding):
    def played(self, seat, pyramid):
        self.pile = tuple(self.pile)


@faulty("state", "a whole number for each seat")
class ScoresOneSeat(Shedding):
    def scores(self):
        return [0]


@faulty("state", "the setup of shedding failed at faulty.py", players=(2, 3, 4))
class CannotSeatFour(Shedding):
    def setup(self, chance):
        super().setup(chance)
        self.note = "abcd"[len(self.seats)]


# Copies are independent, and play is the same in another process.


class Shared(Gadget):
    def prepare(self, players):
        self.value = []

    def copy(self):
        return copy.copy(self)


@faulty("copies", "changed the original")
class SharesAList(Shedding):
    gadget = Shared()

    def played(self, seat, pyramid):
        self.gadget.value.append(pyramid)


PLAYS = itertools.count()


@faulty("copies", "two copies went different ways")
class CountsPlaysOutside(Shedding):
    def played(self, seat, pyramid):
        self.note = next(PLAYS)


@faulty("processes", "another process gets something else (legal.seat")
class ListsInSetOrder(Shedding):
    def playable(self, seat):
        return [Pyramid.parse(text) for text in {str(each) for each in self.hands[seat]}]


# Every scene draws.


class Blotted(Gadget):
    def draw(self):
        yield Area(self.name, self.label, "row", (Spot(label=str(1 // (3 - self.value))),))


@faulty("scenes", "ZeroDivisionError")
class CannotDrawLater(Shedding):
    gadget = Blotted()

    def played(self, seat, pyramid):
        self.gadget.value = min(3, len(self.pile))


class Starry(Gadget):
    def draw(self):
        yield Area(self.name, self.label, "row", (Spot((Figure("star", "a star"),)),))


@faulty("scenes", "does not survive JSON: scene.areas")
class DrawsUnknownShape(Shedding):
    gadget = Starry()


class Unwritable(pk.Event):
    wording = "{what}"
    what: object


@faulty("scenes", "cannot be written as JSON")
class TellsAnObject(Shedding):
    def played(self, seat, pyramid):
        self.whisper(seat, Unwritable(range(3)))


# A seat can imagine what it cannot see.


@faulty("imagine", "box() lacks B3")
class BoxLacksAPiece(Shedding):
    def box(self):
        return PYRAMIDS[:-1]


@faulty("imagine", "box() has K1 K2 K3, which no match has")
class BoxHasExtras(Shedding):
    def box(self):
        return PYRAMIDS + pk.trios(pk.BLACK)


@faulty("imagine", "could_hold() says that it cannot")
class RulesOutTheTruth(Shedding):
    def could_hold(self, zone, piece):
        return zone is self.bag or len(self.pile) < 2 or piece.size > 1


@faulty("imagine", "say so in could_hold()")
class ImaginesTheImpossible(Shedding):
    """Each seat is dealt a color of its own and counts on it, but could_hold does not say so."""

    def setup(self, chance):
        for hand, color in zip(self.hands, (pk.RED, pk.YELLOW), strict=True):
            hand.add(*pk.trios(color))
        self.bag.add(*pk.trios(pk.GREEN, pk.BLUE))

    def play(self, seat, pyramid):
        assert pyramid.color is (pk.RED, pk.YELLOW)[seat]
        self.pile.add(self.hands[seat].take(pyramid))


@faulty("imagine", "imagine() moves pieces that")
class ImaginesAwayWhatIsSeen(Shedding):
    def rearrange_unseen(self, zones, chance):
        self.bag.add(*self.pile.take_all())


class SeeThrough(pk.Bag):
    def exchange(self, swap):
        pass


@faulty("imagine", "exchange() must replace every piece")
class BagHidesNothing(Shedding):
    bag = SeeThrough()


# No secret leaks.


@faulty("secrets", "it receives history")
class LeaksOnlyThroughAnEvent(Shedding):
    def drawn(self, seat, pyramid):
        self.hands[seat].add(pyramid)
        self.announce(Told(seat, pyramid))


@faulty("secrets", "it receives history")
class LeaksThroughARareEvent(Shedding):
    def played(self, seat, pyramid):
        if len(self.pile) == 4 and pyramid.size == 3:
            self.announce(Told(seat, pk.pips(self.next_hand(seat))))


@faulty("secrets", "it receives history")
class WhispersToTheWrongSeat(Shedding):
    def played(self, seat, pyramid):
        self.whisper(1 - seat, Told(seat, tuple(self.hands[seat])))


class Quiet(pk.Event):
    wording = "{seat} is dealt in"
    seat: int
    hand: tuple


@faulty("secrets", "fields.hand")
class LeaksTheDealInAnUnwordedField(Shedding):
    def setup(self, chance):
        super().setup(chance)
        self.announce(Quiet(1, tuple(self.hands[1])))


@faulty("secrets", "view.table.note")
class LeaksTheDealInAPublicValue(Shedding):
    def setup(self, chance):
        super().setup(chance)
        self.note = pk.pips(self.hands[1])


@faulty("secrets", "view.table.note")
class LeaksADrawInAPublicValue(Shedding):
    def drawn(self, seat, pyramid):
        self.hands[seat].add(pyramid)
        self.note = pyramid.size


class Dealing(Shedding):
    """Draws from a large shuffled deck, and not from the bag."""

    deck = pk.Stack(seen_by=pk.NOBODY)

    def box(self):
        return pk.trios(*pk.Color)

    def setup(self, chance):
        self.deck.add(*chance.shuffled(self.box()))
        for hand in self.hands:
            hand.add(self.deck.pop(), self.deck.pop())

    def played(self, seat, pyramid):
        self.hands[seat].add(self.deck.pop())


@faulty("secrets", "view.table.note")
class LeaksOneCardOfALargeDeal(Dealing):
    def setup(self, chance):
        super().setup(chance)
        self.note = self.deck.top


@faulty("secrets", "it receives history")
class LeaksTheNextCardOfADeck(Dealing):
    def played(self, seat, pyramid):
        super().played(seat, pyramid)
        self.whisper(seat, Told(seat, self.deck.top.size))


@faulty("secrets", "depends on what it cannot see")
class LeaksThroughLegalActions(Shedding):
    def allows(self, seat, pyramid):
        return pyramid is self.hands[seat][0] or pk.pips(self.next_hand(seat)) > 3


@faulty("secrets", "it receives refusal")
class LeaksThroughARefusal(Shedding):
    def allows(self, seat, pyramid):
        return pyramid not in self.next_hand(seat)


@faulty("secrets", "view.scores")
class LeaksThroughScores(Shedding):
    def scores(self):
        return [pk.pips(hand) for hand in self.hands]


@faulty("secrets", "view.active_seats")
class LeaksThroughWhoMayAct(Shedding):
    timing = pk.RealTime()

    def allows(self, seat, pyramid):
        return seat == 0 or pyramid.size == 3


class Remembering(pk.Hand):
    newest = None

    def add(self, *pieces):
        super().add(*pieces)
        self.newest = pieces[-1] if pieces else self.newest


class Captioned(Remembering):
    def draw(self):
        yield self.area([], label=f"hand, with {self.newest}")


@faulty("secrets", "it receives scene")
class LeaksThroughAPicture(Shedding):
    hands = pk.PerSeat(Captioned())


@faulty("secrets", "view.table.hands._each")
class LeaksToBotsAndImaginedMatches(Shedding):
    hands = pk.PerSeat(Remembering())


class Blabbing(pk.Sealed):
    def seen_from(self, seat):
        return self.copy()


@faulty("secrets", "view.table.timing.choices")
class LeaksASealedChoice(Shedding):
    timing = Blabbing()


@faulty("secrets", "it receives history", seen_by=pk.OWNER)
class LeaksASecretAction(Shedding):
    pile = pk.Row(seen_by=pk.NOBODY)

    def played(self, seat, pyramid):
        self.announce(Told(seat, pyramid.size))


class Secretive(pk.Options):
    trap: bool = pk.option(False, "Whether there is a trap.", secret=True)


@faulty("secrets", "view.scores", options=Secretive)
class LeaksASecretOption(Shedding):
    def scores(self):
        return [int(self.options.trap), 0]


# The rules text agrees with the game.


@faulty("rules", "lacks the rule own-pyramid", rules="Play. {#allowed} Six end it. {#six-played}")
class LacksARule(Shedding):
    pass


@faulty("rules", "but it is refused by own-pyramid", rules="```example\nrefuse: play K1 by no\n```")
class HasAWrongExample(Shedding):
    pass
