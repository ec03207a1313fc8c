"""Rates and averages, with intervals of 95% confidence."""

from collections import Counter
from itertools import accumulate
from math import sqrt
from statistics import NormalDist
from typing import Any

_Z = NormalDist().inv_cdf(0.975)


def rate(count: int, total: int) -> dict[str, Any] | None:
    """A share with Wilson's interval, which holds up near 0 and 1 and for few matches."""
    if not total:
        return None
    middle = (count + _Z**2 / 2) / (total + _Z**2)
    margin = _Z * sqrt(count * (total - count) / total + _Z**2 / 4) / (total + _Z**2)
    return {"count": count} | _rounded(
        rate=count / total, low=max(0.0, middle - margin), high=min(1.0, middle + margin)
    )


def summary(counts: Counter[int], *, independent: bool = True) -> dict[str, Any] | None:
    """A spread of values. Only the mean of two or more independent ones has an interval."""
    if not (total := counts.total()):
        return None
    values = sorted(counts)
    first = sum(value * counts[value] for value in values)
    second = sum(value**2 * counts[value] for value in values)
    mean = first / total
    found = _rounded(mean=mean)
    if independent and total > 1:
        variance = max(0, total * second - first**2) / (total * (total - 1))
        margin = _student(total - 1) * sqrt(variance / total)
        found |= _rounded(low=mean - margin, high=mean + margin)
    below = list(zip(values, accumulate(counts[value] for value in values), strict=True))
    lower, upper = (
        next(value for value, seen in below if seen > place)
        for place in ((total - 1) // 2, total // 2)
    )
    return found | {
        "median": (lower + upper) / 2,
        "least": values[0],
        "most": values[-1],
        "counts": [[value, counts[value]] for value in values],
    }


def _student(freedom: int) -> float:
    """The 97.5% point of Student's t. From 4 degrees on, Fisher's series is within 0.2%."""
    if freedom < 4:
        return (12.706, 4.303, 3.182)[freedom - 1]
    terms = (
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
    )
    return _Z + float(sum(term / freedom**power for power, term in enumerate(terms, 1)))


def _rounded(**figures: float) -> dict[str, Any]:
    return {name: round(figure, 4) for name, figure in figures.items()}
