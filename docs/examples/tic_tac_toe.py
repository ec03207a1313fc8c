"""Tic-tac-toe. Play it with: pyramidkit play tic_tac_toe.py"""

import pyramidkit as pk

game = pk.Game("tic-tac-toe", summary="Be the first to put three of your marks in a line.")
MARKS = pk.Marker("X", pk.RED), pk.Marker("O", pk.BLUE)


@game.table
class Sheet(pk.Table):
    board = pk.Grid[pk.Marker](3, 3)
    marks = pk.PerSeat(pk.Bank[pk.Marker]())

    def setup(self, chance: pk.Chance) -> None:
        for marks, mark in zip(self.marks, MARKS, strict=True):
            marks.add(*[mark] * 5)


@game.action("{square}", says="{seat} marks {square}")
class Mark(pk.Action):
    """Put your mark on an empty square."""

    square: pk.Square = pk.among(
        lambda sheet: sheet.board.empty_squares(), "empty-square", "{square} is not an empty square"
    )

    def apply(self, sheet: Sheet, seat: int) -> None:
        sheet.board.put(self.square, sheet.marks[seat].take(MARKS[seat]))


@game.ending("three-in-a-line")
def three_in_a_line(sheet: Sheet, seat: int) -> pk.Verdict | None:
    """Three marks are in a line."""
    return pk.win(seat) if sheet.board.has_line(MARKS[seat], 3) else None


@game.ending("board-full")
def board_full(sheet: Sheet) -> pk.Verdict | None:
    """The board is full."""
    return None if sheet.board.empty_squares() else pk.draw()
