"""Literals and arithmetic that all three databases read alike.

They share no infinity, so `CERTAIN` stands in for it. They share no GREATEST either. PostgreSQL
raises an error where `exp` underflows, and DuckDB too at `ln(0)`, so both are always guarded.
"""

import math
from collections.abc import Iterable, Sequence

CERTAIN = "1e100"
NEAR_CERTAIN = "1e50"
"""No sum of finite log weights comes near this, and any sum with `CERTAIN` in it is beyond it."""

_LONGEST_CHAIN = 40


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def text(value: str) -> str:
    return "'" + value.replace("'", "''") + "'"


def one_of(subject: str, values: Iterable[str]) -> str:
    return f"{subject} IN ({', '.join(map(text, values))})"


def number(value: float) -> str:
    """With an exponent, without which DuckDB would take a fraction for a short decimal."""
    if math.isinf(value):
        return CERTAIN if value > 0 else f"-{CERTAIN}"
    digits = repr(float(value) + 0.0)
    return digits if "e" in digits else f"{digits.removesuffix('.0')}e0"


def double(value: str) -> str:
    return f"CAST({value} AS DOUBLE PRECISION)"


def case(branches: Iterable[tuple[str, str]], otherwise: str | None = None) -> str:
    whens = " ".join(f"WHEN {test} THEN {value}" for test, value in branches)
    return f"CASE {whens}{f' ELSE {otherwise}' if otherwise else ''} END"


def by_truth(test: str, if_true: str, if_false: str, if_unknown: str) -> str:
    return f"CASE {test} WHEN TRUE THEN {if_true} WHEN FALSE THEN {if_false} ELSE {if_unknown} END"


def chain(operator: str, parts: Sequence[str], gap: str = " ") -> str:
    """A long chain is bracketed in pieces, since databases limit the depth of an expression."""
    if len(parts) <= _LONGEST_CHAIN:
        return f"{gap}{operator} ".join(parts)
    starts = range(0, len(parts), _LONGEST_CHAIN)
    pieces = [f"({chain(operator, parts[i : i + _LONGEST_CHAIN], gap)})" for i in starts]
    return chain(operator, pieces, gap)


def total(terms: Sequence[str]) -> str:
    return double(chain("+", terms, "\n      "))


def extreme(values: Sequence[str], beats: str) -> str:
    """The greatest for `>=` and the least for `<=`. Its length is the square of their count."""
    branches = (
        (" AND ".join(f"{value} {beats} {rival}" for rival in values[place + 1 :]), value)
        for place, value in enumerate(values[:-1])
    )
    return case(branches, values[-1]) if len(values) > 1 else values[0]


def exp(power: str) -> str:
    """For a power that is not above 0."""
    return case([(f"{power} > -700", f"exp({power})")], "0")


def probability(x: str) -> str:
    """Of the log odds x."""
    return case([(f"{x} < -700", "0"), (f"{x} > 40", "1")], f"1 / (1 + exp(-{x}))")


def log_add(a: str, b: str) -> str:
    """log(exp(a) + exp(b))."""
    far_apart = [(f"{a} - {b} > 40", a), (f"{b} - {a} > 40", b)]
    return case(far_apart, f"{b} + ln(1 + exp({a} - {b}))")


def softplus(x: str) -> str:
    """log(1 + exp(x)), by its series where adding 1 would lose the digits."""
    series = f"exp({x}) * (1 - exp({x}) / 2)"
    return case(
        [(f"{x} > 40", x), (f"{x} < -700", "0"), (f"{x} < -12", series)], f"ln(1 + exp({x}))"
    )


def log_complement(x: str) -> str:
    """log(1 - exp(x)) for an x that is not above 0, and likewise by its series near 0."""
    series = f"ln(-{x}) + {x} / 2"
    branches = [(f"{x} < -40", "0"), (f"{x} < -1e-5", f"ln(1 - exp({x}))"), (f"{x} < 0", series)]
    return case(branches, f"-{CERTAIN}")
