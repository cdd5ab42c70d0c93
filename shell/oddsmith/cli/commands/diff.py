"""`oddsmith diff`."""

import sys
import warnings
from typing import Any

import click

from oddsmith.cli.case_options import READING_FLAGS, case_options, certainty_option, scoring_options
from oddsmith.cli.command import Command
from oddsmith.cli.options import adjustment_options, all_option, effort_option, json_option
from oddsmith.cli.output import show, show_diagnostics, show_json


@click.command(
    "diff",
    Command,
    common="--cases --truth --exit-code",
    needs={f"--truth {READING_FLAGS}": "--cases", "--positive --weight-column": "--truth"},
)
@click.argument("old", metavar="OLD")
@click.argument("new", metavar="NEW")
@click.option("--cases", metavar="FILE", help="Count how many of these cases change decision.")
@scoring_options
@click.option("--exit-code", is_flag=True, help="Exit with 1 if the versions differ in meaning.")
@all_option
@effort_option
@json_option
@adjustment_options
@case_options
@certainty_option
def command(
    old: str, new: str, exit_code: bool, show_all: bool, as_json: bool, **keywords: Any
) -> None:
    """Compare two versions, and say whether any decision differs.

    Order, comments, and the same weights in another form are no change.

    \b
    Example:
      oddsmith diff chest_pain my_chest_pain.yaml
      oddsmith diff old.yaml new.yaml --cases ward.csv --truth flu
    """
    from oddsmith.comparing.diff import diff
    from oddsmith.reports.diff import comparison_view

    # The notices are shown below, each at its own level.
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        found = diff(old, new, **keywords)
    if as_json:
        show_json(found.to_dict())
    else:
        show(comparison_view(found, show_all))
    show_diagnostics(notices := found.cases.notices if found.cases else [])
    if (exit_code and found.differs) or any(notice.level == "error" for notice in notices):
        sys.exit(1)
