"""Who knows each piece: showing, covers, moving and forgetting."""

from pathlib import Path

import pytest

import pyramidkit as pk
from pyramidkit.cards import Deck
from pyramidkit.testing import Scenario, check
from tests.framework.small import game_of

SHELLS = Path(__file__).parents[2] / "docs" / "examples" / "shells.py"
A, B, C, D, E, F = CARDS = [pk.Card(text) for text in "ABCDEF"]


class Cards(pk.Table):
    deck = Deck()
    hands = pk.Hands()
    pile = pk.Stack()
    memory = pk.Memory()

    def box(self):
        return CARDS

    def setup(self, chance):
        self.deck.add(*CARDS)
        self.deal(self.deck, *self.hands)  # F and E; D is then on top


def cards(table=Cards):
    def lowest(table, seat):
        return table.hands[seat].take(table.hands[seat][0])

    return game_of(
        table,
        peek=lambda table, seat: table.show(table.deck.at(-1), to=seat),
        boast=lambda table, seat: table.show(table.hands[seat]),
        draw=lambda table, seat: table.deal(table.deck, table.hands[seat], refill=table.pile),
        bury=lambda table, seat: table.deck.put_under(lowest(table, seat)),
        play=lambda table, seat: table.pile.add(lowest(table, seat)),
        lift=lambda table, seat: table.hands[seat].add(table.pile.pop()),
        mix=lambda table, seat: table.shuffle(table.deck),
    )


def seen(scenario, reader):
    table = scenario.match.view(reader).to_dict()["table"]
    return " ".join("".join(each) for each in (table["deck"], *table["hands"]))


@pytest.mark.parametrize(
    ("actions", "by_0", "by_1", "by_spectator"),
    [
        ("", "???? F ?", "???? ? E", "???? ? ?"),
        ("peek", "???D F ?", "???? ? E", "???? ? ?"),
        ("peek draw", "??? F D?", "??? ? DE", "??? ? ??"),
        ("peek draw wait bury", "???? F ?", "D??? ? E", "???? ? ?"),
        ("peek draw wait play", "??? F ?", "??? ? E", "??? ? ?"),
        ("wait draw wait boast wait play", "??? F E", "??? ? E", "??? ? E"),
        ("bury draw", "F???  ??", "????  DE", "????  ??"),
        ("bury mix", "?????  ?", "?????  E", "?????  ?"),
        ("play lift", "????  F?", "????  EF", "????  F?"),
    ],
)
def test_a_piece_is_known_to_those_who_could_follow_it(actions, by_0, by_1, by_spectator):
    scenario = Scenario(cards()).play(*actions.split())
    assert [seen(scenario, reader) for reader in (0, 1, None)] == [by_0, by_1, by_spectator]
    loaded = pk.load_match(scenario.match.to_record(), scenario.match.game)
    assert loaded.view(0).to_dict() == scenario.match.view(0).to_dict()


def test_only_the_seat_that_peeks_is_told_and_it_cannot_undo():
    scenario = Scenario(cards()).play("peek")
    assert scenario.events(0) == ["seat 0: peek", "seat 0 sees D in the deck"]
    assert scenario.events(1) == ["seat 0: peek"]
    with pytest.raises(pk.IllegalAction, match="revealed a secret"):
        scenario.match.undo()


def test_what_happens_in_a_copy_teaches_the_original_nothing():
    scenario = Scenario(cards())
    scenario.match.copy().play(0, "peek")
    assert seen(scenario, 0) == "???? F ?"


def test_knowing_one_of_two_alike_says_nothing_of_the_other():
    class Twins(Cards):
        def box(self):
            return [A, A, B, B]

        def setup(self, chance):
            self.hands[1].add(A)
            self.pile.add(A)
            self.deck.add(B, B)

    scenario = Scenario(cards(Twins)).play("wait", "lift")
    assert seen(scenario, 0) == "??  A?"
    assert seen(scenario.play("wait", "play"), 0) == "??  ?"


def test_nothing_is_followed_through_an_action_that_is_wholly_secret():
    game = cards()

    @game.action("fiddle", seen_by=pk.OWNER)
    class Fiddle(pk.Action):
        def apply(self, table, seat):
            table.deck.put_under(table.deck.pop())

    assert seen(Scenario(game).play("peek", "fiddle"), 0) == "???? F ?"


def test_nobody_follows_the_setup_even_from_an_open_bank():
    class FromBank(Cards):
        bank = pk.Bank(CARDS)

        def setup(self, chance):
            self.deck.add(*map(self.bank.take, chance.shuffled(CARDS)))

    assert seen(Scenario(cards(FromBank)), 0) == "??????  "


