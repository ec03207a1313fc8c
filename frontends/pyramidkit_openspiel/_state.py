"""A match as an OpenSpiel state."""

import hashlib
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import pyspiel  # type: ignore[import-not-found]

import pyramidkit as pk
from pyramidkit.encoding import Encoding

CHANCE, TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)


class Redeal(NamedTuple):
    """After so many steps, all that a seat did not know was made up from a seed."""

    taken: int
    seat: int
    seed: int


class Course:
    """A match that is driven by numbers.

    Chance numbers the outcomes of rolls and draws first, and after them the setups.
    """

    def __init__(self, encoding: Encoding, seeds: range, longest: int) -> None:
        self.encoding, self.seeds, self.longest = encoding, seeds, longest
        self.match = encoding.new_match(seeds[0])
        self.player = CHANCE
        self.taken = 0
        self.dealt = len(seeds) == 1
        if self.dealt:
            self._follow_match()

    def copy(self) -> "Course":
        twin = object.__new__(Course)
        twin.__dict__ = self.__dict__ | {"match": self.match.copy()}
        return twin

    def odds(self) -> list[tuple[int, float]]:
        outcomes = self.encoding.chance_outcomes
        if not self.dealt:
            return [(len(outcomes) + n, 1 / len(self.seeds)) for n in range(len(self.seeds))]
        odds = {str(outcome): weight for outcome, weight in self.match.odds if weight}
        if strays := odds.keys() - outcomes:
            reason = f"{min(strays)} was not a possible outcome at the start"
            raise pk.BadInput(f"{self.encoding.game.name}: {reason}", "inexpressible")
        total = sum(odds.values())
        return [(n, odds[text] / total) for n, text in enumerate(outcomes) if text in odds]

    def take(self, number: int) -> None:
        if self.player >= 0:
            self.match.play(self.player, self.encoding.action(number, self.legal(self.player)))
        elif self.player == TERMINAL:
            raise pk.IllegalAction("the match is over", "match-over")
        elif self.dealt:
            self.match.resolve(self.chance_text(number))
        elif 0 <= (setup := number - len(self.encoding.chance_outcomes)) < len(self.seeds):
            self.match, self.dealt = self.encoding.new_match(self.seeds[setup]), True
        else:
            raise pk.IllegalAction(f"{number} is not one of the setups", "impossible-outcome")
        self.taken += 1
        self._follow_match()

    def legal(self, seat: int) -> Sequence[pk.Action]:
        return self.match.legal_actions(seat)

    def follow(self, event: int | Redeal) -> None:
        if isinstance(event, Redeal):
            self.match = self.encoding.imagine(self.match.view(event.seat), event.seed)
        else:
            self.take(event)

    def chance_text(self, number: int) -> str:
        outcomes = self.encoding.chance_outcomes
        if not 0 <= number < len(outcomes) + len(self.seeds):
            raise pk.IllegalAction(f"chance has no outcome {number}", "impossible-outcome")
        if number < len(outcomes):
            return outcomes[number]
        return f"seed {self.seeds[number - len(outcomes)]}"

    def text(self, seat: int | None) -> str:
        return self.encoding.text(self.match.view(seat)) if self.dealt else "not yet set up"

    def _follow_match(self) -> None:
        match = self.match
        if match.outcome is not None or self.taken >= self.longest:
            self.player = TERMINAL
        else:
            self.player = match.active_seats[0] if match.active_seats else CHANCE


class _Kept:
    """What a state has worked out from its history.

    OpenSpiel deep-copies a state's attributes to clone it, and pickles them to store it. The
    history is stored anyway, so this is stored empty and filled again on demand.
    """

    def __init__(self) -> None:
        self.course: Course | None = None
        self.memories: dict[int | None, tuple[Course, int, str]] = {}

    def __deepcopy__(self, memo: object) -> "_Kept":
        twin = _Kept()
        twin.course, twin.memories = self.course and self.course.copy(), self.memories.copy()
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        return _Kept, ()


