"""The authors' test kit: the checks that hold for any game, and scenarios for its own rules."""

from .._engine.scenario import Scenario
from ._faults import Fault
from ._kit import Report, check

__all__ = ["Fault", "Report", "Scenario", "check"]
