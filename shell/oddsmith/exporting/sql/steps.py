"""Named values, laid out as a chain of WITH queries in which each uses only those before it."""

import re
from collections.abc import Mapping, Sequence

from oddsmith.errors import OddsmithError
from oddsmith.exporting.sql.expressions import extreme

MOST_COLUMNS = 1600
"""PostgreSQL allows 1,664 in a query, and SQLite 2,000."""
MOST_STEPS = 200
"""DuckDB and SQLite limit the depth to which queries nest."""

_COMPARED_AT_ONCE = 5


class Steps:
    def __init__(self) -> None:
        self._names: dict[str, str] = {}
        """Each expression, to the column that holds it."""
        self._steps: dict[str, int] = {}

    def define(self, label: str, expression: str) -> str:
        """The name of a column that holds `expression`, in the earliest step that can have it."""
        if expression in self._steps:
            return expression
        if expression not in self._names:
            name = f"{re.sub(r'[^a-z0-9]', '_', label.lower())[:40]}_{len(self._names) + 1}"
            used = (self._steps.get(word, -1) for word in re.findall(r"\w+", expression))
            self._names[expression], self._steps[name] = name, max(used) + 1
            if len(self._names) > MOST_COLUMNS or self._steps[name] >= MOST_STEPS:
                raise OddsmithError(
                    f"the query would need more than {MOST_COLUMNS:,} working columns or "
                    f"{MOST_STEPS} steps, which is more than a database allows",
                    "use `oddsmith evaluate` for a knowledge base of this size",
                )
        return self._names[expression]

    def extreme(self, label: str, values: Sequence[str], beats: str = ">=") -> str:
        """A column with the greatest of `values`, or with the least for `<=`."""
        starts = range(0, len(values), _COMPARED_AT_ONCE)
        best = [self.define(label, extreme(values[i:][:_COMPARED_AT_ONCE], beats)) for i in starts]
        return self.extreme(label, best, beats) if len(best) > 1 else best[0]

    def queries(self, source: str) -> dict[str, str]:
        """Each step's name and text. The first has one row for each distinct case of `source`."""
        steps: list[list[str]] = [[] for _ in range(max(self._steps.values()) + 1)]
        for expression, name in self._names.items():
            steps[self._steps[name]].append(f"\n    {expression} AS {name}")
        queries: dict[str, str] = {}
        for place, columns in enumerate(steps, start=1):
            start = "SELECT *," if queries else "SELECT DISTINCT"
            query = f"  {start}{','.join(columns)}\n  FROM {source}"
            source = f"oddsmith_step_{place}"
            queries[source] = query
        return queries


def with_clause(queries: Mapping[str, str]) -> str:
    # Were the steps not materialised, each use of a column would repeat all the work behind it.
    return "WITH " + ",\n".join(f"{name} AS MATERIALIZED (\n{q}\n)" for name, q in queries.items())
