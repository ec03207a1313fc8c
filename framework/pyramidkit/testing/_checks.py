"""The list of checks, in the order that names a fault's cause before its effects."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from .._basics.mistakes import crash
from . import _play_checks as play
from . import _secret_checks as secrets
from ._trial import Broken, Trial


class Check(NamedTuple):
    code: str
    when: Literal["always", "sometimes", "later", "last"]
    """At every step; at some; at those, once all matches are played; or then at each end.

    Checks that play on in made-up matches wait, so as not to take the blame for plainer faults.
    """
    test: Callable[[Trial], None]

    def run(self, trial: Trial) -> Broken | None:
        """What is wrong in this position, if anything."""
        try:
            self.test(trial)
        except Broken as broken:
            return broken
        except Exception as error:
            crashed = Broken(str(crash("the game", error)))
            crashed.__cause__ = error
            return crashed
        return None


class Claim(NamedTuple):
    holds: str
    fails: str


CLAIMS = {
    "state": Claim("every position can be saved and shown", "a position is unusable"),
    "copies": Claim("copies are independent", "a copy is not true and independent"),
    "actions": Claim("play can always go on, by any listed action", "the legal actions go wrong"),
    "refusals": Claim("any other action is refused, and changes nothing", "a refusal goes wrong"),
    "notation": Claim("actions and their notation round-trip", "notation does not round-trip"),
    "pieces": Claim("pieces are conserved", "pieces are not conserved"),
    "ends": Claim("matches end", "a match does not end"),
    "records": Claim("records round-trip", "a record does not round-trip"),
    "scenes": Claim("every scene draws", "something cannot be shown"),
    "imagine": Claim("a seat can imagine what it cannot see", "hidden pieces are imagined wrongly"),
    "secrets": Claim("no secret leaks", "a secret leaks"),
    "processes": Claim("play is the same in another process", "play varies between processes"),
    "facts": Claim("it declares the pyramids that it uses", "the facts and the game disagree"),
    "rules": Claim("the rules text agrees with the game", "the rules text and the game disagree"),
}

CHECKS = (
    Check("state", "sometimes", play.can_be_saved),
    Check("copies", "sometimes", play.copies_are_independent),
    Check("actions", "sometimes", play.listing_changes_nothing),
    Check("actions", "always", play.goes_on),
    Check("actions", "always", play.listed_once),
    Check("actions", "sometimes", play.listed_are_accepted),
    Check("refusals", "sometimes", play.refusals_change_nothing),
    Check("notation", "sometimes", play.notation_round_trips),
    Check("pieces", "always", play.conserved),
    Check("scenes", "sometimes", play.scene_draws),
    Check("records", "sometimes", play.record_round_trips),
    Check("imagine", "sometimes", secrets.truth_can_be_imagined),
    Check("secrets", "always", secrets.choices_show_nothing),
    Check("secrets", "always", secrets.peeks_are_whispered),
    Check("secrets", "sometimes", secrets.secrets_are_declared),
    Check("secrets", "later", secrets.redeal_shows_nothing),
    Check("secrets", "last", secrets.replay_shows_nothing),
    Check("imagine", "later", secrets.imagined_can_be_played),
    Check("actions", "later", play.goes_on_without_a_seat),
)