def test_an_empty_deck_is_made_anew_from_the_discards():
    scenario = Scenario(cards()).play(*["draw"] * 4, "play", "play", "play", "draw")
    assert scenario.events()[-2:] == ["seat 1: draw", "the deck is shuffled"]
    assert scenario.match.to_record()["steps"][-1] == {"chance": "shuffled"}
    table = scenario.table
    assert (len(table.pile), len(table.deck), len(table.hands[1])) == (0, 2, 3)
    assert seen(scenario, 0) == "?? F ???"


def test_two_deals_in_one_step_both_wait_for_the_shuffle():
    def both(table, seat):
        table.pile.add(*table.deck.take_all())
        for hand in table.hands:
            table.deal(table.deck, hand, count=3, refill=table.pile)

    table = Scenario(game_of(Cards, both=both)).play("both").table
    assert [len(zone) for zone in (table.deck, *table.hands)] == [0, 4, 2]


def test_what_follows_a_deal_waits_for_its_shuffle():
    def draw_five(table, seat):
        table.pile.add(*table.hands[1].take_all())
        table.deal(table.deck, table.hands[0], count=5, refill=table.pile, then=play_all)

    def play_all(table):
        table.pile.add(*table.hands[0].take_all())

    assert len(Scenario(game_of(Cards, five=draw_five)).play("five").table.pile) == 6


def test_a_shuffle_gives_each_order_by_the_seed():
    orders = {tuple(Scenario(cards(), seed=n).play("mix").table.deck) for n in range(300)}
    assert len(orders) == 24


def test_a_bot_always_names_the_shell_that_it_has_peeked_under():
    game = pk.load_game(SHELLS)
    for seed in range(20):
        scenario = Scenario(game, seed=seed)
        shells = scenario.table.shells
        (red,) = (at for at in shells if shells.stack(at)[0].color is pk.RED)
        view = scenario.play(f"peek {red}", "peek a1").match.view(0)
        assert str(pk.new_bot("default", seed, iterations=60).choose(view)) == f"lift {red}"


def test_a_cover_hides_and_people_must_remember_for_themselves():
    scenario = Scenario(pk.load_game(SHELLS), position={"shells": {"a1": "R1 K3", "b1": "B1 K3"}})
    view = scenario.play("peek a1").match.view(0)
    assert view.to_dict()["table"]["shells"] == {"a1": ["R1", "K3"], "b1": ["?", "K3"]}
    assert [figure.text for figure in view.scene().areas[0].spots[0].stack] == ["?", "K3"]
    assert scenario.events(0)[-1] == "seat 0 sees small red on a1"
    assert scenario.play("mix").match.view(0).to_dict()["table"]["shells"]["a1"] == ["?", "K3"]


@pytest.mark.parametrize(
    ("stack", "shown"),
    [
        ("R1 G2 W3", "? ? W3"),
        ("R1 L3", "R1 L3"),
        ("R3 K3", "R3 K3"),
        ("R1 G2 K2", "R1 G2 K2"),
        ("R2 G1 K2 B1", "R2 ? K2 B1"),
    ],
)
def test_an_opaque_pyramid_hides_only_what_fits_inside(stack, shown):
    covered = pk.Stack(map(pk.Pyramid.parse, stack.split()), covers=True)
    assert " ".join(map(str, covered.seen_from(None))) == shown


def test_showing_without_a_memory_says_what_to_declare():
    class Forgetful(pk.Table):
        deck = Deck(CARDS)

        def box(self):
            return CARDS

    game = game_of(Forgetful, peek=lambda table, seat: table.show(table.deck, to=seat))
    with pytest.raises(pk.PluginError, match=r"test_memory.py:\d+: .*pk.Memory\(\)"):
        pk.new_match(game).play(0, "peek")


def test_a_peek_into_a_zone_that_hides_by_itself_cannot_be_undone():
    class Dark(pk.Grid):
        lit = False

        def seen_from(self, seat):
            twin = self.copy()
            if not self.lit:
                twin.exchange(lambda piece: piece.back())
            return twin

    class Table(pk.Table):
        board = Dark(1, 1)

        def box(self):
            return [A]

        def setup(self, chance):
            self.board.put("a1", A)

    game = game_of(Table, peek=lambda table, seat: setattr(table.board, "lit", True))
    match = Scenario(game).play("peek").match
    assert game.has_secrets
    with pytest.raises(pk.IllegalAction, match="revealed a secret"):
        match.undo()


def test_memory_leaks_nothing():
    class Shuffled(Cards):
        def setup(self, chance):
            self.deck.add(*chance.shuffled(CARDS))
            self.deal(self.deck, *self.hands, count=2)

    def trade(table, seat):
        table.deck.put_under(table.hands[seat].take(table.hands[seat][0]))
        table.deal(table.deck, table.hands[seat])

    game = game_of(
        Shuffled,
        trade=trade,
        peek=lambda table, seat: table.show(table.deck.at(-1), to=seat),
        mix=lambda table, seat: table.shuffle(table.deck),
    )
    assert {"secrets", "imagine"} <= set(check(game, matches=4).passed)
