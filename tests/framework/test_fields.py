"""An action in one place: its fields' values, its picks and its words."""

import re
from typing import Annotated

import pytest

import pyramidkit as pk
from pyramidkit.boards import Way
from pyramidkit.cards import PlayingCard, pack
from pyramidkit.encoding import Encoding
from pyramidkit.testing import Scenario, check
from tests.framework.small import game_of

R1, R2, R3 = pk.trios(pk.RED)
NAMES = ["Ann", "Bo", "Cy"]


def pool(**equipment):
    class Pool(pk.Table):
        bank = pk.Bank([R1, R1, R2, R3])
        vaults = pk.PerSeat(pk.Bank([R1]))

        def vault(self, owner):
            return self.bank if owner is None else self.vaults[owner]

    table = type(Pool)("Pool", (Pool,), equipment) if equipment else Pool
    return game_of(table, players=3), table


def action(game, notation, fields, *conditions, **details):
    """Add an action that does nothing, with ``fields`` as a name to a type and its values."""
    body = {name: field for name, (_, field) in fields.items() if field}
    body |= {"__annotations__": {name: kind for name, (kind, _) in fields.items()}}
    body |= {"apply": lambda self, table, seat: None, "__module__": __name__}
    return game.action(notation, *conditions, **details)(type(pk.Action)("Do", (pk.Action,), body))


def choices(game, names=NAMES):
    return {each.text: each for each in pk.new_match(game).view(0).scene(names).choices[1:]}


@pytest.mark.parametrize("old_style", [False, True])
def test_a_text_keeps_the_spelling_that_the_game_offers(old_style):
    game, _ = pool()
    places = lambda table: ["c2", "NorthAfrica"]  # noqa: E731
    if old_style:
        action(game, "go {to}", {"to": (str, None)}, pk.offers("to", "map", "no {to}")(places))
    else:
        action(game, "go {to}", {"to": (str, pk.among(places, "map", "no {to}"))})
    match = pk.new_match(game)
    assert list(map(str, match.legal_actions(0)[1:])) == ["go c2", "go NorthAfrica"]
    assert [match.copy().play(0, f"go {to}").to for to in ("C2", "northafrica")] == [
        *("c2", "NorthAfrica")
    ]
    assert "records" in check(game, matches=1).passed


def test_several_values_are_listed_once_and_read_in_any_order():
    game, table = pool()
    field = pk.within(table.bank, "bank", "no {some}", count=range(2, 4), ask=("First", "Next"))
    kind = action(game, "take {some}", {"some": (tuple[pk.Pyramid, ...], field)}, says="{some}")
    scenario = Scenario(game)
    assert [each.removeprefix("take ") for each in scenario.legal()[1:]] == [
        *("R1 R1", "R1 R2", "R1 R3", "R2 R3", "R1 R1 R2", "R1 R1 R3", "R1 R2 R3")
    ]
    for text in ("R3 R1", "r3,r1", "large red, small red"):
        assert scenario.match.copy().play(0, f"take {text}") is kind((R1, R3))
    assert {scenario.refusal(f"take {some}") for some in ("R2 R2", "R1", "R1 R1 R2 R3")} == {"bank"}
    choice = choices(game)["take R1 R1 R2"]
    assert choice.words == "small red, small red and medium red"
    assert choice.prompts == ("First", "Next", "Next")
    assert choice.after(choice.picks[:0:-1]) == choice.picks[:1]
    encoding = Encoding(game)
    assert str(encoding.action(encoding.number("take R2 R1"))) == "take R1 R2"


def test_how_many_may_depend_on_the_table_and_a_sign_may_join_them():
    game, table = pool()
    field = pk.within(table.bank, "bank", "no", count=lambda t, seat: len(t.bank) - 1, joined="-")
    action(game, "{some}", {"some": (tuple[pk.Pyramid, ...], field)}, opens_with="take")
    assert Scenario(game).legal()[1:] == ["R1-R1-R2", "R1-R1-R3", "R1-R2-R3"]
    assert [Scenario(game).refusal(each) for each in ("R3 - R2-R1", "R3 R2 R1", "R1-R2")] == [
        *(None, None, "bank")
    ]
    assert choices(game)["R1-R2-R3"].stages == (0, 1, 1, 1)


