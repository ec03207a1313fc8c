"""Prompts, picks in any order, players by name, phases, questions, and leaving."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.frontends.web.devices import PATIENCE, Server

DRAFTS = sorted(Path(__file__).parents[1].glob("text/drafts/*.py"))


@pytest.fixture(scope="module")
def drafts(tmp_path_factory):
    patient = ("--limit", f"silence_seconds={PATIENCE}", "--limit", f"late_seconds={PATIENCE}")
    with Server(tmp_path_factory.mktemp("drafts") / "tables.db", *DRAFTS, *patient) as running:
        yield running


def asks(device, words):
    expect(device.page.locator(".prompt")).to_have_text(words)


def resign(device, warning):
    device.press("More")
    device.page.get_by_text("Resign", exact=True).click()
    expect(device.page.get_by_text(warning)).to_be_visible()
    device.press("Yes, resign")


def test_each_pick_is_asked_for_and_one_may_be_needed_twice(server, device):
    table = server.api.table("homeworlds")
    table.seat(seat=1)
    ann = device(phone=True).sit(table.link, "Ann")
    ann.press("More")
    ann.press("Give me a hint")
    expect(ann.page.locator(".notices")).to_contain_text("Hint: Ann starts with a")
    again = "Medium blue again"
    for words, pick in ("first star", "B2"), ("second star", again), ("first ship", "G3"):
        asks(ann, f"Pick your {words}.")
        ann.pick(pick)
    expect(ann.log).to_contain_text("Ann starts with a medium blue and a medium blue star")
    expect(ann.log).not_to_contain_text("B2")


def test_ten_sit_down_and_play_on_a_phone(drafts, device):
    ann = device(phone=True)
    ann.page.goto(drafts.base)
    ann.press("Crowd")
    ann.page.get_by_role("combobox", name="Players").select_option("10")
    ann.press("Create the table")
    ann.sees("Waiting for 9 more players")
    table = drafts.api.existing(ann.page.url)
    others = [table.seat(name=f"friend {seat}") for seat in range(1, 10)]

    asks(ann, "Take one.")
    ann.pick("L3")
    asks(ann, "Take another.")
    ann.pick("W1")  # which the notation has first
    expect(ann.log).to_contain_text("takes the small white and large clear")
    for token in others:
        table.play(token, table.choices(token)[0]["text"])
    asks(ann, "Take one. Or give one of yours.")
    assert ann.page.evaluate("document.documentElement.scrollWidth") == 360
    expect(ann.spot("L3")).to_be_in_viewport(ratio=1)
    ann.pick("L3")
    asks(ann, "To whom?")
    ann.press("friend 9")
    expect(ann.log).to_contain_text("gives the large clear to friend 9")


def test_a_bid_a_question_and_a_race(drafts, device):
    table = drafts.api.table("triathlon", players=2)
    ann = device(phone=True).sit(table.link, "Ann")
    bob = device().sit(table.link, "Bob")
    ann.sees("Your turn")
    asks(ann, "How many points?")
    ann.press("1")
    expect(bob.log).to_have_text("Ann chooses in secret")
    bob.press("0")
    ann.press("Bob")
    ann.sees("To answer: Bob")
    bob.sees("Your turn to choose")
    bob.press("Accept")
    ann.press("Go")
    for each in ann, bob:
        each.sees("Get ready")
        each.press("I\u2019m ready")
    for runs in 1, 2, 3:
        ann.press("Run")
        expect(ann.log.get_by_text("Ann runs")).to_have_count(runs)
    ann.sees("You win!")


def test_the_others_play_on_until_one_is_left(drafts, device):
    table = drafts.api.table("crowd", players=3)
    ann = device(phone=True).sit(table.link, "Ann")
    bob = device().sit(table.link, "Bob")
    table.seat(name="Cy")
    ann.sees("Your turn")
    resign(ann, "You lose this match, and the others play on.")
    ann.sees("You are out")
    bob.sees("Your turn")
    ann.press("More")
    expect(ann.page.get_by_text("Resign", exact=True)).to_have_count(0)
    ann.page.get_by_text("Leave my seat", exact=True).click()
    ann.press("Yes, leave my seat")
    expect(bob.page.locator(".players .out")).to_contain_text("Open seat")
    bob.sees("Your turn")
    resign(bob, "You lose this match, and it ends for everyone.")
    bob.sees("Winner: Cy")
