"""Boards in characters, for a terminal and for plain text."""

from collections.abc import Sequence

from .._model import Area
from .._plan import Plan
from .canvas import Run, width_of
from .ruled import Ruled
from .scaled import Scaled


class Chart:
    """An area that :attr:`~Area.is_board`, turned to its reader and fitted onto characters.

    The chart draws the board, and you say what to write on each place.

    Args:
        contents: the lines for each of the area's spots.
        room: the columns and lines that there are. A chart that cannot do with them is larger.
        least: the columns and lines that each place should have, whatever is on it.
        ruled: whether lines part the squares, for want of shades.
        ascii: whether to draw with ASCII alone.

    >>> import pyramidkit as pk
    >>> (area,) = pk.Grid(2, 1).draw()
    >>> chart = Chart(area, [["R1"], ["."]], (80, 24), least=(4, 1), ruled=True, ascii=True)
    >>> for row in chart.rows():
    ...     print("".join(run.text for run in row).rstrip())
        a    b
    1 | R1 | .  |
    """

    size: tuple[int, int]
    """Its columns and lines."""

    def __init__(
        self,
        area: Area,
        contents: Sequence[Sequence[str]],
        room: tuple[int, int],
        *,
        least: tuple[int, int] = (1, 1),
        ruled: bool = False,
        ascii: bool = False,
    ) -> None:
        plan, self._contents, self._ascii = Plan(area), contents, ascii
        sizes = [(max(map(width_of, lines), default=0), len(lines)) for lines in contents]
        self._fit = (
            Ruled(plan, sizes, room, least, ruled)
            if plan.is_ruled
            else Scaled(plan, sizes, room, least)
        )
        self.size = self._fit.size

    def rows(self) -> list[list[Run]]:
        """Each line from the top, in stretches that look alike."""
        canvas = self._fit.draw()
        for index, (box, lines) in enumerate(zip(self._fit.boxes, self._contents, strict=True)):
            canvas.fill_in(index, box, lines)
        return canvas.rows(ascii=self._ascii)
