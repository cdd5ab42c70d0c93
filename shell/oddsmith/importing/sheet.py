"""The cells of one table of figures, read so that each fault has its row and column."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

import numpy as np

from oddsmith.cases.columns.marks_in_use import marks_of
from oddsmith.cases.table import Table, text_of
from oddsmith.errors import OddsmithError, SpellingError
from oddsmith.importing.headings import columns_of, is_in_percent
from oddsmith.model.answer_words import BLANK_WORDS
from oddsmith.model.estimates import Estimate, central_text, read_chance
from oddsmith.model.numbers import as_number, read_number
from oddsmith.model.weights.counts import CELLS
from oddsmith.numeric.confidence_intervals import wilson_interval
from oddsmith.numeric.rounding import rounded
from oddsmith.text import counted, fold, half_width, one_line, quoted

T = TypeVar("T")

_NOT_GIVEN = BLANK_WORDS | set("-‐‑‒–—−…")
_NUMERAL = re.compile(r"[0-9]+(?:[.,][0-9]+)*")
_BRACKETS = re.compile(r"[(\[].*[)\]]")
_SHARE, _CASES = r"(?P<share>[0-9.]+) ?%?", r"(?P<found>[0-9]+) ?(?:/|of) ?(?P<all>[0-9]+)"
_WITH_CASES = [re.compile(rf"{a} ?[(\[]{b}[)\]]") for a, b in ((_SHARE, _CASES), (_CASES, _SHARE))]
_MOST_FAULTS = 20


def is_figure(text: str) -> bool:
    """It is a number or a range, with no words but these few."""
    central = half_width(central_text(text))
    bare = re.sub(r"\b(?:to|of|points?|pts?)\b", "", central, flags=re.IGNORECASE)
    return bool(_NUMERAL.search(bare)) and not re.search(r"[^\W\d]{2}", bare)


class Sheet:
    """A *place* is the index of a row. Each reader gives None for a blank, or after a fault."""

    def __init__(self, table: Table) -> None:
        whole = table.whole()
        self.typed = table.typed
        self.rows: list[int] = whole.rows.tolist()
        self.texts = {
            cells.name: ["" if cell is None else one_line(text_of(cell)) for cell in cells]
            for cells in whole.cells
        }
        # A heading that is merged over a number and its interval leaves the second without one.
        self.columns = columns_of({c: self._heading(c) for c in self.typed}, self.has_numbers)
        self.used: dict[str, str] = {}
        """What each column has been taken for, in words."""
        self.empty: set[int] = set()
        """The places of the rows left out for having no figures, such as a footnote."""
        self.in_percent: set[str] = set()
        self._percent_is_a_guess: set[str] = set()
        self._marks = {cells.name: marks_of(table, cells) for cells in whole.cells}
        # In a count, 1,600 has no decimals unless the column shows a decimal comma.
        for column in filter(None, map(self.columns.of_key.get, CELLS)):
            marks = self._marks[column]
            self._marks[column] = replace(marks, grouping=marks.grouping | {","} - marks.decimal)
        self._faults: list[tuple[int, str, str | None]] = []

    def title(self, column: str) -> str:
        heading = self.typed[column]
        return (
            quoted(heading) if heading.strip() else f"column {list(self.typed).index(column) + 1}"
        )

    def is_blank(self, column: str, place: int) -> bool:
        return fold(self.texts[column][place]) in _NOT_GIVEN

    def has_numbers(self, column: str) -> bool:
        filled = [text for text in self.texts[column] if fold(text) not in _NOT_GIVEN]
        return 2 * sum(map(is_figure, filled)) > len(filled)

    def numbers_the_rows(self, column: str) -> bool:
        """It counts 0, 1, 2 or 1, 2, 3, as an index does."""
        texts = list(filter(None, self.texts[column]))
        return any(texts == [str(n + start) for n in range(len(texts))] for start in (0, 1))

    def use(self, key: str, use: str) -> str | None:
        """The column of `key`, if there is one, which is thereby taken for `use`."""
        if column := self.columns.of_key.get(key):
            self.used[column] = use
        return column

    def wording_column(self) -> str:
        """Without a heading that says so, it is the column of words that varies most."""
        keys = self.columns.of_key
        unclaimed = [*self.columns.others, *filter(None, map(keys.get, ("level", "points")))]
        filled = [c for c in unclaimed if any(self.texts[c])]
        # Bare cut-offs, such as `≥2`, have their subject in the heading.
        worded = [c for c in filled if not self.has_numbers(c) or self.texts[c][0][:1] in {*"<>≤≥"}]
        if "wording" not in keys and not worded:
            raise OddsmithError("no column names the findings", "add one, headed Finding")
        # Subheadings repeat and notes are often blank. Of equals, the first wins.
        column = keys.get("wording") or max(worded, key=lambda c: len({*self.texts[c]} - {""}))
        self.used[column] = "the findings"
        return column

    def text(self, key: str, place: int) -> str | None:
        column = self.columns.of_key.get(key)
        return None if not column or self.is_blank(column, place) else self.texts[column][place]

    def pointed(self, column: str, place: int) -> str:
        """The cell with a decimal point, and no separator, in each of its numbers."""
        # Some journals raise the decimal point.
        text = half_width(self.texts[column][place]).replace("·", ".")
        text = re.sub("∞|infinity", "inf", text, flags=re.IGNORECASE)
        return _NUMERAL.sub(lambda number: self._marks[column].pointed(number[0]), text)

    def read(self, column: str, place: int, parse: Callable[[str], T]) -> T | None:
        if self.is_blank(column, place):
            return None
        try:
            return parse(self._number_text(column, place))
        except SpellingError as error:
            self.fault(place, column, error.message, error.help)
            return None

    def chance(self, column: str, place: int) -> float | None:
        def parse(text: str) -> float:
            if cases := _cases(text):
                low, high = (rounded(float(end)) for end in wilson_interval(*np.array(cases)))
                return Estimate(rounded(cases[0] / cases[1]), low, high, is_probability=True)
            central = central_text(text)
            if column not in self.in_percent or (number := as_number(central)) is None:
                return read_chance(text)
            if column in self._percent_is_a_guess and 0 < number < 1:
                message = f"{quoted(central)} could be {central}% or {100 * number:g}%"
                raise SpellingError(message, "write the one that you mean, with its %")
            return read_chance(text.replace(central, f"{central}%", 1))

        return self.read(column, place, parse)

    def cases(self, column: str, place: int) -> tuple[float, float] | None:
        """45 and 50, if the cell is like `90% (45/50)`. `chance` reports any fault in it."""
        with suppress(SpellingError):
            return _cases(self._number_text(column, place))
        return None

    def find_percentages(self, columns: Iterable[str]) -> None:
        """Bare numbers are percentages if the heading says so, or if most of them are above 1."""
        bare = {column: self._bare_numbers(column) for column in columns}
        pooled = [number for numbers in bare.values() for number in numbers if number not in (0, 1)]
        mostly = 2 * sum(number > 1 for number in pooled) > len(pooled)
        for column, numbers in bare.items():
            is_stated = is_in_percent(self.typed[column])
            if numbers and (is_stated or mostly):
                self.in_percent.add(column)
                if not (is_stated and max(pooled, default=0) > 1):
                    self._percent_is_a_guess.add(column)

    def fault(self, place: int, column: str | None, message: str, help: str | None) -> None:
        where = f"row {self.rows[place]}" + (f", {self.title(column)}" if column else "")
        self._faults.append((place, f"{where}: {message}", help))

    def raise_any(self) -> None:
        faults = sorted(self._faults, key=lambda fault: fault[0])
        # Each help is given once, at the first fault that needs it.
        first = {help: place for place, (*_, help) in reversed(list(enumerate(faults)))}
        if lines := [
            str(OddsmithError(message, help if first[help] == place else None))
            for place, (_, message, help) in enumerate(faults)
        ]:
            rest = len(lines) - _MOST_FAULTS
            more = [f"and {counted(rest, 'more fault')}"] if rest > 0 else []
            raise OddsmithError("\n".join([*lines[:_MOST_FAULTS], *more]))

    def _heading(self, column: str) -> str:
        filled = list(filter(None, self.texts[column]))
        is_interval = filled and all(map(_BRACKETS.fullmatch, filled))
        return "CI" if is_interval and not self.typed[column].strip() else self.typed[column]

    def _bare_numbers(self, column: str) -> list[float]:
        texts = (central_text(text).replace(",", ".") for text in self.texts[column])
        return [number for number in map(as_number, texts) if number is not None]

    def _number_text(self, column: str, place: int) -> str:
        """The cell as a knowledge base would spell it, with the interval from beside it."""
        beside = self.columns.beside.get(column, {})
        ends = [
            self.pointed(beside[part], place).strip("()[] ")
            for part in ("interval", "low", "high")
            if part in beside and not self.is_blank(beside[part], place)
        ]
        text = self.pointed(column, place)
        # Cases give an interval of their own.
        return f"{text} ({' to '.join(ends)})" if ends and not _cases(text) else text


def _cases(text: str) -> tuple[float, float] | None:
    if not (match := next(filter(None, (form.fullmatch(text) for form in _WITH_CASES)), None)):
        return None
    found, of, share = (read_number(match[part]) for part in ("found", "all", "share"))
    # Papers round, and some cut the last digit off.
    step = 10.0 ** -len(match["share"].partition(".")[2])
    scales = (100,) if "%" in text else (1, 100)
    if not of or found > of or all(abs(scale * found / of - share) >= step for scale in scales):
        message = f"in {quoted(text)}, the cases do not give that share"
        raise SpellingError(message, "check all three numbers against the source")
    return found, of
