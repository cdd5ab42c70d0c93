"""The filled cells of one sheet, as text. Empty ones take no memory, however far apart the rest."""

import re
from collections import defaultdict
from functools import cache
from string import ascii_letters
from xml.etree.ElementTree import Element

from oddsmith.cases.readers.excel.parts import TRUE, Sheet, Workbook, string_of, unescaped

_RANGE = re.compile(r"([A-Z]{1,3})([0-9]+):([A-Z]{1,3})([0-9]+)")


class SheetCells:
    """Columns count from 0, and rows from 1. With `most_rows`, only the top is read."""

    def __init__(self, book: Workbook, sheet: Sheet, most_rows: int | None = None) -> None:
        self._book = book
        self.columns: defaultdict[int, dict[int, str]] = defaultdict(dict)
        self.merged: list[tuple[int, int, int]] = []
        """The first column, the first row and the last row of each merged cell."""
        self.uncalculated: set[int] = set()
        """The rows that have a formula with no result."""
        self.doubtful: set[int] = set()
        """The rows that have a formula whose result of 0 may only hold its place."""
        self._zeros: list[tuple[int, int, str, str]] = []
        self._calculated: set[int] = set()
        row = filled = 0
        for element in book.children(sheet.part, "{*}sheetData", "{*}mergeCells"):
            if element.tag.endswith("mergeCell"):
                if span := _RANGE.fullmatch(element.get("ref", "")):
                    self.merged.append((_column(span[1]), int(span[2]), int(span[4])))
                continue
            # Cells have the last word on their row. One that gives no place follows the one before.
            place = element[0].get("r", "") if len(element) else ""
            row = int(place.lstrip(ascii_letters) or element.get("r") or row + 1)
            filled += self._read_row(element, row)
            if filled == most_rows:
                break
        self._unmask_placeholders()

    def _read_row(self, element: Element, row: int) -> bool:
        namespace = element.tag.removesuffix("row")
        value_tag, formula_tag = f"{namespace}v", f"{namespace}f"
        book, columns, column, filled = self._book, self.columns, -1, False
        for cell in element:
            place = cell.get("r")
            column = _column(place.rstrip("0123456789")) if place else column + 1
            kind, text = cell.get("t", "n"), cell.findtext(value_tag)
            if (formula := cell.find(formula_tag)) is not None:
                if not text and (text is None or kind != "str"):
                    self._show_formula(column, row, formula.text or "…")
                    filled = True
                elif book.awaits_calculation and kind == "n" and text == "0":
                    spread = formula.get("ref", "") if formula.get("t") == "array" else ""
                    self._zeros.append((column, row, formula.text or "…", spread))
                else:
                    self._calculated.add(column)
            if kind == "inlineStr":
                text = "".join(map(string_of, cell.findall(f"{namespace}is"))) or text
            elif not text:
                continue
            elif kind == "s":
                text = book.strings[int(text)]
            elif kind == "n":
                text = self._number(text, cell.get("s", "0"))
            else:
                text = _other(kind, text)
            if text:
                columns[column][row], filled = text, True
        return filled

    def _number(self, stored: str, style: str) -> str:
        try:
            return self._book.formats.get(style, self._book.general).shown(stored)
        except (ValueError, OverflowError):
            return stored

    def _show_formula(self, column: int, row: int, formula: str) -> None:
        self.columns[column][row] = f"={formula}"
        self.uncalculated.add(row)

    def _unmask_placeholders(self) -> None:
        """Some writers give every formula the result 0. One that gave other results calculates."""
        for column, row, formula, spread in self._zeros:
            if self._calculated:
                # A script may have supplied the results of some columns alone.
                if column not in self._calculated:
                    self.doubtful.add(row)
                continue
            self._show_formula(column, row, formula)
            if span := _RANGE.fullmatch(spread):
                for place in range(column, _column(span[3]) + 1):
                    rows = self.columns.get(place, {})
                    for covered in [r for r in rows if row <= r <= int(span[4])]:
                        self._show_formula(place, covered, formula)


def _other(kind: str, text: str) -> str:
    if kind == "b":
        word = text.strip().lower()
        return "TRUE" if word in (*TRUE, "-1") else "FALSE" if word in ("0", "false") else text
    if kind == "d":
        return text.removesuffix("Z").replace("T", " ").strip().removesuffix(" 00:00:00")
    return unescaped(text)


@cache
def _column(letters: str) -> int:
    if not re.fullmatch("[A-Za-z]{1,3}", letters):
        raise ValueError(f"there is no column {letters}")
    return sum((ord(c) - 64) * 26**power for power, c in enumerate(letters.upper()[::-1])) - 1