def test_a_last_field_with_a_default_may_be_left_out():
    game, _ = pool()
    numbers = pk.among(range(9), "number", "no")
    twice = pk.among(range(9), "number", "no", default=lambda table, one: 2 * one)
    action(game, "{one}({other})", {"one": (int, numbers), "other": (int, twice)})
    assert [str(pk.new_match(game).play(0, text)) for text in ("3", "3(1)")] == ["3(6)", "3(1)"]


def test_a_barred_value_bars_every_group_that_has_it():
    game, table = pool()
    field = pk.within(table.bank, "bank", "no", count=2).but_not([R1], "big", "too small")
    action(game, "take {some}", {"some": (tuple[pk.Pyramid, ...], field)})
    assert (Scenario(game).legal()[1:], Scenario(game).refusal("take R1 R2")) == (
        ["take R2 R3"],
        "big",
    )


def test_an_allowed_value_may_be_in_a_group_twice():
    game, table = pool()
    field = pk.within(table.bank, "bank", "no", count=2).only([R1], "small", "too big")
    action(game, "take {some}", {"some": (tuple[pk.Pyramid, ...], field)})
    assert Scenario(game).legal()[1:] == ["take R1 R1"]


def test_a_seat_is_picked_and_told_by_its_name():
    game, table = pool()
    field = pk.among(table.opponents, "other", "not {to}")
    action(game, "give {to}", {"to": (pk.Seat, field)}, says="{seat} gives to {to}")
    assert [(c.text, c.picks, c.words) for c in choices(game).values()] == [
        ("give seat1", ("Bo",), "Ann gives to Bo"),
        ("give seat2", ("Cy",), "Ann gives to Cy"),
    ]
    for names in ["Ann", "Bo", "Bo"], ["Ann", "R1", "Cy"]:
        first, second = (choice.picks for choice in choices(game, names).values())
        assert first not in (second, ("R1",))
    with pytest.raises(pk.IllegalAction, match="'2' is not a player"):
        pk.new_match(game).play(0, "give 2")
    step = Scenario(game).play("give Seat 2").match.history(None)[0].to_dict(NAMES)
    assert step["events"] == [
        {"code": "acted", "text": "Ann gives to Cy", "fields": {"seat": 0, "action": "give seat2"}}
    ]


def test_one_tap_picks_a_piece_and_whose_it_is():
    game, table = pool()
    owners = pk.among(lambda pool, seat: [None, *pool.opponents(seat)], "other", "not {owner}")
    fields = {
        "piece": (pk.Pyramid, pk.within(table.vault, "held", "no {piece}")),
        "owner": (Annotated[pk.Seat | None, "bank"], owners),
    }
    action(game, "take {piece} from {owner}", fields)
    scene = pk.new_match(game).view(0).scene()
    home = {spot.key: area.name for area in scene.areas for spot in area.spots}
    assert {c.text: [home[pick] for pick in c.picks] for c in scene.choices[1:]} == {
        **{f"take R{size} from bank": ["bank"] for size in pk.SIZES},
        **{f"take R1 from seat{seat}": [f"vaults.{seat}"] for seat in (1, 2)},
    }


def test_a_number_is_a_button_even_if_a_card_has_it_too():
    cards = [pk.Card("1"), pk.Card("7"), pk.Card("8")]

    def setup(table, chance):
        for hand, card in zip(table.hands, cards, strict=True):
            hand.add(card)

    game, _ = pool(hands=pk.Hands(), box=lambda table: cards, setup=setup)
    bids = pk.offers("pips", "bids", "no")(lambda table: range(3))
    action(game, "bid {pips}", {"pips": (int, None)}, bids, seen_by=pk.EVERYONE)
    assert [each.picks for each in choices(game).values()] == [("bid 0",), ("bid 1",), ("bid 2",)]


def test_others_are_told_no_more_than_the_action_says_that_they_see():
    game, table = pool()
    fields = {"piece": (pk.Pyramid, pk.within(table.bank, "bank", "no"))}
    action(game, "hide {piece}", fields, seen_by=pk.OWNER, others_see="{seat} hides something")
    (step,) = Scenario(game).play("hide R3").match.history(1)
    assert (step.action, step.lines(NAMES)) == (None, ["Ann hides something"])
    assert "R3" not in repr(step)
    assert "size=3" not in repr(step)


def test_a_playing_card_needs_no_word_of_its_own():
    game, table = pool(spread=pk.Row(pack()[8:10]))
    action(game, "lay {card}", {"card": (PlayingCard, pk.within(table.spread, "laid", "no"))})
    assert pk.new_match(game).play(0, "lay 10♠").card.name == "10 of spades"


