"""`export`: the file's ending chooses the form."""

from pathlib import Path
from typing import Any

from oddsmith.cases.options import ReadingOptions
from oddsmith.consultation.consultation import Consultation
from oddsmith.diagnostics import Diagnostic, warn
from oddsmith.errors import OddsmithError
from oddsmith.files import PathLike, refuse_overwriting, write_text
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.planning.policy import Order
from oddsmith.text import listed

_POLICY = {"order": "best", "mistake": None, "budget": None, "stop_at": None, "prove": False}
"""The keywords that steer an interview, with their defaults."""
_READING = ("yes", "no", "missing", "special", "list", "decimal", "sheet", "encoding")
"""The keywords of `evaluate` that say how to read the table of a query."""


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
    that table's headings. `yes`, `no`, `missing`, `special`, `list`, `decimal`, `sheet` and
    `encoding` say how to read it. The other keywords are those of `Consultation`, but for `resume`.
    """
    notices = write_export(kb, output, table, columns, order, **settings)
    warn(notice for notice in notices if notice.level == "warning")


def write_export(
    kb: KnowledgeBase | PathLike,
    output: PathLike,
    table: str | None,
    columns: PathLike | None,
    order: Order,
    **settings: Any,
) -> list[Diagnostic]:
    """`export`, which gives its notes and warnings to the caller."""
    notices: list[Diagnostic] = []
    form = Path(output).suffix.lower()
    if form not in (".sql", ".html", ".htm", ".mmd"):
        raise OddsmithError(
            f"cannot tell from its name what {output} is to be",
            "end it in .sql for a query, .html for a page, or .mmd for a Mermaid flowchart",
        )
    reading = {key: settings.pop(key) for key in _READING if key in settings}
    if (options := ReadingOptions.of(**reading)) != ReadingOptions() and columns is None:
        raise OddsmithError(
            "the flags that say how to read a table need a file of its cases",
            "give one with --columns; its row of headings is enough",
        )
    start = Consultation(kb, order=order, resume=None, **settings)
    origin = f"the knowledge base {start.fingerprint} {start.settings}".rstrip()
    if form == ".sql":
        from oddsmith.exporting.sql.query import query
        from oddsmith.exporting.sql.table_file import TableFile

        given = {"order": order, **settings}
        if unused := [key for key, usual in _POLICY.items() if given.get(key, usual) != usual]:
            words = listed(key.replace("_", " ") for key in unused)
            raise OddsmithError(
                f"a query asks no questions, so it has no use for {words}", "leave that out"
            )
        refuse_overwriting(output, [columns])
        file = None if columns is None else TableFile.of(start.kb, columns, options)
        text = query(start.kb, "cases" if table is None else table, origin, file)
        notices = file.notices if file else []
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
