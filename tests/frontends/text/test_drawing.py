"""Scenes as text: everything fits, nothing is left out, and color is never the only cue."""

import re
from collections import Counter
from random import Random

import attrs
import pytest

import pyramidkit as pk
from pyramidkit.cards import PlayingCard
from pyramidkit.dice import color_die, lightning_die, pyramid_die
from pyramidkit.scene import Area, Figure, Player, Scene, Spot
from pyramidkit_text._drawing import Painter, Pen, pick_of
from pyramidkit_text._terminal import Terminal
from tests.frontends.text.drafts import crowd

WIDTH, HEIGHT = 80, 19  # what the headline, the advice, the prompt and the footer leave of 24
GAMES = list(pk.games())


def paint(scene, painter=None, size=(WIDTH, HEIGHT), **pen):
    return [line.plain for line in (painter or Painter()).paint(scene, (), Pen(**pen), *size)]


def scenes(name, every):
    """Moments of a random match of as many players as can play, which is kept from ending."""
    match, random = pk.new_match(name, max(pk.games()[name].players), seed=1), Random(1)
    for step in range(150):
        if step % every == 0:
            yield match.view(0).scene()
        seat = random.choice(match.active_seats)
        actions = match.legal_actions(seat)
        for action in random.sample(actions, len(actions)):
            trial = match.copy()
            trial.play(seat, action)
            if not trial.outcome and not str(action).startswith(("sacrifice", "move")):
                match = trial
                break


def pyramid(text, **details):
    return (
        pk.Pyramid.parse(text).figure() if not details else Figure("pyramid", "", text, **details)
    )


def scene_of(*areas, real_time=False):
    players = tuple(Player(seat, f"seat {seat}", True) for seat in range(2))
    return Scene("Test", "", areas, 0, players, real_time=real_time)


def towers(*stacks):
    spots = (
        Spot(tuple(map(pyramid, stack.split())), key=str(number), label=str(number))
        for number, stack in enumerate(stacks, 1)
        if stack
    )
    return scene_of(Area("towers", "towers", "row", tuple(spots)), real_time=True)


@pytest.mark.parametrize("name", GAMES)
def test_every_game_fits_and_shows_each_pyramid(name):
    painter = Painter()
    for scene in scenes(name, every=10):
        lines = paint(scene, painter, shaded=scene.real_time)
        assert len(lines) <= HEIGHT
        assert max(map(len, lines)) <= WIDTH
        spots = [spot for area in scene.areas for spot in area.spots]
        figures = [figure for spot in spots for figure in spot.stack]
        figures += [figure for spot in spots for figure in spot.visitors if figure.key]
        expected = Counter(figure.text for figure in figures if figure.shape == "pyramid")
        assert Counter(re.findall(r"[A-Z][123]", "\n".join(lines))) >= expected


@pytest.mark.parametrize("shaded", [False, True])
def test_a_full_board_shows_every_pyramid_beside_four_stashes(shaded):
    scene = pk.new_match("blam", 4).view(0).scene()
    board, *stashes = scene.areas
    spots = tuple(attrs.evolve(spot, stack=(pyramid("P2"),)) for spot in board.spots)
    full = attrs.evolve(scene, areas=(attrs.evolve(board, spots=spots), *stashes))
    lines = paint(full, shaded=shaded, lit=[spot.key for spot in spots])
    assert len(lines) <= HEIGHT
    assert "".join(line[:WIDTH] for line in lines).count("P2") == 64


@pytest.mark.parametrize("name", GAMES)
def test_every_game_can_be_spelled_in_ascii(name, monkeypatch):
    monkeypatch.setenv("TERM", "vt100")
    *_, scene = scenes(name, every=15)
    for line in paint(scene):
        spelled = Terminal().spell(line)
        assert spelled.isascii()
        assert (len(spelled), spelled.count("?")) == (len(line), line.count("?"))


@pytest.mark.parametrize("size", [(1, 1), (30, 5), (45, 12), (250, 70)])
def test_any_size_of_screen_gets_a_page(size):
    for name in GAMES:
        assert paint(pk.new_match(name, seed=1).view(0).scene(), size=size)


