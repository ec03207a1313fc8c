"""How typing, picking and keys narrow a scene's choices down to one."""

import pyramidkit as pk
from pyramidkit.scene import Area, Choice, Scene, Spot
from pyramidkit_text._screen.advice import options
from pyramidkit_text._screen.draft import Draft
from pyramidkit_text._screen.hotkeys import Hotkeys


def offering(*texts, real_time=False):
    choices = (Choice(text, tuple(text.split()[1::2]) or (text,)) for text in texts)
    return Scene("", "", (), 0, choices=tuple(choices), real_time=real_time)


CAPS = offering("cap 1 onto 20", "cap 1 onto 21", "cap 12 onto 20", "done")


def texts(draft):
    return [choice.text for choice in draft.choices]


def test_typing_narrows_the_choices_and_lights_the_next_picks():
    assert len(texts(Draft(CAPS, "cap 1"))) == 3
    draft = Draft(CAPS, "C 1 ")
    assert texts(draft) == ["cap 1 onto 20", "cap 1 onto 21"]
    assert (draft.held, draft.next_picks) == (("1",), ["20", "21"])


def test_picks_make_an_action_and_a_stray_one_starts_afresh():
    first = Draft(CAPS).with_pick("1")
    assert first.with_pick("21").finished.text == "cap 1 onto 21"
    assert first.with_pick("12").picks == ("12",)
    assert first.with_pick("1").picks == first.with_pick("99").picks == ()


def test_long_lists_are_outlined():
    assert Draft(CAPS).outlines()[-1] == ["cap...", "done"]
    assert ["cap 1...", "cap 12 onto 20", "done"] in Draft(CAPS).outlines()


def test_a_list_that_cannot_fit_says_that_there_is_more():
    lines = options(Draft(pk.new_match("homeworlds").view(0).scene()), Hotkeys(), 80, 2)
    assert len(lines) == 2
    assert "homeworld R1 R1 R1" in lines[0].plain
    assert lines[1].plain.endswith("  ...")


def test_keys_do_not_shift_as_a_hand_empties():
    match, keys = pk.new_match("hivemind", options={"hands": ["W1 G2 K1", "K3"]}), Hotkeys()
    keys.update(match.view(0).scene())
    assert (keys.digits, keys.space) == ({"W1": "1", "G2": "2", "K1": "3"}, "ready")
    for seat, action in (0, "ready"), (1, "ready"), (0, "play W1"):
        match.play(seat, action)
        keys.update(match.view(0).scene())
    assert [keys.pick_for(key) for key in "123 "] == [None, "G2", "K1", None]


def test_a_digit_is_used_again_only_when_there_is_no_fresh_one():
    keys = Hotkeys()
    for hand in "abcdefghi", "bcdefghij", "bcdefghijk":
        area = Area("hand", "", "row", tuple(Spot(key=each) for each in hand), owner=0)
        keys.update(Scene("", "", (area,), 0, real_time=True))
    assert (keys.digits["b"], keys.digits["j"], keys.digits["k"]) == ("2", "0", "1")


def test_several_plain_actions_get_digits_and_keep_them():
    keys = Hotkeys()
    keys.update(offering("left", "right", real_time=True))
    keys.update(offering("right", real_time=True))
    assert (keys.digits, keys.space) == ({"right": "2"}, None)


def test_there_are_no_keys_in_turns_or_where_actions_start_with_digits():
    for scene in offering("left", "right"), offering("1", "2", real_time=True):
        keys = Hotkeys()
        keys.update(scene)
        assert (keys.digits, keys.space) == ({}, None)


def test_picks_that_share_a_stage_go_in_any_order_and_one_may_be_needed_twice():
    choices = [
        Choice(f"give {pair}", (*pair.split(), "give"), stages=(0, 0, 1))
        for pair in ("R1 G2", "R1 R1")
    ]
    draft = Draft(Scene("", "", (), 0, choices=tuple(choices)))
    assert draft.next_picks == ["R1", "G2"]
    assert draft.with_pick("G2").next_picks == ["R1"]
    assert draft.with_pick("G2").with_pick("R1").with_pick("give").finished.text == "give R1 G2"
    assert draft.with_pick("R1").with_pick("R1").with_pick("give").finished.text == "give R1 R1"


def test_actions_with_the_same_picks_are_left_to_the_player():
    draft = Draft(offering("say 2", "whisper 2")).with_pick("2")
    assert draft.finished is None
    assert "[say 2]  [whisper 2]" in options(draft, Hotkeys(), 80, 2)[0].plain
    assert Draft(draft.scene, "", ("2",), "whisper 2").finished.text == "whisper 2"


def test_each_pick_is_asked_for_in_the_games_words():
    match = pk.new_match("homeworlds")
    draft = Draft(match.view(0).scene())
    assert draft.prompt == "Pick your first star."
    assert draft.with_pick("B2").prompt == "Pick your second star."
    assert draft.with_pick("B2").with_pick("B2").prompt == "Pick your first ship."
    for seat, action in (0, "homeworld B1 Y1 G3"), (1, "homeworld G2 B2 Y3"):
        match.play(seat, action)
        match.play(seat, "end")
    assert Draft(match.view(0).scene()).prompt == "Pick a piece from the bank. Or pick a ship."


def test_a_prompt_that_would_hide_another_way_is_not_shown():
    area = Area("row", "", "row", (Spot(key="a"), Spot(key="b")))
    asked = Choice("a", ("a",), prompts=("Pick a",))
    for other, prompt in ("b", ""), ("pass", "Pick a."):
        scene = Scene("", "", (area,), 0, choices=(asked, Choice(other, (other,))))
        assert Draft(scene).prompt == prompt
