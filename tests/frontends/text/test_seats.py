"""Players by name, leaving a match, and games of phases and questions."""

from pathlib import Path

import pytest

import pyramidkit as pk
from pyramidkit.scene import Choice, Player, Scene
from pyramidkit_text._names import Names
from pyramidkit_text._screen.draft import Draft

CROWD, TRIATHLON = (
    str(Path(__file__).with_name("drafts") / name) for name in ("crowd.py", "triathlon.py")
)
BIDS = ["bid 0"] * 3


@pytest.fixture
def in_turns():
    """People with secrets cannot share a keyboard in real time, so this race is run in turns."""
    Path("game.py").write_text(Path(TRIATHLON).read_text().replace("RealTime", "Turns"))
    return "game.py"


def play(game, seats):
    return ["play", game, "--seats", seats, "--seed", "1", "--record", "match.json"]


def steps():
    return pk.read_record("match.json")["steps"]


def actions():
    return [step["action"] for step in steps() if "action" in step]


def scene_of(names, *texts):
    players = tuple(Player(seat, name, True) for seat, name in enumerate(names))
    return Scene("", "", (), 0, players, choices=tuple(Choice(text, (text,)) for text in texts))


@pytest.mark.parametrize(
    ("players", "notation", "written"),
    [
        (["Ann", "Mary Lou"], "S seat0>seat1", "S Ann>Mary Lou"),
        (["Ann", "Ann Lee"], "swap seat1 seat0", "swap Ann Lee Ann"),
        (["Kim", "kim"], "give seat1", "give kim (seat1)"),
        (["Ann", "Bank"], "S bank>seat1", "S bank>Bank (seat1)"),
        (["seat1", "Bob"], "swap seat0 seat1", "swap seat1 (seat0) Bob"),
        (["Bot", "Bot 2"], "give seat0 2", "give seat0 2"),
        (["seat 0", "seat 1"], "give seat1", "give seat1"),
        (["a.*[", "\\1"], "swap seat0 seat1", "swap a.*[ \\1"),
        (["Ann", "Bob"], "build G1 Seat1", "build G1 Seat1"),
    ],
)
def test_notation_is_written_with_names_and_read_back(players, notation, written):
    names = Names(scene_of(players, notation))
    assert names.written(notation) == written
    assert names.read(written) == names.read(notation) == notation


def test_a_shared_name_is_not_guessed_at():
    names = Names(scene_of(["Kim", "Ann", "KIM"], "give seat0"))
    assert names.read("give kim") == "give kim"
    assert names.doubt("give kim") == "more than one player is called Kim; write seat0 or seat2"


def test_typing_a_name_or_a_seat_narrows_the_choices():
    scene = scene_of(["Ann", "Mary Lou", "Mark"], "give seat1", "give seat2")
    assert Draft(scene, "give mar").texts == ["give Mary Lou", "give Mark"]
    for typed in "give mary l", "give seat1":
        assert Draft(scene, typed).texts == ["give Mary Lou"]


def test_names_stand_for_seats_in_all_that_is_said_and_typed(command, in_turns):
    lines = "moves", "offer player 1", "offer Kim", "offer PLAYER 3", "accept", "undo", "undo"
    result = command(play(in_turns, "human,human,human"), *BIDS, *lines, "hint", "offer seat1")
    assert "offer Player 2, offer Player 3" in result.stdout
    assert "Player 1 offers Player 3 a point [offer Player 3]" in result.stdout
    assert "Took back offer Player 3" in result.stdout
    assert "Hint: Player 1 offers Player " in result.stdout
    assert "Player 1 is no opponent [offer]" in result.stderr
    assert "'Kim' is not a player; name one, such as Player 1" in result.stderr
    assert "seat" not in result.stdout.replace("--seats", "") + result.stderr
    assert actions() == [*BIDS, "offer seat1"]


def test_a_name_that_is_no_seat_is_left_as_it_was_typed(command):
    lines = "h b2 y1 g3", "end", "h b1 y3 g3", "end", "discover G3 seat0 R3 Player"
    command("play homeworlds --seats human,human --record match.json", *lines)
    assert actions()[-1] == "discover G3 Seat0 R3 Player"


def test_bots_play_on_to_the_end_after_the_only_person_has_left(command):
    result = command(play(CROWD, "human,random,random"), "resign")
    assert steps()[1] == {"seat": 0, "resign": True, "play_on": True}
    assert "Player resigns" in result.stdout
    assert "A player holds five pyramids. Winner: Bot" in result.stdout


def test_a_shared_keyboard_passes_over_a_seat_that_left_and_undo_brings_it_back(command):
    line = "play pyramaze --seats human,human,human --record match.json"
    command(line, "resign", "a1-a2", "undo", "undo", "resign", "resign")
    assert [step["seat"] for step in steps()] == [0, 1]
    assert pk.load_match(pk.read_record("match.json")).outcome.winners == (2,)


def test_in_real_time_the_one_who_resigns_can_be_named(command):
    line = "play icetowers --seats human,human,human --record match.json"
    result = command(line, "ready", "resign Kim", "resign p3", "ready")
    assert "say who resigns" in result.stderr
    assert "Player 3 resigns" in result.stdout
    assert "go!" in result.stdout


def test_someone_who_is_out_watches_the_bots_finish(console):
    player = console(play(TRIATHLON, "human,random,random"))
    player.sees("Your move> How many points?")
    player.resign()
    player.sees("A player has six points. Winner: Bot")


def test_a_bid_a_question_and_a_race_on_the_live_screen(console):
    player = console(play(TRIATHLON, "human,random"))
    player.sees("How many points?", "hint")
    player.enter("bid 0")
    player.sees("To whom?", "offer Bot")
    player.click("offer Bot")
    player.sees("You may:  go")
    player.enter("go")
    player.sees("[space] ready", "Bot is ready", but_not=["hint", "go!"])  # it is not said for them
    player.press(" ")
    player.sees("Winner: Bot")
    player.enter()
    assert player.ends() == 0
    assert actions()[2] == "offer seat1"


def test_an_answer_with_a_choice_is_left_to_the_player(console, in_turns):
    player = console(play(in_turns, "human,human"))
    for number, line in (1, "bid 0"), (2, "bid 0"), (1, "offer player 2"):
        player.sees(f"Hand the keyboard to Player {number}")
        player.enter()
        player.sees("Your move>")
        player.enter(line)
    player.sees("Hand the keyboard to Player 2")
    player.enter()
    player.sees("To answer: Player 2", "accept  decline")


def test_ten_play_at_80_by_24_by_clicking_in_any_order(console):
    player = console(play(CROWD, ",".join(["human"] * 10)))
    player.sees("Your move> Take one.", "Player 10")
    player.click("L3")
    player.sees("Take another.")
    player.click("W1")
    player.sees("[take W1 L3]")
    for number in range(2, 11):
        player.sees(f"To move: Player {number}.")
        player.enter("take {0}1 {0}2".format("ROYGCBPKL"[number - 2]))
    player.sees("To move: Player 1.", "Take one. Or give one of yours.", but_not=["PgDn"])
    player.click("W1")
    player.sees("To whom?", "[Player 2]", "[Player 10]", "[bank]", but_not=["PgDn"])
    player.click("[Player 10]")
    player.sees("[give W1 to Player 10]")
