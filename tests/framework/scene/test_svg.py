"""The SVG renderer, judged by reading its pictures back as XML."""

import random
import re
import subprocess
import sys
from collections import Counter

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pyramidkit as pk
from pyramidkit.cards import PlayingCard, pack
from pyramidkit.dice import color_die, lightning_die, pyramid_die
from pyramidkit.scene import Area, Emblem, Figure, Note, Player, Scene, Spot, to_svg
from tests.framework.scene.reading import box_of, figures, frames, placed, points, read
from tests.frontends.text.drafts import crowd

GAMES = list(pk.games())
WAYS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")


def shapes(figure):
    """Its shape, as many times as the count on it says."""
    count = figure.find("text[@class='pk-mat']")
    return figure.get("data-look").split()[:1] * (1 if count is None else int(count.text))


def words_on(figure):
    return [text.removesuffix("\ufe0e") for text in figure.itertext()]


def corners(figure):
    numbers = list(map(float, re.findall(r"-?[\d.]+", figure.find(".//path").get("d"))))
    return numbers[::2], numbers[1::2]


def row_of(*spots, **details):
    return Scene("", "", (Area("row", "row", "row", spots),), **details)


def alone(piece):
    (figure,) = figures(read(row_of(Spot((piece.figure(),))), caption=False))
    return figure


def scenes_of(name):
    """Every twentieth scene of a random match with the most players, as the one to act sees it."""
    match, luck = (
        pk.new_match(name, players=max(pk.games()[name].players), seed=1),
        random.Random(1),
    )
    for step in range(60):
        if match.outcome:
            break
        seat = luck.choice(match.active_seats)
        if step % 20 == 0:
            yield match.view(seat).scene()
        match.play(seat, luck.choice(match.legal_actions(seat)))
    yield match.view(None).scene()


@pytest.mark.parametrize("width", [340, 900])
@pytest.mark.parametrize("name", GAMES)
def test_every_game_is_drawn_whole_within_its_width(name, width):
    for scene in scenes_of(name):
        root = read(scene, width=width)
        spots = [spot for area in scene.areas for spot in area.spots]
        pieces = [figure for spot in spots for figure in (*spot.stack, *spot.visitors)]
        regions = [region for area in scene.areas for region in area.regions]
        drawn = Counter(shape for each in figures(root) for shape in shapes(each))
        assert drawn == Counter(piece.shape for piece in pieces for _ in range(piece.count))
        assert set(frames(root)) == {each.key for each in (*spots, *pieces, *regions)} - {None}
        assert float(root.get("width")) <= width
        for left, top, across, down in frames(root).values():
            assert 0 <= left < left + across <= float(root.get("width"))
            assert 0 <= top < top + down <= float(root.get("height"))


@pytest.mark.parametrize("name", GAMES)
def test_pictures_can_share_a_page_under_a_strict_policy(name):
    for element in read(next(scenes_of(name))).iter():
        assert element.tag in ("svg", "g", "path", "rect", "circle", "ellipse", "text")
        assert not {"id", "style", "href"} & set(element.attrib)


@pytest.mark.parametrize("facing", pk.Facing)
def test_color_and_size_can_be_read_without_color(facing):
    for pyramid in pk.trios(*pk.Color):
        figure = alone(pyramid.turned(facing))
        assert len(figure.findall(".//circle")) == pyramid.size
        assert figure.find(".//text").text == pyramid.color.letter


def test_a_hidden_card_is_not_drawn_as_a_pyramid():
    card, pyramid = alone(pk.Card("win", "goal").back()), alone(pk.Pyramid(pk.RED, 1).back())
    assert (card[0].tag, pyramid[0].tag) == ("rect", "path")


def test_the_pyramid_die_shows_pyramids_of_its_sizes():
    faces = {face: alone(face) for face in pyramid_die().faces}
    for face, figure in faces.items():
        assert len(figure.findall(".//circle")) == sum("SML".index(each) + 1 for each in face)
    small, medium, large = (max(corners(faces[size])[1]) for size in "SML")
    assert medium / small > 1.2 < large / medium
    assert (words_on(faces["M"]), words_on(faces["SL"])) == (["medium"], ["S or L"])


