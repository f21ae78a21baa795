"""Scores may be fractions, zero or negative. In some games, lower is better."""

import math
from numbers import Integral
from typing import NamedTuple, SupportsFloat

LARGEST_SCORE = 1e100  # so that any sum is finite


class Merit(NamedTuple):
    """What orders bots on the same cases, as on the site. The greater is the better."""

    passed: int
    points: float  # the sum of scores, negated if lower is better


class Scoring(NamedTuple):
    """Which way a game's scores count. None stands for no score."""

    lower_is_better: bool = False
    losing_score: int | None = None  # what a loss gets; it sets no record, and is its own share

    def points(self, score: float | None) -> float:
        """More is always better."""
        return -(score or 0) if self.lower_is_better else score or 0

    def merit(self, passed: int, score: float | None) -> Merit:
        return Merit(passed, self.points(score))

    def gain(self, before: float | None, after: float | None) -> float:
        """Above zero if `after` is better."""
        return gain(self.points(before), self.points(after))

    def share(self, score: float | None, record: float | None) -> float | None:
        """How near a score is to the best one, if both are positive."""
        if score is None or record is None or min(score, record) <= 0:
            return None if self.losing_score is None else float(self.losing_score)
        return record / score if self.lower_is_better else score / record

    @property
    def remark(self) -> str:
        """To follow a score."""
        return " (lower is better)" if self.lower_is_better else ""


def as_score(number: SupportsFloat) -> float:
    """As a plain float, or an int if it is whole. Raises ValueError if it is out of range."""
    value = int(number) if isinstance(number, Integral) else float(number)
    if not abs(value) < LARGEST_SCORE:
        raise ValueError(f"not a finite number within {LARGEST_SCORE:g} of zero")
    return int(value) if value == int(value) and abs(value) < 2**63 else float(value)


def win_text(score: float | None) -> str:
    return "Passed." if score is None else f"Score {score_text(score)}."


def gain(before: float, after: float) -> float:
    """The rise as a part of the larger, so that no case outweighs the others."""
    return (after - before) / (max(abs(before), abs(after)) or 1)


def score_text(score: float | None) -> str:
    """A whole number in full, and a fraction to six digits, or two places if that is more."""
    if score is None:
        return "-"
    if abs(score) < 1e19 and score == int(score):
        return f"{int(score):,}"
    if not 1e-4 <= abs(score) < 1e19:
        return f"{score:.6g}"
    places = max(2, 5 - math.floor(math.log10(abs(score))))
    return f"{score:,.{places}f}".rstrip("0").rstrip(".")


def mean_text(mean: float | None) -> str:
    """To about four digits."""
    if mean is None:
        return "-"
    return f"{mean:,.0f}" if 999.5 <= abs(mean) < 1e15 else f"{mean:.4g}"
