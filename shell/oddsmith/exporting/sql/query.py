"""The whole query: the table's own columns, and then those that `evaluate` would add."""

from oddsmith import __version__
from oddsmith.cases.table import distinct_headings
from oddsmith.errors import OddsmithError
from oddsmith.exporting.sql.beliefs import SqlBeliefs
from oddsmith.exporting.sql.cells import Cells
from oddsmith.exporting.sql.expressions import case, chain, double, identifier, text
from oddsmith.exporting.sql.steps import Steps, with_clause
from oddsmith.exporting.sql.table_file import TableFile
from oddsmith.inference.network import network_of
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.text import one_line

_PREFACE = """\
-- {title}
-- Made by oddsmith {version} for SQLite, DuckDB and PostgreSQL, from {origin}.
-- Each step adds working columns to the distinct cases, and the last SELECT joins them back.
-- Weights are natural logarithms, and 1e100 stands for certainty. NULL is unknown.
"""


def query(kb: KnowledgeBase, table: str, origin: str, file: TableFile | None = None) -> str:
    """`table` may be `schema.table`. `origin` says which knowledge base this was.

    `file` has the table's headings. Without it, each question has a column of its own name.
    """
    if not kb.questions:
        raise OddsmithError("the knowledge base has no question, so no column could bear on it")
    if not all(table.split(".")):
        raise OddsmithError("the table needs a name", "such as cases, or clinic.cases")
    table, steps = ".".join(map(identifier, table.split("."))), Steps()
    if file:
        source = f"{table} AS cases"
        cells = file.cells(steps, lambda heading: f"cases.{identifier(heading)}")
    else:
        source = _source(kb, table)
        cells = Cells(kb, steps, lambda name: "cases." * (name not in kb.totals) + identifier(name))
    beliefs = SqlBeliefs(network_of(kb), steps, cells.answers)
    faults = [*cells.faults.values()]
    for name, test in beliefs.contradictions.items():
        faults.append((test, text(f"the answers rule out every value of {name}")))
    error = steps.define("error", case(faults))
    results = []
    for name, goal in kb.goals.items():
        suffixes = [f"_{value}" for value in goal.values] if goal.exclusive else [""]
        for suffix, probability in zip(suffixes, beliefs.probabilities(name), strict=True):
            results.append((f"{name}_probability{suffix}", double(probability)))
        results.append((f"{name}_decision", beliefs.decision(name)))
    headings = distinct_headings([*(heading for heading, _ in results), "case_error"])
    values = [*(case([(f"{error} IS NULL", value)]) for _, value in results), error]
    added = "".join(f",\n  {v} AS {identifier(h)}" for v, h in zip(values, headings, strict=True))
    queries = steps.queries(source)
    # The second half adds no row. Without it, SQLite 3.40 takes the result of many steps for a
    # handful of rows, builds no index on it, and reads all of it again for each row of the table.
    last = list(queries)[-1]
    queries["oddsmith_results"] = (
        f"  SELECT * FROM {last}\n"
        f"  UNION ALL SELECT {last}.* FROM {last}, {table} AS cases WHERE FALSE"
    )
    matches = chain("AND", cells.matches, "\n  ")
    warnings = [n.message for n in file.notices if n.level == "warning"] if file else []
    title = one_line(kb.title or "A knowledge base")
    return (
        _PREFACE.format(title=title, version=__version__, origin=one_line(origin))
        + "".join(f"-- Warning: {one_line(warning)}\n" for warning in warnings)
        + f"{with_clause(queries)}\nSELECT\n  cases.*{added}\nFROM {source}\n"
        + f"LEFT JOIN oddsmith_results\n  ON {matches};\n"
    )


def _source(kb: KnowledgeBase, table: str) -> str:
    """The table, with a column of nulls for each total that it does not give outright.

    A natural join with no rows adds just the columns that the table lacks. It needs one column that
    both sides are sure to have, and a total has to have the table's type if the table has it, which
    is what the innermost SELECT finds out.
    """
    if not kb.totals:
        return f"{table} AS cases"
    shared = next(identifier(name) for name in kb.questions if name not in kb.totals)
    totals = "".join(
        f",\n    (SELECT (SELECT {total} FROM {table} WHERE FALSE) "
        f"FROM (SELECT NULL AS {total}) AS absent) AS {total}"
        for total in map(identifier, kb.totals)
    )
    nothing = f"SELECT {shared}{totals}\n    FROM {table} WHERE FALSE"
    return f"{table} AS cases\n  NATURAL LEFT JOIN ({nothing}) AS optional_totals"