def test_the_color_die_can_be_read_without_color():
    *spots, atom = map(alone, color_die(*pk.Color).faces)
    assert list(map(words_on, spots)) == [[color.letter, color.value] for color in pk.Color]
    assert (len(atom.findall(".//ellipse")), words_on(atom)) == (3, ["wild"])


def test_each_face_of_the_lightning_die_has_its_word_and_a_picture_of_its_own():
    faces = [alone(face) for face in lightning_die().faces]
    words = ["deposit", "withdraw", "dispense", "transfer", "exchange", "wild"]
    assert list(map(words_on, faces)) == [[word] for word in words]
    assert len({tuple(path.get("d") for path in face.iter("path")) for face in faces}) == 6


def test_a_hidden_die_is_square():
    die = alone(pk.Hidden("die"))
    assert (die[0].get("width"), words_on(die)) == (die[0].get("height"), ["?"])


def test_playing_cards_are_white_with_red_or_black_print():
    heart, spade = (alone(PlayingCard.parse(text)) for text in ("10H", "QS"))
    assert (words_on(heart), words_on(spade)) == (["10", "♥", "♥"], ["Q", "♠", "♠"])
    assert heart[0].get("fill") == spade[0].get("fill") == "#ffffff"
    red, black = (bytes.fromhex(card[1].get("fill")[1:]) for card in (heart, spade))
    assert red[0] > 160 > 64 > max(*red[1:], *black)


@pytest.mark.parametrize("sizes", [(3, 2, 1), (1, 2, 3)])
def test_a_pictured_stack_shows_its_order(sizes):
    card = alone(pk.Card("goal", pictured=tuple(pk.Pyramid(pk.RED, size) for size in sizes)))
    pips = Counter(y for each, _, y, _ in placed(card) if each.tag == "circle")
    assert tuple(pips[y] for y in sorted(pips, reverse=True)) == sizes


def test_a_deck_is_one_back_with_a_count_and_known_cards_keep_their_places():
    back, king = pk.Hidden("card").figure(), PlayingCard.parse("KH").figure()
    one, deck, peeked, pile = (
        read(row_of(Spot(cards)), caption=False)
        for cards in (
            (back,),
            (back,) * 40,
            (back,) * 30 + (king, back),
            tuple(card.figure() for card in pack()),
        )
    )
    assert list(map(words_on, figures(deck))) == [["?", "40"]]
    assert list(map(words_on, figures(peeked))) == [["?", "30"], ["K", "♥", "♥"], ["?"]]
    assert {each.get("height") for each in (deck, peeked, pile)} == {one.get("height")}


def test_ten_seats_fit_a_phone_with_room_for_a_finger():
    match = pk.new_match(crowd.game, 10, seed=1)
    for seat in range(10):
        match.play(seat, match.legal_actions(seat)[0])
    root = read(match.view(0).scene(), width=348, caption=False)
    assert float(root.get("width")) <= 348
    assert float(root.get("height")) <= 480
    assert len(frames(root)) == 30
    assert min(min(across, down) for _, _, across, down in frames(root).values()) >= 28


@pytest.mark.parametrize(
    ("name", "players"), [("pikemen", 4), ("stawvs", 2), ("world-war-5", 2), ("alien-city", 2)]
)
def test_on_a_phone_the_panels_leave_the_board_its_height(name, players):
    root = read(pk.new_match(name, players, seed=1).view(0).scene(), width=344, caption=False)
    assert float(root.get("height")) <= 440


def test_among_four_stashes_yours_has_room_for_a_finger():
    scene = pk.new_match("blam", 4).view(0).scene()
    boxes = frames(read(scene, width=344, caption=False))
    assert min(min(boxes[choice.picks[0]][2:]) for choice in scene.choices) >= 28


def test_a_small_square_shows_both_pieces_of_a_pair_and_no_count():
    pair = tuple(pk.Pyramid.parse(each).figure() for each in ("R3", "Y1"))
    spots = tuple(Spot(pair * (n == 0), key=str(n), column=n) for n in range(12))
    area = Area("board", "", "grid", spots, columns=tuple("abcdefghijkl"), rows=("1",))
    root = read(Scene("", "", (area,)), width=344, caption=False)
    assert [words_on(each) for each in figures(root)] == [["R"], ["Y"]]
    assert "2" not in root.itertext()


def test_the_sizes_are_far_apart():
    small, medium, large = (max(corners(alone(each))[1]) for each in pk.trios(pk.RED))
    assert medium / small > 1.2 < large / medium


