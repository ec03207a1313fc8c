"""A rollout makes only legal actions, can make any of them, and ends as checked play would."""

import random

import pytest

import pyramidkit as pk
from pyramidkit._engine.rollouts import play_on
from pyramidkit.testing._comparing import contents


def never():
    return False


@pytest.mark.parametrize("name", pk.games())
def test_a_rollout_comes_to_what_its_actions_do_when_they_are_checked(name, monkeypatch):
    checked = pk.new_match(name, seed=3)
    match, referee = checked.copy(), checked.game._referee
    pick, made = referee.picker, []

    def noting(table, seat, luck):
        made.append((seat, pick(table, seat, luck)))
        return made[-1][1]

    monkeypatch.setattr(referee, "picker", noting)
    play_on(match, 40, random.Random(1).random, never)
    assert len(made) == 40 or match.outcome
    for seat, action in made:
        assert action in checked.legal_actions(seat)
        checked.play(seat, action)
    assert contents(match.table) == contents(checked.table)
    assert (match.outcome, match.active_seats) == (checked.outcome, checked.active_seats)


@pytest.mark.parametrize("name", ["martian-chess", "pyramaze", "treehouse"])
def test_any_legal_action_may_be_picked(name):
    match, luck = pk.new_match(name, seed=1), random.Random(1).random
    picked = {match.game._referee.picker(match.table, 0, luck) for _ in range(2000)}
    assert picked == set(match.legal_actions(0))


def test_a_rollout_stops_when_it_is_late():
    match, glances = pk.new_match("pyramaze", seed=1), iter([False, False, True])
    play_on(match, 1000, random.Random(1).random, lambda: next(glances))
    assert (match.table.timing.moves, match.outcome) == (64, None)


def test_a_seat_with_no_action_is_the_games_fault():
    game = pk.Game("stuck")
    game.table(type("Empty", (pk.Table,), {}))
    game.passing(pk.requires("never", "you may not", lambda table: False))
    game.move_limit(2)
    with pytest.raises(pk.PluginError, match="seat 0 has to act, but has no legal action"):
        play_on(pk.new_match(game), 10, random.random, never)
