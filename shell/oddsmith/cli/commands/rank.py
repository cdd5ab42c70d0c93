"""`oddsmith rank`."""

from typing import Any

import click

from oddsmith.cli.case_options import cases_argument
from oddsmith.cli.column_options import column_options, target_options
from oddsmith.cli.command import Command
from oddsmith.cli.options import json_option
from oddsmith.cli.output import console, show, show_diagnostics, show_json
from oddsmith.files import refuse_overwriting


@click.command("rank", Command, common="--target --select --threshold")
@cases_argument
@target_options
@click.option(
    "--select",
    metavar="K",
    type=click.IntRange(min=1),
    help="Find the best K columns taken together.",
)
@click.option(
    "--threshold",
    metavar="[H=]P",
    help="Judge what is decisive by deciding yes above P (default 50%).",
)
@click.option(
    "--woe",
    is_flag=True,
    help="Give the weights of evidence of each class, as is done anyway for a map.",
)
@click.option(
    "-o", "--output", metavar="FILE", help="Write those weights as .csv, .xlsx and so on."
)
@column_options
@json_option
def command(
    threshold: str | None, woe: bool, output: str | None, as_json: bool, **keywords: Any
) -> None:
    """Rank the columns of labelled cases by what they tell.

    Gives LS and LN, C1 and C2, information gain and category utility, and says whether each column
    can change the decision by itself.

    \b
    Example:
      oddsmith rank patients.csv --target disease --select 3
      oddsmith rank cells.csv --target deposit --threshold 2%
      oddsmith rank layers --target deposits.shp -o weights.csv
    """
    from oddsmith.learning.selection.rank import survey
    from oddsmith.reports.learning.ranking import ranking_view
    from oddsmith.reports.learning.weights_of_evidence import weights_view, write_weights

    refuse_overwriting(output, [keywords["cases"], keywords["target"]])
    name, sign, level = (threshold or "").partition("=")
    found = survey(
        threshold={name: level} if sign else threshold, woe=woe or bool(output), **keywords
    )
    show_diagnostics(found.notices)
    tables = found.ranking.weights_of_evidence
    if output and tables:
        write_weights(output, tables)
    if as_json:
        show_json(found.ranking.to_dict())
        return
    if tables:
        show(weights_view(found))
    if not tables or threshold or keywords["select"]:
        click.echo("\n" * bool(tables), nl=False)
        show(ranking_view(found, console().width))
