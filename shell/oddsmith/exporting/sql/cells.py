"""Each question's sure answer, from the cells of a table and the flags that say what they mean."""

import sys
from collections.abc import Callable, Mapping
from contextlib import suppress

from oddsmith.cases.columns.answers import DASHES, read_cell
from oddsmith.cases.columns.matching import Matching
from oddsmith.cases.table import Table
from oddsmith.errors import SpellingError
from oddsmith.exporting.sql.columns import SqlColumn, is_spelt
from oddsmith.exporting.sql.expressions import case, number, one_of, text
from oddsmith.exporting.sql.steps import Steps
from oddsmith.model.answer_words import BLANK_WORDS, NO_WORDS, YES_WORDS
from oddsmith.model.answers import NO, YES, Spellings
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.model.numbers import as_number, written
from oddsmith.model.questions import Question

_UNKNOWN_WORDS = sorted({*BLANK_WORDS, "unknown"})
_NO_COLUMN = "CAST(NULL AS TEXT)"


class Cells:
    """For a table that has a column for each question, under its name."""

    def __init__(self, kb: KnowledgeBase, steps: Steps, source: Callable[[str], str]) -> None:
        """`source` gives a heading's column in SQL."""
        self._steps, self._source = steps, source
        self._columns: dict[str, SqlColumn] = {}
        self.answers: dict[str, str] = {}
        """A Boolean, a value or a number, and null if unknown."""
        self.faults: dict[str, tuple[str, str]] = {}
        """When a cell cannot be read, and the message."""
        for question in kb.questions.values():
            self._read(question, *self._column_and_word(question))

    @property
    def matches(self) -> list[str]:
        """What joins a row of the table to its row of the steps."""
        return [match for column in self._columns.values() for match in column.matches]

    def _column(self, heading: str, question: Question | None = None) -> SqlColumn:
        if heading not in self._columns:
            question = question or Question(heading, heading)
            self._columns[heading] = SqlColumn(self._steps, self._source(heading), question)
        return self._columns[heading]

    def _column_and_word(self, question: Question) -> tuple[SqlColumn, str]:
        column = self._column(question.name, question)
        return column, column.word

    def _read(self, question: Question, column: SqlColumn, word: str) -> None:
        """`word` is the cell in lower case, or what a flag has put in its place."""
        if column.number:
            ends, most = question.range or question.span, sys.float_info.max
            low, high = (number(min(max(end, -most), most)) for end in ends or (-most, most))
            test = f"{column.number} BETWEEN {low} AND {high}"
            test += f" AND {word} = {column.word}" * (word != column.word)
            answer = case([(test, column.number)])
            wanted = "a number" + (
                f" from {written(ends[0])} to {written(ends[1])}" if ends else ""
            )
        else:
            answer = case((is_spelt(word, s), meant) for meant, s in _spellings(question).items())
            wanted = "one of its values" if question.values else "a sure yes or no"
        answer = self.answers[question.name] = self._steps.define(f"answer_{question.name}", answer)
        self.faults[question.name] = (
            f"{answer} IS NULL AND NOT {one_of(word, _UNKNOWN_WORDS)}",
            " || ".join([text(f"{question.name}: '"), column.cell, text(f"' is not {wanted}")]),
        )