class State(pyspiel.State):  # type: ignore[misc]
    """Sealed choices are made one after another, and hidden from the other players."""

    _redeals: tuple[Redeal, ...] = ()

    def __init__(self, game: Any) -> None:
        super().__init__(game)
        self._kept = _Kept()

    @property
    def match(self) -> pk.Match:
        """A copy of the match, with every secret."""
        return self.course.match.copy()

    @property
    def course(self) -> Course:
        kept = self._kept
        if kept.course is None:
            kept.course = self._new_course()
            for event in self._past():
                kept.course.follow(event)
        return kept.course

    def current_player(self) -> int:
        return self.course.player

    def is_terminal(self) -> bool:
        return self.course.player == TERMINAL

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return self.course.odds()

    def returns(self) -> list[float]:
        return self.course.encoding.rewards(self.course.match.outcome)

    def recall(self, seat: int | None) -> str:
        """Text that differs whenever anything that the seat has seen so far differs."""
        if not self.course.encoding.game.has_secrets:
            return str(self.history_str())
        if seat not in self._kept.memories:
            start = self._new_course()
            self._kept.memories[seat] = start, 0, _digest(start.text(seat))
        # Each step is digested once, when somebody first asks: playouts never pay for it.
        earlier, count, digest = self._kept.memories[seat]
        course, past = earlier.copy(), self._past()
        for event in past[count:]:
            since = course.match.steps
            course.follow(event)
            if not isinstance(event, Redeal):
                told = [each.to_dict() for each in course.match.history(seat, since)]
                digest = _digest(f"{digest}{told}{course.text(seat)}")
            elif event.seat != seat:  # what this seat had seen may no longer be so
                digest = _digest(f"{event.taken}{course.text(seat)}")
        self._kept.memories[seat] = course, len(past), digest
        return f"{course.text(seat)}\npast: {digest}"

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> Any:
        """A state that the player cannot tell from this one, with all else dealt anew.

        Its ``history()`` stays that of this state, as no numbers could lead to such a deal.
        """
        self.recall(player)  # once for all samples
        twin = self.clone()
        if twin.course.dealt and twin.course.encoding.game.has_secrets:
            twin._redeal(Redeal(twin.course.taken, player, int(sampler() * 2**53)))
        return twin

    def __str__(self) -> str:
        course = self.course
        if not course.encoding.game.has_secrets:
            return course.text(None)
        return f"{course.text(None)}\nhistory: {', '.join(map(str, self._past()))}"

    def __reduce__(self) -> tuple[Any, ...]:
        return _replayed, (self.get_game(), self._past())

    def __deepcopy__(self, memo: object) -> Any:
        return self.clone()

    def _legal_actions(self, player: int) -> list[int]:
        course = self.course
        return sorted(course.encoding.numbers(course.legal(player)))

    def _apply_action(self, action: int) -> None:
        self.course.take(action)

    def _action_to_string(self, player: int, action: int) -> str:
        course = self.course
        if player == CHANCE:
            return course.chance_text(action)
        try:
            return str(course.encoding.action(action, course.legal(player) if player >= 0 else ()))
        except pk.IllegalAction as error:
            if error.code != "not-listed":
                raise
            return f"action {action}"  # which has no meaning in this state

    def _redeal(self, redeal: Redeal) -> None:
        self.course.follow(redeal)
        self._redeals += (redeal,)

    def _past(self) -> list[int | Redeal]:
        """The history, with each redeal in its place."""
        past: list[int | Redeal] = self.history()
        for redeal in reversed(self._redeals):
            past.insert(redeal.taken, redeal)
        return past

    def _new_course(self) -> Course:
        game = self.get_game()
        return Course(game.encoding, game.seeds, game.longest)


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=16).hexdigest()


def _replayed(game: Any, past: list[int | Redeal]) -> Any:
    state = game.new_initial_state()
    for event in past:
        (state._redeal if isinstance(event, Redeal) else state.apply_action)(event)
    return state
