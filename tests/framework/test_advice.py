"""Why a tap is refused, and which actions are worth a warning."""

import pytest

import pyramidkit as pk

NAMES = ["Ann", "Bob"]
HOMES = "homeworld B2 Y1 G3", "end", "homeworld B3 Y2 G3", "end"


def after(game, *actions, **options):
    match = pk.new_match(game, seed=1, options=options)
    for action in actions:
        match.play(match.active_seats[0], action)
    return match


@pytest.mark.parametrize(
    ("match", "seat", "picks", "rule", "words"),
    [
        (("pyramaze",), 0, ["d4"], "own-runner", "you have no runner racing on d4"),
        (("pyramaze",), 0, ["a1", "d6"], "terrain", "the terrain on a1 does not lead to d6"),
        (("pyramaze",), 1, ["a1"], "not-your-turn", "it is not your turn"),
        (("martian-chess", "d3-d5"), 1, ["d5", "d3"], "no-undoing", "back"),
        (
            ("homeworlds", *HOMES),
            0,
            ["G3 of 1 at Seat1"],
            "own-ship",
            "Bob's home",
        ),
        (("volcano",), 0, ["c3"], "cap", "there is no cap on c3"),
    ],
)
def test_a_tap_is_refused_by_its_rule(match, seat, picks, rule, words):
    refusal = after(*match).why_not(seat, picks, NAMES)
    assert (refusal.code, words in str(refusal)) == (rule, True), refusal


def test_a_play_without_a_knock_is_refused_in_words():
    match = after("hivemind", "ready", "ready", hands=["W1 K3", "G2"], knock=True)
    assert match.why_not(0, ["W1"]).code == "knock-first"
    match.play(0, "knock")
    assert match.why_not(0, ["W1"]) is None
    assert match.view(None).scene(NAMES).status == "To play next: Ann."


def test_the_second_of_a_pair_is_refused_by_what_the_pair_lacks():
    match = pk.new_match("color-wheel", 1, seed=1)
    wheel = match.table.wheel
    one = wheel.places()[0]
    other = next(
        at
        for at in wheel
        if wheel[at].size != wheel[one].size and wheel[at].color != wheel[one].color
    )
    assert match.why_not(0, [one, other]).code == "size-or-color"


@pytest.mark.parametrize("name", pk.games())
def test_any_tap_in_any_game_gets_whole_words_or_none(name):
    match = pk.new_match(name, seed=2)
    for _ in range(4):
        seat = match.active_seats[0]
        scene = match.view(seat).scene()
        picks = scene.choices[-1].picks
        keys = [spot.key for area in scene.areas for spot in area.spots if spot.key]
        assert match.why_not(seat, picks) is None
        for count in range(len(picks)):
            for key in ("nonsense", *keys[:1], *keys[-1:]):
                assert "{" not in str(match.why_not(seat, [*picks[:count], key]))
        match.play(seat, match.legal_actions(seat)[0])
        if match.outcome:
            break


def test_leaving_home_with_the_only_ship_is_worth_a_warning():
    match = after("homeworlds", *HOMES)
    assert match.warning(0, "discover G3 Seat0 R3 Vega") == "This loses the match at once."
    assert match.warning(0, "build G1 Seat0") == ""
    assert match.steps == len(HOMES)


def test_so_is_a_turn_with_nothing_done_but_not_the_end_of_one():
    match = after("homeworlds", *HOMES)
    assert match.warning(0, "end") == "This ends your turn with nothing done."
    match.play(0, "sacrifice G3 Seat0")
    assert match.warning(0, "end") == ""  # there is no other way
    assert after("looney-ludo").warning(0, "end") == "This ends your turn with nothing done."


def test_a_warning_tells_no_secret():
    match = after("hivemind", "ready", "ready", hands=["W1 K3", "G2"])
    assert match.warning(0, "play K3") == ""


def test_in_real_time_a_hand_keeps_its_places_for_its_owner_alone():
    match = after("hivemind", "ready", "ready", "play W1", "play W2", hands=["W1 W2 W3 G1", "K2"])
    own, theirs = (
        next(area for area in match.view(seat).scene().areas if area.owner == 0) for seat in (0, 1)
    )
    assert ([spot.column for spot in own.spots], own.length) == ([2, 3], 4)
    assert ([spot.column for spot in theirs.spots], theirs.length) == ([0, 0], 0)
