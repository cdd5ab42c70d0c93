"""A column of any type, read as text, as a number and as a list.

The three databases share no regular expressions, so all is done with `trim`, `replace` and `LIKE`.
"""

from collections.abc import Iterable
from functools import cached_property

from oddsmith.cases.numbers.money import currency_of
from oddsmith.exporting.sql.expressions import case, double, number, one_of, text
from oddsmith.exporting.sql.steps import Steps
from oddsmith.model.numbers import as_number, written
from oddsmith.model.questions import Question

_DIGITS = "0123456789"
_SEPARATORS = (";#", ";", "|", "\t", "\n", "，", "；", "、")
_IGNORED_IN_ITEMS = " _-./&?*•'\"[]{}"


class SqlColumn:
    """`source` is the column in SQL. Its name is that of the question that it is read for."""

    def __init__(self, steps: Steps, source: str, question: Question) -> None:
        self._define, self._name = steps.define, question.name
        as_text = f"COALESCE(trim(CAST({source} AS TEXT)), '')"
        self.cell = steps.define(f"cell_{self._name}", as_text)
        self.word = steps.define(f"word_{self._name}", f"lower({self.cell})")
        self.matches = [f"{as_text} = {self.cell}"]
        """What joins a row of the table to its row of the steps."""
        self.number: str | None = None
        """For a question that takes a number: the cell's, or null."""
        if question.kind == "number":
            stored = steps.define(f"stored_{self._name}", source)
            self.matches.append(f"({source} = {stored} OR {source} IS NULL AND {stored} IS NULL)")
            self.number = self._measurement(stored, question.unit)

    def holds(self, words: Iterable[str]) -> str:
        """Whether the cell is one of these words. A number is matched by its value."""
        words = sorted(word.strip() for word in words)
        tests = [is_spelt(self.word, words)] if words else ["FALSE"]
        for code in (code for code in map(as_number, words) if code is not None):
            if self.number:
                tests.append(f"COALESCE({self.number} = {number(code)}, FALSE)")
            else:
                pointed = text(repr(code).rstrip("0"))
                tests.append(f"{self.word} = {text(written(code))}")
                tests.append(f"rtrim({self.word}, '0') = {pointed}")
        return f"({' OR '.join(tests)})"

    def lists(self, items: Iterable[str]) -> str:
        """Whether the cell lists an item that has any of these spellings."""
        keys = (_item_key(item) for item in items)
        sought = dict.fromkeys(lowered for key in keys for lowered in _lowered(f",{key},"))
        return " OR ".join(f"replace({self._items}, {key}, '') <> {self._items}" for key in sought)

    @cached_property
    def _items(self) -> str:
        """The list with a comma on each side of each item."""
        parted = self._define(f"items_{self._name}", _replaced(self.word, _SEPARATORS, ","))
        bare = _replaced(parted, _IGNORED_IN_ITEMS, "")
        return self._define(f"items_{self._name}", f"',' || {bare} || ','")

    def _measurement(self, stored: str, unit: str | None) -> str:
        digits = self._without(unit) if unit else self.word
        # SQLite writes only 15 digits as text, so the stored number is the better one. But a stored
        # 37.8 in single precision is 37.799999, and then its text is the better one.
        from_text, exact = double(digits), double(stored)
        branches = [(f"{digits} <> {self.word}", from_text)] if unit else []
        branches.append((f"abs({from_text} - {exact}) * 1e12 < abs({exact})", exact))
        either = case(branches, from_text)
        return self._define(f"number_{self._name}", case([(_is_number(digits), either)]))

    def _without(self, unit: str) -> str:
        """The cell without its unit. An amount that starts with a currency loses its commas too."""
        word, size, mark = self.word, len(unit), f"lower({text(unit)})"
        rest = f"length({word}) - {size}"
        branches = [(f"substr({word}, {rest} + 1) = {mark}", f"trim(substr({word}, 1, {rest}))")]
        if currency_of(f"{unit}1"):
            unsigned = case([(f"{word} LIKE '-%'", f"substr({word}, 2)")], word)
            unsigned = self._define(f"unsigned_{self._name}", unsigned)
            amount = self._define(f"amount_{self._name}", f"trim(substr({unsigned}, {size + 1}))")
            shape = self._define(f"shape_{self._name}", _replaced(amount, _DIGITS[1:], "1"))
            ungrouped = case([(_is_grouped(shape), f"replace({amount}, ',', '')")], amount)
            sign = f"substr({word}, 1, length({word}) - length({unsigned}))"
            branches.append((f"substr({unsigned}, 1, {size}) = {mark}", f"{sign} || {ungrouped}"))
        return self._define(f"digits_{self._name}", case(branches, word))


def is_spelt(word: str, spellings: Iterable[str]) -> str:
    lowered = dict.fromkeys(lowered for spelling in spellings for lowered in _lowered(spelling))
    return f"{word} IN ({', '.join(lowered)})"


def _lowered(spelling: str) -> list[str]:
    # Databases differ in which letters beyond ASCII they can lower, so each also lowers its own.
    return [text(spelling.lower())] + [f"lower({text(spelling)})"] * (not spelling.isascii())


def _replaced(subject: str, olds: Iterable[str], new: str) -> str:
    for old in olds:
        subject = f"replace({subject}, {text(old)}, {text(new)})"
    return subject


def _item_key(item: str) -> str:
    """The item as it stands in `SqlColumn._items`."""
    for separator in _SEPARATORS:
        item = item.replace(separator, ",")
    return "".join(letter for letter in item if letter not in _IGNORED_IN_ITEMS)


def _is_number(word: str) -> str:
    """SQLite would cast any other text to 0."""
    unsigned = f"ltrim({word}, '+-')"
    exponent_mark = f"rtrim(ltrim({unsigned}, '.{_DIGITS}'), '{_DIGITS}')"
    tests = [
        f"{unsigned} IN ({word}, substr({word}, 2))",
        one_of(f"substr(ltrim({unsigned}, '.'), 1, 1)", _DIGITS),
        f"{word} NOT LIKE '%.%.%'",
        one_of(exponent_mark, ["", "e", "e+", "e-"]),
        f"rtrim({word}, 'e+-') = {word}",
    ]
    return "\n      AND ".join(tests)


def _is_grouped(shape: str) -> str:
    """Whether each comma marks thousands, in an amount whose digits are all 0 or 1."""
    ones = f"replace({shape}, '0', '1')"
    tests = [
        f"{shape} LIKE '1%'",
        f"replace({ones}, ',111', '') NOT LIKE '%,%'",
        *(f"{ones} NOT LIKE {text(wrong)}" for wrong in ("%,1111%", "%1111,%", "%.%,%")),
    ]
    return " AND ".join(tests)
