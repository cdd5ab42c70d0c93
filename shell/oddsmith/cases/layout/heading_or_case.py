"""Whether a row reads as a case or as headings, judged cell by cell against the rows below it."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import Literal

from oddsmith.cases.columns.list_items import split_list
from oddsmith.model.answer_words import BLANK_WORDS, NO_WORDS, YES_WORDS
from oddsmith.model.numbers import as_number
from oddsmith.text import fold

Row = Sequence[str]
Verdict = Literal["case", "heading", "misfit"]
"""A misfit is a word above numbers or above yes and no. It could be a heading, and is no answer."""

MOST_COLUMNS = 200
"""Further columns would add time and little else."""

_NO_VALUE = BLANK_WORDS | {"unknown"}
_ANSWERS = YES_WORDS | NO_WORDS
_UNTICKED = NO_WORDS | {"none"}
_NEVER_HEADINGS = ("yes", "no", "true", "false")


def verdicts(
    row: Row, below: Sequence[Row], passed: Collection[str] = ()
) -> Iterator[tuple[int, Verdict]]:
    """By column, for the cells that tell anything. Those in `passed`, which are folded, do not."""
    cells = [fold(cell) for cell in row[:MOST_COLUMNS]]
    # The headings come again where files were joined, and would pass for values.
    others = [other for other in below if not _repeats(other, cells)] or below
    numbers = [number for cell in cells if (number := _number(cell)) is not None]
    steps = {later - earlier for earlier, later in pairwise(numbers)}
    counts_off = len(numbers) > 2 and len(steps) == 1 and steps != {0}
    blanks = {*_NO_VALUE, *passed}
    for place, cell in enumerate(cells):
        values = (fold(other[place]) for other in others if place < len(other))
        if counts_off and _number(cell) is not None:
            yield place, "heading"
        elif cell not in blanks and (
            verdict := _verdict(cell, Counter(v for v in values if v not in blanks))
        ):
            yield place, verdict


def could_be_headings(row: Row) -> bool:
    """Whether someone might have chosen them, though each is also a value of its column.

    `smoker` may stand over smoker and non-smoker, and years or the numbers of items over numbers.
    """
    cells = [fold(cell) for cell in row]
    numbers = [number for cell in cells if (number := _number(cell)) is not None]
    answers = [cell for cell in cells if cell in _ANSWERS and _number(cell) is None]
    return (
        len(set(cells)) == len(cells)
        and len(answers) < 2
        and not set(answers).intersection(_NEVER_HEADINGS)
        and len(numbers) != 1
        and numbers == sorted(numbers)
    )


def _repeats(row: Row, cells: list[str]) -> bool:
    return (
        bool(row)
        and fold(row[0]) in cells
        and sorted(map(fold, row[:MOST_COLUMNS])) == sorted(cells)
    )


def _verdict(cell: str, column: Counter[str]) -> Verdict | None:
    if cell in column:
        # A tick box is often filled with its own heading.
        is_tick = column.keys() - _UNTICKED == {cell} and cell not in _ANSWERS
        return None if is_tick and not cell[0].isdigit() else "case"
    if any(cell in value and cell in split_list(value[:1000]) for value in column):
        return "case"
    numbers = [number for number in map(_number, column) if number is not None]
    if numbers and len(numbers) >= 0.9 * len(column):
        if (number := _number(cell)) is None:
            is_word = not re.match(r"\W*\d|[-−–—.]+$", cell) and cell not in _ANSWERS - {"n", "y"}
            return "misfit" if is_word else None
        margin = max(numbers) - min(numbers) if len(numbers) > 1 else abs(numbers[0]) + 1
        return "case" if min(numbers) - margin <= number <= max(numbers) + margin else "heading"
    if column.keys() <= _ANSWERS:
        if cell in _NEVER_HEADINGS:
            return "case"
        is_word = cell not in _ANSWERS and not re.search(r"^\W*\d|^certainty|^\W*$", cell)
        return "misfit" if is_word and column else None
    return "heading" if 2 * len(column) <= column.total() else None


def _number(cell: str) -> float | None:
    return as_number(cell.replace(",", ".")) if re.match(r"[+\-−]?[.,]?\d", cell) else None
