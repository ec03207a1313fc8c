from collections import Counter
from itertools import combinations

import pytest

import pyramidkit as pk
from pyramidkit.testing import Scenario
from pyramidkit_zark_city.cards import NUMBERS, PACK, SETS
from tests.benchmarks.opponents import named, results

EXAMPLE = {"0,0": "7H R1", "1,0": "8H R2 B1", "1,1": "9H B2", "2,0": "4C B3"}


def turn(board=EXAMPLE, hand="5S AD JC KS", *, deck=None, **options):
    """Seat 0's turn, with no free card. A deck of so many cards leaves the rest as discards."""

    def arrange(city):
        city.timing.begin("play")
        while deck is not None and len(city.deck) > deck:
            city.discards.add(city.deck.pop())

    position, options = {"board": board, "hands.0": hand}, {"first_edition": True} | options
    return Scenario("zark-city", position=position, arrange=arrange, **options)


def bidding(*hands, **options):
    position = {f"hands.{seat}": hand for seat, hand in enumerate(hands)}
    return Scenario("zark-city", players=len(hands), position=position, **options)


def legal(scenario, verb):
    return sorted(text.partition(" ")[2] for text in scenario.legal() if text.startswith(verb))


def stacks(scenario):
    board = scenario.table.board
    return {cell: " ".join(map(str, board.stack(cell))) for cell in board}


def test_the_28_actions_of_the_example():
    match = turn()
    counts = {"draw": 1, "grow": 2, "spawn": 2, "move": 4, "build": 4, "fly": 4, "attack": 11}
    assert Counter(text.split()[0] for text in match.legal()) == counts
    assert legal(match, "build") == ["5S -1,0", "5S 0,-1", "5S 0,1", "5S 1,-1"]
    assert legal(match, "fly") == ["AD 0,0 1,-1", "AD 1,0 -1,0", "AD 1,0 0,-1", "AD 1,0 0,1"]
    targets = Counter(text.split()[1] for text in legal(match, "attack"))
    assert targets == {"B1": 4, "B2": 3, "B3": 4}
    assert [turn().play(action).outcome for action in match.legal()] == [None] * 28


@pytest.mark.parametrize(("replacement", "wins"), [("small", True), ("nothing", False)])
def test_an_attack_wins_if_it_takes_the_card(replacement, wins):
    match = turn(EXAMPLE | {"1,0": "8H R2"}).play(f"attack 1,1 B2 KS ={replacement}")
    assert (match.outcome and match.outcome.winners) == ((0,) if wins else None)


def test_the_winning_sets_and_the_hands_with_no_number():
    assert len(set(map(frozenset, SETS))) == 64
    assert Counter(len({card.suit for card in three}) for three in SETS) == {3: 36, 1: 28}
    lacking = [NUMBERS.keys().isdisjoint(hand) for hand in combinations(PACK, 3)]
    assert (sum(lacking), len(lacking)) == (816, 24804)


@pytest.mark.parametrize(
    ("cards", "last", "wins"),
    [
        ("7H 9H 8H", "2,0", True),
        ("7H 7S 7D", "1,1", True),
        ("7H 7S 7D", "2,1", False),
        ("7H 8H 9S", "2,0", False),
        ("9H 10H 2H", "2,0", False),
    ],
)
def test_what_makes_a_block(cards, last, wins):
    board = {at: f"{card} R1" for at, card in zip(("0,0", "1,0", last), cards.split(), strict=True)}
    assert (turn(board).play("draw").outcome is not None) == wins


@pytest.mark.parametrize(("third", "winners"), [("5D", (0,)), ("6D", (1,))])
def test_leaving_a_card_can_hand_over_the_win_but_the_mover_comes_first(third, winners):
    blue = {"0,0": "7H B1 R1", "1,0": "8H B1", "2,0": "9H B1"}
    red = {"0,1": third, "1,1": "5H R1", "2,1": "5C R1"}
    assert turn(blue | red, "KS").play("move 0,0 R1 0,1").outcome.winners == winners


