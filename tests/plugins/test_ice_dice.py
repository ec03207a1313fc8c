from collections import Counter
from fractions import Fraction
from math import prod

import pytest

import pyramidkit as pk
from pyramidkit.testing import Scenario
from tests.benchmarks.opponents import named, results

COLORS, SIZES = "RYGCP", ("S", "M", "L", "SM", "SL", "ML")
ROLLS = [f"{color}/{size}" for color in COLORS + "*" for size in SIZES]


def shop(*vaults, rolls, **options):
    position = {f"vaults.{seat}": vault for seat, vault in enumerate(vaults)}
    return Scenario(
        "ice-dice", players=max(2, len(vaults)), position=position, rolls=rolls, **options
    )


def with_colors(count, *then, **options):
    """Seat 0 has put so many smalls on the counter, and the next rolls are given."""
    match = shop(rolls=[*(f"{color}/S" for color in COLORS[:count]), *then], **options)
    for number, color in enumerate(COLORS[:count]):
        match.play(*["roll"][:number], f"take {color}1")
    return match


def held(zone):
    return " ".join(map(str, zone))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_bank_has_a_trio_of_each_color_for_each_player(players):
    bank = Counter(map(str, pk.new_match("ice-dice", players).table.bank))
    assert bank == {f"{color}{size}": players for color in COLORS for size in "123"}


def test_the_36_first_rolls_offer_90_choices():
    counts = Counter(len(shop(rolls=[roll]).legal()) for roll in ROLLS)
    assert counts == {1: 15, 2: 15, 5: 3, 10: 3}


@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_the_choices_with_some_colors_on_the_counter(count):
    rolls = ["P/L", "P/SM", "*/L", "*/SM"]
    choices = [len(with_colors(count, roll).play("roll").legal()) for roll in rolls]
    assert choices == [1, 2, 5 - count, 2 * (5 - count)]


def test_the_odds_of_a_bust_and_of_five_colors():
    def busts(count):
        return sum(not with_colors(count, roll).play("roll").table.counter for roll in ROLLS)

    risks = [Fraction(busts(count), 36) for count in (1, 2, 3, 4)]
    assert risks == [Fraction(count, 6) for count in (1, 2, 3, 4)]
    assert prod(1 - risk for risk in risks) == Fraction(5, 54)


def test_a_stolen_pyramid_goes_to_the_bank_in_a_bust():
    match = shop("", "G1 G1 G2", rolls=["G/SM", "G/L"])
    assert sorted(match.legal()) == ["steal G1 from seat1", "take G2"]
    match.play("steal G1 from seat1", "roll")
    assert held(match.table.bank).count("G1") == 1
    assert [held(vault) for vault in match.table.vaults] == ["", "G1 G2"]
    assert "seat 0 busts; the counter goes back to the bank" in match.events()
    assert match.match.active_seats == (1,)


def test_the_thief_chooses_the_victim_with_one_tap():
    match = shop("", "G1 G1", "G1", rolls=["G/S"])
    assert match.legal() == ["steal G1 from seat1", "steal G1 from seat2"]
    one, other = (choice.picks for choice in match.match.view(0).scene().choices)
    assert (len(one), len(other), one == other) == (1, 1, False)


def test_what_is_all_in_your_own_vault_cannot_be_chosen():
    assert shop("R3 R3", rolls=["R/ML"]).legal() == ["take R2"]


def test_a_roll_that_offers_nothing_is_repeated_only_with_an_empty_counter():
    match = shop("R3 R3", rolls=["R/L", "G/S", "R/L"])
    assert match.legal() == ["take G1"]
    assert match.play("take G1", "roll").legal() == ["roll", "stop"]
    assert held(match.table.counter) == "G1"


def test_a_bust_counts_even_if_the_roll_offers_nothing():
    match = shop("R3 R3", rolls=["R/S", "R/L"]).play("take R1", "roll")
    assert (held(match.table.counter), match.match.active_seats) == ("", (1,))


@pytest.mark.parametrize(("extra_turn", "next_seat"), [(True, 0), (False, 1)])
def test_five_colors_go_to_the_vault_at_once(extra_turn, next_seat):
    match = with_colors(5, "R/M", extra_turn=extra_turn)
    assert held(match.table.vaults[0]) == "R1 Y1 G1 C1 P1"
    assert (match.match.active_seats, match.legal()) == ((next_seat,), ["take R2"])


def test_the_counter_does_not_count_until_you_stop():
    match = shop("R1 R2 R3 Y1 Y2 Y3 G1 G2", rolls=["G/L"]).play("take G3")
    assert match.outcome is None
    assert (match.play("stop").outcome.winners, match.outcome.reason) == ((0,), "trios")
    assert match.events()[-1] == "seat 0 stops, and keeps the counter"


def test_five_colors_can_win():
    match = shop("R2 R3", rolls=[f"{color}/S" for color in COLORS], trios=1).play("take R1")
    for color in COLORS[1:]:
        match.play("roll", f"take {color}1")
    assert match.outcome.winners == (0,)


@pytest.mark.parametrize(
    ("vault", "trios", "wins"),
    [
        ("R1 R1 R2 R2 R3 R3 Y2 Y3", 3, True),
        ("R1 R1 R2 R2 R3 Y2 Y3 G3", 3, False),
        ("R1 R1 R2 R2 R3 Y2 Y3 G3", 2, True),
    ],
)
def test_trios_may_share_a_color(vault, trios, wins):
    match = shop(vault, rolls=["Y/S"], trios=trios).play("take Y1", "stop")
    assert (match.outcome is not None) == wins


@pytest.mark.parametrize(
    ("action", "code"),
    [
        ("take G3", "the-dice"),
        ("take R2", "the-dice"),
        ("take G1", "take"),
        ("steal G1 from seat0", "steal"),
        ("steal G1 from seat2", "steal"),
        ("steal G2 from seat1", "bank-first"),
        ("stop", "answer-first"),
        ("1: take G2", "not-your-turn"),
    ],
)
def test_refusals(action, code):
    assert shop("G1", "G1 G1 G2", "", rolls=["G/SM"]).refusal(action) == code


def test_a_roll_gives_one_pyramid_and_the_atom_only_a_new_color():
    match = with_colors(1, "*/S")
    assert match.refusal("take R1") == "not-asked"
    assert match.play("roll").refusal("take R1") == "the-dice"


def test_a_leavers_vault_goes_to_the_bank_and_the_turn_goes_on():
    match = shop("", "G1 G1 G1", "", rolls=["R/S", "G/S"]).play("take R1", "roll").leave(1)
    assert (match.legal(), held(match.table.counter)) == (["take G1"], "R1")
    assert match.play("take G1", "stop").match.active_seats == (2,)


@pytest.mark.parametrize("actions", [["take R1"], ["take R1", "roll"]])
def test_leaving_in_mid_turn_clears_the_counter(actions):
    match = shop("Y1", "", "", rolls=["R/S", *["G/S"] * 2]).play(*actions).leave(0)
    assert len(match.table.bank) == 45
    assert (match.match.active_seats, match.legal()) == ((1,), ["take G1"])


def choice(scenario):
    return str(pk.new_bot(seed=1).choose(scenario.match.view(0)))


def test_the_bot_rolls_while_it_risks_little():
    assert [choice(with_colors(count)) for count in (1, 4)] == ["roll", "stop"]


def test_the_bot_takes_what_completes_a_trio():
    assert choice(shop("G1 G2", rolls=["*/ML"])) == "take G3"


def test_the_bot_beats_random():
    assert results("ice-dice", named("default"), named("random"), 10)["win"] >= 8
