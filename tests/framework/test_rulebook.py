import re
from collections import Counter
from html import escape
from html.parser import HTMLParser

import pytest

import pyramidkit as pk
from pyramidkit import rulebook

GAMES = list(pk.games())

# The small game below, and its rules texts, find these in this module.
STONE = pk.Pyramid(pk.RED, pk.SMALL)
MOVEMENT = pk.BySize(small=pk.Step(pk.ORTHOGONAL), medium=pk.Leap(pk.KNIGHT), large=pk.Stay())


def walk(rules="", **details):
    """A stone walks from a1, and whoever brings it to c1 wins."""
    game = pk.Game("walk", rules=rules, **details)

    @game.options
    class Options(pk.Options):
        start: str = pk.option("a1", "Where the stone starts.")

    @game.table
    class Path(pk.Table):
        board = pk.Grid(3, 2)
        points = pk.Tally()

        def setup(self, chance):
            self.board.put(self.options.start, STONE)

        def scores(self):
            return list(self.points)

    @pk.offers("origin", "stone", "there is no stone on {origin}")
    def stones(path):
        return path.board.squares_of(STONE)

    @pk.offers("target", "one-step", "{target} is not next to {origin}")
    def reach(path, origin):
        return MOVEMENT.targets(path.board, origin)

    @game.action("{origin}-{target}", stones, reach)
    class Walk(pk.Action):
        """Move the stone."""

        origin: pk.Square
        target: pk.Square

        def apply(self, path, seat):
            path.board.move(self.origin, self.target)
            path.points[seat] += 1

    @game.ending("home")
    def home(path, seat):
        """The stone is home."""
        return pk.win(seat) if "c1" in path.board else None

    return game


def example(*lines):
    return "\n".join(["Some prose.", "", "```example", *lines, "```"])


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data

    def values(self, attribute):
        return [attrs[attribute] for _, attrs in self.tags if attribute in attrs]

    def marked(self):
        return [a["data-key"] for _, a in self.tags if "pk-marked" in a.get("class", "")]


def own_rules(game):
    refusals = {each.rule for kind in game.actions for each in game.conditions(kind)}
    return refusals | {ending.reason for ending in game.endings}


@pytest.mark.parametrize("name", GAMES)
class TestOurGames:
    def test_text_and_code_agree(self, name):
        assert rulebook.disagreements(pk.games()[name]) == []

    def test_the_text_itself_explains_every_rule(self, name):
        game = pk.games()[name]
        assert own_rules(game) <= set(rulebook.rule_names(game.rules))

    def test_the_page_has_each_anchor_once_and_no_dead_link(self, name):
        game = pk.games()[name]
        page = Page(rulebook.html(game))
        ids = Counter(page.values("id"))
        assert max(ids.values()) == 1
        assert own_rules(game) | {"not-your-turn", "unreadable", "resigned"} <= set(ids)
        assert {link[1:] for link in page.values("href") if link.startswith("#")} <= set(ids)
        assert sum(tag == "svg" for tag, _ in page.tags) >= 5
        assert "ruling" in page.values("class")

    def test_the_terminal_text_has_nothing_meant_for_the_machine(self, name):
        text = rulebook.markdown(pk.games()[name])
        assert not re.search(r"\{#|\]\(#|```\w|^(say|show|check|arrange):", text, re.MULTILINE)
        assert "not affiliated" in " ".join(text.split())

    def test_a_real_table_needs_no_seat_number_and_no_notation(self, name):
        game = pk.games()[name]
        page, found, _ = rulebook.html(game).partition('<h2 id="reference">')
        assert found
        assert "code" not in [tag for tag, _ in Page(page).tags]
        assert not re.findall(r"(?i)seat ?\d", Page(page).text)
        # A picture has letters on its pyramids, and a square may be named like one.
        prose = Page(re.sub(r"(?s)<svg.*?</svg>", "", page)).text
        scene = pk.new_match(game, max(game.players)).view(None).scene()
        places = {spot.label for area in scene.areas for spot in area.spots}
        assert set(re.findall(r"\b[WROYGCBPKLIA][123]\b", prose)) <= places
        assert not re.findall(r"(?i)seat ?\d", rulebook.markdown(game).partition("## Reference")[0])

    def test_the_page_goes_in_the_order_of_a_rules_sheet(self, name):
        game = pk.games()[name]
        titles = [each.title for each in rulebook.sections(game) if each.level == 2]
        order = ["How to play", "What you need", "Setup", "The end", "Reference", "Sources"]
        assert [each for each in titles if each in order] == order
        assert game.facts.kind
        assert game.facts.minutes
        assert game.facts.pyramids()

    def test_how_to_play_is_short(self, name):
        text = rulebook.how_to_play(pk.games()[name])
        assert 3 < len(text.splitlines()) < 20
        assert "#" not in text