@pytest.mark.parametrize(
    ("target", "payments"),
    [
        ("B1", {"J": 0, "Q": 1, "K": 2}),
        ("B2", {"JJ": 0, "Q": 0, "K": 1}),
        ("B3", {"JJJ": 0, "JQ": 0, "K": 0, "QQ": 1}),
    ],
)
def test_the_payments_and_what_they_draw(target, payments):
    start = turn({"0,0": f"7H R1 {target}"}, "JS JOKER JOKER QS QH KS KH").match
    found = {}
    for attack in (each for each in start.legal_actions(0) if str(each).startswith("attack")):
        (match := start.copy()).play(0, attack)
        ranks = "".join(sorted(card.rank[0] for card in attack.cards))
        found[ranks] = len(match.table.hands[0]) - 7 + len(attack.cards)
    assert found == payments


def test_the_bid_is_sealed_and_the_lowest_seat_wins_a_tie():
    match = bidding("7H 2C KS", "9D AD JC", "9S 3H QH")
    assert match.refusal("0: bid KS") == "number-card"
    match.play("2: bid 9S", "0: bid 7H")
    assert match.events(1) == ["seat 2 chooses in secret", "seat 0 chooses in secret"]
    match.play("1: bid 9D")
    assert (match.match.active_seats, len(match.legal())) == ((2,), 4)
    match.play("lay 1,0", "lay 1,1")
    assert stacks(match) == {"0,0": "9D B1", "1,0": "9S G1", "1,1": "7H R1"}
    assert (match.match.active_seats, list(map(len, match.table.hands))) == ((1,), [2, 3, 2])


def test_a_hand_with_no_number_is_shown_and_everyone_draws():
    match = Scenario("zark-city", seed=18)
    assert match.events(0) == [
        "everyone sees ace of spades, king of hearts and joker in seat 1's hand"
    ]
    assert list(map(len, match.table.hands)) == [4, 4]


def test_the_first_edition_has_no_free_card():
    match = bidding("7H 2C KS", "9D AD JC", first_edition=True).play("bid 7H", "bid 9D", "lay 1,0")
    assert list(map(len, match.table.hands)) == [2, 2]


@pytest.mark.parametrize("deck", [None, 1, 0])
def test_the_hand_limit_comes_after_the_draw_and_any_shuffle(deck):
    match = turn(hand="2S 3S 4S 5S 6S", deck=deck).play("draw")
    assert (match.match.active_seats, len(match.legal())) == ((0,), 28)  # 2 of 8
    assert match.refusal("discard 2S") == "hand-limit"
    match.play("discard 3S 2S")
    assert (match.match.active_seats, len(match.table.hands[0])) == ((1,), 6)


def test_the_hand_limit_is_an_option():
    assert turn(hand_limit=3).play("spawn 0,0").legal() == [
        f"discard {card}" for card in ("5S", "KS", "AD", "JC")
    ]


def test_one_may_draw_when_nothing_is_left():
    match = turn(deck=0)
    match.table.discards.take_all()
    assert len(match.play("draw").table.hands[0]) == 4
    assert match.match.active_seats == (1,)


def test_hatching():
    match = turn({"0,0": "7H B1", "1,0": "8H"})
    assert Counter(text.split()[0] for text in match.legal()) == {"draw": 1, "hatch": 6}
    assert stacks(match.play("hatch 5S 2,0"))["2,0"] == "5S R1"


def test_a_flight_carries_everyone_and_may_not_split_the_city():
    assert stacks(turn().play("fly AD 1,0 0,1"))["0,1"] == "8H R2 B1"
    line = turn({"0,0": "7H R1", "1,0": "8H R1", "2,0": "4C B1"})
    assert line.refusal("fly AD 1,0 0,1") == "one-city"


