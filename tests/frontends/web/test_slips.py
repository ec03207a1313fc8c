"""Nothing happens by accident, and a player always knows what to do, or why not."""

import pytest
from playwright.sync_api import expect

HOMES = "homeworld B2 Y1 G3", "homeworld B3 Y2 G3"
# What a tap on the middle of a button would hit, in the very frame in which it appears.
WATCH_FOR = """(stage, name) => {
    const root = stage.getRootNode();
    new MutationObserver(() => {
        const found = [...root.querySelectorAll("button")].find((b) => b.textContent === name);
        if (!found || "hit" in window) return;
        const {x, y, width, height} = found.getBoundingClientRect();
        window.hit = root.elementFromPoint(x + width / 2, y + height / 2) === found;
    }).observe(stage, {childList: true, subtree: true});
}"""


def against_a_program(server, ann, game, **details):
    table = server.api.table(game, **details)
    other = table.seat(seat=1, name="Bob")
    ann.sit(table.link, "Ann")
    return table, other


def at_home(server, ann):
    table, bob = against_a_program(server, ann, "homeworlds")
    ann.pick("B2", "Y1", "G3")
    ann.sees("To move: Bob")
    for action in HOMES[1], "end":
        table.play(bob, action)
    ann.sees("Your turn")
    return table


def hivemind(server, ann, *hands, **options):
    table, bob = against_a_program(server, ann, "hivemind", options={"hands": hands, **options})
    table.play(bob, "ready")
    ann.press("I\u2019m ready")
    ann.sees("Go!")
    return table, bob


def test_a_hand_keeps_its_places_and_the_round_ends_with_a_timeline(server, device):
    ann = device(phone=True)
    hivemind(server, ann, "W1 W2 W3 G1 B1 K1", "R1 K3")
    before = ann.spot("W2").bounding_box()
    ann.pick("W1")
    expect(ann.log).to_contain_text("Ann plays small white")
    assert ann.spot("W2").bounding_box() == pytest.approx(before, abs=1)
    ann.pick("W2", "W3", "G1")
    ann.sees("You all lose")
    timeline = ann.page.get_by_role("group", name="Who played when")
    expect(timeline.get_by_role("img")).to_have_count(4)
    # Red, orange and yellow lie between.
    expect(ann.page.locator(".last")).to_contain_text("places too early: 9")


def test_a_button_that_has_just_appeared_lets_a_tap_pass(server, device):
    ann = device(phone=True)
    table, bob = against_a_program(server, ann, "martian-chess")
    ann.page.locator(".stage").evaluate(WATCH_FOR, "Play again")
    server.api.ask(f"tables/{table.id}/resignation", {}, bob)
    ann.sees("You win!")
    assert ann.page.evaluate("hit") is False
    ann.press("Play again")
    ann.sees("Your turn")


def test_picks_are_shown_and_taken_back_one_by_one(server, device):
    ann = device(phone=True)
    table, _ = against_a_program(server, ann, "homeworlds")
    ann.pick("B2", "B2", "Y1", "R1")
    expect(ann.page.locator(".bar .picked")).to_have_text("Small yellow \u203a Small red \u203a")
    ann.press("Back")
    ann.press("Small yellow again")
    ann.pick("G3")
    ann.sees("To move: Bob")
    assert table.actions() == ["homeworld Y1 Y1 G3", "end"]


def test_a_caption_that_is_too_long_keeps_its_end(server, device):
    ann = device(phone=True)
    ann.page.set_viewport_size({"width": 240, "height": 600})
    at_home(server, ann)
    expect(ann.page.locator(".last .move")).to_have_text("… Bob ends the turn")


def test_a_fatal_action_asks_first(server, device):
    ann = device(phone=True)
    table = at_home(server, ann)
    for answer in "Think again", "Do it anyway":
        ann.pick("G3 of 0 at Seat0", "discover", "R3")
        expect(ann.page.get_by_role("dialog")).to_contain_text("This loses the match at once.")
        assert len(table.actions()) == 4
        ann.press(answer)
    ann.sees("You lose")


