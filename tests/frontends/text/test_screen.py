"""The live screen, through a terminal of 80 by 24."""

import re
import signal
from pathlib import Path

import pytest

import pyramidkit as pk

SHOWDOWN = str(Path(__file__).with_name("games.py"))


def actions(path="match.json"):
    return [step.get("action") for step in pk.read_record(path)["steps"]]


def test_from_the_menu_through_a_match_and_on_to_another(console):
    player = console("play")
    player.sees("Which game")
    player.enter("chess")
    player.sees("unknown game")
    player.enter("martian")
    player.sees("Against whom")
    player.enter("e")
    player.sees("Your move> Pick a piece.", "d3-d5")
    player.enter("d3-d8")
    player.sees("d8", "]", but_not=["New to it"])
    player.press("b1\t")
    player.sees("Your move> b1-a1")
    player.enter()
    player.sees("Player moves from b1 to a1 [b1-a1]", "Bot moves", "To move: Player")
    player.enter("undo")
    player.sees("Took back b1-a1", but_not=["Bot moves"])
    player.enter("hint")
    player.sees("Hint: ", "[Enter]")
    player.enter()
    player.sees("Player moves from", but_not=["Hint: "])
    player.enter("help")
    player.sees("Actions", "goes back")
    player.resign()
    player.sees("Winner: Bot")
    player.enter("again")
    player.sees("To move: Player", but_not=["resigns"])
    player.enter("quit")
    assert player.ends() == 0


def test_hivemind_is_played_by_single_keys_while_a_bot_keeps_its_own_time(console):
    player = console(["play", "hivemind", "-o", "hands=K1 K2 K3,W1", "--record", "match.json"])
    player.sees("[1]", "[3]", "[space] ready", "[?]")
    player.press("1")
    player.sees("play starts when everyone is ready [not-started]")
    player.press(" ")
    player.sees("Bot plays small white", "[1] play K1")
    player.press("1")
    player.sees("Player plays small black", "[3] play K3", but_not=["[1]"])
    player.press("1234")
    player.sees("Everybody wins!")
    player.enter()
    assert player.ends() == 0
    assert actions()[2:] == ["play W1", "play K1", "play K2", "play K3"]
    assert b"Everybody wins!" in player.raw.rpartition(b"\x1b[?1049l")[2]


def test_five_play_icetowers_by_clicking_and_typing_in_plain_ascii(console):
    line = "play icetowers --seats human,human,human,human,human --record match.json"
    player = console(line, NO_COLOR="1", LC_ALL="C")
    player.sees("75", "[space] ready")
    player.press("ready\r" * 5)
    player.sees("go!")
    player.click("R2")
    player.sees("Pick a tower to cap.", "Esc cancels")
    player.click("75")
    player.sees("Player 1 caps tower 75 with 6")
    player.enter("p2: cap 16 onto 75")
    player.sees("Player 2 caps tower 75 with 16")
    player.press("\x04")
    assert player.ends() == 0
    assert actions()[5:] == ["cap 6 onto 75", "cap 16 onto 75"]
    assert player.raw.isascii()
    codes = {
        code for sgr in re.findall(rb"\x1b\[([\d;]*)m", player.raw) for code in sgr.split(b";")
    }
    assert codes <= {b"", b"0", b"1", b"3", b"4", b"7"}  # bold, italic, underline, reverse


def test_a_turn_is_closed_for_the_player_who_may_still_say_so(console):
    player = console("play homeworlds --seats human,random --seed 1 --record match.json")
    player.sees("Your move>")
    player.press("\x1b[200~homeworld B2 Y1 G3\r\nend\r\n\x1b[201~")  # pasted
    player.sees("Bot ends the turn", "has been sent for you")
    player.enter("quit")
    assert player.ends() == 0
    assert [action.split()[0] for action in actions()] == ["homeworld", "end"] * 2


def test_people_with_secrets_hand_the_keyboard_over(console):
    player = console(["play", SHOWDOWN, "--seats", "human,human"])
    player.sees("Hand the keyboard to Player 1")
    assert b"R3" not in player.raw
    player.enter()
    player.sees("save R3")
    player.enter("save R3")
    player.sees("Hand the keyboard to Player 2", but_not=["R3", "R1"])
    assert b"B1" not in player.raw
    player.enter()
    player.sees("save B1", "Player 1 has chosen")
    assert "R3" not in player.text
    player.enter("save B1")
    player.sees("Winner: Player 1")


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_match_is_kept_even_with_no_record_asked_for(console, how):
    player = console("play martian-chess --seats human,human")
    player.sees("Your move>")
    player.enter("d3-d5")
    player.sees("Player 1 moves from d3 to d5")
    if how is signal.SIGINT:
        player.press("\x03")
    else:
        player.child.kill(how)
    assert player.ends() == 128 + how
    path = re.search(rb"--resume (\S+)", player.raw)[1].decode()
    assert actions(path) == ["d3-d5"]


def test_a_resumed_match_in_real_time_waits_for_the_player(console):
    match = pk.new_match("hivemind", options={"hands": ["K3", "W1"]})
    match.play(0, "ready", at=50)
    match.play(1, "ready", at=60)
    pk.write_record(match.to_record(), "match.json")
    player = console("play --resume match.json")
    player.sees("goes on when you press Enter")
    player.enter()
    player.sees("Bot plays small white")


def test_a_record_can_be_stepped_through(console, command):
    command("play martian-chess --seats human,human --record match.json", "d3-d5", "c6-d7")
    reader = console("replay match.json --step")
    reader.sees("Move 0 of 2")
    reader.press("\x1b[F")
    reader.sees("Move 2 of 2", "from c6 to d7")
    reader.press("\x1b[D")
    reader.sees("Move 1 of 2", "from d3 to d5", but_not=["from c6 to d7"])
    reader.press("q")
    assert reader.ends() == 0


def test_what_can_hardly_be_meant_needs_a_second_enter(console):
    screen = console("play homeworlds --seats human,human --names Ann,Bob")
    for home, who in ("B2 Y1 G3", "Bob"), ("B3 Y2 G3", "Ann"):
        screen.enter(f"homeworld {home}")
        screen.sees(f"To move: {who}.")
    screen.enter("discover G3 Seat0 R3 Vega")
    screen.sees("This loses the match at once. Enter does it")
    screen.enter("resign")
    screen.sees("You lose this match, and it ends for everyone.", but_not=["Vega"])
    screen.enter()
    screen.sees("Winner: Bob.")


def test_a_click_that_does_nothing_names_its_rule(console):
    screen = console("play pikemen --seats human,human")
    screen.sees("Your move>")
    screen.click("B3")
    screen.sees("a8: large blue.", "[own-piece]")
