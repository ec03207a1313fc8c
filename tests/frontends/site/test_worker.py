"""What the worker answers, in this Python."""

import json
import random

import pytest

import pyramidkit as pk
from pyramidkit import rulebook
from pyramidkit_api._http import shapes
from pyramidkit_site._worker.calls import Calls

PEOPLE = [{"name": "Ann", "bot": None}, {"name": "Ben", "bot": None}]
WITH_BOT = [PEOPLE[0], {"bot": "random"}]
SEALED = "frontends/pyramidkit_author/_templates/simultaneous/game.py"


class Page:
    """Keeps what it is sent, as the page does."""

    def __init__(self, source, examples=None, saved=None, **setup):
        self.calls, self.state, self.now = Calls(source, examples or {}), None, 100.0
        first = {"do": "resume", "saved": saved} if saved else {"do": "start", "setup": setup}
        self.problem = json.loads(self.calls.answer(json.dumps(first))).get("problem")
        if not self.problem:
            self.call("watch")

    def call(self, do, **details):
        call = {"do": do, "now": self.now, "width": 400, "seat": (self.state or {}).get("seat")}
        self.text = self.calls.answer(json.dumps(call | details))
        vars(self).update({"problem": None} | json.loads(self.text))
        return self.problem and self.problem["code"]

    def play(self, action=None, **details):
        action = action or self.state["legal_actions"][0]["text"]
        return self.call("play", action=action, when=self.now, **details)

    def tick(self):
        self.now += self.wait + 0.001
        self.call("tick")


@pytest.mark.parametrize("name", pk.games())
def test_every_game_goes_on_after_a_reload_as_it_stood(name):
    players = max(pk.games()[name].players[0], min(2, max(pk.games()[name].players)))
    page, luck = (
        Page(name, seats=[PEOPLE[0], *[{"bot": "random"} for _ in range(players - 1)]]),
        random.Random(1),
    )
    for _ in range(6):
        if page.wait is not None:
            page.tick()
        elif actions := page.state["legal_actions"]:
            assert page.play(luck.choice(actions)["text"]) is None
    assert page.state["problem"] is None
    assert page.state["view"]["steps"] > 0
    assert Page(name, saved=page.saved).state["view"] == page.state["view"]


def test_a_state_has_all_that_a_served_one_has():
    state = Page("pyramaze").state
    assert state.keys() == set(shapes.State.__struct_fields__)
    assert state["seats"][0].keys() == set(shapes.SeatState.__struct_fields__)
    assert [seat["kind"] for seat in state["seats"]] == ["human", "bot"]


def test_a_refusal_names_its_rule_and_changes_nothing():
    page = Page("pyramaze", seats=WITH_BOT)
    assert page.play("pass") == "must-move"
    assert page.problem["status"] == 422
    assert "saved" not in json.loads(page.text)


@pytest.mark.parametrize(
    ("name", "setup", "cause"),
    [
        ("pyramaze", {"seats": [PEOPLE[0], PEOPLE[0]]}, "a name of their own"),
        ("pyramaze", {"seats": [{"bot": "random"}, {"bot": "random"}]}, "needs a person"),
        ("pyramaze", {"options": {"card": "plaid"}}, "plaid"),
        ("pyramaze", {"example": "print(1)"}, "no longer have that example"),
        ("hivemind", {"seats": PEOPLE}, "room for one"),
    ],
)
def test_a_setup_that_will_not_do(name, setup, cause):
    assert cause in Page(name, **setup).problem["detail"]


def test_a_match_of_other_rules_is_not_resumed():
    saved = Page("pyramaze").saved | {"version": 0}
    assert "rules have changed" in Page("pyramaze", saved=saved).problem["detail"]


def test_people_with_no_secrets_take_the_screen_at_once():
    page = Page("pyramaze", seats=PEOPLE)
    page.play()
    assert (page.state["seat"], page.awaited) == (1, None)
    assert page.play(seat=0) == "not-your-turn"


def test_while_the_screen_changes_hands_it_has_only_what_a_spectator_sees(request):
    source = str(request.config.rootpath / SEALED)
    page = Page(source, seats=PEOPLE)
    assert (page.state["seat"], page.awaited) == (None, 0)
    page.call("hand-over")
    page.play()
    for each in (page, Page(source, saved=page.saved)):
        assert (each.state["seat"], each.state["view"]["seat"], each.awaited) == (None, None, 1)
        assert [step["action"] for step in each.state["history"] if step["seat"] == 0] == [None]
    page.call("hand-over")
    assert page.state["seat"] == 1


def test_real_time_stands_still_from_a_pause_or_a_reload_until_one_is_ready():
    page = Page("hivemind", seats=WITH_BOT)
    page.tick()
    page.play("ready")
    assert page.wait > 0
    page.call("pause")
    for each in (page, Page("hivemind", saved=page.saved)):
        each.now += 1000
        each.call("tick")
        assert (each.state["status"], each.wait) == ("paused", None)
        assert each.play("play W1") == "paused"
        each.play("ready")
        assert each.state["status"] == "playing"
        each.tick()
        last = each.saved["matches"][0]["steps"][-1]
        assert (last["seat"], last["at"] < 10) == (1, True)


def test_after_the_end_come_a_review_a_record_and_a_rematch():
    page = Page("pyramaze", seats=WITH_BOT, options={"card": "green-diagonal"})
    page.play()
    assert (page.record, page.call("rematch", options={})) == (None, "not-over")
    page.call("resignation", play_on=False)
    assert pk.load_match(page.record).outcome.results == ("loss", "win")
    page.call("rematch", options={})
    assert page.state["view"]["options"]["card"] == "green-diagonal"
    assert [page.state["match"], *(seat["wins"] for seat in page.state["seats"])] == [2, 0, 1]
    page.call("frame", match=1, number=0)
    assert (page.result["frames"], page.result["scene"]["choices"]) == (3, [])


@pytest.mark.parametrize("name", pk.games())
def test_every_example_can_be_played_on(name):
    scripts = []
    rulebook.html(pk.games()[name], offer=lambda script: scripts.append(script) or "")
    assert scripts
    for script in scripts:
        state = Page(name, {"it": script}, example="it").state
        assert state["status"] in ("playing", "paused"), script
        assert state["legal_actions"], script


@pytest.mark.parametrize(
    ("script", "steps"),
    [
        ("given: 0: ready\nplay: 1: ready\nshow:\nplay: 0: play W2\nshow:", 2),
        ("given: 0: ready; 1: ready\nplay: 1: play G1\nshow:", 2),
        ("play: 0: ready\ngiven: 1: ready", 0),
    ],
)
def test_an_example_s_position_is_its_first_picture_in_play_or_else_its_opening(script, steps):
    match = rulebook.position(pk.games()["hivemind"], f"option: hands=W2 / G1\n{script}")
    assert sum(step.action is not None for step in match.history(None)) == steps
