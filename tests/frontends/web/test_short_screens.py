"""A phone whose browser leaves little height, and a thumb that taps twice."""

import pytest
from playwright.sync_api import expect

# Both taps are made in the page, so that a busy machine cannot pull them apart.
DOUBLE_TAP = """(button, pyramid) => {
    const tap = (target, {x, y}) => {
        const init = {clientX: x, clientY: y, bubbles: true, composed: true};
        const events = ["pointerdown", "pointerup"].map((type) => new PointerEvent(type, init));
        return () => events.forEach((event) => target.dispatchEvent(event));
    };
    const board = button.getRootNode().querySelector(".board");
    const box = board.querySelector(`[data-key="${pyramid}"]`).getBoundingClientRect();
    const place = {x: box.x + box.width / 2, y: box.y + box.height / 2};
    tap(button, place)();
    button.click();
    window.secondTap = tap(board, place);
}"""
IS_UNCOVERED = """(each) => {
    const {top, bottom} = each.getBoundingClientRect();
    const edge = (part) => each.getRootNode().querySelector(part).getBoundingClientRect();
    return top >= Math.max(0, edge(".banner").bottom)
        && bottom <= Math.min(innerHeight, edge(".dock").top);
}"""


def last_to_be_ready(server, ann, hands):
    table = server.api.table("hivemind", players=len(hands), options={"hands": hands})
    others = [table.seat(seat=seat) for seat in range(1, len(hands))]
    ann.sit(table.link, "Ann")
    for token in others:
        table.play(token, "ready")
    ann.sees("Not ready yet: Ann.")
    return table


@pytest.mark.parametrize("others", [["W1 W2 R1 R2 O1 O2"], ["W1 W2", "R1 R2", "O1 O2"]])
def test_the_hand_and_what_was_missed_are_in_sight(server, device, others):
    ann = device(phone=True, viewport={"width": 360, "height": 560})
    last_to_be_ready(server, ann, ["G1 B2 K3", *others])
    assert ann.spot("G1").evaluate(IS_UNCOVERED)
    ann.press("I\u2019m ready")
    ann.sees("Go!")
    assert ann.spot("G1").evaluate(IS_UNCOVERED)
    ann.pick("G1")
    ann.sees("You all lose")
    assert ann.page.get_by_role("group", name="Should have gone first").evaluate(IS_UNCOVERED)
    expect(ann.banner).to_be_in_viewport()


def test_a_long_guide_pushes_no_rank_under_the_buttons(server, device):
    table = server.api.table("pyramaze")
    table.seat(seat=1)
    ann = device(viewport={"width": 1280, "height": 600}).sit(table.link, "Ann")
    expect(ann.page.locator(".guide")).to_contain_text("How to play")
    assert ann.spot("a1").evaluate(IS_UNCOVERED)


def test_a_double_tap_on_ready_plays_no_pyramid(server, device):
    ann = device(phone=True)
    table = last_to_be_ready(server, ann, ["W1 K3", "G1"])
    ann.button("I\u2019m ready").evaluate(DOUBLE_TAP, "K3")
    ann.sees("Go!")
    ann.page.evaluate("secondTap()")
    ann.pick("W1")
    expect(ann.log).to_contain_text("plays small white")
    assert table.actions() == ["ready", "ready", "play W1"]
