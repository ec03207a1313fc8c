"""axe-core on every kind of screen, and nothing wider than a phone."""

import pytest
from playwright.sync_api import expect

import pyramidkit as pk

LOOKS = {"light phone": (True, "light"), "dark desktop": (False, "dark")}
AUDIT = """async () => (await axe.run({resultTypes: ["violations"], preload: false})).violations
    .filter(({impact}) => impact === "serious" || impact === "critical")
    .map(({id, nodes}) => `${id}: ${nodes[0].html}`)"""


@pytest.fixture
def ann(look, device, axe):
    phone, scheme = LOOKS[look]
    made = device(phone=phone, color_scheme=scheme)
    made.page.add_init_script(axe)
    return made


def audit(device):
    assert device.page.evaluate(AUDIT) == []
    width = device.page.evaluate("document.documentElement.scrollWidth")
    assert width <= device.page.viewport_size["width"]


@pytest.mark.parametrize("look", LOOKS)
def test_the_way_in_and_the_end(server, ann):
    ann.page.goto(server.base)
    expect(ann.page.locator(".featured .preview svg")).to_have_count(2)
    audit(ann)
    ann.press("Hivemind")
    ann.page.get_by_text("Options", exact=True).click()
    audit(ann)
    ann.press("Create the table")
    expect(ann.page.locator(".guide")).to_contain_text("How to play")
    audit(ann)
    ann.press("Rules")
    expect(ann.page.locator(".rules svg").first).to_be_visible()
    audit(ann)
    ann.press("Close")
    ann.press("Give a seat to a bot")
    ann.sees("Get ready")
    ann.press("More")
    ann.page.get_by_text("Resign", exact=True).click()
    audit(ann)
    ann.press("Yes, resign")
    ann.sees("You all lose")
    audit(ann)


@pytest.mark.parametrize(
    ("game", "look"),
    [
        ("homeworlds", "light phone"),
        ("icetowers", "light phone"),
        ("martian-chess", "dark desktop"),
        ("pyramaze", "light phone"),
        ("treehouse", "dark desktop"),
    ],
)
def test_each_game_in_the_middle_of_a_move(server, ann, game):
    table = server.api.table(game, players=max(pk.games()[game].players))
    others = [table.seat(seat=seat) for seat in range(1, max(pk.games()[game].players))]
    ann.sit(table.link, "Bartholomew Featherstone")
    if table.state()["real_time"]:
        for token in (*others, ann.token):
            table.play(token, "ready")
    choice = max(table.state(ann.token)["scene"]["choices"], key=lambda each: len(each["picks"]))
    ann.pick(choice["picks"][0])
    audit(ann)
