"""The one board, in each of its shapes. Expected counts are worked out from the shapes."""

from collections import Counter
from operator import attrgetter

import pytest

import pyramidkit as pk
from pyramidkit import boards
from pyramidkit.encoding import Encoding
from pyramidkit.scene import Figure, Scene
from pyramidkit.testing import Scenario, check
from tests.framework.small import game_of

R1, R2, R3, B1, B2, B3 = pk.trios(pk.RED, pk.BLUE)
COLOR = attrgetter("color")
POSITIONS = {"Port": (0, 0), "Farm": (2, 0), "Fort": (4, 0), "Mine": (4, 2)}


def coast(**details):
    return boards.Map(POSITIONS, "Port-Farm-Fort>Mine>Port", **details)


def tiles():
    return boards.Tiles(["E S", "N W"], {"A": ("0,0", 0), "B": ("1,0", 2)})


def tableau():
    board = boards.Tableau()
    board.fill({"0,0": R1, "1,0": R2})
    return board


# Each kind, with its places, and its links counted one way at a time.
KINDS = {
    "grid": (lambda: pk.Grid(3, 2), 6, 14),
    "arrows": (lambda: pk.Grid(2, 1, exits={"a1": "b1"}), 2, 1),
    "hexes": (lambda: boards.Hexes(3), 19, 84),
    "ring": (lambda: boards.Ring(7), 7, 14),
    "wheel": (boards.Wheel, 40, 100),
    "map": (coast, 4, 6),
    "tableau": (tableau, 8, 18),
    "tiles": (tiles, 8, 8),
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_board_has_its_places_and_links(kind):
    make, places, links = KINDS[kind]
    board = make()
    assert len(board.places()) == places
    assert sum(len(board.neighbors(place)) for place in board.places()) == links
    assert all(pk.Step().targets(board, at) == board.neighbors(at) for at in board.places())


@pytest.mark.parametrize("kind", KINDS)
def test_a_game_on_any_board_passes_the_kit(kind):
    class Table(pk.Table):
        board = KINDS[kind][0]()

        def setup(self, chance):
            self.board.put(self.board.places()[0], B3)

    game = game_of(Table)

    @game.action("{origin}-{target}")
    class Move(pk.Action):
        origin: boards.Place = pk.within(Table.board, "piece", "nothing is on {origin}")
        target: boards.Place = pk.among(
            lambda table, origin: table.board.neighbors(origin), "link", "no link"
        )

        def apply(self, table, seat):
            table.board.move(self.origin, self.target)

    assert {"notation", "scenes", "records"} <= set(check(game, matches=1).passed)
    match = pk.new_match(game)
    move = match.legal_actions(0)[1]
    assert match.copy().play(0, str(move).swapcase()) is move
    scene = match.view(0).scene()
    assert set(scene.choices[1].picks) <= {spot.key for spot in scene.areas[0].spots}
    assert Scene.from_dict(scene.to_dict(2)).to_dict(2) == scene.to_dict(2)
    encoding, legal = Encoding(game), match.legal_actions(0)
    before = encoding.observe(match.view(0))
    match.play(0, encoding.action(encoding.number(move, legal), legal))
    span = encoding.parts["board"].span
    assert encoding.observe(match.view(0))[span] != before[span]


def test_several_places_are_read_in_any_case():
    class Table(pk.Table):
        board = coast()

    game = game_of(Table)

    @game.action("{ends}")
    class Join(pk.Action):
        ends: tuple[boards.Place, ...] = pk.among(POSITIONS, "map", "no", count=2, joined="-")

        def apply(self, table, seat):
            pass

    assert str(pk.new_match(game).play(0, "port-FARM")) == "Farm-Port"


def test_the_wheel_is_joined_by_sides():
    wheel = boards.Wheel()
    found = [sorted(wheel.neighbors(place)) for place in ("h0", "p3", "a0", "b9")]
    assert found == [["h1", "h9", "p0"], ["a3", "b3", "h3"], ["b9", "p0"], ["a0", "p9"]]


def test_lines_and_slides_on_hexagons_and_rings():
    hexes, ring = boards.Hexes(3), boards.Ring(5)
    assert (len(hexes.lines(5)), len(hexes.lines(3))) == (3, 27)
    assert len(pk.Slide().targets(hexes, "c3")) == 12
    assert hexes.ray("a1", (0, 1)) == ("b2", "c3", "d3", "e3")
    assert pk.Step([boards.CLOCKWISE], exactly=2).targets(ring, "5") == ["2"]
    assert sorted(pk.Slide().targets(ring, "1")) == ["2", "3", "4", "5"]


def test_distances_follow_one_way_links_and_may_stop_at_pieces():
    board = coast()
    assert board.distances("Port") == {"Port": 0, "Farm": 1, "Fort": 2, "Mine": 3}
    assert board.distances("Mine")["Fort"] == 3
    board.put("Farm", R1)
    assert pk.Step(up_to=2).targets(board, "Port") == ["Farm", "Fort"]
    assert pk.Step(up_to=2, blocked=True).targets(board, "Port") == ["Farm"]


def test_groups_touch_by_sides_unless_told_otherwise():
    board = pk.Grid(3, 2)
    board.fill(board.read(["R1 R2 .", "B1 . R3"]))
    assert board.groups() == [["a2", "a1", "b2"], ["c1"]]
    assert board.groups(by=COLOR) == [["a2", "b2"], ["a1"], ["c1"]]
    assert len(board.groups(by=COLOR, directions=pk.ORTHOGONAL | pk.DIAGONAL)) == 2


@pytest.mark.parametrize(
    ("row", "details", "after", "fallen"),
    [
        ("R1 B2 . R3", {}, ". R1 B2 R3", ()),
        ("R1 B2 R2 R3", {}, ". R1 B2 R2", (R3,)),
        ("R1 B2 . .", {"most": 1}, "R1 B2 . .", None),
        ("R1 B2 # .", {}, "R1 B2 . .", None),
    ],
)
def test_a_push_moves_a_row(row, details, after, fallen):
    board = pk.Grid(4, 1)
    board.fill(board.read([row.replace("#", ".")]))
    board.block(*["c1"] * ("#" in row))
    assert board.push("a1", (1, 0), **details) == fallen
    assert " ".join(str(board.get(at) or ".") for at in board.squares) == after


def test_a_blocked_place_is_out_of_play_in_one_copy_alone():
    board = pk.Grid(4, 1)
    board.put("a1", R1)
    rule = pk.BySize(small=pk.Slide(pk.ORTHOGONAL), medium=pk.Stay(), large=pk.Stay())
    assert list(rule.targets(board, "a1")) == ["b1", "c1", "d1"]
    (twin := board.copy()).block("c1")
    twin.mark("d1", "goal", pk.RED)
    assert (list(rule.targets(twin, "a1")), twin.empty_squares()) == (["b1"], ["b1", "d1"])
    assert pk.Leap([(3, 0)]).targets(twin, "a1") == ["d1"]
    assert twin.data() == {"a1": ["R1"], "blocked": ["c1"], "marks": {"d1": ["goal", "red"]}}
    assert (board.data(), board.marked("goal"), twin.marked("goal")) == ({"a1": ["R1"]}, [], ["d1"])
    with pytest.raises(ValueError, match="blocked c1"):
        twin.put("c1", R2)
    twin.unblock("c1")
    assert len(rule.targets(twin, "a1")) == 3


def test_a_tableau_grows_and_shrinks():
    board = tableau()
    board.put("1,1", B1)
    assert "1,2" in board.empty_squares()
    board.move("0,0", "-1,1", None)
    assert "0,-1" not in board.places()
    assert len(board.groups()) == 2


def test_pieces_and_arrows_go_with_their_tile():
    board = boards.Tiles(["E E", "N ."], {"A": ("0,0", 0), "B": ("1,0", 0), "C": ("2,0", 0)})
    board.put("A2", R1)
    assert board.neighbors("A2") == ("B1",)
    board.lay({"B": ("1,0", 1)})
    assert (board.neighbors("A2"), board.neighbors("B1")) == (("B3",), ("B2",))
    board.swap("B", "C")
    assert (board.neighbors("A2"), board.where("B"), board["A2"]) == (("C1",), ("2,0", 1), R1)
    assert board.room_for("C") == ["1,0"]
    assert len(board.room_for("A")) == 6


@pytest.mark.parametrize(("colors", "copies"), [(8, 3), (4, 6)])
def test_a_scatter_keeps_alike_stacks_apart(colors, copies):
    board, firsts = pk.Grid(5, 5), Counter()
    nests = [tuple(pk.trios(color)) for color in list(pk.Color)[:colors]] * copies
    places = [at for at in board.squares if at != "c3"]
    for seed in range(80):
        board.scatter(pk.Chance(seed), nests, places=places, apart=lambda nest: nest[0].color)
        assert (len(board.groups(by=COLOR)), "c3" in board) == (24, False)
        assert Counter(map(board.stack, places)) == Counter(nests)
        firsts[board["a5"].color] += 1
    assert len(firsts) == colors


def test_a_scatter_that_cannot_be_done_says_so():
    with pytest.raises(ValueError, match="no way to keep alike pieces apart"):
        pk.Grid(2, 1).scatter(pk.Chance(1), [R1, R2], apart=COLOR)


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (["R B"], "has 2 rows, not 1"),
        (["R B", "B"], "the row for a1 to b1 needs 2 places, not 1"),
        (["R B", "X R"], "on a1, 'X' is not R, B or ."),
        (["R B", ". R"], "a1 must have a piece"),
        (["R R", "B B"], "a2 and b2 touch"),
        (["RB", "br"], "on b1, there is no R1 R2 to put"),
    ],
)
def test_a_bad_layout_names_its_place(rows, words):
    legend = {"R": (R1, R2), "B": B1}
    items = [legend["R"], B1, B1] + [legend["R"]] * ("there is no" not in words)
    with pytest.raises(pk.BadInput, match=words):
        pk.Grid(2, 2).read(rows, legend, items=items, apart=lambda item: item is B1)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: boards.Map(POSITIONS, "Port-Frot"), "link Port-Frot: unknown place 'Frot'"),
        (lambda: coast(regions={"Hills": "Fort Peak"}), "region Hills: unknown place 'Peak'"),
        (lambda: boards.Map({"A": (0, 0), "B": (0, 0)}, ""), "A and B lie on each other"),
        (lambda: boards.Map({"A b": (0, 0), "B": (1, 0)}, ""), "the place 'A b' with letters"),
        (lambda: pk.Grid(3, 1, exits={"a1": "c1"}), "an arrow on a1 cannot lead to c1"),
        (lambda: boards.Hexes(2, sides=["z9"]), "unknown place 'z9'"),
        (lambda: boards.Tiles(["E X", "N W"], {"A": ("0,0", 0)}), "row 1 of the tile's arrows"),
        (lambda: boards.Tiles(["E"], dict.fromkeys("AB", ("0,0", 0))), "two tiles lie on 0,0"),
    ],
)
def test_a_mistake_in_a_board_names_its_line_and_place(make, words):
    with pytest.raises(pk.PluginError, match=rf"test_boards.py:\d+: .*{words}"):
        make()