@pytest.mark.parametrize(
    ("action", "rule"),
    [
        ("spawn 1,1", "occupy"),
        ("move 1,0 B1 0,0", "occupy"),
        ("move 0,0 R1 1,1", "adjacent"),
        ("move 0,0 R1 0,1", "adjacent"),
        ("build 6S 0,1", "own-card"),
        ("build KS 0,1", "number-card"),
        ("build 5S 3,0", "build"),
        ("hatch 5S 3,0", "hatch"),
        ("fly KS 1,0 0,1", "fly"),
        ("fly AD 0,0 0,1", "fly"),
        ("attack 1,0 R2 KS =nothing", "attack"),
        ("attack 1,1 B2 JC =nothing", "payment"),
        ("attack 2,0 B3 JC KS =nothing", "payment"),
        ("attack 1,0 B1 AD =nothing", "payment"),
        ("attack 1,0 B1 KS =medium", "replace"),
    ],
)
def test_each_refusal_names_its_rule(action, rule):
    assert turn().refusal(action) == rule


def test_a_new_pyramid_must_be_in_the_supply():
    match = turn({"0,0": "7H R1 R1 R1 R2 R2 R2 R3 B1"})
    refused = ("spawn 0,0", "grow 0,0 R1", "grow 0,0 R3", "attack 0,0 B1 JC =small", "grow 0,0 R2")
    assert list(map(match.refusal, refused)) == ["supply", "supply", "supply", "replace", None]


@pytest.mark.parametrize("leaver", range(3))
@pytest.mark.parametrize("steps", range(6))
def test_play_goes_on_after_a_player_leaves(steps, leaver):
    match = bidding("7H 2C KS", "9D AD JC", "9S 3H QH")
    for _ in range(steps):
        match.play(match.legal()[0])
    match.leave(leaver)
    while match.table.timing.phase != "play":
        match.play(match.legal()[0])
    assert [len(match.table.occupied(seat)) for seat in range(3)] == [s != leaver for s in range(3)]
    assert not match.table.hands[leaver]
    assert match.legal()[0] == "draw"


def test_no_card_or_pyramid_is_lost():
    match, bot = pk.new_match("zark-city", 3, 1, {"move_limit": 80}), pk.new_bot("random", 1)
    while match.outcome is None:
        match.play(seat := match.active_seats[0], bot.choose(match.view(seat)))
        assert Counter(match.table.pieces()) == Counter(PACK + [*pk.trios(*match.table.colors)] * 3)
    assert len(PACK) == 54


def test_what_a_pointer_picks():
    choices = turn().match.view(0).scene().choices
    picks = {choice.text: choice.picks for choice in choices}
    assert picks["build 5S 0,1"] == ("5S", "0,1")
    assert picks["move 1,0 R2 1,1"] == ("1,0", "medium red", "1,1")
    assert picks["attack 1,1 B2 KS =small"] == ("1,1", "medium blue", "KS", "small")
    paths = set(picks.values())
    assert len(paths) == 28
    assert not any(path[:length] in paths for path in paths for length in range(len(path)))


def test_the_bot_takes_a_win():
    view = turn(EXAMPLE | {"1,0": "8H R2"}).match.view(0)
    assert str(pk.new_bot(seed=1).choose(view)).startswith("attack 1,1 B2 KS")


def test_the_bot_stops_a_win():
    board = {"0,0": "7H B1", "1,0": "8H B1 B1", "2,0": "9H", "0,1": "2C R1"}
    assert str(pk.new_bot(seed=1).choose(turn(board, "3C 4C").match.view(0))) == "move 0,1 R1 0,0"


def test_the_bot_beats_random_play():
    assert results("zark-city", named("default", iterations=50), named("random"), 4)["win"] == 4


@pytest.mark.parametrize("first_edition", [False, True])
def test_the_bot_finishes_against_itself(first_edition):
    bot = named("default", iterations=200)
    assert (
        results("zark-city", bot, bot, 1, move_limit=150, first_edition=first_edition)["draw"] == 0
    )
