"""What must hold for every game: by the kit, and apart from it by way of the public API alone."""

import json
from collections import Counter

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import pyramidkit as pk
from pyramidkit.testing import check

GAMES = list(pk.games())
# From the rules: the zones that only their owner sees, and those that nobody sees into.
SECRETS = {
    "hivemind": ("hands", "bag"),
    "twin-win": ("hands", "deck"),
    "zark-city": ("hands", "deck"),
}


@pytest.mark.parametrize("name", GAMES)
def test_a_game_passes_the_kit(name):
    """The kit tries every number of players, and every choice that an option offers."""
    report = check(name, matches=6)
    assert {"processes", "rules"} <= set(report.passed)
    assert ("secrets" in report.passed) == (name in SECRETS)
    assert [note for note in report.notes if not note.startswith(("random play", "nothing"))] == []


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("hivemind", {"knock": True, "screens": "manual", "difficulty": "easy"}),
        ("hivemind", {"hands": ["W1 K3", "R1 R2"]}),
        ("icetowers", {"time_limit": 3, "move_limit": 12}),
    ],
)
def test_a_game_passes_the_kit_with_telling_options(name, options):
    assert {"records", "imagine", "ends"} <= set(check(name, options=options, matches=2).passed)


@st.composite
def matches(draw, name):
    """A match at its start and after each of some actions, with a little time between them."""
    players = draw(st.sampled_from(pk.games()[name].players))
    history = [match := pk.new_match(name, players, draw(st.integers(0, 2**32)))]
    for number in draw(st.lists(st.integers(0, 10**4), min_size=6, max_size=30)):
        if not (seats := match.active_seats):
            break
        actions = match.legal_actions(seat := seats[number % len(seats)])
        history.append(match := match.copy())
        at = match.time + 0.01 if match.game.timing.real_time else None
        match.play(seat, actions[number // len(seats) % len(actions)], at=at)
    return history


def for_any_game(test):
    seeded = settings(
        max_examples=5,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    return pytest.mark.parametrize("name", GAMES)(seeded(given(data=st.data())(test)))


def everything(match):
    return match.to_record(), [match.view(seat).to_dict() for seat in range(match.players)]


@for_any_game
def test_no_piece_appears_or_vanishes(name, data):
    history = data.draw(matches(name))
    first, *later = (Counter(piece.boxed() for piece in m.table.pieces()) for m in history)
    assert first
    assert later == [first] * len(later)


@for_any_game
def test_notation_and_records_round_trip(name, data):
    match = data.draw(st.sampled_from(data.draw(matches(name))[::-1]))
    assert everything(pk.load_match(json.loads(json.dumps(match.to_record())))) == everything(match)
    for seat in match.active_seats:
        actions = match.legal_actions(seat)
        assert len(set(map(str, actions))) == len(actions)
        action = data.draw(st.sampled_from(actions))
        for text in (str(action), f" {str(action).swapcase()} "):
            assert match.copy().play(seat, text) is action


@for_any_game
def test_a_refusal_changes_nothing(name, data):
    *earlier, match = data.draw(matches(name))
    stale = [str(a) for m in earlier for seat in m.active_seats for a in m.legal_actions(seat)[:3]]
    before = everything(match)
    for text in ["", *data.draw(st.lists(st.sampled_from(stale), min_size=3, max_size=8))]:
        for seat in range(match.players):
            if not is_allowed(match, seat, text):
                with pytest.raises(pk.IllegalAction):
                    match.play(seat, text, at=match.time + 0.01)
    assert everything(match) == before


def is_allowed(match, seat, text):
    try:
        match.copy().play(seat, text)
    except pk.IllegalAction:
        return False
    return True


@for_any_game
def test_nothing_hidden_reaches_a_view(name, data):
    history = data.draw(matches(name))
    *_, match = history = history[: data.draw(st.integers(1, len(history)))]
    seat = data.draw(st.sampled_from([None, *range(match.players)]))
    view = match.view(seat)
    # A seat may remember a piece that it once held.
    zones = (zone for earlier in history for zone in earlier.table.zones())
    held = {p for zone in zones if seat is not None and zone.owner == seat for p in zone.pieces()}
    for true, seen in zip(match.table.zones(), view.table.zones(), strict=True):
        is_secret = true.name.partition(".")[0] in SECRETS.get(name, ())
        if not is_secret or (seat is not None and true.owner == seat):
            assert list(seen.pieces()) == list(true.pieces())
        else:
            assert [
                p for p in seen.pieces() if not isinstance(p, pk.Hidden) and p not in held
            ] == []
    imagined = view.imagine(data.draw(st.integers(0, 2**32))).view(seat)
    assert imagined.to_dict() | {"steps": view.steps} == view.to_dict()
    assert imagined.scene().areas == view.scene().areas
