"""A seat belongs to a person, and a bad link costs nobody a round."""

import asyncio
from contextlib import contextmanager
from urllib.error import HTTPError

import pytest
from anyio.from_thread import start_blocking_portal
from playwright.sync_api import expect

from tests.frontends.api.relay import relay
from tests.frontends.web.devices import HOST, Server, eventually

NO_STORAGE = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('no'); }})"
LISTENING = """
    Object.assign(window, {heard: [], told: [], undone: []});
    addEventListener("pyramidkit-take-back", ({detail}) => undone.push(detail));
    addEventListener("pyramidkit-result", ({detail}) => heard.push(detail));
    addEventListener("pyramidkit-status", ({detail}) => told.push(detail.text));
"""


@contextmanager
def bad_link(server, table):
    """The table's link by way of a relay, and a function that does things to the relay."""
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(relay(server.port)) as link,
    ):

        async def do(*deeds):
            for deed in deeds:
                getattr(link, deed)()
                await asyncio.sleep(0)

        address = f"{link.url.replace('127.0.0.1', HOST)}/t/{table.id}"
        yield address, lambda *deeds: portal.call(do, *deeds)


def is_seated(device, name):
    expect(device.page.locator(".players li", has_text="you")).to_contain_text(name)


def move(table, token):
    table.play(token, table.choices(token)[0]["text"])


def test_the_front_page_leads_back_and_a_private_link_moves_the_seat(server, device):
    table = server.api.table("pyramaze")
    table.seat(seat=1, name="Bob")
    ann, tablet = device(phone=True), device()
    earlier_tab = ann.context.new_page()
    earlier_tab.goto(table.link)
    ann.sit(table.link, "Ann")
    expect(earlier_tab.locator(".banner")).to_contain_text("Your turn")
    ann.page.goto(server.base)
    ann.page.get_by_role("link", name="Pyramaze with Bob Your turn").click()
    ann.press("More")
    ann.page.get_by_text("Move my seat", exact=True).click()
    private = ann.page.get_by_label("Private link").input_value()

    tablet.page.goto(table.link)
    tablet.page.get_by_text("I have a seat on another device").click()
    tablet.page.get_by_label("Private link").fill(private)
    tablet.press("Use it")
    is_seated(tablet, "Ann")
    tablet.page.evaluate("localStorage.clear()")
    tablet.page.goto("about:blank")
    tablet.page.goto(private)
    is_seated(tablet, "Ann")
    assert tablet.page.url == table.link


def test_a_maker_without_storage_plays_and_a_bot_hands_a_seat_back(server, device):
    ann = device(phone=True)
    ann.page.add_init_script(NO_STORAGE)
    ann.page.goto(server.base)
    ann.press("Pyramaze")
    ann.press("Create the table")
    expect(ann.page.locator(".facts")).to_contain_text("This browser stores nothing")
    table = server.api.existing(ann.page.url)
    bob = device().sit(table.link, "Bob")
    bob.page.goto("about:blank")
    expect(ann.page.locator(".players li", has_text="Bob")).to_contain_text("away")
    ann.pick(max(ann.keys("open")))
    ann.pick(min(ann.keys("target")))
    expect(ann.button("Go on without them")).to_be_in_viewport()
    ann.press("Go on without them")
    ann.press("Give the seat to a bot")
    ann.sees("Your turn")
    bob.page.goto(table.link)
    bob.press("Take my seat back from the bot")
    is_seated(bob, "Bob")


def test_a_seat_is_found_though_the_answer_was_lost(server, device):
    table = server.api.table("pyramaze", players=3)
    ann = device()

    def lose_the_answer(route):
        table.seat(**route.request.post_data_json)
        route.abort()

    ann.page.route("**/seats", lose_the_answer)
    ann.sit(table.link, "Ann")
    assert [seat["kind"] for seat in table.state()["seats"]] == ["human", "open", "open"]


def test_a_move_is_taken_back(server, device):
    table = server.api.table("pyramaze")
    ann, bob = device(phone=True).sit(table.link, "Ann"), device()
    bob.page.add_init_script(LISTENING)
    bob.sit(table.link, "Bob")
    before = table.state()["view"]["steps"]
    move(table, ann.token)
    expect(ann.log.locator(".action")).to_have_count(1)
    ann.press("More")
    ann.press("Take my move back")
    bob.press("Agree")
    ann.sees("Your turn")
    expect(bob.log.locator(".action")).to_have_count(0)
    assert bob.page.evaluate("undone") == [{"match": 1, "steps": before}]


def test_a_drop_is_told_and_then_the_result_and_a_stuck_move_stays_out_of_the_next_match(
    server, device
):
    table = server.api.table("pyramaze")
    bob, ann = table.seat(seat=1), device()
    ann.page.add_init_script(LISTENING)
    with bad_link(server, table) as (link, do):
        ann.sit(link, "Ann")
        ann.sees("Your turn")
        do("freeze")
        ann.pick(*table.choices(ann.token)[0]["picks"])
        eventually(lambda: "No connection" in ann.page.evaluate("told"))
        do("cut")
        ann.sees("The server cannot be reached")
        for route, body in ("resignation", {}), ("rematch", {"seed": 3}):
            server.api.ask(f"tables/{table.id}/{route}", body, bob)
        do("thaw")
        (result,) = eventually(lambda: ann.page.evaluate("heard"))
        assert (result["match"], result["winners"]) == (1, [0])
        assert table.actions() == []


def test_a_stalled_phone_says_so_and_the_round_is_not_lost(device, tmp_path):
    with Server(tmp_path / "tables.db", "--limit", "silence_seconds=12") as server:
        table = server.api.table("hivemind", options={"hands": ["W1", "W2"]})
        bob, ann = table.seat(seat=1), device(phone=True)
        ann.page.add_init_script(LISTENING)
        with bad_link(server, table) as (link, do):
            ann.sit(link, "Ann")
            for token in (ann.token, bob):
                table.play(token, "ready")
            ann.sees("Go!")
            do("freeze")
            ann.pick_anyway("W1")
            with pytest.raises(HTTPError, match="409"):
                table.play(bob, "play W2")
            eventually(lambda: "No connection" in ann.page.evaluate("told"))
            do("thaw")
            ann.sees("Paused")
            assert table.actions() == ["ready", "ready"]