def test_fields_that_touch_are_apart_in_the_usage_and_may_be_typed_so():
    game, _ = pool()
    size = Annotated[int, pk.OneOf(S=1, L=3)], pk.among([1, 3], "size", "no")
    square = pk.Square, pk.among(["a1"], "square", "no")
    kind = action(game, "{size}{square}", {"size": size, "square": square})
    assert kind.usage() == "SIZE SQUARE"
    assert {str(pk.new_match(game).play(0, text)) for text in ("La1", "l a1")} == {"La1"}


@pytest.mark.parametrize(
    ("field", "details", "cure"),
    [
        (lambda: pk.among({1, 2}, "rule", "no"), {}, "give a function of the table, or a list"),
        (lambda: pk.among([1], "only a sentence"), {}, "the rule's name and its refusal"),
        (lambda: pk.within("bank", "rule", "no"), {}, "name it on the table's class"),
        (lambda: pk.among([1], "rule", "no", count=2), {}, "write n: tuple[TYPE, ...]"),
        (lambda: pk.among([1], "rule", "no", count=0), {}, "a number from 1 up"),
        (lambda: pk.among(lambda table, m: [1], "rule", "no"), {}, "use 'seat' or 'n'"),
        (lambda: pk.among([1], "rule", "no {m}"), {}, "use 'seat' or 'n'"),
        (lambda: pk.among([1], "rule", "no", zone=lambda t, m: t), {}, "use 'seat' or 'n'"),
        (lambda: pk.among([1], "rule", "no"), {"says": "{who}"}, "mentions {who}"),
        (lambda: pk.among([1], "rule", "no"), {"phase": "bid"}, "declare timing = pk.Phases"),
        (lambda: pk.among([1], "rule", "no"), {"others_see": "x"}, "add seen_by=pk.OWNER"),
        (lambda: None, {}, "write n: TYPE = pk.among("),
    ],
)
def test_a_mistake_in_an_action_gets_its_line_and_the_cure(field, details, cure):
    def describe():
        game, _ = pool()

        @game.action("do {n}", **details)
        class Do(pk.Action):
            n: int = field()

            def apply(self, table, seat):
                pass

        game.validate()

    with pytest.raises(pk.PluginError, match=rf"test_fields.py:\d+: .*{re.escape(cure)}"):
        describe()


def test_equipment_and_methods_may_have_the_names_that_tables_have_gained():
    game, _ = pool(show=pk.Flags(), ask=pk.public(1), seats_in=pk.Tally(), put_out=lambda t: 1 / 0)
    scenario = Scenario(game).leave(1).play("wait")
    assert (scenario.match.active_seats, scenario.table.ask) == ((2,), 1)


def test_equipment_may_depend_on_the_players_and_the_options():
    game, _ = pool(
        board=pk.depending(lambda players, options: pk.Grid(players, options.move_limit % 7))
    )
    assert len(pk.new_match(game, options={"move_limit": 4}).table.board.squares) == 12


def test_a_field_may_be_tapped_on_the_board_or_need_no_pick():
    def places(table, way):
        ray = table.board.ray("a1", way.direction)
        return {pk.Facing.NORTH: ["a1", *ray], pk.Facing.EAST: []}.get(way)

    game, _ = pool(board=pk.Grid(2, 2))
    ways = pk.among([*pk.Facing][:3], "way", "not that way", ask=["From?", "To?"]).tapped(places)
    action(game, "aim {way}", {"way": (Way, ways)})
    assert [(each.picks, each.prompts) for each in choices(game).values()] == [
        (("upright",), ("From?",)),
        (("a1", "a2"), ("From?", "To?")),
        (("aim E",), ()),
    ]


def test_taps_are_not_asked_of_an_action_that_has_been_made():
    game, _ = pool(board=pk.Grid(2, 2))
    size = pk.among([1], "size", "too large").tapped(lambda table: [["a1"], []][table.timing.moves])
    action(game, "say {size}", {"size": (pk.Size, size)})
    match = Scenario(game).play("say S", "say S").match
    assert "a1" not in match.view(None).scene().marked


def test_taps_may_ask_only_for_fields():
    game, _ = pool()
    size = pk.among([1], "size", "too large").tapped(lambda table, square: [square])
    action(game, "say {size}", {"size": (pk.Size, size)})
    with pytest.raises(pk.PluginError, match="the tapping of 'size' asks for 'square'"):
        game.validate()