def test_only_white_black_and_gray_are_opaque():
    paths = {color: alone(pk.Pyramid(color, 3)).find(".//path") for color in pk.Color}
    opaque = {color for color, path in paths.items() if path.get("fill-opacity") is None}
    assert opaque == {"white", "black", "gray"}
    assert len({path.get("fill") for path in paths.values()}) == len(pk.Color)


@pytest.mark.parametrize(("facing", "turn"), [(way, 45 * n) for n, way in enumerate(WAYS)])
def test_a_lying_pyramid_points_its_way(facing, turn):
    figure = alone(pk.Pyramid(pk.RED, 3, facing))
    xs, ys = corners(figure)
    assert (xs[0], ys[0]) == (0, min(ys))  # the tip is up before it is turned clockwise
    assert figure.find(f".//g[@transform='rotate({turn})']") is not None


def test_each_pyramid_of_a_stack_has_its_own_place_to_tap():
    stack = tuple(
        attrs.evolve(pk.Pyramid.parse(text).figure(), key=text) for text in ("R1", "B3", "G2")
    )
    found = frames(read(row_of(Spot(stack))))
    for under, over in (("R1", "B3"), ("B3", "G2")):
        assert found[over][1] + found[over][3] <= found[under][1]


def test_a_spot_is_described_in_words():
    match = pk.new_match("pyramaze", seed=1)
    root = read(match.view(0).scene(["Ann", "Bob"]))
    assert root.find(".//*[@data-key='a1']").get("aria-label") == (
        f"a1: {match.table.board['a1'].name}; with small black (Ann), small clear (Bob)"
    )


def test_marked_keys_and_no_others_are_highlighted():
    scene = attrs.evolve(pk.new_match("pyramaze").view(0).scene(), marked=("b3", "c2", "pass"))
    marked = read(scene).findall(".//*[@class='pk-pick pk-marked']")
    assert {each.get("data-key") for each in marked} == {"b3", "c2"}


def test_a_line_parts_the_zones_of_a_board():
    root = read(pk.new_match("martian-chess").view(0).scene(["Ann", "Bob"]), caption=False)
    (line,) = (points(*p) for p in placed(root) if p[0].get("class") == "pk-boundary")
    heights = [y for _, y in line]
    assert box_of(line)[2] > 4 * frames(root)["a5"][2]
    assert all(frames(root)["a5"][1] < y < frames(root)["a4"][1] for y in heights)
    assert {"Bob", "Your side"} <= set(root.itertext())
    assert "pk-boundary" not in to_svg(pk.new_match("pyramaze").view(0).scene())


def test_a_graph_keeps_its_rows_and_tells_its_links():
    star = (pk.Pyramid(pk.BLUE, 1).figure(),)
    rows = {"far": 0, "a": 1, "b": 1, "c": 1, "near": 2}
    spots = tuple(Spot(star, star * 5, key=key, label=key, row=row) for key, row in rows.items())
    area = Area("map", "map", "graph", spots, links=(("far", "a"), ("near", "a")))
    root = read(Scene("", "", (area,)), width=340)
    tops = {key: frame[1] for key, frame in frames(root).items()}
    assert tops["far"] < tops["a"] == tops["b"] == tops["c"] < tops["near"]
    assert root.find(".//*[@data-key='a']").get("aria-label").endswith("linked to far, near")


@pytest.mark.parametrize("display", ["stack", "row"])
def test_in_real_time_a_hand_stays_put_while_others_play(display):
    hands = ["K1 K2 K3", "W1 W2 W3 R1 R2 R3 O1 O2 O3"]
    match = pk.new_match("hivemind", options={"hands": hands, "display": display})
    for seat in (0, 1):
        match.play(seat, "ready")
    places = set()
    for pyramid in hands[1].split()[2:]:
        while f"play {pyramid}" in map(str, match.legal_actions(1)):
            match.play(1, match.legal_actions(1)[0])
        root = read(match.view(0).scene(), width=340, caption=False)
        left, top, *_ = frames(root)["K1"]
        places.add((round(left - float(root.get("width")) / 2), round(top)))
    assert len(places) == 1