def test_there_are_eight_ways_but_released_games_still_go_through_five():
    assert [way.value for way in pk.Facing] == ["upright", "north", "east", "south", "west"]
    assert {way.direction for way in boards.COMPASS} == pk.ORTHOGONAL | pk.DIAGONAL
    assert len({str(R1.turned(way)) for way in boards.COMPASS}) == 8
    assert pk.Facing.toward((1, -1)) is pk.Facing("southeast") is pk.Facing.SOUTHEAST
    with pytest.raises(pk.BadInput, match="nothing can be drawn facing 'sideways'"):
        Figure("pyramid", "", facing="sideways")


def pointing():
    class Table(pk.Table):
        board = pk.Grid(2, 3, sides=["a1", "b3"])

        def levels(self, place):
            return self.board.levels(place)

    game = game_of(Table)

    @game.action("{place}.{level} {way}", says="{seat} points {way}")
    class Point(pk.Action):
        place: pk.Square = pk.within(Table.board, "piece", "no", ask="Pick a stack")
        level: int = pk.within(Table.levels, "level", "no", ask="Which?")
        way: boards.Way = pk.among(boards.COMPASS[:2], "way", "no")

        def apply(self, table, seat):
            table.board.put("b1", table.board.take(self.place, self.level).turned(self.way))

    return Scenario(game, position={"board": {"a3": "R3 B1^<"}})


