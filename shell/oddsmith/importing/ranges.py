"""Ranges of a number as papers print them, such as `45-64`, `≥65 years` and `>18 to ≤45`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from oddsmith.errors import SpellingError
from oddsmith.model.conditions import Within
from oddsmith.model.numbers import written
from oddsmith.text import half_width, quoted

_SIGNS = {
    "<=": r"≤|⩽|≦|=<|< ?/? ?=|\b(?:up to|at most)\b",
    ">=": r"≥|⩾|≧|=>|> ?/? ?=|\bat least\b",
    "<": r"\b(?:(?:less|fewer|younger) than|below|under)\b",
    ">": r"\b(?:(?:more|greater|older) than|above|over)\b",
}
_NUMBER = r"[+-]?(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)"
# A unit is one word, or several joined by slashes, so `3 risk factors or known disease` has none.
_UNIT = r"(?:%|[^\s\d<>=(+.,-][^\s<>=]*(?:\ Hg|\ old|\ per\ \S+)?)"
_RANGE = re.compile(
    rf"""(?:(?P<subject>[^\W\d][^<>=]*?)(?:[ :,]+|(?=[<>=])))?
    (?P<sign>[<>]=?|=)?\ ?(?P<first>{_NUMBER})
    (?:\ ?(?P<dash>-|to|and|or|,\ )\ ?(?P<last_sign><=?)?\ ?(?P<last>{_NUMBER}))?
    (?P<plus>\+)?(?:\ ?(?P<unit>{_UNIT}))??
    (?:\ (?:or|and)\ (?:(?P<more>more|older|higher|>)|(?P<less>less|younger|lower|<)))?
    """,
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True)
class Range:
    text: str
    within: Within
    """Its name is the words before the range, such as `Age`, and may be empty."""
    unit: str = ""
    step: float = 1
    """The size of its last digit."""
    has_dash: bool = False
    """Its ends have no signs, so whether they belong to it depends on its neighbours."""

    def ending(self, high: float, included: bool) -> "Range":
        return replace(self, within=replace(self.within, high=high, high_included=included))


def read_range(text: str) -> Range | None:
    """None if the text is anything else. Decimal marks must already be points."""
    plain = re.sub("[‐‑‒–—−]", "-", half_width(text[:200]))
    for sign, spellings in _SIGNS.items():
        plain = re.sub(spellings, sign, plain, flags=re.IGNORECASE)
    if not (match := _RANGE.fullmatch(plain)):
        return None
    subject, sign, first = match["subject"] or "", match["sign"] or "", float(match["first"])
    if match["last"]:
        last = float(match["last"])
        is_a_list = match["dash"] in ("or", ", ") and not match["last_sign"]
        if "<" in sign or last <= first or (is_a_list and last != first + 1):
            return None
        within = Within(subject, first, last, sign != ">", match["last_sign"] != "<")
    elif "<" in sign or match["less"]:
        within = Within(subject, high=first, high_included=sign != "<")
    elif ">" in sign or match["more"] or match["plus"]:
        within = Within(subject, low=first, low_included=sign != ">")
    else:
        within = Within(subject, first, first, True, True)
    decimals = max(len((match[end] or "").partition(".")[2]) for end in ("first", "last"))
    has_dash = bool(match["last"]) and not (sign or match["last_sign"])
    return Range(text, within, match["unit"] or "", 10.0**-decimals, has_dash)


def in_order(ranges: Sequence[Range]) -> list[int]:
    """Their places, from the lowest range up."""
    starts = [(r.within.low, not r.within.low_included) for r in ranges]
    return sorted(range(len(ranges)), key=starts.__getitem__)


def joined(ranges: Sequence[Range], gaps_allowed: bool) -> list[Range]:
    """Rising ranges, with the ends that make each meet the next. No number is in two of them."""
    found = list(ranges[:1])
    for upper in ranges[1:]:
        found[-1:] = _meeting(found[-1], upper, gaps_allowed)
    return found


def _meeting(lower: Range, upper: Range, gaps_allowed: bool) -> tuple[Range, Range]:
    end, start = lower.within.high, upper.within.low
    pair = f"{quoted(lower.text)} and {quoted(upper.text)}"
    ends_included = lower.within.high_included + upper.within.low_included
    if end == start and ends_included == 1:
        return lower, upper
    if end == start and ends_included == 2 and lower.has_dash != upper.has_dash:
        # Between `45-65` and `≥65`, the sign decides.
        if lower.has_dash:
            return lower.ending(end, False), upper
        return lower, replace(upper, within=replace(upper.within, low_included=False))
    if end > start or (end == start and ends_included):
        help = "give ranges that share no number, such as <15, 15 to <25 and >=25"
        raise SpellingError(f"{pair} overlap", help)
    are_neighbours = start - end < 1.001 * min(lower.step, upper.step)
    if are_neighbours and ends_included == 2:
        # As with ages: `3-14` lasts until 15 begins.
        return lower.ending(start, False), upper
    if gaps_allowed and not are_neighbours:
        return lower, upper
    missing = written(end) if not lower.within.high_included else written(start)
    missing = f"what lies between {written(end)} and {missing}" if ends_included == 2 else missing
    raise SpellingError(f"{pair} leave out {missing}", "widen one of them, or add a row")
