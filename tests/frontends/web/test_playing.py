"""Games of turns, played by tapping and by keyboard."""

import re

import pytest
from playwright.sync_api import expect

import pyramidkit as pk
from pyramidkit_api import create_app
from tests.frontends.web.devices import HOST, serving

# Each corner is a step from a goal, so four moves win.
SHORT_RACE = [
    "B1 K3 R1 R1 R1 R1 K3 B1",
    *["R1 R1 R1 R1 R1 R1 R1 R1"] * 6,
    "B1 K3 R1 R1 R1 R1 K3 B1",
]
WINNING = [("a1", "b1"), ("h1", "g1"), ("a8", "b8"), ("h8", "g8")]


def race(server):
    table = server.api.table("pyramaze", options={"layout": SHORT_RACE})
    return table, table.seat(name="Bob", seat=1)


def test_from_the_front_page_to_beating_a_bot_and_looking_back(server, device):
    ann = device(phone=True)
    page = ann.page
    page.goto(server.base)
    titles = [
        game.title for game in sorted(pk.games().values(), key=lambda g: not g.facts.featured)
    ]
    expect(page.get_by_role("heading", level=2)).to_have_text(titles)
    ann.press("Pyramaze")
    expect(page.get_by_role("dialog")).to_contain_text(re.compile("How to play.*runner", re.S))
    page.get_by_label("Your name").fill("Ann")
    page.get_by_role("combobox", name="Player 2").select_option("random")
    page.get_by_text("Options", exact=True).click()
    page.get_by_label("Layout").fill("R1 R1")
    ann.press("Create the table")
    expect(page.locator("dialog .error")).to_contain_text("8 rows")
    page.get_by_label("Layout").fill("\n".join(SHORT_RACE))
    ann.press("Create the table")

    for origin, target in WINNING:
        ann.pick(origin, target)
        expect(ann.log).to_contain_text(f"Ann runs from {origin} to {target}")
    ann.sees("You win!")
    expect(page.locator(".facts")).to_contain_text("Wins after 1 match. Ann: 1")

    with_ann = re.compile(r"\(Ann\)")
    ann.press("Step back")
    expect(ann.spot("h8")).to_have_accessible_name(with_ann)
    page.get_by_role("slider").fill("0")
    expect(ann.spot("a1")).to_have_accessible_name(with_ann)
    ann.press("Step forward")
    expect(page.locator(".last")).to_contain_text("Ann runs from a1 to b1")
    expect(ann.spot("b1")).to_have_accessible_name(with_ann)


def test_a_tap_shows_where_a_piece_may_go_and_a_wrong_one_says_why(server, device):
    table, bob = race(server)
    ann = device().sit(table.link, "Ann")
    ann.sees("Your turn")
    assert ann.keys("open") == {"a1", "a8", "h1", "h8"}
    ann.pick("a1")
    assert (ann.keys("picked"), ann.keys("target")) == ({"a1"}, {"a2", "b1", "b2"})
    ann.pick_anyway("h8")
    assert (ann.keys("picked"), ann.keys("target")) == ({"h8"}, {"h7", "g8", "g7"})
    ann.pick_anyway("d4")
    expect(ann.page.locator(".notices")).to_contain_text("The terrain on h8 does not lead to d4")
    assert ann.keys("picked") == set()

    ann.pick("a1", "b1")
    ann.sees("To move: Bob")
    expect(ann.page.locator(".players [aria-current]")).to_contain_text("Bob")
    assert ann.keys("pk-marked") == {"a1", "b1"}
    table.play(bob, "h8-h7")
    ann.sees("Your turn")

    ann.press("More")
    ann.page.get_by_label("Type a move").fill("b1-b2")
    ann.press("Play")
    expect(ann.page.locator("dialog")).to_contain_text("no runner racing on b1")
    assert table.actions() == ["a1-b1", "h8-h7"]


def test_the_keyboard_alone_is_enough(server, device):
    table, bob = race(server)
    ann = device()
    ann.page.goto(table.link)
    keyboard = ann.page.keyboard

    def tab_to(target):
        target.wait_for()
        for _ in range(12):
            keyboard.press("Tab")
            if target.evaluate("each => each.matches(':focus')"):
                return
        pytest.fail("Tab never gets there")

    tab_to(ann.page.get_by_label("Your name"))
    keyboard.type("Ann\n")
    ann.sees("Your turn")
    tab_to(ann.spot("a8"))
    for key in ("Enter", "Escape", "ArrowDown", "Enter", "ArrowRight", "ArrowDown", "Space"):
        keyboard.press(key)
    ann.sees("To move: Bob")
    table.play(bob, "h8-h7")
    ann.sees("Your turn")
    for key in ("ArrowDown", "Enter", "Enter"):  # the focus has stayed on the board
        keyboard.press(key)
    expect(ann.log).to_contain_text("Ann runs from a8 to b8")
    assert table.actions() == ["a1-b1", "h8-h7", "a8-b8"]


