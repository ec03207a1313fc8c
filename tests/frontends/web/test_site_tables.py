"""What a site's tables have: clocks, serious play, and users who need no token."""

import re

from playwright.sync_api import expect

from pyramidkit_api import Limits, User, create_app
from tests.frontends.web.devices import HOST, PATIENCE, Api, serving


def test_a_serious_table_has_running_clocks_and_no_hints(server, device):
    table = server.api.table("pyramaze", clock={"total_seconds": 7200}, serious=True)
    ann = device(phone=True).sit(table.link, "Ann")
    table.seat(name="Bob")
    ann.sees("Your turn")
    clocks = ann.page.get_by_role("timer")
    expect(clocks).to_have_text([re.compile(r"^1:5\d:\d\d$"), "2:00:00"])
    ann.press("More")
    expect(ann.page.get_by_text("Resign", exact=True)).to_be_visible()
    expect(ann.button("Give me a hint")).to_have_count(0)
    expect(ann.page.get_by_text("Leave my seat")).to_have_count(0)


def test_a_user_sits_on_every_device_and_a_change_of_seat_is_told(device):
    def identify(connection):
        name = connection.cookies.get("user")
        return User(name, name) if name else None

    def of(name):
        made = device()
        made.context.add_cookies([{"name": "user", "value": name, "url": api.base}])
        made.page.goto(table.link)
        return made

    with serving(create_app(identify=identify, limits=Limits(silence_seconds=PATIENCE))) as port:
        api = Api(f"http://127.0.0.1:{port}", f"http://{HOST}:{port}")
        table = api.table("pyramaze")
        laptop, phone = of("Ann"), of("Ann")
        phone.sees("Waiting for 2")
        laptop.press("Take a seat")
        bob = table.seat(name="Bob")
        laptop.sees("Your turn")
        phone.pick(max(laptop.keys("open")))
        expect(phone.page.locator(".board .target").first).to_be_attached()
        phone.pick(min(phone.keys("target")))
        laptop.sees("To move: Bob")
        assert table.state(bob)["view"]["steps"] == 1

        laptop.press("More")
        laptop.page.get_by_text("Leave my seat", exact=True).click()
        laptop.press("Yes, leave my seat")
        expect(phone.page.locator(".facts")).to_contain_text("Ann gave up seat 1.")
        table.seat(name="Cy")
        expect(phone.page.get_by_role("alert").first).to_contain_text("Cy took over seat 1.")
