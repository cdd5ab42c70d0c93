"""`oddsmith export`."""

from typing import Any

import click

from oddsmith.cli.case_options import file_options, word_options
from oddsmith.cli.command import Command
from oddsmith.cli.options import adjustment_options, kb_argument, planning_options
from oddsmith.cli.output import show_diagnostics, show_notice
from oddsmith.exporting.export import write_export
from oddsmith.files import refuse_overwriting
from oddsmith.formats.loading import load, locate


@click.command("export", Command, common="--output --table --columns")
@kb_argument
@click.option(
    "-o",
    "--output",
    metavar="FILE",
    required=True,
    help="Ends in .sql for a query, .html for a page, or .mmd for a Mermaid flowchart.",
)
@click.option("--table", metavar="NAME", help="The table that the query reads (default: cases).")
@click.option(
    "--columns",
    metavar="FILE",
    help="A file of that table's cases, or just its headings, to be read as evaluate reads it. "
    "Without it, each question needs a column of its own name.",
)
@word_options
@file_options
@planning_options
@adjustment_options
def command(kb_name: str, output: str, **keywords: Any) -> None:
    """Write it as a SQL query, a stand-alone page or a flowchart.

    None of them needs oddsmith to run.

    \b
    Example:
      oddsmith export chest_pain -o score.sql --table patients --columns patients.csv
      oddsmith export chest_pain -o interview.html --budget 6
      oddsmith export pulmonary_embolism -o flowchart.mmd
    """
    kb = load(kb_name)
    refuse_overwriting(output, [locate(kb_name)])
    show_diagnostics(write_export(kb, output, **keywords))
    show_notice(f"wrote {output}")
