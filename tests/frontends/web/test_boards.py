"""Boards of any shape are played by tapping."""

from playwright.sync_api import expect

LAYOUT = ["R Y G B O", "C P O L Y", "G R . C P", "B L Y O G", "P C R B L"]


def test_a_facing_is_picked_on_a_rose(server, device):
    table = server.api.table("pikemen")
    table.seat(seat=1)
    ann = device(phone=True).sit(table.link, "Ann")
    ann.pick("f3")
    north, west = (ann.button(way).bounding_box() for way in ("North", "West"))
    assert (north["x"] > west["x"], north["y"] < west["y"]) == (True, True)
    ann.press("Northwest")
    expect(ann.log).to_contain_text("Ann turns the piece on f3 northwest")


def test_a_triangle_is_picked_and_only_the_last_move_is_marked(server, device):
    table = server.api.table("color-wheel", players=1)
    ann = device(phone=True).sit(table.link, "Ann")
    for index in 0, -1:
        choice = table.choices(ann.token)[index]
        ann.pick(*choice["picks"])
        expect(ann.log).to_contain_text(choice["words"])
        assert ann.keys("pk-marked") == set(choice["picks"])


def test_a_stack_can_be_read_close_up(server, device):
    table = server.api.table("volcano", options={"layout": LAYOUT})
    table.seat(seat=1)
    ann = device().sit(table.link, "Ann")
    ann.spot("a5").click(button="right", force=True)
    levels = ann.page.locator(".closeup li")
    expect(levels).to_contain_text(["Small black", "Large red", "Medium red", "Small red"])


def test_a_tall_stack_close_up_leaves_its_buttons_free(server, device):
    table = server.api.table("icetowers", players=2)
    ann = device(phone=True)
    ann.page.set_viewport_size({"width": 360, "height": 600})
    red, blue = ann.sit(table.link, "Ann").token, table.seat(name="Bob")
    for token in (red, blue):
        table.play(token, "ready")
    ann.sees("Go!")
    for token, pyramid in ((red, 11), (blue, 27), (red, 6), (blue, 21)):
        table.play(token, f"cap {pyramid} onto 26")
    expect(ann.log).to_contain_text("Bob caps tower 26 with 21")
    ann.pick("26")
    levels = ann.page.locator(".closeup li")
    expect(levels).to_have_count(5)
    expect(levels.last).to_be_in_viewport(ratio=0.95)
    closeup = ann.page.locator(".closeup").bounding_box()
    assert closeup["y"] + closeup["height"] <= ann.button("Mine level 2").bounding_box()["y"]
