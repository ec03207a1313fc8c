"""The authors' test kit."""

from ._scenario import Scenario

__all__ = ["Scenario"]