class CellsOfFile(Cells):
    """For a table like this file. It does in SQL what `cases/reshaping` does with the flags."""

    def __init__(
        self,
        kb: KnowledgeBase,
        steps: Steps,
        source: Callable[[str], str],
        table: Table,
        matching: Matching,
    ) -> None:
        self._table, self._matching = table, matching
        self._questions = {column: kb.questions[name] for name, column in matching.columns.items()}
        super().__init__(kb, steps, source)

    def _column_and_word(self, question: Question) -> tuple[SqlColumn, str]:
        table, heading = self._table, self._matching.columns.get(question.name, "")
        if heading in table.items or question.name in self._matching.unlisted:
            made = self._item(question, heading)
        elif heading in table.indicators:
            made = self._indicator(heading)
        elif heading:
            column = self._column(heading, question)
            return column, self._rewritten(column, heading, question)
        else:
            made = _NO_COLUMN
        column = SqlColumn(self._steps, self._steps.define(question.name, made), question)
        return column, column.word

    def _words(self, heading: str, *flags: str) -> list[str]:
        """The column's own words for these flags. A special number is none, and stays a number."""
        numbers = self._table.special_numbers.get(heading, ())
        own: Mapping[str, str] = self._table.column_words.get(heading, {})
        return [w for w, flag in own.items() if flag in flags and as_number(w) not in numbers]

    def _rewritten(self, column: SqlColumn, heading: str, question: Question) -> str:
        """A column's own words come first, then a choice's values, then the whole table's words."""
        options = self._table.options
        meanings = [
            (self._words(heading, "yes"), "yes"),
            (self._words(heading, "no"), "no"),
            (self._words(heading, "missing", "special"), ""),
        ]
        if question.kind == "yes/no":
            meanings += [([*options.yes], "yes"), ([*options.no], "no")]
        meanings.append(([w for w in options.missing if question.labels.find(w) is None], ""))
        if branches := [(column.holds(words), text(meant)) for words, meant in meanings if words]:
            return self._steps.define(f"meant_{question.name}", case(branches, column.word))
        return column.word

    def _indicator(self, made: str) -> str:
        """The yes or no of a column that `--special` adds."""
        heading = self._table.indicators[made]
        column = self._column(heading, self._questions.get(heading))
        special = [word for word in self._words(heading, "special") if word.strip()]
        if named := [word for word in special if made == f"{heading.strip()} is {word.strip()}"]:
            return case([(column.holds(named), "'yes'")], "'no'")
        blanks = [*BLANK_WORDS, *self._table.options.missing, *self._words(heading, "missing")]
        others = [*special, *self._words(heading, "yes", "no")]
        return case([(column.holds(others), "'no'"), (column.holds(blanks), "'yes'")], "'no'")

    def _item(self, question: Question, item: str) -> str:
        """Yes if a list has it, unknown if no list has any item and one is unknown, or else no."""
        table = self._table
        spellings = [question.name, *question.aliases, *([table.typed[item]] if item else [])]
        has_it, has_any, is_unknown = [], [], []
        for heading in list_headings(table):
            column = self._column(heading)
            unknown = [*filter(None, _UNKNOWN_WORDS), *table.options.missing]
            unknown = [word for word in unknown if word not in table.options.spellings.no]
            unknown += self._words(heading, "missing")
            none = self._words(heading, "no", "special")
            has_it.append(column.lists(spellings))
            has_any.append(f"NOT {column.holds([*unknown, *none, *table.options.no, *DASHES, ''])}")
            is_unknown.append(f"{column.holds(unknown)} AND NOT {column.holds(none)}")
        known = f"{' OR '.join(has_any)} OR NOT ({' OR '.join(is_unknown)})"
        known = self._steps.define("lists_known", known)
        return case([(" OR ".join(has_it), "'yes'"), (known, "'no'")])


def list_headings(table: Table) -> list[str]:
    """The columns that `--list` names."""
    return [c for c in table.own if c not in table.headings or c in table.items]


def _spellings(question: Question) -> dict[str, list[str]]:
    """For each sure answer, the ways in which a database may write it that `evaluate` reads so."""
    numbers = [n for value in question.values if (n := as_number(value)) is not None]
    words = {*question.values, *YES_WORDS, *NO_WORDS, "otherwise"}
    words.update(spelt for n in (0.0, 1.0, *numbers) for spelt in (written(n), repr(n)))
    found: dict[str, list[str]] = {}
    for word in sorted(words):
        with suppress(SpellingError):
            answer = read_cell(question, word, Spellings())
            if answer and answer.kind == "choice":
                found.setdefault(text(answer.text), []).append(word)
            elif answer in (YES, NO):
                found.setdefault("TRUE" if answer == YES else "FALSE", []).append(word)
    return found