def test_a_game_with_no_text_has_a_rulebook():
    game = walk(summary="Walk a stone.", players=(2, 3, 4), credits=pk.Credits("Nobody", 2020))
    text = rulebook.markdown(game)
    for expected in (
        "# Walk\n\nWalk a stone.\n\nFor 2 to 4 players.",
        "Designed by Nobody (2020).",
        "**Pieces**, for 2 players: 1 of `R1`.",
        "a board of 3 by 2 squares",
        "`start`: Where the stone starts.",
        "`ORIGIN-TARGET`: Move the stone.",
        "TARGET is not next to ORIGIN (`one-step`)",
        "The stone is home. (`home`)",
        "**Small**: one square along a rank or a file.",
        "**Medium**: a leap like a chess knight.",
    ):
        assert expected in text
    assert "**Large**" not in text
    assert {"stone", "one-step", "home"} <= set(Page(rulebook.html(game)).values("id"))
    assert "`ORIGIN-TARGET`: Move the stone." in rulebook.how_to_play(game)


def test_the_engines_own_refusals_have_anchors():
    match = pk.new_match("hivemind", seed=1)
    match.play(0, "ready")
    attempts = [(0, "ready"), (1, "flip"), (1, "sing"), (5, "ready")]
    codes = set()
    for attempt in [*(lambda each=each: match.play(*each) for each in attempts), match.undo]:
        with pytest.raises(pk.IllegalAction) as refusal:
            attempt()
        codes.add(refusal.value.code)
    assert len(codes) == 5
    assert codes <= set(Page(rulebook.html(match.game)).values("id"))


def test_rules_are_named_anywhere_but_in_code():
    text = "# A {#a}\n\n- B {#b} and {#c}\n\n| x |\n|---|\n| {#d} |\n\n`{#e}`\n\n```\n{#f}\n```"
    assert rulebook.rule_names(text) == ["a", "b", "c", "d"]
    plain = rulebook.markdown(walk(text))
    assert "- B and\n" in plain
    assert "`{#e}`" in plain
    assert "```\n{#f}\n```" in plain


def test_a_name_on_a_line_of_its_own_does_not_split_its_paragraph():
    assert "One\ntwo." in rulebook.markdown(walk("One\n{#stone}\ntwo."))


def test_a_heading_does_not_take_a_rules_anchor():
    sections = rulebook.sections(walk("## Stone\n\n## Steps\n\nOne at a time. {#stone}"))
    assert [(each.title, each.anchors, each.rules) for each in sections[1:3]] == [
        ("Stone", ("stone-2",), ()),
        ("Steps", ("steps",), ("stone",)),
    ]


def test_a_prefix_goes_on_every_anchor_and_link():
    page = Page(rulebook.html(walk("## A {#stone}\n\n[b](#home)"), prefix="r-"))
    assert all(each.startswith("r-") for each in page.values("id"))
    assert {"#r-home", "#r-stone"} <= set(page.values("href"))


def test_sources_go_last():
    titles = [each.title for each in rulebook.sections(walk("## Sources\n\nx\n\n## Play\n\ny"))]
    assert (titles[:3], titles[-1]) == (["Walk", "Play", "Reference"], "Sources")


def test_html_in_a_description_stays_text():
    tag = "<img src=x onerror=alert(1)>"
    rules = f"## {tag}\n\n{tag} [a](javascript:alert(1)) ![b](x.png)\n\n```example {tag}\n"
    game = walk(f"{rules}say: {tag}\nshow:\n```", title=tag, summary=tag, credits=pk.Credits(tag))
    page = Page(rulebook.html(game))
    assert not {"img", "script"} & {name for name, _ in page.tags}
    assert not any(link.startswith("javascript") for link in page.values("href"))
    assert page.text.count(tag) == 7


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    text = "# Walk\n\n## How to play\n\nCafé.\n\n" + example("play: a1-b1", "show:")
    (file := tmp_path / "rules.md").write_text(text, encoding, newline=newline)
    assert rulebook.markdown(walk(file)) == rulebook.markdown(walk(text))


def test_a_file_that_cannot_be_read_is_named(tmp_path):
    (tmp_path / "wide.md").write_text("Rules.", "utf-16")
    with pytest.raises(pk.PluginError, match=r"save .*wide\.md as UTF-8"):
        rulebook.markdown(walk(tmp_path / "wide.md"))
    with pytest.raises(pk.PluginError, match=r"cannot read its rules text.*gone\.md"):
        rulebook.markdown(walk(tmp_path / "gone.md"))


