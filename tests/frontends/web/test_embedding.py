"""The table inside other people's pages."""

import runpy
from pathlib import Path

from playwright.sync_api import expect
from starlette.applications import Starlette
from starlette.responses import HTMLResponse
from starlette.routing import Mount, Route

from pyramidkit_api import Limits, create_app
from tests.frontends.web.devices import HOST, OTHER_HOST, PATIENCE, Api, serving

EXAMPLE = Path(__file__).parents[3] / "docs" / "examples" / "web" / "club.py"
LISTENING = """
    window.heard = [];
    for (const name of ["move", "result"]) {
        addEventListener(`pyramidkit-${name}`, (event) => heard.push([name, event.detail]));
    }
"""


def test_the_example_in_the_manual(device):
    with serving(runpy.run_path(str(EXAMPLE))["app"]) as port:
        ann = device().sit(f"http://{HOST}:{port}/", "Ann")
        ann.pick(max(ann.keys("open")))
        ann.pick(min(ann.keys("target")))
        expect(ann.page.locator("#news")).to_contain_text("Move 2 was")
        ann.press("More")
        ann.page.get_by_text("Resign", exact=True).click()
        ann.press("Yes, resign")
        expect(ann.page.locator("#news")).to_have_text("Our bot is unbeaten.")

        ann.page.goto(f"http://{HOST}:{port}/games/")  # the server's own pages, under the prefix
        ann.press("Treehouse")
        ann.press("Create the table")
        ann.sees("Waiting for 1 more player")
        assert ann.page.url.startswith(f"http://{HOST}:{port}/games/t/")


def test_another_origin_with_a_strict_policy_of_its_own(device):
    def page(request):
        policy = f"default-src {HOST}:{port} ws://{HOST}:{port}"
        return HTMLResponse(
            f'<script type="module" src="{api.base}/embed.js"></script>'
            f'<pyramidkit-table src="{table.link}"></pyramidkit-table>',
            headers={"Content-Security-Policy": policy},
        )

    with serving(Starlette(routes=[Route("/", page)])) as club:
        patient = Limits(silence_seconds=PATIENCE, late_seconds=PATIENCE)
        games = create_app(origins=[f"http://{OTHER_HOST}:{club}"], limits=patient)
        with serving(Starlette(routes=[Mount("/a/b", games)])) as port:
            api = Api(f"http://127.0.0.1:{port}/a/b", f"http://{HOST}:{port}/a/b")
            table = api.table("hivemind", options={"hands": ["W1", "K1"]})
            bob = table.seat(seat=1)
            ann = device(phone=True)
            ann.page.add_init_script(LISTENING)
            ann.sit(f"http://{OTHER_HOST}:{club}/", "Ann")
            table.play(bob, "ready")
            ann.press("I\u2019m ready")
            ann.pick("W1")
            expect(ann.log).to_contain_text("plays small white")
            table.play(bob, "play K1")
            ann.sees("You all win!")
            *moves, (last, result) = ann.page.evaluate("heard")
            assert [(name, each["seat"], each["action"]) for name, each in moves] == [
                ("move", 1, "ready"),
                ("move", 0, "ready"),
                ("move", 0, "play W1"),
                ("move", 1, "play K1"),
            ]
            assert (last, result["winners"], result["reason"]) == ("result", [0, 1], "all-flipped")

            ann.page.goto(f"http://127.0.0.1:{club}/")  # an origin that is not allowed
            ann.sees("This site may not show the table")
