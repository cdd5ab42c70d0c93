"""`export`: the file's ending chooses the form."""

from pathlib import Path
from typing import Any

from oddsmith.consultation.consultation import Consultation
from oddsmith.diagnostics import Diagnostic, warn
from oddsmith.errors import OddsmithError
from oddsmith.files import PathLike, refuse_overwriting, write_text
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.planning.policy import Order
from oddsmith.text import listed

_POLICY = {"order": "best", "mistake": None, "budget": None, "stop_at": None, "prove": False}
"""The keywords that steer an interview, with their defaults."""


def export(
    kb: KnowledgeBase | PathLike,
    output: PathLike,
    *,
    table: str | None = None,
    columns: PathLike | None = None,
    order: Order = "best",
    **settings: Any,
) -> None:
    """Write a query (`.sql`), or the whole interview as a page (`.html`) or a flowchart (`.mmd`).

    `table` is the one that the query reads, by default `cases`, and `columns` a file of cases with
    that table's headings. The other keywords are those of `Consultation`, but for `resume`.
    """
    warn(write_export(kb, output, table, columns, order, **settings))


def write_export(
    kb: KnowledgeBase | PathLike,
    output: PathLike,
    table: str | None,
    columns: PathLike | None,
    order: Order,
    **settings: Any,
) -> list[Diagnostic]:
    """`export`, which gives its warnings to the caller."""
    notices: list[Diagnostic] = []
    form = Path(output).suffix.lower()
    if form not in (".sql", ".html", ".htm", ".mmd"):
        raise OddsmithError(
            f"cannot tell from its name what {output} is to be",
            "end it in .sql for a query, .html for a page, or .mmd for a Mermaid flowchart",
        )
    start = Consultation(kb, order=order, resume=None, **settings)
    origin = f"the knowledge base {start.fingerprint} {start.settings}".rstrip()
    if form == ".sql":
        from oddsmith.exporting.sql.query import query

        given = {"order": order, **settings}
        if unused := [key for key, usual in _POLICY.items() if given.get(key, usual) != usual]:
            words = listed(key.replace("_", " ") for key in unused)
            raise OddsmithError(
                f"a query asks no questions, so it has no use for {words}", "leave that out"
            )
        refuse_overwriting(output, [columns])
        headings, notices = (None, []) if columns is None else _headings(start.kb, columns)
        text = query(start.kb, "cases" if table is None else table, origin, headings)
    else:
        from oddsmith.exporting.diagrams import html, mermaid
        from oddsmith.exporting.unrolling import unrolled

        if table is not None or columns is not None:
            raise OddsmithError(
                "only a query (.sql) reads a table", "leave out the table and its columns"
            )
        draw = mermaid if form == ".mmd" else html
        text = draw(start.kb, unrolled(start.result(), order), origin)
    write_text(output, text)
    return notices


def _headings(kb: KnowledgeBase, path: PathLike) -> tuple[dict[str, str], list[Diagnostic]]:
    """The heading that `evaluate` would take for each question, and what it would warn of."""
    from oddsmith.cases.columns.matching import match_questions, question_headings
    from oddsmith.cases.sources import open_cases

    with open_cases(path, question_headings(kb)) as cases:
        matching = match_questions(kb, cases)
        return {name: cases.typed[c] for name, c in matching.columns.items()}, matching.notices