def test_all_runners_on_a_square_are_told_apart_and_counted():
    runners = tuple(
        pyramid("K1", owner=seat, count=count) for seat, count in enumerate([1, 2, 1, 3])
    )
    square = Spot((pyramid("G2"),), runners, key="a1")
    lines = paint(scene_of(Area("board", "", "grid", (square,), columns=("a",), rows=("1",))))
    assert "G2" in lines[1]
    assert "●○2◆◇3" in lines[2]


def test_a_line_runs_between_territories():
    lines = paint(pk.new_match("martian-chess").view(0).scene())
    row_of = {line[0]: row for row, line in enumerate(lines)}
    (border,) = (row for row, line in enumerate(lines) if "══" in line)
    assert row_of["5"] < border < row_of["4"]
    assert "○" in lines[row_of["5"]][:46]
    assert "●" in lines[row_of["4"]][:46]


def test_the_way_a_pyramid_lies_and_its_size_can_be_seen():
    lines = paint(pk.new_match("treehouse", seed=1).view(0).scene())
    assert "◀  K3  ▌ ◢K1◣ ▐ K2 ▶" in "\n".join(lines)  # the House: L< S^ M>
    small, medium, large = (next(n for n, x in enumerate(lines) if f"R{s}" in x) for s in "123")
    assert (medium, large) == (small + 1, small + 2)


def test_places_in_a_graph_name_their_neighbors_and_whose_ships_are_there():
    match = pk.new_match("homeworlds")
    for seat, action in (0, "homeworld B1 Y1 G3"), (1, "homeworld G2 B2 Y3"):
        match.play(seat, action)
        match.play(seat, "end")
    text = "\n".join(paint(match.view(0).scene()))
    assert re.search(r"(?s)Seat1.*○ Y3▼.*↔ Seat0.*Seat0.*● G3▲.*↔ Seat1", text)


def test_boxes_of_different_heights_keep_their_shape():
    crowded = Spot((pyramid("G2"),), (pyramid("R1", owner=0),) * 20, "a", "Crowded")
    narrow = Spot((pyramid("G2"),), key="b", label="Far")
    others = (Spot(key=f"{n}", label=f"Neighbor{n}", row=1) for n in range(4))
    links = tuple(("b", f"{n}") for n in range(4))
    spots = (narrow, Spot(key="c", label="Near"), *others, attrs.evolve(crowded, row=2))
    lines = paint(scene_of(Area("space", "", "graph", spots, links=links)), size=(80, 40))
    bottom = next(line for line in lines[3:] if "╰" in line)
    assert lines[0].index("╭") == lines[3].index("│") == bottom.index("╰")


def test_the_largest_graph_fits():
    """Thirty-six pieces make at most seventeen systems."""
    spots = tuple(
        Spot((pyramid("G2"),), (pyramid("R1", owner=n % 2, facing="north"),), f"{n}", f"Star{n}")
        for n in range(17)
    )
    links = tuple((f"{n}", f"{m}") for n in range(17) for m in range(n) if n % 3 != m % 3)
    lines = paint(scene_of(Area("space", "", "graph", spots, links=links)))
    assert len(lines) <= HEIGHT
    assert all(f"Star{n} " in "\n".join(lines) for n in range(17))


def test_a_tower_too_tall_for_the_screen_lies_down_with_its_levels_numbered():
    lines = paint(towers("R3 B3 " * 20, *["G1"] * 35))
    assert len(lines) <= HEIGHT
    assert "1:R3B3R3B3(5)R3B3R3B3R3(10)B3" in "\n".join(lines)


def test_in_real_time_towers_keep_their_places_when_others_go():
    painter = Painter()
    before = paint(towers("R1", "B1", *["G1"] * 72, "P3"), painter)
    after = paint(towers("", "B1 R1", *["G1"] * 72, "P3"), painter)
    assert [line.find("P3") for line in before[:12]] == [line.find("P3") for line in after[:12]]


def test_each_pick_of_a_choice_can_be_clicked_on():
    scene, terminal = pk.new_match("pyramaze", seed=1).view(0).scene(), Terminal()
    page = Painter().paint(scene, (), Pen(), WIDTH, HEIGHT)
    picks = {pick_of(segment.style) for line in page for segment in terminal.segments(line)}
    assert picks >= {pick for choice in scene.choices for pick in choice.picks}


