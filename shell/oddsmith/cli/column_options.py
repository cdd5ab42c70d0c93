"""The flags of every command that learns from the columns of a table."""

import click

from oddsmith.cli.case_options import case_options, repeatable
from oddsmith.cli.options import together
from oddsmith.cli.output import show_notice
from oddsmith.files import write_text
from oddsmith.formats.yaml.writer import dumps
from oddsmith.model.knowledge_base import KnowledgeBase
from oddsmith.text import counted

target_options = together(
    click.option(
        "--target",
        metavar="COLUMN",
        required=True,
        help="The column that holds the outcome; for a map, a layer or a file of points.",
    ),
    click.option(
        "--positive", metavar="LABEL", help="Take this outcome as yes, and all others as no."
    ),
)
output_option = click.option(
    "-o",
    "--output",
    metavar="FILE",
    callback=lambda _context, _parameter, name: None if name == "-" else name,
    help="Write the knowledge base here, not to standard output.",
)
smoothing_option = click.option(
    "--smoothing",
    metavar="X",
    type=click.FloatRange(min=0),
    help="Add this to each count; 0 turns smoothing off. By default, a ratio that rests on few "
    "cases is drawn towards 1.",
)
seed_option = click.option(
    "--seed",
    metavar="S",
    type=click.IntRange(min=0),
    default=0,
    help="Seed the random choices (default 0).",
)


column_options = together(
    repeatable("--drop", "COLUMN", "Leave this column out."),
    repeatable("--choice", "COLUMN", "Take this column as a choice among values."),
    repeatable("--number", "COLUMN", "Take this column as a measurement."),
    click.option(
        "--weight-column", metavar="COLUMN", help="The number of cases that each row stands for."
    ),
    case_options,
)
"""A flag for each of `ColumnKeywords` but `certainty`."""


def deliver(kb: KnowledgeBase, output: str | None) -> None:
    """To the file of `output_option`, or else to standard output."""
    if output:
        write_text(output, dumps(kb))
        fixed = sum(rule.fixed for rule in kb.rules)
        besides = f" and {counted(fixed, 'fixed rule')}" if fixed else ""
        items = sum(len(total.points) for total in kb.totals.values())
        besides += f", with {counted(items, 'item')} of points," if items else ""
        show_notice(f"wrote {counted(len(kb.rules) - fixed, 'rule')}{besides} to {output}")
    else:
        # As bytes, so that a redirected file is UTF-8 with its own line ends on any system.
        click.echo(dumps(kb).encode(), nl=False)
