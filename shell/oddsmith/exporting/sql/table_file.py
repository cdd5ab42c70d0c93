"""`--columns`: a file like the database's table, on which the query's reading is tried."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np

from oddsmith.cases.columns.kernel_input import read_chunk
from oddsmith.cases.columns.matching import Matching, match_questions, question_headings
from oddsmith.cases.numbers.codes import stray_code
from oddsmith.cases.options import ReadingOptions
from oddsmith.cases.row_errors import RowCount, RowErrorTally
from oddsmith.cases.sources import open_cases
from oddsmith.cases.table import Chunk, Table, text_of
from oddsmith.diagnostics import Diagnostic
from oddsmith.exporting.sql.cells import Cells, CellsOfFile, list_headings
from oddsmith.exporting.sql.steps import Steps, with_clause
from oddsmith.files import PathLike
from oddsmith.inference.network import network_of
from oddsmith.learning.options import flag
from oddsmith.model.answers import read_answer
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.model.numbers import written
from oddsmith.numeric.arrays import Flags, Floats
from oddsmith.text import counted, listed, quoted

MOST_ROWS_TRIED = 10_000


@dataclass(frozen=True)
class TableFile:
    kb: KnowledgeBase
    table: Table
    matching: Matching

    @classmethod
    def of(cls, kb: KnowledgeBase, path: PathLike, options: ReadingOptions) -> "TableFile":
        with open_cases(path, question_headings(kb), options) as table:
            return cls(kb, table, match_questions(kb, table))

    def cells(self, steps: Steps, source: Callable[[str], str]) -> Cells:
        return CellsOfFile(self.kb, steps, source, self.table, self.matching)

    @cached_property
    def notices(self) -> list[Diagnostic]:
        """What the user should know before running the query."""
        return [*self._notices()]

    def _notices(self) -> Iterator[Diagnostic]:
        yield from self.matching.notices
        if sought := [name for name in self.kb.questions if self._is_item(name)]:
            lists = listed(map(quoted, list_headings(self.table)))
            yield Diagnostic(f"the query looks in {lists} for {listed(sought)}")
        chunk = self.table.head.filter(slice(MOST_ROWS_TRIED))
        doubts = [*self._percentages(), *(self._differences(chunk) if len(chunk) else ())]
        yield from doubts
        if len(chunk) and not doubts:
            rows = f"{counted(len(chunk), 'row')} of {self.table.name}"
            yield Diagnostic(f"on {rows}, the query reads each cell as `evaluate` does")

    def _percentages(self) -> Iterator[Diagnostic]:
        """The trial sees a workbook's cells as they are shown, and a loader as they are stored."""
        columns = [c for n, c in self.matching.columns.items() if self.kb.questions[n].unit == "%"]
        if self.table.worksheets and columns:
            yield Diagnostic(
                f"the query needs 45 for 45% in {listed(map(quoted, columns))}, "
                "but a workbook stores that as 0.45",
                "save the sheet as CSV and load that; if the database has fractions, "
                "multiply them by 100",
                "warning",
            )

    def _is_item(self, name: str) -> bool:
        return name in self.matching.unlisted or self.matching.columns.get(name) in self.table.items

    def _differences(self, chunk: Chunk) -> Iterator[Diagnostic]:
        readings = read_chunk(network_of(self.kb), self.table, self.matching, chunk)
        (faults := RowErrorTally()).add(readings.faults, chunk.rows)
        yield from (replace(fault, level="warning") for fault in faults.summary())
        for name, (found, refused) in self._read_by_sqlite(chunk).items():
            if not (column := readings.columns.get(name)):
                continue
            expected = column.levels if column.codes is None else column.levels[column.codes]
            differs = ~np.isclose(found, expected, 1e-12, 0, equal_nan=True)
            faults_of_query = {
                "would read {}, otherwise than `evaluate` does, with no error": differs & ~refused,
                "cannot read {}, and would give a case_error": refused & ~readings.faulty,
            }
            for predicate, where in faults_of_query.items():
                if where.any():
                    message = f"the query {predicate.format(self._example(name, chunk, where))}"
                    yield Diagnostic(message, "write such cells plainly in the database", "warning")
            if self.kb.questions[name].kind == "number":
                yield from self._stray_code(name, expected)

    def _stray_code(self, name: str, numbers: Floats) -> Iterator[Diagnostic]:
        """`evaluate` would take it for a measurement too, unless it has a band of its own."""
        code = stray_code(numbers)
        if code is not None and all(b.edge != code for b in network_of(self.kb).edges[name]):
            missing = flag("missing", f"{self.matching.columns[name].strip()}={written(code)}")
            yield Diagnostic(
                f"the query takes {written(code)} in {name} for a measurement",
                f"if it means unknown, give {missing}",
                "warning",
            )

    def _example(self, name: str, chunk: Chunk, where: Flags) -> str:
        heading = self.matching.columns.get(name, "")
        headings = [self.table.indicators.get(heading, heading)]
        headings = list_headings(self.table) if self._is_item(name) else headings
        cells = (chunk.own[heading][int(where.argmax())] for heading in headings)
        (rows := RowCount()).add(chunk.rows[where])
        example = listed(quoted(text_of(cell)) for cell in cells if cell is not None)
        return f"{name} in {rows}, such as {example or 'a blank'}"

    def _read_by_sqlite(self, chunk: Chunk) -> dict[str, tuple[Floats, Flags]]:
        """For each question, the readings of the cells held as text, and which are refused."""
        names: dict[str, str] = {}
        steps, network = Steps(), network_of(self.kb)
        place = steps.define("place", "cases.rowid")
        cells = self.cells(steps, lambda heading: names.setdefault(heading, f"c{len(names)}"))
        queries = steps.queries("cases")
        wanted = ", ".join(f"{cells.answers[n]}, {test}" for n, (test, _) in cells.faults.items())
        rows = chunk.own.select(chunk.own[heading] for heading in names).iter_rows()
        with closing(sqlite3.connect(":memory:")) as database:
            database.execute(f"CREATE TABLE cases ({', '.join(names.values())})")
            database.executemany(
                f"INSERT INTO cases VALUES ({', '.join('?' * len(names))})",
                ([None if cell is None else text_of(cell) for cell in row] for row in rows),
            )
            query = f"{with_clause(queries)} SELECT {wanted} FROM {[*queries][-1]} ORDER BY {place}"
            results = [*zip(*database.execute(query), strict=True)]

        @cache
        def reading(name: str, result: object) -> float:
            answer = read_answer(self.kb.questions[name], result)
            return network.reading(name, answer) if answer else np.nan

        return {
            name: (np.array([reading(name, a) for a in answers]), np.array(refused, dtype=bool))
            for name, answers, refused in zip(
                cells.faults, results[::2], results[1::2], strict=True
            )
        }
