"""Fair ordering, on a simulated clock."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyramidkit.ordering import Delay, FairQueue


def simulate(delays, arrivals):
    """Run a queue as a server would. Gives (name, made, arrived, released) in counted order."""
    queue, counted = FairQueue(), []
    for seat, delay in delays.items():
        queue.expect(seat, delay)

    def release(now):
        counted.extend((name, made, came, now) for made, (name, came) in queue.release(now))

    for now, seat, name in sorted(arrivals, key=lambda arrival: arrival[0]):
        while queue.due is not None and queue.due < now:
            release(queue.due)
        queue.add((name, now), seat, now, delays.get(seat, 0))
        release(now)
    while queue.due is not None:
        release(queue.due)
    return counted


def order(delays, arrivals):
    return [name for name, *_ in simulate(delays, arrivals)]


def test_a_far_play_made_first_counts_first():
    arrivals = [(1.000 + 0.050, 0, "far"), (1.020 + 0.005, 1, "near")]
    assert order({0: 0.050, 1: 0.005}, arrivals) == ["far", "near"]


def test_a_near_play_made_first_counts_first():
    arrivals = [(1.020 + 0.050, 0, "far"), (1.000 + 0.005, 1, "near")]
    assert order({0: 0.050, 1: 0.005}, arrivals) == ["near", "far"]


def test_nearby_players_wait_ten_milliseconds_at_most():
    ((_, _, arrived, released),) = simulate({0: 0.001, 1: 0.005}, [(1.0, 0, "a")])
    assert 0 < released - arrived <= 0.010


def test_nobody_waits_for_bots_or_for_their_own_delay():
    assert simulate({0: 0.1}, [(1.0, 0, "a")]) == [("a", 0.9, 1.0, 1.0)]


def test_a_deadline_waits_for_a_play_made_in_time():
    assert order({0: 0.05}, [(2.0, None, "deadline"), (2.04, 0, "play")]) == ["play", "deadline"]


def test_claiming_a_long_delay_gains_150_ms_and_no_more():
    assert order({0: 9}, [(1.0, 1, "honest"), (1.149, 0, "liar")]) == ["liar", "honest"]
    assert order({0: 9}, [(1.0, 1, "honest"), (1.151, 0, "liar")]) == ["honest", "liar"]


def test_a_seat_keeps_its_order_when_its_delay_jumps():
    queue = FairQueue()
    queue.expect(1, 0.1)
    queue.add("first", 0, now=1.00, delay=0.01)
    queue.add("second", 0, now=1.01, delay=0.15)
    assert [play for _, play in queue.release(2)] == ["first", "second"]


def test_nothing_is_dated_before_what_was_shown():
    queue = FairQueue()
    queue.add("shown", 0, now=1.0)
    assert queue.release(1.0) == [(1.0, "shown")]
    queue.add("late", 1, now=1.01, delay=0.1)
    assert queue.release(1.01) == [(1.0, "late")]


def plays_with(delay):
    moments = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 3)), max_size=12)
    return given(st.fixed_dictionaries(dict.fromkeys(range(4), delay)), moments)


@settings(derandomize=True, deadline=None, database=None)
@plays_with(st.floats(0, 0.145))
def test_plays_count_in_the_order_made(delays, plays):
    made = order(delays, [(time + delays[seat], seat, time) for time, seat in plays])
    assert made == pytest.approx(sorted(time for time, _ in plays))


@settings(derandomize=True, deadline=None, database=None)
@plays_with(st.floats(-1, 5))
def test_any_delays_stay_within_the_limits(delays, plays):
    counted = simulate(delays, [(time, seat, n) for n, (time, seat) in enumerate(plays)])
    assert sorted(name for name, *_ in counted) == list(range(len(plays)))
    assert [made for _, made, *_ in counted] == sorted(made for _, made, *_ in counted)
    for _, made, arrived, released in counted:
        assert arrived - 0.150001 <= made <= arrived <= released <= arrived + 0.150001


def test_a_delay_is_half_the_median_of_five_round_trips():
    delay = Delay()
    assert (delay.seconds, delay.measured) == (0, False)
    for round_trip in (0.1, 3.0, 0.098, 0.102, 0.001):
        delay.add(round_trip)
    assert (delay.seconds, delay.measured) == (0.05, True)
    for _ in range(3):
        delay.add(0.01)
    assert delay.seconds == 0.005