def test_an_example_is_told_in_words_and_drawn():
    game = walk(
        example(
            "say: The stone",
            "  starts.",
            "legal: a1-a2; a1-b1",
            "show: from a1",
            "refuse: a1-c1 by one-step",
            "play: a1-b1; b1-c1",
            "check: table.board['c1'] is STONE",
            "scores: 1, 1",
            "result: loss, win by home",
        )
    )
    assert rulebook.disagreements(game) == []
    text = rulebook.markdown(game)
    assert "The stone starts. Ann either plays `a1-a2` or plays `a1-b1`." in text
    assert "Ann plays `a1-b1`. Ben plays `b1-c1`." in text
    assert "  1  R1  *   .\n" in text
    assert "Winner: Ben." in text
    assert sorted(Page(rulebook.example(game, "show: from a1")).marked()) == ["a2", "b1"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("play: a1-c1", "c1 is not next to a1"),
        ("given: 1: a1-b1", "not your turn"),
        ("refuse: a1-b1 by one-step", "but it is legal"),
        ("refuse: b1-c1 by one-step", "but it is refused by stone"),
        ("refuse: a1-c1", "write ACTION by RULE-NAME"),
        ("legal: a1-a2", "the text says a1-a2, but the game says a1-a2, a1-b1"),
        ("scores: 1, 0", "the text says 1, 0, but the game says 0, 0"),
        ("result: win, loss by home", "the match is not over"),
        ("check: table.points[0] == 2", "the left side is 0"),
        ("check: tabel", "NameError"),
        ("show: bord", "did you mean 'board'?"),
        ("show: from b2", "no legal action leads from b2"),
        ("chek: False", "did you mean 'check'?"),
        ("The stone moves", "write VERB: ARGUMENT"),
        ("option: strat=b1", "did you mean 'start'?"),
        ("arrange: table.board.take('c2')", "KeyError"),
        ("place: board R1", "write ZONE = PIECES"),
        ("players: many", "ValueError"),
    ],
)
def test_a_wrong_line_is_reported_with_its_number(line, message):
    (found,) = rulebook.disagreements(walk(example("seed: 1", "", line)))
    assert found.startswith("the rules of walk:6: ")
    assert message in found


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (example("play: a1-b1; b1-c1", "result: win, loss by home"), "says loss, win, home"),
        (example("play: a1-b1; b1-c1", "result: loss, win by stone"), "says loss, win, home"),
        (example("play: a1-b1", "seed: 2"), "seed must come before"),
        ("Steps. {#one-stpe}", "did you mean 'one-step'?"),
        ("A {#stone}\n\nB {#stone}", "named twice"),
        ("See [the rule](#one-stpe).", "did you mean 'one-step'?"),
        ("```exmaple\ncheck: False\n```", "would not be carried out"),
        ("```{example}\ncheck: False\n```", "would not be carried out"),
        ("```example a `title`\ncheck: False\n```", "would not be carried out"),
        ("```movement\npiece: R1\n```", "needs a line `rule: NAME`"),
    ],
)
def test_other_disagreements(text, message):
    (found,) = rulebook.disagreements(walk(text))
    assert message in found


def test_an_example_can_start_from_any_position():
    lines = ["place: board b1 a2 = R1", "place: board c2 = B3 G2", "show:"]
    rows = [line.split() for line in rulebook.markdown(walk(example(*lines))).splitlines()]
    assert ["2", "R1", ".", "B3+G2"] in rows
    assert ["1", ".", "R1", "."] in rows


def test_a_wrong_example_leaves_the_rules_readable():
    game = walk(example("play: a1-c1") + "\n\nMore prose.")
    for text in (rulebook.markdown(game), Page(rulebook.html(game)).text):
        assert "This does not agree with the game: c1 is not next to a1" in text
        assert "More prose." in text
    with pytest.raises(pk.PluginError, match="c1 is not next to a1"):
        rulebook.example(game, "play: a1-c1")


def test_a_picture_shows_every_hand_unless_it_is_one_seats():
    hivemind, deal = pk.games()["hivemind"], "option: hands=W1 / K3\n"
    assert "large black" in rulebook.example(hivemind, deal + "show: hands")
    assert "large black" not in rulebook.example(hivemind, deal + "show: hands, seat 0")


def test_sealed_choices_are_told_once():
    game = pk.Game(
        "nod", rules=example("play: nod", "refuse: 0: nod by already-chosen", "play: nod")
    )

    @game.table
    class Room(pk.Table):
        timing = pk.Sealed()

    @game.action("nod")
    class Nod(pk.Action):
        def apply(self, room, seat): ...

    game.ending("never")(lambda room: None)
    assert (
        "Ann plays `nod`. (Not allowed: Ann plays `nod`.) "
        "Ben plays `nod`. The choices are revealed.\n"
    ) in rulebook.markdown(game)