def test_a_menu_does_not_outlive_its_match(server, device):
    ann = device()
    table, bob = against_a_program(server, ann, "martian-chess")
    ann.press("More")
    for route in "resignation", "rematch":
        server.api.ask(f"tables/{table.id}/{route}", {}, bob)
    expect(ann.page.get_by_role("dialog")).to_have_count(0)
    ann.press("More")
    ann.page.get_by_text("Earlier matches").click()
    ann.press("Match 1")
    expect(ann.page.get_by_role("dialog", name="Match 1")).to_contain_text("Bob resigns")


def test_a_refused_tap_leads_to_its_rule_and_back_closes_that(server, device):
    ann = device(phone=True)
    hivemind(server, ann, "W1 K3", "G1", knock=True)
    expect(ann.page.locator(".facts")).to_contain_text("Options: knock: yes.")
    ann.pick_anyway("W1")
    expect(ann.page.locator(".notices")).to_contain_text("Knock before you play.")
    ann.press("See the rule")
    expect(ann.page.locator(".sought")).to_contain_text("knock")
    ann.page.go_back()
    expect(ann.page.get_by_role("dialog")).to_have_count(0)
    ann.sees("Go!")


def test_a_hint_is_drawn_until_the_move(server, device):
    ann = device(phone=True)
    table, _ = against_a_program(server, ann, "martian-chess")
    ann.press("More")
    ann.press("Give me a hint")
    expect(ann.page.locator(".board .hinted")).to_have_count(2)
    expect(ann.page.locator(".board .arrow")).to_have_count(1)
    ann.pick(*table.choices(ann.token)[0]["picks"])
    expect(ann.page.locator(".board .arrow, .notices p")).to_have_count(0)


def test_a_time_limit_counts_down(server, device):
    ann = device(phone=True)
    table, bob = against_a_program(server, ann, "icetowers", options={"time_limit": 3000})
    table.play(bob, "ready")
    ann.press("I\u2019m ready")
    expect(ann.page.get_by_role("timer")).to_contain_text("49:")


@pytest.mark.parametrize("size", [(360, 600), (640, 360)])
def test_all_that_a_move_needs_is_in_view(server, device, size):
    ann = device(phone=True, viewport=dict(zip(("width", "height"), size, strict=True)))
    for game, key, part in ("pyramaze", "a1", "Card"), ("hivemind", "W1", "Stack"):
        options = {"hands": ["W1 K3", "G1"]} if game == "hivemind" else {}
        against_a_program(server, ann, game, options=options)
        for each in ann.spot(key), ann.page.get_by_role("group", name=part), ann.banner:
            expect(each).to_be_in_viewport(ratio=1)
        expect(ann.page.locator(".bar")).to_be_in_viewport(ratio=0.9)
        assert ann.page.evaluate("[scrollY, document.documentElement.scrollWidth]") == [0, size[0]]


def test_the_front_page_leads_with_the_featured_games_and_can_be_narrowed(server, device):
    ann = device(phone=True)
    ann.page.goto(server.base)
    titles = ann.page.locator(".game:not([hidden]) h2")
    expect(titles).to_contain_text(["Hivemind", "Pyramaze", "Homeworlds"])
    ann.page.get_by_label("How many are you?").select_option("10")
    expect(titles).to_have_text(["Give or Take", "Nomids"])
    ann.button("Nomids").dblclick(force=True)
    expect(ann.page.get_by_role("dialog")).to_have_count(1)
    ann.page.goto(f"{server.base}/no/such/page")
    ann.page.get_by_role("link", name="choose a game").click()
    expect(titles.first).to_have_text("Hivemind")
    ann.press("Hivemind")  # which needs partners, and has no use for levels
    bots = [f"{each} bot" for each in ("A", "Fast", "Medium", "Slow", "Simple", "Random")]
    partners = ann.page.get_by_role("combobox", name="Player 2").get_by_role("option")
    expect(partners).to_have_count(7)
    assert set(partners.all_text_contents()) == {"A friend", *bots}
