"""Decimal commas and thousands separators.

Most numbers can be read only one way. `1,234` and `1.234` are read as the table's other numbers
show, and are an error where those show nothing or disagree.
"""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import reduce
from itertools import filterfalse

import polars as pl

from oddsmith.cases.numbers.money import CURRENCY
from oddsmith.cases.options import DecimalMark
from oddsmith.errors import OddsmithError, SpellingError
from oddsmith.text import quoted

SIGN = r"[+\-−]?"
LEAD = rf"^\s*\(?{SIGN}(?:{CURRENCY}\s*[+\-−(]?)?"
"""What may come before the digits in a cell."""
UNIT = r"\s*(?:[^0-9.,\s].*)?$"
SPACES = " \u00a0\u202f\u2009'’"
_NUMBER = re.compile(rf"({SIGN})([0-9.,]*[0-9](?:[{SPACES}][0-9]{{3}}[0-9.,]*)*)(.*)", re.DOTALL)
_NAMES: dict[str, DecimalMark] = {".": "point", ",": "comma"}


def grouped(separator: str) -> str:
    """Thousands, or the lakhs and crores of India."""
    return rf"[1-9][0-9]{{0,2}}(?:[{separator}][0-9]{{2,3}})*[{separator}][0-9]{{3}}"


def _with_decimal(mark: str, other: str) -> re.Pattern[str]:
    whole = rf"[0-9]*|{grouped(other)}|{grouped(SPACES)}"
    return re.compile(rf"({whole})(?:[{mark}]([0-9]+))?")


def either_way(mark: str) -> str:
    return rf"{LEAD}[1-9][0-9]{{0,2}}[{mark}][0-9]{{3}}{UNIT}"


_FORMS = {".": _with_decimal(".", ","), ",": _with_decimal(",", ".")}


@dataclass(frozen=True)
class Marks:
    """Which marks a column uses for decimals, and which for thousands."""

    decimal: frozenset[str] = frozenset(".")
    """The marks that are taken for decimal ones, where a number could go either way."""
    grouping: frozenset[str] = frozenset()
    stated: bool = False

    def __or__(self, other: "Marks") -> "Marks":
        return Marks(self.decimal | other.decimal, self.grouping | other.grouping)

    def __bool__(self) -> bool:
        return bool(self.decimal or self.grouping)

    def _is_decimal(self, mark: str) -> bool:
        return self.decimal == {mark} and mark not in self.grouping

    def plain(self, cells: pl.Series) -> pl.Series:
        """All at once, the numbers whose mark, if any, is surely decimal. Others are null."""
        numbers = cells.str.strip_chars().str.replace(",", ".", literal=True)
        numbers = numbers.cast(pl.Float64, strict=False)
        for mark in filterfalse(self._is_decimal, ".,"):
            doubtful = cells.str.contains(f"[{mark}]" if self.stated else either_way(mark))
            numbers = numbers.set(doubtful.fill_null(False), None)
        return numbers

    def pointed(self, text: str) -> str:
        """`text` with the number that begins it written with a point and no separators."""
        if not (match := _NUMBER.fullmatch(text.strip())):
            return text
        sign, digits, rest = match.groups()
        readings = {
            mark: re.sub("[^0-9]", "", parts[1]) + (f".{parts[2]}" if parts[2] else "")
            for mark, form in _FORMS.items()
            if (parts := form.fullmatch(digits))
        }
        if self.stated and readings and not self.decimal & readings.keys():
            (mark,) = self.decimal
            raise SpellingError(
                f"{quoted(text)} is not a number with a decimal {_NAMES[mark]}",
                "correct it, or leave out --decimal",
                "decimal-comma",
            )
        if len(set(readings.values())) < 2:
            return sign + next(iter(readings.values()), digits) + rest
        mark, other = (".", ",") if "." in digits else (",", ".")
        if self._is_decimal(mark) or re.fullmatch(r"[eE][+\-]*\d+", rest):
            return sign + readings[mark] + rest
        if mark in self.grouping - self.decimal:
            return sign + readings[other] + rest
        raise SpellingError(
            f"{quoted(text)} could be {sign}{readings[mark]} or {sign}{readings[other]}",
            f"say which with --decimal {_NAMES[mark]} or --decimal {_NAMES[other]}",
            "ambiguous-number",
        )


@dataclass
class NumberStyle:
    """The marks that the chunks of one column have shown so far."""

    of_head: Marks
    shown: list[Marks] = field(default_factory=list)
    readings: list[tuple[str, str]] = field(default_factory=list)
    """Numbers that could go either way, each with how it was read."""

    def check_earlier_readings(self, heading: str) -> None:
        """Stops if the column as a whole puts in doubt what was read from a part of it."""
        whole = reduce(Marks.__or__, self.shown)
        for text, reading in self.readings if whole else ():
            with suppress(SpellingError):
                if whole.pointed(text) == reading:
                    continue
            raise OddsmithError(
                f"{heading}: {quoted(text)} was read as {reading}, but numbers in another part of "
                "the column have the other decimal mark",
                "say which is right with --decimal point or --decimal comma",
            )