def test_the_next_players_roll_is_told_only_if_the_example_goes_on():
    treehouse, script = pk.games()["treehouse"], "rolls: TIP, HOP\nplay: tip L left"
    assert "Ann rolls TIP" in rulebook.example(treehouse, script)
    assert "rolls HOP" not in rulebook.example(treehouse, script)
    assert "Ben rolls HOP" in rulebook.example(treehouse, script + "; hop S to 1")


def test_a_diagram_marks_what_the_rule_reaches():
    block = "```movement\nrule: pk.Slide(pk.ORTHOGONAL, blocked=True)\nblockers: c4, b3\n```"
    assert set(Page(rulebook.html(walk(block))).marked()) == {"c4", "b3", "d3", "e3", "c2", "c1"}


def test_the_facts_open_the_page_and_replace_the_list_of_components():
    facts = pk.Facts(
        kind="abstract", minutes=(5, 10), trios=5, colors=lambda n: n, equipment=["a path"]
    )
    rules = "## Play\n\nWalk.\n\n## Reference\n\nWrite `a1-b1`.\n\n## What you need\n\nOr pebbles."
    game = walk(rules, players=(2, 3), facts=facts)
    text = rulebook.markdown(game)
    expected = [
        "An abstract game for 2 or 3 players. It takes 5 to 10 minutes (our estimate).",
        "## What you need\n\n- 5 trios in each of 2 to 3 colors, which is a stash of each.",
        "- A path.\n\n| Players | 2 | 3 |\n| --- | --- | --- |\n| Colors | 2 | 3 |\n\nOr pebbles.",
        "## Play",
        "## Glossary\n\n- **Stash**",
        "## Reference\n\nWrite `a1-b1`.",
    ]
    assert sorted(expected, key=text.index) == expected
    assert "### Equipment" not in text


def test_a_term_is_linked_once_and_only_in_prose():
    rules = "`trio` [a trio](https://example.org)\n\n## Trios\n\nTwo trios <b>. A third trio."
    page = rulebook.html(walk(rules), prefix="x-")
    assert 'Two <a class="term" href="#x-term-trio">trios</a> &lt;b&gt;.' in page
    assert Page(page).values("class").count("term") == 1
    assert [each for each in Page(page).values("id") if "term" in each] == ["x-term-trio"]
    assert "Stash" in rulebook.glossary()


def test_a_ruling_and_a_departure_are_told_apart():
    page = Page(rulebook.html(walk("**Our ruling:** a.\n\n**Our departure:** b.")))
    assert [page.values("class").count(each) for each in ("ruling", "departure")] == [2, 2]
    assert "A rule with no mark is the designer's" in page.text


def test_captions_are_in_the_words_of_the_actions_and_events():
    volcano = pk.games()["volcano"]
    script = "option: variant=classic\nplace: captured.0 = R3\nrefuse: R3@c3 by classic"
    assert "Ann puts a large red back on c3.)" in rulebook.example(volcano, script)
    assert "Ann captures a large red on c5." in rulebook.markdown(volcano)
    assert "and shrinks to a medium red." in rulebook.markdown(pk.games()["world-war-5"])


@pytest.mark.parametrize(
    "words", ["> 3 pips", "# 1", "- a", "+ a", "1. First", "2) b", "---", "~~~", "&lt; 2", "1.5 x"]
)
def test_a_description_is_never_read_as_markdown(words):
    assert f"<p>{escape(words)}</p>" in rulebook.html(walk(summary=words))


def sheets_of(name):
    page = Page(rulebook.html(pk.games()[name], equipment=True))
    return [attrs for _, attrs in page.tags if attrs.get("class") == "pk-paper"]


@pytest.mark.parametrize("name", GAMES)
def test_equipment_fits_on_a4_and_letter(name):
    sizes = [(float(each["width"][:-2]), float(each["height"][:-2])) for each in sheets_of(name)]
    assert [size for size in sizes if size[0] > 180 or size[1] > 240] == []


def test_equipment_is_at_true_size():
    *board, card = sheets_of("pyramaze")
    assert card["height"] == "88.00mm"
    assert 25.4 < sum(float(each["width"][:-2]) for each in board) / 8 < 32
    assert [each["aria-label"] for each in sheets_of("hivemind")] == ["color strip"]
    assert sheets_of("homeworlds") == []


def test_a_gallery_keeps_a_games_words_as_text():
    tag = '"><img src=x>'
    game = walk(title=tag, summary=tag, facts=pk.Facts(kind=tag))
    page = Page(rulebook.gallery({game: tag}))
    assert "img" not in [name for name, _ in page.tags]
    assert (page.values("href"), page.text.count(tag)) == ([tag], 3)