@pytest.mark.parametrize("game", ["martian-chess", "treehouse"])
def test_a_turn_is_taken_by_tapping(server, device, game):
    table = server.api.table(game)
    table.seat(seat=1)
    ann = device(phone=True).sit(table.link, "Ann")
    choice = table.choices(ann.token)[0]
    ann.pick(*choice["picks"])
    expect(ann.log).to_contain_text(choice["words"])


def test_homeworlds_takes_a_turn_in_steps_and_ends_it_when_nothing_is_left(server, device):
    table = server.api.table("homeworlds")
    bob = table.seat(name="Bob", seat=1)
    ann = device(phone=True).sit(table.link, "Ann")

    def step(start):
        ann.sees("Your turn")
        choices = table.choices(ann.token)
        choice = next(each for each in choices if each["text"].lower().startswith(start.lower()))
        ann.pick(*choice["picks"])
        expect(ann.log).to_contain_text(choice["words"])

    def bob_plays(action):
        ann.sees("To move: Bob")
        table.play(bob, action)
        table.play(bob, "end")

    step("homeworld Y1 B2 G3")
    bob_plays("homeworld Y3 B1 G3")
    step("build G1")
    bob_plays("build G1 Seat1")
    step("sacrifice G1")
    step("build G1")
    ann.sees("To move: Bob")
    assert table.actions().count("end") == 5


def test_moves_are_animated_unless_reduced_motion_is_asked_for(server, device):
    table, bob = race(server)
    ann = table.seat()
    watcher = device(reduced_motion="no-preference")
    watcher.page.add_init_script("""
        window.slides = [];
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (...details) {
            const end = this.getBoundingClientRect().y;
            const animation = animate.apply(this, details);
            slides.push(this.getBoundingClientRect().y - end);
            return animation;
        };
    """)
    watcher.page.goto(table.link)
    watcher.sees("To move")
    table.play(ann, "a1-a2")
    expect(watcher.log).to_contain_text("from a1 to a2")
    square = watcher.spot("a1").bounding_box()["y"] - watcher.spot("a2").bounding_box()["y"]
    assert max(watcher.page.evaluate("slides.splice(0)")) == pytest.approx(square, abs=8)

    watcher.page.emulate_media(reduced_motion="reduce")
    table.play(bob, "h8-h7")
    expect(watcher.log).to_contain_text("from h8 to h7")
    assert watcher.page.evaluate("slides") == []


def guessing_game():
    """A stranger's game, with no board: two of its actions have the same picks."""
    game = pk.Game("guess", players=(1,), summary="Guess <b>the</b> number.")

    @game.options
    class Options(pk.Options):
        answer: int = pk.option(1, "The number.", minimum=1)
        kind: bool = pk.option(False, "Forgive a wrong guess.")

    @game.table
    class Guesses(pk.Table):
        options: Options
        timing = pk.Turns()
        said: int = pk.public(0, label="last guess")

    @pk.offers("number", "small", "guess 1, 2 or 3")
    def small(table):
        return [1, 2, 3]

    @game.action("say {number}", small)
    class Say(pk.Action):
        number: int

        def apply(self, table, seat):
            table.said = self.number

    @game.action("whisper {number}", small)
    class Whisper(pk.Action):
        number: int

        def apply(self, table, seat):
            pass

    @game.ending("guessed")
    def guessed(table):
        """The number is guessed."""
        return pk.win(0) if table.said == table.options.answer and table.options.kind else None

    return game


def test_a_strangers_game_needs_no_javascript(device):
    with serving(create_app(games=[guessing_game()])) as port:
        ann = device()
        ann.page.goto(f"http://{HOST}:{port}")
        expect(ann.page.get_by_role("listitem")).to_contain_text("Guess <b>the</b> number.")
        ann.press("Guess")
        ann.page.get_by_text("Options", exact=True).click()
        ann.page.get_by_label("Answer").fill("3")
        ann.page.get_by_label("Kind").check()
        ann.press("Create the table")
        ann.pick("2", "say 2")
        expect(ann.page.locator(".last")).to_contain_text("last guess: 2")
        ann.pick("3", "whisper 3", "3", "say 3")
        ann.sees("You win!")
