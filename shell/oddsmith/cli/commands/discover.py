"""`oddsmith discover`."""

from typing import Any

import click

from oddsmith.cli import column_options as flags
from oddsmith.cli.case_options import cases_argument
from oddsmith.cli.command import Command
from oddsmith.cli.output import console, show, show_diagnostics
from oddsmith.files import refuse_overwriting


@click.command("discover", Command, common="--output --drop")
@cases_argument
@flags.output_option
@click.option(
    "--level",
    metavar="N",
    type=click.IntRange(min=1),
    help="Write this level of the hierarchy (default: the basic level).",
)
@flags.smoothing_option
@flags.seed_option
@flags.column_options
def command(cases: str, output: str | None, **keywords: Any) -> None:
    """Find categories in cases that have no outcome.

    Prints the top levels of a COBWEB hierarchy, and writes the one of greatest utility as the
    exclusive hypothesis `category`, with its rules.

    \b
    Example:
      oddsmith discover tickets.csv --drop ticket -o kinds.yaml
    """
    from oddsmith.learning.cobweb.discover import discovery
    from oddsmith.reports.learning.categories import categories_view

    refuse_overwriting(output, [cases])
    found = discovery(cases, **keywords)
    show_diagnostics(found.notices)
    (show if output else console(stderr=True).print)(categories_view(found))
    flags.deliver(found.kb, output)