def test_a_level_and_a_facing_are_picked_from_pictures():
    scenario = pointing()
    scene = scenario.match.view(0).scene()
    choice = scene.choices[-1]
    assert (choice.text, choice.words) == ("a3.1 NE", "seat 0 points northeast")
    assert choice.picks == ("a3", "level 2: small blue pointing northwest", "northeast")
    assert choice.prompts == ("Pick a stack", "Which?", "")
    buttons = {button.key: button for button in scene.buttons}
    assert buttons[choice.picks[1]].figure.text == "B1"
    assert (buttons["northeast"].column, buttons["northeast"].row) == (2, 0)
    assert "a3" in scenario.play("a3.1 northeast").match.view(0).scene().marked


def test_the_board_and_the_compass_turn_to_face_the_player():
    scene = pointing().play("wait").match.view(1).scene()
    area = scene.areas[0].turned()
    (spot,) = (each for each in area.spots if each.stack)
    assert (area.columns, area.rows) == (("b", "a"), ("1", "2", "3"))
    assert (spot.key, spot.column, spot.row, spot.stack[1].facing) == ("a3", 1, 2, "southeast")
    (button,) = (each for each in scene.buttons if each.key == "northeast")
    assert (button.column, button.row, button.figure.facing) == (0, 2, "southwest")
    chess = pk.new_match("martian-chess")
    assert [chess.view(seat).scene().areas[0].turns for seat in (0, 1, None)] == [0, 2, 0]


