"""Numbers cut to the digits that are worth reading."""

import math

DIGITS = 4
"""Rounding to this many moves a weight by at most 0.05%, far less than any sample can tell."""
PRIOR_DIGITS = 6


def rounded(number: float, digits: int = DIGITS) -> float:
    return float(f"{number:.{digits}g}")


def rounded_probability(probability: float, digits: int = DIGITS) -> float:
    """Both the probability and its complement keep `digits`, so neither becomes certain."""
    if probability <= 0.5 or probability >= 1:
        return rounded(probability, digits)
    return round(float(probability), digits - 1 - math.floor(math.log10(1 - probability)))


def rounded_count(count: float) -> float:
    """A weighted count, without the residue of summing fractions."""
    return rounded(count, 12)


def count_text(count: float) -> str:
    return f"{rounded_count(count):,.12g}"


def readable_count(count: float) -> float:
    """A weighted count that is only to be read, such as an area."""
    return round(count, 2) if count >= 100 else rounded(count)