def shown(*pieces, stacked=False):
    figures = tuple(piece.figure() for piece in pieces)
    spots = (Spot(figures),) if stacked else tuple(Spot((figure,)) for figure in figures)
    return "\n".join(paint(scene_of(Area("row", "row", "row", spots)), size=(120, 40)))


def test_dice_and_cards_can_be_read_without_color_and_in_ascii(monkeypatch):
    monkeypatch.setenv("TERM", "vt100")
    spell = Terminal().spell
    assert r"| /S\ /  L  \ |" in spell(shown(pyramid_die().faces[4]))
    assert re.search("red.*purple.*wild", spell(shown(*color_die().faces)))
    lightning = spell(shown(*lightning_die().faces))
    assert all(f" {face} |" in lightning for face in lightning_die().faces)
    assert "?" not in lightning
    assert re.search(
        "10H.*QS.*joker", spell(shown(*map(PlayingCard.parse, ["10H", "QS", "JOKER"])))
    )


def test_a_card_pictures_its_stack_from_the_top_down():
    nest = pk.Card("nest", pictured=tuple(pk.trios(pk.RED)))
    assert re.findall("R[123]|nest", shown(nest)) == ["R3", "R2", "R1", "nest"]


def test_a_deck_is_one_back_with_a_count_and_known_cards_keep_their_places():
    back, king = pk.Hidden("card"), PlayingCard.parse("KH")
    assert re.findall(r"\?|×\d+", shown(*[back] * 40, stacked=True)) == ["?", "×40"]  # noqa: RUF001
    peeked = shown(*[back] * 30, king, back, stacked=True)
    assert re.findall(r"\?|K♥|30", peeked) == ["?", "K♥", "?", "30"]


def test_ten_seats_fit_with_all_that_they_hold_and_all_can_be_clicked_on():
    match, terminal = pk.new_match(crowd.game, 10, seed=1), Terminal()
    for seat in [*range(10), *range(4)]:
        match.play(seat, match.legal_actions(seat)[0])
    scene = match.view(4).scene([f"Player {seat}" for seat in range(10)])
    page = Painter().paint(scene, ["the story"], Pen(), WIDTH, HEIGHT)
    assert len(page) <= HEIGHT
    assert max(line.cell_len for line in page) <= WIDTH
    assert any("the story" in line.plain for line in page)
    for seat, collection in enumerate(match.table.collections):
        (line,) = (line.plain for line in page if f"Player {seat}" in line.plain)
        assert re.findall("[A-Z][123]", line) == list(map(str, collection))
    picks = {pick_of(segment.style) for line in page for segment in terminal.segments(line)}
    assert picks >= {str(pyramid) for pyramid in match.table.pieces()}


def test_ten_seats_have_ten_signs_in_ascii_too(monkeypatch):
    monkeypatch.setenv("TERM", "vt100")
    square = Spot((), tuple(pyramid("K1", owner=seat) for seat in range(10)), key="a1")
    lines = paint(scene_of(Area("board", "", "grid", (square,), columns=("a",), rows=("1",))))
    signs = Terminal().spell(lines[2]).split("|")[1]
    assert len(set(signs) - set("?_ 0123456789")) == 10


def test_other_peoples_text_stays_text(capsys):
    Terminal().say("[bold]Ann[/bold] \x1b[2J\x1b]0;title\x07 :smile:")
    shown = capsys.readouterr().out
    assert "\x1b" not in shown
    assert shown.startswith("[bold]Ann[/bold] ?[2J")
    assert ":smile:" in shown


def test_on_a_narrow_screen_the_columns_keep_still_and_the_terrain_in_sight():
    headings = set()
    for scene in scenes("pyramaze", every=25):
        lines = paint(scene, size=(40, HEIGHT))
        headings |= {line for line in lines if line.split() == list("abcdefgh")}
        assert len(re.findall(r"[A-Z][123]", "\n".join(lines))) == 64
    assert len(headings) == 1