def test_in_real_time_towers_stay_put_when_one_is_taken():
    match = pk.new_match("icetowers")
    for seat in (0, 1):
        match.play(seat, "ready")
    before = frames(read(match.view(0).scene(), width=340, caption=False))
    match.play(0, match.legal_actions(0)[0])
    after = frames(read(match.view(0).scene(), width=340, caption=False))
    assert len(after) == len(before) - 1
    assert all(frame == pytest.approx(before[key], abs=0.1) for key, frame in after.items())


def test_in_real_time_a_very_tall_tower_is_squeezed_and_its_top_stays_readable():
    tower = tuple(each.figure() for each in [*pk.stashes(pk.RED), *[pk.Pyramid(pk.BLUE, 1)] * 10])
    tower = tuple(sorted(tower, key=lambda each: -each.size))
    spots = (Spot(tower, key="1", label="1"), Spot(tower[:1], key="2", label="2", column=1))
    root = read(row_of(*spots, real_time=True), width=340)
    assert frames(root)["1"][3] < 2.5 * frames(root)["2"][3]
    assert [each.findtext(".//text") for each in figures(root)[23:25]] == ["B", "B"]
    assert root.find(".//*[@data-key='1']").get("aria-label").count("under") == 24


def test_the_caption_tells_who_may_act_and_can_be_left_out():
    scene = pk.new_match("pyramaze").view(None).scene(["Ann", "Bob"])
    words = list(read(scene).itertext())
    assert {"Pyramaze", "To move: Ann.", "▸ Ann · small black", "Bob · small clear"} <= set(words)
    assert "Ann" not in "".join(read(scene, caption=False).itertext())


def test_dark_changes_the_mat_and_the_ink_but_no_piece():
    scene = pk.new_match("hivemind", seed=1).view(0).scene()
    light, dark = read(scene), read(scene, dark=True)
    pairs = zip(light.iter(), dark.iter(), strict=True)
    changed = {one.get("class") for one, other in pairs if one.attrib != other.attrib}
    assert changed == {"pk-scene", "pk-mat"}


def test_text_stays_text():
    words = '"><script>&\x1b\ud800'
    figure = Figure("card", words, words, key=words)
    area = Area(words, words, "row", (Spot((figure,), key=words, label=words),), owner=0)
    players, notes = (Player(0, words, True, badges=(words,)),), (Note(words, words),)
    root = read(Scene(words, words, (area,), players=players, notes=notes))
    assert root.find(".//script") is None
    assert '"><script>&  ' in root.itertext()


texts = st.text(max_size=30) | st.just("W" * 200)
seats = st.none() | st.integers(0, 5)
any_figures = st.builds(
    Figure,
    st.sampled_from(["pyramid", "card", "die", "marker", "swatch", "hidden"]),
    texts,
    texts | st.just("5"),
    st.none() | st.sampled_from(["red", "black", "mauve"]),
    st.none() | st.integers(0, 4),
    st.sampled_from(["upright", "north", "west"]),
    seats,
    st.integers(0, 99),
    st.none() | texts,
    symbol=st.sampled_from(["", "atom", "spot", "playing-card", "pyramid", "die", "unheard-of"]),
    emblems=st.lists(st.builds(Emblem, st.integers(0, 4), st.none() | texts), max_size=3).map(
        tuple
    ),
)
keys, places = st.sampled_from("abc"), st.integers(0, 20)


def some(strategy, most):
    return st.lists(strategy, max_size=most).map(tuple)


any_spots = st.builds(
    Spot, some(any_figures, 3), some(any_figures, 3), st.none() | keys, texts, places, places, seats
)
any_areas = st.builds(
    Area,
    texts,
    texts,
    st.sampled_from(["grid", "row", "graph"]),
    some(any_spots, 4),
    seats,
    some(texts, 3),
    some(texts, 3),
    some(st.tuples(keys, keys), 3),
)


@settings(max_examples=40, deadline=None, derandomize=True, suppress_health_check=["too_slow"])
@given(some(any_areas, 3), seats, st.booleans(), st.sampled_from([0, 340, 900]))
def test_any_scene_gives_a_picture_that_fits(areas, seat, real_time, width):
    root = read(Scene("Title", "Status", areas, seat, real_time=real_time), width=width)
    assert 0 < float(root.get("width")) <= max(width, 240)


def test_the_renderer_is_imported_only_when_it_is_needed():
    code = "import sys, pyramidkit.scene; print('pyramidkit.scene._svg' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
