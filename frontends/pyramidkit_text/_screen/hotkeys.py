"""One key for one action, in real time."""

from pyramidkit.scene import Scene

from .._backends.base import is_plain

DIGITS = "1234567890"


class Hotkeys:
    """Gives a digit to each thing in the seat's own areas, and to each action of one pick.

    A pick keeps its digit, so that keys never shift under a player's fingers. The space bar is
    for the one plain action, such as ``ready``.
    """

    def __init__(self) -> None:
        self.digits: dict[str, str] = {}
        """The digit of each pick that is there now."""
        self.space: str | None = None
        self.in_use = False
        """Whether digits are keys at all. They stay so, as a late press must not type one."""
        self._given: dict[str, str] = {}

    def update(self, scene: Scene) -> None:
        self.digits, self.space = {}, None
        if scene.over:
            self._given = {}
        if any(choice.text[:1].isdigit() for choice in scene.choices):  # they are needed to type
            self.in_use = False
            return
        if scene.over or not scene.real_time or scene.seat is None:
            return
        plain = [choice.text for choice in scene.choices if is_plain(choice)]
        if len(plain) == 1 and plain[0] not in self._given:
            self.space = plain[0]
        own = (area for area in scene.areas if area.owner == scene.seat)
        picks = [spot.key for area in own for spot in area.spots if spot.key is not None]
        picks += [choice.picks[0] for choice in scene.choices if len(choice.picks) == 1]
        for pick in picks:
            if pick not in self._given and pick != self.space:
                self._give(pick, picks)
        self.digits = {pick: self._given[pick] for pick in picks if pick in self._given}
        self.in_use |= bool(self.digits)

    def pick_for(self, key: str) -> str | None:
        if key == " ":
            return self.space
        return next((pick for pick, digit in self.digits.items() if digit == key), None)

    def _give(self, pick: str, present: list[str]) -> None:
        """A fresh digit; when there is none left, one whose pick has gone."""
        if fresh := [digit for digit in DIGITS if digit not in self._given.values()]:
            self._given[pick] = fresh[0]
        elif gone := [each for each in self._given if each not in present]:
            self._given[pick] = self._given.pop(gone[0])
