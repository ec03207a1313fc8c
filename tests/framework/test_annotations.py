"""Annotations may name what is defined later, or only for a type checker."""

import sys

import pytest

import pyramidkit as pk
from pyramidkit.encoding import Encoding

SOURCE = """
from typing import TYPE_CHECKING
import pyramidkit as pk

if TYPE_CHECKING:
    from elsewhere import Options

game = pk.Game("later")

class Scored(pk.Event):
    wording = "{seat} scores {prize}"
    seat: int
    prize: "Prize"

@game.table
class Table(pk.Table):
    options: "Options"
    count: "int | None" = pk.public(None)

    def start_turn(self, seat):
        self.announce(Scored(seat, Prize("a cup")))

class Prize(str):
    pass

game.passing()
game.move_limit(2)
"""
LAZY = pytest.mark.skipif(sys.version_info < (3, 14), reason="annotations are lazy from 3.14 on")


@pytest.mark.parametrize("quoted", [True, pytest.param(False, marks=LAZY)])
def test_a_name_that_does_not_exist_yet_does_no_harm(quoted, tmp_path):
    source = (
        SOURCE if quoted else SOURCE.replace('"Prize"', "Prize").replace('"Options"', "Options")
    )
    (file := tmp_path / "later.py").write_text(source)
    game = pk.load_game(file)
    assert pk.new_match(game).history(0)[0].lines() == ["seat 0 scores a cup"]
    assert Encoding(game).parts["count"].shape == (2,)