def test_a_place_some_steps_ahead():
    board = pk.Grid(4, 2)
    assert [board.ahead("a1", (1, 0), steps) for steps in range(5)] == [
        None,
        "b1",
        "c1",
        "d1",
        None,
    ]
    board.block("c1")
    assert (board.ahead("a1", (1, 1)), board.ahead("a1", (1, 0), 3)) == ("b2", None)


@pytest.mark.parametrize("board", [pk.Grid(5, 4), boards.Hexes(3), boards.Ring(9), coast()])
def test_a_bottleneck_is_a_place_without_which_there_are_more_groups(board):
    chance, everywhere = pk.Chance(1), board.places()
    for count in [*range(len(everywhere) + 1)] * 5:
        places = chance.sample(everywhere, count)
        groups = len(board.groups(places))
        parting = [p for p in places if len(board.groups(set(places) - {p})) > groups]
        assert board.bottlenecks(places) == parting


def test_the_longest_way_on_a_grid_is_not_too_deep_to_search():
    board = pk.Grid(26, 26)
    assert board.bottlenecks(board.squares) == []


def test_a_tint_can_be_read_back():
    board = pk.Grid(2, 1)
    board.mark("a1", color=pk.RED)
    assert (board.tint_of("a1"), board.tint_of("b1")) == (pk.RED, None)


def test_a_stack_erupts_over_its_cap_as_far_as_another():
    board = boards.Volcanoes(6, 1)
    board.fill({"a1": [R1, R2, R3], "c1": B3, "d1": B1, "e1": R1})
    board.cap(pk.RED)
    assert (board.caps(), board.flow("a1", "b1")) == (["a1", "e1"], ["c1", "d1"])
    assert board.erupt("a1", "b1") == {"c1": R3}
    assert [board.stack(each) for each in ("a1", "c1", "d1")] == [(R1,), (B3,), (B1, R2)]
    assert (board.erupt("e1", "f1"), board["e1"], board.caps()) == ({}, R1, ["b1", "f1"])


def test_a_grid_may_have_regions_whose_tints_are_drawn_and_observed():
    class Farm(pk.Table):
        board = pk.Grid(3, 1, regions={"West": ["a1", "b1"], "East": ["c1"]})

        def setup(self, chance):
            self.board.mark("West", color=pk.RED)

    game = game_of(Farm)
    view, encoding = pk.new_match(game).view(0), Encoding(game)
    assert (view.table.board.region_of("b1"), view.table.board.places("East")) == ("West", ["c1"])
    (area,) = view.scene().areas
    assert (area.layout, [each.color for each in area.regions]) == ("grid", ["red", None])
    assert list(encoding.observe(view)[encoding.parts["board.marks"].span]) == [1, 1, 0]
    with pytest.raises(pk.PluginError, match="z9"):
        pk.Grid(3, 1, regions={"West": ["z9"]})


def test_a_line_counts_only_top_pieces_that_are_alike():
    board, (small, medium, _) = pk.Grid(3, 3), pk.trios(pk.RED)
    board.fill({"a1": small, "b2": small, "c3": (small, medium), "c2": small})
    assert (board.has_line(small, 2), board.has_line(small, 3)) == (True, False)
    board.take("c3")
    assert (board.has_line(small, 3), board.has_line(medium, 1)) == (True, False)
